"""A word's kinds of use, and coding its lines. The review file is made only when lines are asked for."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexfield.api import Graph
from lexfield.explorer.review_folder import review_name
from lexfield.explorer.views.view import Shown, View, listed

if TYPE_CHECKING:
    from lexfield.features.uses.uses_result import WordUses


class UsesView(View):
    def arguments(self, graph: Graph, given: dict[str, str], folder: Path) -> dict[str, Any]:
        """Unless it is named, the review file is that of this word in this corpus."""
        source = given.get("series") or given.get("space", "")
        named = given.get("review") or review_name([f"{given.get('word', '')} in {source}"], "uses")
        return super().arguments(graph, given | {"review": named}, folder)

    def written(self, values: dict[str, Any]) -> dict[str, Any]:
        return values if "sample" in values or values["review"].exists() else values | {"review": None}

    def result(self, graph: Graph, values: dict[str, Any]) -> Any:
        return super().result(graph, self.written(values))

    def shown(self, graph: Graph, values: dict[str, Any]) -> Shown:
        review = values["review"]
        return super().shown(graph, values) | {"review": review.name, "to_code": graph.coded_uses(review)}


def _uses(graph: Graph, uses: "WordUses") -> Shown:
    data, senses = uses.data(), list(uses.shares["sense"].unique())
    by_sense = uses.shares.sort_values("sense", key=lambda column: column.map(senses.index), kind="stable")
    return {name: data[name] for name in ("uses", "kinds", "dictionary")} | {
        "tables": {"shares": listed(uses, "shares", by_sense)}
    }


VIEWS = {"uses": UsesView("uses", _uses)}
