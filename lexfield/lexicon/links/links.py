"""Name the dictionary's link from some seeds to each word, with evidence that a reader can check."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.links import sentences
from lexfield.lexicon.links.closeness import Closeness
from lexfield.lexicon.links.definitions import Definitions, Quote
from lexfield.lexicon.links.glosses import cleaned
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.senses import choose_senses
from lexfield.lexicon.links.synsets import UP, SynsetGraph
from lexfield.lexicon.links.trails import DERIVATIONS, NONE, PARTS, STRUCTURAL, Layer, Trail, Trails
from lexfield.lexicon.links.word_senses import CommonWords, WordSenses, inflected_from
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed, sense_name
from lexfield.lexicon.wordnet import RELATIONS, Wordnet
from lexfield.words import Token

LINKS = (*STRUCTURAL, "defines", "defined_by", "near")
"""In order: a word gets the first that applies."""
DEFINES, DEFINED_BY, NEAR = range(len(STRUCTURAL), len(LINKS))
DERIVED = LINKS.index("derived")
BORDERLINE = len(LINKS)
"""The tie of a word that has no link, and is close in the dictionary all the same."""
_NEEDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("broader", "narrower", "sibling"), UP),
    "opposite": ("ANTONYM",),
    "part": PARTS,
    "similar": ("SIMILAR_TO",),
    "derived": DERIVATIONS,
    "near": RELATIONS,
}


class _Evidence(NamedTuple):
    sentence: str
    synset: int | None
    """One that the sentence rests on, which tells its source. Closeness rests on all sources."""


@dataclass(frozen=True, eq=False)
class Links:
    """The embedding helps to choose the seeds' senses. Given those, every link is the dictionary's alone.

    Senses are judged, and then words by their senses, so that words of one meaning get one verdict.
    """

    pairing: Pairing
    given: list[Seed]
    walked: Floats | None = None
    """The verdicts' walk from the chosen senses, where a batch has computed it already."""

    @cached_property
    def seeds(self) -> list[Seed]:
        """The seeds with their chosen senses."""
        return self.given if any(seed.chosen for seed in self.given) else choose_senses(self.pairing, self.given)

    @cached_property
    def start(self) -> sparse.csr_array:
        """Where the walk over synsets starts: evenly at each seed, and by weight at its senses."""
        senses = [sense for seed in self.seeds for sense in seed.chosen]
        weights = np.array([sense.weight for sense in senses])
        places = np.zeros(len(senses), dtype=np.intp), np.array([sense.synset for sense in senses], dtype=np.intp)
        return sparse.csr_array((weights / weights.sum(), places), shape=(1, len(self.pairing.wordnet.synsets)))

    @cached_property
    def walk(self) -> Floats:
        """Each word's score in a walk from the chosen senses along every relation, by which a list is grown."""
        return SynsetGraph(self.pairing).walk(self.start)

    @cached_property
    def ties(self) -> Integers:
        """For each of the space's words, its link's place in LINKS, or else BORDERLINE or NONE."""
        return self._ties_of(self._words, self._sense_ties)

    @cached_property
    def kinds(self) -> Integers:
        """For each of the space's words, its link's place in LINKS, or NONE."""
        return np.where(self.borderline, NONE, self.ties)

    @cached_property
    def borderline(self) -> Mask:
        return np.asarray(self.ties == BORDERLINE)

    @cached_property
    def names(self) -> list[str | None]:
        """Each of the space's words' link, if it has one."""
        return [None if kind == NONE else LINKS[kind] for kind in self.kinds.tolist()]

    def evidence(self, row: int) -> str | None:
        """Return a sentence with the path that links one of the space's words, or the definition that does."""
        return None if self.kinds[row] == NONE else self._sourced(self._row_evidence(row))

    def borderline_evidence(self, row: int) -> str | None:
        return self._row_evidence(row).sentence if self.borderline[row] else None

    def source(self, row: int) -> str | None:
        """Return the name of the dictionary that gave a word its link."""
        if self.kinds[row] == NONE:
            return None
        record = self.pairing.wordnet.record
        is_layered = len(record.sources) > 1
        return record.sources[self.pairing.wordnet.source_codes[self._row_evidence(row).synset] if is_layered else 0]

    def of(self, token: Token, skipping: tuple[str, ...] = ()) -> tuple[str, str] | None:
        """Return the link to any word, and its evidence. A word outside the vocabulary is never merely `near`.

        If its link is one that is to be skipped, a definition may still give it another.
        """
        space = self.pairing.space
        rows = [space.index[word] for word in space.ids_of(token) if word in space.index]
        if rows and self.names[row := min(rows, key=lambda row: self.kinds[row])] not in skipping:
            return None if self.kinds[row] == NONE else (LINKS[self.kinds[row]], str(self.evidence(row)))
        words = WordSenses.of(self.pairing.wordnet, [token])
        kind = int(self._ties_of(words, self._named_ties)[0])
        if kind != NONE and LINKS[kind] in skipping:
            kind = DEFINED_BY if self._definitions.holds_a_seed[words.main.indices].any() else NONE
        return None if kind == NONE else (LINKS[kind], self._sourced(self._evidence(kind, token.text, words, 0)))

    def has_tie(self, token: Token) -> bool:
        """Return whether any word has a link or is borderline."""
        space = self.pairing.space
        rows = [space.index[word] for word in space.ids_of(token) if word in space.index]
        return bool((self.ties[rows] != NONE).any()) if rows else self.of(token) is not None

    def glosses(self, rows: Integers | list[int]) -> dict[int, str]:
        """Return a definition for each of these words that one links to the seeds, whichever link the word is given."""
        words, definitions, quotes = self._words, self._definitions, dict[int, Quote]()
        for row in np.intersect1d(rows, np.flatnonzero(definitions.defining(words.lemmas))).tolist():
            quotes[row] = definitions.defining_quote(_columns(words.lemmas, row))
        for row in np.intersect1d(rows, np.flatnonzero(words.main @ definitions.holds_a_seed)).tolist():
            quotes[row] = definitions.defined_quote(self.pairing.space.texts[row], _columns(words.main, row))
        glosses = self.pairing.wordnet.glosses
        return {row: f"{quote.defined}: {cleaned(glosses[quote.synset])}" for row, quote in quotes.items()}

    def nearest_sense(self, row: int) -> int | None:
        """Return the synset of one of the space's words that is closest to the seeds, or else its commonest."""
        synsets = _columns(self._words.counted, row)
        return int(synsets[self._named_ties[synsets].argmin()]) if len(synsets) else None

    @cached_property
    def other_senses(self) -> dict[int, str]:
        """For the space's words that have no link, a sense of a seed that was not chosen and is related to them."""
        unchosen = {name: synset for seed in self.seeds for name, synset in _unchosen(self.pairing.wordnet, seed)}
        if not unchosen:
            return {}
        names, senses = list(unchosen), Layer(np.array(list(unchosen.values())), np.arange(len(unchosen)))
        trails, counted = Trails.of(self._graph, senses, together=False), self._words.counted
        rows, kinds = _reached(counted, trails.kinds)
        origins = trails.origins[counted.indices[trails.kinds[counted.indices] != NONE]]
        # The closest relation comes last, and so stays.
        order = np.argsort(-kinds, kind="stable")
        order = order[self.kinds[rows[order]] == NONE]
        return {row: names[origin] for row, origin in zip(rows[order].tolist(), origins[order].tolist(), strict=True)}

    def impossible(self) -> list[str]:
        """Return the links that this wordnet cannot give, for want of such relations or of definitions."""
        return sorted(_impossible_links(self.pairing.wordnet), key=LINKS.index)

    @cached_property
    def _graph(self) -> SynsetGraph:
        return SynsetGraph(self.pairing, down_people=False)

    @cached_property
    def _trails(self) -> Trails:
        return Trails.of(self._graph, Layer.chosen(self.seeds))

    @cached_property
    def _definitions(self) -> Definitions:
        return Definitions(self._graph, self.seeds)

    @cached_property
    def _closeness(self) -> Closeness:
        return Closeness(self._graph, self.start, self.walked)

    @cached_property
    def _words(self) -> WordSenses:
        return WordSenses.of_space(self.pairing)

    @cached_property
    def _named_ties(self) -> Integers:
        """Each synset's first link by a relation or a definition."""
        ties = np.full(self.start.shape[1], NONE, dtype=np.int8)
        ties[self._definitions.holds_a_seed] = DEFINED_BY
        ties[self._definitions.meant] = DEFINES
        return np.minimum(ties, self._trails.kinds)

    @cached_property
    def _sense_ties(self) -> Integers:
        """The same, or else how close it is."""
        ties, closest = np.full(self.start.shape[1], NONE, dtype=np.int8), self._closeness.near
        ties[self._closeness.borderline] = BORDERLINE
        ties[closest[self._steps_away[closest] != NONE]] = NEAR
        return np.minimum(ties, self._named_ties)

    def _ties_of(self, words: WordSenses, sense_ties: Integers) -> Integers:
        """Return each word's best tie. A relation may go through any but a very rare sense, and the rest a main one."""
        ties = np.full(words.main.shape[0], NONE, dtype=np.int8)
        ties[self._definitions.defining(words.lemmas)] = DEFINES
        ties[self._forms(words)] = DERIVED
        np.minimum.at(ties, *_reached(words.counted, self._trails.kinds))
        np.minimum.at(ties, *_reached(words.main, sense_ties))
        return ties

    def _forms(self, words: WordSenses) -> Mask:
        """Mark the inflections of a seed, and the words of which a seed is one."""
        own, bases = self._seed_lemmas
        marks = np.zeros(len(words.bases.indptr) - 1, dtype=bool)
        for matrix, lemmas in ((words.bases, own), (words.lemmas, bases)):
            entries = np.flatnonzero(np.isin(matrix.indices, list(lemmas)))
            marks[np.searchsorted(matrix.indptr, entries, side="right") - 1] = True
        return marks

    @cached_property
    def _seed_lemmas(self) -> tuple[dict[int, Seed], dict[int, Seed]]:
        """The lemmas that the seeds spell, and those of which they are inflections."""
        wordnet = self.pairing.wordnet
        words = [(Token(Token.of(str(seed.lemma)).text), seed) for seed in self.seeds if seed.chosen]
        own = {lemma: seed for word, seed in words for lemma in wordnet.spelled(word)}
        return own, {lemma: seed for word, seed in words for lemma in inflected_from(wordnet, word)}

    @cached_property
    def _rings(self) -> list[Layer]:
        """The synsets by their number of steps from the chosen senses."""
        below, seen = CommonWords.of(self.pairing.wordnet).below, np.zeros(self.start.shape[1], dtype=bool)
        rings = [onward := Layer.chosen(self.seeds)]
        for _ in range(RULES.near_steps):
            seen[rings[-1].synsets] = True
            ring = onward.step(self._graph.ways)
            rings.append(ring := ring.only(~seen[ring.synsets]))
            onward = ring.only(below[ring.synsets] < RULES.too_wide)
        return rings

    @cached_property
    def _steps_away(self) -> Integers:
        steps = np.full(self.start.shape[1], NONE, dtype=np.int8)
        for count, ring in enumerate(self._rings):
            steps[ring.synsets] = count
        return steps

    def _row_evidence(self, row: int) -> _Evidence:
        return self._evidence(int(self.ties[row]), self.pairing.space.texts[row], self._words, row)

    def _evidence(self, tie: int, text: str, words: WordSenses, row: int) -> _Evidence:
        if tie < DEFINES:
            synsets = _columns(words.counted, row)
            for synset in synsets[self._trails.kinds[synsets] == tie].tolist():
                return self._path_evidence(text, self._trails.path(synset))
            return self._form_evidence(text, words, row)
        if tie < NEAR:
            return self._definition_evidence(tie, text, words, row)
        synsets = _columns(words.main, row)
        synset = int(synsets[self._sense_ties[synsets] == tie][0])
        if tie == NEAR:
            return self._path_evidence(text, self._rings[self._steps_away[synset]].path(synset))
        return _Evidence(sentences.describe_closeness(text, self._closeness.shared_words(synset)), None)

    def _form_evidence(self, text: str, words: WordSenses, row: int) -> _Evidence:
        own, bases = self._seed_lemmas
        if seed := next(filter(None, map(own.get, _columns(words.bases, row).tolist())), None):
            return _Evidence(sentences.describe_form(text, Token.of(str(seed.lemma)).text), seed.chosen[0].synset)
        seed = next(filter(None, map(bases.get, _columns(words.lemmas, row).tolist())))
        return _Evidence(sentences.describe_form(Token.of(str(seed.lemma)).text, text), seed.chosen[0].synset)

    def _definition_evidence(self, tie: int, text: str, words: WordSenses, row: int) -> _Evidence:
        wordnet, definitions = self.pairing.wordnet, self._definitions
        if tie == DEFINED_BY:
            quote = definitions.defined_quote(text, _columns(words.main, row))
        elif definitions.holds(lemmas := _columns(words.lemmas, row)):
            quote = definitions.defining_quote(lemmas)
        else:
            quote = definitions.defining_quote(definitions.held_synonyms(_columns(words.main, row))[:1])
            told = sentences.describe_definition(wordnet, quote)
            return _Evidence(sentences.describe_synonym(text, wordnet.lemma(quote.lemmas[0]).text, told), quote.synset)
        return _Evidence(sentences.describe_definition(wordnet, quote), quote.synset)

    def _path_evidence(self, text: str, path: Trail) -> _Evidence:
        seed = Token.of(str(self.seeds[path.seed].lemma)).text
        return _Evidence(sentences.describe_path(self.pairing.wordnet, text, path, seed), path.synsets[0])

    def _sourced(self, evidence: _Evidence) -> str:
        """Return the sentence, which names its dictionary if the wordnet is made of several."""
        wordnet = self.pairing.wordnet
        if len(wordnet.sources) == 1:
            return evidence.sentence
        return f"In {wordnet.sources[wordnet.source_codes[evidence.synset]]}, {evidence.sentence}"


def _columns(matrix: sparse.csr_array, row: int) -> Integers:
    """Return the columns of one row's entries, the largest first."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return np.asarray(matrix.indices[span][np.argsort(-matrix.data[span], kind="stable")])


def _reached(word_to_synset: sparse.csr_array, sense_ties: Integers) -> tuple[Integers, Integers]:
    """Return, for each of the words' senses that has a tie, the word and the tie."""
    ties = sense_ties[word_to_synset.indices]
    entries = np.flatnonzero(ties != NONE)
    return np.searchsorted(word_to_synset.indptr, entries, side="right") - 1, ties[entries]


def _unchosen(wordnet: Wordnet, seed: Seed) -> Iterator[tuple[str, int]]:
    """Yield the name and the synset of each sense that a seed may have, and that was not chosen."""
    if seed.lemma:
        word, chosen = Token.of(seed.lemma), {sense.synset for sense in seed.chosen}
        for lemma in wordnet.spelled(word if seed.tagged else Token(word.text)):
            for _, synset, number, _ in wordnet.senses[wordnet.senses_of(lemma)].tolist():
                if synset not in chosen:
                    yield sense_name(wordnet.lemma(lemma), number), synset


@derived()
def _impossible_links(wordnet: Wordnet) -> list[str]:
    has = {RELATIONS[kind] for kind in np.unique(wordnet.relations["kind"]).tolist()}
    lacking = [link for link, relations in _NEEDS.items() if has.isdisjoint(relations)]
    return lacking + ([] if any(wordnet.glosses) else ["defines", "defined_by"])
