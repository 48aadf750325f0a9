"""Each use of a word as a point: from the vectors of the words around it and, if there is one, from a model."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.analysis.sense_models import PrincipalAxes
from lexfield.arrays import Floats, Integers
from lexfield.corpus.word_vectors import WordVectors, pooled_vectors, vectors_of
from lexfield.features.uses.population import Population
from lexfield.lexicon.memo import Memo, derived, key_of
from lexfield.lexicon.space import Space
from lexfield.loaders.models.model import Model, revision
from lexfield.loaders.models.repository import Repository
from lexfield.progress import Progress

MOST_READ = 2_000
"""Of more uses than this, a random sample is read. The intervals allow for it."""
CONTEXT_WORDS = 20
RARE = 1e-3
"""A word that makes up this share of the text weighs half as much as a rare one (Arora, Liang and Ma 2017)."""
WORDS_FOR_MODEL = 28_000
"""The model reads about this many words of context in all, which bounds its time. Fewer uses get longer lines."""
CHARACTERS_PER_WORD = 12
_WITHOUT_MARKS = re.compile(r"\w(.*\w)?|$")


@dataclass(frozen=True, eq=False)
class Points:
    """Some uses in order, with a row for each, in a form that can be cached."""

    uses: Integers
    rows: Floats
    means: Floats
    axes: Floats

    @classmethod
    def from_views(cls, uses: Integers, views: list[Floats]) -> "Points":
        projection = PrincipalAxes.of(views)
        return cls(uses, projection.points(views), projection.means, projection.axes)

    @property
    def projection(self) -> PrincipalAxes:
        """What puts other uses among these."""
        return PrincipalAxes(self.means, self.axes)

    def of(self, uses: Integers) -> Floats:
        return self.rows[np.searchsorted(self.uses, uses)]


@dataclass(frozen=True, eq=False)
class Views:
    """The vectors that describe a use."""

    population: Population
    vectors: WordVectors
    model: Repository | None
    progress: Progress

    @classmethod
    def for_spaces(
        cls, spaces: list[Space], population: Population, model: Repository | None, progress: Progress
    ) -> "Views":
        if len(spaces) > 1 and model is None:
            return cls(population, pooled_vectors(spaces, population.texts), model, progress)
        # Beside a model, the largest period's vectors are enough, and they need no training.
        return cls(population, vectors_of(spaces[int(np.diff(population.texts.offsets).argmax())]), model, progress)

    @property
    def memo(self) -> Memo:
        return self.population.texts.memo

    @cached_property
    def cache_key(self) -> str:
        return key_of([self.population, self.vectors, revision(self.model) if self.model else None])

    @derived()
    def read(self, uses: Integers) -> Points:
        """Read the uses from which the projection is made. New labels then need no new reading."""
        return Points.from_views(uses, self.of(uses))

    def extended(self, points: Points, wanted: Integers) -> Points:
        """Add any of the wanted uses that have not been read."""
        more = np.setdiff1d(wanted, points.uses)
        if not len(more):
            return points
        uses, order = np.unique(np.concatenate([points.uses, more]), return_index=True)
        return replace(points, uses=uses, rows=np.vstack([points.rows, self._projected(points.uses, more)])[order])

    @derived()
    def _projected(self, read: Integers, more: Integers) -> Floats:
        return self.read(read).projection.points(self.of(more))

    def of(self, uses: Integers) -> list[Floats]:
        return [self._contexts(uses), *(self._encoded(uses, self._model) if self._model else [])]

    def _contexts(self, uses: Integers) -> Floats:
        """Return the sum of the vectors around each use. Near words and rare ones weigh most."""
        texts, found = self.population.texts, self.population.uses.take(uses)
        start, end = texts.passage_at(found.first)
        steps = np.arange(1, CONTEXT_WORDS + 1)
        places = np.hstack([found.first[:, None] - steps, found.last[:, None] + steps])
        use, step = np.nonzero((places >= start[:, None]) & (places < end[:, None]))
        words = texts.words_at(places[use, step])
        rows, rarity = self._vocabulary
        weights = (rows[words] >= 0) * rarity[words] / np.sqrt(np.tile(steps, 2)[step])
        matrix = self.vectors.matrix
        gather = sparse.csr_array((weights, (use, np.maximum(rows[words], 0))), (len(uses), len(matrix)), np.float32)
        return np.asarray(gather @ matrix)

    def _encoded(self, uses: Integers, model: Model) -> list[Floats]:
        """Return the model's vector of the word in each line, and of the whole line."""
        quoted, spans = [], []
        margin = min(CONTEXT_WORDS, WORDS_FOR_MODEL // (2 * min(int((self.population.group >= 0).sum()), MOST_READ)))
        for use in uses.tolist():
            line = self.population.line(use, margin)
            left = f"{line.left[-margin * CHARACTERS_PER_WORD :]} "
            start, end = next(_WITHOUT_MARKS.finditer(line.word)).span()
            quoted.append(f"{left}{line.word} {line.right[: margin * CHARACTERS_PER_WORD]}")
            spans.append((len(left) + start, len(left) + end))
        with self.progress.task("Reading the uses", len(quoted)) as advance:
            return list(model.in_context(quoted, spans, advance).swapaxes(0, 1))

    @cached_property
    def _model(self) -> Model | None:
        return Model.for_contexts(self.model, self.progress) if self.model else None

    @cached_property
    def _vocabulary(self) -> tuple[Integers, Floats]:
        """For each word of the texts, the row of its vector or -1, and its weight."""
        texts = self.population.texts
        counts = np.bincount(np.concatenate(texts.numbering), np.concatenate([part.counts for part in texts.parts]))
        return self.vectors.rows(texts), RARE / (RARE + counts / counts.sum())
