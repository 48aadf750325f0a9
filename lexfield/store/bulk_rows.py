"""The properties of the nodes and edges that are written in bulk, whether by Cypher or by Neo4j's importer."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from lexfield.lexicon.space import Space
from lexfield.lexicon.wordnet import Wordnet
from lexfield.store.spaces import WORD_COLUMNS

Columns = dict[str, Sequence[Any]]
"""Each property with its value in each row. None leaves the property out."""


def synsets(wordnet: Wordnet, examples: list[list[str]]) -> Columns:
    return {
        "id": wordnet.synsets,
        "name": wordnet.names,
        "pos": [synset[-1] for synset in wordnet.synsets],
        "lexname": wordnet.lexnames,
        "gloss": wordnet.glosses,
        "examples": examples,
        "wordnet": [wordnet.record.name] * len(wordnet.synsets),
    }


def lemmas(wordnet: Wordnet) -> Columns:
    forms = defaultdict(list)
    for form, lemma in map(str.split, wordnet.irregular):
        forms[lemma].append(form)
    tokens = list(map(wordnet.lemma, range(len(wordnet.lemmas))))
    return {
        "text": [token.text for token in tokens],
        "id": wordnet.lemmas,
        "pos": [token.pos for token in tokens],
        "count": wordnet.counts.tolist(),
        "proper": wordnet.proper.tolist(),
        "forms": list(map(forms.get, wordnet.lemmas)),
        "wordnet": [wordnet.record.name] * len(tokens),
    }


def has_sense(wordnet: Wordnet) -> Columns:
    """The edge from each sense's lemma to its synset."""
    senses = wordnet.senses
    own = {"number": senses["number"], "count": senses["count"], "weight": wordnet.sense_weights[0]}
    return {name: column.tolist() for name, column in own.items()} | ours(len(senses))


def has_lemma(wordnet: Wordnet) -> Columns:
    """The edge from each sense's synset back to its lemma."""
    return {"weight": wordnet.sense_weights[1].tolist()} | ours(len(wordnet.senses))


def ours(count: int) -> Columns:
    """The mark that tells Lexfield's edges in a wordnet from those that users add."""
    return {"lexfield": [True] * count}


def words(space: Space) -> Columns:
    """All but the vectors, which Cypher can store compactly only through a procedure."""
    own: Columns = {
        name: [
            None if value == absent else value for value in np.asarray(getattr(space, column), dtype=object).tolist()
        ]
        for name, (column, absent) in WORD_COLUMNS.items()
    }
    return own | {"id": space.ids, "space": [space.name] * len(space), "index": range(len(space))}


def near(space: Space, part: slice) -> Columns:
    """The edges from some words to their neighbours, word by word."""
    cosines = space.cosines[part].astype(np.float64)
    ranks = list(range(1, cosines.shape[1] + 1)) * len(cosines)
    return {"cosine": cosines.ravel().tolist(), "weight": np.arccos(-cosines).ravel().tolist(), "rank": ranks}


def from_row(columns: Columns, start: int = 0) -> str:
    """Return the Cypher map that takes these properties from a list called `row`, beginning at one place.

    >>> from_row({"id": [], "name": []}, 2)
    '{id: row[2], name: row[3]}'
    """
    return "{" + ", ".join(f"{name}: row[{place}]" for place, name in enumerate(columns, start)) + "}"
