"""What a command tells its user beside the answer: notes, and the words that were read otherwise than typed.

Any layer may add to them, and the running command's result gets them all. So a function whose result is cached, or
that runs in another thread or process, must return its notes, for its caller to add.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Term:
    """A word as it was typed, and as it was read."""

    typed: str
    word: str | None
    """What is measured, or None if there is nothing to measure."""
    why: str | None = None
    """Why that is not what was typed, or None if it is."""


@dataclass(frozen=True)
class Collected:
    notes: list[str] = field(default_factory=list)
    read_as: list[Term] = field(default_factory=list)


_CURRENT: ContextVar[Collected] = ContextVar("collected")


@contextmanager
def collecting() -> Iterator[Collected]:
    """Gather what is told within, and keep it from any outer collector. Every command runs so."""
    token = _CURRENT.set(collected := Collected())
    try:
        yield collected
    finally:
        _CURRENT.reset(token)


@contextmanager
def quietly() -> Iterator[None]:
    """Drop the notes of a trial, which would only confuse. How a word was read is never hidden."""
    with collecting() as within:
        yield
    report(within.read_as)


def note(*texts: str) -> None:
    _CURRENT.get(Collected()).notes.extend(texts)


def report(terms: Iterable[Term]) -> None:
    """Tell the running command of those of these terms that differ from what was typed."""
    _CURRENT.get(Collected()).read_as.extend(term for term in terms if term.word and term.why)
