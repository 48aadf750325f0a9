"""The folders that a study may use without asking. Every path is judged by where its links lead."""

from collections.abc import Iterator
from pathlib import Path

from lexfield.errors import InputError
from lexfield.files import cache_folder, home_folder, is_hidden, real
from lexfield.loaders.models.repository import is_local
from lexfield.loaders.vectors.histwords import decades
from lexfield.options.base import Options, specs


def named_paths(options: Options) -> Iterator[tuple[Path, bool]]:
    """Yield each path in a step's options, and whether the step writes to it."""
    for name, spec in specs(options).items():
        value = getattr(options, name)
        if name == "model" and value and not spec.choices and is_local(str(value)):
            value = Path(value)
        if name == "histwords" and value:
            value = (value, *_histwords_files(value))
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, Path):
                yield item, spec.kind == "output"


def _histwords_files(folder: Path) -> list[Path]:
    """Some of these lie beside the folder that is named."""
    try:
        return [file for decade in decades(folder).values() for file in decade.files()]
    except InputError:
        # The step fails with the same error, before it reads anything.
        return []


class Bounds:
    def __init__(self, folders: list[Path]) -> None:
        self._folders = [real(folder) for folder in folders]
        self._lexfields_own = [home_folder(), cache_folder()]

    def admits(self, path: Path) -> bool:
        """Return whether a path leads into one of the folders.

        A study that was saved in the user's home folder would have all of it in reach. So hidden files such as .ssh
        are outside, and so are Lexfield's own folders.
        """
        target = real(path)
        return any(
            target.is_relative_to(folder)
            and not any(map(is_hidden, target.relative_to(folder).parts))
            and not any(target.is_relative_to(own) and not folder.is_relative_to(own) for own in self._lexfields_own)
            for folder in self._folders
        )

    def reached_from(self, path: Path) -> Iterator[Path]:
        """Yield all that reading a path may read. A folder that is out of bounds is yielded, and not entered."""
        waiting, seen = [path], set()
        while waiting:
            if (target := real(waiting.pop())) not in seen:
                seen.add(target)
                yield target
                if target.is_dir() and self.admits(target):
                    waiting += [entry for entry in target.iterdir() if not is_hidden(entry.name)]
