"""Which reader each file of a corpus takes."""

import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from lexfield.errors import InputError
from lexfield.loaders.archives import open_member, open_zip
from lexfield.loaders.binary_tables import WORKBOOKS, is_binary_table
from lexfield.loaders.corpora import corpus_tables, json_records, layout_choice, plain_text, treebanks, vertical
from lexfield.loaders.corpora.blocks import Block, first_lines, numbered_lines, opening_lines, opening_of, text_blocks
from lexfield.loaders.corpora.corpus_files import (
    ABOUT,
    CONTAINERS,
    JSON,
    TABLE_KINDS,
    TABLES,
    TEXTS,
    UNREADABLE,
    files_in_zip,
    first_kind,
    is_table,
    text_kinds,
    unknown_endings,
)
from lexfield.loaders.corpora.document import Document, Omissions
from lexfield.loaders.corpora.keys import TableKeys, TextKeys, TokenKeys, XmlKeys, with_options
from lexfield.loaders.corpora.layout_choice import HTML, TEXT_SIGNATURE, XML, Choice
from lexfield.loaders.corpora.patterned import TextReader
from lexfield.loaders.corpora.prose_shapes import NotProse, refuse_unless_prose
from lexfield.loaders.corpora.tagsets import family_of
from lexfield.loaders.layouts.layout import CORPUS_KINDS, Layout, find_layout, recognise, shipped
from lexfield.loaders.text import check_unpacked, format_suffix, open_text, reading

_AS_IT_IS = ("prose", "xml", "html", "vertical")
"""A user who names one of these wants the file read, whatever it looks like."""


@dataclass
class FilesRead:
    """What the readers met in a corpus's files."""

    formats: Counter[str] = field(default_factory=Counter)
    """The number of files of each format, as a phrase."""
    layouts: dict[str, str] = field(default_factory=dict)
    """Each layout's name, with why it was chosen."""
    omissions: Omissions = field(default_factory=Omissions)
    kinds_of_text: dict[str, dict[str, None]] = field(default_factory=dict)
    """The values of each column that a layout wants chosen."""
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
    endings: str | None = None
    TEXT_ENDINGS: ClassVar[tuple[str, ...]] = (*TEXTS, ".odt")
    ABOUT: ClassVar[re.Pattern[str]] = ABOUT

    @property
    def _layouts(self) -> Mapping[str, Layout]:
        return {name: layout for name, layout in shipped().items() if layout.kind in CORPUS_KINDS}

    @property
    def _checks(self) -> bool:
        """Whether a file may be refused for its looks."""
        return not self.layout or (self.layout.name not in _AS_IT_IS and self.layout.keys.get("check", True))

    def readable(self, place: Path, files: list[Path]) -> list[Path]:
        """Return the files of a folder or a zip that hold its documents."""
        files = [file for file in files if not self.ABOUT.fullmatch(file.name)]
        if self.endings:
            return first_kind(place, files, [[f".{ending}" for ending in re.findall(r"\w+", self.endings.lower())]])
        if self.text_column or (self.layout and self.layout.kind == "table"):
            return first_kind(place, files, TABLE_KINDS)
        others = unknown_endings(files) if self.layout or self.layout_keys else set()
        return first_kind(place, files, text_kinds(self.TEXT_ENDINGS, self._layouts.values(), others))

    def read(self, path: Path, name: str, alone: bool) -> Iterator[Document]:
        """Yield a file's documents. Plain text that is `alone` is many documents, and otherwise one."""
        if format_suffix(path) == ".zip":
            return (yield from self._unzipped(path, "" if alone else f"{name}/"))
        for document in self._documents(path, name, alone):
            folder = {"folder": name.rpartition("/")[0]} if "/" in name else {}
            yield replace(document, file=name, metadata=folder | document.metadata)

    def _documents(self, path: Path, name: str, alone: bool) -> Iterator[Document]:
        ending, named = format_suffix(path), self.layout and self.layout.kind
        if ending in UNREADABLE:
            raise InputError(f"{path} is {UNREADABLE[ending]}.")
        if self.text_column or named == "table" or is_binary_table(path) or (is_table(path) and not named):
            return self._table(path, name)
        if ending in CONTAINERS:
            from lexfield.loaders.corpora.containers import contained_text

            text, own = contained_text(path, self.met.omissions)
            layout = self._chosen(path, opening_lines(text))
            if layout.kind != "text":
                raise InputError(f"{path} holds markup or tagged words. Save them as plain text, and give that.")
            documents = self._text(path, name, layout, opening_lines(text), iter([(1, text)]), alone=False)
            return (replace(document, metadata=own | document.metadata) for document in documents)
        is_markup = named == "xml" if named else ending in (*XML, *HTML)
        blocks = iter([(1, opening_of(path, self.encoding))]) if is_markup else text_blocks(path, self.encoding)
        first = next(blocks, (1, ""))
        opening, blocks = opening_lines(first[1]), chain([first], blocks)
        layout = self._chosen(path, opening)
        if layout.kind == "xml":
            return self._markup(path, name, layout)
        if layout.kind == "tokens":
            return self._tokens(path, name, layout, first_lines(opening), numbered_lines(blocks))
        return self._text(path, name, layout, opening, blocks, alone)

    def _chosen(self, path: Path, opening: str) -> Layout:
        choice = Choice(self.layout, "You named it.") if self.layout else self._recognised(path, opening)
        self.met.layouts.setdefault(choice.layout.name, choice.why)
        if column := choice.layout.keys.get("choose"):
            self.met.kinds_of_text.setdefault(column, {})
        return choice.layout if "then" in choice.layout.keys else with_options(choice.layout, self.layout_keys)

    def _recognised(self, path: Path, opening: str) -> Choice:
        return layout_choice.choose(path, opening, self._layouts)

    def _identified(self, row: Document) -> Document:
        return corpus_tables.with_own_id(row)

    def _table(self, path: Path, name: str) -> Iterator[Document]:
        ending, opening, layout = format_suffix(path), "", self.layout
        if not is_binary_table(path):
            with open_text(path, self.encoding) as file:
                opening = file.read(TEXT_SIGNATURE)
        is_json = ending in JSON or (ending not in TABLES and re.match(r"\s*(\[\s*)?\{", opening))
        if not (layout or self.text_column):
            layout = recognise(opening, path, [each for each in self._layouts.values() if each.kind == "table"])
        plain = self._layouts["table"].with_keys(layout.keys if layout else {})
        keys = with_options(plain, self.layout_keys).checked(TableKeys)
        if not (column := self.text_column or keys.text_at):
            if is_json:
                raise json_records.unclear(path, self.encoding, "is JSON")
            raise InputError(f"{path} is a table. Name the column that holds the text with --text-column.")
        if is_json:
            column = f"{keys.document}.{column}" if keys.document else column
            rows = json_records.json_documents(path, name, self.encoding, column)
        elif keys.document:
            raise InputError("With --text-column each row is a document, so a layout cannot say where one starts.")
        else:
            rows = corpus_tables.table_documents(path, name, self.encoding, column, self.met.remarks)
            rows = corpus_tables.below_headings(rows, keys.headings_until, self.met.omissions)
        self.met.formats["JSON" if is_json else "workbook" if ending in WORKBOOKS else "table"] += 1
        self.met.layouts.setdefault(layout.name if layout else "table", f"Each row's {column} is a document.")
        reader = TextReader(keys, name, self.met.omissions)
        for row in rows:
            if keys.only.items() <= row.metadata.items():
                yield reader.cleaned_row(self._identified(row))
            else:
                self.met.omissions.add("rows of other kinds", row.passages[0])

    def _markup(self, path: Path, name: str, layout: Layout) -> Iterator[Document]:
        from lexfield.loaders.corpora.markup import Doubt, MarkupReader
        from lexfield.loaders.corpora.trees import tree_of

        keys, given = layout.checked(XmlKeys), self.layout_keys
        reader = MarkupReader(path, tree_of(path, self.encoding, is_html=keys.html), keys, self.met.omissions)
        if keys.then:
            text, then = reader.as_text(), with_options(find_layout(keys.then), given)
            return self._text(path, name, then, opening_lines(text), iter([(1, text)]), alone=False)
        self.met.formats[layout.title] += 1
        is_plain = layout.name in _AS_IT_IS
        doubt = Doubt(
            documents=not self.layout and "document" not in given,
            records=is_plain and not {"document", "leave_out"} <= given.keys(),
            lines=is_plain or layout.name not in self._layouts,
        )
        return reader.documents(name, doubt=doubt if self._checks else None)

    def _tokens(
        self, path: Path, name: str, layout: Layout, opening: list[str], lines: plain_text.Lines
    ) -> Iterator[Document]:
        keys = layout.checked(TokenKeys)
        if keys.treebank:
            self.met.formats[layout.title] += 1
            return treebanks.treebank_documents(
                path, name, opening, lines, lambda tags: family_of(tags, keys.tagset, path)
            )
        if self._checks and not (self.layout or keys.document):
            vertical.check_structures(path, opening)
        columns = vertical.find_columns(path, opening, keys)
        self.met.formats[f"{layout.title}, with {columns.describe()}"] += 1
        return vertical.vertical_documents(name, lines, columns, keys, self.met.omissions)

    def _text(
        self, path: Path, name: str, layout: Layout, opening: str, blocks: Iterator[Block], alone: bool
    ) -> Iterator[Document]:
        container = CONTAINERS.get(format_suffix(path))
        keys = layout.checked(TextKeys)
        if container == "PDF":
            keys = replace(keys, passages=keys.passages or "paragraphs")
        # What lies between a publisher's marks is a book, even if it is a play or a timetable.
        is_vouched_for = keys.text_after or (self.layout and self.layout.fits(opening[:TEXT_SIGNATURE]))
        if self._checks and keys.check and not is_vouched_for:
            self._refuse_unless_prose(path, keys, opening)
        reader = TextReader(keys, name, self.met.omissions)
        if keys.document or keys.passages == "whole":
            self.met.formats[layout.title] += 1
            return reader.documents(blocks)
        parts, metadata, by_line = reader.prose(blocks, self.one_per_line and not container)
        if not container and (alone or self.one_per_line):
            self.met.formats[f"{layout.title}, a document {'a line' if by_line else 'between blank lines'}"] += 1
            return (Document(f"{name}:{line}", [text], metadata, line=line, cut=True) for line, text in parts)
        passages = " and a passage a line" if by_line else ""
        self.met.formats[container or f"{layout.title}, a document a file{passages}"] += 1
        return plain_text.whole_file(name, parts, metadata)

    def _refuse_unless_prose(self, path: Path, keys: TextKeys, opening: str) -> None:
        """The refusal names a layout only if the file has its marks, and if what that would leave is prose."""

        def check(keys: TextKeys) -> None:
            refuse_unless_prose(TextReader(keys, "", Omissions()).left_over(opening), path)

        try:
            check(keys)
        except NotProse as error:
            others = (each for each in self._layouts.values() if each.kind == "text" and not error.has_fields)
            for layout in (each for each in others if each.may_fit(opening[:TEXT_SIGNATURE])):
                with suppress(NotProse):
                    check(layout.checked(TextKeys))
                    shown = error.message.rpartition("\n")[0]
                    raise InputError(f"{shown}\nIf it is {layout.title}, use --layout {layout.name}.") from None
            raise

    def _unzipped(self, path: Path, prefix: str) -> Iterator[Document]:
        with reading(path), open_zip(path) as archive, tempfile.TemporaryDirectory() as folder:
            members = files_in_zip(archive)
            chosen = self.readable(path, [name for name in members if name.suffix != ".zip"])
            self.met.ignored += sorted(name.name for name in members.keys() - chosen)
            for name in chosen:
                member, copy = members[name], Path(folder) / f"member{''.join(name.suffixes[-2:])}"
                check_unpacked(f"{path}: {name}", member.compress_size, member.file_size)
                with open_member(path, archive, member) as source, copy.open("wb") as target:
                    shutil.copyfileobj(source, target)
                try:
                    yield from self.read(copy, prefix + name.as_posix(), not prefix and len(chosen) == 1)
                except InputError as error:
                    raise InputError(error.message.replace(str(copy), f"{path}/{name}")) from error
