"""Where an immutable object keeps what is costly to derive from it, under a key that is made from the arguments."""

import hashlib
import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, is_dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar
from weakref import WeakSet

import numpy as np
from scipy import sparse

from lexfield.lexicon.links.rules import RULES

Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")
MOST_HELD = 64
TEXT_BYTES = 200
"""What a string in a list takes, with the indexes that are usually made of it."""
_USES = itertools.count()
_SLOTS: "WeakSet[_Slot]" = WeakSet()
_GUARD = threading.Lock()


@dataclass(eq=False)
class _Slot:
    """The place of one value. `held` is empty until it is built, and again once it has been let go."""

    building: threading.Lock = field(default_factory=threading.Lock)
    held: tuple[Any, ...] = ()
    size: int = 0
    last_use: int = 0


class Memo:
    """Builds each value once, however many threads ask, and forgets what has gone unused the longest."""

    def __init__(self, most: int = MOST_HELD) -> None:
        self._most = most
        self._slots: dict[str, _Slot] = {}

    def get(self, name: str, kind: type[Value], build: Callable[[], Value], doing: str = "") -> Value:
        """Return the value of this name. `doing` describes a build that takes long enough to be shown."""
        with _GUARD:
            slot = self._slots[name] = self._slots.pop(name) if name in self._slots else _Slot()
            slot.last_use = next(_USES)
            _SLOTS.add(slot)
            if len(self._slots) > self._most:
                del self._slots[next(iter(self._slots))]
        with slot.building:
            if not (held := slot.held):
                held = slot.held = (self._make(name, kind, build, doing),)
                slot.size = _size(held[0])
            value: Value = held[0]
            return value

    def _make(self, name: str, kind: type[Value], build: Callable[[], Value], doing: str) -> Value:
        return _in_order(build())

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel to a cluster's worker empty, and without a disk behind it."""
        return Memo, ()


def derived(doing: str = "") -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """Keep a function's results in the `memo` of its first argument, under a key that covers every argument.

    The function must read nothing but its arguments, so it is never a closure. `doing` describes work that takes long
    enough to be shown, and may name the arguments, as `{0.name}` does.
    """

    def decorate(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        if function.__closure__:
            raise TypeError(f"{function.__qualname__} is a closure, and its key would miss what it closes over")

        @wraps(function)
        def remembered(*arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
            owner: Any = arguments[0]
            # A class that makes itself has to name itself in quotes.
            kind = function.__annotations__["return"]
            kind = function.__globals__[kind] if isinstance(kind, str) else kind
            name = name_of(function, *arguments, *sorted(named.items()))
            value: Value = owner.memo.get(name, kind, lambda: function(*arguments, **named), doing.format(*arguments))
            return value

        return remembered

    return decorate


def name_of(function: Callable[..., Any], *arguments: Any) -> str:
    """Return the name under which a call's result is kept. It changes with any threshold behind a verdict, too."""
    call = f"{function.__module__}.{function.__qualname__} {RULES.digest} {key_of(arguments)}"
    return f"{function.__name__.strip('_')}-{_hashed(call.encode())}"


def key_of(value: Any) -> str:
    """Return text that differs whenever the value does. A large object stands for itself by its `cache_key`.

    >>> key_of([1, "1", None, (True,)])
    "[1,'1',None,[True]]"
    """
    if hasattr(value, "cache_key"):
        return str(value.cache_key)
    if value is None or isinstance(value, str | int | float | np.generic):
        return repr(value)
    if isinstance(value, list | tuple):
        return f"[{','.join(map(key_of, value))}]"
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return f"{value.dtype}{value.shape}{_hashed(value.tobytes())}"
    if sparse.issparse(value):
        matrix = sparse.csr_array(value)
        return key_of([matrix.shape, matrix.data, matrix.indices, matrix.indptr])
    if is_dataclass(value):
        return type(value).__name__ + key_of([getattr(value, each.name) for each in fields(value)])
    raise TypeError(f"A {type(value).__name__} has no cache_key")


def _hashed(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


@contextmanager
def holding_at_most(size: int) -> Iterator[None]:
    """After the block, let all memos together keep so many bytes, the latest used first. What the block used stays."""
    start = next(_USES)
    try:
        yield
    finally:
        with _GUARD:
            slots = sorted((slot for slot in _SLOTS if slot.held), key=lambda slot: -slot.last_use)
        for slot, total in zip(slots, itertools.accumulate(slot.size for slot in slots), strict=True):
            if total > size and slot.last_use < start:
                slot.held = ()


def _parts(value: Any) -> list[Any]:
    """Return a record's fields, or else the value itself. A list of arrays or matrices gives each of them."""
    parts = [getattr(value, each.name) for each in fields(value)] if is_dataclass(value) else [value]
    nested = (part if isinstance(part, list) and part and hasattr(part[0], "shape") else [part] for part in parts)
    return list(itertools.chain.from_iterable(nested))


def _size(value: Any) -> int:
    """Return roughly how many bytes a value takes. Records within it, as in a pairing, are counted elsewhere."""
    size = 0
    for part in _parts(value):
        if sparse.issparse(part):
            size += part.nnz * (part.dtype.itemsize + 4)
        elif isinstance(part, np.ndarray):
            size += part.nbytes
        elif isinstance(part, list):
            size += TEXT_BYTES * len(part)
    return size


def _in_order(value: Value) -> Value:
    """Sort the entries of any sparse matrices now.

    scipy would do so in place when it first needs to, which threads and mapped files cannot allow, and which would
    change the last digits of later sums.
    """
    for matrix in filter(sparse.issparse, _parts(value)):
        matrix.sum_duplicates()
    return value
