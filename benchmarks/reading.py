"""`inspect`, and loading the novels beside a release: give the folder of its source as the one argument."""

import sys
from pathlib import Path

from harness import DATA, ROOT, at_most, command, fresh_home, heading, median_seconds

NOVELS = ("--corpus", DATA / "eltec-eng", "--metadata", DATA / "eltec-eng-metadata.tsv")


def seconds(source: Path, *arguments: object) -> float:
    return command(*arguments, source=source).seconds


def load(source: Path) -> float:
    """Time the novels in a home of their own, whose server and wordnet are ready."""
    with fresh_home():
        seconds(source, "load", "--name", "first", "--corpus", min(NOVELS[1].iterdir()), "--dimensions", 10)
        return seconds(source, "load", "--name", "novels", *NOVELS)


def main() -> None:
    heading()
    for name, corpus in (("99 novels in TEI", NOVELS), ("all UN speeches", ("--corpus", DATA / "un-debates"))):
        at_most(f"`inspect` of {name}", median_seconds(lambda own=corpus: seconds(ROOT, "inspect", *own)), "s", 1.5)
    if len(sys.argv) > 1:
        before, now = load(Path(sys.argv[1]).resolve()), load(ROOT)
        at_most(f"`load` of the novels ({now:.0f} s) against the release ({before:.0f} s)", now / before, "times", 1)


if __name__ == "__main__":
    main()
