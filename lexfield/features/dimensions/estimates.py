"""A dimension between two sets of seeds: where words stand on it, its angle to another, and its fit to ratings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.analysis.cosine_contrast import chance_cosine, cosine_between, cosine_difference, range_without_a_seed
from lexfield.analysis.half_samples import Estimate
from lexfield.arrays import Floats, Mask
from lexfield.columns import HIGH, LOW, WORD, Column, keys, p_column
from lexfield.corpus.replicates import Replicates, ReplicateUnits, replicates_of
from lexfield.errors import InputError, some
from lexfield.lexicon import terms
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.narrowness import for_audit
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed
from lexfield.library import Library
from lexfield.notes import note, quietly
from lexfield.options.list_options import ContrastOptions
from lexfield.options.text_options import WithIntervals

POSITION = Column("cosine_difference", "Positive is nearer the seeds", heading="position")
USES = Column("count", "Its uses. This and the interval are null where the space has no texts", heading="uses")
POSITION_COLUMNS = (
    WORD,
    POSITION,
    Column("embedding_log_ratio", "The natural log of one side's walk over the other's, in the space", "files"),
    Column("wordnet_log_ratio", "The same in the wordnet. Null where a side has no lemma", "files"),
)
TARGET_COLUMNS = (
    *POSITION_COLUMNS,
    USES,
    LOW,
    HIGH,
    Column("side", "`seeds` or `versus` if the interval, which is over texts, excludes 0", heading="leans to"),
    Column("seed_low", "Its lowest position as each seed is left out. Null with one seed a side", "files"),
    Column("seed_high", "Its highest", "files"),
)
RATING_COLUMNS = (
    Column("column", "A column of the ratings"),
    Column("words", "How many of its words have a vector"),
    Column("r", "Pearson's correlation with their positions"),
    LOW,
    HIGH,
    p_column("p_value", "That correlation's"),
    Column("spearman", "The correlation of their ranks"),
)
ANGLE_COLUMNS = (
    Column("cosine", "Between the two dimensions"),
    Column("degrees", "That as an angle"),
    LOW,
    HIGH,
    Column("chance", "The cosine that dimensions of random words reach"),
)


@dataclass(frozen=True, eq=False)
class AuditedSpace:
    """A space that is ready for an audit. `prepare` centres its vectors if they need it."""

    pairing: Pairing
    prepare: Callable[[Floats], Floats]
    replicates: Replicates | None

    @classmethod
    def of(cls, library: Library, pairing: Pairing, options: WithIntervals) -> "AuditedSpace":
        replicates = None if options.no_intervals else replicates_of(library, pairing, options)
        return cls(pairing, for_audit(pairing.space), replicates)

    @property
    def halved(self) -> ReplicateUnits | None:
        return self.replicates.halved if self.replicates else None

    def vectors(self, ids: Sequence[str]) -> Floats:
        space = self.pairing.space
        # One request fetches all of the guests.
        space.having(list(ids))
        return self.prepare(np.array([space.vector(word) for word in ids]))

    def estimate(self, statistic: Callable[..., Floats | float], *lists: Sequence[str]) -> Estimate:
        """Apply a statistic to the vectors of these lists of words."""
        value = np.asarray(statistic(*map(self.vectors, lists)))
        return Estimate.of(value, self.replicates.measure(statistic, *lists) if self.replicates else None)

    def counts(self, ids: Sequence[str]) -> pd.Series:
        """Return each word's uses in the corpus, where they are known."""
        space, replicates = self.pairing.space, self.replicates
        index, counts = (replicates.index, replicates.counts) if replicates else (space.index, space.counts)
        return pd.Series([counts[index[word]] or None if word in index else None for word in ids], dtype="Int64")


FEWEST_RATED = 4
"""Fisher's interval for a correlation needs this many words."""


@dataclass(frozen=True)
class Dimension:
    """Positive positions are on the side of `seeds`."""

    seeds: list[Seed]
    versus: list[Seed]

    @classmethod
    def of(cls, pairing: Pairing, sides: Sequence[list[str]], options: ContrastOptions) -> "Dimension":
        seeds, versus = (
            resolve(pairing, words, options.skip_missing, case=options.case, function_words=True) for words in sides
        )
        if len({frozenset((seed.lemma, seed.word, seed.senses) for seed in side) for side in (seeds, versus)}) == 1:
            raise InputError("Both sides have the same seeds, so there is nothing to contrast.")
        return cls(seeds, versus)

    @property
    def poles(self) -> tuple[list[str], list[str]]:
        """Each side's words that have a vector."""
        first, second = ([*dict.fromkeys(s.word for s in side if s.word)] for side in (self.seeds, self.versus))
        return first, second

    @property
    def words(self) -> set[str]:
        return {word for pole in self.poles for word in pole}

    @property
    def names(self) -> tuple[str, str]:
        return self.seeds[0].shown, self.versus[0].shown


@dataclass(frozen=True, eq=False)
class Angle:
    """The cosine between the dimension that was asked about and another."""

    other: Dimension
    cosine: Estimate
    chance: float
    """One dimension of random words in twenty has a cosine further from 0 than this."""

    def record(self) -> dict[str, float | None]:
        cosine, (low, high) = float(self.cosine.value), self.cosine.interval() or (None, None)
        degrees = float(np.degrees(np.arccos(cosine)))
        return {"cosine": cosine, "degrees": degrees, "low": low, "high": high, "chance": self.chance}


def positions(audited: AuditedSpace, dimension: Dimension, ids: list[str]) -> pd.DataFrame:
    """Return each word's position, its interval over texts, and how far it moves when a seed is left out."""
    found = audited.estimate(cosine_difference, ids, *dimension.poles)
    seed_low, seed_high = range_without_a_seed(*map(audited.vectors, (ids, *dimension.poles)))
    return pd.DataFrame(
        {
            "word": ids,
            "cosine_difference": found.value,
            "count": audited.counts(ids),
            "low": found.low,
            "high": found.high,
            "side": side_of(found.low > 0, found.high < 0),
            "seed_low": seed_low,
            "seed_high": seed_high,
        }
    )


def side_of(to_seeds: Mask, to_versus: Mask) -> pd.Series:
    return pd.Series(
        ["seeds" if a else "versus" if b else None for a, b in zip(to_seeds, to_versus, strict=True)], dtype=object
    )


def angle(audited: AuditedSpace, dimension: Dimension, other: Dimension, random_seed: int) -> Angle:
    if shared := sorted(dimension.words & other.words):
        note(f"Both dimensions have {some(shared)}, which draws them together whatever the texts say.")
    words, sizes = audited.prepare(audited.pairing.space.vectors), (len(other.poles[0]), len(other.poles[1]))
    first, second = map(audited.vectors, dimension.poles)
    cosine = audited.estimate(cosine_between, *dimension.poles, *other.poles)
    return Angle(other, cosine, chance_cosine(first, second, words, sizes, random_seed))


def rated_positions(
    audited: AuditedSpace, dimension: Dimension, ratings: pd.DataFrame, case: str
) -> tuple[pd.Series, pd.DataFrame]:
    """Return the positions of the rated words, other than seeds, and their ratings. Forms of one word share a mean."""
    with quietly():
        ids = {term.typed: term.word for term in terms.find(audited.pairing, list(ratings.index), case)}
    rated = ratings.groupby(ratings.index.map(ids)).mean().drop(list(dimension.words), errors="ignore")
    if len(rated) < FEWEST_RATED:
        raise InputError(
            f"A correlation needs {FEWEST_RATED} rated words that are not seeds, and {audited.pairing.space.name!r} "
            f"has vectors for {len(rated)}."
        )
    return pd.Series(
        cosine_difference(*map(audited.vectors, (list(rated.index), *dimension.poles))), rated.index
    ), rated


def correlations(placed: pd.Series, rated: pd.DataFrame) -> pd.DataFrame:
    """Return Pearson's and Spearman's correlations of the positions with each column of ratings."""
    from scipy import stats

    rows = []
    for name, column in rated.items():
        values, own = column.dropna(), placed[column.notna()]
        row = {"column": name, "words": len(values)}
        if len(values) >= FEWEST_RATED and values.nunique() > 1 and own.nunique() > 1:
            pearson = stats.pearsonr(own, values)
            low, high = pearson.confidence_interval()
            row |= {"r": pearson.statistic, "low": low, "high": high, "p_value": pearson.pvalue}
            row["spearman"] = stats.spearmanr(own, values).statistic
        rows.append(row)
    return pd.DataFrame(rows, columns=keys(RATING_COLUMNS))
