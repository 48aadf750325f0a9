"""Years, months, quarters and dates as people write them, and the order of periods in time."""

import re
from collections.abc import Collection
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from lexfield.errors import InputError
from lexfield.words import natural_order

_UNKNOWN = frozenset(("unknown", "undated", "none", "na", "n.d.", "nd", "?", "-", "."))
_WHOLE = re.compile(r"(?!-?\d{1,3}[.,]000$)(-?\d+)(?:[.,]0+)?")
"""Not 120,000, whose zeros may be thousands."""
_UNIX = re.compile(r"(\d{9,10})(?:\.\d+)?|(\d{9,10})\d{3}(?:\.0+)?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/._](\d{1,2})(?:[-/._](\d{1,2})(?:[T ].*)?)?")
_COMPACT = re.compile(r"(1\d{3}|20\d\d)(\d\d)(?:(\d\d)(?:T?\d{6}.*)?)?")
_YEAR_LAST = re.compile(r"(?:(\d{1,2})[-/._] ?)?(\d{1,2})[-/._] ?(\d{4})(?:,? .*)?")
_QUARTER = re.compile(r"(?:(\d{4})[-/_ ]?)?(?:([QH])([1-4])|([1-4])Q)(?:[-/_ ]?(\d{4}))?", re.IGNORECASE)
_MONTH_NAME = re.compile(r"(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)
_MONTHS = r"""
    jan(v|vier|uar|uari|eiro)?|ene(ro)?|gennaio  f[eé][bv](r|rier|ruar|ruari|rero|ereiro|braio)?
    m[aä]a?r(s|z|t|zo|ço)  a[pbv]r(il|ile)?  ma[iy]o?|mei|maggio  jui?n(i|io|ho)?|giugno  jui?l(i|io|ho|let)?|luglio
    ao[uû]t|agosto|augustus  se[pt]ti?embr[eo]|setembro  o[cktu]t[ou]b(er|re|ro)  novi?embr[eo]
    d[eéi][cz]i?emb(er|re|ro)
"""
"""Their names in the languages of western Europe's newspapers."""
_YEAR = re.compile(r"(?<![\d+])\d{4}(?!\d)")
_LIKELY_YEARS = range(1500, 2100)


class Moment(NamedTuple):
    """A year, a month or a day. The year is None for a bare month or quarter."""

    year: int | None
    month: int = 0
    day: int = 0

    @property
    def parts(self) -> int:
        return 1 + bool(self.month) + bool(self.day)

    def years(self, parts: int = 3) -> float:
        """Return it as a number of years, to the year, the month or the day."""
        steps = (self.year or 0, max(self.month - 1, 0) / 12, max(self.day - 1, 0) / 372)
        return sum(steps[:parts])


def is_unknown(cell: str | None) -> bool:
    return cell is None or cell.lower() in _UNKNOWN


@lru_cache(1 << 12)
def moment(cell: str, day_first: bool | None = None) -> Moment | None:
    """Read a time. Unless `day_first` settles it, a date whose day and month could be swapped is None.

    >>> moment("199503"), moment("Q2 2020"), moment("1/2/2005")
    (Moment(year=1995, month=3, day=0), Moment(year=2020, month=4, day=0), None)
    """
    whole = _WHOLE.fullmatch(cell)
    text = whole[1] if whole else cell
    if re.fullmatch(r"-?\d{3,4}|\d{3}0'?s", text):
        return Moment(int(text.rstrip("'s")))
    if match := _UNIX.fullmatch(text):
        return Moment(*datetime.fromtimestamp(int(match[1] or match[2]), UTC).timetuple()[:3])
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return _valid(*(int(part or 0) for part in match.groups()))
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = (int(part or 0) for part in match.groups())
        if not first:
            return _valid(year, second, 0)
        if day_first is not None:
            return _valid(year, second, first) if day_first else _valid(year, first, second)
        readings = {_valid(year, second, first), _valid(year, first, second)} - {None}
        return readings.pop() if len(readings) == 1 else None
    if match := re.fullmatch(r"(?:(\d\d?)(?:\.|er)? (?:de )?)?([^\W\d]+)\.? (?:de )?(\d{4})", text.lower()):
        for month, name in enumerate(_MONTHS.split(), 1):
            if re.fullmatch(name, match[2]):
                return _valid(int(match[3]), month, int(match[1] or 0))
    if match := _QUARTER.fullmatch(text):
        months = 6 if (match[2] or "").upper() == "H" else 3
        return Moment(int(match[1] or match[5] or 0) or None, (int(match[3] or match[4]) - 1) * months + 1)
    return _with_month_name(text) if _MONTH_NAME.search(text) else None


def _valid(year: int, month: int, day: int) -> Moment | None:
    return Moment(year, month, day) if 1 <= month <= 12 and day <= 31 else None


def _with_month_name(text: str) -> Moment | None:
    from dateutil import parser

    if re.search(r"\d", text) and not _YEAR.search(text):
        return None
    try:
        # What the text leaves out comes from the default, and so differs between the two.
        one, other = (parser.parse(text.replace("_", " "), default=datetime(n, n, n), ignoretz=True) for n in (1, 3))
    except (ValueError, OverflowError):
        return None
    return Moment(one.year if one.year == other.year else None, one.month, one.day if one.day == other.day else 0)


def moments(cells: Collection[str]) -> list[list[Moment]]:
    """Return each way of reading all of these as times: none, one, or two where day and month could be swapped."""
    readings = [[moment(cell, day_first) for cell in cells] for day_first in (True, False)]
    whole = [[time for time in reading if time] for reading in readings if all(reading)]
    if whole and _are_amounts(cells, whole[0]):
        return []
    return whole[:1] if whole[:1] == whole[1:] else whole


def _are_amounts(cells: Collection[str], times: list[Moment]) -> bool:
    """Return whether numbers only happen to read as times, as 5000, 104105 and 3.1416 do: a year, and two months."""
    mixed = all(map(_WHOLE.fullmatch, cells)) and len({time.parts for time in times}) > 1
    decimals = all(re.fullmatch(r"\d+\.\d+", cell) for cell in cells)
    return (mixed or decimals) and not all(time.year in _LIKELY_YEARS for time in times)


def swappable(cells: Collection[str]) -> InputError:
    example = next(cell for cell in cells if moment(cell) is None)
    return InputError(f"Is the day or the month first in {example!r}? Write the dates as 1995-03-01.")


def period_of(cell: str, size: int | None) -> str:
    """Return the name of a cell's period: the cell itself, or the first of `size` years. Raise ValueError otherwise."""
    whole, time = _WHOLE.fullmatch(cell), moment(cell)
    if not size:
        if time and time.day and (_UNIX.fullmatch(cell) or ":" in cell):
            return f"{time.year:04}-{time.month:02}-{time.day:02}"
        return str(int(whole[1])) if whole else cell
    years = [time.year] if time and time.year else [] if whole else [int(year) for year in _YEAR.findall(cell)]
    if len(years) == 1:
        return str(years[0] // size * size)
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        raise ValueError("is not a year or a date. If it is a spreadsheet's serial number, format the column as dates")
    if re.fullmatch(r"\d\d?|\d{6}|.*[-/.' ]\d\d", cell):
        raise ValueError("is not a year or a date. If its year has two digits, which century is it? Write all four")
    raise ValueError("is not a year or a date")


def in_time_order(periods: Collection[str]) -> list[str]:
    """Sort the names of periods by time if all of them are times, and otherwise with their numbers by value.

    >>> in_time_order(["Apr 2020", "Jan 2021", "Feb 2020"]), in_time_order(["week10", "week9"])
    (['Feb 2020', 'Apr 2020', 'Jan 2021'], ['week9', 'week10'])
    """
    names = sorted(periods, key=natural_order)
    orders = [
        [name for _, name in sorted(zip(times, names, strict=True), key=lambda pair: pair[0].years())]
        for times in moments(names)
    ]
    if orders[1:] and orders[0] != orders[1]:
        raise swappable(names)
    return orders[0] if orders else names


def check_centuries(cells: Collection[str]) -> None:
    """Refuse periods whose order hangs on the century of a two-digit year."""
    dates = [cell for cell in cells if re.fullmatch(r"(\d\d?[-/.]){2}\d\d", cell) or _is_short_month(cell)]
    years = sorted(cell for cell in cells if re.fullmatch(r"\d\d", cell))
    wraps = (
        len(years) == len(cells) > 1
        and years[0] < "10"
        and years[-1] > "59"
        and not any("30" <= y < "45" for y in years)
    )
    if dates or wraps:
        raise InputError(f"Which century is the period {(dates or years)[0]!r} in? Write years with four digits.")


def _is_short_month(cell: str) -> bool:
    """Return whether this is like Mar-95, as spreadsheets write a month."""
    match = re.fullmatch(r"(?:\d\d?[- ])?([a-z]{3,9})[- ']+\d\d|Q[1-4][- ']+\d\d", cell, re.IGNORECASE)
    return bool(match and (not match[1] or moment(match[1])))
