"""Rank the candidates for one category, and gather what a reader needs to judge them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, islice

import numpy as np
import pandas as pd

from lexfield.analysis.class_scoring import Growth, grow, plane
from lexfield.analysis.ranks import rank
from lexfield.arrays import Floats, Integers
from lexfield.columns import LINK, LINK_EVIDENCE, WORD, Column
from lexfield.corpus.concordance import sample, uses_in
from lexfield.errors import InputError
from lexfield.features.classes.candidate_pool import CandidatePool, CandidateSource
from lexfield.lexicon.links.glosses import cleaned
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.senses import choose_senses
from lexfield.lexicon.matching import match
from lexfield.options.list_options import ExpandOptions
from lexfield.words import Token

DRAWN_NON_MEMBERS = 300
MOST_QUOTED = 300
"""How many of the best candidates get a line from the corpus."""
COMPANY = 50
"""How many members and candidates are heard together when a candidate's sense is chosen."""
CATEGORY = Column("category", "Which it is for, if there are several")
CANDIDATE_COLUMNS = (
    WORD,
    CATEGORY,
    Column("score", "In standard deviations above the average word"),
    Column("nearest_member", "By cosine"),
    LINK,
    LINK_EVIDENCE,
    Column("wordnet_rank", "In a walk from the members' senses", "files"),
    Column("gloss", "Of the sense that fits the list. Null if the wordnet lacks the word"),
    Column("count", "In a corpus's space, its uses"),
    Column("line", "For the first 300, one of those, drawn at random", "files"),
)


@dataclass(frozen=True, eq=False)
class RankedCandidates:
    """The pool's other words, by their places in it, with a score each."""

    places: Integers
    growth: Growth
    best: Integers
    """Which of them are offered, in order."""
    links: Links | None


@dataclass(frozen=True, eq=False)
class Candidates:
    table: pd.DataFrame
    points: pd.DataFrame
    growth: Growth


def ranking(
    pool: CandidatePool, inside: dict[str, Floats], outside: dict[str, Floats], options: ExpandOptions
) -> RankedCandidates:
    """Rank the pool's other words, given the vectors of the members and of the non-members."""
    members, rejected = _matrix(pool, inside), _matrix(pool, outside)
    named = {*inside, *outside, *_lemmas(pool, [*inside, *outside])}
    places = np.setdiff1d(np.arange(len(pool.index)), _places(pool, named))
    if len(places) < 2:
        raise InputError(f"{pool.name} has no other words to choose from.")
    links = Links(pool.pairing, match(pool.pairing, _lemmas(pool, list(inside)))) if pool.pairing else None
    if options.model == "blend":
        scores = pool.blend(members, rejected, links, _places(pool, set(outside)))[places]
        growth = Growth(scores, "blend", {}, np.random.default_rng(options.random_seed).permutation(len(places)))
    else:
        growth = grow(pool.vectors[places], members, rejected, options.model, options.random_seed)
    best = np.fromiter(islice(_in_order(pool, places, growth.scores, named), options.show), dtype=np.intp)
    return RankedCandidates(places, growth, best, links)


def candidates_for(
    source: CandidateSource, inside: dict[str, Floats], outside: dict[str, Floats], options: ExpandOptions
) -> Candidates:
    """Return the best candidates with their evidence, and the points of a figure."""
    pool, ranked = source.pool, ranking(source.pool, inside, outside, options)
    places, growth, best = ranked.places, ranked.growth, ranked.best
    shown, member_words, members = places[best], list(inside), _matrix(pool, inside)
    table = pd.DataFrame(
        {
            "word": [pool.words[place] for place in shown],
            "score": growth.scores[best],
            "nearest_member": [member_words[place] for place in (pool.vectors[shown] @ members.T).argmax(axis=1)],
        }
    ).join(_in_wordnet(pool, ranked.links, places, shown))
    if source.text and pool.pairing:
        table = table.join(_in_corpus(source, table["word"].tolist(), options.random_seed))
    sampled = places[growth.sampled[~np.isin(growth.sampled, best)][:DRAWN_NON_MEMBERS]]
    drawn = {
        "member": (member_words, members),
        "candidate": (table["word"].tolist(), pool.vectors[shown]),
        "rejected": (list(outside), _matrix(pool, outside)),
        "sampled non-member": ([pool.words[place] for place in sampled], pool.vectors[sampled]),
    }
    return Candidates(table, _points(drawn, pool.vectors[:: -(-len(pool.index) // 20_000)]), growth)


def _matrix(pool: CandidatePool, vectors: dict[str, Floats]) -> Floats:
    return np.array(list(vectors.values()), dtype=np.float32).reshape(-1, pool.vectors.shape[1])


def _places(pool: CandidatePool, words: set[str]) -> Integers:
    return np.array(sorted(pool.index[word] for word in words if word in pool.index), dtype=np.intp)


def _lemmas(pool: CandidatePool, words: list[str]) -> list[str]:
    """Return the words as the wordnet has them: it knows weapons as weapon."""
    if pool.pairing is None:
        return words
    wordnet = pool.pairing.wordnet
    return [(wordnet.bases(word) and wordnet.inflected_from(Token(word))) or word for word in words]


def _in_order(pool: CandidatePool, places: Integers, scores: Floats, named: set[str]) -> Iterator[int]:
    """Yield the best first, but no inflection of a word that is listed or could be offered itself."""
    for at in np.argsort(-scores, kind="stable").tolist():
        word = pool.words[places[at]]
        base = _lemmas(pool, [word])[0]
        if base == word or not (base in pool.index or base in named):
            yield at


def _in_wordnet(pool: CandidatePool, links: Links | None, places: Integers, shown: Integers) -> pd.DataFrame:
    """Return each candidate's link to the members, its rank in a walk from them, and the gloss of the fitting sense."""
    rows: list[tuple[str | None, str | None, float | None, str | None]] = [(None, None, None, None)] * len(shown)
    if links:
        words, listed = [pool.words[place] for place in shown], places[pool.rows[places] >= 0]
        ranks = dict(zip(listed.tolist(), rank(links.walk[pool.rows[listed]]), strict=True)) if links.start.nnz else {}
        found = [links.of(Token(word)) or (None, None) for word in words]
        # Only a close link singles out one of a word's senses. Otherwise its company chooses.
        is_loose = np.array([link in (None, "near", "defines") for link, _ in found], dtype=bool) | (
            pool.rows[shown] < 0
        )
        glosses = _glosses_by_company(links, list(compress(words, is_loose)))
        for at, (word, place) in enumerate(zip(words, shown.tolist(), strict=True)):
            synset = links.nearest_sense(pool.rows[place]) if not is_loose[at] else None
            gloss = glosses.get(word) if synset is None else cleaned(links.pairing.wordnet.glosses[synset])
            rows[at] = (found[at][0], found[at][1], ranks.get(place), gloss or None)
    table = pd.DataFrame(rows, columns=["link", "link_evidence", "wordnet_rank", "gloss"])
    return table.astype({"wordnet_rank": "Int64"})


def _glosses_by_company(links: Links, words: list[str]) -> dict[str, str]:
    """Return the gloss of the sense that each word would be given as one more member."""
    pairing, company = links.pairing, links.given[:COMPANY]
    glosses = {}
    for start in range(0, len(words), COMPANY):
        batch = words[start : start + COMPANY]
        for seed in choose_senses(pairing, [*company, *match(pairing, batch)]):
            if seed.chosen and seed.given in batch:
                glosses[seed.given] = max(seed.chosen, key=lambda sense: sense.weight).gloss
    return glosses


def _in_corpus(source: CandidateSource, words: list[str], random_seed: int) -> pd.DataFrame:
    """Return how often the corpus uses each word, and one of those uses drawn at random."""
    assert source.text and source.pool.pairing
    text, wordnet = source.text, source.pool.pairing.wordnet
    rows: list[tuple[int, str | None]] = []
    for word in words:
        if len(rows) >= MOST_QUOTED and (lemmas := text.parts[0].lemmas_called(word)):
            rows.append((int(text.parts[0].counts[lemmas].sum()), None))
            continue
        uses = uses_in(text, wordnet, [word])
        rows.append((len(uses), next((line.text for line in sample(text, uses, 1, random_seed)), None)))
    return pd.DataFrame(rows, columns=["count", "line"])


def _points(groups: dict[str, tuple[list[str], Floats]], everything: Floats) -> pd.DataFrame:
    members = groups["member"][1]
    origin, axes = plane(members, everything)
    groups = groups | {"centroid": (["centroid"], members.mean(axis=0, keepdims=True))}
    rows = [
        (word, group, *point)
        for group, (words, vectors) in groups.items()
        for word, point in zip(words, ((vectors - origin) @ axes).tolist(), strict=True)
    ]
    return pd.DataFrame(rows, columns=["word", "group", "x", "y"])
