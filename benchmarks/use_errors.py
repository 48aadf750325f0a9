"""How often the intervals of `uses` hold, with people's labels from CoarseWSD and DWUG standing in for the coder.

It needs no server. Each word's lines are read once, and then a sample is drawn and "coded" many times over.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from harness import DATA, at_least, at_most, heading, texts_from

import lexfield
from lexfield import defaults
from lexfield.analysis import drawing
from lexfield.analysis.sense_shares import shares
from lexfield.corpus.concordance import uses_in
from lexfield.corpus.grouping import Grouping
from lexfield.corpus.units import Design
from lexfield.corpus.word_vectors import WordVectors
from lexfield.features.uses.coding import Coding
from lexfield.features.uses.population import Population
from lexfield.features.uses.use_points import Points, Views
from lexfield.features.uses.use_shares import Estimator, RandomLines
from lexfield.library import Library
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.training import Training
from lexfield.loaders.models.repository import Repository
from lexfield.options.source_options import FromCorpus

DRAWS = int(sys.argv[1]) if sys.argv[1:] else 100
RARE = 0.05
AUTHORS = 30


@dataclass(frozen=True)
class Word:
    population: Population
    senses: np.ndarray
    points: Points
    without_model: Points

    def coded(self, lines: int, seed: int) -> tuple[Estimator, np.ndarray]:
        """Return what the first lines of a draw give, and the senses that they have."""
        draw = self.population.draw(seed)
        coded = np.sort(drawing.in_turn(draw.by_group, lines))
        seen, labels = np.unique(self.senses[coded], return_inverse=True)
        coding = Coding(draw, list(map(str, seen)), coded, labels)
        random = RandomLines.of(self.population, coding)
        return Estimator(self.population, coding, random, self.points.uses, self.points), seen


def words_of(name: str, library: Library) -> Iterator[Word]:
    table, wordnet = pd.read_csv(DATA / "people" / name), library.packaged_wordnet()
    texts = texts_from([Document(str(row), [text]) for row, text in enumerate(table["text"])], wordnet)
    trained = Training.of(FromCorpus()).train(texts.parts, 1)
    vectors, model = WordVectors.of(trained.tokens, trained.matrix), Repository.find(defaults.MODEL)
    for word, own in table.groupby("word"):
        uses = uses_in(texts, wordnet, [str(word)])
        documents, first = np.unique(texts.document_at(uses.first), return_index=True)
        is_own = np.isin(documents, own.index)
        population = Population(texts, uses.take(first[is_own]), np.zeros(is_own.sum(), dtype=int), 1, [""])
        everything = np.arange(is_own.sum())
        views = Views(population, vectors, model, library.progress).of(everything)
        points = [Points.from_views(everything, each) for each in (views, views[:1])]
        yield Word(population, pd.factorize(table["sense"][documents[is_own]])[0], *points)


def accuracy(words: list[Word]) -> float:
    right = []
    for word in words:
        for seed in range(DRAWS):
            estimator, seen = word.coded(30, seed)
            others = np.flatnonzero(estimator.random.labels < 0)
            guessed = estimator.classifier.scores(word.points.rows[others]).argmax(axis=1)
            right.append((seen[guessed] == word.senses[others]).mean())
    return float(np.mean(right))


def estimates(words: list[Word]) -> pd.DataFrame:
    """Return a row for each interval that 60 lines give, with its group's true share and what the labels alone say."""
    rows = []
    for number, word in enumerate(words):
        for seed in range(DRAWS):
            estimator, seen = word.coded(60, seed)
            for group, stratum in estimator.groups.items():
                found, own = shares([stratum]), word.senses[word.population.group == group]
                for place, sense in enumerate(seen):
                    true, alone = (own == sense).mean(), (stratum.labels == place).mean()
                    held = found.low[place] - 1e-9 <= true <= found.high[place] + 1e-9
                    rows.append((number, true, 100 * held, (found.share[place] - true) ** 2, (alone - true) ** 2))
    return pd.DataFrame(rows, columns=["word", "true", "held", "error", "error_alone"])


def by_authors(word: Word, random: np.random.Generator) -> Word:
    """Deal the uses to documents that each favour a sense. Three of them have most of the uses."""
    count = len(word.senses)
    order = np.argsort(word.senses + random.normal(0, 0.5, count))
    sizes = random.permutation(np.r_[np.full(3, 20), np.ones(AUTHORS - 3)])
    author = np.searchsorted(np.cumsum(sizes) / sizes.sum(), np.arange(count) / count, "right")
    population = replace(word.population)
    vars(population).update(documents=author, checksums=np.arange(AUTHORS, dtype=np.uint64))
    return Word(population, word.senses[order], replace(word.points, rows=word.points.rows[order]), word.points)


def in_groups(word: Word, of_documents: np.ndarray) -> Word:
    old = word.population
    population = replace(old, group=of_documents[old.documents], group_count=of_documents.max() + 1)
    vars(population).update(documents=old.documents, wordings=old.wordings)
    return replace(word, population=population)


def differ(word: Word, of_documents: np.ndarray, seed: int) -> bool:
    design = Design(["one", "other"], of_documents, np.arange(len(of_documents)), "document")
    estimator, _ = in_groups(word, of_documents).coded(60, seed)
    return min(estimator.test(Grouping(design, design, {}, None, {}), 199, seed, []).p_adjusted) <= 0.05


def main() -> None:
    library, random = Library(None, lexfield.Progress()), np.random.default_rng(0)
    coarse, dwug = (list(words_of(name, library)) for name in ("coarse-senses.csv.gz", "dwug-uses.csv.gz"))
    documents = len(coarse[0].population.texts.lengths)
    heading()
    at_least("Accuracy from 30 labels on CoarseWSD", accuracy(coarse), "", 0.88)
    at_most("The same with no model", accuracy([replace(word, points=word.without_model) for word in coarse]), "")
    found = {
        "CoarseWSD": estimates(coarse),
        "DWUG": estimates(dwug),
        "a useless classifier": estimates([replace(word, senses=random.permutation(word.senses)) for word in coarse]),
        "three documents holding most uses": estimates([by_authors(word, random) for word in coarse]),
        "each of six groups": estimates([in_groups(word, np.arange(documents) % 6) for word in coarse]),
    }
    both = pd.concat([found["CoarseWSD"], found["DWUG"]])
    for name, table in (found | {"senses of 1% to 5%": both[both["true"].between(0.01, RARE)]}).items():
        at_least(f"Intervals from 60 lines that hold, for {name}", table["held"].mean(), "%", 92)
    for name in ("CoarseWSD", "DWUG", "a useless classifier"):
        errors = found[name].groupby("word")[["error", "error_alone"]].sum()
        worth, worst = (
            errors["error_alone"].sum() / errors["error"].sum(),
            (errors["error_alone"] / errors["error"]).min(),
        )
        at_least(
            f"Labels that each is worth, for {name} (worst word {worst:.2f})", worth, "", 3 if "WSD" in name else 0.9
        )
    halves = np.arange(documents) % 2
    trials = [(word, seed) for word in coarse for seed in range(DRAWS // 2)]
    chance = [differ(word, random.permutation(halves), seed) for word, seed in trials]
    at_most("Random groups of sentences differ", 100 * np.mean(chance), "%", 9)
    chance = [
        differ(by_authors(word, random), np.r_[random.permutation(halves[:AUTHORS]), halves[AUTHORS:]], seed)
        for word, seed in trials
    ]
    at_most("Random groups of authors, who each favour a sense, differ", 100 * np.mean(chance), "%", 9)
    planted = []
    for word, seed in trials:
        group, is_commonest = halves.copy(), word.senses == np.bincount(word.senses).argmax()
        group[word.population.documents] = random.random(len(word.senses)) < np.where(is_commonest, 0.3, 0.7)
        planted.append(differ(word, group, seed))
    at_most("Groups that take 30% of one sense and 70% of the others differ", 100 * np.mean(planted), "%")


if __name__ == "__main__":
    main()
