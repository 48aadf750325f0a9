"""`classes expand` against the centroid on people's categories, and `classes score` against the liwc package."""

import gzip
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import liwc
import numpy as np
from harness import DATA, at_least, at_most, command, faster, fresh_home, heading, median_seconds

import lexfield
from lexfield.features.classes.candidate_pool import CandidatePool, open_source
from lexfield.features.classes.candidates import ranking
from lexfield.lexicon.dictionary import Dictionary
from lexfield.library import Library
from lexfield.loaders.lists.dictionaries import read_classes
from lexfield.loaders.lists.exports import export_text
from lexfield.options.list_options import ExpandOptions, ScoreOptions

SETS = {"battig": (4, 2, 1.4), "inquirer": (8, 4, 1.1)}
"""For each set: the seeds in a list, the lists drawn from a category, and the target on the default space."""
PAGE = 30
"""Answers that a simulated reviewer gives before running the command again."""
Ranker = Callable[[list[str], list[str], int], list[str]]


def blend(pool: CandidatePool) -> Ranker:
    def rank(members: list[str], rejected: list[str], count: int) -> list[str]:
        inside, outside = ({word: pool.vectors[pool.index[word]] for word in words} for words in (members, rejected))
        ranked = ranking(pool, inside, outside, replace(ExpandOptions(members), show=count))
        return [pool.words[place] for place in ranked.places[ranked.best]]

    return rank


def centroid(pool: CandidatePool, members: list[str]) -> list[str]:
    """Rank as gensim's most_similar does."""
    scores = pool.vectors @ pool.vectors[[pool.index[word] for word in members]].mean(axis=0)
    return [pool.words[place] for place in np.argsort(-scores) if pool.words[place] not in members]


def average_precision(ranked: list[str], wanted: set[str]) -> float:
    ranks = np.flatnonzero([word in wanted for word in ranked]) + 1
    return float((np.arange(1, len(ranks) + 1) / ranks).sum() / len(wanted))


def answers_to_half(rank: Ranker, seeds: list[str], category: set[str]) -> int:
    members, rejected = list(seeds), list[str]()
    while True:
        for word in rank(members, rejected, PAGE):
            (members if word in category else rejected).append(word)
            if 2 * len(members) >= len(category):
                return len(members) + len(rejected) - len(seeds)


def draws(pool: CandidatePool, name: str) -> list[list[tuple[list[str], set[str]]]]:
    """Return, for each category with twenty words in the pool, random seeds and all of those words."""
    random, (seeds, lists, _) = np.random.default_rng(0), SETS[name]
    known = (sorted(words & pool.index.keys()) for words in read_classes(DATA / "people" / f"{name}.csv").values())
    return [
        [(random.choice(words, seeds, replace=False).tolist(), set(words)) for _ in range(lists)]
        for words in known
        if len(words) >= 20
    ]


def growing(library: Library, vectors: Path | None) -> None:
    pool = open_source(library, ExpandOptions(["dog"], vectors=vectors), ["dog"]).pool
    rank = blend(pool)
    for name, (_, _, target) in SETS.items():
        tasks = [task for lists in draws(pool, name) for task in (lists[:1] if vectors else lists)]
        # Beyond the first 3,000, a member adds next to nothing. Leaving those out counts against the blend alone.
        ours = np.mean([average_precision(rank(seeds, [], 3000), words - {*seeds}) for seeds, words in tasks])
        theirs = np.mean([average_precision(centroid(pool, seeds), words - {*seeds}) for seeds, words in tasks])
        measure = f"Mean average precision on {name} in {pool.name}: {ours:.3f} against the centroid's {theirs:.3f}"
        at_least(measure, ours / theirs, "times", 1 if vectors else target)
        if vectors is None:
            reviews = [lists[0] for lists in draws(pool, name)]
            asked = np.array([(answers_to_half(rank, *task), down_the_centroid(pool, *task)) for task in reviews])
            ours, theirs = np.median(asked, axis=0)
            wins = f"fewer in {(asked[:, 0] < asked[:, 1]).sum()} of {len(asked)} categories"
            at_most(f"Median answers to reach half of a category of {name} ({wins})", ours, "answers", theirs)


def down_the_centroid(pool: CandidatePool, seeds: list[str], category: set[str]) -> int:
    found = len(seeds) + np.cumsum([word in category for word in centroid(pool, seeds)])
    return int(np.searchsorted(2 * found, len(category))) + 1


def with_liwc(dictionary: Path, corpus: Path) -> list[Counter[str]]:
    """Count as the package's own README does."""
    parse = liwc.load_token_parser(dictionary)[0]
    with corpus.open(encoding="utf-8") as file:
        return [Counter(name for token in re.findall(r"\w+", line.lower()) for name in parse(token)) for line in file]


def counting(folder: Path) -> None:
    corpus, dictionary = folder / "text.txt", folder / "inquirer.dic"
    entries = {
        name: {f"{word}*" if len(word) > 6 else word: 1.0 for word in sorted(words) if word.isalpha()}
        for name, words in read_classes(DATA / "people" / "inquirer.csv").items()
    }
    # The package gives a word to its shortest pattern, so entries that lie under a pattern are left out.
    stems = tuple({entry[:-1] for listed in entries.values() for entry in listed if entry.endswith("*")})
    entries = {
        name: {entry: 1.0 for entry in listed if not entry.removesuffix("*")[:-1].startswith(stems)}
        for name, listed in entries.items()
    }
    dictionary.write_text(export_text(Dictionary(entries), ".dic"), encoding="utf-8")
    with gzip.open(DATA / "un-debates" / "1980.txt.gz", "rt", encoding="utf-8") as file:
        # Without apostrophes and hyphens, both divide the text into the same tokens.
        speeches = [re.sub("[-'\u2010\u2011\u2019]", " ", line) for line in file]

    def write(copies: int) -> None:
        with corpus.open("w", encoding="utf-8") as text:
            # The number keeps a copy from being left out as a duplicate.
            text.writelines(f"{speech.strip()} {copy}\n" for copy in range(copies) for speech in speeches)

    write(1)
    options, counted = ScoreOptions(dictionary=dictionary, corpus=corpus), with_liwc(dictionary, corpus)
    with lexfield.connect() as graph:
        hits = graph.call(options).documents["hits"]
        ours = median_seconds(lambda: graph.call(options))
    differing = np.abs(hits - [counts[name] for counts in counted for name in entries]).sum()
    at_most(f"Of {hits.sum():,} hits on a UN decade, those that differ from liwc's", differing, "hits", 0)
    faster("`classes score` on it, against liwc", ours, median_seconds(lambda: with_liwc(dictionary, corpus)), 3)
    once = command("classes", "score", "--dictionary", dictionary, "--corpus", corpus)
    at_most("The whole command", once.seconds, "s")
    write(10)
    tenfold = command("classes", "score", "--dictionary", dictionary, "--corpus", corpus)
    at_most(f"Its memory at ten times the text, over {once.client:.2f} GB", tenfold.client / once.client, "times", 1.25)


def main() -> None:
    heading()
    with fresh_home() as folder:
        counting(folder)
        command("load")
        library = Library(None, lexfield.Progress())
        for vectors in (None, DATA / "word2vec-sample.bin"):
            growing(library, vectors)


if __name__ == "__main__":
    main()
