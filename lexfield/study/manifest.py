"""What a reader needs to repeat a study: versions, parameters, and checksums of all that went in and came out."""

import hashlib
import platform
from contextlib import suppress
from dataclasses import fields
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from lexfield import defaults
from lexfield.errors import LexfieldError
from lexfield.files import checksum
from lexfield.library import Library
from lexfield.options.base import Options
from lexfield.study.file import Step, StudyFile
from lexfield.study.study_result import Outcome

PACKAGES = (
    "lexfield",
    "neo4j",
    "nltk",
    "numba",
    "numpy",
    "onnxruntime",
    "pandas",
    "scikit-learn",
    "scipy",
    "sentence-transformers",
    "simplemma",
    "tokenizers",
    "torch",
    "wordfreq",
    "matplotlib",
)


class Manifest:
    """Filled in as the steps run."""

    def __init__(self, library: Library, study: StudyFile) -> None:
        self._library, self._study = library, study
        self._start = {
            "versions": _versions(library),
            "study": {"file": study.path.name, "sha256": checksum(study.path)},
        }
        self._entries: list[dict[str, Any]] = []

    def add(self, step: Step, outcome: Outcome, inputs: dict[str, Any], files: list[str]) -> None:
        parameters = _parameters(step)
        self._entries.append(
            {
                "name": step.name,
                "command": step.command.name,
                "status": "failed" if outcome.error else "done",
                "error": outcome.error,
                "parameters": parameters,
                "random_seed": parameters.get("random_seed"),
                "inputs": inputs,
                "files": files,
            }
        )

    def data(self, files: dict[str, bytes]) -> dict[str, Any]:
        done = self._study.steps[: len(self._entries)]
        run = {"title": self._study.title, "complete": len(done) == len(self._study.steps), "steps": self._entries}
        sums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
        return self._start | run | _graph(self._library, done) | {"files": sums}


def inputs_of(step: Step) -> dict[str, dict[str, Any]]:
    """Return the path and the checksum of each file that a step is about to read."""
    paths = step.options.inputs()
    review = getattr(step.options, "review", None)
    paths |= {"review": review} if review and review.exists() else {}
    return {key: {"path": _as_written(step, key), "sha256": checksum(path)} for key, path in paths.items()}


def _parameters(step: Step) -> dict[str, Any]:
    options: Options = step.options
    values = {entry.name: getattr(options, entry.name) for entry in fields(options)}
    paths = [key for key, value in values.items() if isinstance(value, Path) or key == "model"]
    return values | {key: _as_written(step, key) or values[key] for key in paths}


def _as_written(step: Step, key: str) -> Any:
    return step.written.get(key, step.written.get(key.replace("_", "-")))


def _versions(library: Library) -> dict[str, str]:
    versions = {"python": platform.python_version(), "wordnet": "3.0"}
    for name in PACKAGES:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    database = library.database
    return versions | {"neo4j-server": database.one("server_version")["version"], "gds": database.gds_version}


def _graph(library: Library, steps: list[Step]) -> dict[str, Any]:
    """Describe the spaces and wordnets that the steps used, and no others that the server may hold."""
    try:
        spaces, wordnets = library.spaces(), {record.name: record for record in library.wordnets()}
    except LexfieldError:
        return {"wordnet": None, "wordnets": None, "spaces": None}
    named = {(use.kind, use.name) for step in steps for use in step.uses} | {
        made for step in steps for made in step.makes
    }
    if not any(step.kind == "stats" and not getattr(step.options, "space", None) for step in steps):
        spaces = [space for space in spaces if ("space", space.name) in named or ("series", space.series) in named]
    named |= {("wordnet", space.wordnet) for space in spaces}
    return {
        "wordnet": wordnets[defaults.WORDNET].fingerprint if defaults.WORDNET in wordnets else None,
        "wordnets": {
            name: {"fingerprint": record.fingerprint, "language": record.language}
            for name, record in wordnets.items()
            if ("wordnet", name) in named
        },
        "spaces": {
            space.name: {"fingerprint": space.fingerprint, "size": space.size, "recipe": space.recipe}
            for space in spaces
        },
    }
