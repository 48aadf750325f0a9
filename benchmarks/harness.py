"""What the benchmarks share: a throwaway server, timing, memory, and rows of results."""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np
import psutil

from lexfield import Progress, defaults, downloads
from lexfield.corpus.texts import Texts
from lexfield.files import cache_folder
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.forms import Lemmatiser
from lexfield.loaders.corpora.tokens import tokenise
from lexfield.loaders.source import kind_of_source
from lexfield.options.data_options import LoadOptions
from lexfield.store.server.process import LocalServer

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("LEXFIELD_BENCHMARK_DATA") or ROOT.parent / "shared" / "data")


@dataclass(frozen=True)
class Cost:
    """Wall time, and the peak resident memory in GB of the client and of client and server together."""

    seconds: float
    client: float
    together: float


def fetch_downloads() -> None:
    """Put the server, WordNet and the default model in the cache, so that no timing includes the network."""
    downloads.fetch(downloads.locked("lib", "plugins", "browser", "wordnet"), "", Progress())
    kind_of_source("model").sources(defaults.SPACE, LoadOptions(), Progress())


@contextmanager
def fresh_home() -> Iterator[Path]:
    """Yield a scratch folder, with commands pointed at an empty home and a cache that holds only the downloads."""
    # The environment is put back, or the next home would look for the downloads in this one, and fetch them again.
    with tempfile.TemporaryDirectory() as name, patch.dict(os.environ):
        folder = Path(name)
        (folder / "cache").mkdir()
        for part in ("jars", "models"):
            (cache_folder() / part).mkdir(parents=True, exist_ok=True)
            (folder / "cache" / part).symlink_to(cache_folder() / part)
        os.environ.pop("NEO4J_URI", None)
        os.environ.update(LEXFIELD_HOME=str(folder / "home"), LEXFIELD_CACHE=str(folder / "cache"))
        try:
            yield folder
        finally:
            LocalServer().stop()


def command(*arguments: object, source: Path = ROOT) -> Cost:
    """Run a whole command as a user would, from this source or a release's, sampling its memory."""
    start, client, together = time.perf_counter(), 0, 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen([sys.executable, source / "cli.py", *map(str, arguments)], stdout=log, stderr=log)
        server = LocalServer()
        while True:
            with suppress(psutil.Error):
                own, state = process.memory_info().rss, server.running()
                client = max(client, own)
                together = max(together, own + (psutil.Process(state.pid).memory_info().rss if state else 0))
            with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                status = process.wait(0.05)
                break
        if status:
            log.seek(0)
            raise SystemExit(log.read().decode())
    return Cost(time.perf_counter() - start, client / 1e9, together / 1e9)


def median_seconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def igraph_of(wordnet: Wordnet) -> Callable[[list[int]], np.ndarray]:
    """Return igraph's personalized PageRank on a wordnet's graph, from any nodes."""
    import igraph

    edges = wordnet.graph().tocoo()
    peer = igraph.Graph(wordnet.nodes, np.column_stack(edges.coords).tolist(), True, edge_attrs={"weight": edges.data})
    return lambda nodes: np.array(peer.personalized_pagerank(damping=0.85, reset_vertices=nodes, weights="weight"))


def heading() -> None:
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Measure | Result | Target | |\n| --- | --- | --- | --- |")


def at_most(measure: str, value: float, unit: str, limit: float | None = None) -> None:
    verdict = "| " if limit is None else f"at most {limit:g} {unit} | {'met' if value <= limit else 'MISSED'}"
    print(f"| {measure} | {value:.3g} {unit} | {verdict} |", flush=True)


def at_least(measure: str, value: float, unit: str, limit: float) -> None:
    verdict = "met" if value >= limit else "MISSED"
    print(f"| {measure} | {value:.3g} {unit} | at least {limit:g} {unit} | {verdict} |", flush=True)


def within(measure: str, ours: float, theirs: float, times: float) -> None:
    result = f"{ours:.3g} s against {theirs:.3g} s: {ours / theirs:.2f} times as long"
    print(f"| {measure} | {result} | at most {times:g} | {'met' if ours / theirs <= times else 'MISSED'} |", flush=True)


def faster(measure: str, ours: float, theirs: float, times: float) -> None:
    result = f"{ours:.3g} s against {theirs:.3g} s: {theirs / ours:.1f} times as fast"
    print(f"| {measure} | {result} | {times:g} times | {'met' if theirs / ours >= times else 'MISSED'} |", flush=True)


def texts_from(documents: Iterable[Document], wordnet: Wordnet) -> Texts:
    return Texts.of(tokenise(documents, Lemmatiser.of(wordnet)))
