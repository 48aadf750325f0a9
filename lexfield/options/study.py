"""Options of the command that runs a study."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield.files import PathLike
from lexfield.options.base import option
from lexfield.options.command import Answers, command

if TYPE_CHECKING:
    from lexfield.results.study import Study


@command("run", analysis=False)
@dataclass(frozen=True)
class RunOptions(Answers["Study"]):
    """Run a study file, and write its report, tables, figures and manifest."""

    study: PathLike | None = option(None, "input", "The study, in TOML.", positional=True)
    out: PathLike | None = option(None, "text", "The folder to write to.")
    cluster: str | None = option(None, "text", "A Dask scheduler for every step that can use one.")
    yes: bool = option(False, "flag", "Let the study overwrite files, write with Cypher and replace what is loaded.")

    def check(self) -> None:
        self.require("study", "to say what to run")
        self.require("out", "to say which folder to write to")
