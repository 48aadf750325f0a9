"""WEAT against WEFE, and the memory that a language model's input layer takes.

WEFE takes many minutes over 10,000 permutations of six tests, so it is given a twentieth of that work and its time is
not scaled up. With --full it does it all.
"""

import json
import os
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import numpy as np
from harness import DATA, at_most, faster, heading

import lexfield
from lexfield.loaders.models.input_layer import read_input_layer, weights_file
from lexfield.loaders.models.repository import Repository
from lexfield.loaders.vectors.vector_files import read_vectors

VECTORS, LISTS = DATA / "weat" / "word2vec.txt.gz", DATA / "weat" / "lists.json"
TESTS = {
    "flowers insects pleasant_5 unpleasant_5a": 1.5393,
    "instruments weapons pleasant_5 unpleasant_5a": 1.6279,
    "male_names female_names career family": 1.8899,
    "math arts male_terms female_terms": 0.9664,
    "science arts_2 male_terms_2 female_terms_2": None,
    "mental_disease physical_disease temporary permanent": None,
}
"""Six of the paper's tests, with the effect sizes that are expected of four."""


def wefe(tests: list[list[list[str]]], permutations: int) -> dict:
    job = json.dumps({"vectors": str(VECTORS), "tests": tests, "permutations": permutations})
    script = Path(__file__).with_name("wefe_peer.py")
    command = ["uv", "run", "--quiet", "--isolated", "--no-project", "--python", "3.11", "--with", "wefe", script]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, input=job, stdout=subprocess.PIPE, text=True, check=True, env=environment)
    return json.loads(done.stdout.splitlines()[-1])


def ours(tests: list[list[list[str]]]) -> list[float]:
    with lexfield.connect() as graph:
        return [graph.weat(vectors=VECTORS, x=x, y=y, a=a, b=b).tests[0].effect_size for x, y, a, b in tests]


def published() -> None:
    lists = json.loads(LISTS.read_text())
    tests = [[lists[name] for name in test.split()] for test in TESTS]
    # The first call ever also unpacks WordNet into the cache.
    ours(tests[:1])
    start = time.perf_counter()
    sizes = ours(tests)
    seconds = time.perf_counter() - start
    errors = [abs(size - expected) for size, expected in zip(sizes, TESTS.values(), strict=True) if expected]
    at_most("Largest error in four published effect sizes", max(errors), "", 1e-3)
    permutations = 10_000 if "--full" in sys.argv else 500
    theirs = wefe(tests, permutations)["seconds"]
    faster(f"Six WEATs with 10,000 permutations or all, against WEFE with {permutations:,}", seconds, theirs, 20)


def random_lists() -> None:
    random, words = np.random.default_rng(0), [token.text for token in read_vectors(VECTORS).tokens]
    words = sorted(set(words) - {written.lower() for written in read_vectors(VECTORS).cased})
    tests = []
    for _ in range(20):
        ends = np.cumsum(random.integers(4, 20, 4))
        tests.append([part.tolist() for part in np.split(random.permutation(words), ends)[:4]])
    counts = np.array([len(x) + len(y) for x, y, _, _ in tests])
    # WEFE divides by the standard deviation of a population, and the paper by that of a sample.
    theirs = wefe(tests, 0)["effect_sizes"] * np.sqrt((counts - 1) / counts)
    at_most("Largest difference from WEFE on 20 random tests", np.abs(ours(tests) - theirs).max(), "", 1e-4)


def input_layer(name: str) -> None:
    repository = Repository.find(name)
    size = repository.path(weights_file(repository)).stat().st_size / 1e6
    tracemalloc.start()
    read_input_layer(repository, None, lexfield.Progress())
    at_most(
        f"Peak of arrays in reading the input layer of {name}", tracemalloc.get_traced_memory()[1] / 1e6, "MB", size
    )
    tracemalloc.stop()


if __name__ == "__main__":
    heading()
    published()
    random_lists()
    input_layer("openai-community/gpt2")
