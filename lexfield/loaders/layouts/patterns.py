"""Regular expressions from a layout. They may be anybody's, so each is given a limited time."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import regex

from lexfield.errors import InputError

LONGEST_PATTERN = 2_000
LONGEST_WRITTEN_OUT = 1_000_000
"""Compiling writes repeats out in full, so `((a{1000}){1000}){1000}` would fill the memory."""
SPARE_SECONDS = 2.0
"""How far a pattern may fall behind the time that its searches are given, over any number of documents and files."""
Match = regex.Match[str]
_REPEAT = re.compile(r"(?P<group>[)}\n]\s*)?(?:\+|\{(?=(?P<count>(?:[0-9\s]|#.*)*)))")
"""A repeat that asks for a least number. In a verbose pattern, spaces and comments may precede or divide it."""


def seconds_for(characters: int) -> float:
    """Return the time that one search is given. An ordinary pattern needs a hundredth of it."""
    return (20 + characters) / 200_000


@dataclass
class _Compiled:
    """What all uses of one pattern share."""

    pattern: regex.Pattern[str]
    seconds_behind: float = 0


class Pattern:
    """A regular expression in which ^ and $ are the ends of a line."""

    def __init__(self, text: str) -> None:
        self.text, self._compiled = text, _compiled(text)

    def search(self, text: str) -> Match | None:
        with self._limited(text) as seconds:
            return self._compiled.pattern.search(text, timeout=seconds)

    def fullmatch(self, text: str) -> Match | None:
        with self._limited(text) as seconds:
            return self._compiled.pattern.fullmatch(text, timeout=seconds)

    def matches(self, text: str, start: int = 0) -> list[Match]:
        with self._limited(text) as seconds:
            return list(self._compiled.pattern.finditer(text, start, timeout=seconds))

    def erased(self, text: str) -> str:
        with self._limited(text) as seconds:
            return self._compiled.pattern.sub("", text, timeout=seconds)

    @contextmanager
    def _limited(self, text: str) -> Iterator[float]:
        """Yield the time that a search of this text has left, and count what it takes."""
        shared, started = self._compiled, time.thread_time()
        given = seconds_for(len(text)) - shared.seconds_behind
        try:
            yield SPARE_SECONDS + given
            shared.seconds_behind = max(time.thread_time() - started - given, 0)
            if shared.seconds_behind > SPARE_SECONDS:
                raise TimeoutError
        except (TimeoutError, MemoryError) as error:
            shared.seconds_behind = 0
            raise InputError(
                f"The pattern {self.text!r} takes too long: the limit is {SPARE_SECONDS:g} seconds, and one more for "
                "every 200,000 characters. Avoid a repeat inside a repeat, such as (a+)+."
            ) from error


def _written_out(text: str) -> int:
    """Return a length that a pattern stays under when its repeats are written out, however its groups are nested."""
    length, copies = len(text), 1
    for repeat in _REPEAT.finditer(text):
        count = 1 if repeat["count"] is None else int(re.sub(r"#.*|\s", "", repeat["count"]) or 0)
        if repeat["group"]:
            # One copy more serves for what may follow the least number, so each + doubles a group.
            copies *= count + 1
        else:
            length += count
    return length * copies


@lru_cache(512)
def _compiled(text: str) -> _Compiled:
    if len(text) > LONGEST_PATTERN or _written_out(text) > LONGEST_WRITTEN_OUT:
        raise InputError(
            f"The pattern {text[:80]!r} is over the limit of {LONGEST_PATTERN:,} characters, or of "
            f"{LONGEST_WRITTEN_OUT:,} with its repeats written out. Use fewer or smaller repeats of groups."
        )
    try:
        return _Compiled(regex.compile(text, regex.MULTILINE))
    except (regex.error, RecursionError, ValueError) as error:
        raise InputError(f"The pattern {text!r} is not a regular expression ({error}).") from error
