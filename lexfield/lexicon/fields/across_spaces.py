"""One field in several spaces, on the seeds and the words that they share."""

import pandas as pd

from lexfield.errors import InputError, some
from lexfield.lexicon import terms
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.matching import match, report
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import parse_seed
from lexfield.notes import note


def expanded_in_all(spaces: list[Pairing], given: list[str]) -> list[str]:
    """Put in each pattern's place the words that it matches in every one of these spaces."""
    shared = set.intersection(*(set(pairing.space.texts) for pairing in spaces))
    if not (expanded := terms.expand(given, shared)):
        raise InputError(f"No word that is in all of {some(each.space.name for each in spaces)} matches the patterns.")
    return expanded


def walks_in_common(spaces: list[Pairing], given: list[str], case: str = "lower") -> list[Walks]:
    """Return walks in each space from the seeds that all of them have, and name the others."""
    kept = list(dict.fromkeys(given))
    for pairing in spaces:
        lacking = {seed.text for seed in match(pairing, kept, case=case) if not seed.word}
        if gone := [word for word in kept if parse_seed(word, pairing.wordnet)[0].text in lacking]:
            note(f"Left out everywhere, since {pairing.space.name} has no vector for them: {some(gone, 20)}.")
            kept = [word for word in kept if word not in gone]
    if not kept:
        raise InputError(f"No seed has a vector in all of {some(pairing.space.name for pairing in spaces)}.")
    walks = [Walks(pairing, match(pairing, kept, case=case)) for pairing in spaces]
    report([seed for each in walks for seed in each.seeds])
    return walks


def meet_by_text(spaces: list[Pairing]) -> bool:
    """Return whether these spaces' tags cannot be matched: some have none, or a word's may change with its majority."""
    return len({pairing.space.tagged for pairing in spaces}) > 1 or any(
        pairing.space.one_tag_each for pairing in spaces
    )


def embedding_scores(walks: Walks, by_text: bool = False) -> pd.Series:
    """Return a field's embedding scores by word. `by_text` adds up a word's tags."""
    scores = pd.Series(walks.embedding[walks.rows], walks.words)
    return scores.groupby([walks.pairing.space.texts[row] for row in walks.rows]).sum() if by_text else scores
