"""Why a query may have found nothing: it names something that a command has yet to write."""

import re
import shlex
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lexfield.errors import some
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.store import saved, spaces
from lexfield.store.atlas_edges import EDGE_PROPERTIES
from lexfield.store.measures import MEASURES

_NOT_CODE = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|//[^\n]*|/\*.*?\*/""", re.DOTALL)
_LABEL_OR_TYPE = re.compile(r"[:|&]\s*`?(\w+)")
_PROPERTY = re.compile(r"\.\s*`?(\w+)|[{,]\s*`?(\w+)`?\s*:")
_HOLDERS: dict[str, Callable[[SpaceRecord], object]] = {
    "a space": lambda _: True,
    "a corpus": lambda record: record.is_corpus,
    "a series": lambda record: record.series,
}
_SAVED_BY = {
    saved.FIELD: "`lexfield field SEEDS --save NAME`",
    saved.FINDING: "`--save NAME` on groups, timeline, changes or contrast",
}


class _Part(NamedTuple):
    """Something that a space may lack."""

    told: str
    holder: str
    """What kind of space can have it."""
    is_there: Callable[[SpaceRecord], object]
    remedy: Callable[[SpaceRecord], str]


def query_notes(library: Library, query: str, parameters: dict[str, Any], found_rows: bool) -> Iterator[str]:
    """Name what the query's spaces lack. If it names no space, that is news only where it has found nothing."""
    code = _NOT_CODE.sub(" ", query)
    types, properties = set(_LABEL_OR_TYPE.findall(code)), {"".join(name) for name in _PROPERTY.findall(code)}
    for kind, command in _SAVED_BY.items():
        if types & {kind.public_label, kind.edge} and all(each.kind != kind for each in saved.listed(library.database)):
            yield f"No {kind.name} is saved yet. {command} writes one."
    if not (parts := list(_parts(library, types, properties))):
        return
    texts = {*map("".join, _NOT_CODE.findall(query)), *_texts(parameters)}
    records = library.spaces()
    named = [record for record in records if texts & {record.name, record.series}]
    for part in parts:
        able = list(filter(_HOLDERS[part.holder], named or records))
        lacking = [record for record in able if not part.is_there(record)]
        if lacking and (named or not found_rows or lacking == able):
            names = some(dict.fromkeys(record.series or record.name for record in lacking))
            yield f"There are no {part.told} yet in {names}. {part.remedy(lacking[0])}."
        elif not able and not found_rows:
            yield f"Only {part.holder} has {part.told}."


def _parts(library: Library, types: set[str], properties: set[str]) -> Iterator[_Part]:
    def edges(kind: str, holder: str, option: str = "") -> _Part:
        remedy = f"Run its `lexfield load` again{option}, which needs no training"
        return _Part(f"{kind} edges", holder, lambda own: own.edges.get(kind) is not None, lambda _: remedy)

    def on_words(name: str, command: str) -> _Part:
        def is_there(record: SpaceRecord) -> object:
            return name in record.annotations or spaces.users_properties(library.database, record, [name])

        return _Part(f"words with `{name}`", "a space", is_there, lambda own: _run(f"{command} --space", own.name))

    if "USES" in types:
        yield edges("USES", "a corpus", " with --counts")
    if "COLLOCATES" in types:
        yield edges("COLLOCATES", "a corpus")
    if "NEXT" in types:
        yield edges("NEXT", "a series")
    # Saved fields and findings have properties of these names on their own edges.
    if properties.intersection(EDGE_PROPERTIES) and ("NEAR" in types or not types & {"RANKS", "NAMES"}):
        yield _Part("verdicts on NEAR edges", "a space", lambda own: "verdict" in own.annotations, _run_atlas)
    if "community" in properties:
        yield on_words("community", "communities")
    if measures := sorted(properties.intersection(MEASURES)):
        yield on_words(measures[0], "stats")


def _run_atlas(record: SpaceRecord) -> str:
    return _run("atlas --save --series", record.series) if record.series else _run("atlas --save --space", record.name)


def _run(command: str, name: str) -> str:
    return f"Run `lexfield {command} {shlex.quote(name)}`"


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
