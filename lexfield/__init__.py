"""Which words go with these, and is that the dictionary speaking or the world?"""

from typing import TYPE_CHECKING, Any

from lexfield.api import Graph, connect
from lexfield.errors import DownloadError, InputError, LexfieldError, ServerError
from lexfield.progress import Progress

if TYPE_CHECKING:
    from lexfield.analysis.class_models import class_model
    from lexfield.analysis.walk import Walker

__all__ = [
    "DownloadError",
    "Graph",
    "InputError",
    "LexfieldError",
    "Progress",
    "ServerError",
    "Walker",
    "class_model",
    "connect",
]


def __getattr__(name: str) -> Any:
    """Import the parts that need scipy or scikit-learn only when they are asked for."""
    from importlib import import_module

    modules = {"Walker": "walk", "class_model": "class_models"}
    if name not in modules:
        raise AttributeError(f"module 'lexfield' has no attribute {name!r}")
    return getattr(import_module(f"lexfield.analysis.{modules[name]}"), name)
