"""Growing a word list. Its review file is made by the first answer, and not by a look."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from lexfield.api import Graph
from lexfield.errors import InputError
from lexfield.explorer.review_folder import answers_in, review_name
from lexfield.explorer.views.view import Shown, View, rows
from lexfield.words import parse_token

if TYPE_CHECKING:
    from lexfield.features.classes.expand import Expansion

_FINISHED = {"txt": "list.txt", "dic": "list.dic", "finished_csv": "list.csv"}


class WordList(View):
    FILES = (*View.FILES, *_FINISHED)

    def arguments(self, graph: Graph, given: dict[str, str], folder: Path) -> dict[str, Any]:
        """Let the members name their review, or a review give the members that it was begun for."""
        values = super().arguments(graph, given, folder)
        if values.get("members"):
            named = given.get("review") or review_name(values["members"], "answers")
            return super().arguments(graph, given | {"review": named}, folder)
        if "review" not in values or not values["review"].exists():
            raise InputError("There is no such review yet. Type a few members to begin it.")
        return values | {"members": graph.classes.reviewed(values["review"])[0]}

    def result(self, graph: Graph, values: dict[str, Any]) -> Any:
        return super().result(graph, values if values["review"].exists() else values | {"review": None})

    def written(self, values: dict[str, Any]) -> dict[str, Any]:
        return values | {"export": values["review"].with_suffix(".txt")}

    def shown(self, graph: Graph, values: dict[str, Any]) -> Shown:
        return super().shown(graph, values) | {
            "review": values["review"].name,
            "answers": answers_in(graph, values["review"]),
            "typed_members": [parse_token(word).text for word in values["members"]],
        }

    def file(self, graph: Graph, values: dict[str, Any], kind: str, table: str | None = None) -> bytes:
        if kind not in _FINISHED:
            return super().file(graph, values, kind, table)
        # With no review at all, an export would hold every candidate.
        with TemporaryDirectory() as folder:
            review, finished = Path(folder) / f"review{values['review'].suffix}", Path(folder) / _FINISHED[kind]
            if values["review"].exists():
                shutil.copyfile(values["review"], review)
            super().result(graph, values | {"review": review, "export": finished})
            return finished.read_bytes()


def _expansion(graph: Graph, expansion: "Expansion") -> Shown:
    return {
        # The page lists the members itself, as they change. That note tells how to answer in a spreadsheet.
        "summary": expansion.summary()[-1:],
        "notes": [note for note in expansion.notes if note not in expansion.files_written],
        "members": expansion.members,
        "candidates": rows(expansion.candidates),
    }


VIEWS = {"list": WordList("classes expand", _expansion)}
