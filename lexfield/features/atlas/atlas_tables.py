"""Surveys as tables: one space's words, means and unexplained pairs, and several spaces side by side."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from lexfield.analysis.regional import regional_mean
from lexfield.arrays import Floats, Integers, Mask
from lexfield.columns import HIGH, LOW, WORD, Column, keys, only
from lexfield.features.atlas import nearest_kinds
from lexfield.features.atlas.associations import Unexplained
from lexfield.lexicon.fields.survey import Survey
from lexfield.lexicon.links.links import LINKS
from lexfield.lexicon.links.verdicts import LINK_VERDICTS
from lexfield.lexicon.pairing import Pairing
from lexfield.output.tables import Table, records
from lexfield.words import POS_NAMES

GROUPINGS = ("part_of_speech", "frequency_band", "lexname")
BANDS = ("rarest fifth", "second fifth", "middle fifth", "fourth fifth", "commonest fifth")
LISTED_WORDS = 5
CENTRAL_WORDS = 8
SMALLEST_THEME = 5

SHARES = (
    Column("explained", "The share of a word's nearest that have a link", format="percent"),
    replace(LOW, format="percent"),
    replace(HIGH, format="percent"),
    Column("explained_by_chance", "The same among unrelated words. Null if the top leaves none", format="percent"),
)
OTHER_SHARES = (
    Column("borderline", "The share that have no link, but are close in the dictionary", "files"),
    Column("borderline_by_chance", "The same among unrelated words", "files"),
    Column("unlisted", "The share that the wordnet lacks", "files"),
    Column("overlap", "The published measure", "files"),
    Column("overlap_by_chance", "The same with another word's top in the wordnet", "files"),
)
_EACH_LINK = tuple(Column(link, "The share that has this link", "files") for link in LINKS)
_FREQUENCY = Column("frequency", "On the Zipf scale", "files")
_THEME = Column("theme", "The theme's number, from 1 for the strongest")
_SPACE = Column("space", "The space's name")
_GROUP = (
    Column("by", "What divides the words: `part_of_speech`, `frequency_band` or `lexname`", "files"),
    Column("group", "Its value"),
)
_SIZE = Column("words", "How many words the means are over")
LINK_COLUMNS = (Column("link", "A kind of link"), Column("verdict", "The verdict that it gives", "files"), *SHARES)
GROUP_COLUMNS = (*_GROUP, _SIZE, *SHARES, *OTHER_SHARES, *_EACH_LINK)
WORD_COLUMNS = (
    WORD,
    *only(SHARES + OTHER_SHARES, "explained", "explained_by_chance", "borderline", "unlisted", "overlap"),
    Column("part_of_speech", "Of the lemma that was its field's seed"),
    _FREQUENCY,
    Column("frequency_band", "Which fifth of the words that puts it in"),
    Column("lexname", "Of that lemma's first sense"),
    Column("misplaced", "Whether it is in the table of that name"),
    Column("associated", "The nearest words that are neither linked nor borderline"),
    _THEME,
)
MISPLACED_COLUMNS = (
    WORD,
    *(replace(column, shown="files") for column in only(SHARES, "explained", "explained_by_chance")),
    _FREQUENCY,
    Column("spelt_alike", "The share of its first few nearest that are only spelt like it", "files"),
    Column("nearest", "Its nearest words"),
)
ASSOCIATION_COLUMNS = (
    WORD,
    Column("other", "A word that has it among its nearest, and is among its own"),
    Column("strength", "High if they are close in the space, and far apart in the wordnet"),
    Column("cosine", "Between the two"),
    Column("wordnet_rank", "The better of the ranks that each has in the other's walk in the wordnet"),
    _THEME,
)
THEME_COLUMNS = (
    _THEME,
    Column("name", "Its three most central words", "json"),
    Column("size", "How many words it has"),
    Column("associations", "How many pairs lie within it", "files"),
    Column("strength", "Its words' mean strength of association within it", "files"),
    Column("central_words", "The most central"),
    Column("examples", "Its strongest pairs", "files"),
    Column("words", "All of its words", "json"),
)
SPACE_COLUMNS = (_SPACE, _SIZE, *SHARES, *OTHER_SHARES, Column("misplaced", "How many words may be"), *_EACH_LINK)
DIFFERENCE_COLUMNS = (_SPACE, *_GROUP, _SIZE, Column("difference", "Its share less the first space's"), LOW, HIGH)
SHARED_COLUMNS = (WORD, Column("spread", "The range of its `explained` over the spaces"))


@dataclass(frozen=True, eq=False, repr=False)
class SurveyTables:
    """A pairing with its survey. Each table is made when it is first read."""

    pairing: Pairing
    survey: Survey
    unexplained: Unexplained
    space_regions: Integers
    """A region for each word of the space, surveyed or not."""

    @property
    def regions(self) -> Integers:
        return self.space_regions[self.survey.rows]

    @cached_property
    def words(self) -> pd.DataFrame:
        """A row for each surveyed word, in the survey's order."""
        survey, wordnet = self.survey, self.pairing.wordnet
        frequency = self.pairing.space.frequency[survey.rows]
        firsts = wordnet.senses["synset"][wordnet.sense_starts[survey.lemmas]].tolist()
        bands = np.searchsorted(np.sort(frequency), frequency) * len(BANDS) // len(frequency)
        return pd.DataFrame(
            {
                "word": self._ids[survey.rows],
                "explained": survey.explained,
                "explained_by_chance": survey.explained_by_chance,
                "borderline": survey.borderline,
                "unlisted": survey.unlisted,
                "overlap": survey.overlap,
                "part_of_speech": [POS_NAMES[wordnet.lemma(lemma).pos] for lemma in survey.lemmas.tolist()],
                "frequency": frequency,
                "frequency_band": np.array(BANDS, dtype=object)[bands],
                "lexname": [wordnet.lexnames[synset] or None for synset in firsts],
                "misplaced": self.unexplained.misplaced,
                "associated": self._nearest(survey.having("associative", "unreachable")),
            }
        )

    def estimate(self, values: Floats, among: Mask | Integers | slice = slice(None)) -> dict[str, float]:
        """Return the mean of a share over words, and its interval."""
        mean, low, high = np.clip(regional_mean(values[among], self.regions[among]), 0, 1).tolist()
        return {"explained": mean, "low": low, "high": high}

    def means(self, among: Mask | Integers | slice = slice(None)) -> dict[str, float]:
        survey = self.survey
        others = (
            "explained_by_chance",
            "borderline",
            "borderline_by_chance",
            "unlisted",
            "overlap",
            "overlap_by_chance",
        )
        return self.estimate(self.words["explained"].to_numpy(), among) | {
            name: float(getattr(survey, name)[among].mean()) for name in others
        }

    @cached_property
    def by_link(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"link": link, "verdict": LINK_VERDICTS[link]}
            | self.estimate(self.survey.by_link[:, kind])
            | {"explained_by_chance": float(self.survey.by_chance[:, kind].mean())}
            for kind, link in enumerate(LINKS)
        )

    @cached_property
    def by_group(self) -> pd.DataFrame:
        rows = []
        for by in GROUPINGS:
            present = set(self.words[by].dropna())
            for group in sorted(present, key=BANDS.index if by == "frequency_band" else None):
                among = (self.words[by] == group).to_numpy(dtype=bool)
                shares = dict(zip(LINKS, self.survey.by_link[among].mean(axis=0).tolist(), strict=True))
                rows.append({"by": by, "group": group, "words": int(among.sum())} | self.means(among) | shares)
        return pd.DataFrame(rows)

    @cached_property
    def misplaced(self) -> pd.DataFrame:
        """The words that the space does not put where the dictionary would, the clearest cases first."""
        table = self.words[["word", "explained", "explained_by_chance", "frequency"]].assign(
            spelt_alike=self.unexplained.spelt_alike,
            nearest=self._nearest(np.ones(self.survey.nearest.shape, dtype=bool)),
        )
        table = table[self.unexplained.misplaced]
        return table.sort_values(["spelt_alike", "explained"], ascending=[False, True], ignore_index=True)

    @cached_property
    def associations(self) -> pd.DataFrame:
        pairs, words = self.unexplained.pairs, self._ids[self.survey.rows]
        columns = words[pairs.one], words[pairs.other], pairs.strengths, pairs.cosines, pairs.wordnet_ranks
        return pd.DataFrame(dict(zip(("word", "other", "strength", "cosine", "wordnet_rank"), columns, strict=True)))

    def themes(self, communities: Integers) -> tuple[pd.DataFrame, Integers]:
        """Given a community for each surveyed word, return the themes, and each word's theme or 0."""
        pairs, words = self.unexplained.pairs, self._ids[self.survey.rows]
        inside = communities[pairs.one] == communities[pairs.other]
        ends = np.concatenate([pairs.one[inside], pairs.other[inside]])
        centrality = np.bincount(ends, np.tile(pairs.strengths[inside], 2), len(words))
        central_first = np.argsort(-centrality, kind="stable")[: np.count_nonzero(centrality)]
        members = [central_first[communities[central_first] == own] for own in np.unique(communities[central_first])]
        members = sorted(
            (own for own in members if len(own) >= SMALLEST_THEME), key=lambda own: -centrality[own].mean()
        )
        rows, themes = [], np.zeros(len(words), dtype=np.intp)
        for theme, own in enumerate(members, 1):
            themes[own] = theme
            within = np.flatnonzero(inside & (themes[pairs.one] == theme))
            examples = [f"{words[pairs.one[pair]]}/{words[pairs.other[pair]]}" for pair in within[:3]]
            name, strength = ", ".join(words[own[:3]]), centrality[own].mean()
            central, listed = list(words[own[:CENTRAL_WORDS]]), list(words[own])
            rows.append((theme, name, len(own), len(within), strength, central, examples, listed))
        return pd.DataFrame(rows, columns=keys(THEME_COLUMNS)), themes

    @cached_property
    def _ids(self) -> np.ndarray:
        return np.array(self.pairing.space.ids, dtype=object)

    def _nearest(self, marks: Mask) -> list[list[str]]:
        """Return, for each word, the first few of its nearest that are marked."""
        kept = marks & (np.cumsum(marks, axis=1, dtype=np.int16) <= LISTED_WORDS)
        return [
            part.tolist() for part in np.split(self._ids[self.survey.nearest[kept]], kept.sum(axis=1).cumsum()[:-1])
        ]


@dataclass(frozen=True, eq=False, repr=False)
class SideBySide:
    """Every space has the same words here, in the same order. The others are measured against the first."""

    surveys: list[SurveyTables]

    @property
    def names(self) -> list[str]:
        return [surveyed.pairing.space.name for surveyed in self.surveys]

    @cached_property
    def neighbours(self) -> pd.DataFrame:
        pairs = zip(self.surveys, self._places, strict=True)
        first, *others = (nearest_kinds.NearestKinds(own.pairing, own.survey, places) for own, places in pairs)
        return nearest_kinds.compared(first, others, self.surveys[0].regions[self._places[0]])

    @cached_property
    def spaces(self) -> pd.DataFrame:
        """A row for each space, with its means and its share by link."""
        return pd.DataFrame(
            {"space": name, "words": len(places)}
            | surveyed.means(places)
            | {"misplaced": int(surveyed.unexplained.misplaced[places].sum())}
            | dict(zip(LINKS, surveyed.survey.by_link[places].mean(axis=0).tolist(), strict=True))
            for name, surveyed, places in zip(self.names, self.surveys, self._places, strict=True)
        )

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row for each other space and each measure: the whole, each link, and each group of words."""
        first, places = self.surveys[0], self._places[0]
        groups, regions = first.words.iloc[places], first.regions[places]
        rows = []
        for name, surveyed, own in zip(self.names[1:], self.surveys[1:], self._places[1:], strict=True):
            by_link = surveyed.survey.by_link[own] - first.survey.by_link[places]
            gaps = by_link.sum(axis=1)
            measures: list[tuple[str, str, Floats, Integers]] = [("all", "all", gaps, regions)]
            measures += [("link", link, by_link[:, kind], regions) for kind, link in enumerate(LINKS)]
            for by in GROUPINGS:
                measures += [(by, group, gaps[at], regions[at]) for group, at in groups.groupby(by).indices.items()]
            rows += [(name, by, group, len(gap), *regional_mean(gap, where)) for by, group, gap, where in measures]
        return pd.DataFrame(rows, columns=["space", "by", "group", "words", "difference", "low", "high"])

    @cached_property
    def words(self) -> pd.DataFrame:
        """A row for each word, with its share and its associations in each space, the widest spread first."""
        each = [surveyed.words.iloc[places] for surveyed, places in zip(self.surveys, self._places, strict=True)]
        columns = {"word": each[0]["word"].to_numpy(), "spread": np.ptp([own["explained"] for own in each], axis=0)}
        for measure in ("explained", "associated"):
            columns |= {
                f"{measure} in {name}": own[measure].to_numpy() for name, own in zip(self.names, each, strict=True)
            }
        return pd.DataFrame(columns).sort_values("spread", ascending=False, kind="stable", ignore_index=True)

    def summary(self) -> list[str]:
        shares = ", ".join(f"{row.explained:.1%} of {row.space}" for row in self.spaces.itertuples())
        count = self.surveys[0].survey.edge_kinds.shape[1]
        return [
            f"On the {len(self._places[0]):,} words that the spaces share, and each word's {count} nearest by cosine:",
            *nearest_kinds.sentences(self.neighbours, self.names[0]),
            f"On those words the dictionary explains {shares}. Opposites count in that, so more is not better.",
        ]

    def record(self) -> dict[str, object]:
        return {name: records(getattr(self, name)) for name in ("neighbours", "spaces", "differences", "words")}

    @property
    def by_kind(self) -> dict[str, dict[str, object]]:
        """Each kind of neighbour, against the first of the other spaces."""
        rows = records(self.neighbours[self.neighbours["against_name"] == self.names[1]])
        return {row["kind"]: {column.key: row[column.key] for column in nearest_kinds.MEASURES} for row in rows}

    def screen(self) -> Table:
        measures = ["explained", "explained_by_chance", *LINKS, "borderline", "unlisted", "overlap"]
        table = self.spaces.set_index("space")[measures].T
        table.insert(0, "share", [name.replace("_", " ") for name in measures], allow_duplicates=True)
        return Table("spaces", "On the shared words", table)

    @cached_property
    def _places(self) -> list[Integers]:
        """In each survey, the places of the words that all have. One may read a word as an inflection of another."""
        common = set.intersection(*(set(surveyed.words["word"]) for surveyed in self.surveys))
        return [np.flatnonzero(surveyed.words["word"].isin(common)) for surveyed in self.surveys]
