"""A field's figures."""

from typing import TYPE_CHECKING

from lexfield.analysis.ranks import LISTS
from lexfield.reports import scatter, word_bars
from lexfield.reports.canvas import Plot

if TYPE_CHECKING:
    from lexfield.results.field import Field


def by_link(field: "Field") -> Plot:
    bars = [word_bars.Bar(*group) for group in field.by_link]
    caption = (
        f"The {field.top:,} nearest words by their link in {field.wordnet.short_title}, the nearest first. A black "
        "mark shows how many unrelated words would stand there."
    )
    return word_bars.word_bars("links", field.title, bars, caption)


def ranks(field: "Field") -> Plot:
    title, column = field.wordnet.short_title, "adjusted_wordnet_rank" if field.options.adjust else "wordnet_rank"
    table = field.words.set_index("word")[["embedding_rank", column]]
    table.columns = [f"Rank in {field.space.name}", f"{'Adjusted rank' if field.options.adjust else 'Rank'} in {title}"]
    caption = (
        f"Each point is a word. Those above the diagonal are closer to the seeds in the embedding than in {title}. "
        "Point at one to see its name."
    )
    return scatter.rank_plot(field.title, table, {name: getattr(field, name) for name in LISTS}, field.top, caption)


def neighbourhood(field: "Field") -> Plot:
    return scatter.linked_words(
        f"The seeds and their nearest words in {field.space.name}",
        field.map.points,
        field.map.pairs,
        "Lines join each word to its three nearest neighbours among those drawn. Shapes give the verdict.",
    )
