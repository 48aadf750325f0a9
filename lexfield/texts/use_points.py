"""Each use of a word as a point: from the vectors of the words around it and, if there is one, from a model."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.analysis.sense_models import Projection
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.space import Space
from lexfield.library import Library
from lexfield.loaders.corpora.source import TrainedOn
from lexfield.loaders.models.model import Model, revision
from lexfield.loaders.models.repository import Repository
from lexfield.loaders.source import digest
from lexfield.texts.coding import Population
from lexfield.texts.word_vectors import WordVectors, pooled_vectors, vectors_of

MOST_READ = 2_000
"""Of more uses than this, a random sample is read. The intervals allow for it."""
REACH = 20
RARE = 1e-3
"""A word that makes up this share of the text weighs half as much as a rare one (Arora, Liang and Ma 2017)."""
MOST_CHARACTERS = 150
_WITHOUT_MARKS = re.compile(r"\w(.*\w)?|$")


@dataclass(frozen=True, eq=False)
class Points:
    """Some uses in order, with a row for each, and the projection that puts other uses among them."""

    uses: Integers
    rows: Floats
    projection: Projection

    def of(self, uses: Integers) -> Floats:
        return self.rows[np.searchsorted(self.uses, uses)]


@dataclass(frozen=True, eq=False)
class Reader:
    library: Library
    spaces: list[Space]
    population: Population
    model: Repository | None

    def read(self, uses: Integers) -> Points:
        """Read the uses from which the projection is made."""

        def build() -> Points:
            views = self._views(uses)
            projection = Projection.of(views)
            return Points(uses, projection.points(views), projection)

        # The same places may have other numbers as the uses of a pattern.
        known = self.spaces[-1].memo.get(self.name("uses", uses), Points, build)
        return Points(uses, known.rows, known.projection)

    def extended(self, points: Points, wanted: Integers) -> Points:
        """Add any of the wanted uses that have not been read."""
        more = np.setdiff1d(wanted, points.uses)
        if not len(more):
            return points
        name = self.name("more-uses", points.uses, more)
        rows = self.spaces[-1].memo.get(name, np.ndarray, lambda: self.rows(more, points.projection))
        uses, order = np.unique(np.concatenate([points.uses, more]), return_index=True)
        return Points(uses, np.vstack([points.rows, rows])[order], points.projection)

    def rows(self, uses: Integers, projection: Projection) -> Floats:
        return projection.points(self._views(uses))

    def name(self, what: str, *sets: Integers) -> str:
        """Return a name to cache under, which covers the texts, the model and the places of these uses."""
        found = self.population.uses
        places = [str([found.first[uses].tolist(), found.last[uses].tolist()]) for uses in sets]
        texts = [f"{space.record.key} {TrainedOn(space.record).cached_as}" for space in self.spaces]
        return f"{what}-{digest([*texts, self.revision or '', *places])[:32]}"

    @cached_property
    def revision(self) -> str | None:
        return self.model and revision(self.model)

    def _views(self, uses: Integers) -> list[Floats]:
        return [self._contexts(uses), *(self._encoded(uses, self._model) if self._model else [])]

    def _contexts(self, uses: Integers) -> Floats:
        """Return the sum of the vectors around each use. Near words and rare ones weigh most."""
        texts, found = self.population.texts, self.population.uses.take(uses)
        start, end = texts.passage_at(found.first)
        steps = np.arange(1, REACH + 1)
        places = np.hstack([found.first[:, None] - steps, found.last[:, None] + steps])
        use, step = np.nonzero((places >= start[:, None]) & (places < end[:, None]))
        words = texts.words_at(places[use, step])
        rows, rarity = self._vocabulary
        weights = (rows[words] >= 0) * rarity[words] / np.sqrt(np.tile(steps, 2)[step])
        matrix = self._vectors.matrix
        gather = sparse.csr_array((weights, (use, np.maximum(rows[words], 0))), (len(uses), len(matrix)), np.float32)
        return np.asarray(gather @ matrix)

    def _encoded(self, uses: Integers, model: Model) -> list[Floats]:
        """Return the model's vector of the word in each line, and of the whole line."""
        quoted, spans = [], []
        for line in map(self.population.line, uses.tolist()):
            left = f"{line.left[-MOST_CHARACTERS:]} "
            start, end = next(_WITHOUT_MARKS.finditer(line.word)).span()
            quoted.append(f"{left}{line.word} {line.right[:MOST_CHARACTERS]}")
            spans.append((len(left) + start, len(left) + end))
        with self.library.progress.task("Reading the uses", len(quoted)) as advance:
            return list(model.in_context(quoted, spans, advance).swapaxes(0, 1))

    @cached_property
    def _model(self) -> Model | None:
        return self.model and Model.for_contexts(self.model, self.library.progress)

    @cached_property
    def _vectors(self) -> WordVectors:
        # Beside a model one period's vectors are enough, and they need no training.
        if len(self.spaces) > 1 and self.model is None:
            return pooled_vectors(self.spaces, self.population.texts)
        return vectors_of(self.library, self.spaces[int(np.diff(self.population.texts.offsets).argmax())])

    @cached_property
    def _vocabulary(self) -> tuple[Integers, Floats]:
        """For each word of the texts, the row of its vector or -1, and its weight."""
        texts = self.population.texts
        counts = np.bincount(np.concatenate(texts.numbering), np.concatenate([part.counts for part in texts.parts]))
        return self._vectors.rows(texts), RARE / (RARE + counts / counts.sum())
