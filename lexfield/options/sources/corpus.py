"""Options for reading a corpus."""

from collections.abc import Sequence
from typing import Any

from lexfield.files import PathLike
from lexfield.options.base import Options, option, shared
from lexfield.options.common import Encoded
from lexfield.options.sources.layout import LaidOut

READING = ("one_per_line", "text_column", "period_column", "period_size")
LAYOUT_KEYS = ("document", "fields", "leave_out", "word_at", "lemma_at", "tag_at", "tagset")
"""The options that give a key of a corpus's layout."""
HOW_TO_READ = ("metadata", "one_per_line", "text_column", *LAYOUT_KEYS)


@shared
class FiltersDocuments(Options):
    where: str | Sequence[str] = option(
        (), "texts", "Only documents with COLUMN=VALUE, or !=, <, >=... Repeatable.", conditions=True
    )


@shared
class ReadsCorpus(FiltersDocuments, LaidOut, Encoded):
    corpus: Any = option(None, "source", "A corpus: a file, folder or zip of text, XML, tagged words or tables.")
    """In Python, also a DataFrame or a list of strings."""
    metadata: PathLike | None = option(None, "input", "Corpus: a table with a row for each file or document.")
    one_per_line: bool = option(False, "flag", "Corpus: each line of plain text is a document.")
    text_column: str | None = option(None, "text", "Corpus: the column or key that holds the text.")
    document: str | None = option(None, "text", "Layout: where a document starts, as a pattern, an XPath or a tag.")
    fields: str | Sequence[str] = option((), "texts", "Layout: metadata, as NAME=PATTERN or NAME=XPATH. Repeatable.")
    leave_out: str | Sequence[str] = option((), "texts", "Layout: a pattern or XPath of what is not text. Repeatable.")
    word_at: str | None = option(None, "text", "Layout: the number of the words' column, or their element.")
    lemma_at: str | None = option(None, "text", "Layout: the number of the lemmas' column, or their XPath.")
    tag_at: str | None = option(None, "text", "Layout: the number of the tags' column, or their XPath.")
    tagset: str | None = option(None, "text", "Layout: the family of the part-of-speech tags, or none to drop them.")
