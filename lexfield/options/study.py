"""Options of the command that runs a study."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from lexfield.files import PathLike
from lexfield.options.base import OptionError, option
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
    yes: bool = option(False, "flag", "Let the study leave its folder, overwrite files and change the graph.")
    allow: PathLike | Sequence[PathLike] = option((), "texts", "A folder of data that the study may use. Repeat it.")

    def __post_init__(self) -> None:
        given = self.allow if isinstance(self.allow, list | tuple) else [self.allow]
        object.__setattr__(self, "allow", [str(item) if isinstance(item, os.PathLike) else item for item in given])
        super().__post_init__()

    @property
    def allowed_folders(self) -> list[Path]:
        return [Path(folder).expanduser() for folder in cast(Sequence[str], self.allow)]

    def check(self) -> None:
        self.require("study", "to say what to run")
        self.require("out", "to say which folder to write to")
        for folder in self.allowed_folders:
            if not folder.is_dir():
                raise OptionError("allow", f"names {folder}, which is not a folder.")
