"""Save any result as a Finding, from the tables that it declares."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexfield.corpus.periods import spaces_named
from lexfield.errors import some
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Space
from lexfield.library import Library
from lexfield.notes import note
from lexfield.options.base import specs
from lexfield.output.parts import Rows
from lexfield.output.result import Result
from lexfield.output.tables import records
from lexfield.store import attachments, saved, schema
from lexfield.store.database import Row
from lexfield.words import normalise

_NO_SETTINGS = ("save", "replace", "yes", "cluster", "corpus", "wordnet")
"""These options change nothing that is found, but for the wordnet, which is recorded by its fingerprint."""


def save_finding(library: Library, options: Any, result: Result) -> None:
    """Save a result unless it is there already, and say what was done."""
    series, name = getattr(options, "series", None), options.save
    pairings = spaces_named(library, getattr(options, "space", ""), series, options.wordnet)
    spaces, data = [pairing.space for pairing in pairings], result.data()
    rows = list(_rows(result, data))
    edges, unlinked = _linked(rows, spaces, data.get("between") or [])
    properties = {
        "name": name,
        "command": options.command.name,
        "space": None if series else spaces[0].name,
        "series": series,
        "space_keys": [space.record.key for space in spaces],
        "seeds": [seed["given"] for seed in data.get("seeds", [])],
        "settings": _settings(options, pairings[-1]),
        "summary": "\n".join([result.title, *result.summary()]),
        "p_value": data.get("p_value", (data.get("trend") or {}).get("p_value") if series else None),
        "size": data.get("size", data.get("effect_size")),
        "share_larger": (data.get("baseline") or {}).get("share_larger"),
        "unlinked": unlinked,
        "columns": sorted({key for row in rows for key in row}),
    }
    properties["fingerprint"] = _fingerprint([properties, *rows])
    library.require_room(saved.BYTES_PER_EDGE * len(rows), f"Saving the finding {name!r}")
    with schema.writing(library.database, library.progress):
        if old := saved.named(library.database, saved.FINDING, name):
            if old.properties["fingerprint"] == properties["fingerprint"]:
                return note(f"The finding {name!r} is already saved, and was left as it is.")
            attachments.check_replacing(library.database, old, replace=options.replace, agreed=options.yes)
        by_space = [(space.record, own) for space, own in zip(spaces, edges, strict=True)]
        saved.write(library.database, saved.Saved(saved.FINDING, properties), by_space)
    lacking = f" These have no Word node, and are in its `unlinked`: {some(unlinked)}." if unlinked else ""
    return note(f"Saved in the graph as the finding {name!r}.{lacking}")


def _rows(result: Result, data: dict[str, Any]) -> Iterator[Row]:
    """Yield the properties of each edge. Its role is the name of its table, or of its list of seeds."""
    for role in ("seeds", "versus"):
        yield from ({"role": role, "word": seed["word"] or seed["given"]} for seed in data.get(role, []))
    for part in result.PARTS:
        if isinstance(part, Rows) and part.names and (frame := part.read(result)) is not None:
            for row in records(part.table(result, frame).frame):
                yield {key: cell for key, cell in row.items() if cell is not None} | {"role": part.name}


def _linked(rows: list[Row], spaces: list[Space], compared: list[str]) -> tuple[list[list[list[Row]]], list[str]]:
    """Return, for each space and each of its words, the rows that name it, and then the words that no space has.

    In a series, a row names the word of its own period. If it has none, that is the latest of the compared periods
    that has the word, or else the latest of all.
    """
    edges: list[list[list[Row]]] = [[[] for _ in range(len(space))] for space in spaces]
    preferred = sorted(range(len(spaces)), key=lambda at: (spaces[at].record.period in compared, at), reverse=True)
    unlinked = []
    for row in rows:
        allowed = [at for at in preferred if row.get("period") in (None, spaces[at].record.period)]
        spellings = dict.fromkeys([row["word"], normalise(row["word"]) if row["word"].islower() else row["word"]])
        if found := [(at, word) for at in allowed for word in spellings if word in spaces[at].index]:
            at, word = found[0]
            edges[at][spaces[at].index[word]].append(row | {"word": word})
        else:
            unlinked.append(row["word"])
    return edges, list(dict.fromkeys(unlinked))


def _settings(options: Any, pairing: Pairing) -> str:
    """Return the options as JSON. A file is known by its name alone, so that a study may move."""
    settings = {name.rstrip("_"): getattr(options, name) for name in specs(options) if name not in _NO_SETTINGS}
    if settings.get("series"):
        settings.pop("space", None)
    if pairing.wordnet.record.key:
        settings["wordnet"] = pairing.wordnet.record.fingerprint
    return json.dumps(
        settings, ensure_ascii=False, default=lambda own: own.name if isinstance(own, Path) else list(own)
    )


def _fingerprint(rows: list[Row]) -> str:
    """Return a hash of all that is saved, but for the last digits, which may differ on another machine."""
    rounded = [{key: f"{cell:.5g}" if isinstance(cell, float) else cell for key, cell in row.items()} for row in rows]
    return hashlib.sha256(json.dumps(rounded).encode()).hexdigest()[:32]
