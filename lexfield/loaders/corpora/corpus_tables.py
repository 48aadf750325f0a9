"""Corpora with a document in each row: CSV, TSV, workbooks and data frames."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from lexfield.errors import InputError, some
from lexfield.loaders.binary_tables import is_binary_table
from lexfield.loaders.cells import find_delimiter, lines_divided
from lexfield.loaders.corpora.document import Document, Omissions, filled
from lexfield.loaders.corpora.patterned import unescaped
from lexfield.loaders.corpora.plain_text import mended
from lexfield.loaders.layouts.patterns import Pattern
from lexfield.loaders.lists.sheets import HEADER_WITHIN, Row, read_sheet
from lexfield.loaders.text import check_unpacked, open_text
from lexfield.words import normalise

LONGEST_ROW = 20_000_000
"""Characters. The longest novels have half as many."""
_HTML_TAG = re.compile(r"</?(?:br|p|div|span|a|b|i|em|strong|ul|ol|li)(?:\s+[\w-]+=[^<>]*)?\s*/?>", re.IGNORECASE)


def bounded_lines(file: TextIO, path: Path) -> Iterator[str]:
    """Yield a table's lines, and refuse one that would fill the memory before it has."""
    number, size, packed = 0, 0, path.stat().st_size
    while text := file.readline(LONGEST_ROW + 1):
        number += 1
        check_unpacked(path, packed, size := size + len(text))
        if len(text) > LONGEST_ROW:
            raise InputError(f"{path}, line {number}: it is over the limit of {LONGEST_ROW:,} characters for a row.")
        yield text


def table_documents(path: Path, name: str, encoding: str | None, column: str, notes: list[str]) -> Iterator[Document]:
    if not is_binary_table(path):
        return delimited_documents(path, name, encoding, column)
    sheet = read_sheet(path, comments=True)
    notes += sheet.notes
    if (found := sheet.header([normalise(column)])) is None:
        raise _no_header(path, column, sheet.rows[:HEADER_WITHIN])
    return _row_documents(name, found[0], found[1][0], iter(sheet.below(found[0])))


def below_headings(rows: Iterator[Document], last: str, omissions: Omissions) -> Iterator[Document]:
    """Leave out the first rows, down to the last of them that has a cell of this pattern."""
    first = list(islice(rows, 3))
    marked = (
        at
        for at, row in enumerate(first, 1)
        if any(map(Pattern(last).fullmatch, [*row.passages, *row.metadata.values()]))
    )
    count = max(marked, default=0) if last else 0
    for row in first[:count]:
        omissions.add("further rows of headings", row.passages[0])
    return chain(first[count:], rows)


def delimited_documents(path: Path, name: str, encoding: str | None, column: str) -> Iterator[Document]:
    csv.field_size_limit(LONGEST_ROW)
    with open_text(path, encoding) as file:
        lines, opening = bounded_lines(file, path), []
        for start, text in enumerate(islice(lines, HEADER_WITHIN), 1):
            delimiter = find_delimiter([text])
            # Where a header has one column, only the file's name tells the delimiter.
            if not lines_divided([text], delimiter):
                delimiter = "\t" if ".tsv" in name.lower() or "\t" in text else ","
            header = Row(start, next(csv.reader([text], delimiter=delimiter), []))
            opening.append(header)
            if (place := header.find([normalise(column)])) is not None:
                return (yield from _row_documents(name, header, place, _rows(path, lines, delimiter, header)))
        raise _no_header(path, column, opening)


def _no_header(path: Path, column: str, opening: list[Row]) -> InputError:
    first = next((row.cells for row in opening if len(row.cells) > 1), opening[0].cells if opening else [])
    names = some(cell[:30] for cell in first) or "none, since it is empty"
    return InputError(f"{path} has no header with {column!r}. Its columns: {names}.")


def _rows(path: Path, file: Iterator[str], delimiter: str, header: Row) -> Iterator[Row]:
    line, ahead = header.line + 1, next(file, None)
    while (text := ahead) is not None:
        ahead, taken = next(file, None), 1
        try:
            if delimiter == "\t" and _has_bare_quotes(text, ahead, len(header.cells)):
                cells = text.rstrip("\n").split("\t")
            else:
                lines = chain([text], [] if ahead is None else [ahead], file)
                reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
                cells, taken = next(reader), reader.line_num
            if any(cell.strip() for cell in cells[len(header.cells) :]):
                raise csv.Error("it has more cells than the header")
        except csv.Error as error:
            advice = f"A text with {delimiter!r} or a quote needs quotes."
            if "field limit" in str(error):
                advice = f"A cell has a limit of {LONGEST_ROW:,} characters. Look for an unclosed quotation mark."
            raise InputError(f"{path}, line {line}: {error}. {advice}") from error
        if any(cell.strip() for cell in cells) and cells != header.cells:
            if len(cells) <= header.filled[-1]:
                raise InputError(
                    f"{path}, line {line}: it has fewer cells than the header. A text with a line break needs quotes."
                )
            yield Row(line, cells)
        line += taken
        if taken > 1:
            ahead = next(file, None)


def _has_bare_quotes(text: str, ahead: str | None, width: int) -> bool:
    """Return whether a line of a TSV is a whole row whose quotation marks are text. Many tools write them so."""
    if '"' not in text or text.count("\t") != width - 1:
        return False
    try:
        next(csv.reader([text], delimiter="\t", strict=True, skipinitialspace=True))
    except csv.Error as error:
        # An open quote may begin a cell of several lines, but not if the next line is a row of its own.
        return "unexpected end" not in str(error) or ahead is None or ahead.count("\t") == width - 1
    return False


def _row_documents(name: str, header: Row, place: int, rows: Iterator[Row]) -> Iterator[Document]:
    columns = {column: heading for column, heading in headings(header).items() if column != place}
    for row in rows:
        yield row_document(name, row.line, row.cell(place), {key: row.cell(column) for column, key in columns.items()})


def headings(header: Row) -> dict[int, str]:
    """Return a distinct name for each column that has a heading."""
    names: dict[int, str] = {}
    for column, cell in enumerate(header.cells):
        if heading := cell.strip().rstrip(":*"):
            names[column] = f"{heading}_{column + 1}" if heading in names.values() else heading
    return names


def row_document(name: str, line: int, text: str, cells: dict[str, str]) -> Document:
    metadata = filled(cells)
    text = unescaped(_HTML_TAG.sub(" ", text.replace("\0", " ")))
    return Document(metadata.get("id", f"{name}:{line}"), [mended(text)], metadata, line=line)


def with_own_id(document: Document) -> Document:
    """Give a row the id in a column headed ID, in any letter case."""
    own = next((cell for heading, cell in document.metadata.items() if heading.lower() == "id"), document.id)
    return document if own == document.id or "id" in document.metadata else replace(document, id=own)
