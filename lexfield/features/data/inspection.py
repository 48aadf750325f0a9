"""Show how a file would be read, without loading it."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from lexfield.columns import Column, keys
from lexfield.errors import InputError, some
from lexfield.lexicon.dictionary import is_pattern
from lexfield.lexicon.language.language import Language, language
from lexfield.lexicon.language.tokeniser import Tokeniser
from lexfield.library import Library
from lexfield.loaders.corpora.corpus import Corpus, ReadingLog
from lexfield.loaders.corpora.document import Document, excerpt
from lexfield.loaders.corpora.tags import split_tagged
from lexfield.loaders.lists.dictionaries import DictionaryFile
from lexfield.loaders.text import open_text
from lexfield.loaders.vectors.vector_files import sample_vectors
from lexfield.loaders.wordnets.sample import sample_lexicon
from lexfield.notes import note
from lexfield.options.data_options import InspectOptions
from lexfield.output.parts import Rows, Value
from lexfield.output.result import Result


class ColumnSummary(NamedTuple):
    """A column of metadata, or a dictionary's category."""

    name: str
    distinct: int
    values: list[str]
    """The commonest, or the first."""


class LeftOut(NamedTuple):
    what: str
    times: int
    example: str = ""


_FIRST = (
    Column("document", "For a corpus, a document's name"),
    Column("words", "How many it has. For a lexicon, a sense's words"),
    Column("metadata", "The document's", cell=lambda cells: some((f"{key}={cells[key]}" for key in cells), 4)),
    Column("text", "Its start"),
    Column("lemmas", "Its first ones, if it is tagged"),
    Column("definition", "For a lexicon, the sense's"),
    Column("token", "For vectors, a row's name as it is written"),
    Column("word", "And as it is read"),
    Column("pos", "The part of speech"),
)
_COLUMNS = (
    Column("name", "Of a column of metadata, a dictionary's category or a lexicon's relation"),
    Column("distinct", "How many values, entries or pairs it has"),
    Column("values", "The commonest, or the first", cell="; ".join),
)
_LEFT_OUT = (Column("what", "What is not read"), Column("times", "How often"), Column("example", "The first"))


@dataclass(frozen=True, eq=False, repr=False)
class Inspection(Result):
    """The layout of a file, what is read from it, and what is not."""

    PARTS = (
        Value("source", "The name of the file or folder"),
        Value("layout", "Its name: `table` with `--text-column`, and several, with commas, for a mixed folder"),
        Value("why", "Why it was chosen"),
        Value("sampled", "Whether only the start of a large lexicon or vector file was read. A corpus is read whole"),
        Value("documents", "How many were read, copies included"),
        Value("words", "Likewise. For a dictionary, its distinct entries"),
        Value("left_out_share", "For a corpus, the share of its files' words that the layout leaves out"),
        Rows("first", "{0.first_title}", _FIRST, of=lambda own: pd.DataFrame(own.first), screen=True),
        Rows("columns", "{0.columns_title}", _COLUMNS, of=lambda own: _table(own.columns, _COLUMNS), screen=True),
        Rows("left_out", "Left out", _LEFT_OUT, of=lambda own: _table(own.left_out, _LEFT_OUT), screen=True),
    )

    source: str
    layout: str
    why: str
    """A sentence on why the file is read that way."""
    findings: list[str] = field(default_factory=list)
    documents: int | None = None
    words: int | None = None
    columns: list[ColumnSummary] = field(default_factory=list)
    first: list[dict[str, Any]] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    left_out_share: float | None = None
    sampled: bool = False
    """Whether the counts are of a part of the source only."""
    columns_title: str = "Metadata"
    first_title: str = "The first documents"

    @property
    def title(self) -> str:
        return f"How {self.source} is read"

    def summary(self) -> list[str]:
        return [f"Layout: {self.layout}. {self.why}", *self.findings]


def _table(rows: list[Any], columns: tuple[Column, ...]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=keys(columns))


def inspect_dictionary(options: InspectOptions) -> Inspection:
    path = _path(options.dictionary, "--dictionary")
    file = DictionaryFile(path, options.column or options.name, options.encoding, weights=True)
    reading = file.read(options.layout)
    dictionary = reading.dictionary
    entries = {entry for entries in dictionary.categories.values() for entry in entries}

    def first(entries: dict[str, float]) -> list[str]:
        shown = list(entries.items())[: options.show]
        return [f"{entry} ({weight:g})" if dictionary.weighted else entry for entry, weight in shown]

    counted = "as they are written" if dictionary.exact or dictionary.weighted else "with their inflections"
    return Inspection(
        path.name,
        reading.layout.name,
        reading.why,
        [
            f"{reading.layout.about}.",
            f"Categories: {len(dictionary.categories):,}. Entries: {len(entries):,}, of which "
            f"{sum(map(is_pattern, entries)):,} are patterns. `classes score` counts them {counted}.",
        ],
        words=len(entries),
        columns=[ColumnSummary(name, len(entries), first(entries)) for name, entries in dictionary.categories.items()],
        left_out=[LeftOut(f"the column {heading}", 1) for heading in reading.unread],
        columns_title="Categories, their sizes and their first words",
    )


def inspect_lexicon(options: InspectOptions) -> Inspection:
    path = _path(options.lexicon, "--lexicon")
    draft, sampled = sample_lexicon(path, language(options.language) if options.language else None, options.encoding)
    words: dict[str, list[str]] = defaultdict(list)
    for sense in draft.senses:
        words[sense.concept].append(sense.spelling.replace("_", " "))
    related: dict[str, list[str]] = defaultdict(list)
    for source, kind, target in draft.distinct_relations():
        related[kind].append(" to ".join(words.get(end, [end])[0] for end in (source, target)))
    distinct = len({word.lower() for own in words.values() for word in own})
    defined = sum(bool(concept.gloss) for concept in draft.concepts.values())
    findings = [
        f"{'Its opening' if sampled else 'It'} has {distinct:,} {draft.language.name} words in {len(words):,} senses, "
        f"with {defined:,} definitions and {sum(map(len, related.values())):,} relations."
    ]
    note(*draft.notes)
    if draft.translates:
        findings.append("A load also gives it WordNet 3.0's relations.")
    if sampled:
        findings.append("The file is large, so the rest was not read.")
    return Inspection(
        path.name,
        draft.form,
        "Its name or its first lines show this.",
        findings,
        words=distinct,
        columns=[ColumnSummary(kind.lower(), len(pairs), pairs[: options.show]) for kind, pairs in related.items()],
        first=[
            {"words": ", ".join(own), "pos": draft.concepts[concept].pos, "definition": draft.concepts[concept].gloss}
            for concept, own in list(words.items())[: options.show]
        ],
        left_out=[LeftOut(what, times) for what, times in draft.left_out().items()],
        sampled=sampled,
        columns_title="Relations",
        first_title="The first senses",
    )


def inspect_vectors(options: InspectOptions) -> Inspection:
    path = _path(options.vectors, "--vectors")
    code = language(options.language or "en").code
    sample = sample_vectors(path, words=options.words, member=options.member, encoding=options.encoding, language=code)
    findings = [f"Each vector has {sample.dimensions:,} dimensions."]
    if sample.is_whole:
        findings.append(f"It has {sample.tally.read:,} rows.")
    else:
        promised = f"It says that it has {sample.promised:,} rows" if sample.promised else "It is large"
        findings.append(f"{promised}. Only the first {sample.tally.read:,} were read.")
    return Inspection(
        path.name,
        sample.form,
        "Its first bytes show this.",
        findings,
        words=len(sample.tokens),
        first=[
            {"token": written, "word": token.text, "pos": token.pos or None}
            for written, token in sample.tokens[: options.show]
        ],
        left_out=[LeftOut(what, times) for what, times in (+sample.tally.skipped).items()],
        sampled=not sample.is_whole,
        first_title="The first words",
    )


def _path(source: object, flag: str) -> Path:
    if not isinstance(source, str | Path):
        raise InputError(f"Give {flag} a file to inspect.")
    return Path(source)


def inspect(library: Library, options: InspectOptions) -> Inspection:
    if options.corpus is not None:
        with library.progress.task("Reading the corpus"):
            return inspect_corpus(options)
    if options.dictionary is not None:
        return inspect_dictionary(options)
    return inspect_vectors(options) if options.lexicon is None else inspect_lexicon(options)


def inspect_corpus(options: InspectOptions) -> Inspection:
    """Read all of a corpus, as `load` does, so that what passes here is not refused there."""
    corpus, account, words = Corpus.of(options), ReadingLog(), _WordCounts(language(options.language or "en"))
    cells: dict[str, Counter[str]] = defaultdict(Counter)
    first, files, total = [], set(), 0
    try:
        for document in corpus.documents(account, copies=True):
            total += (length := words.in_document(document))
            first += [_shown(document, length)] if account.documents <= options.show else []
            files.add(document.file)
            for name, cell in document.metadata.items():
                cells[name][cell] += 1
    except InputError as error:
        raise InputError((error.cause or error.message) + _beginning(account.file, corpus.encoding)) from error
    omissions = account.omissions
    note(*(remark for remark in account.remarks if remark not in omissions.notes()))
    counts = f"Files: {len(files):,}. Documents: {account.documents:,}. Words: {total:,}."
    commonest = {name: [cell for cell, _ in own.most_common(options.show)] for name, own in cells.items()}
    return Inspection(
        corpus.describe(),
        ", ".join(account.layouts),
        " ".join(dict.fromkeys(account.layouts.values())),
        [f"Read as {account.kinds()}.", counts + (omissions.told(total))],
        documents=account.documents,
        words=total,
        columns=[ColumnSummary(name, len(cells[name]), values) for name, values in commonest.items()],
        first=first,
        left_out=[LeftOut(what, times, omissions.examples[what]) for what, times in omissions.times.most_common()],
        left_out_share=omissions.share(total),
    )


def _beginning(file: Path | None, encoding: str | None) -> str:
    """Return a refused file's first lines, from which a layout can be written. Not every file is text."""
    if file is not None:
        with suppress(InputError), open_text(file, encoding) as opened:
            lines = islice(filter(str.strip, opened.read(20_000).split("\n")), 12)
            shown = "".join(f"\n    {excerpt(line.replace(chr(9), ' <tab> '), 110)}" for line in lines)
            return f"\n{file.name} begins:{shown}" if shown and "\0" not in shown else ""
    return ""


class _WordCounts(dict[str, int]):
    """The number of words in each run of characters, as `load` and `classes score` count them."""

    def __init__(self, spoken: Language) -> None:
        self._tokeniser = Tokeniser(spoken)

    def __missing__(self, run: str) -> int:
        self[run] = sum(map(bool, self._tokeniser.words(run)))
        return self[run]

    def in_document(self, document: Document) -> int:
        text = " ".join(document.passages)
        if document.tagged:
            return sum(bool(self._tokeniser.whole(split_tagged(run).word)) for run in text.split())
        return sum(map(self.__getitem__, self._tokeniser.language.segment(text).split()))


def _shown(document: Document, words: int) -> dict[str, Any]:
    text = excerpt(" ".join(islice(document.text(), 50)), 200)
    row = {"document": document.id, "words": words, "metadata": document.metadata, "text": text}
    if document.tagged:
        tokens = map(split_tagged, islice((run for passage in document.passages for run in passage.split()), 12))
        row["lemmas"] = " ".join((lemma or word) + (f"-{pos}" if pos else "") for word, lemma, pos in tokens)
    return row
