"""Read a corpus once, and turn it into numbered lemmas."""

import json
import tempfile
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers, in_blocks, release
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.forms import Forms
from lexfield.loaders.corpora.names import Capitals
from lexfield.loaders.corpora.phrases import ListedPhrases
from lexfield.loaders.corpora.tags import split_tagged
from lexfield.loaders.corpora.tokenised import BLOCK, Tokenised
from lexfield.loaders.corpora.wording import END, PAUSE, Splitter, pieces
from lexfield.words import normalise


@dataclass(frozen=True, eq=False)
class Reading:
    """A tokenised corpus, with what only training needs."""

    text: Tokenised
    forms: Forms


def tokenise(
    documents: Iterable[Document], wordnet: Wordnet, phrases: Collection[str] = (), kept: Collection[str] = ()
) -> Reading:
    """Merge the listed phrases, and lemmatise every word but those phrases and the `kept` ones."""
    documents = iter(documents)
    first = next(documents, None)
    splitter = Splitter(wordnet.language, bool(first and first.tagged))
    # A corpus may give lemmas and no parts of speech.
    opening = " ".join(first.passages[:20]).split(maxsplit=100)[:100] if first and first.tagged else []
    forms = Forms(wordnet, {*kept, *map(normalise, phrases)}, any(split_tagged(run).pos for run in opening))
    listed, capitals = ListedPhrases(phrases, forms), Capitals(wordnet, forms)
    spools = runs_out, tokens_out, places_out, inflected_out = [_Spool() for _ in range(4)]
    entries: list[str] = []
    passages = [0]

    def described() -> Iterator[Document]:
        for document in chain([first] if first else [], documents):
            entries.append(json.dumps([document.id, document.file, document.metadata, document.cut]))
            passages.append(passages[-1] + len(document.passages))
            yield document

    ends = [np.array([-1])]
    for block, _ in pieces(described(), wordnet.language):
        runs = splitter.number_runs(block)
        places, words = splitter.words_in(runs)
        numbers, cases = forms.of(splitter, words)
        capitals.count(numbers, cases)
        merged = listed.merged(numbers)
        is_token = merged != PAUSE
        tokens = np.frombuffer(forms.lemma_of, dtype=np.int32)[merged[is_token]]
        ends.append(np.flatnonzero(tokens == END) + tokens_out.size)
        tokens_out.add(tokens)
        inflected_out.add(np.where(np.r_[False, is_token][:-1], merged, -merged)[is_token])
        places_out.add(places[is_token] + runs_out.size)
        runs_out.add(runs)
    runs, tokens, places, inflected = (spool.mapped() for spool in spools)
    starts = np.concatenate(ends)[passages] + 1
    bags = _bags(tokens, starts, len(forms.lemmas))
    counts = bags.sum(axis=0, dtype=np.int64)
    index_starts = np.cumsum([0, passages[-1], *counts[1:]])
    text = Tokenised(
        texts=[lemma.text for lemma in forms.lemmas],
        tags=[lemma.pos for lemma in forms.lemmas],
        counts=counts,
        names=capitals.names(),
        tokens=tokens,
        index=_index(tokens, index_starts),
        index_starts=index_starts,
        forms=forms.texts,
        form_lemmas=np.array(forms.lemma_of, dtype=np.int32),
        inflected=inflected,
        starts=starts,
        bags=bags,
        entries=entries,
        runs=runs,
        places=places.view(np.uint32),
        spellings=np.frombuffer(b"".join(splitter.spellings), dtype=np.uint8),
        spelling_starts=np.cumsum([0, *map(len, splitter.spellings)]),
        tagged=splitter.tagged,
        written=splitter.written,
        in_runs=np.array(splitter.in_runs, dtype=np.int32),
        run_starts=np.array(splitter.run_starts, dtype=np.int64),
    )
    return Reading(text, forms)


class _Spool:
    """An array that grows on disk, so that a corpus need not fit in memory."""

    def __init__(self) -> None:
        self.size = 0
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - `mapped` closes it

    def add(self, numbers: Integers) -> None:
        self._file.write(numbers.astype(np.int32).tobytes())
        self.size += len(numbers)

    def mapped(self, mode: Any = "r") -> Any:
        with self._file as file:
            file.flush()
            return np.asarray(np.memmap(file, np.int32, mode)) if self.size else np.empty(0, dtype=np.int32)


def _index(tokens: Integers, index_starts: Integers) -> Integers:
    """Sort the places of all tokens by lemma. Each block is sorted by counting, and dealt out to its lemmas."""
    # Written out in full first, since a mapped file that finds the disk full kills the process.
    spool = _Spool()
    for start in range(0, len(tokens), BLOCK):
        spool.add(np.zeros(min(BLOCK, len(tokens) - start), dtype=np.int32))
    index: Integers = spool.mapped("r+").view(np.uint32)
    filled = index_starts[:-1].copy()
    for start, block in in_blocks(tokens, BLOCK):
        row_starts = np.arange(len(block) + 1, dtype=np.int32)
        by_lemma = sparse.csr_array((np.ones(len(block), bool), block, row_starts), (len(block), len(filled))).tocsc()
        counts = np.diff(by_lemma.indptr)
        targets = np.repeat(filled - by_lemma.indptr[:-1], counts) + row_starts[:-1]
        index[targets] = by_lemma.indices.astype(np.int64) + start
        filled += counts
    release(index)
    return index


def _bags(tokens: Integers, starts: Integers, size: int) -> sparse.csr_array:
    parts = [sparse.csr_array((0, size), dtype=np.int32)]
    cuts = np.unique([*np.searchsorted(starts, np.arange(0, len(tokens), BLOCK)), len(starts) - 1])
    for first, last in pairwise(cuts):
        own, bounds = np.array(tokens[starts[first] : starts[last]]), starts[first : last + 1] - starts[first]
        release(tokens)
        part = sparse.csr_array(((own != END).astype(np.int32), own, bounds.astype(np.int32)), (last - first, size))
        # Going through columns adds up the repeats without a sort.
        part = part.tocsc()
        part.sum_duplicates()
        part.eliminate_zeros()
        parts.append(part.tocsr())
    return sparse.csr_array(sparse.vstack(parts, format="csr"))
