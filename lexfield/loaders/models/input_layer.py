"""Read a language model's own embedding matrix from safetensors, a block at a time and without torch."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lexfield.arrays import Floats
from lexfield.errors import InputError
from lexfield.lexicon.vectors import Vectors
from lexfield.loaders.models.onnx import open_tokenizer
from lexfield.loaders.models.repository import Repository
from lexfield.loaders.vectors.vector_rows import Gatherer, Wanted, check_dimensions
from lexfield.progress import Progress

ROWS_PER_BLOCK = 1024
_WEIGHTS, _INDEX = "model.safetensors", "model.safetensors.index.json"
_NAMES = (
    "shared word_embeddings embed_tokens wte embed_in tok_embeddings tokens_embed word_embedding embeddings embedding"
)
"""What architectures call the matrix, in order of preference."""
_TYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2"}
_PART = "not a whole word"


def weights_file(repository: Repository) -> str:
    """Return the file that holds the matrix. Of a model in shards, no other is fetched."""
    if _WEIGHTS in repository.files:
        return _WEIGHTS
    shards = repository.json(_INDEX).get("weight_map")
    if not isinstance(shards, dict):
        raise InputError(f"{repository.name} has no {_WEIGHTS}, which --layer input reads.")
    shard = shards[_matrix_name(list(shards), repository.name)]
    if shard not in repository.files:
        raise InputError(f"{repository.name} lacks {shard}, which holds its embedding matrix. Download it again.")
    return str(shard)


def read_input_layer(repository: Repository, wanted: Wanted | None, progress: Progress) -> Vectors:
    """Return the rows of the tokens that are a whole word in running text."""
    file = weights_file(repository)
    tokenizer = open_tokenizer(repository)
    path = repository.fetch([file], progress) / file
    words = whole_words(tokenizer)
    gatherer, row = Gatherer(wanted), 0
    for block in _blocks(path, repository.name):
        taken = []
        for token in range(row, row + len(block)):
            taken.append(gatherer.offer(words[token]) if token in words else gatherer.skip(_PART))
        gatherer.give(block[np.array(taken)])
        row += len(block)
    if max(words, default=row) >= row:
        raise InputError(f"The embedding matrix of {repository.name} has {row:,} rows, which do not fit its tokenizer.")
    repository.mark_whole()
    vectors = gatherer.finish(block.shape[1])
    return replace(
        vectors,
        facts=vectors.facts | {"tokens": row, "whole_words": len(words)},
        notes=[f"{len(words):,} of the model's {row:,} tokens are whole words. A word that it splits has no vector."],
    )


def whole_words(tokenizer: Any) -> dict[int, str]:
    """Return the tokens that the tokenizer gives for their own text after a space, as it does not for `##ing`."""
    tokenizer.no_truncation()
    tokens = sorted(tokenizer.get_vocab().values())
    texts = [text.strip() for text in tokenizer.decode_batch([[token] for token in tokens], skip_special_tokens=True)]
    candidates = {token: text for token, text in zip(tokens, texts, strict=True) if text[:1].isalnum()}
    before = tokenizer.encode("a", add_special_tokens=False).ids
    return {
        token: text
        for token, text in candidates.items()
        if tokenizer.encode(f"a {text}", add_special_tokens=False).ids == [*before, token]
    }


def _matrix_name(names: list[str], model: str) -> str:
    for known in _NAMES.split():
        if found := [name for name in names if name.removesuffix(".weight").rpartition(".")[2] == known]:
            return min(found, key=lambda name: (len(name), name))
    raise InputError(f"{model} has no tensor that is named like an embedding matrix, such as wte or embed_tokens.")


def _blocks(path: Path, model: str) -> Iterator[Floats]:
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(path, framework="numpy") as tensors:
            name = _matrix_name(list(tensors.keys()), model)
    except SafetensorError as error:
        raise InputError(f"{path} is not a whole safetensors file ({error}). Download it again.") from error
    # The library has checked the header. It cannot hand over bfloat16 without torch, so the rows are read here.
    with path.open("rb") as file:
        tensor = json.loads(file.read(int.from_bytes(file.read(8), "little")))[name]
        if tensor["dtype"] not in _TYPES or len(tensor["shape"]) != 2 or not tensor["shape"][0]:
            raise InputError(f"{model}: {name} is not a matrix of floats. Use the model that was not quantised.")
        rows, width = tensor["shape"]
        check_dimensions(width, model)
        file.seek(tensor["data_offsets"][0], 1)
        for start in range(0, rows, ROWS_PER_BLOCK):
            block = np.fromfile(file, _TYPES[tensor["dtype"]], min(ROWS_PER_BLOCK, rows - start) * width)
            if tensor["dtype"] == "BF16":
                # A bfloat16 is the upper half of a float32.
                block = (block.astype(np.uint32) << 16).view(np.float32)
            yield block.reshape(-1, width)
