"""Plain text: whether its passages are lines or paragraphs, and the words that were broken at line ends."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from lexfield.lexicon.language.tokeniser import BROKEN
from lexfield.loaders.corpora.document import Document

LONGEST_DOCUMENT = 1 << 26
"""Characters. A longer text goes on as a further document, so that no file has to fit in memory."""
WIDEST_WRAP = 200
Lines = Iterable[tuple[int, str]]
"""Lines with their numbers."""
_HYPHENS = {"-": BROKEN, "\u2010": BROKEN, "\u2011": BROKEN, "\u00ad": "", "\u00ac": ""}
"""What each mark at a line's end becomes. A soft hyphen, or OCR's sign for one, never belongs to the word."""
_BREAKS_WORD = r"(?<=[^\W\d_].)[ \t]*\n{}*(?=[^\W\d_])"
SENTENCE_END = re.compile(r"[.!?\u2026\u3002\uff01\uff1f][\"'\u201d\u2019\u00bb)\]]*$")


def stands_in_lines(opening: list[str]) -> bool:
    """Return whether each line is a whole: there are no blank lines, and the text is not wrapped to a width."""
    lines = [line.rstrip() for line in "".join(opening).strip().split("\n")]
    if len(lines) < 2 or not all(lines):
        return False
    width = sorted(map(len, lines))[len(lines) * 19 // 20]
    if width > WIDEST_WRAP:
        return True
    open_ended = [(line, after) for line, after in pairwise(lines) if not SENTENCE_END.search(line)]
    # A few lines show no width, and only wrapping breaks words.
    if (open_ended and len(lines) < 4) or _broken_words("\n".join(lines)) > len(lines) / 50:
        return False
    # Software wraps where the next word would not fit. Print is looser, but it ends sentences within its lines.
    full = sum(len(line) + 1 + len(after.split()[0]) > width for line, after in open_ended)
    running_on = sum(len(line) > 0.7 * width and after.lstrip()[0].islower() for line, after in open_ended)
    has_capitals = any(line != line.lower() for line in lines)
    return max(full, running_on if has_capitals else 0) < (len(lines) - 1) / 2


def mended(text: str, *, over_blank_lines: bool = False) -> str:
    """Join the words that were broken at line ends. In markup, a blank line divides nothing."""
    # A pattern for each mark is ten times as fast as one for all.
    for mark, joint in _HYPHENS.items() if "\n" in text else ():
        if mark in text:
            text = re.sub(mark + _BREAKS_WORD.format(r"\s" if over_blank_lines else r"[ \t]"), joint, text)
    return text


def _broken_words(text: str) -> int:
    return sum(len(re.findall(mark + _BREAKS_WORD.format(r"[ \t]"), text)) for mark in _HYPHENS)


def passages(lines: Lines, by_line: bool) -> Iterator[tuple[int, str]]:
    """Yield each line, or what lies between blank lines, with the number of its first line."""
    held: list[str] = []
    first = size = 0
    for number, line in lines:
        if blank := line.isspace():
            pass
        elif by_line:
            yield number, line
        else:
            first, size = (first, size + len(line)) if held else (number, len(line))
            held.append(line)
        if held and (blank or size > LONGEST_DOCUMENT):
            yield first, mended("".join(held))
            held = []
    if held:
        yield first, mended("".join(held))


def whole_file(name: str, parts: Iterable[tuple[int, str]], metadata: dict[str, str]) -> Iterator[Document]:
    held: list[str] = []
    size = 0
    for _, passage in parts:
        held.append(passage)
        size += len(passage)
        if size > LONGEST_DOCUMENT:
            yield Document(name, held, metadata)
            held, size = [], 0
    yield Document(name, held, metadata)
