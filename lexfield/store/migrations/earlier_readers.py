"""How earlier releases read a corpus. The text that is stored for a space must be the one it was trained on."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora import layout_choice, treebanks, vertical
from lexfield.loaders.corpora.blocks import first_lines
from lexfield.loaders.corpora.corpus import Corpus, ReadingLog
from lexfield.loaders.corpora.corpus_formats import Reader
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.forms import Lemmatiser
from lexfield.loaders.corpora.keys import Tagset, TokenKeys
from lexfield.loaders.corpora.layout_choice import HTML, VERTICAL, XML, Choice
from lexfield.loaders.corpora.plain_text import Lines
from lexfield.loaders.corpora.tagged_text import has_common_tags, with_tags_read
from lexfield.loaders.corpora.tagsets import FAMILIES
from lexfield.loaders.layouts.layout import Layout, find_layout
from lexfield.loaders.text import format_suffix
from lexfield.words import Token, lower

_LAYOUTS = Path(__file__).with_name("layouts")
_COMMON_TAGS = FAMILIES["common"]


def corpus_kind(record: SpaceRecord) -> type[Corpus]:
    """Return the class that reads a space's corpus into the documents that it was loaded with."""
    return Corpus if "layout" in record.recipe["reading"] else _CorpusBeforeLayouts


class EarlierLemmatiser(Lemmatiser):
    """It knew no dotless i, no plural that the wordnet lacks, and fewer forms with a prefix."""

    def lower(self, word: str) -> str:
        return lower(word)

    def inflected_from(self, wordnet: Wordnet, token: Token) -> str | None:
        return wordnet.inflected_from(token)


@dataclass(frozen=True)
class _CorpusBeforeLayouts(Corpus):
    def _side_tables(self) -> dict[Path, Path]:
        return {}

    def _reader(self, account: ReadingLog) -> Reader:
        return _ReaderBeforeLayouts(self.encoding, self.one_per_line, self.text_column, None, {}, account)

    def _with_tags_read(self, documents: Iterator[Document], tagset: Tagset) -> Iterator[Document]:
        return with_tags_read(documents, lambda runs, _: _COMMON_TAGS if has_common_tags(runs) else None)


class _ReaderBeforeLayouts(Reader):
    TEXT_ENDINGS = (".txt", ".text", ".docx", ".conllu", ".conll", *VERTICAL, *XML, *HTML)

    @property
    def _checks(self) -> bool:
        return False

    def _identified(self, row: Document) -> Document:
        return row

    def _recognised(self, path: Path, opening: str) -> Choice:
        ending, lines = format_suffix(path), first_lines(opening)
        is_text = ending not in (*XML, *HTML, ".docx")
        rows = vertical.token_rows(lines) if is_text else []
        in_columns = sum(len(row) > 1 and " " not in "".join(row[:3]).strip() for row in rows) > 0.8 * len(rows)
        if ending == ".conllu" or (is_text and treebanks.is_treebank(lines)):
            layout = find_layout("conllu")
        elif ending in VERTICAL or (in_columns and _columns(lines).annotated):
            layout = find_layout("vertical")
        elif language := layout_choice.markup_language(ending, opening):
            xml = _LAYOUTS / ("tei.toml" if "teiHeader" in opening else "xml.toml")
            layout = find_layout(xml if language == "xml" else language)
        else:
            known = (find_layout(_LAYOUTS / name) for name in ("wikiextractor.toml", "gutenberg.toml") if is_text)
            layout = next((each for each in known if each.fits(opening)), find_layout(_LAYOUTS / "prose.toml"))
        return Choice(layout, "A release without layouts read it so.")

    def _tokens(self, path: Path, name: str, layout: Layout, opening: list[str], lines: Lines) -> Iterator[Document]:
        keys = layout.checked(TokenKeys)
        if keys.treebank:
            return treebanks.treebank_documents(path, name, opening, lines, lambda _: _COMMON_TAGS, _as_given)
        return vertical.vertical_documents(name, lines, _columns(opening), keys)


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
