"""Published figures, to show beside ours.

Fields and structure: Serina Chang, "Disentangling Word Association in Distributional Semantics with WordNet", on COHA
vectors for the 2000s. Word classes: Ryohei Sasano and Anna Korhonen, "Investigating Word-Class Distributions in Word
Vector Spaces", as the mean of their CBOW, SGNS and GloVe results.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from lexfield.defaults import CLASS_MODELS

CHANG = 'Chang, "Disentangling Word Association in Distributional Semantics with WordNet"'
SASANO = 'Sasano and Korhonen, "Investigating Word-Class Distributions in Word Vector Spaces"'


@dataclass(frozen=True)
class PublishedField:
    seeds: str
    overlap: float
    mrr_plus: float
    ari: float


FIELDS = {
    "body": PublishedField("body-n head-n neck-n chest-n back-n arm-n hand-n leg-n foot-n", 0.32, 0.301, 0.038),
    "college": PublishedField("college-n degree-n professor-n student-n education-n university-n", 0.26, 0.240, 0.477),
    "football": PublishedField(
        "football-n touchdown-n quarterback-n lineman-n coach-n team-n game-n", 0.29, 0.279, 0.066
    ),
    "fruit": PublishedField("pear-n apple-n grape-n banana-n peach-n orange-n", 0.24, 0.251, -0.018),
    "judicial": PublishedField("jury-n court-n judge-n law-n plaintiff-n defendant-n trial-n", 0.20, 0.217, 0.066),
    "woman": PublishedField("woman-n girl-n lady-n gal-n feminine-a", 0.21, 0.220, 0.039),
}
PAGERANK_R = {"football": -0.539, "judicial": 0.443}
PERSISTENCE_R = {"body": 0.586}
"""The correlation of a word's persistence, from 1900 to 2000, with being close in both graphs."""
PERSISTING, PERSISTENCE_P = ("football", "woman"), 0.08
"""For these fields, that correlation's p is under this bound."""
WORDNET_GRAPH = {"nodes": 285_912, "edges": 757_110}
EMBEDDING_GRAPH = {"nodes": 8_891, "edges": 444_550, "clustering": 0.1698, "null_clustering": 0.012}

_CLASS_ROWS = {
    "English objects": (0.1818, 0.2532, 0.2377, 0.2087, 0.2091, 0.2040, 0.3439, 0.3771),
    "English WordNet": (0.1665, 0.1564, 0.1532, 0.1614, 0.1643, 0.1857, 0.2310, 0.2433),
    "Japanese objects": (0.1677, 0.2624, 0.2454, 0.2185, 0.1996, 0.2399, 0.3936, 0.4355),
    "Japanese WordNet": (0.1172, 0.1187, 0.1238, 0.1308, 0.1256, 0.1901, 0.2483, 0.2671),
    "rho": (0.2014, 0.2349, 0.2393, 0.2947, 0.1621, 0.3516, 0.3302, 0.2795),
    "tau": (0.1448, 0.1725, 0.1741, 0.2147, 0.1131, 0.2501, 0.2357, 0.1981),
}
CLASSES = {row: dict(zip(CLASS_MODELS[:8], values, strict=True)) for row, values in _CLASS_ROWS.items()}
CLASS_TASKS = {
    "English WordNet": "English WordNet classes",
    "English objects": "English verbs' objects",
    "Japanese WordNet": "Japanese WordNet classes",
    "Japanese objects": "Japanese verbs' objects",
    "rho": "typicality",
}
TYPICALITY_SYNSETS = {
    **{name: f"{name}.n.01" for name in ("furniture", "vehicle", "weapon", "vegetable", "bird", "sport", "clothing")},
    "fruit": "edible_fruit.n.01",
}


def field_named(lemmas: Iterable[str | None]) -> str | None:
    """Return the name of the published field that has exactly these seeds, if there is one."""
    given = set(lemmas)
    return next((name for name, field in FIELDS.items() if set(field.seeds.split()) == given), None)
