"""Options that say how a source is read and trained on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexfield import defaults
from lexfield.files import PathLike
from lexfield.options.base import Control, OptionError, Options, Words, WordSource, option, shared
from lexfield.options.common import Encoded, Random

LAYOUT_NAME = r"[\w-]+"
"""A shipped layout's name stays text. Anything else is a file, and becomes a path."""


@shared
class LaidOut(Options):
    layout: PathLike | None = option(
        None, "input", "How to read the corpus or dictionary: a layout's name, or its .toml file.", keyword=LAYOUT_NAME
    )


READING = ("endings", "one_per_line", "text_column", "period_column", "period_size")
LAYOUT_KEYS = ("document", "text_at", "fields", "leave_out", "word_at", "lemma_at", "tag_at", "tagset")
"""The options that give a key of a corpus's layout."""
HOW_TO_READ = ("metadata", "endings", "one_per_line", "text_column", *LAYOUT_KEYS)


@shared
class FiltersDocuments(Options):
    where: str | Sequence[str] = option(
        (),
        "texts",
        "Only documents with COLUMN=VALUE, or !=, <, >=... Repeatable.",
        conditions=True,
        page=Control("Where", "column=value"),
    )


@shared
class ReadsCorpus(FiltersDocuments, LaidOut, Encoded):
    corpus: Any = option(None, "source", "A corpus: a file, folder or zip of text, XML, PDF, tagged words or tables.")
    """In Python, also a DataFrame or a list of strings."""
    metadata: PathLike | None = option(None, "input", "Corpus: a table with a row for each file or document.")
    endings: str | None = option(None, "text", 'Corpus: which of a folder\'s files to read, as in "docx pdf".')
    one_per_line: bool = option(False, "flag", "Corpus: each line of plain text is a document.")
    text_column: str | None = option(None, "text", "Corpus: the column that holds the text, or a dotted path in JSON.")
    document: str | None = option(None, "text", "Layout: where a document starts, as a pattern, an XPath or a tag.")
    text_at: str | None = option(None, "text", "Layout: the XPath of a document's text, if it is not all of it.")
    fields: str | Sequence[str] = option((), "texts", "Layout: metadata, as NAME=PATTERN or NAME=XPATH. Repeatable.")
    leave_out: str | Sequence[str] = option((), "texts", "Layout: a pattern or XPath of what is not text. Repeatable.")
    word_at: str | None = option(None, "text", "Layout: the number of the words' column, or their element.")
    lemma_at: str | None = option(None, "text", "Layout: the number of the lemmas' column, or their XPath.")
    tag_at: str | None = option(None, "text", "Layout: the number of the tags' column, or their XPath.")
    tagset: str | None = option(None, "text", "Layout: the family of the part-of-speech tags, or none to drop them.")


TRAINING = ("window", "min_count", "shift", "gamma", "dimensions", "random_seed")
DEFAULTS: dict[str, Any] = {"dimensions": 100, "gamma": 0.75}
"""The options themselves default to None, since a stored space keeps its own values unless others are asked for."""


@dataclass(frozen=True, kw_only=True)
class FromCorpus(Random, ReadsCorpus):
    window: int = option(4, "whole", "Corpus: context words on each side.", low=1, high=50)
    min_count: int = option(20, "whole", "Corpus: drop words seen fewer times.", low=1)
    shift: float = option(0.0, "number", "Corpus: subtract this from PMI.", low=0)
    gamma: float | None = option(
        None, "number", f"Corpus: the power of the singular values. [default: {DEFAULTS['gamma']}]", low=0, high=2
    )
    dimensions: int | None = option(
        None, "whole", f"Corpus: vector width. [default: {DEFAULTS['dimensions']}]", low=2, high=defaults.MAX_DIMENSIONS
    )
    phrases: WordSource | None = option(None, "source", "Corpus: phrases to merge into single words, one a line.")
    period_column: str | None = option(
        None, "text", "Corpus: the column, key or metadata that holds the date or period."
    )
    period_size: int | None = option(None, "whole", "Corpus: years in a period, such as 10.", low=1)

    def check(self) -> None:
        super().check()
        if self.corpus is None:
            self.forbid(
                [*TRAINING, *READING, *LAYOUT_KEYS, "layout", "phrases", "metadata", "where"], "goes only with --corpus"
            )
        if not getattr(self, "series", None):
            self.forbid(["period_column", "period_size"], "needs --series NAME")
        if self.period_size:
            self.require("period_column", "with --period-size")


POOLINGS = ("mean", "cls", "lasttoken", "max", "weightedmean", "mean_sqrt_len_tokens")
MOST_TEMPLATES = 50


@dataclass(frozen=True, kw_only=True)
class FromVectorFile(Encoded):
    vectors: Any = option(None, "source", "A word2vec, GloVe, fastText .vec or .npy file, or a table, packed or not.")
    words: WordSource | None = option(None, "source", "The word of each row, for a .npy array or bare numbers.")
    member: str | None = option(
        None, "text", "The file to read in a .zip that holds several, or the object in an .rda."
    )
    raw: bool = option(False, "flag", "Do not centre vectors that all point the same way.")

    def check(self) -> None:
        super().check()
        if self.vectors is None:
            self.forbid(["words", "member"], "goes only with --vectors")


@shared
class FromVectors(FromVectorFile):
    histwords: PathLike | None = option(None, "input", "A HistWords folder, for --series.")

    def check(self) -> None:
        super().check()
        if self.vectors is None and self.histwords is None and not getattr(self, "model", None):
            self.forbid(["raw"], "goes only with --vectors, --model or --histwords")


@shared
class FromModel(Options):
    model: PathLike | None = option(None, "text", "A Hugging Face id, a folder, or a name that --endpoint knows.")
    endpoint: str | None = option(
        None, "text", "A server with OpenAI's embeddings protocol to ask for --model, as http://localhost:11434/v1."
    )
    layer: str = option(
        "output", "text", "`input` takes a language model's own embedding matrix.", choices=("output", "input")
    )
    pooling: str | None = option(
        None, "text", "How a text's tokens are joined, if not as the model says.", choices=POOLINGS
    )
    prompt: str | None = option(None, "text", "Text to put before each word, if not the model's default prompt.")
    template: Words = option((), "texts", 'A sentence for each word, as in "This is {}." Several are averaged.')

    def check(self) -> None:
        super().check()
        if self.model is None:
            self.forbid(["layer", "pooling", "prompt", "template", "endpoint"], "goes only with --model")
        if self.endpoint is not None:
            self.forbid(["layer", "pooling", "template"], "cannot go with --endpoint, whose server runs the model")
            # The address is stored and shown, so neither it nor this message may hold a key.
            if not re.fullmatch(r"https?://[^\s@?#/]+(/[^\s@?#]*)?", self.endpoint.strip()):
                raise OptionError(
                    "endpoint", "must be like http://localhost:11434/v1. A key or password goes in LEXFIELD_API_KEY."
                )
        if self.layer == "input":
            self.forbid(["pooling", "prompt", "template"], "cannot go with --layer input, which runs no model")
        if len(self.template) > MOST_TEMPLATES:
            raise OptionError("template", f"is given {len(self.template):,} times, over the limit of {MOST_TEMPLATES}.")
        for template in self.template:
            if "{}" not in template:
                raise OptionError("template", f"is {template!r}, which has no {{}} for the word to go in.")
