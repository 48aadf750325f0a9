"""An embedding space: its words, their vectors and neighbours, and its record in Neo4j."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from lexfield import defaults
from lexfield.analysis.neighbours import guest_start, neighbour_graph
from lexfield.analysis.walk import Walker, one_each, transitions
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.memo import Memo, derived
from lexfield.lexicon.recipe import Recipe
from lexfield.words import LEMMA_POS, OTHER_POS, Token

Fetch = Callable[[list[str] | None], dict[str, Floats]]
"""From some words to the vectors of those that have one, or from None to all that are stored."""
TEXT_HASH = "text_hash"
"""The fact that names a corpus space's stored text. An earlier release's space lacks it until its text is stored."""


@dataclass(frozen=True)
class SpaceRecord:
    """The properties of a Space node."""

    name: str
    key: str
    """Random for each load. The space's words and documents have it too."""
    source: str
    recipe: Recipe
    """The kind of source, its checksum and the options: equal recipes give equal spaces."""
    fingerprint: str
    dimensions: int
    size: int
    neighbours: int
    series: str | None = None
    period: str | None = None
    series_complete: bool | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    """What reading the source found out."""
    wordnet: str = defaults.WORDNET
    """The wordnet that it was loaded for, and is paired with unless another is asked for."""
    language: str = "en"
    annotations: list[str] = field(default_factory=list)
    """The properties that analyses have put on its words or their edges."""
    document_properties: list[str] = field(default_factory=list)
    counts: bool = False
    """Whether it has all of its USES edges."""
    verdict_wordnet: str | None = None
    verdict_fingerprint: str | None = None
    verdict_rules: str | None = None
    """The wordnet and the rules behind the verdicts on its edges, if an atlas has been saved and has recorded them."""

    @property
    def edges(self) -> dict[str, int | None]:
        """How many edges of each type its text and its series have given it. None is for a write that has not ended."""
        return dict(self.facts.get("edges", {}))

    @property
    def is_corpus(self) -> bool:
        """Whether it was trained here, and so has a text."""
        return self.recipe["kind"] == "corpus"


class Guests:
    """Vectors of words outside a space's vocabulary. Each is fetched once, when it is first asked for."""

    def __init__(self, fetch: Fetch | None = None, *, embeds: bool = False, cache_key: str = "") -> None:
        self.embeds = embeds
        """Whether a model makes them, which it does of a typo as readily as of a word."""
        self.cache_key = cache_key or secrets.token_hex(8)
        self._fetch = fetch
        self._known: dict[str, Floats | None] = {}

    def get(self, words: list[str]) -> dict[str, Floats]:
        """Return the vectors of those of these words that have one."""
        if self._fetch and (wanted := sorted(set(words) - self._known.keys())):
            found = self._fetch(wanted)
            self._known.update({word: found.get(word) for word in wanted})
        return {word: vector for word in words if (vector := self._known.get(word)) is not None}

    def stored(self) -> dict[str, Floats]:
        """Return every vector that the space keeps for guests, by id or exact spelling."""
        return self._fetch(None) if self._fetch else {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel to a cluster's worker without the connection."""
        return Guests, ()


def _unsaved() -> SpaceRecord:
    return SpaceRecord("the space", "", "an array", {"kind": "vectors"}, "", 0, 0, 0)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Words in id order, each with its unit vector and its nearest neighbours."""

    texts: list[str]
    tags: list[str]
    frequency: Floats
    """On the Zipf scale: log10 of uses per billion words."""
    counts: Integers
    """Uses in the corpus, or zero where the space was not trained here."""
    neighbours: Integers
    cosines: Floats
    vectors: Floats
    record: SpaceRecord = field(default_factory=_unsaved, compare=False, kw_only=True)
    one_tag_each: bool = field(default=False, compare=False, kw_only=True)
    """Whether each word has one vector and only its commonest tag, as in HistWords. Any tag then finds it."""
    guests: Guests = field(default_factory=Guests, compare=False, kw_only=True)
    memo: Memo = field(default_factory=Memo, compare=False, kw_only=True)

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def name(self) -> str:
        return self.record.name

    @cached_property
    def cache_key(self) -> str:
        """What is derived from the vocabulary goes by this. Guests have a key of their own."""
        return self.record.fingerprint or self.fingerprint()

    @cached_property
    def tagged(self) -> bool:
        return any(self.tags)

    @cached_property
    def tokens(self) -> list[Token]:
        return list(map(Token, self.texts, self.tags))

    @cached_property
    def ids(self) -> list[str]:
        return [token.id for token in self.tokens] if self.tagged else self.texts

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def in_degrees(self) -> Integers:
        return np.bincount(self.neighbours.ravel(), minlength=len(self))

    @property
    @derived()
    def mean(self) -> Floats:
        """The mean of the vectors, which is what all words have in common."""
        return np.asarray(self.vectors.mean(axis=0, dtype=np.float64), dtype=np.float32)

    @property
    @derived()
    def walker(self) -> Walker:
        return Walker.of(self.graph())

    @property
    @derived()
    def steps(self) -> sparse.csr_array:
        """The chance of each step of a walk, a row for each word."""
        return transitions(self.graph())

    def graph(self) -> sparse.csr_array:
        """Return the weighted graph, a row for each word's out-edges."""
        return neighbour_graph(self.neighbours, self.cosines, len(self))

    def ids_of(self, token: Token) -> list[str]:
        """Return the ids under which the space may have a word, the likeliest first."""
        if not self.tagged:
            return [token.text]
        others = [OTHER_POS, *LEMMA_POS] if self.one_tag_each or not token.pos else []
        return [Token(token.text, pos).id for pos in dict.fromkeys([token.pos, "", *others])]

    def rows_of(self, token: Token) -> list[int]:
        """Return a word's rows in the vocabulary. In a tagged space there may be several."""
        return [self.index[word] for word in self.ids_of(token) if word in self.index]

    def having(self, words: list[str]) -> set[str]:
        """Return those of these ids, or exact spellings such as `Bill`, that have a vector: their own or a guest's."""
        inside = {word for word in words if word in self.index}
        return inside | self.guests.get([word for word in words if word not in inside]).keys()

    def find(self, tokens: list[Token]) -> list[str | None]:
        """Return the id under which each word has a vector. The tag that was asked for wins, then the vocabulary."""
        choices = [self.ids_of(token) for token in tokens]
        present = self.having([word for ids in choices for word in (ids[:1] if ids[0] in self.index else ids)])
        found: list[str | None] = []
        for token, ids in zip(tokens, choices, strict=True):
            exact = [ids[0]] if token.pos and ids[0] in present else []
            inside, outside = [word for word in ids if word in self.index], [word for word in ids if word in present]
            found.append(next(iter(exact + inside + outside), None))
        return found

    def vector(self, word: str) -> Floats:
        """Return the vector of a word that `find` or `having` found."""
        return self.vectors[self.index[word]] if word in self.index else self.guests.get([word])[word]

    def start(self, word: str) -> sparse.csr_array:
        """Return the start of one word's walk."""
        if word in self.index:
            return one_each([self.index[word]], len(self))
        return guest_start(self.vectors, self.vector(word), self.neighbours.shape[1])

    def fingerprint(self) -> str:
        """Return a hash of everything that results depend on."""
        digest = hashlib.sha256("\n".join(self.texts + self.tags).encode())
        for array in (self.frequency, self.counts, self.neighbours, self.cosines, self.vectors):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:32]
