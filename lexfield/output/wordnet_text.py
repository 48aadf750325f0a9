"""How a wordnet is told: after its load, in a list, and in a methods paragraph."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from lexfield.columns import Column, keys
from lexfield.lexicon.language.language import language
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.output.tables import records

_OWN_COLUMNS = (
    Column("name", "What `--wordnet` calls it"),
    Column("title", "What it calls itself"),
    Column("language", "Its code"),
    Column("source", "The file that it was read from", "files"),
    Column("fingerprint", "A hash of its contents", "files"),
)
WORDNET_COLUMNS = (
    *_OWN_COLUMNS,
    Column("synsets", "How many it has", "files"),
    Column("lemmas", "Likewise"),
    Column("definitions", "Likewise", "files"),
    Column("counts", "Where its sense counts are from: `own`, `borrowed` or `none`"),
    Column("relations", "`own` or `borrowed`", "files"),
    Column("licence", "As it states it", "files"),
)
LOADED_COLUMNS = (
    *WORDNET_COLUMNS,
    Column("senses", "How many it has"),
    Column("links", "How many of each relation"),
    Column("skipped", "What was left out, and how often"),
    Column("citation", "As it states it"),
    Column("sources", "The names of the dictionaries in it, the lowest first"),
    Column("status", "`loaded`, `replaced` or `unchanged`"),
)
_PRINCETON = {
    "synsets": 117_659,
    "lemmas": 155_287,
    "definitions": 117_659,
    "counts": "own",
    "relations": "own",
    "licence": "WordNet 3.0 licence",
}
"""The facts that are listed, with WordNet 3.0's, whose record has none."""


@dataclass(frozen=True)
class LoadedWordnet:
    """The wordnet that a load was asked for."""

    record: WordnetRecord
    status: str
    """loaded, replaced or unchanged."""

    def summary(self) -> list[str]:
        record, facts = self.record, self.record.facts
        if self.status == "unchanged":
            return [f"The wordnet {record.name} is already loaded, with {facts['lemmas']:,} lemmas. Nothing to do."]
        spoken = language(record.language)
        lines = [
            f"{record.name}: {self.status}. {record.title}, in {spoken.name}: {facts['lemmas']:,} lemmas, "
            f"{facts['synsets']:,} synsets, {sum(facts['links'].values()):,} relations and {facts['definitions']:,} "
            "definitions.",
            *_provenance(record),
        ]
        if facts["skipped"]:
            lines.append(
                "Left out: " + "; ".join(f"{count:,} {what}" for what, count in facts["skipped"].items()) + "."
            )
        if not spoken.has_frequencies:
            lines.append(f"There are no word frequencies for {spoken.name}, so a source's own order stands for them.")
        if not spoken.has_lemmatiser:
            lines.append(f"There is no lemmatiser for {spoken.name}, so each inflected form is a word of its own.")
        return lines + ([f"Licence: {facts['licence']}"] if facts["licence"] else [])

    def data(self) -> dict[str, Any]:
        (row,) = records(wordnet_frame([self.record]))
        more = {name: self.record.facts[name] for name in ("senses", "links", "skipped", "citation")}
        return row | more | {"sources": self.record.sources, "status": self.status}


def wordnet_frame(wordnets: list[WordnetRecord]) -> pd.DataFrame:
    rows = [
        [getattr(record, name) for name in keys(_OWN_COLUMNS)]
        + [(record.facts or _PRINCETON)[name] for name in _PRINCETON]
        for record in wordnets
    ]
    return pd.DataFrame(rows, columns=keys(WORDNET_COLUMNS))


def wordnet_methods(record: WordnetRecord) -> str:
    """Return what a methods paragraph must say of a wordnet other than WordNet 3.0."""
    if not record.key:
        return ""
    size = f"{record.facts['lemmas']:,} {language(record.language).name} lemmas"
    licence = f" (licence: {record.facts['licence']})" if record.facts["licence"] else ""
    return " ".join([f"The wordnet {record.name} is {record.title}{licence}, with {size}.", *_provenance(record)])


def _provenance(record: WordnetRecord) -> list[str]:
    lines = ["Its relations are borrowed from WordNet 3.0."] if record.facts["relations"] == "borrowed" else []
    if added := record.facts.get("added"):
        lines.append(
            f"It lays {added['lemmas']:,} lemmas, {sum(added['links'].values()):,} relations and "
            f"{added['definitions']:,} definitions over {' and '.join(record.sources[:-1])}. Each source keeps its "
            "own senses, and a link lies within one source."
        )
    subject = "The added source" if added else "It"
    if record.facts["counts"] == "borrowed":
        matched = "the same word and synset" if record.language == "en" else "each synset's English words"
        lines.append(f"Its sense counts are borrowed from WordNet 3.0: they are SemCor's for {matched}.")
    elif record.facts["counts"] == "none":
        lines.append(f"{subject} has no sense counts, so all of a word's senses weigh the same.")
    if record.facts.get("forms") == "borrowed":
        lines.append("Irregular forms, and how often a word is each part of speech, are borrowed from WordNet 3.0.")
    return lines
