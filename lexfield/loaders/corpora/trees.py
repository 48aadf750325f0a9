"""Parse XML and HTML, and search them. Nothing that a file points to is fetched or expanded."""

import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from lxml import etree

from lexfield.errors import InputError
from lexfield.loaders.corpora.blocks import without_nul
from lexfield.loaders.layouts.patterns import Pattern
from lexfield.loaders.text import ENCODING_HINT, open_packed, open_text

LARGEST = 200 << 20
"""The most bytes of one unpacked XML or HTML file. Its tree takes several times as much memory."""
SECONDS = 10
"""For a layout's searches in one file. A large file gets longer."""
Element = Any
Found = TypeVar("Found")
_PREDICATE = re.compile(r"""("[^"]*"|'[^']*'|\[\d+\])|\[""")


def tree_of(path: Path, encoding: str | None, *, is_html: bool) -> Element:
    if is_html:
        with open_text(path, encoding) as text:
            return html_tree(path, text.read(LARGEST + 1))
    with open_packed(path) as file:
        return xml_tree(path, file.read(LARGEST + 1), encoding)


def xml_tree(path: Path, data: bytes, encoding: str | None = None) -> Element:
    """Return a file's root. Its elements lose their namespaces, so that a layout can name them plainly."""
    _check_size(path, len(data))
    parser = etree.XMLParser(resolve_entities=False, no_network=True, encoding="utf-8" if encoding else None)
    try:
        root = etree.fromstring((data.decode(encoding).encode() if encoding else data).lstrip(), parser)
    except UnicodeError as error:
        raise InputError(f"{path}: this is not {encoding} text. {ENCODING_HINT}") from error
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: this is not well-formed XML ({error.msg}).") from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def html_tree(path: Path, text: str) -> Element:
    _check_size(path, len(text))
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    # XHTML closes empty elements in a way that HTML does not know, so that all the rest would be a title or a script.
    text = re.sub(r"(?i)<(title|script|style|a)\b([^<>]*)/>", r"<\1\2></\1>", without_nul(text, path, 1))
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    if fatal := parser.error_log.filter_from_fatals():
        raise InputError(f"{path}, line {fatal[0].line}: this HTML cannot be read ({fatal[0].message.strip()}).")
    return etree.Element("html") if root is None else root


class Searches:
    """Runs a layout's XPaths on one tree. They may be anybody's, so together they have a limited time."""

    def __init__(self, root: Element, path: Path) -> None:
        self._path, self._compiled = path, dict[str, Any]()
        self._seconds = SECONDS + root.xpath("count(//*)") / 10_000
        self._deadline = time.monotonic() + self._seconds

    def in_time(self, work: Callable[[], Found]) -> Found:
        """Return what some searches give. libxml2 cannot be interrupted, so they run in a thread that can be left."""
        answer: Future[Found] = Future()

        def run() -> None:
            try:
                answer.set_result(work())
            except Exception as error:
                answer.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            return answer.result(self._seconds)
        except TimeoutError:
            raise InputError(f"The layout's XPaths take too long on {self._path}. Make them simpler.") from None

    def find(self, xpath: str, node: Element) -> list[Any]:
        """Return the elements, attributes or one value that an XPath gives."""
        try:
            if xpath not in self._compiled:
                # Each condition looks at the clock first, which ends most searches that were left behind.
                timed = _PREDICATE.sub(lambda match: match[1] or "[in-time()][", xpath)
                functions = {(None, "in-time"): self._check, (None, "match"): _match}
                self._compiled[xpath] = etree.XPath(timed, regexp=False, extensions=functions)
            found = self._compiled[xpath](node)
        except (etree.XPathError, ValueError, TypeError) as error:
            raise InputError(f"{xpath!r} is not an XPath ({error}). Write element names without a prefix.") from error
        return found if isinstance(found, list) else [found]

    def elements(self, xpath: str, node: Element) -> list[Element]:
        """Return the elements that an XPath gives. A bare name stands for every element of that name."""
        if re.fullmatch(r"[^\W\d][\w.-]*", xpath):
            return list(node.iter(xpath))
        found = self.find(xpath, node)
        if not all(etree.iselement(each) and isinstance(each.tag, str) for each in found):
            raise InputError(f"The XPath {xpath!r} must give elements, and not their text or attributes.")
        return found

    def _check(self, _: object) -> bool:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        return True


def _match(_: object, text: str, pattern: str) -> str:
    found = Pattern(pattern).search(text)
    return found[0] if found else ""


def _check_size(path: Path, size: int) -> None:
    if size > LARGEST:
        raise InputError(f"{path} is over the limit of {LARGEST >> 20} MB for one file with markup. Split it.")
