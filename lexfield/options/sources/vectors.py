"""Options for loading vector files and models."""

from dataclasses import dataclass
from typing import Any

from lexfield.files import PathLike
from lexfield.options.base import OptionError, Options, Words, WordSource, option, shared
from lexfield.options.common import Encoded

POOLINGS = ("mean", "cls", "lasttoken", "max", "weightedmean", "mean_sqrt_len_tokens")
MOST_TEMPLATES = 50


@dataclass(frozen=True, kw_only=True)
class FromVectorFile(Encoded):
    vectors: Any = option(None, "source", "A word2vec, GloVe, fastText .vec, CSV or .npy file, packed or not.")
    words: WordSource | None = option(None, "source", "The word of each row, for a .npy array or bare numbers.")
    member: str | None = option(None, "text", "The file to read in a .zip that holds several.")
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
    model: PathLike | None = option(None, "text", "A Hugging Face id, or a folder that holds a model.")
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
            self.forbid(["layer", "pooling", "prompt", "template"], "goes only with --model")
        if self.layer == "input":
            self.forbid(["pooling", "prompt", "template"], "cannot go with --layer input, which runs no model")
        if len(self.template) > MOST_TEMPLATES:
            raise OptionError("template", f"is given {len(self.template):,} times, over the limit of {MOST_TEMPLATES}.")
        for template in self.template:
            if "{}" not in template:
                raise OptionError("template", f"is {template!r}, which has no {{}} for the word to go in.")
