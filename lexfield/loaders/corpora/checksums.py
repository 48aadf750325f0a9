"""Tell whether a corpus's files are the ones that were loaded."""

import os
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from lexfield.files import stamp as file_stamp
from lexfield.files import visible_files
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.source import digest, files_recipe
from lexfield.loaders.text import format_suffix, reading

COARSEST_CLOCK = 2
"""Seconds. A file that was written more recently could be written again, and keep its times."""


def checked_files(corpus: Corpus) -> list[Path]:
    """Return the files whose contents make a corpus's checksum."""
    if corpus.text_column or not corpus.path.is_dir():
        return sorted(corpus.files())
    # A README.txt is not read, but it is part of the checksum that spaces hold.
    about = (file for file in visible_files(corpus.path) if corpus.is_about(file) and format_suffix(file) == ".txt")
    return sorted({*corpus.files(), *about} - {corpus.metadata})


def contents(files: list[Path]) -> str:
    return files_recipe("corpus", files)["checksum"]


def remembering() -> Callable[[list[Path]], str]:
    """Return `contents` for one command, in which periods that share a file have it read once."""
    known = cache(lambda files: contents(list(files)))
    return lambda files: known(tuple(files))


def names(corpus: Corpus, files: list[Path], checksum: Callable[[list[Path]], str] = contents) -> str:
    """Return a checksum of what labels the documents: where these files lie, and any tables that come with them.

    A corpus that is one file may be renamed.
    """
    tables = [checksum(companions)] if (companions := corpus.companions()) else []
    return digest([*(file.relative_to(corpus.path).as_posix() for file in files), *tables])


def stamp(files: list[Path]) -> str | None:
    """Return a name under which the checksum of these files can be cached, or None if it cannot be.

    Windows has no time of change, so there it never can.
    """
    states, newest = [], 0.0
    for file in files:
        with reading(file):
            states.append(f"{file} {file_stamp(file)}")
            newest = max(newest, file.stat().st_ctime)
    is_settled = os.name == "posix" and time.time() - newest > COARSEST_CLOCK
    return f"checksum-{digest(states)[:32]}" if is_settled else None
