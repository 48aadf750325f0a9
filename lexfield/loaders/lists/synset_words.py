"""The words of each synset in another language, for benchmarking classes without loading that wordnet."""

from collections import defaultdict
from pathlib import Path

from lexfield.errors import InputError
from lexfield.loaders.wordnets.omw import SYNSET_ID, omw_rows
from lexfield.words import normalise


def read_synset_words(path: Path, encoding: str | None = None) -> dict[str, set[str]]:
    """Return the lemmas of each WordNet 3.0 synset from a file in Open Multilingual Wordnet's tab format."""
    lemmas = defaultdict(set)
    for row in omw_rows(path, encoding):
        if not row.cell(0) or row.cell(0).startswith("#"):
            continue
        if len(row.cells) < 3 or not SYNSET_ID.fullmatch(row.cell(0)):
            raise InputError(
                f"{path}, line {row.line}: expected a synset such as 02084071-n, a type such as jpn:lemma and a word, "
                "divided by tabs."
            )
        if row.cell(1).lower().endswith("lemma"):
            lemmas[row.cell(0).lower()].add(normalise(row.cell(2)))
    if not lemmas:
        raise InputError(f"{path} has no lemmas. Download it again.")
    return dict(lemmas)
