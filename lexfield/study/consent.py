"""What a study may not do until its user agrees. A study can come from anyone, so its own `yes` counts for nothing."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexfield.errors import InputError, LexfieldError, ServerError, some
from lexfield.features.data import load
from lexfield.features.field import field
from lexfield.files import checksum, home_folder, real
from lexfield.library import Library
from lexfield.options.base import specs
from lexfield.options.data_options import CypherOptions, LoadOptions, RunOptions
from lexfield.options.field_options import FieldOptions
from lexfield.store.plans import plan_of
from lexfield.study.bounds import Bounds, named_paths
from lexfield.study.file import Step, StudyFile

KEPT_ANSWERS = "review"
"""The output that is read before it is written, and keeps all that the user put in it."""
RECEIPTS = "exports"
"""A file in the home with a digest for each file that a study exported, so that its rerun may overwrite that."""


def agreed_steps(library: Library, study: StudyFile, options: RunOptions) -> list[Step]:
    """Return the steps as they may run, or refuse the study with a list of all that it needs consent for."""
    bounds = _bounds(study, options)
    strays = {step.name: _out_of_bounds(step, bounds) for step in study.steps}
    harms = {
        step.name: [
            *strays[step.name],
            *_to_files(study, step),
            *_to_graph(library, step),
            *_to_privacy(step, options),
        ]
        for step in study.steps
    }
    if any(harms.values()) and not options.yes:
        listed = "".join(f"\n  {step.place} {harm}" for step in study.steps for harm in harms[step.name])
        allow = "To let it use a folder of data, add --allow FOLDER. " if any(strays.values()) else ""
        raise InputError(f"Nothing was run, since in {study.path}:{listed}\n{allow}If you want all of that, add --yes.")
    return [step if harms[step.name] else _harmless(study, step) for step in study.steps]


def check_query(library: Library, step: Step) -> None:
    """Judge a query again just before it runs, since one that had no plan at the start may have one after a load."""
    if harms := _by_query(library, step):
        raise InputError(f"It {harms[0]}. If that is what you want, add --yes.")


def note_exports(study: StudyFile, step: Step) -> None:
    """Remember the files that a step has written. If that fails, the next run only has to ask."""
    if getattr(step.options, "replace", False):
        with suppress(OSError):
            for path in _outputs(step).values():
                home_folder().mkdir(parents=True, exist_ok=True)
                with (home_folder() / RECEIPTS).open("a", encoding="ascii") as receipts:
                    receipts.write(f"{_receipt(study, path)}\n")


def _bounds(study: StudyFile, options: RunOptions) -> Bounds:
    folders = [study.path.parent, *options.allowed_folders]
    out = Path(str(options.out)).expanduser().absolute()
    # A link that came with the study must not decide where --out is.
    links = [part for part in (out, *out.parents) if part.is_symlink()]
    is_led_by_study = any(real(link.parent).is_relative_to(real(study.path.parent)) for link in links)
    if is_led_by_study and not options.yes and not Bounds(folders).admits(out):
        raise InputError(
            f"Nothing was run, since a link in the study's folder leads --out to {real(out)}. "
            "If that is what you want, give that path as --out."
        )
    return Bounds([*folders, out])


def _out_of_bounds(step: Step, bounds: Bounds) -> list[str]:
    harms = []
    for path, is_written in named_paths(step.options):
        reached = [real(path)] if is_written else sorted(bounds.reached_from(path))
        if real(home_folder() / "neo4j" / "password") in reached:
            raise InputError(f"Nothing was run, since {step.place} names the server's password. No study may use it.")
        if outside := [str(target) for target in reached if not bounds.admits(target)]:
            verb = "writes" if is_written else "reads"
            harms.append(f"{verb} {some(outside)}, which is hidden, Lexfield's own or outside the study's folder")
    return harms


def _to_files(study: StudyFile, step: Step) -> list[str]:
    # A command that has `replace` overwrites nothing without it.
    if not getattr(step.options, "replace", True):
        return []
    paths = [path for key, path in _outputs(step).items() if key != KEPT_ANSWERS]
    return [f"overwrites {path}" for path in paths if path.exists() and not _is_own_export(study, path)]


def _by_query(library: Library, step: Step) -> list[str]:
    options = step.options
    if not isinstance(options, CypherOptions):
        return []
    query = " ".join(options.query.split())
    if options.write:
        return [f"can change the database, with: {query}"]
    beyond = plan_of(library.database, options.query, options.parameters or {}).beyond_reading()
    return [f"may do more than read the graph ({', '.join(beyond)}), with: {query}"] if beyond else []


def _to_graph(library: Library, step: Step) -> list[str]:
    options: Any = step.options
    # A query with a mistake in it fails at its own step, in `check_query`.
    with suppress(ServerError):
        if harms := _by_query(library, step):
            return harms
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
    harms = []
    if (cluster := getattr(step.options, "cluster", None)) and cluster != options.cluster:
        harms.append(f"sends your data to the cluster at {cluster}, and trusts what comes back")
    if endpoint := getattr(step.options, "endpoint", None):
        harms.append(f"sends words, and any key that you have set, to {endpoint}")
    return harms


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
    return {key: real(path) for key, path in paths.items() if path}


def _is_own_export(study: StudyFile, path: Path) -> bool:
    """Return whether a file is just as an earlier run of this study left it."""
    try:
        return path.is_file() and _receipt(study, path) in (home_folder() / RECEIPTS).read_text(encoding="ascii")
    except OSError:
        return False


def _receipt(study: StudyFile, path: Path) -> str:
    return hashlib.sha256(os.fsencode(f"{study.path.resolve()}\n{path}\n{checksum(path)}")).hexdigest()
