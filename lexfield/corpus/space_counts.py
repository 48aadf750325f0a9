"""What a text says of all of a space's words at once: their uses in each document, and their strongest collocates."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield.analysis.ppmi import BREAK, RARE
from lexfield.arrays import Integers
from lexfield.corpus.collocates import Collocates, WordKinds, fewest_sources, log_dice
from lexfield.corpus.fixed_phrases import FEWEST_NAMED
from lexfield.corpus.matcher import Matcher
from lexfield.corpus.spans import NEAR_WORDS, Uses
from lexfield.corpus.texts import Texts
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.tokenised import END
from lexfield.notes import collecting
from lexfield.words import Token

STRONGEST = 10
COUNTS_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class SpaceCounts:
    """Each word is counted as `lines` counts it. Words are known by their rows in the space."""

    texts: Texts
    kinds: WordKinds
    size: int
    rows: Integers
    """For each lemma, the word that stands for just its uses, or RARE. Nearly every word is such a one."""
    others: dict[int, Uses]
    """The uses of the rest, such as phrases."""

    @classmethod
    def of(cls, texts: Texts, wordnet: Wordnet, words: list[Token]) -> "SpaceCounts":
        (text,) = texts.parts
        matcher, numbers = Matcher(text, wordnet.language, wordnet), {word: at for at, word in enumerate(text.words)}
        rows, others = np.full(len(text.words), RARE), {}
        for row, word in enumerate(words):
            match = matcher.match(word.id)
            is_lemma = word in numbers and set(match.words) == set(text.with_lemmas([numbers[word]]))
            if is_lemma and not any(map(len, match.spans)):
                rows[numbers[word]] = row
            else:
                # Nobody typed these words, so how they were read is no news.
                with collecting():
                    others[row] = matcher.uses([word.id])
        return cls(texts, WordKinds.of(texts, wordnet.language), len(words), rows, others)

    def uses(self) -> Iterator[tuple[Integers, Integers, Integers]]:
        """Yield documents, words and counts, for some documents at a time."""
        bags, lemmas = self.texts.parts[0].bags, np.flatnonzero(self.rows >= 0)
        to_words = _counted(lemmas, self.rows[lemmas], (len(self.rows), self.size))
        documents = self.texts.document_at(Uses.end_to_end(list(self.others.values())).first)
        rows = np.repeat(list(self.others), list(map(len, self.others.values())))
        rest = _counted(documents, rows, (len(self.texts.lengths), self.size))
        for own in np.array_split(np.arange(len(self.texts.lengths)), bags.nnz // COUNTS_AT_ONCE + 1):
            counts = (bags[own] @ to_words + rest[own]).tocoo()
            yield own[counts.row], counts.col, counts.data

    def collocates(self, unit: Integers) -> pd.DataFrame:
        """Return each word's strongest collocates among the others, in the order of the command of that name."""
        found = pd.concat([self._strongest(pairs) for pairs in self._pairs(unit)], ignore_index=True)
        return found.sort_values(["word", "rank"])

    def _pairs(self, unit: Integers) -> Iterator[pd.DataFrame]:
        from lexfield.analysis.near_counts import near_counts

        text, lemmas = self.texts.parts[0], np.flatnonzero(self.rows >= 0)
        places = np.full(len(self.rows), RARE)
        places[lemmas], places[END] = np.arange(len(lemmas)), BREAK
        needs = FEWEST_NAMED, fewest_sources(unit)
        for own, other, count in near_counts(
            text.sequence, places[text.lemma_of], text.starts, unit, NEAR_WORDS, *needs
        ):
            score = log_dice(count, text.counts[lemmas[own]], text.counts[lemmas[other]])
            yield pd.DataFrame(
                {"word": self.rows[lemmas[own]], "number": lemmas[other], "count": count, "score": score}
            )
        for row, uses in self.others.items():
            ranked = Collocates(self.texts, self.kinds, uses).strongest(unit, np.ones(len(unit), dtype=bool))
            yield ranked.drop(columns="units").assign(word=row)

    def _strongest(self, pairs: pd.DataFrame) -> pd.DataFrame:
        numbers = pairs["number"].to_numpy()
        pairs = pairs[self.kinds.content[numbers] & (self.rows[numbers] >= 0)]
        pairs = pairs.sort_values(["word", "score", "count", "number"], ascending=[True, False, False, True])
        pairs = pairs.assign(other=self.rows[pairs["number"].to_numpy()], rank=pairs.groupby("word").cumcount() + 1)
        return pairs[pairs["rank"] <= STRONGEST]


def _counted(rows: Integers, columns: Integers, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), dtype=np.int64), (rows, columns.astype(np.int64))), shape)
