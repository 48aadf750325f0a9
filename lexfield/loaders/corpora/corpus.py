"""A corpus as a stream of documents with their metadata, whatever its files are like."""

import hashlib
import json
import pickle
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import tee
from pathlib import Path
from typing import Any

from lexfield.errors import InputError, some
from lexfield.files import visible_files
from lexfield.loaders.archives import open_zip
from lexfield.loaders.cells import is_missing
from lexfield.loaders.corpora import corpus_files, corpus_formats, dates, python_texts
from lexfield.loaders.corpora.document import Copy, Document
from lexfield.loaders.corpora.keys import Tagset
from lexfield.loaders.corpora.metadata import Filter, MetadataTable, cells_of, column_named, conditions, no_column
from lexfield.loaders.corpora.tagged_text import inline_family, with_tags_read
from lexfield.loaders.layouts.layout import CORPUS_KINDS, Layout, given_layout
from lexfield.loaders.source import path_text
from lexfield.loaders.text import format_suffix, inspectable, reading
from lexfield.notes import note
from lexfield.options.source_options import LAYOUT_KEYS, READING, ReadsCorpus

MAX_PERIODS = 500
SHORTEST_REPEAT = 20
"""Characters. Shorter documents, such as "Yes.", are the same by chance."""


@dataclass
class ReadingLog(corpus_formats.FilesRead):
    """What reading a corpus met. It is whole once the last document has been read."""

    documents: int = 0
    tagged: bool = False
    file: Path | None = None
    """The file that is being read."""
    table: MetadataTable | None = None
    copies: list[Copy] = field(default_factory=list)

    def kinds(self) -> str:
        return "; ".join(kind for kind, _ in self.formats.most_common()) + ("; tagged" if self.tagged else "")

    def describe(self) -> str:
        return f"{_count(self.formats.total(), 'file')} ({self.kinds()}) with {_count(self.documents, 'document')}"

    def notes(self) -> list[str]:
        return [f"Read {self.describe()}.", *self.remarks]


@dataclass(frozen=True)
class Corpus:
    """Where a text is, and how to read it."""

    path: Path
    encoding: str | None = None
    one_per_line: bool = False
    text_column: str | None = None
    period_column: str | None = None
    period_size: int | None = None
    period: str | None = None
    """The one period to read, of a column or of a zip."""
    metadata: Path | None = None
    where: tuple[str, ...] = ()
    held: "_Held | None" = field(default=None, compare=False, repr=False)
    layout: Layout | None = None
    """The layout that the user named. Without one, each file's is recognised."""
    layout_keys: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Keys that were given as options, and go before the layout's own."""
    in_memory: bool = False
    """Whether the texts came from Python, and their file is a temporary one."""
    endings: str | None = None

    @classmethod
    def of(cls, options: ReadsCorpus) -> "Corpus":
        path, column = options.corpus, options.text_column
        layout = given_layout(options.layout, CORPUS_KINDS)
        if options.layout and not layout and getattr(options, "dictionary", None) is None:
            raise InputError(f"--layout {options.layout} is for a table of words, and not for a corpus.")
        if in_memory := not isinstance(path, Path):
            path, column = python_texts.written(options.corpus, column)
        return cls(
            path.resolve(),
            None if in_memory else options.encoding,
            options.one_per_line,
            column,
            getattr(options, "period_column", None),
            getattr(options, "period_size", None),
            metadata=None if options.metadata is None else Path(options.metadata).resolve(),
            where=tuple(options.where),
            layout=layout,
            layout_keys={key: getattr(options, key) for key in options.given(*LAYOUT_KEYS)},
            in_memory=in_memory,
            endings=options.endings,
        )

    @classmethod
    def from_recipe(cls, path: Path, recipe: Mapping[str, Any], metadata: Path | None = None) -> "Corpus":
        """Return a corpus that is read as a loaded space's was."""
        layout = recipe.get("layout")
        settings: dict[str, Any] = {**recipe, "layout": layout and Layout(**layout)}
        return cls(path, **settings, metadata=metadata)

    def recipe(self) -> dict[str, Any]:
        """Return how the corpus is read, as plain values. A layout is there whole, so its file is not needed again."""
        recipe = {key: getattr(self, key) for key in (*READING, "encoding", "period")}
        layout = self.layout and {"name": self.layout.name, "kind": self.layout.kind, "keys": self.layout.keys}
        recipe |= {"layout": layout} | ({"layout_keys": self.layout_keys} if self.layout_keys else {})
        return dict(json.loads(json.dumps(recipe, default=str)))

    @property
    def origin(self) -> str:
        """Where a space records that its corpus is."""
        return "texts from Python" if self.in_memory else path_text(self.path)

    def describe(self) -> str:
        return f"{self.path.name} ({self.period})" if self.period else self.path.name

    def files(self) -> list[Path]:
        with reading(self.path):
            if not self.path.is_dir():
                self.path.stat()
                return [self.path]
            listed = [file for file in visible_files(self.path) if file != self.metadata]
        with self._inspectable():
            return self._reader(ReadingLog()).readable(self.path, listed)

    def is_about(self, file: Path) -> bool:
        return bool(self._reader(ReadingLog()).ABOUT.fullmatch(file.name))

    def _side_tables(self) -> dict[Path, Path]:
        """Return the table NAME-meta.tsv of each file that has one beside it in the folder, as ParlaMint's do."""
        if self.text_column or not self.path.is_dir():
            return {}
        listed = {*visible_files(self.path)} - {self.metadata}
        beside = {file: file.with_name(f"{_stem(file.name).removesuffix('.ana')}-meta.tsv") for file in self.files()}
        return {file: table for file, table in beside.items() if table in listed}

    def companions(self) -> list[Path]:
        """Return the files that are read beside those that hold the documents."""
        return sorted(set(self._side_tables().values()))

    def ignored(self) -> list[Path]:
        """Return the files in a folder that are not read."""
        if not self.path.is_dir():
            return []
        return sorted({*visible_files(self.path)} - {*self.files(), *self.companions(), self.metadata})

    def documents(self, account: ReadingLog | None = None, *, copies: bool = False) -> Iterator[Document]:
        """Yield the documents in the order of the files. A repeated text comes once, unless `copies` are wanted."""
        account = ReadingLog() if account is None else account
        if self.held:
            account.formats = self.held.formats
            documents = self.held.documents()
        else:
            documents = self._chosen(account)
            if self.period:
                documents = (each for period, each in self._dated(documents, account) if period == self.period)
        documents = documents if copies else once_each(documents, account)
        tagset = self.layout_keys.get("tagset") or (self.layout.keys.get("tagset", "") if self.layout else "")
        for document in self._with_tags_read(documents, tagset):
            account.documents += 1
            account.tagged = document.tagged
            yield document

    def periods(self) -> dict[str, "Corpus"]:
        """Divide the corpus, in order of time, by its period column or else by its files and subfolders."""
        account = ReadingLog()
        if self.period_column or self.metadata or self.where or format_suffix(self.path) == ".zip":
            parts = self._read_into_periods(account)
        elif self.path.is_dir():
            entries = dict.fromkeys(file.relative_to(self.path).parts[0] for file in self.files())
            parts = {}
            for entry in (self.path / name for name in entries):
                period = entry.name if entry.is_dir() else _stem(entry.name)
                if period in parts:
                    raise InputError(f"{parts[period].path} and {entry} are both the period {period}. Keep one.")
                parts[period] = replace(self, path=entry)
            _note_ignored([file.name for file in self.ignored() if file.parent == self.path], account)
        else:
            self.files()
            raise InputError(
                f"A series needs a folder with a file or subfolder for each period, or --period-column; {self.path} "
                "is one file."
            )
        if not parts:
            raise InputError(f"{self.path} has no document with both a text and a period.")
        _check_count(len(parts))
        note(*account.remarks)
        return {period: parts[period] for period in dates.in_time_order(parts)}

    def _read_into_periods(self, account: ReadingLog) -> dict[str, "Corpus"]:
        held: dict[str, _Held] = defaultdict(lambda: _Held(account.formats))
        for period, document in self._dated(self._chosen(account), account):
            held[period].add(document)
            _check_count(len(held))
        return {period: replace(self, period=period, held=documents) for period, documents in held.items()}

    def _reader(self, account: ReadingLog) -> corpus_formats.Reader:
        settings = self.encoding, self.one_per_line, self.text_column
        return corpus_formats.Reader(*settings, self.layout, self.layout_keys, account, self.endings)

    def _with_tags_read(self, documents: Iterator[Document], tagset: Tagset) -> Iterator[Document]:
        return with_tags_read(documents, partial(inline_family, tagset=tagset))

    def _inspectable(self) -> AbstractContextManager[None]:
        return nullcontext() if self.path.name == python_texts.NAME else inspectable("corpus", self.path)

    def _named_files(self) -> dict[str, Path]:
        files = self.files()
        return {file.relative_to(self.path).as_posix() if file != self.path else file.name: file for file in files}

    def _chosen(self, account: ReadingLog) -> Iterator[Document]:
        """Yield the documents that pass the conditions, with NA left out of their metadata where it is no value."""
        if self.metadata:
            names = [name for name, file in self._named_files().items() for name in _names_within(name, file)]
            account.table = MetadataTable.read(self.metadata, self.encoding, names)
        table = account.table
        # A second reading runs ahead of the first, and only as far as some question about a whole column needs.
        ahead = (cells_of(each.id, each.file, each.metadata) for each in self._described(ReadingLog(), table))
        (rows,) = tee(ahead, 1)

        @cache
        def lacks_value(column: str) -> bool:
            in_table = [row[column] for row in table.rows.values() if column in row] if table else []
            return is_missing("NA", in_table or (row.get(column, "") for row in copy(rows)))

        wanted = Filter(self.where, lambda: copy(rows))
        for document in self._described(account, table):
            if "NA" in document.metadata.values():
                cells = {key: cell for key, cell in document.metadata.items() if cell != "NA" or not lacks_value(key)}
                document = replace(document, metadata=cells)
            if wanted.passes(cells_of(document.id, document.file, document.metadata)):
                for column, values in account.kinds_of_text.items():
                    values |= dict.fromkeys(filter(None, [document.metadata.get(column)]))
                yield document
        account.remarks += table.account() if table else []
        wanted.check()
        self._check_kinds(account)

    def _check_kinds(self, account: ReadingLog) -> None:
        """Ask where a layout's documents may be the same speech twice, or its sounds, as tiers may."""
        for column, values in account.kinds_of_text.items():
            if len(values) > 1 and not any(column_named(each.column, [column]) for each in conditions(self.where)):
                raise InputError(
                    f"{self.path} has text of more than one {column}: {some(values, 30)}. Some may repeat or describe "
                    f"the others, so choose with --where {column}=NAME, once for each that is to count."
                )

    def _described(self, account: ReadingLog, table: MetadataTable | None) -> Iterator[Document]:
        """Yield every document that has a text, with its rows of the tables and with a distinct id."""
        files, side_tables, reader = self._named_files(), self._side_tables(), self._reader(account)
        ids = Counter[str]()
        empty: list[str] = []
        for name, file in files.items():
            before, account.file = len(ids) + len(empty), file
            beside = MetadataTable.read(side_tables[file], self.encoding, [name]) if file in side_tables else None
            with self._inspectable():
                for document in reader.read(file, name.encode(errors="replace").decode(), len(files) == 1):
                    is_empty = not any(passage.strip() for passage in document.passages)
                    # What stands before a file's first document is often nothing, and needs no row.
                    if is_empty and not self.text_column and not document.metadata.keys() - {"folder"}:
                        continue
                    metadata = document.metadata | (beside.row_of(document) if beside else {})
                    metadata |= table.row_of(document) if table else {}
                    if is_empty:
                        empty += [document.id] if self.text_column else []
                        continue
                    own = document.id
                    while own in ids:
                        ids[document.id] += 1
                        own = f"{document.id}#{ids[document.id]}"
                    ids[own] = 1
                    yield replace(document, id=own, metadata=metadata)
            empty += [name] if len(ids) + len(empty) == before else []
        account.file = None
        if empty:
            account.remarks.append(f"Passed over, since they have no text ({len(empty):,}): {some(empty)}.")
        account.remarks += account.omissions.notes()
        _note_ignored([*(file.name for file in self.ignored()), *account.ignored], account)

    def _dated(self, documents: Iterable[Document], account: ReadingLog) -> Iterator[tuple[str, Document]]:
        if not self.period_column:
            for document in documents:
                first, within, _ = document.file.partition("/")
                yield first if within else _stem(first), document
            return
        columns: dict[str, None] = {}
        cells: set[str] = set()
        undated = []
        for document in documents:
            columns |= dict.fromkeys(document.metadata)
            column = column_named(self.period_column, document.metadata)
            if column is None or dates.is_unknown(cell := document.metadata[column]):
                undated.append(document.id)
                continue
            try:
                period = dates.period_of(cell, self.period_size)
            except ValueError as error:
                place = self.path / document.file if self.path.is_dir() else self.path
                raise InputError(f"{place}, line {document.line}: the {column} {cell!r} {error}.") from error
            cells.add(period if self.period_size else cell)
            yield period, document
        if undated and column_named(self.period_column, columns) is None:
            raise no_column(self.period_column, columns)
        dates.check_centuries(cells)
        if undated:
            count = _count(len(undated), "document")
            account.remarks.append(f"Left out for a blank or unknown {self.period_column}: {count} ({some(undated)}).")


@dataclass
class _Held:
    """One period's documents, packed in memory, so that a table is read once for all of its periods."""

    formats: Counter[str]
    _packed: list[bytes] = field(default_factory=list)

    def add(self, document: Document) -> None:
        self._packed.append(zlib.compress(pickle.dumps(document), 1))

    def documents(self) -> Iterator[Document]:
        return (pickle.loads(zlib.decompress(packed)) for packed in self._packed)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _stem(name: str) -> str:
    return re.sub(r"(?i)\.\w+(\.gz|\.bz2|\.xz)?$", "", name)


def _check_count(periods: int) -> None:
    if periods > MAX_PERIODS:
        raise InputError(f"There are over {MAX_PERIODS} periods, which is the limit. Join years with --period-size.")


def _names_within(name: str, file: Path) -> list[str]:
    if format_suffix(file) != ".zip":
        return [name]
    with reading(file), open_zip(file) as archive:
        return [member.as_posix() for member in corpus_files.files_in_zip(archive)]


def _note_ignored(names: list[str], account: ReadingLog) -> None:
    if names:
        account.remarks.append(f"Not read, since they are another kind of file: {some(names)}. --endings chooses.")


def once_each(documents: Iterable[Document], account: ReadingLog) -> Iterator[Document]:
    """Leave out each document whose text, spacing apart, has occurred before."""
    seen: dict[bytes, int] = {}
    copies = account.copies
    for place, document in enumerate(documents):
        digest, length = hashlib.blake2b(digest_size=16), 0
        for passage in document.passages:
            letters = passage.encode().translate(None, b" \t\n")
            digest.update(letters)
            length += len(letters)
        if length >= SHORTEST_REPEAT and digest.digest() in seen:
            copies.append(Copy(document.id, document.file, document.metadata, place, seen[digest.digest()]))
        else:
            seen[digest.digest()] = place - len(copies)
            yield document
    if copies:
        count = _count(len(copies), "duplicate document")
        account.remarks.append(f"Left out {count}, so that each text counts once: {some(each.id for each in copies)}.")
