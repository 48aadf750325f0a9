"""Read a study file, and check all of it before any work starts."""

import os
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexfield import defaults
from lexfield.errors import InputError, did_you_mean
from lexfield.loaders.text import open_text
from lexfield.options.base import Command, OptionError, Options, Spec, names_a_file, specs
from lexfield.options.catalogue import COMMANDS

KINDS = {
    name.replace(" ", "."): command
    for name, command in COMMANDS.items()
    if command.analysis or name in ("load", "cypher")
}
_IN_PLACE_OF_SPACE = ("vectors", "corpus", "series")
"""With one of these options, an analysis does not read its default space."""


@dataclass(frozen=True)
class Use:
    """A space, series or wordnet that a step needs, and the key that names it."""

    key: str
    kind: str
    name: str

    def is_of(self, made: tuple[str, str]) -> bool:
        """Return whether this is what another step makes, or a period of the series that it makes."""
        kind, name = made
        is_period = (self.kind, kind) == ("space", "series") and self.name.startswith(f"{name}/")
        return is_period or (self.kind, self.name) == made


@dataclass(frozen=True)
class Step:
    """One table of a study file."""

    place: str
    """How a message points to it, such as `[[field]] 2`."""
    name: str
    """Its folder in the output, such as `field-2`."""
    kind: str
    command: Command
    options: Options
    label: str | None
    written: dict[str, Any]

    @property
    def makes(self) -> set[tuple[str, str]]:
        """The kind and the name of each thing that the step adds to the graph."""
        options: Any = self.options
        if self.kind != "load":
            kind = "field" if self.kind == "field" else "finding"
            return {(kind, options.save)} if isinstance(getattr(options, "save", None), str) else set()
        made = {("wordnet", options.wordnet)} if options.lexicon else set()
        if options.has_source or not options.lexicon:
            made.add(("series", options.series) if options.series else ("space", options.name or defaults.SPACE))
        return made

    @property
    def uses(self) -> list[Use]:
        has_other_source = any(getattr(self.options, key, None) is not None for key in _IN_PLACE_OF_SPACE)
        uses = []
        for key, spec in specs(type(self.options)).items():
            kind, value = spec.refers_to, getattr(self.options, key)
            if kind and value and not (key == "space" and has_other_source and key not in self.written):
                uses += [Use(key, kind, name) for name in ([value] if isinstance(value, str) else value)]
        return [use for use in uses if (use.kind, use.name) not in self.makes]


@dataclass(frozen=True)
class StudyFile:
    path: Path
    title: str
    description: str
    steps: list[Step]
    """Loads first, and then each kind in the order in which it first appears."""
    left_out: list[str]
    """The optional steps whose files are not there, and those that need what they would have loaded."""
    claims: bool
    """Whether the report opens with the papers' claims."""

    def error(self, step: Step, key: str, problem: str) -> InputError:
        return InputError(f"{self.path}: {step.place}, key {key!r}: {problem}")


def read_study(path: Path) -> StudyFile:
    """Return a study's steps, or raise one error that lists every mistake by its table and key."""
    try:
        return _study(path, _document(path))
    except RecursionError as error:
        raise InputError(f"{path} has lists or tables that are nested too deeply for a study.") from error


def _document(path: Path) -> dict[str, Any]:
    with open_text(path, None) as file:
        text = file.read()
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from error


def _study(path: Path, document: dict[str, Any]) -> StudyFile:
    title, description = document.pop("title", path.stem), document.pop("description", "")
    mistakes = (
        [] if isinstance(title, str) and isinstance(description, str) else ["title and description must be text."]
    )
    if not isinstance(claims := document.pop("claims", False), bool):
        mistakes.append("claims must be true or false.")
    steps, left_out = [], []
    unmade: set[str] = set()
    for kind, tables in sorted(_kinds(document), key=lambda item: item[0] != "load"):
        if kind not in KINDS:
            mistakes.append(
                f"[[{kind}]] is not a kind of step.{did_you_mean(kind, [*KINDS, 'title'])} The kinds are "
                f"{', '.join(KINDS)}."
            )
        elif not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
            mistakes.append(f"{kind} must be written [[{kind}]], with double brackets.")
        else:
            for number, table in enumerate(tables, 1):
                if table.get("optional") is True and _lacks_something(kind, table, path.parent, unmade):
                    left_out.append(str(table.get("title", f"[[{kind}]] {number}")))
                    unmade |= _names_in(table) if kind == "load" else set()
                    continue
                try:
                    steps.append(_step(kind, number, table, path.parent))
                except InputError as error:
                    mistakes.append(str(error))
    if mistakes or not steps:
        raise InputError(
            "\n".join(f"{path}: {mistake}" for mistake in mistakes or ["there is no step, such as [[field]]."])
        )
    return StudyFile(path, title, description, steps, left_out, claims)


def _names_in(table: dict[str, Any]) -> set[str]:
    """Return the spaces, series and wordnets that a step names. A period counts as its series."""
    return {str(table[key]).partition("/")[0] for key in ("name", "space", "series", "wordnet") if key in table}


def _lacks_something(kind: str, table: dict[str, Any], folder: Path, unmade: set[str]) -> bool:
    read = [
        _beside(folder, name, spec, table.get(name, table.get(name.replace("_", "-"))))
        for name, spec in specs(KINDS[kind].options).items()
        if spec.kind != "output"
    ]
    return bool(_names_in(table) & unmade) or any(isinstance(path, Path) and not path.exists() for path in read)


def _kinds(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in document.items():
        if key == "classes" and isinstance(value, dict):
            yield from ((f"classes.{inner}", tables) for inner, tables in value.items())
        else:
            yield key, value


def _step(kind: str, number: int, table: dict[str, Any], folder: Path) -> Step:
    command, place = KINDS[kind], f"[[{kind}]] {number}"
    known = specs(command.options)
    names = {name.rstrip("_"): name for name in known}
    values, keys = {}, {}
    for key, value in table.items():
        name = names.get(key.replace("-", "_"))
        if (key, type(value)) in (("title", str), ("optional", bool)):
            continue
        if key == "optional":
            raise InputError(f"{place}, key {key!r}: it must be true or false.")
        if key == "title" or name in values:
            raise InputError(f"{place}, key {key!r}: it must be text, and be given once.")
        if name is None:
            raise InputError(f"{place}, key {key!r}: {kind} has no such option.{did_you_mean(key, names)}")
        values[name], keys[name] = _beside(folder, name, known[name], value), key
    try:
        options = command.options(**values)
    except OptionError as error:
        raise InputError(f"{place}, key {keys.get(error.name, error.name)!r}: it {error.problem}") from error
    except InputError as error:
        key = next((name for name, spec in known.items() if spec.positional), "")
        raise InputError(f"{place}, key {key!r}: {error}") from error
    return Step(place, f"{kind.replace('.', '-')}-{number}", kind, command, options, table.get("title"), table)


def _beside(folder: Path, name: str, spec: Spec, value: Any) -> Any:
    """Take a path as relative to the study file."""
    if not isinstance(value, str) or not value or spec.is_keyword(value):
        return value
    path = folder / Path(value).expanduser()
    if spec.kind in ("input", "source", "output"):
        return path.absolute()
    if spec.kind == "list":
        return path.absolute() if os.path.isfile(path) or names_a_file(value) else value  # noqa: PTH113
    if name == "model" and not spec.choices and (path.is_dir() or value.startswith(".")):
        return path.absolute()
    return value


def check_names(study: StudyFile, loaded: set[tuple[str, str]], *, default_loads_itself: bool) -> None:
    """Refuse a step that names a space, a series or a wordnet which is not there, and which no load will make."""
    coming = {made for step in study.steps for made in step.makes}
    known = loaded | coming | {("wordnet", defaults.WORDNET)}
    if default_loads_itself and not any(kind in ("space", "series") for kind, _ in known):
        known.add(("space", defaults.SPACE))
    for step in study.steps:
        for use in step.uses:
            if (use.kind, use.name) not in known and not any(map(use.is_of, coming)):
                hint = did_you_mean(use.name, [name for kind, name in known if kind == use.kind])
                raise study.error(step, use.key, f"{use.name!r} is not loaded, and no [[load]] makes it.{hint}")
