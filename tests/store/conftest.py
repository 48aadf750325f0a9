"""A small corpus with planted habits, as a space and as a series."""

import pandas as pd
import pytest

from tests.support import WORDS, toy_documents

SMALL = {"dimensions": 8, "neighbours": 12, "min_count": 5, "text_column": "text"}
PHRASED = SMALL | {"phrases": ["guard dog"], "vocabulary": [*WORDS, "guard dog"]}


def letters():
    """Return two letters by each of 20 authors in each of three years.

    A0 and A1 like fruit, and A0 likes pears best. In 2020 alone, a lamp stands by the dog. In 2010 there is no wolf.
    """
    sentences, rows = toy_documents(0, 3600), []
    for number in range(120):
        author, year = number % 20, 2000 + 10 * (number // 40)
        text = "\n\n".join(sentences[30 * number : 30 * number + 30]).replace(" court ", " courts ")
        text += "\n\nApple, plum and fig." * 12 * (author < 2) + "\n\nA pear." * 9 * (author == 0)
        text += f"\n\nThe guard dog{'s' * (number % 2)} by the door."
        text = text.replace(" dog ", " dog lamp ") if year == 2020 else text
        text = text.replace("wolf", "fox").replace("Wolf", "Fox") if year == 2010 else text
        rows.append({"text": text, "author": f"A{author}", "year": year})
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def lettered(graph):
    """The graph with the space `letters` and the series `years`."""
    graph.load(name="letters", corpus=letters(), **PHRASED)
    graph.load(series="years", corpus=letters(), period_column="year", **SMALL)
    yield graph
    graph.drop("space", "letters", yes=True)
    graph.drop("series", "years", yes=True)
