"""Options of the command that writes a space's vectors to a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lexfield import defaults
from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import option
from lexfield.options.command import Answers, command

if TYPE_CHECKING:
    from lexfield.results.export import Exported


@command("export", analysis=False)
@dataclass(frozen=True)
class ExportOptions(Answers["Exported"]):
    """Write a space's vectors as word2vec text, which gensim, R and `load --vectors` read."""

    file: PathLike | None = option(None, "output", "The file to write.", positional=True)
    space: str = option(defaults.SPACE, "name", "The embedding space.")
    replace: bool = option(False, "flag", "Overwrite a file that has other contents.")

    def check(self) -> None:
        if not self.file:
            raise InputError("Name the file to write, as in: export novels.vec --space novels")
        # Other programs go by the ending, and would misread plain text under any of these.
        if (ending := Path(self.file).suffix.lower()) in (".bin", ".bz2", ".csv", ".gz", ".npy", ".xz", ".zip"):
            raise InputError(f"export writes plain word2vec text, and not {ending}. End the name in .vec or .txt.")
