"""Verdicts and the test of seeds against people's judgements. Give a loaded space's name, or none for the default."""

import csv
import sys
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from harness import DATA, at_least, at_most, heading

from lexfield import Progress, defaults
from lexfield.analysis.ranks import rank
from lexfield.lexicon.fields.coherence import coherence_p
from lexfield.lexicon.fields.fields import Walks, fields
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.matching import match
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.published import FIELDS
from lexfield.store.database import Address
from lexfield.words import normalise

DRAWS = 5
FAR = 3000


def lists_in(name: str) -> dict[tuple[str, ...], list[str]]:
    """Return a table's words by the rest of their row."""
    found = defaultdict(list)
    with (DATA / "people" / name).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            word = normalise(row.pop("word"))
            found[tuple(row.values())].append(word)
    return found


def ranked(pairing: Pairing, words: list[str]) -> list[str]:
    index = pairing.space.index
    return [word for word in dict.fromkeys(words) if word in index and pairing.senses[index[word]]]


def fours(pairing: Pairing, name: str, first: int | None) -> Iterator[tuple[list[str], list[str]]]:
    """Yield four seeds from among each list's first words, several times, with the whole list."""
    random = np.random.default_rng(0)
    for words in lists_in(name).values():
        known = ranked(pairing, words[:first])
        for _ in range(DRAWS if len(known) >= 4 else 0):
            yield random.choice(known, 4, replace=False).tolist(), words


def linked(links: Links, words: list[str]) -> list[bool]:
    return [links.names[links.pairing.space.index[word]] is not None for word in words]


def battig(pairing: Pairing) -> tuple[list[float], list[float]]:
    """Return, for each field, the share of the category's other members that get a link, and of the far words."""
    drawn = list(fours(pairing, "battig.csv", 12))
    members, far = [], []
    for (seeds, words), walks in zip(
        drawn, fields(pairing, [match(pairing, seeds) for seeds, _ in drawn]), strict=True
    ):
        links = Links(pairing, walks.seeds)
        if others := [word for word in ranked(pairing, words[:30]) if word not in seeds]:
            members.append(float(np.mean(linked(links, others))))
        far.append(far_share(links, walks.rows[rank(walks.embedding[walks.rows]) > FAR]))
    return members, far


def far_share(links: Links, rows: np.ndarray) -> float:
    return float(np.mean([links.names[row] is not None for row in rows]))


def bless(pairing: Pairing) -> dict[str, float]:
    """Return the share of each relation's words that get a link from the concept alone, as a noun."""
    found = defaultdict(list)
    for (concept, relation), words in lists_in("bless.csv").items():
        if relation in ("coord", "hyper", "random") and ranked(pairing, [concept]):
            found[relation] += linked(Links(pairing, match(pairing, [f"{concept}-n"])), ranked(pairing, words))
    return {relation: float(np.mean(shares)) for relation, shares in found.items()}


def passing(pairing: Pairing, lists: list[list[str]]) -> float:
    return float(np.mean([(coherence_p(pairing, seeds, 0) or 1) <= 0.05 for seeds in lists]))


def strays(pairing: Pairing, seeds: list[str]) -> list[str]:
    walks = Walks(pairing, match(pairing, seeds))
    return [seed.given for seed in Verdicts(walks, Links(pairing, walks.seeds), 100, 0).astray]


def score(pairing: Pairing) -> None:
    members, far = battig(pairing)
    at_least("Battig members that get a link", float(np.mean(members)), "", 0.80)
    at_most("Far words that get a link, mean", float(np.mean(far)), "", 0.02)
    at_most("The same, in the worst field", max(far), "", 0.06)
    (body,) = fields(pairing, [match(pairing, FIELDS["body"].seeds.split())])
    at_most(
        "The same, for the published body seeds",
        far_share(Links(pairing, body.seeds), body.rows[rank(body.embedding[body.rows]) > FAR]),
        "",
        0.06,
    )
    shares = bless(pairing)
    at_least("BLESS `coord` words that get a link", shares["coord"], "", 0.75)
    at_least("BLESS `hyper`", shares["hyper"], "", 0.65)
    at_most("BLESS `random`", shares["random"], "", 0.015)
    for told, name, first, target in (("Battig", "battig.csv", 12, 0.92), ("Published", "seed-lists.csv", None, 0.85)):
        lists = [seeds for seeds, _ in fours(pairing, name, first)]
        at_least(f"{told} lists that pass the seed test", passing(pairing, lists), "", target)
    random, words = np.random.default_rng(0), [pairing.space.ids[row] for row in pairing.ranked]
    nouns = [word for word in words if f"{word}-n" in pairing.wordnet.lemma_index]
    for told, pool in (("words", words), ("nouns", nouns)):
        lists = [[pool[place] for place in random.choice(len(pool), 4, replace=False)] for _ in range(1000)]
        at_most(f"Lists of random {told} that pass it, of 1,000", passing(pairing, lists), "", 0.07)
    categories = [seeds for seeds, _ in fours(pairing, "battig.csv", 12)]
    at_most(
        "Battig lists in which a seed is called astray",
        float(np.mean([bool(strays(pairing, s)) for s in categories])),
        "",
    )
    intruded = [[*seeds, words[random.integers(len(words))]] for seeds in categories]
    at_most("Random words added to them that are", float(np.mean([s[-1] in strays(pairing, s) for s in intruded])), "")


if __name__ == "__main__":
    heading()
    score(Library(Address.given(None, None, None), Progress()).pairing(*sys.argv[1:2] or [defaults.SPACE]))
