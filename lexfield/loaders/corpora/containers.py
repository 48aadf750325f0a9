"""The text of a Word, OpenDocument, EPUB or PDF file, with a blank line after each paragraph."""

import posixpath
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from lexfield.errors import InputError
from lexfield.loaders.archives import open_member, open_zip
from lexfield.loaders.corpora import trees
from lexfield.loaders.corpora.document import Omissions, filled
from lexfield.loaders.corpora.keys import XmlKeys
from lexfield.loaders.corpora.markup import MarkupReader
from lexfield.loaders.corpora.pdf import pdf_text
from lexfield.loaders.layouts.layout import find_layout
from lexfield.loaders.text import check_unpacked, format_suffix, reading

Member = Callable[[str], bytes]


def contained_text(path: Path, omissions: Omissions) -> tuple[str, dict[str, str]]:
    """Return a file's text, and what it says of itself."""
    if (ending := format_suffix(path)) == ".pdf":
        return pdf_text(path, omissions), {}
    with reading(path), open_zip(path) as archive:
        size = 0

        def member(name: str) -> bytes:
            nonlocal size
            if name not in archive.NameToInfo:
                raise InputError(f"{path} lacks {name}, so it is no whole {ending} file. Save it again, or as text.")
            check_unpacked(path, path.stat().st_size, size := size + archive.getinfo(name).file_size)
            with open_member(path, archive, archive.getinfo(name)) as stream:
                return stream.read(trees.LARGEST + 1)

        if ending == ".epub":
            return _book(path, member, omissions)
        if ending == ".odt":
            return _shown(path, trees.xml_tree(path, member("content.xml")), "open-document", omissions), {}
        return _word_text(trees.xml_tree(path, member("word/document.xml"))), {}


def _shown(path: Path, root: trees.Element, layout: str, omissions: Omissions) -> str:
    return MarkupReader(path, root, find_layout(layout).checked(XmlKeys), omissions).as_text()


def _word_text(root: trees.Element) -> str:
    marks = {"p": "\n\n", "tab": " ", "br": "\n", "noBreakHyphen": "-"}
    etree.strip_elements(root, "Fallback", "moveFrom", "pPr", "oMath", "txBody")
    text = "".join(marks.get(node.tag) or node.text or "" for node in root.iter("t", *marks))
    return text.replace("\u00a0", " ").strip() + "\n"


def _book(path: Path, member: Member, omissions: Omissions) -> tuple[str, dict[str, str]]:
    """Its package lists the pages in their order, and marks those that are not part of the reading."""
    place = trees.xml_tree(path, member("META-INF/container.xml")).xpath("string(//rootfile/@full-path)")
    package = trees.xml_tree(path, member(place))
    pages = {item.get("id"): item.get("href", "") for item in package.xpath("manifest/item[not(@properties = 'nav')]")}
    parts = []
    for page in filter(None, map(pages.get, package.xpath("spine/itemref[not(@linear = 'no')]/@idref"))):
        try:
            text = member(posixpath.normpath(posixpath.join(posixpath.dirname(place), unquote(page)))).decode(
                "utf-8-sig"
            )
        except UnicodeError as error:
            raise InputError(
                f"{path}: {page} is not UTF-8 text. A book with copy protection cannot be read."
            ) from error
        parts.append(_shown(path, trees.html_tree(path, text), "epub-page", omissions))
    about = {"title": "title", "author": "creator", "language": "language"}
    return "".join(parts), filled({name: package.findtext(f"metadata//{tag}") for name, tag in about.items()})
