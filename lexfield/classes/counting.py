"""Count a dictionary's categories in a corpus.

Each distinct word is matched once. A block of text is then one array of codes, and only the places where a phrase may
start are looked at one by one.
"""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers, Mask
from lexfield.classes.matcher import FIRST_FORM, OTHER, Matcher
from lexfield.lexicon.dictionary import Dictionary
from lexfield.lexicon.language.language import Language
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.tags import untagged
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.wording import END, PAUSE, Block, Splitter, Wording, pieces, quote

MAX_RUNS = 300_000
"""Distinct runs that are remembered, which bounds the memory that a long text takes."""
MARGIN = 8
"""Runs that a line quotes on each side of a hit."""
LONGEST_LINE = 500


class Supply(NamedTuple):
    """How many of a category's hits one word gives, with one of them drawn at random."""

    category: str
    word: str
    hits: int
    document: int
    line: str


@dataclass(frozen=True, eq=False)
class Counts:
    """A row for each document, and in `hits` and `scores` a column for each category."""

    words: Integers
    hits: Integers
    scores: Floats
    """The sums of the hits' weights."""
    supplies: list[Supply]
    overruled: dict[str, str]
    """Each word that a more exact entry of a .dic took from a pattern's categories, with that pattern."""


def count(dictionary: Dictionary, documents: Iterable[Document], language: Language, random_seed: int = 0) -> Counts:
    """Count the hits in each document, as it is read.

    Within a category a word counts once, and a phrase takes in its words.

    >>> rights = Dictionary({"law": {"human right*": 1, "rights": 1}, "people": {"human": 1}})
    >>> count(rights, [Document("a", ["human rights and rights"])], Language("en")).hits.tolist()
    [[2, 1]]
    """
    tally, documents = _Tally(dictionary, language, random_seed), iter(documents)
    first = next(documents, None)
    size = 0

    def numbered() -> Iterator[Document]:
        nonlocal size
        for document in chain([first] if first else [], documents):
            size += 1
            yield document

    splitter = Splitter(language, bool(first and first.tagged))
    for block, owners in pieces(numbered(), language):
        if len(splitter) > MAX_RUNS:
            splitter = Splitter(language, splitter.tagged)
        tally.add(Block(splitter, splitter.number_runs(block), owners))
    return tally.counts(size)


def count_tokenised(
    dictionary: Dictionary, text: Tokenised, chosen: Mask, language: Language, random_seed: int = 0
) -> Counts:
    """Count as `count` does, in the chosen documents of a corpus that has been read already."""
    tally = _Tally(dictionary, language, random_seed)
    for block in text.run_blocks(chosen):
        tally.add(block)
    return tally.counts(int(chosen.sum()))


class _Codes:
    """The matcher's code for each word and each run of one wording."""

    def __init__(self, matcher: Matcher, wording: Wording) -> None:
        self.wording, self._matcher = wording, matcher
        self._of_words, self._of_runs = array("i", [END, PAUSE]), array("i", [OTHER])

    def of(self, runs: Integers) -> tuple[Integers, Integers]:
        """Return, for each word and mark in these runs, the place of its run and its code."""
        self._of_words.extend(map(self._matcher.word_code, self.wording.written[len(self._of_words) :]))
        places, words = self.wording.words_in(runs)
        codes = np.frombuffer(self._of_words, dtype=np.int32)[words]
        return self._with_symbols(runs, places, codes) if self._matcher.symbols.all else (places, codes)

    def _with_symbols(self, runs: Integers, places: Integers, codes: Integers) -> tuple[Integers, Integers]:
        """Give a run that matches as a whole, such as U.S., that code in place of its first word's, and no marks."""
        new = self.wording.spelt(range(len(self._of_runs), runs.max(initial=0) + 1))
        self._of_runs.extend(map(self._matcher.run_code, map(untagged, new) if self.wording.tagged else new))
        whole = np.frombuffer(self._of_runs, dtype=np.int32)[runs][places]
        inside = np.flatnonzero(whole != OTHER)
        is_word = codes[inside] != PAUSE
        # Each run's first word leads, or its first mark if it has no word.
        order = np.lexsort((~is_word, places[inside]))
        leads = inside[order[np.unique(places[inside][order], return_index=True)[1]]]
        codes[inside] = OTHER
        codes[leads] = whole[leads]
        marks = np.setdiff1d(inside[~is_word], leads)
        return np.delete(places, marks), np.delete(codes, marks)


class _Tally:
    """The counts so far. It holds a row for each document and a line for each form, but no text."""

    def __init__(self, dictionary: Dictionary, language: Language, random_seed: int) -> None:
        self._names, self._matcher = list(dictionary.categories), Matcher(dictionary, language)
        self._random = np.random.default_rng(random_seed)
        self._codes: _Codes | None = None
        self._blocks: list[tuple[int, Integers, Floats]] = []
        self._uses: Integers = np.zeros(0, dtype=np.int64)
        self._lines: dict[int, tuple[int, str]] = {}
        self._values = sparse.csr_array((0, 2 * len(self._names)))
        """For each form, a 1 for each of its categories, and then its weights."""

    def add(self, block: Block) -> None:
        if self._codes is None or self._codes.wording is not block.wording:
            self._codes = _Codes(self._matcher, block.wording)
        run_places, codes = self._codes.of(block.runs)
        phrases = np.array(self._matcher.take_phrases(codes), dtype=np.intp).reshape(-1, 2)
        singles = np.flatnonzero(codes >= FIRST_FORM)
        places, forms = np.r_[singles, phrases[:, 0]], np.r_[codes[singles], phrases[:, 1]]
        first = int(block.owners[0])
        ends, rows = np.flatnonzero(codes == END), block.owners - first
        bounds = np.r_[-1, ends, len(codes)]
        pauses = np.diff(np.searchsorted(np.flatnonzero(codes == PAUSE), bounds))
        words = np.bincount(rows, np.diff(bounds) - 1 - pauses)
        documents = rows[np.searchsorted(ends, places)]
        self._value_new_forms()
        uses = sparse.csr_array((np.ones(len(forms)), (documents, forms)), shape=(len(words), len(self._uses)))
        self._blocks.append((first, words.astype(np.int64), (uses @ self._values).toarray()))
        new = np.bincount(forms, minlength=len(self._uses))
        self._uses += new
        # Reservoir sampling: each of a form's uses so far has the same chance to be its line.
        renewed = self._random.random(len(new)) * self._uses < new
        drawn = self._random.permutation(np.flatnonzero(renewed[forms]))
        for form, hit in dict(zip(forms[drawn].tolist(), drawn.tolist(), strict=True)).items():
            place = int(run_places[places[hit]])
            line = " ".join(filter(None, quote(block.wording, block.runs, place, place + 1, MARGIN)))
            self._lines[form] = first + int(documents[hit]), line[:LONGEST_LINE]

    def counts(self, size: int) -> Counts:
        """Return the counts of so many documents."""
        names = self._names
        words, sums = np.zeros(size, dtype=np.int64), np.zeros((size, 2 * len(names)))
        for first, block_words, block_sums in self._blocks:
            words[first : first + len(block_words)] += block_words
            sums[first : first + len(block_words)] += block_sums
        supplies: dict[tuple[int, str], Supply] = {}
        for code in np.argsort(-self._uses, kind="stable")[: np.count_nonzero(self._uses)].tolist():
            form = self._matcher.forms[code]
            for category, _ in form.weights:
                so_far = supplies.get((category, form.text), Supply(names[category], form.text, 0, *self._lines[code]))
                supplies[category, form.text] = so_far._replace(hits=so_far.hits + int(self._uses[code]))
        order = sorted(supplies, key=lambda key: (key[0], -supplies[key].hits, key[1]))
        hits, scores = np.hsplit(sums, 2)
        return Counts(words, hits.astype(np.int64), scores, [supplies[key] for key in order], self._matcher.overruled)

    def _value_new_forms(self) -> None:
        forms, width = self._matcher.forms[len(self._uses) :], len(self._names)
        cells = np.array([(row, *pair) for row, form in enumerate(forms) for pair in form.weights]).reshape(-1, 3)
        rows, columns = cells[:, 0].astype(np.intp), cells[:, 1].astype(np.intp)
        values = np.r_[np.ones(len(cells)), cells[:, 2]]
        new = sparse.csr_array((values, (np.r_[rows, rows], np.r_[columns, columns + width])), (len(forms), 2 * width))
        self._values = sparse.vstack([self._values, new], format="csr")
        self._uses = np.r_[self._uses, np.zeros(len(forms), dtype=np.int64)]
