"""Dictionaries in LIWC's .dic format: numbered categories between two lines of %, and then the entries."""

import re
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.lexicon.dictionary import Dictionary
from lexfield.loaders.lists.sheets import read_lines
from lexfield.notes import note

_CATEGORY = re.compile(r"(\d+)[\s,;]+(.+)")
_CONDITION = re.compile(r"(?:<[^<>\t]*>|\([\d ]*\))\d+(?:/(\d+))?")
"""LIWC 2007's `<of>131/125`: one category beside certain words, and after the stroke the one that holds otherwise."""
_CONTEXT = re.compile(r"\(\w[\w' *]*\) | \(\w[\w' *]*\)")
"""LIWC 2015's `(to) like`."""


def read_liwc(path: Path, encoding: str | None) -> Dictionary:
    """Return a .dic file's categories. An entry that is listed twice is in the categories of both lines."""
    lines = [(number, line.strip()) for number, line in enumerate(read_lines(path, encoding), 1) if line.strip()]
    marks = [place for place, (_, line) in enumerate(lines) if line.rstrip(",;") == "%"]
    if len(marks) < 2:
        raise InputError(f"{path} is not a LIWC dictionary, which lists its categories between two lines of %.")
    names = _categories(path, lines[marks[0] + 1 : marks[1]])
    categories: dict[str, dict[str, float]] = {name: {} for name in names.values()}
    conditional = []
    for number, line in lines[marks[1] + 1 :]:
        if line == "%" or (line.startswith(("#", "//")) and "\t" not in line):
            continue
        plain = _CONDITION.sub(lambda found: found[1] or "", line).strip()
        if plain != line or _CONTEXT.search(line):
            conditional.append(line.partition("\t")[0])
        entry, codes = _entry(plain)
        if not codes and plain == line:
            raise InputError(f"{path}, line {number}: expected a word, a tab and the numbers of its categories.")
        for code in [] if _CONTEXT.search(entry) else codes:
            if code not in names:
                raise InputError(f"{path}, line {number}: {entry!r} is in category {code}, which is not defined.")
            categories[names[code]][entry] = 1.0
    if conditional:
        note(f"{path.name}: rules that depend on neighbouring words are not applied, for {some(conditional)}.")
    if not any(categories.values()):
        raise InputError(f"{path} has no words below its categories.")
    return Dictionary(categories, liwc=True)


def _categories(path: Path, lines: list[tuple[int, str]]) -> dict[int, str]:
    names: dict[int, str] = {}
    for number, line in lines:
        if line.startswith(("#", "//")):
            continue
        found = _CATEGORY.fullmatch(line)
        if not found or int(found[1]) in names:
            raise InputError(f"{path}, line {number}: expected a category's own number, a tab and its name.")
        names[int(found[1])] = found[2].strip('",; ')
    return names


def _entry(line: str) -> tuple[str, list[int]]:
    """Divide a line at its first tab, so that a phrase may end in a number, or else before its closing numbers.

    >>> _entry("catch 22\\t1\\t03"), _entry("kind of   1 3")
    (('catch 22', [1, 3]), ('kind of', [1, 3]))
    """
    entry, tab, rest = line.partition("\t")
    if not tab:
        entry = re.split(r"[\s,;]+(?=\d[\d\s,;]*$)", line, maxsplit=1)[0]
        rest = line[len(entry) :]
    codes = re.split(r"[\s,;]+", rest.strip(" \t,;"))
    return entry.strip().strip('"'), list(map(int, codes)) if all(map(str.isdecimal, codes)) else []
