"""An atlas in Neo4j: Leiden on its graphs, and its verdicts on a space's edges."""

import secrets
from collections.abc import Callable

import numpy as np

from lexfield import cypher
from lexfield.analysis.communities import by_size
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.fields.survey import Survey
from lexfield.lexicon.links.links import LINKS
from lexfield.lexicon.links.verdicts import VERDICTS
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.store import gds
from lexfield.store.database import Database
from lexfield.store.spaces import label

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
    query = cypher.query("atlas/edge_properties", label=label(record.key))
    return sorted(row["name"] for row in database.run(query, names=unclaimed)) if unclaimed else []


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
    database.all("spaces/annotated", key=record.key, names=list(EDGE_PROPERTIES), marks={})
    query = cypher.query("atlas/annotate_edges", label=label(record.key))
    for start in range(0, len(codes), WORDS_PER_WRITE):
        rows = codes[start : start + WORDS_PER_WRITE].tolist()
        database.run(query, start=start, rows=rows, marks=marks, edges=codes.shape[1])
        advance(len(rows))
