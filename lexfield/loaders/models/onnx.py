"""Run a text encoder in ONNX form, which needs no torch."""

import mmap
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lexfield.arrays import Floats
from lexfield.errors import InputError
from lexfield.loaders.models.configuration import Configuration
from lexfield.loaders.models.repository import Repository
from lexfield.loaders.models.states import TokenStates
from lexfield.progress import Advance

BATCH = 128
SENTENCE_BATCH = 32
_GRAPHS = ("onnx/model.onnx", "model.onnx")
_INPUTS = ("input_ids", "attention_mask", "token_type_ids", "position_ids")
_LOCATION = re.compile(rb"\n\x08location\x12([\x01-\x7f]|[\x80-\xff][\x01-\x7f])")
"""How protobuf writes the key `location` of a tensor that is kept in another file, and the length of its value."""


class NotAnEncoder(InputError):
    """The ONNX file opens, but does not give the model's embeddings. The model's own weights may."""


def graph_file(repository: Repository) -> str | None:
    """Return the model's ONNX file: the one with the usual name, or else the only one."""
    graphs = [file for file in repository.files if re.fullmatch(r"(onnx/)?[^/]+\.onnx", file)]
    return next((file for file in _GRAPHS if file in graphs), graphs[0] if len(graphs) == 1 else None)


def data_files(repository: Repository, graph: str) -> list[str]:
    """Return the files in which a graph says that its weights are, whatever they are called."""
    names = set()
    with repository.path(graph).open("rb") as file:
        if file.read(1):
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                for end, digits in [(match.end(), match[1]) for match in _LOCATION.finditer(content)]:
                    length = sum((digit & 0x7F) << 7 * place for place, digit in enumerate(digits))
                    names.add(content[end : end + length].decode(errors="replace"))
    files = {posixpath.normpath(posixpath.join(posixpath.dirname(graph), name)) for name in names}
    return [file for file in repository.files if file in files]


def open_tokenizer(repository: Repository) -> Any:
    from tokenizers import Tokenizer

    if "tokenizer.json" not in repository.files:
        raise NotAnEncoder(f"{repository.name} has no tokenizer.json. Save the model's fast tokenizer beside it.")
    path = repository.path("tokenizer.json")
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # The library has no base class for its errors.
        raise InputError(f"Cannot open the tokenizer {path}: {error} Download or export it again.") from error
    tokenizer.no_padding()
    return tokenizer


class OnnxEncoder:
    """A tokenizer and an ONNX graph."""

    runtime = "onnx"

    def __init__(self, repository: Repository, graph: Path) -> None:
        import onnxruntime

        self._name, self._tokenizer = repository.name, open_tokenizer(repository)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # The library has no base class for its errors.
            raise InputError(f"Cannot open the model in {graph}: {error} Download or export it again.") from error
        self._outputs = {output.name: output for output in self._session.get_outputs()}
        if unknown := [given.name for given in self._session.get_inputs() if given.name not in _INPUTS]:
            raise NotAnEncoder(f"The ONNX file of {self._name} is not a text encoder: it asks for {unknown[0]}.")
        if self._output(pooled=True) == "logits":
            raise NotAnEncoder(f"The ONNX file of {self._name} gives logits. Export it for feature extraction.")

    @property
    def pools_itself(self) -> bool:
        """Whether the graph gives one vector for a text, with all of the model's layers applied."""
        return "sentence_embedding" in self._outputs or len(self._outputs[self._output(pooled=True)].shape) == 2

    def encode(self, texts: list[str], how: Configuration, advance: Advance) -> Floats:
        """Return a vector for each text. Texts of one length run together, so no padding touches any of them."""
        unpooled = 0 if how.pools_prompt else self._prompt_length(how.prompt)
        whole = [(how.prompt + text).lower() if how.lower_case else how.prompt + text for text in texts]
        encodings = self._tokenizer.encode_batch(whole)
        vectors: dict[int, Floats] = {}
        for batch, ids in _batches(encodings, BATCH, longer_than=unpooled):
            vectors.update(zip(batch, self._run(ids, how.pooling, unpooled)[:, : how.truncate_dim], strict=True))
            advance(len(batch))
        nothing = np.zeros_like(next(iter(vectors.values()), np.zeros(1)))
        return np.array([vectors.get(row, nothing) for row in range(len(texts))])

    def token_states(self, texts: list[str], how: Configuration) -> Iterator[TokenStates]:
        """Yield the last layer's state of each text's tokens, in any order."""
        encodings = self._tokenizer.encode_batch([text.lower() for text in texts] if how.lower_case else texts)
        for batch, ids in _batches(encodings, SENTENCE_BATCH, longer_than=0):
            states = self._states(ids, pooled=False)
            if states.ndim != 3:
                raise InputError(f"The ONNX file of {self._name} gives no vector for each token. Use another model.")
            yield from (TokenStates(row, own, encodings[row].offsets) for row, own in zip(batch, states, strict=True))

    def _prompt_length(self, prompt: str) -> int:
        """Count the prompt's tokens, with the special token that opens a text and without the one that closes it."""
        special = self._tokenizer.encode(prompt).special_tokens_mask if prompt else []
        return len(special) - sum(special[-1:])

    def _output(self, pooled: bool) -> str:
        names = ["sentence_embedding"] if pooled else []
        names += ["last_hidden_state", "token_embeddings", *self._outputs]
        return next(name for name in names if name in self._outputs)

    def _states(self, ids: Any, *, pooled: bool) -> Any:
        positions = np.tile(np.arange(ids.shape[1]), (len(ids), 1))
        known = dict(zip(_INPUTS, (ids, np.ones_like(ids), np.zeros_like(ids), positions), strict=True))
        inputs = self._session.get_inputs()
        feed = {given.name: known[given.name].astype("i4" if "int32" in given.type else "i8") for given in inputs}
        try:
            return self._session.run([self._output(pooled)], feed)[0]
        except Exception as error:
            raise InputError(f"The model {self._name} does not run as a text encoder: {error}") from error

    def _run(self, ids: Any, pooling: tuple[str, ...], unpooled: int) -> Floats:
        states = self._states(ids, pooled=not pooling)
        if states.ndim != (3 if pooling else 2):
            raise InputError(f"The ONNX file of {self._name} gives no vector for each token, so it takes no --pooling.")
        if pooling:
            states = np.concatenate([_pool(states, mode, unpooled) for mode in pooling], axis=1)
        return np.asarray(states, dtype=np.float32)


def _batches(encodings: list[Any], size: int, longer_than: int) -> Iterator[tuple[list[int], Any]]:
    """Yield the rows and token ids of texts that have one length, so that they need no padding."""
    by_length = defaultdict(list)
    for row, encoding in enumerate(encodings):
        by_length[len(encoding.ids)].append(row)
    for length, rows in by_length.items():
        for start in range(0, len(rows) if length > longer_than else 0, size):
            batch = rows[start : start + size]
            yield batch, np.array([encodings[row].ids for row in batch])


def _pool(states: Any, mode: str, unpooled: int) -> Any:
    """Join the states of each text's tokens, but for the first `unpooled`."""
    pooled = states[:, unpooled:]
    length = pooled.shape[1]
    if mode == "max":
        return pooled.max(axis=1)
    if mode in ("cls", "lasttoken"):
        return pooled[:, 0 if mode == "cls" else -1]
    if mode == "weightedmean":
        return np.average(pooled, axis=1, weights=unpooled + np.arange(1, length + 1))
    return pooled.sum(axis=1) / (length if mode == "mean" else length**0.5)
