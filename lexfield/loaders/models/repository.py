"""A model's files: in a folder of the user's, or on Hugging Face and fetched as they are needed."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lexfield import defaults
from lexfield.errors import DownloadError, InputError
from lexfield.files import cache_folder, checksum, download_folder, visible_files, write_whole
from lexfield.progress import Progress

_DEFAULT_FILES = ["onnx/model.onnx", "tokenizer.json"]
_WEIGHTS = (".onnx", ".safetensors", ".bin")
_USUAL_SIZE = 500_000_000
"""The room that the cache should have, in bytes, before a model is downloaded into it."""


def is_local(name: str) -> bool:
    return name.startswith((".", "~")) or Path(name).is_absolute() or Path(name).exists()


@dataclass(frozen=True)
class Repository:
    """The names of a model's files, and the way to each."""

    name: str
    files: list[str]
    commit: str | None = None
    """None for a folder."""
    base: str | None = None
    """The model that its card says it was made from."""
    lists_all: bool = True
    """Whether `files` is the whole repository, and not only what a cache holds of it."""

    @classmethod
    def find(cls, name: str, revision: str | None = None) -> "Repository":
        """List a folder, or a repository. One that has run before needs no network."""
        if is_local(name):
            folder = Path(name).expanduser()
            if not folder.is_dir():
                raise InputError(f"There is no folder {name}. --model takes a folder or a Hugging Face id.")
            return cls(str(folder), [file.relative_to(folder).as_posix() for file in visible_files(folder)])
        if name == defaults.MODEL and revision in (None, defaults.MODEL_REVISION):
            return cls(name, _DEFAULT_FILES, defaults.MODEL_REVISION)
        with suppress(OSError, ValueError):
            return cls(name, **json.loads(_marker(name, revision).read_bytes()))
        from huggingface_hub import model_info

        try:
            with _hub_errors(name):
                info = model_info(name, revision=revision)
        except DownloadError:
            if held := cls._in_own_cache(name, revision):
                return held
            raise
        base = info.card_data.get("base_model") if info.card_data else None
        base = base[0] if isinstance(base, list) and len(base) == 1 else base
        files = [file.rfilename for file in info.siblings or []]
        return cls(name, files, info.sha, base if isinstance(base, str) else None)

    @classmethod
    def _in_own_cache(cls, name: str, revision: str | None) -> "Repository | None":
        """Return as much of a model as other programs have put in the user's own Hugging Face cache."""
        from huggingface_hub import try_to_load_from_cache

        for known in ("config.json", "tokenizer.json", "modules.json"):
            with suppress(ValueError):
                if isinstance(found := try_to_load_from_cache(name, known, revision=revision), str):
                    snapshot = Path(found).parent
                    files = [file.relative_to(snapshot).as_posix() for file in snapshot.rglob("*") if file.is_file()]
                    return cls(name, sorted(files), snapshot.name, lists_all=False)
        return None

    def path(self, file: str) -> Path:
        """Return where a file is on disk, downloading it first if need be."""
        if self.commit is None:
            return Path(self.name) / file
        from huggingface_hub import hf_hub_download

        with _hub_errors(self.name):
            return Path(hf_hub_download(self.name, file, revision=self.commit, cache_dir=self._cache))

    @cached_property
    def _cache(self) -> Path:
        """Where its files go. They must stay together, so a model whose weights are cached stays there."""
        from huggingface_hub import constants, try_to_load_from_cache

        weights = [file for file in self.files if file.endswith(_WEIGHTS)]
        for folder in (cache_folder() / "models", Path(constants.HF_HUB_CACHE)):
            if any(isinstance(try_to_load_from_cache(self.name, file, folder, self.commit), str) for file in weights):
                return folder
        return download_folder("models", _USUAL_SIZE)

    def fetch(self, files: list[str], progress: Progress) -> Path:
        """Have these files on disk, and return the model's folder."""
        with progress.task(f"Getting {Path(self.name).name}", len(files)) as advance:
            for file in files:
                path = self.path(file)
                advance(1)
        return path.parents[file.count("/")]

    def json(self, file: str, kind: type[Any] = dict) -> Any:
        """Return a configuration file's object or list, which is empty if there is no such file."""
        if file not in self.files:
            return kind()
        try:
            value = json.loads(self.path(file).read_bytes())
        except ValueError as error:
            raise InputError(f"{self.name}: {file} is not valid JSON: {error}.") from error
        if not isinstance(value, kind) or (kind is list and not all(isinstance(item, dict) for item in value)):
            raise InputError(f"{self.name}: {file} is not laid out as sentence-transformers saves it.")
        return value

    def revision(self, files: Iterable[str]) -> str:
        """Return the commit, or for a folder a checksum of these of its files."""
        if self.commit:
            return self.commit
        sums = sorted(checksum(self.path(file)) for file in set(files) if file in self.files)
        return hashlib.sha256("".join(sums).encode()).hexdigest()

    def mark_whole(self) -> None:
        """Record that the model has run, so that later loads take this commit without asking the hub."""
        if not (self.commit and self.lists_all):
            return
        listing = json.dumps({"files": self.files, "commit": self.commit, "base": self.base}).encode()
        with suppress(OSError):
            for marker in (_marker(self.name, None), _marker(self.name, self.commit)):
                if not marker.exists():
                    write_whole(marker, listing)


def _marker(name: str, revision: str | None) -> Path:
    return cache_folder() / "models" / "whole" / quote(f"{name}@{revision or 'main'}.json", safe="@")


@contextmanager
def _hub_errors(name: str) -> Iterator[None]:
    from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]

    disable_progress_bars()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        yield
    except Exception as error:  # The hub's errors share no base class with those of its HTTP client.
        raise DownloadError(f"Could not get the model {name!r} from Hugging Face. {_cause(name, error)}") from error


def _cause(name: str, error: Exception) -> str:
    from huggingface_hub import constants, errors

    token = "run `hf auth login`, or set HF_TOKEN to your access token"
    causes = (error, error.__cause__)
    if any(isinstance(each, errors.GatedRepoError) for each in causes):
        return f"It is gated: accept its terms at {constants.ENDPOINT}/{name}, and then {token}."
    if any(isinstance(each, errors.RepositoryNotFoundError) for each in causes):
        return f"No public model has that id. Check it, or give a folder. For a private model, {token}."
    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE is set, and the model is not whole in Hugging Face's cache. Unset it, or give a folder."
    first_line = str(error).strip().partition("\n")[0]
    return f"{first_line} Check the id and the network, or give a folder."
