"""Lines of a shape that prose does not have. A file with many of them is not read as prose unless the user insists."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lexfield.errors import InputError
from lexfield.loaders.corpora.document import excerpt

_LOOKED_AT = 300
"""Characters of each line."""
_LEAVE_OUT = "Say what is not text with --leave-out PATTERN, and where a document starts with --document PATTERN"
_TABLE = "If it is a table with headings, name the column of texts with --text-column"
_NAME = r"\w*[^\W\da-z][\w.'\u2019-]*(?: (?:[^\Wa-z][\w.'\u2019-]*|of|van|von|de))"


def _take_turns(labels: Counter[str]) -> set[str]:
    """A transcript has several speakers, and they speak again."""
    return set(labels) if 1 < len(labels) <= labels.total() * 0.75 else set()


def _fill_records(labels: Counter[str]) -> set[str]:
    """Each record of an export has the same fields, so several labels occur equally often."""
    equal = Counter(labels.values())
    return {label for label, times in labels.items() if times > 1 and equal[times] > 2}


class Shape(NamedTuple):
    what: str
    pattern: str
    """It is matched at the start of a line."""
    share: float
    """Of the lines, or else of the paragraphs, this many must have the shape."""
    remedy: str
    fewest: int = 2
    labels: Callable[[Counter[str]], set[str]] | None = None
    """Which of the labels in the pattern's first group count."""


SHAPES = (
    Shape("a JSON object", r'\[?\{\s*"[^"]*"\s*:|"[^"\s]+"\s*: ?["\[{\d].*[,\[{]$', 0.5, _TABLE, fewest=1),
    Shape(
        "a tag",
        r"</?[A-Za-z$#][^<>]*>$|<[A-Za-z][^<>]*[=#][^<>]*>|.*</[A-Za-z][\w:-]*>",
        0.03,
        f"For XML, use --layout xml. Otherwise: {_LEAVE_OUT.lower().replace('pattern', 'PATTERN')}",
    ),
    Shape(
        "a time",
        r"\W{0,2}([\d./-]{6,10},? ?T?)?\d{1,2}:\d\d\b|.*\d:\d\d:\d\d[.,]\d|.{0,50}[ \[(]\d{1,2}:\d\d(:\d\d)?[\])]?:?$"
        r"|.{0,50}[\[(]\d{1,2}:\d\d(:\d\d)?[\])]|\{\d+\}\{\d+\}",
        0.3,
        f"Try --layout interview or --layout subtitles. {_LEAVE_OUT}",
        fewest=3,
    ),
    Shape(
        "an id or a label, and a tab",
        r"(?!\W*(\d{1,3}|[a-z]|[IVXivx]+)[.)]\s)\W?\w[^\t]{0,80}\t+ *\S",
        0.6,
        f"If each is an id and a text, use --layout id-and-text. {_TABLE}",
    ),
    Shape(
        "a speaker's label",
        rf"[*-]?({_NAME}{{0,3}}(?= ?(\([^()]*\))? ?:(\s|$))|[A-Z]{{3,}}(?: [A-Z]+)?(?=\.(\s|$)))",
        0.4,
        "For a transcript or a play, use --layout speakers",
        fewest=3,
        labels=_take_turns,
    ),
    Shape(
        "the label of a field",
        r"([^\W\d][\w/-]*(?: [\w/-]+){0,3}(?=:[ \t]+[^\s\"'\u201c\u2018\u00ab])"
        r"|[A-Z]{2,4}(?= *- )|[A-Z][A-Z\d](?=\s.*[a-z\d]|$))",
        0.15,
        _LEAVE_OUT,
        fewest=6,
        labels=_fill_records,
    ),
    Shape("cells of a table", r"""("[^"]*"|[^\s,;|"]{1,40})[,;|](?!\s|$|\d{3}\b(?![,;|]))""", 0.8, _TABLE),
    Shape("an id before the text", r"(__label__\S+|(?=\S*\d{2})\w[\w.:/-]{3,}\w) +\S", 0.9, _LEAVE_OUT, fewest=3),
    Shape(
        "a word and its tags",
        r"(\S+ +){1,9}(O|[BI]-[A-Z]+|NN[PS]*|VB[DGNPZ]?|DT|IN|JJ|NOUN|VERB|DET|ADP|ADJ)( +\S+)?$",
        0.5,
        "Put tabs between the columns, and use --layout vertical",
        fewest=3,
    ),
    Shape(
        "markup",
        r"(\( ?)+[A-Z][\w$=-]* (\(|\S+\))|\\[A-Za-z]+[{\[ ]|[\w.]+ = \S|\*{4} +\*\w|\{\{|\{\||@\w+\{|\S+ \+\+\+\$",
        0.2,
        _LEAVE_OUT,
    ),
)


def refuse_unless_prose(text: str, path: Path, layout: str) -> None:
    """Refuse a text in which many lines have one shape, and show three of them."""
    paragraphs = [
        [line.strip()[:_LOOKED_AT] for line in paragraph.split("\n") if line.strip()]
        for paragraph in re.split(r"\n\s*\n", text.strip())
    ]
    lines = [line for paragraph in paragraphs for line in paragraph][:2000]
    # A wrapped paragraph has a label on its first line only.
    first_lines = [paragraph[0] for paragraph in paragraphs[:2000] if paragraph]
    for shape in SHAPES:
        for candidates in (lines, first_lines):
            found = _having(shape, candidates)
            if len(found) >= max(shape.fewest, shape.share * len(candidates)):
                shown = "".join(f"\n    {excerpt(line, 100)}" for line in found[:3])
                raise InputError(
                    f"{path} does not look like prose. Many of its lines have {shape.what}, which would be counted "
                    f"as words:{shown}\n{shape.remedy}. To read it as it is, use --layout {layout}."
                )


def _having(shape: Shape, lines: list[str]) -> list[str]:
    matches = list(filter(None, map(re.compile(shape.pattern).match, lines)))
    if shape.labels:
        counted = shape.labels(Counter(match[1] for match in matches))
        matches = [match for match in matches if match[1] in counted]
    return [match.string for match in matches]
