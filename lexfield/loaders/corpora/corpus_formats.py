"""Which files make up a corpus, and which reader each one takes."""

import re
import shutil
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from lexfield.errors import InputError
from lexfield.loaders.archives import open_member, zip_members
from lexfield.loaders.corpora import corpus_tables, layout_choice, plain_text, treebanks, vertical
from lexfield.loaders.corpora.blocks import (
    MOST_PACKED,
    Block,
    first_lines,
    numbered_lines,
    opening_lines,
    opening_of,
    text_blocks,
)
from lexfield.loaders.corpora.document import Document, Omissions
from lexfield.loaders.corpora.keys import TextKeys, TokenKeys, with_options
from lexfield.loaders.corpora.layout_choice import HTML, VERTICAL, XML, Choice
from lexfield.loaders.corpora.patterned import TextReader
from lexfield.loaders.corpora.prose_shapes import refuse_unless_prose
from lexfield.loaders.corpora.tagsets import family_of
from lexfield.loaders.layouts.layout import Layout
from lexfield.loaders.lists.workbooks import WORKBOOKS
from lexfield.loaders.text import format_suffix, open_text, reading

_TEXTS = (".txt", ".text", ".docx", ".conllu", ".conll", ".conllup", ".srt", ".vtt", ".sbv", *VERTICAL, *XML, *HTML)
_JSON = (".jsonl", ".ndjson", ".json")
_TABLES = (".csv", ".tsv", *_JSON, *WORKBOOKS)
_UNREADABLE = {
    ".pdf": "a PDF. Extract its text first, as with `pdftotext`",
    ".rtf": "RTF. Save it as .docx or as text",
    ".doc": "an old Word file. Save it as .docx or as text",
    ".odt": "an OpenDocument text. Save it as .docx or as text",
    ".epub": "an EPUB. Unzip it, and give the folder",
    ".tar": "a tar archive. Unpack it, and give the folder",
    ".tgz": "a tar archive. Unpack it, and give the folder",
}
_ABOUT = re.compile(r"(read_?me|licen[cs]e|copying)([._-].*)?|~\$.*", re.IGNORECASE)


def is_about_corpus(file: Path) -> bool:
    """Return whether a file is a README, a licence or an office program's lock."""
    return bool(_ABOUT.fullmatch(file.name))


@dataclass
class FilesRead:
    """What the readers met in a corpus's files."""

    formats: Counter[str] = field(default_factory=Counter)
    """The number of files of each format, as a phrase."""
    layouts: dict[str, str] = field(default_factory=dict)
    """Each layout's name, with why it was chosen."""
    omissions: Omissions = field(default_factory=Omissions)
    ignored: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reader:
    """Reads files of any format."""

    encoding: str | None
    one_per_line: bool
    text_column: str | None
    layout: Layout | None
    layout_keys: Mapping[str, Any]
    met: FilesRead
    TEXT_ENDINGS: ClassVar[tuple[str, ...]] = _TEXTS

    @property
    def _checks(self) -> bool:
        """Whether a file may be refused for its looks. It is not once the user has said what it is."""
        return not self.layout

    def readable(self, place: Path, files: list[Path]) -> list[Path]:
        """Return the files of a folder or a zip that hold its documents."""
        files = [file for file in files if not is_about_corpus(file)]
        # Archives and files without an ending count only where there is nothing else, as in WikiExtractor's folders.
        kinds: list[tuple[str, ...]] = [self.TEXT_ENDINGS, (".zip",), ("", ".md")]
        if self.text_column:
            kinds = [_TABLES, (".zip",), ("",)]
        others = {format_suffix(file) for file in files} - {*_TABLES, *_UNREADABLE}
        if (self.layout or self.layout_keys) and len(others) == 1:
            kinds.append(tuple(others))
        for endings in kinds:
            if found := [file for file in files if format_suffix(file) in endings]:
                return found
        for file in files:
            if cause := _UNREADABLE.get(format_suffix(file)):
                raise InputError(f"{place} has nothing that can be read. {file.name} is {cause}.")
        if self.text_column:
            raise InputError(f"{place} has no CSV or JSON Lines files, and no workbook.")
        hint = " For its tables, add --text-column." if any(format_suffix(file) in _TABLES for file in files) else ""
        hint += " For files with another ending, name their --layout." if len(others) == 1 else ""
        raise InputError(f"{place} has no .txt, XML, HTML, Word, subtitle or CoNLL-U files.{hint}")

    def read(self, path: Path, name: str, alone: bool) -> Iterator[Document]:
        """Yield a file's documents. Plain text that is `alone` is many documents, and otherwise one."""
        if format_suffix(path) == ".zip":
            return (yield from self._unzipped(path, "" if alone else f"{name}/"))
        for document in self._documents(path, name, alone):
            folder = {"folder": name.rpartition("/")[0]} if "/" in name else {}
            yield replace(document, file=name, metadata=folder | document.metadata)

    def _documents(self, path: Path, name: str, alone: bool) -> Iterator[Document]:
        ending = format_suffix(path)
        if ending in _UNREADABLE:
            raise InputError(f"{path} is {_UNREADABLE[ending]}.")
        if self.text_column:
            return self._table(path, name, self.text_column)
        if ending in WORKBOOKS or (ending in _TABLES and not self.layout):
            raise InputError(f"{path} is a table. Name the column that holds the text with --text-column.")
        is_markup = self.layout.kind == "xml" if self.layout else ending in (*XML, *HTML)
        blocks = iter([(1, opening_of(path, self.encoding))]) if is_markup else text_blocks(path, self.encoding)
        first = next(blocks, (1, ""))
        opening, blocks = opening_lines(first[1]), chain([first], blocks)
        if (start := opening.lstrip()[:5].lower()).startswith(("%pdf", "{\\rtf")):
            raise InputError(f"{path} is {_UNREADABLE['.pdf' if start[0] == '%' else '.rtf']}.")
        layout = self._chosen(path, opening)
        if layout.kind == "xml":
            return self._markup(path, name, layout)
        if layout.kind == "tokens":
            return self._tokens(path, name, layout, first_lines(opening), numbered_lines(blocks))
        return self._text(path, name, layout, opening, blocks, alone)

    def _chosen(self, path: Path, opening: str) -> Layout:
        choice = Choice(self.layout, "You named it.") if self.layout else self._recognised(path, opening)
        self.met.layouts.setdefault(choice.layout.name, choice.why)
        return with_options(choice.layout, self.layout_keys)

    def _recognised(self, path: Path, opening: str) -> Choice:
        return layout_choice.choose(path, opening)

    def _identified(self, row: Document) -> Document:
        return corpus_tables.with_own_id(row)

    def _table(self, path: Path, name: str, column: str) -> Iterator[Document]:
        ending = format_suffix(path)
        if ending in WORKBOOKS:
            kind, documents = "workbook", corpus_tables.workbook_documents(path, name, column, self.met.remarks)
        else:
            with open_text(path, self.encoding) as file:
                start = "".join(file.read(1000).split())
            is_json = ending in _JSON or (ending not in _TABLES and start.startswith(("{", "[{")))
            kind, read = (
                ("JSON", corpus_tables.json_documents) if is_json else ("table", corpus_tables.delimited_documents)
            )
            documents = read(path, name, self.encoding, column)
        self.met.formats[kind] += 1
        self.met.layouts.setdefault("table", f"--text-column says that each row's {column} is a document.")
        keys = with_options(self.layout or Layout(name="table", kind="text"), self.layout_keys).checked(TextKeys)
        if keys.document:
            raise InputError("With --text-column each row is a document, so a layout cannot say where one starts.")
        reader = TextReader(keys, name, self.met.omissions)
        for document in documents:
            yield reader.cleaned_row(self._identified(document))

    def _markup(self, path: Path, name: str, layout: Layout) -> Iterator[Document]:
        from lexfield.loaders.corpora.markup import MarkupReader

        self.met.formats[layout.title] += 1
        reader = MarkupReader(path, name, self.encoding, layout, self.met.omissions)
        return reader.documents(check=self._checks and "document" not in self.layout_keys)

    def _tokens(
        self, path: Path, name: str, layout: Layout, opening: list[str], lines: plain_text.Lines
    ) -> Iterator[Document]:
        keys = layout.checked(TokenKeys)
        if keys.treebank:
            self.met.formats[layout.title] += 1
            return treebanks.treebank_documents(
                path, name, opening, lines, lambda tags: family_of(tags, keys.tagset, path)
            )
        if self._checks and not keys.document:
            vertical.check_structures(path, opening)
        columns = vertical.find_columns(path, opening, keys)
        self.met.formats[f"{layout.title}, with {columns.describe()}"] += 1
        return vertical.vertical_documents(name, lines, columns, keys)

    def _text(
        self, path: Path, name: str, layout: Layout, opening: str, blocks: Iterator[Block], alone: bool
    ) -> Iterator[Document]:
        keys = layout.checked(TextKeys)
        # What lies between a publisher's marks is a book, even if it is a play or a timetable.
        if self._checks and not keys.text_after:
            refuse_unless_prose(TextReader(keys, name, Omissions()).left_over(opening), path, layout.name)
        reader = TextReader(keys, name, self.met.omissions)
        if keys.document or keys.passages == "whole":
            self.met.formats[layout.title] += 1
            return reader.documents(blocks)
        is_word = format_suffix(path) == ".docx"
        parts, metadata, by_line = reader.prose(blocks, self.one_per_line and not is_word)
        if not is_word and (alone or self.one_per_line):
            self.met.formats[f"{layout.title}, a document {'a line' if by_line else 'between blank lines'}"] += 1
            return (Document(f"{name}:{line}", [text], metadata, line=line, cut=True) for line, text in parts)
        kind = "Word" if is_word else f"{layout.title}, a document a file{' and a passage a line' if by_line else ''}"
        self.met.formats[kind] += 1
        return plain_text.whole_file(name, parts, metadata)

    def _unzipped(self, path: Path, prefix: str) -> Iterator[Document]:
        with reading(path), zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
            members = files_in_zip(archive)
            chosen = self.readable(path, [name for name in members if name.suffix != ".zip"])
            self.met.ignored += sorted(name.name for name in members.keys() - chosen)
            for name in chosen:
                member, copy = members[name], Path(folder) / f"member{''.join(name.suffixes[-2:])}"
                if member.file_size > max(1 << 26, MOST_PACKED * member.compress_size):
                    raise InputError(
                        f"{path}: {name} is over {MOST_PACKED} times its packed size. Unzip it, and give the folder."
                    )
                with open_member(path, archive, member) as source, copy.open("wb") as target:
                    shutil.copyfileobj(source, target)
                try:
                    yield from self.read(copy, prefix + name.as_posix(), not prefix and len(chosen) == 1)
                except InputError as error:
                    raise InputError(error.message.replace(str(copy), f"{path}/{name}")) from error


def files_in_zip(archive: zipfile.ZipFile) -> dict[Path, zipfile.ZipInfo]:
    """Return a zip's visible files by name, without the one folder that they may all be in."""
    names = {Path(member.filename): member for member in zip_members(archive)}
    visible = sorted(names)
    wrapped = len({name.parts[0] for name in visible}) == 1 and len(visible[0].parts) > 1
    return {Path(*name.parts[wrapped:]): names[name] for name in visible}
