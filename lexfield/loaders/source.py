"""What every kind of source has in common: vector files, HistWords, models and corpora."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from lexfield.arrays import Floats
from lexfield.errors import InputError
from lexfield.files import checksum
from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.text import reading
from lexfield.progress import Progress

if TYPE_CHECKING:
    from lexfield.options.data_options import LoadOptions

_KINDS = {
    "vectors": "vectors.vector_source.VectorFile",
    "histwords": "vectors.vector_source.HistWords",
    "corpus": "corpora.corpus_source.Text",
    "model": "models.model_source.Embedder",
    "endpoint": "models.endpoint.Served",
}
"""Each kind is named after the option that asks for it, and imported only when it is used."""


@dataclass(frozen=True)
class Shape:
    """Which words and how many edges a space is to have."""

    size: int | None
    neighbours: int
    vocabulary: list[str] | None
    acronyms: list[str] | None = None
    """The words in capitals that a series sets apart in all of its periods. A corpus alone finds its own."""


Reader = Callable[[Wordnet, Shape, Progress], Vectors]


@dataclass(frozen=True)
class Source:
    """A space that could be built. It holds no connection, so a cluster's worker can build it."""

    name: str
    origin: str
    recipe: Recipe
    read: Reader
    period: str | None = None
    preview: Reader | None = None
    """A cheaper way to learn its words, where there is one."""


@dataclass(frozen=True)
class Origin(ABC):
    """One kind of source: how to load from it, and what it can still do for a space that was loaded."""

    record: SpaceRecord
    VERSION: ClassVar[int] = 1
    """Raise this when the same input would give other vectors, so that `load` can say so."""
    ONE_TAG_EACH: ClassVar[bool] = False
    """Whether each word has one vector under its commonest tag, so that any tag should find it."""

    @classmethod
    @abstractmethod
    def sources(cls, name: str, options: "LoadOptions", progress: Progress) -> list[Source]:
        """Return the space that these options ask for, or each period of their series."""

    def describe(self) -> str:
        """Return where the vectors are from, for a methods paragraph. It names no folder of the user's."""
        return Path(self.record.source).name

    def can_embed(self) -> bool:
        return type(self).embed is not Origin.embed

    def embed(self, words: list[str], wordnet: Wordnet, progress: Progress) -> dict[str, Floats]:
        """Return vectors for those of these words that the source can still make one for."""
        return {}


def kind_of_source(name: str) -> type[Origin]:
    module, _, attribute = _KINDS[name].rpartition(".")
    kind: type[Origin] = getattr(import_module(f"lexfield.loaders.{module}"), attribute)
    return kind


def origin_of(record: SpaceRecord) -> Origin:
    return kind_of_source(record.recipe["kind"])(record)


def digest(words: list[str]) -> str:
    return hashlib.sha256("\n".join(words).encode(errors="replace")).hexdigest()


def files_recipe(kind: str, files: list[Path]) -> Recipe:
    """Return the start of a recipe: the kind of source, and one checksum for its files."""
    sums = []
    for file in files:
        with reading(file):
            if not file.is_file():
                raise InputError(f"{file} is not a regular file. Save the data to one first.")
            sums.append(checksum(file))
    return {"kind": kind, "checksum": sums[0] if len(sums) == 1 else digest(sums)}


def path_text(path: Path) -> str:
    """Return an absolute path as text that Neo4j can store."""
    return str(path.resolve()).encode(errors="replace").decode()
