"""What every result can do."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from lexfield.errors import InputError, some
from lexfield.files import PathLike
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.terms import Term
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.loaders.source import origin_of
from lexfield.options.base import output_path
from lexfield.reports import page
from lexfield.reports.paths import Paths
from lexfield.reports.tables import Table, printable, to_csv, to_json, to_r_csv
from lexfield.results.wordnets import wordnet_methods

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from lexfield.reports.canvas import Plot

_WORDNET_30 = WordnetRecord()


@dataclass(frozen=True, eq=False, repr=False)
class Result(ABC):
    """A command's answer. It shows itself in a notebook, and writes itself as JSON, CSV or a report."""

    notes: list[str] = field(default_factory=list, kw_only=True)
    """What the reader should know, such as seeds that were left out."""
    read_as: list[Term] = field(default_factory=list, kw_only=True)
    """What was measured in place of what was typed."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def summary(self) -> list[str]:
        """Return the findings in plain language."""

    @abstractmethod
    def tables(self) -> list[Table]:
        """Return every table, whole. The first is the one that CSV holds."""

    @abstractmethod
    def data(self) -> Any:
        """Return what JSON holds, as plain Python values."""

    def screen(self) -> list[Table]:
        """Return the tables for a terminal or a notebook cell."""
        return self.tables()

    def closing(self) -> list[str]:
        """Return what comes after those tables. A report has it with the summary."""
        return []

    def plots(self) -> "list[Plot]":
        return []

    def methods(self) -> str:
        """Return a paragraph on how the result was made, to paste into a paper."""
        return ""

    def headline(self) -> dict[str, Any]:
        """Return the few figures that a study lists side by side for steps of this kind."""
        return {}

    @classmethod
    def overview(cls, steps: list[tuple[str, Self]]) -> pd.DataFrame:
        """Return a study's steps of this kind side by side, given each one's label and result."""
        return pd.DataFrame([{"step": label} | result.headline() for label, result in steps])

    def to_json(self) -> str:
        data = self.data()
        told = {"read_as": list(map(asdict, self.read_as)), "notes": self.notes}
        return to_json(data | told if isinstance(data, dict) else data)

    def to_csv(self) -> str:
        return to_csv(self.tables()[0].frame)

    def to_r_csv(self) -> str:
        return to_r_csv(self.tables()[0].frame)

    def plot(self, name: str | None = None) -> "Figure":
        """Return the result's first figure, or the one of this name."""
        figures = {plot.name: plot.figure for plot in self.plots()}
        if not figures or (name and name not in figures):
            raise InputError(f"There is no such figure. This result has: {some(figures) or 'none'}.")
        return figures[name or next(iter(figures))]

    def image(self, kind: str = "svg", name: str | None = None) -> bytes:
        """Return that figure as the bytes of an svg or png file."""
        from lexfield.reports.canvas import render

        return render(self.plot(name), kind)

    def section(self) -> page.Section:
        """Return the result as part of a page, with its short tables before its long ones."""
        tables = sorted(self.tables(), key=lambda table: len(table.frame) > 100)
        return page.Section(
            self.title, self.summary() + self.closing(), self.notes, tables, self.plots(), self.methods()
        )

    def report(self, path: PathLike) -> None:
        """Write one self-contained HTML page."""
        given = vars(self.options).values() if hasattr(self, "options") else []
        page.write_report(output_path(path), Paths(Path.cwd(), given).section(self.section()))

    def __repr__(self) -> str:
        return printable("\n".join([self.title, *self.summary(), *self.closing(), *self.notes]))

    def _repr_html_(self) -> str:
        return page.fragment(page.Section(self.title, self.summary() + self.closing(), self.notes, self.screen()))


def seed_records(seeds: list[Seed]) -> list[dict[str, Any]]:
    return [
        {"given": seed.given, "lemma": seed.lemma, "word": seed.word, "guest": seed.guest, "senses": list(seed.senses)}
        | {"chosen_senses": [sense.synset_name for sense in seed.chosen]}
        for seed in seeds
    ]


def seed_names(seeds: list[Seed], most: int = 6) -> str:
    return some((seed.shown for seed in seeds), most)


def seed_line(seeds: list[Seed], label: str = "Seeds") -> str:
    return f"{label}: {some((seed.describe() for seed in seeds), 24)}."


def side_by_side(columns: dict[str, list[str]]) -> pd.DataFrame:
    """Return lists of any lengths as the columns of one table."""
    return pd.DataFrame({name: pd.Series(items, dtype=object) for name, items in columns.items()})


def p_text(p: float) -> str:
    """Return a p-value as a phrase.

    >>> p_text(0.00001), p_text(0.0498)
    ('p < 0.001', 'p = 0.050')
    """
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def software() -> str:
    return f"Lexfield {version('lexfield')}"


def space_methods(record: SpaceRecord) -> str:
    """Return the sentence that describes a space in a methods paragraph. It names no folder of the user's."""
    origin = origin_of(record).describe()
    return (
        f"The space {record.name} has {record.size:,} words in {record.dimensions:,} dimensions (from {origin}); each "
        f"word is linked to its {record.neighbours} nearest neighbours by cosine, with weight arccos(-cosine)."
        + (" The vectors were centred on their mean." if record.facts.get("centred") else "")
    )


def walk_methods(seeds: list[Seed], graphs: WordnetRecord | str = _WORDNET_30) -> str:
    """Tell the walks: on a wordnet and the neighbour graph, or else on the graphs that are named."""
    names = ", ".join(" ".join(seed.senses) or seed.lemma or seed.text for seed in seeds)
    walked = f"Using {software()}, we ran personalized PageRank (damping 0.85) from the seeds {names} on"
    if isinstance(graphs, str):
        return f"{walked} {graphs}."
    return f"{walked} {graphs.title} and the neighbour graph. {wordnet_methods(graphs)}".rstrip()
