"""How earlier releases read a corpus. The text that is stored for a space must be the one it was trained on."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ClassVar

from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora import layout_choice, treebanks, vertical
from lexfield.loaders.corpora.blocks import first_lines
from lexfield.loaders.corpora.corpus import Corpus, ReadingLog
from lexfield.loaders.corpora.corpus_files import TEXTS
from lexfield.loaders.corpora.corpus_formats import Reader
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.forms import Lemmatiser
from lexfield.loaders.corpora.keys import Tagset, TokenKeys
from lexfield.loaders.corpora.layout_choice import HTML, VERTICAL, XML, Choice
from lexfield.loaders.corpora.plain_text import Lines
from lexfield.loaders.corpora.tagged_text import has_common_tags, with_tags_read
from lexfield.loaders.corpora.tagsets import FAMILIES
from lexfield.loaders.layouts.layout import Layout
from lexfield.loaders.text import format_suffix
from lexfield.words import Token, lower

LAST_UNSTORED = 3
"""The last version of training whose text was not stored. It set no acronym apart, and left no name's uses out."""
_COMMON_TAGS = FAMILIES["common"]


def training_version(record: SpaceRecord) -> int:
    versions = record.recipe.get("versions")
    return versions["source"] if versions else 1


def corpus_kind(record: SpaceRecord) -> type[Corpus]:
    """Return the class that reads a space's corpus into the documents that it was loaded with."""
    if "layout" not in record.recipe["reading"]:
        return _CorpusBeforeLayouts
    return _CorpusWithFirstLayouts if training_version(record) <= LAST_UNSTORED else Corpus


@cache
def _frozen(name: str) -> dict[str, Layout]:
    """Return a release's layouts, each with all that it inherited, so that no change to today's can reach them."""
    rows = map(json.loads, (Path(__file__).with_name("layouts") / name).read_text(encoding="utf-8").splitlines())
    return {row["name"]: Layout(**row) for row in rows} | {"table": Layout(name="table", kind="table")}


class EarlierLemmatiser(Lemmatiser):
    """It knew no dotless i, no plural that the wordnet lacks, and fewer forms with a prefix."""

    def lower(self, word: str) -> str:
        return lower(word)

    def inflected_from(self, wordnet: Wordnet, token: Token) -> str | None:
        return wordnet.inflected_from(token)


@dataclass(frozen=True)
class _CorpusWithFirstLayouts(Corpus):
    def _reader(self, account: ReadingLog) -> Reader:
        settings = self.encoding, self.one_per_line, self.text_column
        return _EarlierReader(*settings, self.layout, self.layout_keys, account)


class _EarlierReader(Reader):
    TEXT_ENDINGS: ClassVar[tuple[str, ...]] = TEXTS
    ABOUT = re.compile(r"(read_?me|licen[cs]e|copying)([._-].*)?|~\$.*", re.IGNORECASE)

    @property
    def _layouts(self) -> Mapping[str, Layout]:
        return _frozen("with-layouts.jsonl")

    @property
    def _checks(self) -> bool:
        return False


@dataclass(frozen=True)
class _CorpusBeforeLayouts(Corpus):
    def _side_tables(self) -> dict[Path, Path]:
        return {}

    def _reader(self, account: ReadingLog) -> Reader:
        return _ReaderBeforeLayouts(self.encoding, self.one_per_line, self.text_column, None, {}, account)

    def _with_tags_read(self, documents: Iterator[Document], tagset: Tagset) -> Iterator[Document]:
        return with_tags_read(documents, lambda runs, _: _COMMON_TAGS if has_common_tags(runs) else None)


class _ReaderBeforeLayouts(_EarlierReader):
    TEXT_ENDINGS = (".txt", ".text", ".docx", ".conllu", ".conll", *VERTICAL, *XML, *HTML)

    def _identified(self, row: Document) -> Document:
        return row

    def _recognised(self, path: Path, opening: str) -> Choice:
        ending, lines = format_suffix(path), first_lines(opening)
        is_text = ending not in (*XML, *HTML, ".docx")
        rows = vertical.token_rows(lines) if is_text else []
        in_columns = sum(len(row) > 1 and " " not in "".join(row[:3]).strip() for row in rows) > 0.8 * len(rows)
        layouts = {**self._layouts, **_frozen("before-layouts.jsonl")}
        if ending == ".conllu" or (is_text and treebanks.is_treebank(lines)):
            name = "conllu"
        elif ending in VERTICAL or (in_columns and _columns(lines).annotated):
            name = "vertical"
        elif language := layout_choice.markup_language(ending, opening):
            name = "tei" if language == "xml" and "teiHeader" in opening else language
        else:
            name = next(
                (each for each in ("wikiextractor", "gutenberg") if is_text and layouts[each].fits(opening)), "prose"
            )
        return Choice(layouts[name], "A release without layouts read it so.")

    def _tokens(self, path: Path, name: str, layout: Layout, opening: list[str], lines: Lines) -> Iterator[Document]:
        keys = layout.checked(TokenKeys)
        if keys.treebank:
            return treebanks.treebank_documents(path, name, opening, lines, lambda _: _COMMON_TAGS, _as_given)
        return vertical.vertical_documents(name, lines, _columns(opening), keys, self.met.omissions)


def _as_given(word: str, lemma: str) -> str:
    return lemma


class _ColumnsBeforeLayouts(vertical.TokenColumns):
    def lemma_of(self, word: str, cell: str) -> str:
        return cell


def _columns(opening: list[str]) -> vertical.TokenColumns:
    columns = vertical.wordy_columns(opening)
    word, *others = list(columns) or [0]
    likeness = {place: vertical.likeness(columns[word], columns[place]) for place in others}
    lemma = max((place for place in others if likeness[place] > 0.5), key=likeness.__getitem__, default=None)
    tagging = (place for place in others if vertical.content_share(columns[place], _COMMON_TAGS) > 0.15)
    tag = next((place for place in tagging if place != lemma), None)
    return _ColumnsBeforeLayouts(word) if tag is None else _ColumnsBeforeLayouts(word, lemma, tag, _COMMON_TAGS)
