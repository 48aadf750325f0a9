"""From an empty home to a field, and then fields beside their peers, on the default space.

Give the folder of a release's source as the one argument, to time its first field and its study too.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from harness import (
    ROOT,
    Cost,
    at_most,
    command,
    faster,
    fetch_downloads,
    fresh_home,
    heading,
    igraph_of,
    median_seconds,
    within,
)

import lexfield

# No list is timed twice, so that a run can profit only from the caches that all fields share.
LISTS = [
    "rain snow wind",
    "bread cheese butter",
    "ship boat harbor",
    "king queen throne",
    "river lake stream",
    "hammer nail drill",
    "poem novel essay",
]
PINNED = ["bank.n.01 river", "bass.n.07 guitar", "crane.n.05 heron", "spring.n.01 winter", "mouse.n.04 keyboard"]


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - start


def typical(work: Callable[[str], object], lists: list[str]) -> float:
    """Time all lists but the first, which warms the process."""
    work(lists[0])
    return statistics.median(median_seconds(lambda seeds=seeds: work(seeds), 1) for seeds in lists[1:])


def first_field_and_study(folder: Path, source: Path) -> tuple[Cost, Cost]:
    """The study that is timed is the second, so that what all fields share is cached."""
    first = command("field", "woman", "girl", "lady", source=source)
    for number, seeds in enumerate(LISTS[:2]):
        (folder / "study.toml").write_text(f'[[field]]\nseeds = "{seeds}"\n')
        study = command("run", folder / "study.toml", "--out", folder / f"out-{number}", source=source)
    return first, study


def main() -> None:
    fetch_downloads()
    heading()
    before = None
    if sys.argv[1:]:
        with fresh_home() as folder:
            before = first_field_and_study(folder, Path(sys.argv[1]).resolve())
    with fresh_home() as folder:
        first, study = first_field_and_study(folder, ROOT)
        costs = [first]
        at_most("The first field, from an empty home", first.seconds, "s", 70)
        if before:
            faster("The same, against the release", first.seconds, before[0].seconds, 1.7)
            faster("A study of one field, against the release", study.seconds, before[1].seconds, 3)
        pairs = [
            (seconds(ROOT / "cli.py", "field", *seeds.split()), seconds("-c", "import numpy, scipy.sparse, neo4j"))
            for seeds in LISTS
        ]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        within("`lexfield field`, against importing numpy, scipy.sparse and neo4j", ours, theirs, 1.5)
        costs += [command("field", *seeds.split(), "--engine", "gds") for seeds in LISTS[:2]]
        at_most("`field --engine gds`", costs[-1].seconds, "s")
        at_most("Peak memory of server and client", max(cost.together for cost in costs), "GB", 2)

        with lexfield.connect() as graph:
            wordnet = graph._library.wordnet()
            by_igraph = igraph_of(wordnet)
            walk = typical(lambda seeds: by_igraph([wordnet.lemma_index[f"{s}-n"] for s in seeds.split()]), LISTS)
            jobs: dict[str, tuple[Callable[[str], object], list[str], float]] = {
                "`graph.field` with its summary": (graph.field, LISTS, 0.5),
                "The same with a pinned sense": (graph.field, PINNED, 1),
                "`explain`": (lambda seeds: graph.explain(seeds, word="paper"), LISTS, 1),
                "`contrast`": (lambda seeds: graph.contrast(seeds, versus="man boy gentleman"), LISTS, 1),
                "`classes.expand`": (graph.classes.expand, LISTS, 1),
            }
            for name, (work, lists, times) in jobs.items():
                taken = typical(lambda seeds, work=work: repr(work(seeds)), lists)
                within(f"{name}, in a warm process, against one igraph walk", taken, walk, times)

            words = [word for word in graph._library.space("minilm").ids if word.startswith("b")]
            repr(graph.field(words[-80:], skip_missing=True))
            short, long = (
                median_seconds(lambda size=size: repr(graph.field(words[:size], skip_missing=True)), 1)
                for size in (80, 320)
            )
            within("A field of 320 seeds, against one of 80", long, short, 4)
            at_most("`field 'b*'`", command("field", "b*", "--skip-missing").seconds, "s")


if __name__ == "__main__":
    main()
