"""Records as the properties of a node. Neo4j has no maps, so those are kept as JSON."""

import json
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any, TypeVar, get_origin, is_typeddict

from lexfield.store.database import Row

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Record = TypeVar("Record", bound="DataclassInstance")


def properties_of(record: "DataclassInstance") -> Row:
    return {
        name: json.dumps(value, sort_keys=True) if isinstance(value, dict) else value
        for name, value in asdict(record).items()
    }


def record_of(kind: type[Record], properties: Row) -> Record:
    """Return the record, without any properties that users have added to its node."""
    stored = ((field, properties[field.name]) for field in fields(kind) if field.name in properties)
    return kind(**{field.name: json.loads(value) if _is_map(field.type) else value for field, value in stored})


def _is_map(kind: Any) -> bool:
    return get_origin(kind) is dict or is_typeddict(kind)
