"""A record of arrays as one file, which is mapped into memory rather than read. Nothing is unpickled.

safetensors would copy each array into memory as it opened it, and joblib would unpickle the record.
"""

import json
import mmap
import os
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from scipy import sparse

from lexfield.arrays import in_blocks

ALIGNMENT = 64
WRITTEN_AT_ONCE = 1 << 22
MOST_SUMMED = 64 << 20
"""A larger file has no checksum, since a command may need only a few of its pages. It is flushed to disk instead."""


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


def seal(path: Path) -> None:
    """End a written file with a checksum, and see that a power cut cannot tear one that is too large for that."""
    with path.open("r+b") as file:
        if path.stat().st_size <= MOST_SUMMED:
            file.write(_checksum(file.read()))
        else:
            file.seek(0, os.SEEK_END)
            file.write(bytes(8))
            file.flush()
            os.fsync(file.fileno())


def read(path: Path, kind: Any) -> Any:
    """Return the record, or raise ValueError if the file is damaged. Its arrays are read-only."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    content = memoryview(data)[:-8]
    if len(content) < 8 or (len(content) <= MOST_SUMMED and _checksum(content) != data[-8:]):
        raise ValueError(f"{path} is damaged")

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


def _checksum(content: bytes | memoryview) -> bytes:
    """Add up the file's 64-bit words, which finds damage at the speed of memory."""
    return int(np.frombuffer(content, dtype="<u8", count=len(content) // 8).sum()).to_bytes(8, "little")
