"""An atlas in Neo4j: Leiden on its graphs, and its verdicts on a space's edges."""

import secrets
from collections.abc import Callable

import numpy as np

from lexfield.analysis.communities import by_size
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.fields.survey import Survey
from lexfield.lexicon.links.links import LINKS
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.verdicts import VERDICTS
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.store import gds
from lexfield.store.database import Database

EDGE_PROPERTIES = ("verdict", "link", "spelt_alike")
WORDS_PER_WRITE = 4000
REGION_NEIGHBOURS = 10


def regions(database: Database, space: Space, random_seed: int) -> Integers:
    """Return each word's region: its community in the graph of nearest neighbours."""
    near = space.neighbours[:, :REGION_NEIGHBOURS]
    ends = np.sort(np.column_stack([np.repeat(np.arange(len(space)), near.shape[1]), near.ravel()]))
    low, high = np.divmod(np.unique(ends[:, 0] * len(space) + ends[:, 1]), len(space))
    return by_size(leiden(space, database, (low, high, np.ones(len(low))), 1.0, random_seed))


@derived("Running Leiden in GDS")
def leiden(
    space: Space, database: Database, edges: tuple[Integers, Integers, Floats], resolution: float, random_seed: int
) -> Integers:
    """Return a community for each of the space's words, given pairs of them with weights. The rest share one."""
    name = f"lexfield-pairs-{secrets.token_hex(8)}"
    low, high, weights = (column.tolist() for column in edges)
    try:
        database.all("atlas/project_pairs", graph=name, low=low, high=high, weights=weights)
        return gds.Projection(database, name).leiden(len(space), resolution, random_seed)
    finally:
        database.all("gds/drop", graph=name)


def users_edge_properties(database: Database, record: SpaceRecord) -> list[str]:
    """Return the properties that an atlas would write, and that the user has put on the space's edges."""
    unclaimed = [name for name in EDGE_PROPERTIES if name not in record.annotations]
    found = database.all("atlas/edge_properties", key=record.key, names=unclaimed) if unclaimed else []
    return sorted(row["name"] for row in found)


def annotate_edges(database: Database, pairing: Pairing, survey: Survey, advance: Callable[[int], None]) -> None:
    """Put a verdict and a link on each word's first edges.

    One transaction would need memory for all of them. The names are claimed first, so a write that is cut short
    leaves nothing that looks like the user's, and the next one completes it.
    """
    record, links = pairing.space.record, [*LINKS, None]
    marks = [
        {"verdict": verdict, "link": link, "spelt_alike": verdict == "spelt_alike"}
        for verdict in VERDICTS
        for link in links
    ]
    # A word that has no field has no verdicts on its edges either.
    codes = np.full(
        (len(pairing.space), survey.edge_kinds.shape[1]), VERDICTS.index("unlisted") * len(links) + len(LINKS)
    )
    codes[survey.rows] = survey.edge_verdicts.astype(int) * len(links) + np.minimum(survey.edge_kinds, len(LINKS))
    source = pairing.wordnet.record
    made_by = {"verdict_wordnet": source.name, "verdict_fingerprint": source.fingerprint, "verdict_rules": RULES.digest}
    database.all("spaces/annotated", key=record.key, names=list(EDGE_PROPERTIES), marks=dict.fromkeys(made_by))
    for start in range(0, len(codes), WORDS_PER_WRITE):
        rows = codes[start : start + WORDS_PER_WRITE].tolist()
        database.all("atlas/annotate_edges", key=record.key, start=start, rows=rows, marks=marks, edges=codes.shape[1])
        advance(len(rows))
    database.all("spaces/annotate", keys=[record.key], properties=made_by)


def clear_verdicts(database: Database, record: SpaceRecord) -> None:
    """Take a saved atlas off a space. Its names stay claimed until the last is gone."""
    unrecorded = dict.fromkeys(("verdict_wordnet", "verdict_fingerprint", "verdict_rules"))
    database.all("spaces/annotate", keys=[record.key], properties=unrecorded)
    database.all("atlas/clear_edges", key=record.key)
    others = [name for name in record.annotations if name not in EDGE_PROPERTIES]
    database.all("spaces/annotate", keys=[record.key], properties={"annotations": others})
