"""Regular expressions from a layout. They may be anybody's, so each is given a limited time."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import regex

from lexfield.errors import InputError

LONGEST_PATTERN = 2_000
MOST_REPEATS = 10_000
"""Compiling writes counted repeats out in full, so `(a{1000}){1000}` would fill the memory."""
Match = regex.Match[str]


def seconds_for(characters: int) -> float:
    """Return the time that one search may take. An ordinary pattern needs a hundredth of it."""
    return 2 + characters / 200_000


class Pattern:
    """A regular expression in which ^ and $ are the ends of a line."""

    def __init__(self, text: str) -> None:
        self.text, self._compiled = text, _compiled(text)

    def search(self, text: str) -> Match | None:
        with self._limited():
            return self._compiled.search(text, timeout=seconds_for(len(text)))

    def fullmatch(self, text: str) -> Match | None:
        with self._limited():
            return self._compiled.fullmatch(text, timeout=seconds_for(len(text)))

    def matches(self, text: str, start: int = 0) -> list[Match]:
        with self._limited():
            return list(self._compiled.finditer(text, start, timeout=seconds_for(len(text))))

    @contextmanager
    def _limited(self) -> Iterator[None]:
        try:
            yield
        except (TimeoutError, MemoryError) as error:
            raise InputError(
                f"The pattern {self.text!r} takes too long. Avoid a repeat inside a repeat, such as (a+)+."
            ) from error


@lru_cache(512)
def _compiled(text: str) -> regex.Pattern[str]:
    counts = regex.findall(r"(\)?)\s*\{\s*(\d{1,20})", text)
    of_groups = math.prod(int(count) or 1 for group, count in counts if group)
    of_characters = max((int(count) or 1 for group, count in counts if not group), default=1)
    if len(text) > LONGEST_PATTERN or of_groups * of_characters > MOST_REPEATS:
        raise InputError(
            f"The pattern {text[:80]!r} is over the limit of {LONGEST_PATTERN:,} characters and {MOST_REPEATS:,} "
            "counted repeats."
        )
    try:
        return regex.compile(text, regex.MULTILINE)
    except (regex.error, RecursionError, ValueError) as error:
        raise InputError(f"The pattern {text!r} is not a regular expression ({error}).") from error
