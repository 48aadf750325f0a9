"""Is the baseline of `groups` and `timeline` fair to any seeds? Does it single out a real change, and at what cost?"""

import gzip
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import DATA, at_least, at_most, fresh_home, heading
from scipy import stats

import lexfield
from lexfield.corpus.samples import TooFewUnits
from lexfield.features.groups import seed_checks

TRIALS = 100
DULL = ("year", "thing", "make", "take", "way", "look", "turn", "different", "part", "give")
PLANTED = {
    "water": "terrorism",
    "land": "weapons",
    "debt": "women",
    "youth": "reform",
    "food": "conflict",
    "health": "law",
    "energy": "violence",
    "market": "children",
    "culture": "crisis",
    "science": "poverty",
}
"""In the later period, each of these words takes some of the uses of the other, which is commoner."""
Ask = Callable[[list[str]], Any]


def random_seeds(graph: lexfield.Graph, space: str, least: int, size: int) -> list[list[str]]:
    query = "MATCH (word:Word {space: $space}) WHERE word.count >= $least RETURN word.text AS text ORDER BY text"
    words = [row["text"] for row in graph.cypher(query, parameters={"space": space, "least": least})]
    random = np.random.default_rng(size)
    return [random.choice(words, size, replace=False).tolist() for _ in range(TRIALS)]


def uniformity(name: str, ask: Ask, lists: list[list[str]]) -> None:
    results = []
    for seeds in lists:
        # A word that few authors use gets no test at all.
        with suppress(TooFewUnits):
            results.append(ask(seeds))
    results = [result for result in results if result.baseline]
    shares = np.array([result.baseline.share_larger for result in results])
    quartiles = ", ".join(f"{share:.2f}" for share in np.quantile(shares, [0.25, 0.5, 0.75]))
    at_most(
        f"{name}: of {len(shares)}, the share in the top tenth (quartiles {quartiles})",
        np.mean(shares <= 0.1),
        "",
        0.17,
    )
    at_least(f"{name}: Kolmogorov-Smirnov p against a uniform share", stats.kstest(shares, "uniform").pvalue, "", 0.01)
    at_most(f"{name}: the share that pass the test alone", np.mean([each.p_value <= 0.05 for each in results]), "")


def in_top_tenth(ask: Ask, words: Any) -> int:
    return sum(ask([word]).baseline.is_unusual for word in words)


def plant(folder: Path, share: float) -> Path:
    """Write the 1990s as they are, and the 2010s with this share of each planted word's uses taken from its partner."""
    folder.mkdir()
    random = np.random.default_rng(0)
    for decade in ("1990", "2010"):
        text = gzip.decompress((DATA / f"un-debates/{decade}.txt.gz").read_bytes()).decode()
        pieces = np.array(re.split(r"(\w+)", text), dtype=object)
        for word, other in PLANTED.items() if decade == "2010" else ():
            wanted = round((pieces == word).sum() * share / (1 - share))
            pieces[random.choice(np.flatnonzero(pieces == other), wanted, replace=False)] = word
        (folder / f"{decade}.txt").write_text("".join(pieces), encoding="utf-8")
    return folder


def timed_checks() -> list[float]:
    """Return a list that will get the time of each baseline, with the tests of the seeds' own use."""
    times, work = [], seed_checks.SeedChecks.of

    def timed(*arguments: Any) -> Any:
        start = time.perf_counter()
        checks = work(*arguments)
        times.append(time.perf_counter() - start)
        return checks

    seed_checks.SeedChecks.of = timed
    return times


def main() -> None:
    heading()
    with fresh_home() as folder, lexfield.connect() as graph:
        graph.load(name="novels", corpus=DATA / "eltec-eng", metadata=DATA / "eltec-eng-metadata.tsv")
        graph.load(series="un", corpus=DATA / "un-debates", one_per_line=True)
        for name, share in (("half", 0.5), ("quarter", 0.25)):
            graph.load(series=name, corpus=plant(folder / name, share), one_per_line=True)
        novels = partial(graph.groups, space="novels", by="reference-year", unit="author", permutations=199)
        timeline = partial(graph.timeline, series="un", no_noise_floor=True, permutations=199)
        times = timed_checks()
        for size, name in ((1, "one word"), (3, "three words")):
            uniformity(f"Novels by year, {name}", novels, random_seeds(graph, "novels", 300, size))
            uniformity(f"UN 1950 to 2010, {name}", timeline, random_seeds(graph, "un/1950", 50, size))
        at_most(
            "Climate: the share of like words that changed more", timeline("climate").baseline.share_larger, "", 0.1
        )
        half, quarter = (in_top_tenth(partial(timeline, series=name), PLANTED) for name in ("half", "quarter"))
        at_least("Of ten changes planted in half of a word's uses, those in the top tenth", half, "", 8)
        at_most("The same in a quarter of them", quarter, "")
        at_most(
            "The same words with nothing planted", in_top_tenth(partial(timeline, between="1990 2010"), PLANTED), ""
        )
        at_most("Of ten dull words, those in the top tenth: novels", in_top_tenth(novels, DULL), "", 3)
        at_most("The same: UN", in_top_tenth(timeline, DULL), "", 3)
        at_most("The time that it adds for new seeds: median", float(np.median(times)), "s", 1)
        at_most("The same: longest", max(times), "s", 10)


if __name__ == "__main__":
    main()
