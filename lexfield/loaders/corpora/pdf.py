"""A PDF's text layer, without its running heads and page numbers."""

import re
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from lexfield.errors import InputError
from lexfield.loaders.corpora.document import Omissions
from lexfield.loaders.corpora.plain_text import SENTENCE_END
from lexfield.loaders.text import check_unpacked, read_whole
from lexfield.notes import note

SET_APART = 1.6
"""A running head stands at least this many lines' heights from the text."""
_PAGE_NUMBER = re.compile(r"[\W_]*(\d{1,4}|[ivx]{1,6}|(?i:page) \d+( of \d+)?)( ?/ ?\d+)?[\W_]*")


class Line(NamedTuple):
    text: str
    bottom: float
    height: float


def pdf_text(path: Path, omissions: Omissions) -> str:
    import pypdfium2 as pdfium

    pages, pictured, size = [], [], 0
    try:
        with pdfium.PdfDocument(read_whole(path)) as document:
            for page in document:
                pages.append(_lines(page.get_textpage()))
                pictured.append(any(True for _ in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])))
                check_unpacked(path, path.stat().st_size, size := size + sum(len(line.text) for line in pages[-1]))
                page.close()
    except pdfium.PdfiumError as error:
        raise InputError(f"{path} cannot be read as a PDF: {error}") from error
    # The second round finds a running head that stood within a page number.
    bodies = _without_margins(_without_margins(pages, omissions), omissions)
    scans = sum(is_pictured and not body for is_pictured, body in zip(pictured, bodies, strict=True))
    if scans > len(pages) / 2 or not size:
        raise InputError(f"{path} is a scan: its pages have no text layer. Run OCR on it first, as `ocrmypdf` does.")
    if scans:
        note(f"{path.name}: {scans:,} of its {len(pages):,} pages are pictures with no text layer, and are not read.")
    lines = [line.text for body in bodies for line in body]
    width = median(map(len, lines or [""]))
    return "".join(line + ("\n\n" if len(line) < 0.9 * width and SENTENCE_END.search(line) else "\n") for line in lines)


def _lines(page: Any) -> list[Line]:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex as place_of

    lines = []
    # The library joins a line that ends in a hyphen to the next, and marks the place.
    for found in re.finditer(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?", page.get_text_range()):
        _, bottom, _, top = page.get_charbox(max(place_of(page, found.start()), 0), loose=True)
        lines.append(Line(found[0].strip().replace("\ufffe", "-").replace("\t", " "), bottom, top - bottom))
    return lines


def _without_margins(pages: list[list[Line]], omissions: Omissions) -> list[list[Line]]:
    """Drop a page's outermost lines if they are numbers, or if a page nearby has them too, but for their numbers."""
    edges = [{line: re.sub(r"\d+", "0", line.text) for line in _outermost(page)} for page in pages]
    bodies = []
    for number, page in enumerate(pages):
        nearby = [edge.values() for edge in edges[max(number - 2, 0) : number + 3]]
        margin = {
            line
            for line, wording in edges[number].items()
            if _PAGE_NUMBER.fullmatch(line.text) or sum(wording in edge for edge in nearby) > 1
        }
        for line in sorted(margin):
            omissions.add("running heads and page numbers", line.text)
        bodies.append([line for line in page if line not in margin])
    return bodies


def _outermost(page: list[Line]) -> list[Line]:
    """Return the lines at the top and at the foot, if a gap sets them apart."""
    found = []
    for edge in (choose(page, key=lambda line: line.bottom) for choose in (min, max) if page):
        near = [line for line in page if abs(line.bottom - edge.bottom) < SET_APART * edge.height]
        found += near if all(abs(line.bottom - edge.bottom) < edge.height / 2 for line in near) else []
    return found
