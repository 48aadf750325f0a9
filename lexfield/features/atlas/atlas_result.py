"""An atlas: how much of a whole space the dictionary explains, and what the rest is about."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield import published
from lexfield.analysis.map_layout import layout
from lexfield.arrays import Floats, Integers
from lexfield.errors import some
from lexfield.features.atlas import atlas_tables as declared
from lexfield.features.atlas import nearest_kinds
from lexfield.features.atlas.atlas_tables import SideBySide, SurveyTables
from lexfield.lexicon.links.links import LINKS
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.memo import derived
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.options.field_options import AtlasOptions
from lexfield.output import page
from lexfield.output.parts import SPACE, THRESHOLDS, WORDNET, Rows, Value
from lexfield.output.phrasing import BORDERLINE_METHOD, software, space_methods
from lexfield.output.result import Result
from lexfield.output.tables import Table
from lexfield.output.wordnet_text import wordnet_methods

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

TABLE_BYTES = 3_400_000
"""Of all tables on the page, which keeps that under 5 MB for a space of any size."""
_INTERVAL = "Low and high bound a 95% interval that allows for neighbours having much the same field."
_THEMES = (
    "Groups of words that are near each other with no link in the dictionary, the strongest first. The table of every "
    "word gives each one's theme."
)
_ASSOCIATIONS = (
    "Each word is among the other's nearest, and neither is linked or borderline for the other. A strong pair is "
    "close in the space and far apart in the wordnet's walk."
)
_MISPLACED = (
    "The space puts these among their look-alikes, or no nearer to their relatives in the dictionary than chance "
    "would. It may know only their spelling, or know them as names or in another sense; or the dictionary may "
    "have few links for them. They are left out of the associations."
)
_WORDS = "Associated words are the nearest that are neither linked nor borderline. `lexfield field WORD` has all."
_NEIGHBOURS = (
    "The share of words that have such a word among their nearest: in {0.space.name}, in the other space, and the "
    "first less the second, with its 95% interval."
)
_DIFFERENCES = (
    "Each difference is the space's share less the first space's, word by word, with a 95% interval. The intervals "
    "are not adjusted for their number."
)


@dataclass(frozen=True, eq=False, repr=False)
class Atlas(Result):
    """`words` has a row for each word that was surveyed, and the shares are means over those words.

    `by_link`, `by_group`, `themes`, `associations`, `misplaced` and `places` are tables too.
    """

    PARTS = (
        SPACE,
        WORDNET,
        Value("top", "How many of each word's nearest are judged"),
        Value("explained", "The mean share of those that have a link"),
        Value("interval", "Its 95% interval"),
        *(Value(column.key, column.meaning) for column in (declared.SHARES[-1], *declared.OTHER_SHARES)),
        THRESHOLDS,
        Value("links", "Each link's share"),
        Value(
            "neighbours",
            "With `--against`: `synonym`, `opposite` and `spelling`, against the first space that it names",
            "comparison.by_kind",
            nearest_kinds.MEASURES,
        ),
        Value("comparison", "With it too: the first four tables, as `neighbours`, `spaces`, `differences` and `words`"),
        Rows("neighbours", "The nearest by cosine", nearest_kinds.COLUMNS, _NEIGHBOURS, "comparison.neighbours", False),
        Rows("spaces", "The spaces, on their shared words", declared.SPACE_COLUMNS, of="comparison.spaces", json=False),
        Rows(
            "differences",
            "How each differs from {0.space.name}",
            declared.DIFFERENCE_COLUMNS,
            _DIFFERENCES,
            "comparison.differences",
            json=False,
        ),
        Rows(
            "shared-words",
            "The shared words, in each space",
            declared.SHARED_COLUMNS,
            of="comparison.words",
            json=False,
            others="`explained in` and `associated in` each space",
        ),
        Rows("links", "By link", declared.LINK_COLUMNS, _INTERVAL, json="by_link"),
        Rows("groups", "By kind of word", declared.GROUP_COLUMNS, _INTERVAL, json="by_group"),
        Rows("themes", "Themes", declared.THEME_COLUMNS, _THEMES),
        Rows("associations", "Associations", declared.ASSOCIATION_COLUMNS, _ASSOCIATIONS),
        Rows("misplaced", "Words that the space may have misplaced", declared.MISPLACED_COLUMNS, _MISPLACED),
        Rows("words", "Every word", declared.WORD_COLUMNS, _WORDS),
    )

    options: AtlasOptions
    surveyed: SurveyTables
    communities: Integers
    """Each surveyed word's community in the graph of associations."""
    compared: list[SurveyTables]

    @property
    def space(self) -> SpaceRecord:
        return self.surveyed.pairing.space.record

    @property
    def wordnet(self) -> WordnetRecord:
        return self.surveyed.pairing.wordnet.record

    @property
    def top(self) -> int:
        return self.surveyed.survey.top

    @property
    def explained(self) -> float:
        return self._means["explained"]

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if math.isnan(self._means["low"]) else (self._means["low"], self._means["high"])

    @property
    def explained_by_chance(self) -> float | None:
        return None if math.isnan(share := self._means["explained_by_chance"]) else share

    @property
    def borderline(self) -> float:
        return self._means["borderline"]

    @property
    def borderline_by_chance(self) -> float | None:
        return None if math.isnan(share := self._means["borderline_by_chance"]) else share

    @property
    def unlisted(self) -> float:
        """The share of the nearest words that the wordnet lacks."""
        return self._means["unlisted"]

    @property
    def rules(self) -> str:
        return RULES.digest

    @property
    def overlap(self) -> float:
        return self._means["overlap"]

    @property
    def overlap_by_chance(self) -> float:
        return self._means["overlap_by_chance"]

    @property
    def links(self) -> dict[str, float]:
        """The share that each link explains."""
        return dict(zip(self.by_link["link"], self.by_link["explained"].tolist(), strict=True))

    @property
    def by_link(self) -> pd.DataFrame:
        return self.surveyed.by_link

    @property
    def by_group(self) -> pd.DataFrame:
        return self.surveyed.by_group

    @property
    def misplaced(self) -> pd.DataFrame:
        return self.surveyed.misplaced

    @cached_property
    def words(self) -> pd.DataFrame:
        """The commonest first."""
        table = self.surveyed.words.assign(theme=self._theme_of)
        return table.sort_values("frequency", ascending=False, kind="stable", ignore_index=True)

    @cached_property
    def associations(self) -> pd.DataFrame:
        """The strongest first. One that lies within a theme has its number."""
        pairs, (_, themes) = self.surveyed.unexplained.pairs, self._themes
        within = pd.Series(self._theme_of[pairs.one]).where(themes[pairs.one] == themes[pairs.other])
        return self.surveyed.associations.assign(theme=within)

    @property
    def themes(self) -> pd.DataFrame:
        return self._themes[0]

    @cached_property
    def places(self) -> pd.DataFrame:
        """Each word's `x` and `y` on the map, in the order of `words`."""
        space = self.surveyed.pairing.space
        points = _laid_out(space, self.options.random_seed)[[space.index[word] for word in self.words["word"]]]
        return self.words[["word"]].assign(x=points[:, 0], y=points[:, 1])

    @cached_property
    def comparison(self) -> SideBySide | None:
        """With `against`, the tables `neighbours`, `spaces`, `differences` and `words`."""
        return SideBySide(self.compared) if self.compared else None

    @property
    def title(self) -> str:
        return f"Atlas of {self.space.name}" + (f", against {some(self.options.against)}" if self.compared else "")

    def summary(self) -> list[str]:
        title = self.wordnet.short_title
        within = f" (95% interval {self.interval[0]:.1%} to {self.interval[1]:.1%})" if self.interval else ""
        explained = (
            f"Over the fields of {len(self.words):,} words, {title} explains {self.explained:.1%} of the {self.top:,} "
            f"nearest{within}."
        )
        if self.explained_by_chance is not None:
            explained += f" It would explain {self.explained_by_chance:.1%} of unrelated words."
        rest = f"Another {self.borderline:.1%} are borderline: close in the dictionary, but with no named link"
        rest += "." if self.borderline_by_chance is None else f" (by chance, {self.borderline_by_chance:.1%})."
        if self.unlisted:
            rest += f" {title} lacks {self.unlisted:.1%} of the nearest words."
        return [*(self.comparison.summary() if self.comparison else []), explained, rest]

    def closing(self) -> list[str]:
        if not len(self.surveyed.pairing.wordnet.relations):
            return []
        return [
            f"Published measure: overlap {self.overlap:.3f}; with another word's top in {self.wordnet.short_title}, "
            f"{self.overlap_by_chance:.3f}."
        ]

    def screen(self) -> list[Table]:
        if self.comparison:
            return [self.brief("neighbours"), self.comparison.screen()]

        def first(name: str, title: str, rows: pd.DataFrame) -> Table:
            shown = rows.head(self.options.show)
            return replace(self.brief(name, shown), title=f"{title} ({len(shown):,} of {len(rows):,})", caption="")

        return [
            replace(self.brief("links"), caption=""),
            self.brief("groups", self.by_group[self.by_group["by"] != "lexname"]),
            first("themes", "Themes that the dictionary does not explain", self.themes),
            replace(first("misplaced", "Words that the space may have misplaced", self.misplaced), headed=False),
        ]

    def section(self) -> page.Section:
        return replace(super().section(), tables=self.tables(), table_bytes=TABLE_BYTES)

    def headline(self) -> dict[str, Any]:
        return {"words": len(self.words), **self._means, "themes": len(self.themes), "misplaced": len(self.misplaced)}

    def plots(self) -> "list[Plot]":
        return _plots(self)

    def methods(self) -> str:
        others = " ".join(space_methods(own.pairing.space.record) for own in self.compared)
        parts = [
            space_methods(self.space),
            f"Using {software()}, we took each of the {len(self.words):,} content words that {self.wordnet.title} "
            "has as the one seed of a personalized PageRank (damping 0.85) on the neighbour graph, and chose its "
            f"senses by its nearest neighbours. Each of its top {self.top:,} words counts as explained if a relation, "
            "a definition or a short path links it to one of those senses. The chance rate is the share that is "
            "linked among the furthest three quarters of the vocabulary, matched to the top on frequency and number "
            f"of senses. Overlap follows {published.CHANG}; its baseline pairs a word's top in the embedding with "
            "every other word's top in the wordnet. Intervals are from a jackknife over the "
            f"{len(set(self.surveyed.regions.tolist())):,} Leiden communities of the neighbour graph, since "
            "neighbours' fields are not independent. Themes are Leiden communities, found in Neo4j Graph Data Science, "
            "of pairs that are in each other's top, and neither linked nor borderline either way.",
            BORDERLINE_METHOD,
            wordnet_methods(self.wordnet),
            others
            and "For the comparison, each space was cut down to the shared words and linked again. Among each word's "
            "ten nearest by cosine we looked for one that shares a main sense with it, an antonym, and one that begins "
            f"or ends alike and is neither linked nor borderline. {others}",
            f"The random seed was {self.options.random_seed}.",
        ]
        return " ".join(filter(None, parts))

    @cached_property
    def _means(self) -> dict[str, float]:
        return self.surveyed.means()

    @cached_property
    def _themes(self) -> tuple[pd.DataFrame, Integers]:
        return self.surveyed.themes(self.communities)

    @property
    def _theme_of(self) -> Any:
        return pd.arrays.IntegerArray(self._themes[1], self._themes[1] == 0)


@derived("Laying out the map of {0.name}, once")
def _laid_out(space: Space, random_seed: int) -> Floats:
    return layout(space.vectors, space.neighbours, random_seed)


LANDMARKS = 60
SMALLEST_GROUP = 20


def _plots(atlas: "Atlas") -> "list[Plot]":
    groups = atlas.by_group.set_index("group")
    lexnames = groups[(groups["by"] == "lexname") & (groups["words"] >= SMALLEST_GROUP)]
    shares = [
        ("links", "Link", atlas.by_link.set_index("link")),
        ("groups", "Kind of word", groups[groups["by"] != "lexname"]),
        ("lexnames", "Lexname", lexnames.sort_values("explained", ascending=False)),
    ]
    return [_map(atlas), *_spaces(atlas), *(_shares(atlas, *own) for own in shares if len(own[2]))]


def _map(atlas: "Atlas") -> "Plot":
    from lexfield.output import scatter

    points = atlas.places.assign(share=atlas.words["explained"])
    landmarks = [words[0] for words in atlas.themes["central_words"].head(LANDMARKS)]
    caption = (
        "Each point is a word, and the names are the central words of the first themes. Neighbours are drawn close; "
        "longer distances mean little. Point at a word, or search for it."
    )
    scale = f"Share of its {atlas.top:,} nearest words that {atlas.wordnet.short_title} explains"
    return scatter.space_map(f"Map of {atlas.space.name}", points, landmarks, scale, caption)


def _shares(atlas: "Atlas", name: str, label: str, table: pd.DataFrame) -> "Plot":
    from lexfield.output import charts

    values = table[["explained", "explained_by_chance"]].set_axis(["nearest words", "unrelated words"], axis=1)
    return charts.dots(
        name,
        f"What {atlas.wordnet.short_title} explains of {atlas.space.name}, by {label.lower()}",
        values,
        ("Share that has a link", label),
        "Lines are 95% intervals. Unrelated words show what chance would give.",
        intervals=list(zip(table["low"], table["high"], strict=True)),
    )


def _spaces(atlas: "Atlas") -> "list[Plot]":
    from lexfield.output import canvas, charts

    if not atlas.comparison:
        return []
    values = atlas.comparison.spaces.set_index("space")[list(LINKS)].head(len(canvas.COLOURS)).T
    labels = ("Share of the nearest words that has the link", "Link")
    return [charts.dots("spaces", "The spaces, by link", values, labels, "On the words that all of the spaces share.")]
