"""An atlas's figures."""

from typing import TYPE_CHECKING

import pandas as pd

from lexfield.lexicon.links.links import LINKS
from lexfield.reports import canvas, charts, scatter
from lexfield.reports.canvas import Plot

if TYPE_CHECKING:
    from lexfield.results.atlas import Atlas

LANDMARKS = 60
SMALLEST_GROUP = 20


def plots(atlas: "Atlas") -> list[Plot]:
    groups = atlas.by_group.set_index("group")
    lexnames = groups[(groups["by"] == "lexname") & (groups["words"] >= SMALLEST_GROUP)]
    shares = [
        ("links", "Link", atlas.by_link.set_index("link")),
        ("groups", "Kind of word", groups[groups["by"] != "lexname"]),
        ("lexnames", "Lexname", lexnames.sort_values("explained", ascending=False)),
    ]
    return [_map(atlas), *_spaces(atlas), *(_shares(atlas, *own) for own in shares if len(own[2]))]


def _map(atlas: "Atlas") -> Plot:
    points = atlas.places.assign(share=atlas.words["explained"])
    landmarks = [words[0] for words in atlas.themes["central_words"].head(LANDMARKS)]
    caption = (
        "Each point is a word, and the names are the central words of the first themes. Neighbours are drawn close; "
        "longer distances mean little. Point at a word, or search for it."
    )
    scale = f"Share of its {atlas.top:,} nearest words that {atlas.wordnet.short_title} explains"
    return scatter.space_map(f"Map of {atlas.space.name}", points, landmarks, scale, caption)


def _shares(atlas: "Atlas", name: str, label: str, table: pd.DataFrame) -> Plot:
    values = table[["explained", "explained_by_chance"]].set_axis(["nearest words", "unrelated words"], axis=1)
    return charts.dots(
        name,
        f"What {atlas.wordnet.short_title} explains of {atlas.space.name}, by {label.lower()}",
        values,
        ("Share that has a link", label),
        "Lines are 95% intervals. Unrelated words show what chance would give.",
        intervals=list(zip(table["low"], table["high"], strict=True)),
    )


def _spaces(atlas: "Atlas") -> list[Plot]:
    if not atlas.comparison:
        return []
    values = atlas.comparison.spaces.set_index("space")[list(LINKS)].head(len(canvas.COLOURS)).T
    labels = ("Share of the nearest words that has the link", "Link")
    return [charts.dots("spaces", "The spaces, by link", values, labels, "On the words that all of the spaces share.")]
