"""Every command through the shell and through Python, on a small space and a large one, with the caches warm.

The small space has 2,000 words, trained on speeches. The large one is the default space, or for the commands that need
texts, 99 novels. Speeches name too few birds and fruits for `classes typicality`, whose small space is the novels'.
`load`, `timeline` and `classes benchmark` have benchmarks of their own.
"""

import csv
import gzip
import shlex
import subprocess
import sys
from functools import partial, reduce
from pathlib import Path
from typing import Any

from harness import DATA, ROOT, fetch_downloads, fresh_home, median_seconds

import lexfield
from lexfield.options.catalogue import COMMANDS

NOT_TIMED = {"load", "drop", "classes benchmark", "timeline", "server stop"}
SEEDS = ("money trade price", "war army soldier", "law court justice")
STUDY = '[[field]]\nseeds = "{seeds}"\nspace = "{space}"\n'
LISTS = {"x": "economy trade market", "y": "war army weapon", "a": "peace hope freedom", "b": "crisis danger threat"}


def jobs(space: str, texts: str, by: dict[str, str], seeds: str, folder: Path) -> dict[str, dict[str, Any]]:
    """Return the options of each command."""
    folder = folder / f"{space}-{seeds.split()[0]}"
    folder.mkdir()
    (folder / "study.toml").write_text(STUDY.format(seeds=seeds, space=space))
    (folder / "words.txt").write_text("\n".join(seeds.split()))
    on = {"space": space}
    rated = "novels" if space == "small" else space
    return {
        "field": {"seeds": seeds, **on},
        "explain": {"seeds": seeds, "word": "country", **on},
        "contrast": {"seeds": seeds, "versus": "peace love friend", **on},
        "weat": {**LISTS, **on},
        "compare": {"seeds": seeds, "against": "novels", **on},
        "structure": {"seeds": seeds, **on},
        "stats": on,
        "communities": on,
        "transfer": on,
        "atlas": on,
        "groups": {"seeds": seeds, "space": texts, **by},
        "collocates": {"words": seeds, "space": texts},
        "lines": {"words": "poor", "near": seeds, "space": texts},
        "changes": {"space": texts, "random_seed": SEEDS.index(seeds), **by},
        "uses": {"word": seeds.split()[0], "space": texts},
        "inspect": {"corpus": DATA / ("eltec-eng" if texts == "novels" else "un-debates/1950.txt.gz")},
        "export": {"file": folder / f"{space}.vec", **on},
        "classes expand": {"members": seeds, **on},
        "classes score": {"dictionary": folder / "words.txt", "space": texts},
        "classes typicality": {"ratings": DATA / "rosch1975.csv", "models": "ridge", "space": rated},
        "run": {"study": folder / "study.toml", "out": folder / "out"},
        "cypher": {"query": f"MATCH (word:Word {{space: '{space}'}}) RETURN count(word)"},
        "spaces": {},
        "browser": {"no_open": True},
        "server start": {},
        "server status": {},
    }


def speeches(folder: Path) -> Path:
    """Write every fourth speech of the 1980s as a table, with a column to group by."""
    with gzip.open(DATA / "un-debates" / "1980.txt.gz", "rt", encoding="utf-8") as file:
        rows = [("ab"[number % 2], text) for number, text in enumerate(file.readlines()[::4])]
    with (folder / "speeches.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("side", "text"), *rows])
    return folder / "speeches.csv"


def shell(line: str) -> None:
    subprocess.run([sys.executable, ROOT / "cli.py", *shlex.split(line)[1:]], check=True, capture_output=True)


def both_ways(graph: lexfield.Graph, name: str, questions: list[dict[str, dict[str, Any]]]) -> list[str]:
    """Warm up with one question. The shell and Python each get another, so that neither finds its answer cached."""
    method = reduce(getattr, name.split(), graph)
    warming, for_shell, for_python = (each[name] for each in questions)
    repr(method(**warming))
    in_shell = median_seconds(partial(shell, graph.command_line(name, **for_shell)), 1)
    return [f"{in_shell:.2f}", f"{median_seconds(lambda: repr(method(**for_python)), 1):.2f}"]


def main() -> None:
    fetch_downloads()
    with fresh_home() as folder, lexfield.connect() as graph:
        graph.load()
        graph.load(name="novels", corpus=DATA / "eltec-eng", metadata=DATA / "eltec-eng-metadata.tsv")
        graph.load(name="small", corpus=speeches(folder), text_column="text", size=2000)
        sizes = [
            ("small", "small", {"by": "side"}),
            ("minilm", "novels", {"by": "reference-year", "split": "1880"}),
        ]
        tables = [[jobs(*size, seeds, folder) for seeds in SEEDS] for size in sizes]
        if forgotten := set(COMMANDS) - set(tables[0][0]) - NOT_TIMED:
            raise SystemExit(f"Add these commands to the benchmark: {', '.join(sorted(forgotten))}")
        print("| Command, in seconds | Small, shell | Small, Python | Large, shell | Large, Python |")
        print("| --- | --- | --- | --- | --- |")
        print(f"| `--help` | {median_seconds(partial(shell, 'lexfield --help')):.2f} | | | |")
        for name in tables[0][0]:
            cells = [cell for questions in tables for cell in both_ways(graph, name, questions)]
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
