"""Train word vectors on a tokenised corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from lexfield.analysis.ppmi import BREAK, RARE, cooccurrences, ppmi
from lexfield.analysis.svd import TOLERANCE, truncated_svd
from lexfield.arrays import Floats, Integers, in_blocks, release
from lexfield.errors import InputError
from lexfield.lexicon.vectors import Tally, Vectors
from lexfield.loaders.corpora.phrases import FoundPhrases
from lexfield.loaders.corpora.spools import spooled
from lexfield.loaders.corpora.tokenised import BLOCK, END, Tokenised
from lexfield.options.source_options import DEFAULTS, TRAINING, FromCorpus
from lexfield.words import Token


class TooLittleText(InputError):
    """A corpus cannot fill the space that was asked for. The message goes on from the corpus's name."""


@dataclass(frozen=True)
class Training:
    """The settings of PPMI-SVD."""

    window: int
    min_count: int
    shift: float
    gamma: float
    dimensions: int
    random_seed: int
    phrases: list[str]

    @classmethod
    def of(cls, options: FromCorpus, phrases: Sequence[str] = ()) -> "Training":
        given = {name: value for name in TRAINING if (value := getattr(options, name)) is not None}
        return cls(**DEFAULTS | given, phrases=list(phrases))

    def count(self, text: Tokenised, neighbours: int) -> Vectors:
        """Return the words that training would keep. Their vectors are random stand-ins."""
        words = self.frequent([text], neighbours)[0]
        return replace(words, matrix=np.random.default_rng(0).random((len(words), 8), dtype=np.float32))

    def train(self, texts: Sequence[Tokenised], neighbours: int, found: FoundPhrases | None = None) -> Vectors:
        """Return a vector for every lemma that is frequent enough in these texts together.

        Phrases that were found in the first text are placed among the words afterwards, and so change none of them.
        """
        words, rows = self.frequent(texts, neighbours)
        tokens = list(map(self.rows_of_tokens, texts, rows))
        counts = cooccurrences((block for own in tokens for _, block in in_blocks(own, BLOCK)), len(words), self.window)
        contexts = None
        if found and (kept := np.flatnonzero(found.counts >= self.min_count)).size:
            contexts = phrase_contexts(texts[0], found, tokens[0], len(words), self.window)[kept]
            words = _with_phrases(words, found, kept, texts[0])
        vectors = self.embed(counts, contexts)
        placed = np.flatnonzero(vectors.any(axis=1))
        words.tally.skipped["no telling context"] = len(words) - len(placed)
        return replace(words.take(placed), matrix=vectors[placed])

    def rows_of_tokens(self, text: Tokenised, rows: Integers) -> Integers:
        """Return the row of each token, given each lemma's. Ban in Ban Ki-moon gets none, and so is no use of ban.

        A word keeps such uses if it is a name itself, or has too few in lower case to be trained on them.
        """
        is_common = ~text.names & (text.lower_counts >= self.min_count)

        def blocks() -> Iterator[Integers]:
            for start, lemmas in text.lemma_blocks():
                first, end = np.searchsorted(text.name_uses, np.array([start, start + len(lemmas)], dtype=np.uint32))
                named, own = text.name_uses[first:end] - start, rows[lemmas]
                own[named[is_common[lemmas[named]]]] = RARE
                yield own

        return spooled(blocks())

    def embed(
        self, counts: sparse.csr_array, contexts: sparse.csr_array | None, tolerance: float = TOLERANCE
    ) -> Floats:
        """Return a unit vector for each row of co-occurrences, and then for each row of phrases' contexts.

        A row with no telling context gets zeros.
        """
        matrix = ppmi(counts, self.shift)
        left, values = truncated_svd(matrix, self.dimensions, self.random_seed, tolerance)
        if (rank := int(np.sum(values > 1e-3 * values[0]))) < self.dimensions:
            raise TooLittleText(
                f"is too small: the contexts of its {counts.shape[0]:,} frequent words fill only "
                f"{rank:,} of {self.dimensions:,} dimensions. Lower --dimensions or --shift, or add text."
            )
        vectors = left * values**self.gamma * (np.diff(matrix.indptr) > 0)[:, None]
        if contexts is not None:
            # A row of the matrix times V / S is that word's row of U, and V is the matrix transposed times U / S.
            right = matrix.T.astype(np.float32) @ left * (values ** (self.gamma - 2)).astype(np.float32)
            vectors = np.concatenate([vectors, ppmi(contexts, self.shift, counts.sum(axis=0)) @ right])
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.asarray(vectors / np.where(lengths > 1e-6 * lengths.max(), lengths, np.inf), dtype=np.float32)

    def frequent(self, texts: Sequence[Tokenised], neighbours: int) -> tuple[Vectors, list[Integers]]:
        """Return the frequent words with their counts, and for each text the row of each of its lemmas."""
        counts = Counter[Token]()
        for text in texts:
            used = np.flatnonzero(text.counts)
            counts.update({text.words[number]: int(text.counts[number]) for number in used if number != END})
        # In id order, so that the space does not depend on the order of files or rows.
        kept = sorted((word for word, count in counts.items() if count >= self.min_count), key=lambda word: word.id)
        if len(kept) < (needed := max(self.dimensions, neighbours) + 1):
            raise TooLittleText(
                f"is too small: it has {counts.total():,} words, and {len(kept):,} distinct ones "
                f"occur {self.min_count:,} times or more, but {self.dimensions:,} dimensions and {neighbours:,} "
                f"neighbours need at least {needed:,}. Lower --min-count, --dimensions or --neighbours, or add text."
            )
        index = {word: row for row, word in enumerate(kept)}
        rows = [np.array([BREAK, *(index.get(word, RARE) for word in text.words[1:])], np.int32) for text in texts]
        tally = Tally(len(counts), unit=f"distinct words in {counts.total():,}")
        tally.skipped[f"seen under {self.min_count:,} times"] = len(counts) - len(kept)
        uses = np.array([counts[word] for word in kept])
        names = np.isin(np.arange(len(kept)), np.concatenate([r[t.names] for t, r in zip(texts, rows, strict=True)]))
        return Vectors(kept, np.empty((len(kept), 0)), tally, uses / counts.total(), uses, names), list(rows)


def _with_phrases(words: Vectors, found: FoundPhrases, kept: Integers, text: Tokenised) -> Vectors:
    tokens = [*words.tokens, *(Token(found.texts[row], "n" if words.tokens[0].pos else "") for row in kept)]
    uses, added = np.r_[words.counts, found.counts[kept]], np.arange(len(tokens)) >= len(words)
    tally = replace(words.tally, read=words.tally.read + len(kept))
    with_name = np.zeros(len(found.texts), dtype=bool)
    for part in found.parts(text):
        ends = text.names[text.lemmas_at(part.start)] | text.names[text.lemmas_at(part.start + part.length - 1)]
        with_name[part.phrase[ends]] = True
    names = np.r_[words.names, with_name[kept]]
    return Vectors(tokens, np.empty((len(tokens), 0)), tally, uses / text.counts.sum(), uses, names, phrases=added)


def phrase_contexts(text: Tokenised, found: FoundPhrases, tokens: Integers, size: int, window: int) -> sparse.csr_array:
    """Count the words within a window on either side of each phrase. `tokens` has the row of each token."""
    total = sparse.csr_array((len(found.texts), size), dtype=np.int64)
    for part in found.parts(text):
        first, last = text.passage_at(part.start)
        for step in range(window):
            for places in (part.start - 1 - step, part.start + part.length + step):
                inside = (places >= first) & (places < last)
                phrases, words = part.phrase[inside], tokens[places[inside]]
                pairs = (phrases[words >= 0], words[words >= 0])
                total += sparse.csr_array((np.ones(len(pairs[0]), dtype=np.int64), pairs), shape=total.shape)
        release(tokens)
    return total
