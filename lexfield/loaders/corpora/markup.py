"""The documents of an XML or HTML file, as its layout finds them."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from lexfield.errors import InputError
from lexfield.lexicon.language.tokeniser import BROKEN
from lexfield.loaders.corpora import trees
from lexfield.loaders.corpora.document import Document, Omissions, filled, shape_of
from lexfield.loaders.corpora.keys import Several, XmlKeys, listed
from lexfield.loaders.corpora.patterned import TextBounds
from lexfield.loaders.corpora.plain_text import mended
from lexfield.loaders.corpora.prose_shapes import refuse_unless_prose
from lexfield.loaders.corpora.tags import glued, is_glued, true_lemma
from lexfield.loaders.corpora.tagsets import NO_TAGS, named_family, recognised_family
from lexfield.loaders.corpora.trees import Element

_BREAK = "\0"
_WITHIN_WORDS = """
    hi emph foreign title name persname placename orgname rs seg c g corr sic reg orig choice abbr expan ex add supplied
    unclear ref term date num mentioned socalled distinct pb milestone anchor subst damage restore mod app lem rdg
    rdggrp a b i u em strong span small big sub sup font cite mark wbr
"""
_AROUND_PASSAGES = """
    p para paragraph div head lg sp ab item row trailer text body
    h1 h2 h3 h4 h5 h6 li tr blockquote pre section article dd dt
"""
_DIVIDERS = dict.fromkeys(_WITHIN_WORDS.split(), "") | dict.fromkeys(_AROUND_PASSAGES.split(), _BREAK)
"""What an element's edges put into the text. Any other element divides words."""
_ALTERNATIVES = ("choice", "subst", "app", "rdggrp")
"""These hold only elements, so a space in them is indentation and divides no word."""
_BETWEEN_WORDS = ("stage", "speaker", "kinesic", "vocal", "incident")
"""These divide words even when they are left out. A note or a deletion may stand within one."""
_PARTS_OF_A_WORK = re.compile(
    r"p|para(graph)?|div\d?|head(ing|line)?|(sub)?title|h\d|text|body|content|chapter|section|part|page|volume|lg?|line"
    r"|stanza|verse|s|sentence|seg|w|c|pc|q|quote|blockquote|list|li|ul|ol|hi|i|b|em|span"
)


class Doubt(NamedTuple):
    """What neither a known format nor the user has vouched for, and so is checked."""

    documents: bool
    """That they hold most of the text."""
    records: bool
    """That they have no fields."""
    lines: bool


class MarkupReader:
    """Reads one file by its layout."""

    def __init__(self, path: Path, root: Element, keys: XmlKeys, omissions: Omissions) -> None:
        self._path, self._root, self._keys, self._omissions = path, root, keys, omissions
        self._searches = trees.Searches(root, path)
        self._dividers = _DIVIDERS | dict.fromkeys(map(str.lower, listed(keys.passages)), _BREAK)
        self._left_out: dict[Element, str] = {}
        self._stand_ins: dict[Element, str] = {}
        self._words: dict[Element, str] = {}
        """Each annotated word as one run of characters."""
        self._family = NO_TAGS

    def as_text(self) -> str:
        """Return what the markup shows, with a blank line after each passage."""
        return "".join(f"{passage}\n\n" for document in self.documents("", doubt=None) for passage in document.passages)

    def documents(self, name: str, *, doubt: Doubt | None) -> Iterator[Document]:
        """Yield the documents. Unless `doubt` is None, what is left must look like prose."""
        found = self._searches.in_time(self._search)
        parts, holders = [part for part, _, _ in found], [node for _, _, texts in found for node in texts]
        if holders != [self._root]:
            self._account_for_the_rest(holders, doubt)
        if doubt and not self._keys.text_after:
            if doubt.records and not (self._keys.html or self._keys.text_at) and any(map(self._is_record, parts[:100])):
                raise self._unclear(
                    "is XML of no known layout, so it is not clear what is a document and what is its text"
                )
            if doubt.lines:
                opening = (" ".join(text.split()) for node in holders[:100] for text in _passages(self._text(node)))
                refuse_unless_prose("\n".join(islice(opening, 300)), self._path)
        for place, (part, metadata, texts) in enumerate(found, 1):
            text = _BREAK.join(self._text(node, self._omissions, tagged=bool(self._words)) for node in texts)
            if self._keys.text_after or self._keys.text_until:
                bounds = TextBounds(self._keys.text_after, self._keys.text_until, self._omissions)
                text = bounds.within(text.replace(_BREAK, f"\n{_BREAK}\n"))
            passages = _passages(text)
            if self._words:
                passages = [" ".join(map(self._run, passage.split())) for passage in passages]
            # Books are few, so they are numbered. Other parts are found again by their lines.
            number = place if part.find("teiHeader") is not None else part.sourceline
            is_whole = len(parts) == 1 and (part is self._root or part.find("teiHeader") is not None)
            own = name if is_whole else metadata.get("id", f"{name}:{number}")
            yield Document(own, passages, metadata, bool(self._words), part.sourceline or 1)

    def _search(self) -> list[tuple[Element, dict[str, str], list[Element]]]:
        """Run every XPath. Return each document's element, its metadata, and the elements that hold its text."""
        keys, root, elements = self._keys, self._root, self._searches.elements
        self._left_out = {node: what for what, xpath in keys.omitted for node in elements(xpath, root)}
        for xpath, text in keys.text_in.items():
            self._stand_ins |= {node: self._searches.find(f"string({text})", node)[0] for node in elements(xpath, root)}
        if keys.word_at:
            self._annotate(elements(keys.word_at, root))
        parts = elements(keys.document, root) if keys.document else [root] if keys.html else _evident_parts(root)
        parts = [part for part in parts if not any(above in self._left_out for above in part.iterancestors())]
        return [
            (part, self._metadata(part), _outermost(elements(keys.text_at, part)) if keys.text_at else [part])
            for part in _outermost(parts)
        ]

    def _metadata(self, part: Element) -> dict[str, str]:
        cells = {name: self._value(xpaths, part) for name, xpaths in self._keys.fields.items()}
        for found in (each for xpath in listed(self._keys.other_fields) for each in self._searches.find(xpath, part)):
            if etree.iselement(found):
                cells.setdefault(str(found.tag), found.get("key") or self._as_text(found))
            elif getattr(found, "attrname", None):
                cells.setdefault(etree.QName(found.attrname).localname, found)
        return filled(cells)

    def _value(self, xpaths: Several, node: Element) -> str:
        """Return the first value that any of these XPaths gives."""
        values = (self._as_text(found) for xpath in listed(xpaths) for found in self._searches.find(xpath, node))
        return next(filter(None, values), "")

    def _as_text(self, found: object) -> str:
        if not etree.iselement(found):
            return str(found).strip()
        node: Element = found
        return str(node.get("when") or " ".join(_passages(self._text(node, whole=True))))

    def _annotate(self, words: list[Element]) -> None:
        """Take the given lemmas and tags, if most of the text has them."""
        keys = self._keys
        given = [(word, self._value(keys.lemma_at, word), self._value(keys.tag_at, word)) for word in words]
        forms = {word: self._text(word).strip() or word.get("norm", "") for word, lemma, tag in given if lemma or tag}
        if not forms or sum(map(len, forms.values())) < _length(self._text(self._root)) / 2:
            return
        tags = [tag for _, _, tag in given[:2000] if tag]
        self._family = named_family(keys.tagset) or recognised_family(tags) or NO_TAGS
        if self._family == NO_TAGS and not keys.tagset:
            self._omissions.add("tags of no known family", " ".join(tags[:20]))
        if self._family == NO_TAGS and not any(lemma for _, lemma, _ in given):
            return
        for word, lemma, tag in given:
            if form := " ".join(_passages(forms.get(word, ""))):
                self._words[word] = glued(form, true_lemma(form, lemma), self._family.universal(tag))
        self._dividers |= {"s": _BREAK}

    def _run(self, run: str) -> str:
        return run if is_glued(run) else glued(run, "", self._family.universal(""))

    def _text(
        self, root: Element, omissions: Omissions | None = None, *, tagged: bool = False, whole: bool = False
    ) -> str:
        """Return an element's text, with a space or a break wherever its markup divides it.

        With `whole`, the element itself is read even if it is left out of the running text.
        """
        pieces: list[str] = []
        # For each element that is open: what its end puts into the text, and whether a space in it is indentation.
        opened = [("", False)]
        walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, node in walk:
            if event != "start":
                pieces.append(opened.pop()[0] if event == "end" else "")
                if (tail := node.tail) and node is not root and not (opened[-1][1] and tail.isspace()):
                    pieces.append(tail)
                continue
            name, text = _name(node), self._stand_ins.get(node, node.text or "")
            start, end = (self._dividers[name],) * 2 if name in self._dividers else ("\n", " ")
            if not name:
                start, end, text = "", "", " " if html.unescape(text) == text else html.unescape(text)
            elif node in self._left_out and not (whole and node is root):
                walk.skip_subtree()
                start, end, text = "", " " if name in _BETWEEN_WORDS else "", ""
                if omissions:
                    omissions.add(self._left_out[node], " ".join(node.itertext()))
            elif tagged and node in self._words:
                walk.skip_subtree()
                text = f" {self._words[node]} "
            elif tagged and name == "w" and len(node) and node[0] in self._words:
                # A contraction is given as its parts.
                text = ""
            if node.get("break") == "no":
                start, end = BROKEN, ""
            is_indented = name in _ALTERNATIVES
            pieces += start, "" if is_indented and text.isspace() else text
            opened.append((end, is_indented))
        return "".join(pieces)

    def _account_for_the_rest(self, holders: list[Element], doubt: Doubt | None) -> None:
        """Count the text that is in no document. Most of a file's text may be so only if the user said so."""
        before = self._left_out
        self._left_out = before | dict.fromkeys(holders, "")
        rest = self._text(self._root)
        self._left_out = before
        for passage in _passages(rest):
            self._omissions.add("text outside the documents", passage)
        is_much = doubt and doubt.documents and not self._keys.text_at and _length(rest) > 1000
        if _length(rest) and (not holders or (is_much and _length(rest) > _length("".join(map(self._text, holders))))):
            raise self._unclear(f"has most of its text outside {self._keys.text_at or self._keys.document}")

    def _is_record(self, part: Element) -> bool:
        """Return whether the elements within one may be documents or metadata rather than running text."""
        blocks = list(self._blocks(part))
        unknown = [node for node in blocks if not _PARTS_OF_A_WORK.fullmatch(_name(node))]
        names = Counter(node.tag for node in {*unknown, *filter(_says_whose, blocks)})
        if not self._keys.document and max(names.values(), default=0) > 1:
            return True
        # One element of any name may hold the text, if the file has nothing else.
        has_company = sum(map(_has_own_text, blocks)) > 1 or any(len(node) > 1 for node in (part, *blocks[:-1]))
        return any(map(_has_own_text, unknown)) and has_company

    def _unclear(self, cause: str) -> InputError:
        def texts(node: Element, path: str) -> Iterator[tuple[str, str]]:
            yield from (
                (f"{path}/@{etree.QName(key).localname}", value) for key, value in node.items() if key.lower() != "id"
            )
            if _has_own_text(node) or path.count("/") > 20:
                yield path, " ".join(node.itertext())
            else:
                yield from (
                    text for child in node.iterchildren(etree.Element) for text in texts(child, f"{path}/{child.tag}")
                )

        return InputError(
            f"{self._path} {cause}. Its words are here:{shape_of(texts(self._root, f'/{self._root.tag}'))}\n"
            "Name the element that is one document with --document NAME, and those that hold its text with --text-at "
            "NAME. A layout file can also take text from an attribute, with text_in."
        )

    def _blocks(self, node: Element) -> Iterator[Element]:
        """Yield the elements below one that have text in them, but not the markup within a sentence."""
        for child in () if _has_own_text(node) else node.iterchildren(etree.Element):
            if child not in self._left_out and any(text.strip() for text in child.itertext()):
                yield child
                yield from self._blocks(child)


def _evident_parts(root: Element) -> list[Element]:
    """Return each `<doc>`, `<document>` or `<text>` of several, or else the whole."""
    several = (found for tag in ("doc", "document", "text") if len(found := root.findall(f".//{tag}")) > 1)
    parts: list[Element] = next(several, [])
    whole, *lengths = (sum(len(text.strip()) for text in node.itertext()) for node in (root, *parts))
    # Where the parts nest, or leave text out, they are not the documents.
    return parts if parts and int(0.8 * whole) <= sum(lengths) <= whole else [root]


def _outermost(parts: list[Element]) -> list[Element]:
    """Leave out a document within another, whose text would be counted twice."""
    chosen = set(parts)
    return [part for part in parts if chosen.isdisjoint(part.iterancestors())]


def _name(node: Element) -> str:
    """Return an element's name in lower case. An entity that the file does not declare has none."""
    return tag.lower() if isinstance(tag := node.tag, str) else ""


def _says_whose(node: Element) -> bool:
    return not {"author", "speaker", "who", "party", "date", "year"}.isdisjoint(node.attrib)


def _has_own_text(node: Element) -> bool:
    return any(text and text.strip() for text in (node.text, *(child.tail for child in node)))


def _length(text: str) -> int:
    return sum(map(len, text.replace(_BREAK, " ").split()))


def _passages(text: str) -> list[str]:
    if BROKEN in text:
        text = re.sub(rf"-?\s*{BROKEN}\s*", "", text)
    passages = mended(text, over_blank_lines=True).split(_BREAK)
    return [passage for passage in passages if passage.strip()]
