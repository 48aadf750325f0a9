"""A record of arrays as one file, which is mapped into memory rather than read. Nothing is unpickled.

safetensors would copy each array into memory as it opened it, and joblib would unpickle the record.
"""

import json
import mmap
import os
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from scipy import sparse

from lexfield.arrays import in_blocks
from lexfield.files import stamp

ALIGNMENT = 64
WRITTEN_AT_ONCE = 1 << 22
MOST_SUMMED = 64 << 20
"""A larger file is checked only when it has been touched, since a command may need only a few of its pages."""


def write(file: BinaryIO, record: Any) -> None:
    """Write the arrays, then JSON that says where each belongs, then where that JSON starts."""

    def described(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            start = file.tell()
            for _, block in in_blocks(value.reshape(-1), WRITTEN_AT_ONCE):
                file.write(block.tobytes())
            file.write(bytes(-file.tell() % ALIGNMENT))
            return {"array": [start, npy.dtype_to_descr(value.dtype), value.shape]}
        if sparse.issparse(value):
            matrix = sparse.csr_array(value)
            return {"matrix": [*map(described, (matrix.data, matrix.indices, matrix.indptr)), matrix.shape]}
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return {"texts": described(np.frombuffer("\0".join([*value, ""]).encode(), dtype=np.uint8))}
        if isinstance(value, list):
            return {"list": list(map(described, value))}
        if is_dataclass(value):
            stored = (field.name for field in fields(value) if field.compare)
            return {"record": {name: described(getattr(value, name)) for name in stored}}
        return {"plain": value}

    layout, start = json.dumps(described(record)).encode(), file.tell()
    file.write(layout.ljust(len(layout) + -len(layout) % 8) + start.to_bytes(8, "little"))


def seal(path: Path, *, lasting: bool = False) -> None:
    """End a written file with a checksum. One that is `lasting`, or too large to check each time, goes to disk now."""
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            checksum = _checksum(data, size)
        file.write(checksum)
        if lasting or size > MOST_SUMMED:
            file.flush()
            os.fsync(file.fileno())


def receipt(path: Path) -> Path:
    """Return where a large file's stamp is noted once its checksum has been found right."""
    return path.with_suffix(".checked")


def read(path: Path, kind: Any) -> Any:
    """Return the record, or raise ValueError if the file is damaged. Its arrays are read-only."""
    state, data = stamp(path), mapped(path)
    is_large = len(data) - 8 > MOST_SUMMED
    if not (is_large and receipt(path).is_file() and receipt(path).read_bytes() == state.encode()):
        if len(data) < 16 or _checksum(data, len(data) - 8) != data[-8:]:
            raise ValueError(f"{path} is damaged")
        if is_large:
            with suppress(OSError):
                receipt(path).write_bytes(state.encode())
    return unpack(data, kind)


def mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def unpack(data: mmap.mmap, kind: Any) -> Any:
    """Return the record in a file, unchecked."""

    def restored(description: dict[str, Any]) -> Any:
        ((form, value),) = description.items()
        match form:
            case "array":
                start, dtype, shape = value
                return np.ndarray(shape, npy.descr_to_dtype(dtype), data, start)
            case "matrix":
                return sparse.csr_array(tuple(map(restored, value[:3])), shape=tuple(value[3]))
            case "texts":
                return str(restored(value).data, "utf-8").split("\0")[:-1]
            case "list":
                return list(map(restored, value))
            case "record":
                return kind(**{name: restored(part) for name, part in value.items()})
        return value

    return restored(json.loads(data[int.from_bytes(data[-16:-8], "little") : -16]))


def _checksum(data: mmap.mmap, size: int) -> bytes:
    """Add up the file's 64-bit words, which finds damage at the speed of memory."""
    words = np.ndarray(size // 8, "<u8", data)
    blocks = [words] if size <= MOST_SUMMED else (block for _, block in in_blocks(words, MOST_SUMMED // 8))
    return (sum(int(block.sum()) for block in blocks) % 2**64).to_bytes(8, "little")
