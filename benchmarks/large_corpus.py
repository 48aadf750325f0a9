"""The memory of `load`, and the time of `lines`, on 195 million words and on a tenth of them.

The text is the UN's debates over and over, with each speech numbered so that none is left out as a copy. It therefore
has fewer distinct words than a real corpus of its size. Give a number of millions to try another size.
"""

import gzip
import statistics
import sys
from itertools import cycle
from pathlib import Path

from harness import DATA, Cost, at_most, command, fresh_home, heading, within

from lexfield.files import cache_folder, home_folder

MILLIONS = 195
SPEECHES_PER_FILE = 1_000


def write(folder: Path, words: float) -> None:
    speeches = []
    for decade in sorted((DATA / "un-debates").glob("*.txt.gz")):
        with gzip.open(decade, "rt", encoding="utf-8") as file:
            speeches += file
    folder.mkdir()
    for number, speech in enumerate(cycle(speeches)):
        with (folder / f"{number // SPEECHES_PER_FILE:04}.txt").open("a", encoding="utf-8") as file:
            file.write(f"{speech.strip()} {number}\n")
        if (words := words - len(speech.split())) <= 0:
            return


def measure(folder: Path, millions: float) -> tuple[Cost, float, float]:
    """Return the cost of the load, and the seconds and the memory of `lines`."""
    name = f"words-{millions:g}"
    write(folder / name, millions * 1e6)
    load = command("load", "--name", name, "--corpus", folder / name, "--one-per-line")
    runs = [command("lines", "sovereignty", "--space", name) for _ in range(5)]
    return load, statistics.median(run.seconds for run in runs), max(run.client for run in runs)


def main(millions: float) -> None:
    heading()
    with fresh_home() as folder:
        small, small_lines, _ = measure(folder, millions / 10)
        large, large_lines, memory = measure(folder, millions)
        stored = max(home_folder().glob("texts/*/*.arrays"), key=lambda file: file.stat().st_size)
        kept, cached = (
            stored.stat().st_size,
            sum(f.stat().st_size for f in cache_folder().glob(f"derived/*{stored.stem}/*")),
        )
    at_most(f"`load` of {millions:g} million words", large.seconds, "s")
    at_most(f"Its peak memory, against {small.client:.2f} GB on a tenth", large.client, "GB", 2)
    at_most("Its text in the home, for each million words", kept / 1e6 / millions, "MB")
    at_most("What is cached of that text, for each million words", cached / 1e6 / millions, "MB")
    within("`lines` on it, against a tenth of the text", large_lines, small_lines, 1.2)
    at_most("Its peak memory", memory, "GB")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else MILLIONS)
