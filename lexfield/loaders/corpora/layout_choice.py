"""Which layout a file of a corpus has, and why."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from lexfield.loaders.corpora.blocks import first_lines
from lexfield.loaders.corpora.treebanks import is_treebank
from lexfield.loaders.corpora.vertical import has_token_lines
from lexfield.loaders.layouts.layout import Layout, recognise
from lexfield.loaders.text import format_suffix

XML, HTML, VERTICAL = (".xml", ".tei"), (".html", ".htm", ".xhtml"), (".vrt", ".vert", ".wlp")
TEXT_SIGNATURE = 1 << 16
"""The characters in which the signature of a text is looked for. Markup may have a long header."""


class Choice(NamedTuple):
    layout: Layout
    why: str


def choose(path: Path, opening: str, layouts: Mapping[str, Layout]) -> Choice:
    """Return the layout that a file's name, its columns or a signature shows, and otherwise `prose`."""
    ending = format_suffix(path)
    lines = first_lines(opening) if ending not in (*XML, *HTML) and "\t" in opening else []
    if ending == ".conllu" or is_treebank(lines):
        return Choice(layouts["conllu"], "It has the name or the columns of CoNLL-U.")
    if ending in VERTICAL or has_token_lines(lines):
        plain = Choice(layouts["vertical"], "It has a token on each line.")
    elif language := markup_language(ending, opening):
        plain = Choice(layouts[language], f"It is {language.upper()} with no layout's signature.")
    else:
        plain = Choice(layouts["prose"], "It has no layout's signature, and looks like prose.")
        opening = opening[:TEXT_SIGNATURE]
    layout = recognise(opening, path, [each for each in layouts.values() if each.kind == plain.layout.kind])
    return Choice(layout, "Its name or its opening shows this.") if layout else plain


def markup_language(ending: str, opening: str) -> str | None:
    start = opening[:1000].lstrip().lower()
    if ending in HTML or re.match(r"(<\?.*?\?>\s*)*<(!doctype )?html", start, re.DOTALL):
        return "html"
    return "xml" if ending in XML or start.startswith(("<?xml", "<tei")) else None
