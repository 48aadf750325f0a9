"""The tokenised text of each corpus space, as a file in the home. It is the one true copy, and no cache.

Each space has a folder of its own, so that dropping it can never take a text that another space or graph needs.
"""

import shutil
from pathlib import Path

from lexfield.files import home_folder, replacing
from lexfield.lexicon.space import TEXT_HASH, SpaceRecord
from lexfield.store import packing


def folder_of(key: str) -> Path:
    return home_folder() / "texts" / _as_name(key)


def path_of(record: SpaceRecord) -> Path:
    return folder_of(record.key) / f"{_as_name(record.facts[TEXT_HASH])}.arrays"


def write(record: SpaceRecord, text: object) -> None:
    """Write a space's text, in place of whatever an interrupted write or a damaged file left."""
    forget(record.key)
    # Only their owner may read these: they hold private corpora.
    folder_of(record.key).mkdir(parents=True, mode=0o700)
    try:
        with replacing(path_of(record)) as draft:
            with draft.open("wb") as file:
                packing.write(file, text)
            packing.seal(draft, lasting=True)
    except BaseException:
        forget(record.key)
        raise


def forget(key: str) -> None:
    shutil.rmtree(folder_of(key), ignore_errors=True)


def _as_name(code: str) -> str:
    """Anyone who can write to the graph can change a key or a hash, so neither may lead out of the folder."""
    return code if code.isascii() and code.isalnum() else f"odd-{code.encode().hex()}"
