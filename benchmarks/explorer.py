"""The explorer: each view's time, its memory, and many clients at once. It needs Chromium on PATH.

With --in-use it measures the home that is in use, which must have the default space, `novels` and the series `un`.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
from harness import DATA, ROOT, at_most, command, fresh_home, heading
from playwright.sync_api import Page, sync_playwright

import lexfield

CLIENTS, REQUESTS, TYPED, SETTLED, RUNS = 8, 1_000, 40, 200, 5
NOVELS, UN = {"space": "novels"}, {"series": "un"}
POLES = {"seeds": "rich wealthy", "versus": "poor needy", "targets": "doctor lawyer servant farmer soldier worker"}
VIEWS = {
    "Field": {"view": "field", "seeds": "jury court judge law"},
    "Collocates": {"view": "collocates", "seeds": "money", **NOVELS},
    "Contrast": {"view": "contrast", **POLES},
    "Contrast, with intervals": {"view": "contrast", **POLES, **NOVELS},
    "Contrast, through a series": {"view": "contrast", **POLES, **UN},
    "Atlas": {"view": "atlas", "make": "yes"},
    "Groups": {"view": "groups", "seeds": "marriage wife", "by": "author-gender", **NOVELS},
    "Groups, keywords": {"view": "groups", "by": "author-gender", **NOVELS},
    "Timeline": {"view": "timeline", "seeds": "sovereignty", **UN},
    "Changes": {"view": "changes", "compare": "yes", **UN},
    "Lines": {"view": "lines", "words": "sovereignty", "near": "territorial", **UN},
    "Uses": {"view": "uses", "words": "station", **NOVELS},
    "Word list": {"view": "list", "members": "anger joy fear"},
}
TIMER = """address => new Promise(resolve => {
  const [result, start] = [document.getElementById("result"), performance.now()];
  const observer = new MutationObserver(() => {
    observer.disconnect();
    // A task that is queued in a frame's callback runs once that frame has been painted.
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  observer.observe(result, { childList: true });
  history.pushState(null, "", address);
  dispatchEvent(new Event("visit"));
})"""


def seed_lists(graph: lexfield.Graph, count: int) -> list[str]:
    """Return distinct lists of a word and its two nearest neighbours, from all over the vocabulary."""
    query = """
        MATCH (word:Word {space: 'minilm'})-[near:NEAR]->(other) WHERE near.rank <= 2
        WITH word, other ORDER BY near.rank
        RETURN word.id AS word, collect(other.id) AS near ORDER BY word
    """
    lists = sorted({" ".join(sorted([word, *near])) for word, near in graph.cypher(query).rows})
    return lists[:: len(lists) // count][:count]


@contextmanager
def explorer() -> Iterator[tuple[str, psutil.Process]]:
    with tempfile.TemporaryDirectory() as folder:
        start = [sys.executable, ROOT / "cli.py", "explore", "--no-open", "--port", "0", "--folder", folder]
        with psutil.Popen(start, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield server.stdout.readline().strip(), server
            finally:
                server.terminate()


def post(address: str, path: str, **values: str) -> dict:
    parts = urlsplit(address)
    url = f"http://{parts.netloc}/{path}?{parts.query}"
    with build_opener(ProxyHandler({})).open(url, json.dumps(values).encode()) as response:
        return json.load(response)


def drawn(page: Page, state: dict[str, str]) -> float:
    """Return the milliseconds from a new address to the painted view."""
    milliseconds = page.evaluate(TIMER, f"?{urlencode(state)}")
    assert page.locator("#result .take-away").count(), page.locator("#problem").inner_text()
    page.wait_for_load_state("networkidle")
    page.wait_for_selector("#progress", state="hidden", timeout=0)
    return milliseconds


def each_view(page: Page, lists: list[str]) -> None:
    for name, state in VIEWS.items():
        first = drawn(page, state)
        # The page asks again for each new `run`, and the server works again for each new spelling of an option.
        again = [drawn(page, state | {"run": str(run)}) for run in range(RUNS)]
        source = "series" if "series" in state else "space"
        anew = [drawn(page, state | {source: state.get(source, "minilm") + " " * (run + 1)}) for run in range(RUNS)]
        at_most(f"{name}: drawn again (first in {first / 1000:.1f} s)", statistics.median(again), "ms", 300)
        at_most(f"{name}: worked out anew from cached arrays", statistics.median(anew), "ms", 300)
    drawn(page, VIEWS["Field"])
    times = [drawn(page, {"view": "field", "seeds": seeds}) for seeds in lists]
    at_most(f"A field of new seeds, median of {len(lists)}", statistics.median(times), "ms", 200)


def each_space(page: Page, server: psutil.Process, graph: lexfield.Graph) -> None:
    most = server.memory_info().rss
    for space in graph.spaces():
        views = [{"view": "field"}, {"view": "contrast", "versus": "peace"}, {"view": "list", "members": "war peace"}]
        for state in [*views, *([{"view": "lines", "words": "war"}] if space.document_properties else [])]:
            drawn(page, {"seeds": "war", "space": space.name} | state)
            most = max(most, server.memory_info().rss)
    at_most("Memory after every view, at its most while visiting every space", most / 1e9, "GB", 1.5)


def beside_a_slow_request(address: str, lists: list[str]) -> None:
    """Time fields while a corpus's atlas is made, or found in the cache again and again."""
    times = []
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(post, address, "view/atlas", **NOVELS)
        for seeds in lists:
            start = time.perf_counter()
            post(address, "view/field", seeds=seeds)
            times.append(time.perf_counter() - start)
            if slow.done():
                slow = pool.submit(post, address, "view/atlas", **NOVELS)
            time.sleep(0.5)
    at_most(f"A field's answer while an atlas is being made, median of {len(times)}", statistics.median(times), "s")
    at_most("The slowest of them", max(times), "s")


def many_clients(address: str, server: psutil.Process, graph: lexfield.Graph, lists: list[str]) -> None:
    def shown(seeds: str) -> dict:
        return post(address, "view/field", seeds=seeds)

    with ThreadPoolExecutor(CLIENTS) as pool:
        answers = list(pool.map(shown, lists[:SETTLED]))
        before = server.memory_info().rss
        answers += pool.map(shown, lists[SETTLED:])
    growth = (server.memory_info().rss - before) / 1e6
    wrong = 0
    for seeds, answer in list(zip(lists, answers, strict=True))[::10]:
        field = graph.field(seeds)
        wrong += (answer["summary"], answer["groups"]) != (field.summary(), [own._asdict() for own in field.by_link])
    at_most(f"Answers to {CLIENTS} clients at once that differ from the API's, of every tenth", wrong, "answers", 0)
    at_most(f"Memory after {SETTLED} requests", before / 1e6, "MB")
    at_most(f"Its growth by request {len(lists):,}", growth, "MB", 30)


def measure() -> None:
    with lexfield.connect() as graph:
        lists = seed_lists(graph, REQUESTS + TYPED)
        few = lists[:: len(lists) // TYPED][:TYPED]
        with explorer() as (address, server), sync_playwright() as playwright:
            path = shutil.which("chromium") or shutil.which("chromium-browser")
            page = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"]).new_page()
            with page.expect_response("**/ask/warm", timeout=0):
                page.goto(address)
            each_view(page, few)
            each_space(page, server, graph)
            beside_a_slow_request(address, few)
        with explorer() as (address, server):
            many_clients(address, server, graph, lists[:REQUESTS])


if __name__ == "__main__":
    heading()
    if "--in-use" in sys.argv:
        measure()
    else:
        with fresh_home():
            command("load")
            command(
                "load",
                "--name",
                "novels",
                "--corpus",
                DATA / "eltec-eng",
                "--metadata",
                DATA / "eltec-eng-metadata.tsv",
            )
            command("load", "--series", "un", "--corpus", DATA / "un-debates")
            measure()
