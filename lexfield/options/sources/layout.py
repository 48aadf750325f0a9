"""The option that says how a corpus or a table of words is laid out."""

from dataclasses import dataclass

from lexfield.files import PathLike
from lexfield.options.base import Options, option

LAYOUT_NAME = r"[\w-]+"
"""A shipped layout's name stays text. Anything else is a file, and becomes a path."""


@dataclass(frozen=True, kw_only=True)
class LaidOut(Options):
    layout: PathLike | None = option(
        None, "input", "How to read the corpus or dictionary: a layout's name, or its .toml file.", keyword=LAYOUT_NAME
    )
