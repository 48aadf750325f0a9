"""Run a model that has no ONNX file through sentence-transformers, which the `torch` extra installs."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from lexfield.arrays import Floats
from lexfield.errors import InputError
from lexfield.loaders.models.configuration import Configuration
from lexfield.loaders.models.repository import Repository
from lexfield.loaders.models.states import TokenStates
from lexfield.progress import Advance, Progress

BATCH = 64
TEXTS_PER_CALL = 1024
INSTALL = 'pip install ".[torch]" in the clone (or uv sync --extra torch)'
_SAFETENSORS = re.compile(r"model(-\d+-of-\d+)?\.safetensors")
_PICKLED = re.compile(r"pytorch_model(-\d+-of-\d+)?\.bin")
"""transformers opens these with torch's `weights_only`, which builds tensors and runs nothing."""
_SETTINGS = (".json", ".txt", ".model", ".jinja", ".codes")


def model_files(repository: Repository) -> list[str]:
    """Return the files that the model runs from, or none if it has no weights. Code is never among them."""
    folders = ["", *(str(module.get("path") or "") for module in repository.json("modules.json", list))]
    files: list[str] = []
    weights: list[str] = []
    for folder in dict.fromkeys(map(PurePosixPath, folders)):
        inside = [
            path
            for path in map(PurePosixPath, repository.files)
            if path.parent == folder or (folder.name and folder in path.parents)
        ]
        safe = [str(path) for path in inside if _SAFETENSORS.fullmatch(path.name)]
        weights += safe or [str(path) for path in inside if _PICKLED.fullmatch(path.name)]
        files += [str(path) for path in inside if path.suffix in _SETTINGS]
    return [*files, *weights] if weights else []


class TorchEncoder:
    """A SentenceTransformer that may not run the repository's code."""

    runtime = "torch"

    def __init__(self, repository: Repository, progress: Progress, why: str) -> None:
        if not find_spec("sentence_transformers"):
            raise InputError(
                f"{why} To run its own weights, install the torch extra: {INSTALL}. For a language model's own "
                "embedding matrix, --layer input needs no torch."
            )
        folder = repository.fetch(model_files(repository), progress)
        self._name = repository.name
        with progress.task("Opening the model"):
            self._model = _open(str(folder), self._name)
        self._poolings = [module for module in self._model if type(module).__name__ == "Pooling"]

    def configuration(self, stated: Configuration) -> Configuration:
        """Return the stated configuration, with the pooling that sentence-transformers chose if it names none."""
        modes = self._poolings[0].pooling_mode if self._poolings else ()
        return replace(stated, pooling=(modes,) if isinstance(modes, str) else tuple(modes))

    def encode(self, texts: list[str], how: Configuration, advance: Advance) -> Floats:
        if how.pooling and not self._poolings:
            raise InputError(f"The model {self._name} has no pooling layer, so it takes no --pooling.")
        for module in self._poolings:
            module.pooling_mode = how.pooling
        blocks = []
        for start in range(0, len(texts), TEXTS_PER_CALL):
            part = texts[start : start + TEXTS_PER_CALL]
            try:
                blocks.append(self._model.encode(part, prompt=how.prompt, batch_size=BATCH, show_progress_bar=False))
            except Exception as error:  # Each architecture fails in its own way.
                raise InputError(f"The model {self._name} does not run as a text encoder: {error}") from error
            advance(len(part))
        return np.concatenate(blocks).astype(np.float32)

    def token_states(self, texts: list[str], how: Configuration) -> Iterator[TokenStates]:
        """Yield the last layer's state of each text's tokens."""
        for start in range(0, len(texts), TEXTS_PER_CALL):
            part = texts[start : start + TEXTS_PER_CALL]
            try:
                offsets = self._model.tokenizer(part, return_offsets_mapping=True)["offset_mapping"]
                states = self._model.encode(part, output_value="token_embeddings", prompt="", show_progress_bar=False)
            except Exception as error:  # Each architecture fails in its own way.
                raise InputError(f"The model {self._name} gives no vector for each token: {error}") from error
            for row, (own, places) in enumerate(zip(states, offsets, strict=True), start):
                yield TokenStates(row, own.cpu().numpy(), places[: len(own)])


def _open(folder: str, name: str) -> Any:
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
    try:
        model = SentenceTransformer(
            folder, trust_remote_code=False, local_files_only=True, model_kwargs={"dtype": "float32"}
        )
    except Exception as error:  # The libraries' errors share no base class.
        if "trust_remote_code" in str(error):
            raise InputError(
                f"The model {name} needs code of its own, which Lexfield never runs. Embed your words with it "
                "yourself, and load them with --vectors."
            ) from error
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"Cannot open the model {name}: {cause}") from error
    # GPT-2 and its kind have no padding token. Padding is masked, so any token will do.
    if getattr(model.tokenizer, "pad_token", "") is None:
        model.tokenizer.pad_token = model.tokenizer.eos_token
    if hasattr(model.tokenizer, "padding_side"):
        # On the left, padding would shift the positions, and a word's vector would depend on its batch.
        model.tokenizer.padding_side = "right"
    return model
