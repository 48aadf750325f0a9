"""One field in two spaces."""

import numpy as np
import pandas as pd

from lexfield.analysis.change import shared_ranks, shared_top
from lexfield.analysis.ranks import rank
from lexfield.errors import InputError, some
from lexfield.lexicon import terms
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.matching import match, report, resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import parse_seed
from lexfield.library import Library
from lexfield.loaders.seeds import given_seeds
from lexfield.options.compare import CompareOptions
from lexfield.results.comparison import Comparison
from lexfield.results.wordnet_comparison import WordnetComparison
from lexfield.workflows.compare_wordnets import compare_wordnets


def compare(library: Library, options: CompareOptions) -> Comparison | WordnetComparison:
    if options.against_wordnet:
        return compare_wordnets(library, options)
    notes: list[str] = []
    given = given_seeds(options, notes.append)
    pair = [library.pairing(name, options.wordnet) for name in (options.space, str(options.against))]
    given = expanded_in_all(pair, given, notes)
    for pairing in pair:
        # Only the walks below say how the seeds were read, since only those are measured.
        with terms.recording():
            resolve(pairing, given, options.skip_missing, notes.append, function_words=True, case=options.case)
    walks = walks_in_common(pair, given, notes, options.case)
    by_text = meet_by_text(pair)
    first, second = (embedding_scores(each, by_text) for each in walks)
    ranks = shared_ranks(first, second)
    if len(ranks) < 2:
        raise InputError(f"{options.space!r} and {options.against!r} share {len(ranks)} words, too few to compare.")
    words = pd.DataFrame({"rank": ranks[0], "against_rank": ranks[1], "score": first, "against_score": second}).dropna()
    for prefix, each in zip(("", "against_"), walks, strict=True):
        words[f"{prefix}cosine"] = _cosines(each, by_text)
        words[f"{prefix}cosine_rank"] = rank(words[f"{prefix}cosine"].to_numpy())
    return Comparison(
        options=options,
        space=pair[0].space.record,
        against=pair[1].space.record,
        seeds=walks[0].seeds,
        top=min(options.top, len(ranks)),
        overlap=shared_top(first, second, options.top) or 0.0,
        spearman=float(np.corrcoef(ranks[0], ranks[1])[0, 1]),
        words=words.astype({"rank": int, "against_rank": int}).rename_axis("word").sort_values("rank").reset_index(),
        notes=notes,
    )


def _cosines(walks: Walks, by_text: bool) -> pd.Series:
    """Return each word's mean cosine to the seeds. Unlike a walk, it does not hang on who just makes a list of 50."""
    space = walks.pairing.space
    centre = np.mean([space.vector(seed.word) for seed in walks.seeds if seed.word], axis=0, dtype=float)
    # Unlike a matrix product, this has the same last digits on any number of cores.
    cosines = pd.Series(np.einsum("ij,j->i", space.vectors[walks.rows], centre), walks.words)
    return cosines.groupby([space.texts[row] for row in walks.rows]).max() if by_text else cosines


def expanded_in_all(spaces: list[Pairing], given: list[str], notes: list[str]) -> list[str]:
    """Put in each pattern's place the words that it matches in every one of these spaces."""
    shared = set.intersection(*(set(pairing.space.texts) for pairing in spaces))
    if not (expanded := terms.expand(given, shared, notes.append)):
        raise InputError(f"No word that is in all of {some(each.space.name for each in spaces)} matches the patterns.")
    return expanded


def walks_in_common(spaces: list[Pairing], given: list[str], notes: list[str], case: str = "lower") -> list[Walks]:
    """Return walks in each space from the seeds that all of them have, and name the others."""
    kept = list(dict.fromkeys(given))
    for pairing in spaces:
        lacking = {seed.text for seed in match(pairing, kept, case=case) if not seed.word}
        if gone := [word for word in kept if parse_seed(word, pairing.wordnet)[0].text in lacking]:
            notes.append(f"Left out everywhere, since {pairing.space.name} has no vector for them: {some(gone, 20)}.")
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
