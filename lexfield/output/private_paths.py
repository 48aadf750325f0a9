"""Keep the user's folders out of reports and manifests, which get passed on."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from lexfield.output.page import Section

_NOT_MID_PATH = r"(?<![\w./\\:~-])"
_ANY_FOLDER = re.compile(rf"{_NOT_MID_PATH}(/[^\s/]+/|[A-Za-z]:\\)(?:[^\s/\\]+[/\\])*")


class Paths:
    """Writes a path below one folder, such as a study's, from there, and any other as its last part."""

    def __init__(self, folder: Path, values: Iterable[object]) -> None:
        """The absolute paths among `values` are the known ones, which are found even if they hold spaces."""
        own = {folder.absolute(), folder.resolve()}
        known = [Path(value) for value in values if isinstance(value, str | Path) and Path(value).is_absolute()]
        paths = {form for path in known for form in (path, path.resolve())}
        folders = own | {path.parent for path in paths if not any(map(path.is_relative_to, own))}
        prefixes = sorted((f"{folder}{os.sep}" for folder in folders if folder.name), key=len, reverse=True)
        self._own = {str(folder) for folder in own}
        self._known = re.compile("|".join(f"{_NOT_MID_PATH}{re.escape(prefix)}" for prefix in prefixes) or "(?!)")

    def text(self, text: str) -> str:
        """Return a message without any folder. A word such as /c/en/dog stays, since there is no folder /c."""
        return _ANY_FOLDER.sub(lambda found: "" if _is_folder(found[1]) else found[0], self._cell(text))

    def value(self, value: Any) -> Any:
        """Return lists and dicts with every text in them treated as a message."""
        return _with_texts(self.text, value)

    def section(self, section: Section) -> Section:
        return replace(
            section,
            title=self.text(section.title),
            summary=self.value(section.summary),
            notes=self.value(section.notes),
            methods=self.text(section.methods),
            tables=[
                replace(
                    table,
                    title=self.text(table.title),
                    caption=self.text(table.caption),
                    frame=self._frame(table.frame),
                )
                for table in section.tables
            ],
        )

    def _cell(self, text: str) -> str:
        """Take out the known folders alone, since a table may quote a corpus, and must quote it truly."""
        if os.sep not in text:
            return text
        return "." if text in self._own else self._known.sub("", text)

    def _frame(self, frame: pd.DataFrame) -> pd.DataFrame:
        cleaned = frame.rename(columns=self.value)
        for place, (_, column) in enumerate(frame.items()):
            if column.dtype.kind == "O":
                cells = pd.Series([_with_texts(self._cell, cell) for cell in column], index=frame.index, dtype=object)
                cleaned.isetitem(place, cells)
        return cleaned


def _with_texts(change: Callable[[str], str], value: Any) -> Any:
    match value:
        case str() | Path():
            return change(str(value))
        case dict():
            return {key: _with_texts(change, item) for key, item in value.items()}
        case list():
            return [_with_texts(change, item) for item in value]
        case tuple():
            return tuple(_with_texts(change, item) for item in value)
    return value


def _is_folder(name: str) -> bool:
    # Unlike Path.is_dir, this takes a text that is too long for a name in its stride.
    return os.path.isdir(name)  # noqa: PTH112
