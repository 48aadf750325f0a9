"""What the page can ask beside its views. A request gives a function's parameters, but `graph` and `folder`."""

from collections.abc import Callable
from typing import Any

from lexfield import defaults
from lexfield.api import Graph
from lexfield.explorer import inputs, review_folder
from lexfield.explorer.views import VIEWS


def loaded(graph: Graph) -> dict[str, Any]:
    found = graph.spaces()
    spaces = [
        {name: getattr(space, name) for name in ("name", "size", "wordnet", "language", "series")}
        | {"has_documents": bool(space.document_properties)}
        for space in found.spaces
    ]
    wordnets = [{"name": wordnet.name, "language": wordnet.language} for wordnet in found.wordnets]
    forms = {name: view.form() for name, view in VIEWS.items()}
    return {"spaces": spaces, "wordnets": wordnets, "default": defaults.SPACE, "forms": forms}


def warm(graph: Graph, space: str, wordnet: str | None = None) -> None:
    """Compute a field and a word's evidence, so that the user's first ones find the caches full."""
    for seeds in graph.examples(space, wordnet)[:1]:
        field = graph.field(seeds, space=space, wordnet=wordnet, skip_missing=True)
        field.summary()
        graph.explain(seeds, word=field.by_link[0].words[0], space=space, wordnet=wordnet, skip_missing=True)


QUESTIONS: dict[str, Callable[..., Any]] = {
    "loaded": loaded,
    "warm": warm,
    "pasted": inputs.pasted,
    "reviews": review_folder.reviews,
    "begin": review_folder.begin,
    "answer": review_folder.answer,
    "copy_answers": review_folder.copy_answers,
    "code": review_folder.code,
    "examples": Graph.examples,
    "complete": Graph.complete,
    "senses": Graph.senses,
    "columns": Graph.columns,
}
