"""What a study may not do until its user agrees. A study can come from anyone, so its own `yes` counts for nothing."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from lexfield.errors import InputError, LexfieldError, some
from lexfield.files import checksum, home_folder
from lexfield.library import Library
from lexfield.options.analyses import FieldOptions
from lexfield.options.base import specs
from lexfield.options.loading import LoadOptions
from lexfield.options.study import RunOptions
from lexfield.study.file import Step, StudyFile
from lexfield.workflows import field, load

KEPT_ANSWERS = "review"
"""The output that is read before it is written, and keeps all that the user put in it."""
RECEIPTS = "exports"
"""A file in the home with a digest for each file that a study exported, so that its rerun may overwrite that."""
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def agreed_steps(library: Library, study: StudyFile, options: RunOptions) -> list[Step]:
    """Return the steps as they may run, or refuse the study with a list of all that it would destroy."""
    harms = {
        step.name: [*_to_files(study, step, options), *_to_graph(library, step), *_to_privacy(step, options)]
        for step in study.steps
    }
    if any(harms.values()) and not options.yes:
        listed = "".join(f"\n  {step.place} {harm}" for step in study.steps for harm in harms[step.name])
        raise InputError(f"Nothing was run, since in {study.path}:{listed}\nIf that is what you want, add --yes.")
    return [step if harms[step.name] else _harmless(study, step) for step in study.steps]


def note_exports(study: StudyFile, step: Step) -> None:
    """Remember the files that a step has written. If that fails, the next run only has to ask."""
    if getattr(step.options, "replace", False):
        with suppress(OSError):
            for path in _outputs(step).values():
                home_folder().mkdir(parents=True, exist_ok=True)
                with (home_folder() / RECEIPTS).open("a", encoding="ascii") as receipts:
                    receipts.write(f"{_receipt(study, path)}\n")


def _to_files(study: StudyFile, step: Step, options: RunOptions) -> list[str]:
    own_folders = [study.path.parent.resolve(), Path(str(options.out)).expanduser().resolve()]
    harms = []
    for key, path in _outputs(step).items():
        if not path.exists():
            continue
        if key == KEPT_ANSWERS:
            if not any(map(path.is_relative_to, own_folders)):
                harms.append(f"rewrites {path}, which is outside the study's folder")
        # A command that has `replace` overwrites nothing without it.
        elif getattr(step.options, "replace", True) and not _is_own_export(study, path):
            harms.append(f"overwrites {path}")
    return harms


def _to_graph(library: Library, step: Step) -> list[str]:
    options: Any = step.options
    if getattr(options, "write", False):
        return [f"can change the database, with: {' '.join(options.query.split())}"]
    if not _may_replace_in_graph(step):
        return []
    attached = ", and deletes whatever is saved on it or attached to it" if getattr(options, "yes", False) else ""
    if not isinstance(options, FieldOptions | LoadOptions):
        return [f"may replace what is saved in the graph{attached}"]
    try:
        if isinstance(options, FieldOptions):
            names = field.would_replace(library, options)
        else:
            names = load.would_replace(library, options)
    except (LexfieldError, OSError):
        # The step runs without `replace`, and fails there with its own message.
        return []
    return [f"replaces {some(map(repr, names))} with different data{attached}"] if names else []


def _to_privacy(step: Step, options: RunOptions) -> list[str]:
    cluster = getattr(step.options, "cluster", None)
    if not cluster or cluster == options.cluster:
        return []
    with suppress(ValueError):
        if urlsplit(cluster if "://" in cluster else f"//{cluster}").hostname in _THIS_MACHINE:
            return []
    return [f"sends your data to the cluster at {cluster}, and trusts what comes back"]


def _harmless(study: StudyFile, step: Step) -> Step:
    """Return a step that the user was not asked about, without the means to destroy anything in the graph.

    Replacing a space with the same data would otherwise delete the fields that are saved on it.
    """
    options: Any = step.options
    if getattr(options, "yes", False):
        options = replace(options, yes=False)
    earlier = {made for other in study.steps[: study.steps.index(step)] for made in other.makes}
    if _may_replace_in_graph(step) and not step.makes & earlier:
        options = replace(options, replace=False)
    return replace(step, options=options)


def _may_replace_in_graph(step: Step) -> bool:
    """Return whether a step's `replace` is about the graph. In a command that writes files, it is about those."""
    writes_files = any(spec.kind == "output" for spec in specs(step.options).values())
    return getattr(step.options, "replace", False) and (not writes_files or bool(step.makes))


def _outputs(step: Step) -> dict[str, Path]:
    paths = {key: getattr(step.options, key) for key, spec in specs(step.options).items() if spec.kind == "output"}
    return {key: path.resolve() for key, path in paths.items() if path}


def _is_own_export(study: StudyFile, path: Path) -> bool:
    """Return whether a file is just as an earlier run of this study left it."""
    try:
        return path.is_file() and _receipt(study, path) in (home_folder() / RECEIPTS).read_text(encoding="ascii")
    except OSError:
        return False


def _receipt(study: StudyFile, path: Path) -> str:
    return hashlib.sha256(os.fsencode(f"{study.path.resolve()}\n{path}\n{checksum(path)}")).hexdigest()
