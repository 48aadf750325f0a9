"""Each word's position in its space's graph, computed once in GDS and kept on the word."""

import numpy as np
import pandas as pd

from lexfield.analysis.graph_features import FEATURES, egonets
from lexfield.arrays import Floats
from lexfield.errors import some
from lexfield.lexicon.memo import derived
from lexfield.lexicon.space import Space
from lexfield.notes import note
from lexfield.store import gds, spaces
from lexfield.store.database import Database

MEASURES = [*FEATURES, "triangles"]
_COUNTS = dict.fromkeys(("egonet_in", "egonet_out", "triangles"), np.int64)


def measures(database: Database, space: Space) -> pd.DataFrame:
    """Return the six features and the triangle count of every word, in the space's order."""
    table = pd.DataFrame(_measure(space, database), columns=MEASURES).astype(_COUNTS)
    theirs = spaces.users_properties(database, space.record, MEASURES)
    if theirs:
        note(f"The words of {space.name} keep your own {some(theirs)}, so Lexfield's values are not written there.")
    if unwritten := [name for name in MEASURES if name not in (*space.record.annotations, *theirs)]:
        spaces.annotate_words(database, space.record, {name: table[name] for name in unwritten}, {})
    return table


@derived("Measuring {0.name} in GDS, once")
def _measure(space: Space, database: Database) -> Floats:
    directed, undirected, size = (
        gds.directed(database, space.record),
        gds.undirected(database, space.record),
        len(space),
    )
    triangles = undirected.triangles(size)
    inside, outside = egonets(space.graph(), triangles)
    columns = {
        "in_degree": directed.weighted_degree(size, incoming=True),
        "out_degree": directed.weighted_degree(size, incoming=False),
        "clustering": undirected.clustering(size),
        "egonet_in": inside,
        "egonet_out": outside,
        "pagerank": directed.pagerank(size),
        "triangles": triangles,
    }
    return np.column_stack([columns[name] for name in MEASURES])
