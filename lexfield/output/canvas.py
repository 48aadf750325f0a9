"""One look for every figure, and figures as SVG and PNG."""

import io
import math
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, NullFormatter
from matplotlib.transforms import Bbox
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text as RichText

from lexfield.output import fonts
from lexfield.output.tables import printable

# Okabe and Ito's palette, which colour-blind readers can tell apart. Marker shapes differ as well.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"
INK, GREY = "#222222", "#b4b4b4"
COLOURS = (BLUE, RED, GREEN, ORANGE, PURPLE, SKY, INK)
MARKERS = "os^DvPX"
WIDTH = 7.6
_OFFSETS = [(x, y) for reach in (4, 11) for x, y in ((reach, 0), (-reach, 0), (0, reach + 1), (0, -reach - 1))]
_OFFSETS[4:4] = [(3, 4), (-3, 4), (3, -4), (-3, -4)]


class NotebookFigure(Figure):
    """A figure that a notebook shows even when pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        return render(self, "png")


@dataclass(frozen=True, eq=False)
class Plot:
    """A figure with a file name and a caption, and what to say where the pointer hovers."""

    name: str
    caption: str
    figure: Figure
    hover: list[tuple[float, float, str]] = field(default_factory=list)
    """Points as fractions of the figure from its top left corner."""

    @cached_property
    def svg(self) -> bytes:
        """The figure as SVG, which a study needs both as a file and in its page."""
        return render(self.figure, "svg")


@contextmanager
def canvas(title: str, xlabel: str, ylabel: str, height: float = 5.0) -> Iterator[tuple[Figure, Axes]]:
    """Yield a titled figure to draw on."""
    with _style():
        figure = NotebookFigure(figsize=(WIDTH, height), layout="constrained")
        FigureCanvasAgg(figure)
        figure.suptitle(wrapped(title, 76), x=0.012, ha="left", fontsize=11.5, fontweight="bold")
        axes = figure.add_subplot(xlabel=short(xlabel, 100), ylabel=short(ylabel, 70))
        yield figure, axes


def render(figure: Figure, kind: str) -> bytes:
    """Return a figure as svg or png, the same bytes every time."""
    data = io.BytesIO()
    metadata: dict[str, Any] = dict.fromkeys(("Date", "Creator", "Format", "Type") if kind == "svg" else ("Software",))
    with _style(), _font_advice(figure) if kind == "png" else nullcontext():
        figure.savefig(data, format=kind, dpi=150, metadata=metadata)
    return data.getvalue()


def short(text: str, most: int = 32) -> str:
    """Cut a text to a width, in which a Chinese or Japanese character counts twice.

    >>> short("裁判所書記官", 7)
    '裁判所…'
    """
    text = printable(text)
    return text if cell_len(text) <= most else set_cell_size(text, most - 1).rstrip() + "…"


def wrapped(text: str, width: int) -> str:
    """Break a text into lines of at most this width, so that none of it is lost.

    >>> wrapped("words near 裁判所書記官", 10).splitlines()
    ['words near', '裁判所書記', '官']
    """
    return "\n".join(line.plain.rstrip() for line in RichText(printable(text)).wrap(Console(), width))


def legend(figure: Figure, columns: int = 4) -> None:
    figure.legend(loc="outside lower center", ncols=columns, frameon=False, handletextpad=0.3, columnspacing=1.4)


def plain_log(axis: Any) -> None:
    """Label a log axis with plain numbers, since mathematical text is off."""
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())


def settle(figure: Figure) -> None:
    """Fix the layout, so that labels and hover points can be placed on it."""
    figure.draw_without_rendering()
    # With "none", matplotlib keeps a stand-in engine, and so draws the figure twice whenever it is saved.
    with mpl.rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)


def label_points(axes: Axes, points: Iterable[tuple[float, float, str]]) -> None:
    """Write each label beside its point where it covers no other label or point. One with no room is left out."""
    listed = list(points)
    centres = axes.transData.transform(np.array([point[:2] for point in listed], dtype=float).reshape(-1, 2))
    taken = [Bbox([centre - 3, centre + 3]) for centre in centres]
    frame = axes.get_window_extent().padded(6)
    for x, y, text in listed:
        label = axes.annotate(short(text), (x, y), (0, 0), textcoords="offset points", fontsize=8)
        for across, up in _OFFSETS:
            label.set_position((across, up))
            label.set_horizontalalignment("left" if across > 0 else "right" if across < 0 else "center")
            label.set_verticalalignment("bottom" if up > 0 else "top" if up < 0 else "center")
            box = label.get_window_extent()
            if frame.contains(*box.p0) and frame.contains(*box.p1) and not box.count_overlaps(taken):
                taken.append(box.padded(0.5))
                break
        else:
            label.remove()


def hover_points(axes: Axes, xs: Any, ys: Any, texts: Iterable[str]) -> list[tuple[float, float, str]]:
    to_figure = axes.transData + axes.figure.transFigure.inverted()
    places = to_figure.transform(np.column_stack([xs, ys]).astype(float)).tolist()
    points = zip(places, texts, strict=True)
    return [(round(x, 4), round(1 - y, 4), text) for (x, y), text in points if not math.isnan(x + y)]


@contextmanager
def _font_advice(figure: Figure) -> Iterator[None]:
    """While it is saved, write on a figure which font it lacks, so that empty boxes never go unexplained."""
    advice = fonts.advice("".join(text.get_text() for text in figure.findobj(Text)))
    note = figure.text(0.5, 0.5, advice, ha="center", color=RED, backgroundcolor="white") if advice else None
    try:
        yield
    finally:
        if note:
            note.remove()


@contextmanager
def _style() -> Iterator[None]:
    settings: Any = {
        "text.parse_math": False,
        "text.usetex": False,
        "font.family": [*fonts.families(), "sans-serif"],
        "font.size": 9.5,
        "svg.fonttype": "none",
        "svg.hashsalt": "lexfield",
        "savefig.bbox": "standard",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": "#777777",
        "axes.axisbelow": True,
        "figure.facecolor": "white",
        "axes.facecolor": "white",
        "text.color": INK,
        "grid.color": "#e8e8e8",
    }
    with mpl.rc_context(settings), warnings.catch_warnings():
        # In SVG the reader's browser draws the text, so it may well have glyphs that this machine lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield
