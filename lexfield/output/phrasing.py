"""What many results say in the same words: of their seeds, their p-values and their methods."""

from collections.abc import Iterable
from importlib.metadata import version

import pandas as pd

from lexfield.errors import some
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.loaders.source import origin_of
from lexfield.output.wordnet_text import wordnet_methods

_WORDNET_30 = WordnetRecord()
BORDERLINE_METHOD = (
    f"A word with no link is borderline if it, or a synonym, is among the {RULES.borderline_share:.0%} of words that "
    "are closest to those senses in the dictionary, by a walk over synsets and the cosine of tf-idf vectors of "
    "extended glosses, a weighted form of Banerjee and Pedersen's (2003) gloss overlap. "
    f"It counts as neither explained nor associated. The rules' hash is {RULES.digest}."
)


def seed_names(seeds: list[Seed], most: int = 6) -> str:
    return some((seed.shown for seed in seeds), most)


def seed_line(seeds: list[Seed], label: str = "Seeds") -> str:
    return f"{label}: {some((seed.describe() for seed in seeds), 24)}."


def side_by_side(columns: Iterable[tuple[str, list[str]]]) -> pd.DataFrame:
    """Return lists of any lengths as the columns of one table. Several may have one heading."""
    return pd.concat([pd.Series(items, dtype=object, name=heading) for heading, items in columns], axis=1)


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
