"""Under schema 2, a corpus's tokens were in the cache. Where its files are gone, its documents are taken from there."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np

from lexfield.arrays import in_blocks
from lexfield.files import cache_folder
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.tagged_text import has_common_tags
from lexfield.loaders.corpora.tags import is_glued
from lexfield.loaders.corpora.tokenised import BLOCK, END
from lexfield.store import packing


def cached_documents(record: SpaceRecord) -> Iterator[Document] | None:
    """Return the documents in a space's cached text, or None if it has none that is whole."""
    name = str(record.facts.get("text", f"text-{record.key}"))
    for folder in sorted((cache_folder() / "derived").glob("*"), reverse=True):
        for file in folder.iterdir() if folder.name.partition("-")[2] == record.fingerprint else ():
            with suppress(OSError, ValueError, KeyError):
                if file.name.startswith(name) and file.suffix == ".arrays":
                    data = packing.mapped(file)
                    # A large file had no checksum.
                    arrays = packing.read(file, dict) if any(data[-8:]) else packing.unpack(data, dict)
                    if _passages(arrays["runs"]) == _passages(arrays["tokens"]):
                        return _documents(arrays)
    return None


def _passages(numbers: Any) -> int:
    """Count the ends of passages. Zeros, which is what most damage leaves, would be taken for more of them."""
    return sum(int(np.count_nonzero(block == END)) for _, block in in_blocks(numbers, BLOCK))


def _documents(arrays: dict[str, Any]) -> Iterator[Document]:
    spellings, runs = arrays["spellings"].tobytes(), arrays["runs"]
    spelt = [spellings[start:end].decode() for start, end in pairwise(arrays["spelling_starts"].tolist())]
    opening = [spelt[run] for run in runs[:2000].tolist() if run != END]
    tagged = arrays.get("tagged", any(map(is_glued, opening)) or has_common_tags(opening))
    # Each document ends with the end of a passage, which is the token before the next one's first.
    ends = [int(arrays["places"][start - 1]) + 1 if start else 0 for start in arrays["starts"].tolist()]
    spelt[END] = "\n"
    for entry, (start, end) in zip(arrays["entries"], pairwise(ends), strict=True):
        name, file, metadata, cut = json.loads(entry)
        passages = " ".join(map(spelt.__getitem__, runs[start:end].tolist())).split("\n")[:-1]
        yield Document(name, passages, metadata, tagged, file=file, cut=cut)
