"""Name the dictionary's link from some seeds to each word, with evidence that a reader can check."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.analysis.ranks import on_top
from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.links import sentences
from lexfield.lexicon.links.closeness import Closeness
from lexfield.lexicon.links.definitions import Definitions, Quote
from lexfield.lexicon.links.glosses import cleaned
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.senses import choose_senses
from lexfield.lexicon.links.synsets import UP, SynsetGraph, spans
from lexfield.lexicon.links.trails import DERIVATIONS, NONE, PARTS, STRUCTURAL, Layer, Trail, Trails
from lexfield.lexicon.links.variants import EVERY_SENSE, Variants
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.wordnet import RELATIONS, Wordnet
from lexfield.words import Token

LINKS = (*STRUCTURAL, "defines", "defined_by", "near")
"""In order: a word gets the first that applies."""
DEFINES, DEFINED_BY, NEAR = range(len(STRUCTURAL), len(LINKS))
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
    """The embedding helps to choose the seeds' senses. Given those, every link is the dictionary's alone."""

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
        ties, (forms, _, passed_on) = self._own_ties.copy(), self._inherited
        np.minimum.at(ties, forms, passed_on)
        return ties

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
        return None if self.kinds[row] == NONE else self._sourced(self._evidence(row))

    def borderline_evidence(self, row: int) -> str | None:
        return self._evidence(row).sentence if self.borderline[row] else None

    def source(self, row: int) -> str | None:
        """Return the name of the dictionary that gave a word its link."""
        if self.kinds[row] == NONE:
            return None
        record = self.pairing.wordnet.record
        is_layered = len(record.sources) > 1
        return record.sources[self.pairing.wordnet.source_codes[self._evidence(row).synset] if is_layered else 0]

    def of(self, token: Token, skipping: tuple[str, ...] = ()) -> tuple[str, str] | None:
        """Return the link to any word, and its evidence. A word outside the vocabulary is never merely `near`.

        If its link is one that is to be skipped, a definition may still give it another.
        """
        space = self.pairing.space
        rows = [space.index[word] for word in space.ids_of(token) if word in space.index]
        if rows and self.names[row := min(rows, key=lambda row: self.kinds[row])] not in skipping:
            return None if self.kinds[row] == NONE else (LINKS[self.kinds[row]], str(self.evidence(row)))
        word_to_lemma = self.pairing.wordnet.spelling([token])
        word_to_synset = self._graph.sense_shares(word_to_lemma)
        kind = int(self._direct_links(word_to_synset, word_to_lemma)[0])
        if kind != NONE and LINKS[kind] in skipping:
            kind = DEFINED_BY if self._definitions.defined(word_to_synset)[0] else NONE
        if kind == NONE:
            return None
        return LINKS[kind], self._sourced(self._direct_evidence(kind, token.text, word_to_synset, word_to_lemma, 0))

    def has_tie(self, token: Token) -> bool:
        """Return whether any word has a link or is borderline."""
        space = self.pairing.space
        rows = [space.index[word] for word in space.ids_of(token) if word in space.index]
        return bool((self.ties[rows] != NONE).any()) if rows else self.of(token) is not None

    def glosses(self, rows: Integers | list[int]) -> dict[int, str]:
        """Return a definition for each of these words that one links to the seeds, whichever link the word is given."""
        word_to_synset, word_to_lemma = self._graph.word_to_synset, self.pairing.spelling
        quotes: dict[int, Quote] = {}
        for row in np.intersect1d(rows, np.flatnonzero(self._definitions.defining(word_to_lemma))).tolist():
            quotes[row] = self._definitions.defining_quote(_columns(word_to_lemma, row))
        for row in np.intersect1d(rows, np.flatnonzero(self._definitions.defined(word_to_synset))).tolist():
            quotes[row] = self._definitions.defined_quote(self.pairing.space.texts[row], _columns(word_to_synset, row))
        glosses = self.pairing.wordnet.glosses
        return {row: f"{quote.defined}: {cleaned(glosses[quote.synset])}" for row, quote in quotes.items()}

    def nearest_sense(self, row: int) -> int | None:
        """Return the synset of one of the space's words that is closest to the seeds, or else its commonest."""
        synsets = _columns(self._graph.word_to_synset, row)
        if not len(synsets):
            return None
        by_definition = np.where(self._definitions.holds_a_seed[synsets], DEFINED_BY, NONE)
        kinds = np.minimum(self._trails.kinds[synsets], by_definition)
        return int(synsets[np.lexsort((self._steps_away[synsets], kinds))[0]])

    def impossible(self) -> list[str]:
        """Return the links that this wordnet cannot give, for want of such relations or of definitions."""
        return sorted(_impossible_links(self.pairing.wordnet), key=LINKS.index)

    @cached_property
    def _graph(self) -> SynsetGraph:
        return SynsetGraph(self.pairing, down_people=False)

    @cached_property
    def _trails(self) -> Trails:
        return Trails.of(self._graph, self.seeds)

    @cached_property
    def _definitions(self) -> Definitions:
        return Definitions(self._graph, self.seeds)

    @cached_property
    def _closeness(self) -> Closeness:
        return Closeness(self._graph, self.start)

    @cached_property
    def _seeds_by_row(self) -> dict[int, Seed]:
        index = self.pairing.space.index
        return {index[seed.word]: seed for seed in self.seeds if seed.chosen and seed.word in index}

    @cached_property
    def _own_ties(self) -> Integers:
        """Each word's tie before it is given those of its variants."""
        word_to_synset, typical = self._graph.word_to_synset, self._graph.typical
        # A word's lift is how much more the walk favours it from these seeds than from any.
        walk = self._graph.walk(self.start) if self.walked is None else self.walked
        lift = np.divide(walk, typical, out=np.zeros(len(typical)), where=typical > 0)
        ties = np.full(len(lift), NONE, dtype=np.int8)
        closest = self._best(self._closeness.scores(lift), RULES.borderline_share)
        ties[closest[~self._closeness.is_faint(closest)]] = BORDERLINE
        favoured = self._best(lift, RULES.near_share)
        owners, entries = spans(word_to_synset.indptr, favoured)
        is_close = self._steps_away[word_to_synset.indices[entries]] != NONE
        ties[favoured[owners[is_close & (word_to_synset.data[entries] >= RULES.rare_sense)]]] = NEAR
        return np.minimum(ties, self._direct_links(word_to_synset, self.pairing.spelling))

    def _best(self, scores: Floats, share: float) -> Integers:
        """Return the words, seeds apart, that score over 0 and are in this share of the ranked ones."""
        scores = scores.copy()
        scores[list(self._seeds_by_row)] = 0
        rows = np.flatnonzero(scores > 0)
        count = min(max(round(share * len(self.pairing.ranked)), 1), len(rows))
        return rows[on_top(scores[None, rows], count)[0]] if count else rows

    @cached_property
    def _inherited(self) -> tuple[Integers, Integers, Integers]:
        """Forms that get a better tie from a variant than they have themselves: each form, its base and that tie."""
        variants, own = Variants.of(self._graph), self._own_ties.copy()
        own[list(self._seeds_by_row)] = LINKS.index("synonym")
        tied = np.flatnonzero(own != NONE)
        owners, pairs = spans(variants.starts, tied)
        bases, forms, synsets = tied[owners], variants.forms[pairs], variants.synsets[pairs]
        is_same_word, ties = synsets == EVERY_SENSE, own[bases]
        # A derivative inherits a link only if the link goes through the sense that they share. Gal is linked as a
        # girl, so gallon is not. A definition or a walk names no sense, and there the main one is taken.
        is_by_shared_sense = np.where(ties < DEFINES, self._trails.kinds[synsets] == ties, variants.is_main[pairs])
        ties[ties == LINKS.index("synonym")] = LINKS.index("derived")
        kept = (ties < own[forms]) & (is_same_word | (is_by_shared_sense & (ties <= NEAR) & (own[forms] >= NEAR)))
        return forms[kept], bases[kept], ties[kept]

    @cached_property
    def _rings(self) -> list[Layer]:
        """The synsets by their number of steps from the chosen senses."""
        edges, seen = self._graph.edges(*RELATIONS), np.zeros(self.start.shape[1], dtype=bool)
        rings = [Layer.chosen(self.seeds)]
        for _ in range(RULES.near_steps):
            seen[rings[-1].synsets] = True
            ring = rings[-1].step(edges)
            rings.append(ring.only(~seen[ring.synsets]))
        return rings

    @cached_property
    def _steps_away(self) -> Integers:
        steps = np.full(self.start.shape[1], NONE, dtype=np.int8)
        for count, ring in enumerate(self._rings):
            steps[ring.synsets] = count
        return steps

    def _direct_links(self, word_to_synset: sparse.csr_array, word_to_lemma: sparse.csr_array) -> Integers:
        """Return each word's first link by a relation or a definition."""
        kinds = np.full(word_to_synset.shape[0], NONE, dtype=np.int8)
        kinds[self._definitions.defined(word_to_synset)] = DEFINED_BY
        kinds[self._definitions.defining(word_to_lemma)] = DEFINES
        by_sense = self._trails.kinds[word_to_synset.indices]
        entries = np.flatnonzero(by_sense != NONE)
        entries = entries[word_to_synset.data[entries] >= RULES.rare_sense]
        np.minimum.at(kinds, np.searchsorted(word_to_synset.indptr, entries, side="right") - 1, by_sense[entries])
        return kinds

    def _evidence(self, row: int) -> _Evidence:
        if self.ties[row] == self._own_ties[row]:
            return self._own_evidence(row)
        forms, bases, ties = self._inherited
        base, texts = int(bases[(forms == row) & (ties == self.ties[row])][0]), self.pairing.space.texts
        if seed := self._seeds_by_row.get(base):
            return _Evidence(sentences.describe_form(texts[row], texts[base], None), seed.chosen[0].synset)
        sentence, synset = self._own_evidence(base)
        return _Evidence(sentences.describe_form(texts[row], texts[base], sentence), synset)

    def _own_evidence(self, row: int) -> _Evidence:
        tie, text, word_to_synset = int(self._own_ties[row]), self.pairing.space.texts[row], self._graph.word_to_synset
        if tie == BORDERLINE:
            return _Evidence(sentences.describe_closeness(text, self._closeness.shared_words(row)), None)
        if tie == NEAR:
            synsets = _columns(word_to_synset, row, RULES.rare_sense)
            synset = int(synsets[self._steps_away[synsets].argmin()])
            return self._path_evidence(text, self._rings[self._steps_away[synset]].path(synset))
        return self._direct_evidence(tie, text, word_to_synset, self.pairing.spelling, row)

    def _direct_evidence(
        self, kind: int, text: str, word_to_synset: sparse.csr_array, word_to_lemma: sparse.csr_array, row: int
    ) -> _Evidence:
        if kind < DEFINES:
            synsets = _columns(word_to_synset, row, RULES.rare_sense)
            return self._path_evidence(text, self._trails.path(int(synsets[self._trails.kinds[synsets] == kind][0])))
        if kind == DEFINES:
            quote = self._definitions.defining_quote(_columns(word_to_lemma, row))
        else:
            quote = self._definitions.defined_quote(text, _columns(word_to_synset, row))
        return _Evidence(sentences.describe_definition(self.pairing.wordnet, quote), quote.synset)

    def _path_evidence(self, text: str, path: Trail) -> _Evidence:
        seed = Token.of(str(self.seeds[path.seed].lemma)).text
        return _Evidence(sentences.describe_path(self.pairing.wordnet, text, path, seed), path.synsets[0])

    def _sourced(self, evidence: _Evidence) -> str:
        """Return the sentence, which names its dictionary if the wordnet is made of several."""
        wordnet = self.pairing.wordnet
        if len(wordnet.sources) == 1:
            return evidence.sentence
        return f"In {wordnet.sources[wordnet.source_codes[evidence.synset]]}, {evidence.sentence}"


def _columns(matrix: sparse.csr_array, row: int, least: float = 0) -> Integers:
    """Return the columns of one row's entries, the largest first."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    order = np.argsort(-matrix.data[span], kind="stable")
    return np.asarray(matrix.indices[span][order][matrix.data[span][order] >= least])


@derived()
def _impossible_links(wordnet: Wordnet) -> list[str]:
    has = {RELATIONS[kind] for kind in np.unique(wordnet.relations["kind"]).tolist()}
    lacking = [link for link, relations in _NEEDS.items() if has.isdisjoint(relations)]
    return lacking + ([] if any(wordnet.glosses) else ["defines", "defined_by"])
