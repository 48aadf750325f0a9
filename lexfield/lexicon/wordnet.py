"""A wordnet as arrays: what a loader writes to the graph, and what analyses read back from it."""

import secrets
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexfield import defaults
from lexfield.analysis.baselines import shuffled
from lexfield.analysis.walk import Walker, transitions
from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.language.inflection import base_form
from lexfield.lexicon.language.language import ENGLISH, Language, language
from lexfield.lexicon.memo import Memo, derived
from lexfield.words import CONTENT_POS, LEMMA_POS, Token, normalise, parse_token

SYMMETRIC_RELATIONS = ("ANTONYM", "SIMILAR_TO", "ATTRIBUTE", "DERIVED")
RELATIONS = (
    *("HYPERNYM", "INSTANCE_OF", "PART_OF", "MEMBER_OF", "SUBSTANCE_OF", "ENTAILS", "CAUSES"),
    *("PERTAINS_TO", "PARTICIPLE_OF", *SYMMETRIC_RELATIONS),
)
SENSE = np.dtype([("lemma", "<i4"), ("synset", "<i4"), ("number", "<i4"), ("count", "<i4")])
RELATION = np.dtype([("source", "<i4"), ("target", "<i4"), ("kind", "<i4")])
"""`kind` is a place in RELATIONS."""


@dataclass(frozen=True)
class WordnetRecord:
    """The properties of a Wordnet node. The defaults describe WordNet 3.0."""

    name: str = defaults.WORDNET
    key: str = ""
    """Random for each load, but empty for WordNet 3.0. It ends the labels of the nodes, so that no user's text does."""
    language: str = "en"
    source: str = "Princeton WordNet 3.0"
    title: str = "WordNet 3.0"
    """What a methods paragraph calls it."""
    fingerprint: str = ""
    facts: dict[str, Any] = field(default_factory=dict)
    """How it was made, and what reading it found out, as JSON values."""

    @property
    def short_title(self) -> str:
        """What a sentence or a heading calls it."""
        return "WordNet" if self.name == defaults.WORDNET else self.name

    @property
    def sources(self) -> list[str]:
        """The names of the dictionaries that it is made of, the lowest first. Only `--over` makes them several."""
        return list(self.facts.get("sources", [self.name]))


@dataclass(frozen=True, eq=False, repr=False)
class Wordnet:
    """Synsets and lemmas in id order. As nodes of one graph, lemmas come first and synsets follow."""

    synsets: list[str]
    names: list[str]
    lexnames: list[str]
    glosses: list[str]
    lemmas: list[str]
    """Ids such as 'dog-n'."""
    proper: Mask
    """Lemmas that no sense spells in lower case."""
    irregular: list[str]
    """Pairs of an irregular form and its lemma, such as 'geese goose-n', sorted."""
    senses: NDArray[Any]
    """Rows of SENSE, sorted by lemma and number. Counts are SemCor's."""
    relations: NDArray[Any]
    """Rows of RELATION, sorted."""
    language_code: str = "en"
    record: WordnetRecord = field(default_factory=WordnetRecord, compare=False, kw_only=True)
    synset_of_key: Callable[[str], str | None] | None = field(default=None, compare=False, kw_only=True)
    """From a sense key to its synset's id, where the wordnet has such keys."""
    memo: Memo = field(default_factory=Memo, compare=False, kw_only=True)

    @property
    def language(self) -> Language:
        return language(self.language_code)

    @cached_property
    def cache_key(self) -> str:
        """One that has no fingerprint yet is taken to be unlike any other."""
        return self.record.fingerprint or secrets.token_hex(8)

    @cached_property
    def lemma_index(self) -> dict[str, int]:
        return dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))

    @cached_property
    def counts(self) -> Integers:
        """Each lemma's SemCor count, in the lowest of the sources."""
        counted = self.senses["count"] * (self.source_codes[self.senses["synset"]] == 0)
        return np.bincount(self.senses["lemma"], counted, len(self.lemmas)).astype(np.int64)

    @property
    def sources(self) -> list[str]:
        """What a sentence calls each dictionary that this is made of, the lowest first."""
        return [WordnetRecord(name).short_title for name in self.record.sources]

    @cached_property
    def source_codes(self) -> Integers:
        """For each synset, its dictionary's place in `sources`. No relation joins two sources."""
        codes = np.zeros(len(self.synsets), dtype=np.int64)
        for code, name in enumerate(self.record.sources[1:], 1):
            # The ids are sorted, and a semicolon is the character after the colon.
            codes[bisect_left(self.synsets, f"{name}:") : bisect_left(self.synsets, f"{name};")] = code
        return codes

    @cached_property
    def sense_starts(self) -> Integers:
        """The row in `senses` at which each lemma begins, and the number of rows."""
        return np.searchsorted(self.senses["lemma"], np.arange(len(self.lemmas) + 1))

    @cached_property
    def sense_weights(self) -> tuple[Floats, Floats]:
        """p(synset | lemma) and p(lemma | synset) for each sense.

        A lemma's senses sum to 1 within each source, so that one dictionary's counts do not drown another's senses.
        """
        synset, smoothed = self.senses["synset"], self.senses["count"] + 1.0
        entry = self.senses["lemma"] + len(self.lemmas) * self.source_codes[synset]
        return smoothed / np.bincount(entry, smoothed)[entry], smoothed / np.bincount(synset, smoothed)[synset]

    @cached_property
    def _irregular_bases(self) -> dict[str, list[str]]:
        bases = defaultdict(list)
        for form, lemma in map(str.split, self.irregular):
            bases[form].append(lemma)
        return dict(bases)

    @property
    def nodes(self) -> int:
        return len(self.lemmas) + len(self.synsets)

    @property
    @derived()
    def walker(self) -> Walker:
        return Walker.of(self.graph())

    @property
    @derived()
    def steps(self) -> sparse.csr_array:
        """The chance of each step of a walk, a row for each node."""
        return transitions(self.graph())

    @property
    @derived()
    def members(self) -> sparse.csr_array:
        """A row for each synset, with p(synset | lemma) for each of its lemmas."""
        places = self.senses["synset"], self.senses["lemma"]
        return sparse.csr_array((self.sense_weights[0], places), (len(self.synsets), len(self.lemmas)))

    @property
    @derived()
    def lexname_codes(self) -> Integers:
        """A number for each synset, the same where the lexname is."""
        return np.unique(self.lexnames, return_inverse=True)[1].astype(np.int16)

    @derived("Shuffling the wordnet for the null, once")
    def shuffled_walker(self, random_seed: int, draw: int) -> Walker:
        return Walker.of(shuffled(self.graph(), [random_seed, draw]))

    def lemma(self, row: int) -> Token:
        """Return a lemma's text and part of speech."""
        return Token.of(self.lemmas[row])

    def texts(self) -> set[str]:
        """Return every word and phrase that is a lemma."""
        return {lemma.rpartition("-")[0] for lemma in self.lemmas}

    def senses_of(self, lemma: int) -> range:
        """Return a lemma's rows in `senses`, first sense first."""
        return range(self.sense_starts[lemma], self.sense_starts[lemma + 1])

    def spelled(self, token: Token) -> list[int]:
        """Return the lemmas that a word spells: one if it is tagged, else its noun, verb and adjective."""
        ids = [token.id] if token.pos else [f"{token.text}-{pos}" for pos in CONTENT_POS]
        return [self.lemma_index[lemma] for lemma in ids if lemma in self.lemma_index]

    def as_listed(self, token: Token) -> Token:
        """Return a word with the hyphen or the space that the wordnet gives it: coworker is there as co-worker."""
        text = token.text
        if not text.isalpha() or self.parts_of_speech(text) or self.bases(text) or text in self.language.function_words:
            return token
        divided = (text[:cut] + mark + text[cut:] for mark in "-_" for cut in range(1, len(text)))
        return Token(next(filter(self.parts_of_speech, divided), text), token.pos)

    def lemmas_of(self, token: Token) -> list[int]:
        """Return the lemmas that one of a space's words stands for."""
        return self.spelled(token) or self.spelled(self.as_listed(token))

    def spelling(self, tokens: list[Token]) -> sparse.csr_array:
        """Return a row for each word, with ones at the nodes of the lemmas that it spells."""
        spelled = list(map(self.lemmas_of, tokens))
        lemmas = np.array([lemma for lemmas in spelled for lemma in lemmas], dtype=np.int32)
        starts = np.cumsum([0, *map(len, spelled)], dtype=np.int32)
        return sparse.csr_array((np.ones(len(lemmas)), lemmas, starts), shape=(len(tokens), self.nodes))

    def parts_of_speech(self, text: str) -> list[str]:
        return [pos for pos in LEMMA_POS if f"{text}-{pos}" in self.lemma_index]

    def token(self, typed: str) -> Token:
        """Read a typed word. A hyphenated lemma such as `x-ray` or `type-a` is itself before it is a tagged word."""
        token, text = parse_token(typed.strip(",;")), normalise(typed)
        return Token(text) if token.id not in self.lemma_index and self.parts_of_speech(text) else token

    def forms(self, token: Token) -> list[Token]:
        """Return a word, and then what a space may have made of it: women may be there as woman."""
        words = token.text.split("_")
        base = self.inflected_from(token) if self.bases(token.text) or self.language != ENGLISH else None
        if base is None and len(words) > 1:
            base = "_".join(self.forms(Token(word))[-1].text for word in words)
        return [Token(text, token.pos) for text in dict.fromkeys([token.text, base or token.text])]

    def meaning(self, synset: int) -> str:
        """Return a synset's definition or, where there is none, its words and what it is a kind of."""
        if self.glosses[synset]:
            return self.glosses[synset]
        words = [self.lemma(lemma).text.replace("_", " ") for lemma in self.members[[synset]].indices.tolist()]
        above = self.relations[
            (self.relations["source"] == synset) & (self.relations["kind"] == RELATIONS.index("HYPERNYM"))
        ]
        return "; ".join([", ".join(words[:6]), *(f"a kind of {self.names[parent]}" for parent in above["target"][:1])])

    def uses(self, token: Token) -> int:
        """Return how often the lemmas that a word spells were counted."""
        return sum(int(self.counts[lemma]) for lemma in self.spelled(token))

    def is_name(self, token: Token) -> bool:
        """Return whether a word is listed, but only with a capital. Adjectives such as muslim are no names."""
        lemmas = self.spelled(token)
        return bool(lemmas) and all(self.proper[lemma] and self.lemma(lemma).pos != "a" for lemma in lemmas)

    def lexnames_of(self, token: Token) -> list[str]:
        """Return the lexname of each of a word's senses."""
        rows = (row for lemma in self.spelled(token) for row in self.senses_of(lemma))
        return [self.lexnames[self.senses["synset"][row]] for row in rows]

    def bases(self, text: str) -> list[int]:
        """Return every lemma of which this is an inflection, by the irregular forms and the language's rules."""
        found = self.language.bases(text)
        if text in self._irregular_bases:
            irregular = list(map(Token.of, self._irregular_bases[text]))
            listed = {base.pos for base in irregular}
            found = irregular + [base for base in found if base.pos not in listed]
        index = self.lemma_index
        return [index[base.id] for base in dict.fromkeys(found) if base.id in index and base.text != text]

    def inflected_from(self, token: Token) -> str | None:
        """Return the word of which this is only an inflection: dogs gives dog, while building and news stand alone."""
        if self.language != ENGLISH:
            return self._listed_base(token) or base_form(token, self)
        if token.text in self.language.function_words:
            return None

        def count(text: str) -> int:
            return self.uses(Token(text, token.pos))

        is_noun = self.is_a_noun(token)
        fitting = (base for base in map(self.lemma, self.bases(token.text)) if not (is_noun and base.pos == "a"))
        bases = sorted({base.text for base in fitting if token.pos in ("", base.pos)})
        if bases and any(token.pos in ("", pos) for pos in self.parts_of_speech(token.text)):
            own = count(token.text) + (0 if token.pos else self.uses(Token(token.text, "r")))
            frequency = self.language.frequency
            common = [base for base in bases if frequency(base) > frequency(token.text) - 1]
            bases = [base for base in common if own == 0 or count(base) > 8 * own]
        return max(bases, key=count, default=None)

    def is_a_noun(self, token: Token) -> bool:
        """Return whether a bare word is well attested as a noun, and so is no comparative: an owner is not more own."""
        return not token.pos and self.uses(Token(token.text, "n")) > 2

    def singular(self, text: str) -> str | None:
        """Return the noun of which a word is only the plural: bank for banks, while news and glasses stand alone."""
        nouns = [lemma.text for lemma in map(self.lemma, self.bases(text)) if lemma.pos == "n"]
        base = self.inflected_from(Token(text)) if nouns else None
        return base if base in nouns else None

    def _listed_base(self, token: Token) -> str | None:
        """Return the one word that the wordnet itself lists this as a form of, unless it is a word of its own."""
        listed = map(Token.of, self._irregular_bases.get(token.text, []))
        bases = {base.text for base in listed if token.pos in ("", base.pos)}
        is_a_word = any(token.pos in ("", pos) for pos in self.parts_of_speech(token.text))
        if len(bases) != 1 or is_a_word or token.text in self.language.function_words:
            return None
        return bases.pop()

    def graph(self) -> sparse.csr_array:
        """Return the weighted graph, a row for each node's out-edges."""
        first = len(self.lemmas)
        lemma, synset = self.senses["lemma"], self.senses["synset"] + first
        ends = np.sort(np.column_stack([self.relations["source"], self.relations["target"]]).astype(np.int64)) + first
        low, high = np.divmod(np.unique(ends[:, 0] * self.nodes + ends[:, 1]), self.nodes)
        to_synset, to_lemma = self.sense_weights
        weights = np.concatenate([to_synset, to_lemma, np.ones(2 * len(low))])
        sources = np.concatenate([lemma, synset, low, high], dtype=np.int32)
        targets = np.concatenate([synset, lemma, high, low], dtype=np.int32)
        return sparse.csr_array((weights, (sources, targets)), shape=(self.nodes, self.nodes))

    def hypernyms(self) -> sparse.csr_array:
        """Return the matrix from each synset to its direct hypernyms."""
        return self.related("HYPERNYM")

    def related(self, *names: str) -> sparse.csr_array:
        """Return the matrix from each synset to those that it has these relations to, as they are stored."""
        rows = self.relations[np.isin(self.relations["kind"], [RELATIONS.index(name) for name in names])]
        return sparse.csr_array((np.ones(len(rows)), (rows["source"], rows["target"])), shape=(len(self.synsets),) * 2)
