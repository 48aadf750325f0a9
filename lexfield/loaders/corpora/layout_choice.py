"""Which layout a file of a corpus has, and why."""

import re
from dataclasses import dataclass
from pathlib import Path

from lexfield.loaders.corpora.blocks import first_lines
from lexfield.loaders.corpora.treebanks import is_treebank
from lexfield.loaders.corpora.vertical import has_token_lines
from lexfield.loaders.layouts.layout import Layout, find_layout, recognise
from lexfield.loaders.text import format_suffix

XML, HTML, VERTICAL = (".xml", ".tei"), (".html", ".htm", ".xhtml"), (".vrt", ".vert", ".wlp")
_TEXT_SIGNATURE = 1 << 16
"""The characters in which the signature of a text is looked for. Markup may have a long header."""


@dataclass(frozen=True)
class Choice:
    layout: Layout
    why: str


def choose(path: Path, opening: str) -> Choice:
    """Return the layout that a file's name, its columns or a signature shows, and otherwise `prose`."""
    ending = format_suffix(path)
    lines = first_lines(opening) if ending not in (*XML, *HTML, ".docx") and "\t" in opening else []
    if ending == ".conllu" or is_treebank(lines):
        return Choice(find_layout("conllu"), "It has the name or the columns of CoNLL-U.")
    if ending in VERTICAL or has_token_lines(lines):
        kind, plain = "tokens", Choice(find_layout("vertical"), "It has a token on each line.")
    elif language := markup_language(ending, opening):
        kind, plain = "xml", Choice(find_layout(language), f"It is {language.upper()} with no layout's signature.")
    else:
        kind, plain = "text", Choice(find_layout("prose"), "It has no layout's signature, and looks like prose.")
    if layout := recognise(opening[:_TEXT_SIGNATURE] if kind == "text" else opening, [kind], path):
        return Choice(layout, "Its opening has this layout's signature.")
    return plain


def markup_language(ending: str, opening: str) -> str | None:
    start = opening[:1000].lstrip().lower()
    if ending in HTML or re.match(r"(<\?.*?\?>\s*)*<(!doctype )?html", start, re.DOTALL):
        return "html"
    return "xml" if ending in XML or start.startswith(("<?xml", "<tei")) else None
