"""The option that says how a corpus or a table of words is laid out."""

from lexfield.files import PathLike
from lexfield.options.base import Options, option, shared

LAYOUT_NAME = r"[\w-]+"
"""A shipped layout's name stays text. Anything else is a file, and becomes a path."""


@shared
class LaidOut(Options):
    layout: PathLike | None = option(
        None, "input", "How to read the corpus or dictionary: a layout's name, or its .toml file.", keyword=LAYOUT_NAME
    )
