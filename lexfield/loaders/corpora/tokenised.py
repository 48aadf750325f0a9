"""A corpus as arrays, which can be cached on disk and mapped."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers, Mask, in_blocks, release
from lexfield.lexicon.links.synsets import spans
from lexfield.loaders.corpora import wording
from lexfield.words import Token

END = wording.END
"""The number of the token, and of the run, that ends a passage."""
BLOCK = 2_000_000
"""Tokens that are worked on at once."""


@dataclass(frozen=True, eq=False, repr=False)
class Tokenised:
    """The lemmas of a corpus in order, with its documents, and its wording for quotations."""

    texts: list[str]
    tags: list[str]
    counts: Integers
    names: Mask
    """These four have an entry for each distinct lemma."""
    tokens: Integers
    index: Integers
    index_starts: Integers
    """The places of all tokens, sorted by lemma, and where each lemma's start."""
    forms: list[str]
    form_lemmas: Integers
    """The words as they are inflected, in lower case, and the lemma of each. A tagged text may have one twice."""
    inflected: Integers
    """The form of each token. It is negative where punctuation comes before it."""
    starts: Integers
    """Where each document starts in `tokens`, and where the last ends."""
    bags: sparse.csr_array
    """How often each document has each lemma."""
    entries: list[str]
    """For each document, as JSON: its id, file, metadata, and whether it is cut from plain text."""
    runs: Integers
    """The text as it is written. A run is what stands between two spaces."""
    places: Integers
    """For each token, the place of its run."""
    spellings: Integers
    spelling_starts: Integers
    """The distinct runs in UTF-8, end to end, and where each starts."""
    written: list[str]
    in_runs: Integers
    run_starts: Integers
    """The distinct words as they are written, those of every run end to end, and where each run's start."""
    tagged: bool
    """Whether each run is one word with its tag or its lemma."""

    @cached_property
    def words(self) -> list[Token]:
        return list(map(Token, self.texts, self.tags))

    @cached_property
    def numbers(self) -> dict[str, list[int]]:
        """The lemmas that each word stands for: one for an id such as `dog-n`, and all of its tags for `dog`."""
        if not self.tags[-1]:
            return {text: [number] for number, text in enumerate(self.texts) if number != END}
        found: dict[str, list[int]] = {}
        for number, word in enumerate(self.words[1:], 1):
            for name in (word.text, word.id):
                found.setdefault(name, []).append(number)
        return found

    @cached_property
    def documents(self) -> list[tuple[str, str, dict[str, str], bool]]:
        return [tuple(entry) for entry in json.loads(f"[{','.join(self.entries)}]")]

    @cached_property
    def lengths(self) -> Integers:
        """The number of words in each document."""
        return np.diff(self.starts) - np.diff(np.searchsorted(self.ends, self.starts))

    @cached_property
    def ends(self) -> Integers:
        """The places at which passages end."""
        return self._places_of([END])

    def blocks(self) -> Iterator[tuple[int, Integers]]:
        """Yield the tokens in blocks, each with its place."""
        return in_blocks(self.tokens, BLOCK)

    def find(self, pattern: list[list[int]], across_punctuation: bool = False) -> Integers:
        """Return each place at which a word or phrase starts. The pattern has the lemmas allowed for each word."""
        rarest = int(np.argmin([self.counts[allowed].sum() for allowed in pattern]))
        places = self._places_of(pattern[rarest]) - rarest
        places = places[(places >= 0) & (places <= len(self.tokens) - len(pattern))]
        for step, allowed in enumerate(pattern):
            if step != rarest:
                places = places[np.isin(self.tokens[places + step], allowed)]
        for step in () if across_punctuation else range(1, len(pattern)):
            places = places[self.inflected[places + step] > 0]
        return places

    def forms_at(self, places: Integers) -> Integers:
        """Return the number in `forms` of the word at each place."""
        return np.abs(self.inflected[places])

    def document_at(self, places: Integers) -> Integers:
        return np.searchsorted(self.starts, places, side="right") - 1

    def passage_at(self, places: Integers) -> tuple[Integers, Integers]:
        """Return where the passage around each place starts and ends."""
        after = np.searchsorted(self.ends, places)
        return np.where(after > 0, self.ends[after - 1] + 1, 0), self.ends[after]

    def quote(self, first: int, last: int, margin: int) -> tuple[str, str, str]:
        """Return the wording before, of and after some tokens, within their passage."""
        return wording.quote(self, self.runs, int(self.places[first]), int(self.places[last]) + 1, margin)

    def spelt(self, runs: Iterable[int]) -> list[str]:
        bounds = self.spelling_starts
        return [self.spellings[bounds[run] : bounds[run + 1]].tobytes().decode() for run in runs]

    def words_in(self, runs: Integers) -> tuple[Integers, Integers]:
        places, entries = spans(self.run_starts, runs)
        return places, self.in_runs[entries]

    def run_blocks(self, chosen: Mask) -> Iterator[wording.Block]:
        """Yield the chosen documents as they are written, in blocks of whole passages. They are numbered from 0."""
        documents, numbers = self.document_at(self.ends), np.cumsum(chosen) - 1
        cuts = np.unique([*np.searchsorted(self.ends, np.arange(0, len(self.tokens), BLOCK // 4)), len(self.ends)])
        start = 0
        for first, last in pairwise(cuts):
            ends, wanted = self.places[self.ends[first:last]].astype(np.int64) + 1, chosen[documents[first:last]]
            if wanted.any():
                runs = self.runs[start : ends[-1]][np.repeat(wanted, np.diff(ends, prepend=start))]
                owners = numbers[documents[first:last][wanted]]
                yield wording.Block(self, runs, np.r_[owners, owners[-1]])
            start = ends[-1]
            release(self.runs)

    def _places_of(self, lemmas: list[int]) -> Integers:
        bounds = self.index_starts
        found = [self.index[bounds[lemma] : bounds[lemma + 1]] for lemma in set(lemmas)]
        places = np.concatenate([np.empty(0, dtype=np.int64), *found])
        return np.sort(places) if len(found) > 1 else places
