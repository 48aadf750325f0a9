"""Read a HistWords folder: an array and a pickled word list for each decade."""

import codecs
import io
import pickle
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from lexfield.errors import InputError
from lexfield.lexicon.vectors import Vectors
from lexfield.loaders.text import reading
from lexfield.loaders.vectors.vector_rows import Wanted, check_array, from_array
from lexfield.words import TAGS, Token, natural_order, normalise, split_tag

# The Google Books folders have universal tags, and COHA's the first two letters of CLAWS tags.
_CLAWS = {"NN": "NOUN", "NP": "PROPN", "VV": "VERB", "JJ": "ADJ", "RR": "ADV"}


@dataclass(frozen=True)
class Decade:
    """One period's files."""

    folder: Path
    year: str

    def files(self) -> list[Path]:
        """Return the files that its vectors are read from."""
        arrays = ["w.npy"] if self._file("w.npy").exists() else ["u.npy"]
        optional = [path for path in (self._tags_file(), self._frequency_file()) if path]
        return [*map(self._file, [*arrays, "vocab.pkl"]), *optional]

    def read(self, wanted: Wanted) -> Vectors:
        """Return the decade's words, tagged and with their frequencies where the folder has those."""
        listed = read_pickle(self._file("vocab.pkl"))
        if not isinstance(listed, list | tuple) or not all(isinstance(word, bytes | str) for word in listed):
            raise InputError(f"{self._file('vocab.pkl')} must hold a list of words.")
        words = list(map(_text, listed))
        if path := self._tags_file():
            tags = {_text(word): _text(tag).upper() for word, tag in _mapping(path).items()}
            tags = {word: _CLAWS.get(tag[:2], tag) for word, tag in tags.items()}
            # A word without a tag stays bare, and so spells all of its lemmas.
            words = [f"{word}_{tags[word]}" if tags.get(word) in TAGS else word for word in words]
        vectors = from_array(self._matrix(len(words)), words, wanted, self._file("vocab.pkl"))
        path = self._frequency_file()
        return replace(vectors, shares=self._shares(path, vectors.tokens)) if path else vectors

    def _matrix(self, rows: int) -> Any:
        if self._file("w.npy").exists():
            return _array(self._file("w.npy"), rows)
        # HistWords weights the singular vectors by their values to the power 0, so only u matters.
        return _array(self._file("u.npy"), rows)

    def _shares(self, path: Path, tokens: list[Token]) -> Any:
        shares: dict[str, float] = {}
        for word, by_year in _mapping(path).items():
            if not isinstance(by_year, dict):
                raise InputError(f"{path} must map each word to its frequencies by year.")
            share = next((by_year[y] for y in (int(self.year), self.year, self.year.encode()) if y in by_year), 0)
            if isinstance(share, int | float) and np.isfinite(share) and share > 0:
                text = normalise(split_tag(_text(word))[0])
                shares[text] = shares.get(text, 0) + share
        total = max(sum(shares.values()), 1)
        return np.array([shares.get(token.text, 0) / total for token in tokens]) if shares else None

    def _file(self, ending: str) -> Path:
        return self.folder / f"{self.year}-{ending}"

    def _tags_file(self) -> Path | None:
        return self._optional(f"pos/{self.year}-pos.pkl")

    def _frequency_file(self) -> Path | None:
        return self._optional("freqs.pkl")

    def _optional(self, name: str) -> Path | None:
        """Look in the folder and, as the full downloads have it, beside the sgns or svd folder."""
        # A path such as "." does not show its folder's name.
        named = self.folder.resolve() if self.folder.name in ("", "..") else self.folder
        folders = [named, named.parent] if named.name in ("sgns", "svd") else [named]
        return next((folder / name for folder in folders if (folder / name).is_file()), None)


def decades(folder: Path) -> dict[str, Decade]:
    """Return a folder's periods in order."""
    with reading(folder):
        years = {
            match[1] for file in folder.iterdir() if (match := re.fullmatch(r"(\d+)-(vocab\.pkl|[wu]\.npy)", file.name))
        }
    if not years:
        inner = [name for name in ("sgns", "svd") if (folder / name).is_dir()]
        hint = f" Choose {' or '.join(str(folder / name) for name in inner)}." if inner else ""
        raise InputError(f"{folder} has no files named like 1990-w.npy and 1990-vocab.pkl.{hint}")
    found = {year: Decade(folder, year) for year in sorted(years, key=natural_order)}
    for decade in found.values():
        if absent := [file.name for file in decade.files() if not file.is_file()]:
            raise InputError(f"{folder} lacks {absent[0]}. Unpack the whole download.")
    return found


def read_pickle(path: Path) -> Any:
    """Return a Python 2 pickle of plain containers and numbers. One that names anything else is refused unrun."""
    with reading(path):
        data = path.read_bytes()
    try:
        return _PlainUnpickler(io.BytesIO(data), encoding="bytes").load()
    except Exception as error:  # A damaged pickle can raise almost anything.
        raise InputError(f"{path} was refused: {error}. Only plain lists, dicts and numbers are read.") from error


class _Dtype:
    """Stands in for numpy.dtype, so that a pickle never reaches numpy's own constructors."""

    def __init__(self, code: bytes | str, *_: object) -> None:
        self.code, self.order = _text(code), "<"
        if not re.fullmatch("[fiub][1248]", self.code):
            raise pickle.UnpicklingError(f"it holds numpy values of type {self.code!r}")

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.order = ">" if _text(state[1]) == ">" else "<"


def _scalar(dtype: _Dtype, data: bytes) -> Any:
    return np.frombuffer(data, dtype=dtype.order + dtype.code).item()


def _latin1(text: str, _encoding: object) -> bytes:
    return codecs.encode(text, "latin-1")


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        match module.replace("__builtin__", "builtins").replace("numpy._core", "numpy.core"), name:
            case "numpy.core.multiarray", "scalar":
                return _scalar
            case "numpy", "dtype":
                return _Dtype
            case "_codecs", "encode":
                return _latin1
            case "collections", "OrderedDict" | "Counter":
                return dict
            case "collections", "defaultdict":
                return lambda *_: {}
            case "builtins", "dict" | "list" | "set" | "tuple" | "float" | "int":
                return {"dict": dict, "list": list, "set": set, "tuple": tuple, "float": float, "int": int}[name]
        raise pickle.UnpicklingError(f"it names {module}.{name}, which could run code")


def _mapping(path: Path) -> dict[Any, Any]:
    found = read_pickle(path)
    if not isinstance(found, dict):
        raise InputError(f"{path} must hold a dict keyed by word.")
    return found


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _array(path: Path, rows: int) -> Any:
    try:
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    except (ValueError, OSError, EOFError) as error:
        raise InputError(f"{path} is not a whole array of numbers ({error}). Unpack the download again.") from error
    check_array(array.shape, array.dtype, rows, path)
    return array
