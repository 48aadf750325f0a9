"""Training against gensim's Word2Vec; from a TEI folder to `groups` and `lines`; and growth with the input."""

import csv
import gzip
import re
import shutil
from functools import partial
from pathlib import Path

from gensim.models import Word2Vec
from harness import DATA, at_most, command, faster, fresh_home, heading, median_seconds

import lexfield
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.tokens import tokenise
from lexfield.loaders.corpora.training import Training
from lexfield.loaders.wordnets.princeton import read_wordnet
from lexfield.options.sources.training import TRAINING, FromCorpus

DECADE = DATA / "un-debates" / "1980.txt.gz"
NOVELS, METADATA = DATA / "eltec-eng", DATA / "eltec-eng-metadata.tsv"
WOMEN = "woman girl lady"


def word2vec() -> None:
    with gzip.open(DECADE, "rt", encoding="utf-8") as file:
        speeches = [re.findall(r"\w+", line.lower()) for line in file]
    Word2Vec(speeches, vector_size=300, window=4, min_count=20, epochs=5, workers=2)


def against_gensim() -> None:
    wordnet, _ = read_wordnet(lexfield.Progress())
    training = Training(**{name: getattr(FromCorpus, name) for name in TRAINING}, phrases=[])
    ours = median_seconds(lambda: training.train([tokenise(Corpus(DECADE).documents(), wordnet).text], 50), 1)
    faster("From 5.6 million words to vectors, against gensim", ours, median_seconds(word2vec, 1), 3)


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
    against_gensim()
    with fresh_home() as folder, lexfield.connect() as graph:
        command("load", "--name", "first", "--corpus", min(NOVELS.iterdir()), "--dimensions", 10)
        novels(folder, graph)
        short_documents(folder, graph)


if __name__ == "__main__":
    main()
