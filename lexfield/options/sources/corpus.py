"""Options for reading a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexfield.files import PathLike
from lexfield.options.base import Options, option
from lexfield.options.common import Encoded
from lexfield.options.sources.layout import LaidOut

READING = ("one_per_line", "text_column", "period_column", "period_size")


@dataclass(frozen=True, kw_only=True)
class FiltersDocuments(Options):
    where: str | Sequence[str] = option((), "texts", "Only documents with COLUMN=VALUE, or !=, <, >=... Repeatable.")


@dataclass(frozen=True, kw_only=True)
class ReadsCorpus(FiltersDocuments, LaidOut, Encoded):
    corpus: PathLike | None = option(None, "input", "A corpus: a file, folder or zip of text, TEI, CoNLL-U or tables.")
    metadata: PathLike | None = option(None, "input", "Corpus: a table with a row for each file.")
    one_per_line: bool = option(False, "flag", "Corpus: each line of plain text is a document.")
    text_column: str | None = option(None, "text", "Corpus: the column or key that holds the text.")
