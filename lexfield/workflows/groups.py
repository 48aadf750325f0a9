"""Do groups of documents use some words differently?"""

from dataclasses import replace

import numpy as np
import pandas as pd

from lexfield.analysis.groups import ALPHA
from lexfield.arrays import Mask
from lexfield.errors import MissingWords
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.matching import match
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import Space
from lexfield.library import Library
from lexfield.loaders.corpora.metadata import matching
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.seeds import given_seeds
from lexfield.options.texts import GroupsOptions
from lexfield.results.groups import Groups
from lexfield.texts.concordance import MOST_HINTS, absence, absences
from lexfield.texts.reading import text_of
from lexfield.texts.units import Design, design, metadata_table
from lexfield.texts.usage import Usage, WordVectors
from lexfield.words import Token

LINES = 3


def groups(library: Library, options: GroupsOptions) -> Groups:
    notes: list[str] = []
    given = given_seeds(options, notes.append)
    pairing = library.pairing(options.space, options.wordnet)
    space, text = pairing.space, text_of(library, pairing, options.corpus)
    seeds = _in_text(match(pairing, given), text, pairing, options.skip_missing, notes)
    ids, files, metadata, _ = zip(*text.documents, strict=True)
    chosen = matching(text.documents, options.where)
    table = metadata_table(ids, metadata, files)[chosen]
    plan = design(table, str(options.by), options.unit, notes, trend=options.trend or None, split=options.split)
    plan = _over_all(plan, chosen)
    vectors = space.memo.get("with-guests", WordVectors, lambda: _with_guests(library, space))
    usage = Usage.of([text], pairing.wordnet, [seed.word or seed.text for seed in seeds], vectors, space.index)
    found = usage.test(plan, options.permutations, options.random_seed)
    words = _linked(found.words, pairing, seeds)
    passed = words[words["p_adjusted"] <= ALPHA].head(options.show)
    evidence = {
        word: usage.lines(word, found.tested & _leaning(plan, group, effect), LINES)
        for word, group, effect in zip(passed["word"], passed["group"], passed["effect"], strict=True)
    }
    return Groups(
        options=options,
        space=space.record,
        seeds=seeds,
        test=replace(found, words=words),
        unit=plan.unit_name,
        trend=plan.values is not None,
        evidence=evidence,
        notes=[*notes, *found.notes],
    )


def _in_text(seeds: list[Seed], text: Tokenised, pairing: Pairing, skip_missing: bool, notes: list[str]) -> list[Seed]:
    """Return the seeds that the corpus has. They need neither a lemma nor a vector, so names and pronouns will do."""
    absent = absences(text, pairing.wordnet, [seed.word or seed.text for seed in seeds])
    told = [absence(*each) for each in absent.items()]
    if absent and (not skip_missing or len(absent) == len(seeds)):
        hint = " Use --skip-missing to go on without." if len(absent) < len(seeds) else ""
        raise MissingWords(" ".join(told[:MOST_HINTS]) + hint, absent)
    notes += told
    if any(seed.senses for seed in seeds):
        notes.append("A corpus does not mark senses, so every use of each seed's word counts.")
    return [seed for seed in seeds if (seed.word or seed.text) not in absent]


def _linked(words: pd.DataFrame, pairing: Pairing, seeds: list[Seed]) -> pd.DataFrame:
    """Add how the dictionary ties each word to the seeds."""
    links, rows = Links(pairing, seeds), [pairing.space.index[word] for word in words["word"]]
    columns = {"link": [links.names[row] for row in rows], "link_evidence": [links.evidence(row) for row in rows]}
    return words.join(pd.DataFrame(columns, dtype=object))


def _over_all(plan: Design, chosen: Mask) -> Design:
    """Extend a design of the chosen documents to all, with the others left out."""
    group, unit = np.full(len(chosen), -1), np.zeros(len(chosen), dtype=int)
    group[chosen], unit[chosen] = plan.group, plan.unit
    return replace(plan, group=group, unit=unit)


def _with_guests(library: Library, space: Space) -> WordVectors:
    guests = library.reserve(space.record)
    tokens = [*space.tokens, *(Token.of(word) if space.tagged else Token(word) for word in guests)]
    return WordVectors.of(tokens, np.vstack([space.vectors, *guests.values()]))


def _leaning(plan: Design, group: str, effect: float) -> Mask:
    """Return the documents on the side that has more of a word."""
    if plan.values is None:
        return np.asarray((plan.group == plan.groups.index(group)) == (effect > 0))
    places = plan.values[plan.group]
    return np.asarray((places - places[plan.group >= 0].mean()) * effect > 0)
