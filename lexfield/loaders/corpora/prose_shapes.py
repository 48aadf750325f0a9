"""Lines of a shape that prose does not have. A file with many of them is refused."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lexfield.errors import InputError
from lexfield.loaders.corpora.document import excerpt
from lexfield.loaders.corpora.tagged_text import is_tagged
from lexfield.loaders.corpora.tags import inline_tag

_LINES = 300
_END = 80
"""Only the first lines are looked at, and of a long one only this many characters at each end."""
_LAYOUT = "Say what is not text with --leave-out PATTERN, and where a document starts with --document PATTERN."
_TABLE = "If it is a table with headings, or JSON, name the column of texts with --text-column."
_SPEAKER = r"""(?x) [*-]? (
      \w*[^\W\da-z][\w.'\u2019-]* (?:\ (?:[^\Wa-z][\w.'\u2019-]*|of|van|von|de)){0,3} (?=\ ?(\([^()]*\))?\ ?:(\s|$))
    | [a-z][\w-]* (?=:\s)                                              # A name in a chat
    | (?:Mr?s?\.\ |The\ )? (?!MRS?\.) [A-Z]{3,} (?:\ [A-Z]+)? (?=\.\s|\.?$)      # A name in a play or a record
    | (?!Mrs?\.|Ms\.|Dr\.|St\.|Sra?\.|No\.|Yes\.|Oh\.|Lol\.|Wow\.|Ok\.) [A-Z][a-z]{1,4} (?=\.\ )
    | <(?!user|url|hashtag|number|unk)\w+> (?=\s) )"""
_FIELD = r"""(?x) (
      (?:-\ )? [^\W\d][\w/-]* (?:\ [\w/-]+){0,3} (?=:[ \t]+[^\s"'\u201c\u2018\u00ab])
    | [A-Z]{2,4} (?=\ *-\ ) | [A-Z][A-Z\d] (?=\s.*[a-z\d]|$) )"""
_TIME = r"""(?x)
      \W{0,2} ([\d./-]{6,10},?\ ?T?)? \d{1,2}:\d\d\b | .*\d:\d\d:\d\d[.,]\d | \{\d+\}\{\d+\}
    | .{0,50}[ \[(] \d{1,2}:\d\d(:\d\d)? (\ ?[AP]M)? ([\])]|:?$)"""
_MARKUP = r"""(?x)
      (\(\ ?)+ [A-Z][A-Z\d$=-]*\ (\(|\S+\))                             # A treebank's brackets
    | \\[A-Za-z]+[{\[ ] | [\w.]+\ ?=\ ?["{\d] | \*{4}\ +\*\w | =+\ .*\ =+$ | msg(id|str)\ "
    | \.\.\ [\w-]+:: | \#\+[A-Za-z_]+[:\ ] | :[A-Z]+:(\s|$) | .*:\w+:`
    | @(?i:relation|attribute)\ | (INSERT\ INTO|CREATE\ TABLE)\ \S+\ (VALUES|\()
    | .*(\{\{|\[\[\w[^\]]*\||\|\|\||\+\+\+\$|\ @-@\ )"""


def _take_turns(labels: list[str]) -> set[str]:
    """A transcript has several speakers, and they speak again."""
    return set(labels) if 1 < len(set(labels)) <= len(labels) * 0.75 else set()


def _fill_records(labels: list[str]) -> set[str]:
    """Each record of an export has the same fields in the same order. The labels that open headlines have none."""
    counts, fields = Counter(labels), set[str]()
    for times in set(counts.values()) - {1}:
        alike = [label for label in labels if counts[label] == times]
        record = alike[: len(alike) // times]
        if len(record) > 2 and alike == record * times:
            fields.update(record)
    return fields


class NotProse(InputError):
    """Much of a text would be counted as words, and is none."""

    has_fields = False
    """Whether it is records, whose labels a transcript's layout would take for speakers."""


class LineShape(NamedTuple):
    what: str
    pattern: str
    """It is matched at the start of a line."""
    share: float
    """Of the lines, or else of the paragraphs, this many must have the shape."""
    fewest: int = 2
    labels: Callable[[list[str]], set[str]] | None = None
    """Which of the labels in the pattern's first group count."""
    remedy: str = _LAYOUT


SHAPES = (
    LineShape("the keys of JSON", r'\[?\{\s*"[^"]*"\s*:|"[^"\s]+" ?: ?(\[$|\{$|["\d].*,$)', 0.2, 1, remedy=_TABLE),
    LineShape(
        "a tag", r"</?[A-Za-z$#][^<>]*>$|<[A-Za-z][^<>]*[=#][^<>]*>|.*<\w+ \w+=[^<>]*>|.*</[A-Za-z][\w:-]*>", 0.015
    ),
    LineShape("a tag", r"<[A-Za-z][^<>]*=[^<>]*>$", 0, fewest=1),
    LineShape("a time", _TIME, 0.3, fewest=3),
    LineShape("an id or a label, and a tab", r"(?!\W*(\d{1,3}|[a-z]|[IVXivx]+)[.)]\s)\W?\w[^\t]*\t\s*\S", 0.6),
    LineShape("the label of a field", _FIELD, 0.03, fewest=6, labels=_fill_records),
    LineShape("a speaker's label", _SPEAKER, 0.4, 3, _take_turns),
    LineShape("only a measurement", r"-?\d+\.\d+$", 0.25, fewest=6),
    LineShape("a key in lower case and its value", r"(- )?[a-z_]\w*:(\s|$)", 0.6, fewest=4),
    LineShape("an article's length or number", r"[\d,.]+ (words|mots|Wörter|palabras)$|Document \w{20,}$", 0),
    LineShape(
        "cells of a table",
        r"""("[^"]*"|[^\s,;|"]{1,40})[,;|](?!\s|$|\d{3}\b(?![,;|]))|.*(\S[,;|]|[.!?]@)[^\s"'\u201d\u2019]+$""",
        0.8,
        remedy=_TABLE,
    ),
    LineShape(
        "an id or a number before the text",
        r"(__label__|[A-Z]+:[a-z]|\d{1,3}(?= )|(\w+ +)?(?![@#]|https?:|[\d,]+[.)]?\s)\S*\d|\d{4,})\S*\s+\S",
        0.9,
        fewest=3,
    ),
    LineShape(
        "a word and its tags",
        r"(\S+ +){1,9}(O|[BI]-[A-Z]+|NN[PS]*|VB[DGNPZ]?|DT|IN|JJ|NOUN|VERB|DET|ADP|ADJ)( +\S+)?$",
        0.5,
        fewest=3,
    ),
    LineShape("a publisher's notice", r"\*+.*(Plain Vanilla Electronic|Readable By Both Humans|SMALL PRINT)", 0),
    LineShape("markup", _MARKUP, 0.05),
)


def refuse_unless_prose(text: str, path: Path) -> None:
    """Refuse a text in which many lines have one shape, and show three of them."""
    lines: list[str] = []
    first_lines: list[str] = []
    starts_paragraph = True
    for line in map(str.strip, text.split("\n", 4 * _LINES)[: 4 * _LINES]):
        if line and len(lines) < _LINES:
            lines.append(line if len(line) <= 2 * _END else f"{line[:_END]} ... {line[-_END:]}")
            first_lines += lines[-1:] if starts_paragraph else []
        starts_paragraph = not line
    tagged = is_tagged(" ".join(lines).split())
    for shape in SHAPES:
        pattern = re.compile(shape.pattern)
        matches = {match.string: match for match in map(pattern.match, lines) if match}
        if tagged:
            # Tags are not counted as words, so a shape that only they give a line is none: farmers_NN2 is no id.
            matches = {line: match for line, match in matches.items() if pattern.match(_without_tags(line))}
        # A wrapped paragraph has a label on its first line only.
        for candidates in (lines, first_lines) if matches else ():
            found = [matches[line] for line in candidates if line in matches]
            if shape.labels:
                counted = shape.labels([match[1] for match in found])
                found = [match for match in found if match[1] in counted]
            if len(found) >= max(shape.fewest, shape.share * len(candidates)):
                shown = "".join(f"\n    {excerpt(match.string, 100)}" for match in found[:3])
                error = NotProse(
                    f"{path} does not look like prose. Many of its lines have {shape.what}, which would be counted "
                    f"as words:{shown}\n{shape.remedy}"
                )
                error.has_fields = shape.labels is _fill_records
                raise error


def _without_tags(line: str) -> str:
    return re.sub(r"\S+", lambda run: inline_tag(run[0])[0], line)
