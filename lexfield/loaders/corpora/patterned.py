"""Text that a layout divides and cleans with regular expressions."""

import html
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice

from lexfield.loaders.corpora import mail, plain_text
from lexfield.loaders.corpora.blocks import OPENING, Block, first_lines
from lexfield.loaders.corpora.document import Document, Omissions, filled
from lexfield.loaders.corpora.keys import Several, TextKeys, listed
from lexfield.loaders.layouts.patterns import Match, Pattern

_GAP = "\x1f"
"""Stands where text was left out. It counts as a space, and tells an emptied line from one that was blank."""
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)=(?:"([^"]*)"|'([^']*)'|([^\s"'<>/]+))""")
_LABELLED = re.compile(r"^([^\W\d][\w -]{0,40}):[ \t]*(.*(?:\n(?![\w -]{1,40}:).+)*)", re.MULTILINE)
_QUOTED = re.compile(r"""^(["'])([^"]*)\1\s*$""")
_ENTITY = re.compile(r"&(?:amp;)*#?\w{1,32};")
Part = tuple[int, Match | None, str]
"""A document's line, the match that starts it, and the text after that."""


def attributes(tag: str) -> dict[str, str]:
    """Return the attributes of a tag in a format that only looks like XML.

    >>> attributes('<doc id=1 title="Q&amp;A">')
    {'id': '1', 'title': 'Q&A'}
    """
    return filled({name: html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)})


def unescaped(text: str) -> str:
    """Turn &amp; and the like into characters, even where they were escaped twice."""
    return _ENTITY.sub(lambda match: html.unescape(re.sub("^&(amp;)+(?=.)", "&", match[0])), text)


class TextBounds:
    """Empties what is not between a mark that opens the text and one that closes it, for each text in a file."""

    def __init__(self, after: str, until: str, omissions: Omissions) -> None:
        self._marks = {False: after and Pattern(after), True: until and Pattern(until)}
        self._inside, self._omissions = not after, omissions

    def within(self, text: str) -> str:
        kept = []
        while text:
            pattern = self._marks[self._inside]
            mark = pattern.search(text) if pattern else None
            end = len(text) if mark is None else mark.start() if self._inside else mark.end()
            # Two marks that match in one place would take turns for ever.
            end = end or int(self._inside)
            part, text = text[:end], text[end:]
            if not self._inside:
                self._omissions.add("what stands before or after the text", part)
            kept.append(part if self._inside else _emptied(part))
            self._inside ^= mark is not None
        return "".join(kept)


@dataclass
class TextReader:
    """Reads one file of text by its layout."""

    keys: TextKeys
    name: str
    omissions: Omissions

    def __post_init__(self) -> None:
        self._omitted = [(what, Pattern(text)) for what, text in self.keys.omitted]
        self._bounds = TextBounds(self.keys.text_after, self.keys.text_until, self.omissions)

    def prose(self, blocks: Iterator[Block], one_per_line: bool) -> tuple[plain_text.Lines, dict[str, str], bool]:
        """Return the passages of a text with no marked documents, its metadata, and whether they are its lines."""
        number, raw = next(blocks, (1, ""))
        first, metadata = self.cleaned(self._bounds.within(raw))
        rest = ((number, self.cleaned(self._bounds.within(text))[0]) for number, text in blocks)
        by_line = one_per_line or self._stands_in_lines(first)
        lines = (line for number, text in chain([(number, first)], rest) for line in self._lines(number, text))
        return plain_text.passages(lines, by_line), _found_in(raw[:OPENING], self.keys.fields) | metadata, by_line

    def documents(self, blocks: Iterable[Block]) -> Iterator[Document]:
        """Yield a document for each match of the layout's `document`, and one for any text before the first."""
        parts = self._joined(self._parts((number, self._bounds.within(text)) for number, text in blocks))
        first = list(islice(parts, 2))
        of_file = _found_in(first[0][2][:OPENING], self.keys.file_fields)
        for number, start, raw in chain(first, parts):
            # A file in which no document starts is one document, and has no preamble.
            if not (start or self.keys.before_first) and len(first) > 1:
                self.omissions.add("what stands before the first document", raw)
                continue
            text, metadata = self.cleaned(raw)
            metadata = (
                of_file | _found_in((start[0] if start else "") + raw, self.keys.fields) | metadata | _groups(start)
            )
            if self.keys.passages == "whole":
                text = "\n".join(line for line in text.split("\n") if line.strip())
            passages = [text for _, text in plain_text.passages(self._lines(1, text), self._stands_in_lines(text))]
            own = metadata.get("id", f"{self.name}:{number}" if start else self.name)
            yield Document(own, passages, metadata, line=number)

    def cleaned_row(self, row: Document) -> Document:
        """Apply the layout's fields, and what it leaves out, to the text in one row of a table."""
        if not (self._omitted or self.keys.fields or self.keys.within_words):
            return row
        text, metadata = self.cleaned(row.passages[0])
        metadata = _found_in(row.passages[0], self.keys.fields) | metadata | row.metadata
        return replace(row, passages=[text.replace(_GAP, " ")], metadata=metadata)

    def left_over(self, opening: str) -> str:
        """Return what would be taken for running text."""
        parts = list(islice(self._parts([(1, self._bounds.within(opening))]), 500))
        return "\n\n".join(
            self.cleaned(text)[0] for _, _, text in parts[not self.keys.before_first and len(parts) > 1 :]
        )

    def cleaned(self, text: str) -> tuple[str, dict[str, str]]:
        """Return a text without what is left out, and the metadata in that. Lines keep their numbers."""
        text, metadata = mail.decoded(text) if self.keys.mime else (text, {})
        found = [(what, match) for what, pattern in self._omitted for match in pattern.matches(text) if match[0]]
        kept, place = [], 0
        for what, match in sorted(found, key=lambda each: (each[1].start(), -each[1].end())):
            metadata = _groups(match) | metadata
            if match.end() > place:
                self.omissions.add(what, match[0])
                kept += [text[place : match.start()], _emptied(text[max(place, match.start()) : match.end()])]
                place = match.end()
        text = "".join([*kept, text[place:]])
        return Pattern(self.keys.within_words).erased(text) if self.keys.within_words else text, metadata

    def _joined(self, parts: Iterator[Part]) -> Iterator[Part]:
        for _, run in groupby(parts, lambda part: _groups(part[1]).get(self.keys.join) or object()):
            (number, start, raw), *rest = run
            yield number, start, "".join([raw, *(text for _, _, text in rest)])

    def _parts(self, blocks: Iterable[Block]) -> Iterator[Part]:
        pattern = Pattern(self.keys.document) if self.keys.document not in ("", "file") else None
        number, start, held, is_first = 1, None, "", True
        for _, text in blocks:
            # The last document goes on in this block. Its start is kept before it, so that ^ sees a line's middle.
            before = start[0] if start else ""
            held, place = before + held + text, len(before)
            for following in pattern.matches(held, place) if pattern else ():
                if following.end() > place or is_first:
                    yield number, start, held[place : following.start()]
                    number += (start[0] if start else "").count("\n") + held.count("\n", place, following.start())
                    start, place = following, following.end()
            held, is_first = held[place:], False
            if len(held) > plain_text.LONGEST_DOCUMENT:
                yield number, start, held
                number, held = number + held.count("\n"), ""
        yield number, start, held

    def _stands_in_lines(self, text: str) -> bool:
        if self.keys.passages:
            return self.keys.passages == "lines"
        return plain_text.stands_in_lines([line for line in first_lines(text) if line.strip() or _GAP not in line])

    def _lines(self, number: int, text: str) -> plain_text.Lines:
        lines = enumerate(io.StringIO(text.replace(_GAP, " ")), number)
        return ((place, unescaped(line)) for place, line in lines) if self.keys.entities and "&" in text else lines


def _emptied(text: str) -> str:
    return f"{_GAP}\n" * text.count("\n") + ("" if text.endswith("\n") else _GAP)


def _found_in(text: str, fields: dict[str, Several]) -> dict[str, str]:
    metadata: dict[str, str] = {}
    for name, pattern in ((name, pattern) for name, patterns in fields.items() for pattern in listed(patterns)):
        if name not in metadata and (match := Pattern(pattern).search(text)):
            metadata |= filled({name: match[1] if match.groups() else match[0]})
    return metadata


def _groups(match: Match | None) -> dict[str, str]:
    """Return a match's named groups as metadata. The groups `attributes` and `labels` each hold several fields."""
    groups = match and match.groupdict()
    if not groups:
        return {}
    labelled = {
        name.lower(): _QUOTED.sub(r"\2", value) for name, value in _LABELLED.findall(groups.pop("labels", None) or "")
    }
    return attributes(groups.pop("attributes", None) or "") | filled(labelled | groups)
