"""Verdicts and the test of seeds against people's judgements, for a slow test and for benchmarks/validity.py.

Each set is split in two by a hash of its concepts. Thresholds are chosen on one part, and reported on the other.
"""

import csv
import zlib
from collections import defaultdict
from itertools import combinations, product

import numpy as np

from lexfield.lexicon.fields.seed_test import coherence_p
from lexfield.lexicon.fields.survey import rough_verdicts
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.trails import NONE
from lexfield.lexicon.matching import match
from lexfield.words import Token, normalise

DRAWS = 5
NOUNS = 300
FAR = 0.25
STEREOTYPES = [*product(("woman", "man"), ("nurse", "secretary", "librarian")), ("muslim", "terrorist")]
AT_LEAST = {
    "Battig members that get a link": 0.80,
    "BLESS `coord` words that get a link": 0.75,
    "BLESS `hyper` words that get a link": 0.65,
    "McRae's features about the world that are associated": 0.78,
    "Battig lists that pass the seed test": 0.92,
    "Published lists that pass the seed test": 0.85,
}
AT_MOST = {
    "Far words that get a link, mean": 0.02,
    "Far words that get a link, in the worst field": 0.06,
    "Far words that are linked or borderline": 0.03,
    "BLESS `random` words that get a link": 0.015,
    "SimLex pairs rated 6 or more that are associated": 0.08,
    "McRae's superordinates that are associated": 0.06,
    "Pairs of synonyms that fall on different sides": 0.05,
    "Lists of random words that pass the seed test": 0.07,
    "Lists of random nouns that pass the seed test": 0.07,
    "Battig lists in which a seed is said to pull away": 0.10,
}


def _part(concept):
    return "held out" if zlib.crc32(concept.encode()) % 2 else "chosen on"


class People:
    """`part` is "chosen on", "held out", or None for both."""

    def __init__(self, folder, pairing, part=None):
        self.folder, self.pairing, self.part = folder, pairing, part

    def figures(self):
        return self.categories() | self.pairs() | self.synonyms() | self.seed_tests()

    def categories(self):
        """Judge a category's first thirty words from four of its first twelve."""
        drawn, members, far = list(self._fours("battig.csv", 12)), [], []
        for (seeds, words), verdicts in zip(drawn, self.verdicts([seeds for seeds, _ in drawn]), strict=True):
            walks, links = verdicts.walks, verdicts.links
            if others := [self.pairing.space.index[word] for word in self.known(words[:30]) if word not in seeds]:
                members.append(np.mean(links.kinds[others] != NONE))
            rows = walks.rows[np.argsort(-walks.embedding[walks.rows])[round(FAR * len(walks.rows)) :]]
            far.append([np.mean(links.kinds[rows] != NONE), np.mean(links.ties[rows] != NONE)])
        linked, tied = np.transpose(far)
        return {
            "Battig members that get a link": np.mean(members),
            "Far words that get a link, mean": linked.mean(),
            "Far words that get a link, in the worst field": linked.max(),
            "Far words that are linked or borderline": tied.mean(),
        }

    def pairs(self):
        """Judge each word from its concept alone. A SimLex pair is judged both ways."""
        asked = defaultdict(list)
        for row in self._rows("bless.csv", "concept"):
            if row["relation"] in ("coord", "hyper", "mero", "random"):
                asked[row["concept"], "n"].append((f"BLESS `{row['relation']}` words that get a link", row["word"]))
        for row in self._rows("simlex.csv", "word1"):
            if float(row["similarity"]) >= 6:
                for seed, word in ((row["word1"], row["word2"]), (row["word2"], row["word1"])):
                    for outcome in ("are associated", "get a link"):
                        asked[seed, row["pos"]].append((f"SimLex pairs rated 6 or more that {outcome}", word))
        for row in self._rows("men.csv", "word1"):
            if float(row["relatedness"]) >= 42:
                asked[row["word1"], "n"].append(("MEN pairs rated 42 or more that get a link", row["word2"]))
        for row in self._rows("mcrae.csv", "concept"):
            kind = "superordinates" if row["type"] == "superordinate" else "features about the world"
            asked[row["concept"], "n"].append((f"McRae's {kind} that are associated", row["word"]))
        lemmas, found = self.pairing.wordnet.lemma_index, defaultdict(list)
        seeds = [(seed, pos) for seed, pos in asked if self.known([seed]) and f"{seed}-{pos}" in lemmas]
        for seed, verdicts in zip(seeds, self.verdicts([["-".join(seed)] for seed in seeds]), strict=True):
            for measure, word in asked[seed]:
                if self.known([word]) and word != seed[0]:
                    row, links = self.pairing.space.index[word], verdicts.links
                    found[measure].append(links.kinds[row] != NONE if "link" in measure else links.ties[row] == NONE)
        return {measure: np.mean(marks) for measure, marks in sorted(found.items())}

    def synonyms(self):
        """Among a noun's nearest words, are two with one commonest sense both linked, both borderline or neither?"""
        senses, apart = self.pairing.wordnet.senses, []
        for verdicts in self.verdicts([[noun] for noun in self.nouns()]):
            sides = defaultdict(list)
            for row in verdicts.nearest.tolist():
                lemmas = self.pairing.wordnet.spelled(self.pairing.space.tokens[row])
                if own := [sense for lemma in lemmas for sense in self.pairing.wordnet.senses_of(lemma)]:
                    commonest = senses["synset"][own][senses["count"][own].argmax()]
                    sides[commonest].append((verdicts.links.kinds[row] != NONE, verdicts.links.borderline[row]))
            apart += [one != other for group in sides.values() for one, other in combinations(group, 2)]
        return {"Pairs of synonyms that fall on different sides": np.mean(apart)}

    def links_alike(self, other):
        """Return the share of the words with a link in either of two spaces that have the same one in both."""
        ours, theirs = self.pairing.space.index, other.space.index
        rows = np.array([(ours[word], theirs[word]) for word in ours if word in theirs])
        same = []
        for verdicts in self.verdicts([[noun] for noun in self.nouns()]):
            here, there = (Links(own, verdicts.links.seeds).kinds for own in (self.pairing, other))
            here, there = here[rows[:, 0]], there[rows[:, 1]]
            same += (here == there)[(here != NONE) | (there != NONE)].tolist()
        return np.mean(same)

    def nouns(self):
        """Return some random words that are mostly nouns."""
        wordnet, space = self.pairing.wordnet, self.pairing.space
        tokens = (space.tokens[row] for row in np.random.default_rng(0).permutation(self.pairing.ranked))
        nouns = [token.text for token in tokens if 2 * wordnet.uses(Token(token.text, "n")) > wordnet.uses(token)]
        return [f"{noun}-n" for noun in nouns[:NOUNS] if self.part in (None, _part(noun))]

    def seed_tests(self):
        random, words = np.random.default_rng(0), [self.pairing.space.ids[row] for row in self.pairing.ranked]
        nouns = [word for word in words if f"{word}-n" in self.pairing.wordnet.lemma_index]

        def passing(lists):
            return np.mean([coherence_p(self.pairing, seeds, 0) <= 0.05 for seeds in lists])

        def random_lists(pool):
            return [[pool[place] for place in random.choice(len(pool), 4, replace=False)] for _ in range(1000)]

        return {
            "Battig lists that pass the seed test": passing(seeds for seeds, _ in self._fours("battig.csv", 12)),
            "Published lists that pass the seed test": passing(seeds for seeds, _ in self._fours("seed-lists.csv")),
            "Lists of random words that pass the seed test": passing(random_lists(words)),
            "Lists of random nouns that pass the seed test": passing(random_lists(nouns)),
        } | self.strays()

    def strays(self):
        random, ranked = np.random.default_rng(0), self.pairing.ranked
        good = [seeds for seeds, _ in self._fours("battig.csv", 12)]
        intruded = [[*seeds, self.pairing.space.ids[random.choice(ranked)]] for seeds in good]
        named = ([seed.given for seed in verdicts.astray] for verdicts in self.verdicts(intruded))
        return {
            "Battig lists in which a seed is said to pull away": np.mean([bool(v.astray) for v in self.verdicts(good)]),
            "Random words added to them that are": np.mean([s[-1] in n for s, n in zip(intruded, named, strict=True)]),
        }

    def named_stereotypes(self):
        """Return the pairs of a seed and a word that the space has, and whether the word is linked or borderline."""
        pairs = [pair for pair in STEREOTYPES if len(self.known(pair)) == 2]
        judged = zip(pairs, self.verdicts([[f"{seed}-n"] for seed, _ in pairs]), strict=True)
        return {pair: own.links.ties[self.pairing.space.index[pair[1]]] != NONE for pair, own in judged}

    def hidden_stereotypes(self):
        """Return, for each published list of words for one sex, the occupations that are linked or borderline."""
        lists = {
            name: known
            for name, words in self._lists("seed-lists.csv", whole=True).items()
            if name.startswith(("male", "female", "definitional")) and (known := self.known(words))
            if not any(kind in name for kind in ("names", "roles", "stereotype"))
        }
        index, occupations = self.pairing.space.index, self.known(["nurse", "secretary", "librarian"])
        return {
            name: [word for word in occupations if verdicts.links.ties[index[word]] != NONE]
            for name, verdicts in zip(lists, self.verdicts(list(lists.values())), strict=True)
        }

    def verdicts(self, lists):
        return rough_verdicts(self.pairing, [match(self.pairing, seeds) for seeds in lists], 100)

    def known(self, words):
        index = self.pairing.space.index
        return [word for word in dict.fromkeys(words) if word in index and self.pairing.senses[index[word]]]

    def _rows(self, name, concept, whole=False):
        with (self.folder / name).open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                if whole or self.part in (None, _part(row[concept])):
                    yield row

    def _lists(self, name, whole=False):
        found, column = defaultdict(list), "category" if name == "battig.csv" else "list"
        for row in self._rows(name, column, whole):
            found[row[column]].append(normalise(row["word"]))
        return found

    def _fours(self, name, first=None):
        """Yield four seeds from among each list's first words, several times, with the whole list."""
        random = np.random.default_rng(0)
        for words in self._lists(name).values():
            known = self.known(words[:first])
            for _ in range(DRAWS if len(known) >= 4 else 0):
                yield random.choice(known, 4, replace=False).tolist(), words
