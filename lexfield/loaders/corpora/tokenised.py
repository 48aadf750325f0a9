"""A corpus as arrays, which are stored in the home and mapped."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers, Mask, in_blocks, release
from lexfield.lexicon.language.tokeniser import BROKEN
from lexfield.lexicon.memo import Memo, derived
from lexfield.loaders.corpora import splitting, spools
from lexfield.loaders.corpora.spools import Index, bags_of, spooled
from lexfield.loaders.corpora.tags import untagged
from lexfield.words import Token

END, BLOCK = splitting.END, spools.BLOCK
_BETWEEN_IDEOGRAPHS = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])")


@dataclass(frozen=True, eq=False, repr=False)
class Tokenised:
    """The words of a corpus in order, with their lemmas and with its wording for quotations. It has no metadata.

    These fields are a stored format: a change to them needs a new graph schema, and a migration.
    """

    texts: list[str]
    tags: list[str]
    counts: Integers
    lower_counts: Integers
    names: Mask
    """These five have an entry for each distinct lemma: its uses, those in lower case, and whether it is a name."""
    written: list[str]
    forms: list[str]
    lemma_of: Integers
    """The distinct words as they are written, each in lower case and without a possessive, and the lemma of each."""
    sequence: Integers
    """The written word of each token. It is negative where punctuation comes before it."""
    ends: Integers
    """The places of the tokens that stand for the end of a passage."""
    name_uses: Integers
    """The places of the tokens that are written as names are."""
    starts: Integers
    """Where each document starts, and where the last ends."""
    cut: Mask
    """Whether each document is a line or a paragraph of plain text, which may well go on in the next one."""
    runs: Integers
    """The text as it is written. A run is what stands between two spaces."""
    places: Integers
    """For each token, the place of its run."""
    spellings: Integers
    spelling_starts: Integers
    """The distinct runs in UTF-8, end to end, and where each starts."""
    in_runs: Integers
    run_starts: Integers
    """The written words of every distinct run, end to end, and where each run's start."""
    tagged: bool
    """Whether each run is one word with its tag or its lemma."""
    stored_as: str = field(default="", compare=False, kw_only=True)
    memo: Memo = field(default_factory=Memo, compare=False, kw_only=True)

    @cached_property
    def cache_key(self) -> str:
        """A hash of all that it holds, which is also the name of its file."""
        if self.stored_as:
            return self.stored_as
        digest = hashlib.sha256()
        for value in (getattr(self, each.name) for each in fields(self) if each.compare):
            if isinstance(value, np.ndarray):
                digest.update(f"{len(value)} ".encode())
                for _, block in in_blocks(value, BLOCK):
                    digest.update(np.ascontiguousarray(block).data)
            else:
                digest.update(("\0".join(value) if isinstance(value, list) else str(value)).encode())
        return digest.hexdigest()[:32]

    @property
    def stored_bytes(self) -> int:
        return sum(getattr(getattr(self, each.name), "nbytes", 0) for each in fields(self))

    @cached_property
    def words(self) -> list[Token]:
        return list(map(Token, self.texts, self.tags))

    def lemmas_called(self, word: str) -> list[int]:
        """Return the lemmas that a word stands for: one for an id such as `dog-n`, and all of its tags for `dog`."""
        found = _places_in(self.texts, self._lemma_order, word)
        if found or not self.tags[-1]:
            return found
        text, pos = Token.of(word)
        return [lemma for lemma in _places_in(self.texts, self._lemma_order, text) if self.tags[lemma] == pos]

    def with_form(self, form: str) -> list[int]:
        """Return the written words that have a form."""
        return _places_in(self.forms, self._form_order, form)

    @cached_property
    def sorted_forms(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.forms.__getitem__, self._form_order.tolist()))))

    @cached_property
    @derived()
    def _lemma_order(self) -> Integers:
        return np.array(sorted(range(len(self.texts)), key=self.texts.__getitem__))

    @cached_property
    @derived()
    def _form_order(self) -> Integers:
        return np.array(sorted(range(len(self.forms)), key=self.forms.__getitem__))

    def with_lemmas(self, lemmas: Iterable[int]) -> list[int]:
        """Return the written words that have any of these lemmas."""
        order, starts = self._by_lemma
        return [word for lemma in lemmas for word in order[starts[lemma] : starts[lemma + 1]].tolist()]

    @cached_property
    def _by_lemma(self) -> tuple[Integers, Integers]:
        sizes = np.bincount(self.lemma_of, minlength=len(self.texts))
        return np.argsort(self.lemma_of, kind="stable"), np.r_[0, np.cumsum(sizes)]

    @cached_property
    def lengths(self) -> Integers:
        """The number of words in each document."""
        return np.diff(self.starts) - np.diff(np.searchsorted(self.ends, self.starts))

    @cached_property
    @derived()
    def tokens(self) -> Integers:
        """The lemma of each token."""
        return spooled(block for _, block in self.lemma_blocks())

    @cached_property
    @derived()
    def index(self) -> Index:
        """Where each written word stands."""
        return Index.of(self.sequence, len(self.written))

    @cached_property
    @derived()
    def run_index(self) -> Index:
        """Where each distinct run stands."""
        return Index.of(self.runs, len(self.spelling_starts) - 1)

    @cached_property
    @derived()
    def written_bags(self) -> sparse.csr_array:
        """How often each document has each written word."""
        return bags_of(self.sequence, self.starts, len(self.written))

    @cached_property
    @derived()
    def bags(self) -> sparse.csr_array:
        """How often each document has each lemma."""
        size = len(self.written)
        cells = (np.ones(size, dtype=np.int32), self.lemma_of, np.arange(size + 1, dtype=np.int32))
        return sparse.csr_array(self.written_bags @ sparse.csr_array(cells, (size, len(self.texts))))

    def document_frequency(self, words: Iterable[Token]) -> int:
        """Return how many documents have each of these lemmas, added up."""
        wanted = set(words)
        is_wanted = np.array([word in wanted for word in self.words])
        return sum(int(is_wanted[block].sum()) for _, block in in_blocks(self.bags.indices, BLOCK))

    def prepare(self) -> None:
        """Derive what most questions need."""
        for name in ("tokens", "index", "bags", "_lemma_order", "_form_order"):
            getattr(self, name)

    def release(self) -> None:
        """Give back the memory that reading here and there has taken."""
        for array in (self.sequence, self.places, self.runs):
            release(array)

    def lemma_blocks(self) -> Iterator[tuple[int, Integers]]:
        """Yield the lemmas of the tokens in blocks, each with its place."""
        return ((start, self.lemma_of[np.abs(block)]) for start, block in in_blocks(self.sequence, BLOCK))

    def find(self, pattern: Sequence[Sequence[int]], across_punctuation: bool = False) -> Integers:
        """Return each place at which a word or phrase starts. The pattern has the written words of each step."""
        rarest = int(np.argmin([self.index.count(allowed) for allowed in pattern]))
        places = self.index.places_of(pattern[rarest]) - rarest
        places = places[(places >= 0) & (places <= len(self.sequence) - len(pattern))]
        for step, allowed in enumerate(pattern):
            if step != rarest:
                places = places[np.isin(self.written_at(places + step), allowed)]
        for step in () if across_punctuation else range(1, len(pattern)):
            places = places[self.sequence[places + step] > 0]
        return places

    def written_at(self, places: Integers) -> Integers:
        return np.abs(self.sequence[places])

    def lemmas_at(self, places: Integers) -> Integers:
        return self.lemma_of[self.written_at(places)]

    def document_at(self, places: Integers) -> Integers:
        return np.searchsorted(self.starts, places, side="right") - 1

    def passage_at(self, places: Integers) -> tuple[Integers, Integers]:
        """Return where the passage around each place starts and ends."""
        after = np.searchsorted(self.ends, places)
        return np.where(after > 0, self.ends[after - 1] + 1, 0), self.ends[after]

    def quote(self, first: int, last: int, margin: int) -> tuple[str, str, str]:
        """Return the wording before, of and after the runs from `first` to `last`, within their passage."""
        before = self.runs[max(0, first - margin) : first].tolist()
        after = self.runs[last + 1 : last + 1 + margin].tolist()
        before = before[len(before) - [*before[::-1], END].index(END) :]
        after = after[: [*after, END].index(END)]
        return self._spaced(before), self._spaced(self.runs[first : last + 1].tolist()), self._spaced(after)

    def spelt(self, runs: Iterable[int]) -> list[str]:
        """Return the characters of these distinct runs."""
        bounds = self.spelling_starts
        return [self.spellings[bounds[run] : bounds[run + 1]].tobytes().decode() for run in runs]

    def _spaced(self, runs: list[int]) -> str:
        spaced = " ".join(" ".join(self.spelt(runs)).split())
        return _BETWEEN_IDEOGRAPHS.sub("", untagged(spaced) if self.tagged else spaced.replace(BROKEN, "-"))


def _places_in(texts: list[str], order: Integers, wanted: str) -> list[int]:
    """Find a word by bisection, given the order that sorts the texts. Most commands ask too few to repay a dict."""
    places = order.data
    start = bisect_left(places, wanted, key=texts.__getitem__)
    return places[start : bisect_right(places, wanted, start, key=texts.__getitem__)].tolist() if wanted else []
