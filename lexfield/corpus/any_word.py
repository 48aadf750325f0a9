"""What would any word give? The size of a difference near other words that are used as often as the seeds.

Real groups and periods differ in everything, so nearly any seeds pass a test. Only their size beside other words' says
whether the finding is about them.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from lexfield.analysis.company import Background
from lexfield.analysis.context_change import contrast_size
from lexfield.arrays import Floats, Integers
from lexfield.columns import Column
from lexfield.corpus.collocates import Collocates
from lexfield.corpus.concordance import around
from lexfield.corpus.controls import Controls
from lexfield.corpus.samples import Sample, gathering
from lexfield.corpus.spans import Uses
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import Design
from lexfield.corpus.word_vectors import WordVectors
from lexfield.errors import InputError
from lexfield.jobs import one_thread
from lexfield.lexicon.memo import derived

DRAWS = 100
SPARE_DRAWS = 50
"""These stand in for words that too few units use for a size."""
FEWEST_DRAWS = 20
"""With fewer, the top tenth would be a single word."""
MOST_USES = 50_000
"""Of commoner words, an even sample of this many uses is read, which bounds the time in a large corpus."""
LEFT_OUT_COLLOCATES = 20
"""The seeds' strongest collocates share their contexts, and so would share a change in them."""
UNUSUAL = 0.1
BASELINE_COLUMNS = (
    Column("words", "How many draws of other words were measured, each as many as the seeds and of like frequency"),
    Column("median", "Their median size"),
    Column("share_larger", "The share of them whose size is larger than the seeds'"),
    Column("share_significant", "The share whose size has a 95% interval above 0"),
)


@dataclass(frozen=True)
class Baseline:
    words: int
    median: float
    share_larger: float
    share_significant: float

    @classmethod
    def of(cls, size: float, draws: Floats) -> "Baseline | None":
        """Set a size among some draws, each with its size and the low end of its interval.

        Estimates below 0 are compared as they are. Cut off there, they would tie, and all would come last.
        """
        if len(draws) < FEWEST_DRAWS:
            return None
        sizes, lows = draws.T
        median = max(float(np.median(sizes)), 0.0)
        return cls(len(draws), median, float((sizes > size).mean()), float((lows > 0).mean()))

    @property
    def is_unusual(self) -> bool:
        return self.share_larger <= UNUSUAL


def like_words(near: Collocates, seed_uses: Integers, counted: Design, random_seed: int) -> Integers:
    """Return draws of other words, a row for each, with a column for each seed.

    `seed_uses` has a row for each seed, with its uses in each of the counted groups.
    """
    texts, compared = near.texts, counted.group >= 0
    uses = (gathering(counted.group[compared], compared) @ texts.bags).toarray().T
    is_free = near.kinds.content & ~texts.names & ~near.own & uses.any(axis=1)
    is_free[near.strongest(counted.unit, compared)["number"][:LEFT_OUT_COLLOCATES]] = False
    words, random = np.flatnonzero(is_free), np.random.default_rng(random_seed)
    logs, columns = np.log1p(uses[words]), []
    for own in seed_uses[seed_uses.any(axis=1), : uses.shape[1]]:
        nearest = words[np.argsort(((logs - np.log1p(own)) ** 2).sum(axis=1), kind="stable")]
        columns.append(np.r_[random.permutation(nearest[:DRAWS]), nearest[DRAWS : DRAWS + SPARE_DRAWS]])
    return np.column_stack(columns)


@derived("Measuring other words of like frequency")
def sizes_near(
    texts: Texts,
    draws: Integers,
    vectors: WordVectors,
    design: Design,
    controls: Controls | None,
    random_seed: int,
) -> Floats:
    """Return the size, and the low end of its interval, for each of the first draws that have one."""
    measure = _Measure(texts, vectors, design, controls, random_seed)
    places = {word: measure.places(word) for word in np.unique(draws[:DRAWS]).tolist()}
    found: list[tuple[float, float]] = []
    with one_thread(), ThreadPoolExecutor(2) as pool:
        while len(draws) and len(found) < DRAWS:
            batch, draws = np.split(draws, [DRAWS - len(found)])
            places |= {word: measure.places(word) for word in np.unique(batch).tolist() if word not in places}
            uses = ([places[word] for word in set(words)] for words in batch.tolist())
            found += filter(None, pool.map(measure.size, uses))
    return np.array(found).reshape(-1, 2)


class _Measure:
    """The size that a test gives, for the uses of any words. What does not depend on them is worked out once."""

    def __init__(
        self,
        texts: Texts,
        vectors: WordVectors,
        design: Design,
        controls: Controls | None,
        random_seed: int,
    ) -> None:
        self._texts, self._design = texts, design
        self._controls, self._random_seed = controls, random_seed
        self._compared = (design.group >= 0) & (design.unit >= 0)
        keys = design.unit * len(design.groups) + design.group
        self._cell = np.full(len(keys), -1)
        self._cell[self._compared] = np.unique(keys[self._compared], return_inverse=True)[1]
        bags, rows = gathering(self._cell[self._compared], self._compared) @ texts.bags, vectors.rows(texts)
        self._background = Background.of(vectors.matrix[rows], bags.sum(axis=0) * (rows >= 0))
        self._background.weighted[rows < 0] = 0
        self._whole = self._background.sums(bags)

    def places(self, word: int) -> Integers:
        found = self._texts.find([word])
        return found[self._compared[self._texts.document_at(found)]]

    def size(self, places: list[Integers]) -> tuple[float, float] | None:
        uses = np.sort(np.concatenate(places))
        step = -(-len(uses) // MOST_USES) or 1
        nearby = around(self._texts, Uses(uses[::step], uses[::step]))
        # Only the documents that have a use take part, which keeps a corpus of a million short ones quick.
        documents = np.unique(self._texts.document_at(uses[::step]))
        bounds = np.r_[np.searchsorted(nearby, self._texts.starts[documents]), len(nearby)]
        ones, shape = np.ones(len(nearby), dtype=np.float32), (len(documents), len(self._texts.words))
        counts = sparse.csr_array((ones, self._texts.words_at(nearby), bounds), shape)
        design, controls = self._design, self._controls
        design = replace(design, group=design.group[documents], unit=design.unit[documents])
        if controls:
            controls = replace(controls, values=controls.values[documents], known=controls.known[documents])
        try:
            sample = Sample.of(design, step * np.diff(bounds), controls)
        except InputError:
            return None
        # A cell's whole text goes with the first of its documents here, so that gathering counts it once.
        cells, first = np.unique(self._cell[documents], return_index=True)
        whole = sample.gather[:, first].astype(np.float32) @ self._whole[cells]
        near = sample.gather.astype(np.float32) @ self._background.sums(counts)
        size = contrast_size(self._background.apart(near, whole), sample.cells, self._random_seed)
        return size and size[:2]
