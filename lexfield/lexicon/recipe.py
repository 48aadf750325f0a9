"""What a space was made from, and how. It is stored as JSON, and a key that does not apply is left out."""

from typing import Any, Required, TypedDict


class Versions(TypedDict):
    """The versions of the algorithms that made the vectors and that chose the words."""

    source: int
    vocabulary: int


class Recipe(TypedDict, total=False):
    """Equal recipes give equal spaces."""

    kind: Required[str]
    """vectors, histwords, corpus, model or endpoint."""
    checksum: str
    """Of the source's contents."""
    size: int | None
    neighbours: int
    vocabulary: str | None
    """The checksum of the words that were asked for."""
    wordnet: str
    """Left out for WordNet 3.0."""
    versions: Versions
    raw: bool

    # A vector file or an array
    member: str | None
    encoding: str | None
    words: str
    """The checksum of the words, where they came apart from the vectors."""

    # A model
    model: str
    """The name by which a server knows it."""
    layer: str
    pooling: str
    prompt: str
    templates: list[str]
    truncate_dim: int
    default_prompt: str
    lower_case: bool
    """These three come from an ONNX model's own configuration, which its checksum leaves out."""

    # A corpus
    reading: dict[str, Any]
    """What `Corpus.from_recipe` takes."""
    training: dict[str, Any]
    """The fields of `Training`."""
    where: list[str]
    names: str
    """Of the files' names, which give documents their ids and folders, and of any tables beside them."""
    metadata: str
    """The checksum of the metadata table."""
