"""From a TEI folder to `groups`, `lines` and `classes score`, and growth with the input."""

import csv
import gzip
import shutil
from functools import partial
from pathlib import Path

from harness import DATA, at_most, command, faster, fresh_home, heading, median_seconds

import lexfield

DECADE = DATA / "un-debates" / "1980.txt.gz"
NOVELS, METADATA = DATA / "eltec-eng", DATA / "eltec-eng-metadata.tsv"
WOMEN = "woman girl lady"
FEELINGS = "anger delight dread fear grief hate hope joy love pity pride shame sorrow"


def novels(folder: Path, graph: lexfield.Graph) -> None:
    (folder / "tenth").mkdir()
    for file in sorted(NOVELS.iterdir())[4::10]:
        shutil.copy(file, folder / "tenth")
    tenth = command("load", "--name", "tenth", "--corpus", folder / "tenth")
    whole = command("load", "--name", "novels", "--corpus", NOVELS, "--metadata", METADATA)
    at_most("`load` of 99 novels in TEI", whole.seconds, "s", 90)
    at_most("Its peak memory, client and server", whole.together, "GB", 2)
    words = {space.name: space.facts.get("words", 0) for space in graph.spaces()}
    growth = round(words["novels"] / words["tenth"], 1)
    at_most(f"Its time against 10 novels, at {growth} times the text", whole.seconds / tenth.seconds, "times", growth)
    groups = partial(graph.groups, WOMEN, space="novels", by="reference-year", split="1880")
    at_most("`groups` with 2,000 permutations, warm", median_seconds(groups), "s", 2)
    (folder / "feelings.txt").write_text("\n".join(FEELINGS.split()), encoding="utf-8")
    score = ("classes", "score", "--dictionary", folder / "feelings.txt")
    in_files = command(*score, "--corpus", NOVELS, "--metadata", METADATA).seconds
    faster(
        "`classes score --space`, against reading the files", command(*score, "--space", "novels").seconds, in_files, 3
    )
    at_most("`lines`, warm", median_seconds(partial(graph.lines, "poor", space="novels", near=WOMEN)), "s", 2)


def short_documents(folder: Path, graph: lexfield.Graph) -> None:
    with gzip.open(DECADE, "rt", encoding="utf-8") as file:
        sentences = list(dict.fromkeys(sentence for line in file for sentence in line.strip().split(". ")))
    times = []
    for count in (10_000, 100_000):
        with (folder / f"{count}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("side", "text"), *((n % 2, text) for n, text in enumerate(sentences[:count]))])
        load = command("load", "--name", count, "--corpus", folder / f"{count}.csv", "--text-column", "text")
        times.append((load.seconds, median_seconds(partial(graph.groups, "peace war", space=str(count), by="side"))))
    for name, few, many in zip(("load", "groups"), *times, strict=True):
        at_most(f"`{name}` on 100,000 sentences ({many:.2g} s) against 10,000", many / few, "times", 10)


def main() -> None:
    heading()
    with fresh_home() as folder, lexfield.connect() as graph:
        command("load", "--name", "first", "--corpus", min(NOVELS.iterdir()), "--dimensions", 10)
        novels(folder, graph)
        short_documents(folder, graph)


if __name__ == "__main__":
    main()
