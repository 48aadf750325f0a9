"""Vertical files, with a token on each line: CWB, Sketch Engine, TreeTagger and COHA."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.loaders.corpora.document import Document, Omissions
from lexfield.loaders.corpora.keys import TokenKeys, listed, named
from lexfield.loaders.corpora.patterned import attributes
from lexfield.loaders.corpora.plain_text import Lines
from lexfield.loaders.corpora.tags import glued, true_lemma
from lexfield.loaders.corpora.tagsets import NO_TAGS, Family, family_of, named_family, recognised_family
from lexfield.loaders.layouts.patterns import Pattern

_STRUCTURE = re.compile(r"<(/?)([\w?!:-]+)[^\t]*>\s*$")
_COHA_TEXT = re.compile(r"(?:@@|##)(\d+)$")
_LEMPOS = re.compile(r"(?<=.)-[a-z]$")
"""What Sketch Engine adds to a lemma: the letter of its part of speech."""
_DOCUMENTS = ("text", "doc")
_PASSAGES = ("s", "sentence", "p", "paragraph", "u")
_WITHIN_DOCUMENTS = (*_PASSAGES, "g", "name", "ne", "phr", "mwe", "hi", "head", "div", "chapter", "seg", "align", "lb")


@dataclass(frozen=True)
class TokenColumns:
    """Where a line has its word, its lemma and its tag, counting from 0."""

    word: int
    lemma: int | None = None
    tag: int | None = None
    family: Family = NO_TAGS
    lempos: bool = False
    several: str = ""

    @property
    def annotated(self) -> bool:
        return self.lemma is not None or self.tag is not None

    def describe(self) -> str:
        places = {"words": self.word, "lemmas": self.lemma, f"{self.family.name} tags": self.tag}
        return ", ".join(f"{what} in column {place + 1}" for what, place in places.items() if place is not None)

    def run(self, cells: list[str]) -> str:
        word = cells[self.word]
        if not self.annotated:
            return word
        lemma, tag = ("" if place is None or place >= len(cells) else cells[place] for place in (self.lemma, self.tag))
        if self.several and self.several not in word:
            lemma, tag = (cell.lstrip(self.several).partition(self.several)[0] for cell in (lemma, tag))
        return glued(word, self.lemma_of(word, lemma), self.family.universal(tag))

    def lemma_of(self, word: str, cell: str) -> str:
        return true_lemma(word, _LEMPOS.sub("", cell) if self.lempos else cell)


def token_rows(opening: list[str]) -> list[list[str]]:
    tokens = (line for line in opening[:2000] if line.strip() and not (_STRUCTURE.match(line) or line.startswith("# ")))
    return [line.rstrip("\n").split("\t") for line in tokens]


def has_token_lines(opening: list[str]) -> bool:
    """Return whether most lines are a token and its annotations, with tabs between and no spaces."""
    rows = token_rows(opening)
    tokens = sum(len(row) > 1 and " " not in "".join(row[:3]).strip() and any(row[:2]) for row in rows)
    return tokens > 0.8 * len(rows) and sum(any(map(str.strip, cells)) for cells in wordy_columns(opening).values()) > 1


def find_columns(path: Path, opening: list[str], keys: TokenKeys) -> TokenColumns:
    """Return the columns that the layout names, and find the others, since each tool orders them its own way."""
    columns = wordy_columns(opening)
    word, lemma, tag = (_place(path, given, opening) for given in (keys.word_at, keys.lemma_at, keys.tag_at))
    word = min(columns, default=0) if word is None else word
    words = columns.get(word, ())
    others = {place: cells for place, cells in columns.items() if place not in (word, lemma, tag)}
    spellings = {place: _plain(cells) for place, cells in others.items() if likeness(words, cells) > 0.5}
    if lemma is None and spellings:
        # A column of normalised spellings is like the words too, but lemmas join more forms and change more of them.
        lemma = min(spellings, key=lambda at: (len(set(spellings[at])), _unchanged(words, spellings[at]), -at))
    if tag is None and keys.tagset != "none":
        labels = {place: cells for place, cells in others.items() if place not in spellings}
        tagging = (place for place, cells in labels.items() if _gives_content_words(cells, keys))
        tag = next(tagging, min(labels, default=None))
    family = NO_TAGS if tag is None else family_of(list(columns.get(tag, ())), keys.tagset, path)
    lempos = lemma in columns and _is_lempos(columns[lemma])
    return TokenColumns(word, lemma, None if family == NO_TAGS else tag, family, lempos, keys.several)


def check_structures(path: Path, opening: list[str]) -> None:
    """Ask where a file has no `<text>` or `<doc>`, but repeats another structure that may be its documents."""
    opened = [match for line in opening if (match := _STRUCTURE.match(line)) and not match[1] and "/>" not in line]
    described = Counter(match[2] for match in opened if "=" in match[0] and match[2] not in _WITHIN_DOCUMENTS)
    repeated = [name for name, times in described.items() if times > 1]
    if repeated and not any(match[2] in _DOCUMENTS for match in opened):
        counts = some(f"<{name}> {described[name]:,} times" for name in repeated)
        raise InputError(f"{path} has no <text> or <doc>. Its opening has {counts}. Name a document's with --document.")


def vertical_documents(
    name: str, lines: Lines, columns: TokenColumns, keys: TokenKeys, omissions: Omissions
) -> Iterator[Document]:
    """Yield a document for each `<text>` or `<doc>`, with its attributes, and those round it, as metadata."""
    starts = listed(keys.document) or _DOCUMENTS
    marks = [(what, Pattern(text)) for what, texts in named(keys.leave_out).items() for text in listed(texts)]
    mark_of = cache(lambda word: next((what for what, pattern in marks if pattern.fullmatch(word)), None))
    document = Document(name, [], tagged=columns.annotated)
    runs: list[str] = []
    around: dict[str, dict[str, str]] = {}
    for number, line in lines:
        cells = html.unescape(line.rstrip("\n")).split("\t")
        word = cells[columns.word] if columns.word < len(cells) else ""
        structure, numbered = _STRUCTURE.match(line), _COHA_TEXT.match(word)
        if structure and structure[2] in (*starts, *_DOCUMENTS):
            around.pop(structure[2], None)
            around |= {} if structure[1] else {structure[2]: attributes(line)}
        opens = numbered or (structure and not structure[1] and structure[2] in starts)
        if runs and (opens or line.isspace() or (structure and structure[2] in _PASSAGES)):
            document.passages.append(" ".join(runs))
            runs = []
        if opens:
            yield document
            own = {"id": numbered[1]} if numbered else attributes(line)
            # A `<text>` straight inside a `<doc>` is the same document, and takes its id.
            own = own if document.passages else document.metadata | own
            outer = {key: cell for cells in around.values() for key, cell in cells.items() if key != "id"}
            document = Document(own.get("id", f"{name}:{number}"), [], outer | own, document.tagged, number)
        elif not structure and (what := mark_of(word)):
            omissions.add(what, word)
        elif not structure and word.strip():
            runs.append(columns.run(cells))
    document.passages.append(" ".join(runs))
    yield document


def wordy_columns(opening: list[str]) -> dict[int, Sequence[str]]:
    """Return the opening's columns by their places, apart from those of numbers."""
    rows = token_rows(opening)
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 1
    columns = enumerate(zip(*(row for row in rows if len(row) == width), strict=True))
    return {place: cells for place, cells in columns if sum(map(str.isdigit, cells)) < 0.9 * len(cells)}


def _place(path: Path, given: int | str, opening: list[str]) -> int | None:
    width = max(map(len, token_rows(opening)), default=1)
    if given != "" and not (str(given).isdecimal() and 0 < int(given) <= width):
        raise InputError(f"{path} has the columns 1 to {width}, and no column {given!r}.")
    return None if given == "" else int(given) - 1


def likeness(words: Sequence[str], cells: Sequence[str]) -> float:
    return sum(word[:2].lower() == cell[:2].lower() for word, cell in zip(words, cells, strict=False)) / len(cells)


def _is_lempos(cells: Sequence[str]) -> bool:
    return sum(bool(_LEMPOS.search(cell)) for cell in cells) > 0.8 * len(cells)


def _plain(cells: Sequence[str]) -> list[str]:
    lempos = _is_lempos(cells)
    return [(_LEMPOS.sub("", cell) if lempos else cell).lower() for cell in cells]


def _unchanged(words: Sequence[str], cells: Sequence[str]) -> int:
    return sum(word.lower() == cell for word, cell in zip(words, cells, strict=True))


def content_share(cells: Sequence[str], family: Family) -> float:
    return sum(family.universal(cell) != "X" for cell in cells) / len(cells)


def _gives_content_words(cells: Sequence[str], keys: TokenKeys) -> bool:
    family = named_family(keys.tagset) or recognised_family(cells)
    return family is not None and content_share(cells, family) > 0.15
