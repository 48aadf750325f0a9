"""Small questions about what is loaded, which the API answers with plain values and no command."""

import json
from collections import defaultdict
from dataclasses import replace
from string import Template
from urllib.parse import quote

import pandas as pd

from lexfield import cypher
from lexfield.features.data.server import BrowserLogin
from lexfield.lexicon.seeds import senses_of_word
from lexfield.library import Library
from lexfield.loaders.corpora.labels import node_metadata


def senses(library: Library, word: str, wordnet_name: str | None) -> dict[str, str]:
    return senses_of_word(library.wordnet(wordnet_name), word)


def vectors(library: Library, name: str) -> pd.DataFrame:
    space = library.space(name)
    return pd.DataFrame(space.vectors, index=pd.Index(space.ids, name="word"), copy=True)


def columns(library: Library, space: str) -> dict[str, int]:
    values = defaultdict[str, set[str]](set)
    for document in library.documents(library.space_record(space)):
        for name, value in node_metadata(document).items():
            values[name].add(value)
    return {name: len(values[name]) for name in sorted(values)}


def at_word(login: BrowserLogin, word: str, space: str) -> BrowserLogin:
    """Return a login whose address puts a query for one word in Browser's editor."""
    # An address cannot carry parameters. A JSON string is a Cypher string too, but for a backslash before a `u`:
    # Cypher reads Unicode escapes before all else.
    word, space = (json.dumps(text, ensure_ascii=False).replace("\\\\", "\\u005c\\u005c") for text in (word, space))
    query = Template(cypher.query("around_word")).substitute(space=space, word=word)
    return replace(login, url=f"{login.url}&cmd=edit&arg={quote(query, safe='')}")
