"""`changes` on the UN debates: planted change beside gensim, a placebo, people's judgements (DWUG), and speed.

Times are CPU time. It uses the home that is in use, which needs the default space, and drops what it loads there.
"""

import gzip
import shutil
import tempfile
import time
import tracemalloc
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from harness import DATA, at_least, at_most, faster, heading, texts_from
from scipy import linalg, stats
from sklearn.metrics import average_precision_score

import lexfield
from lexfield.corpus.collocates import WordKinds
from lexfield.corpus.letter_case import LetterCase
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import Design
from lexfield.corpus.word_vectors import WordVectors
from lexfield.features.changes.arrivals import arrivals
from lexfield.features.changes.word_contexts import Folds, Vocabulary
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.training import Training
from lexfield.loaders.wordnets.princeton import read_wordnet
from lexfield.options.source_options import FromCorpus

DECADES = [DATA / "un-debates" / f"{decade}.txt.gz" for decade in (1970, 2010)]
PLANTED, FEWEST_USES = 60, 60
DRAWS = range(2, 8)
"""Seeds for the halves and the planted words. One draw says little, since they differ by as much as 0.2."""
TARGETS = {0.25: 0.45, 0.5: 0.92}
"""The average precision to reach, by the share of a planted word's uses that were another word's."""


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def tokenised(speeches, wordnet):
    return texts_from([Document(str(number), [speech]) for number, speech in enumerate(speeches)], wordnet)


def ranked(halves, wordnet):
    """Do the work of `changes` on two tokenised texts, and return its table with each word's uses."""
    texts = Texts.joined(halves)
    trained = Training.of(FromCorpus()).train(texts.parts, 1)
    vocabulary = Vocabulary(LetterCase(texts, wordnet.language), WordKinds.of(texts, wordnet.language))
    folds = Folds.of(texts, Design(["a", "b"], texts.part_of, np.arange(len(texts.part_of)), "document"), None, 0)
    found = vocabulary.measure(folds, WordVectors.of(trained.tokens, trained.matrix), None, 2_000, 0)
    arrivals(vocabulary, wordnet, folds, None)
    columns = {"change": found.change, "low": found.low, "uses": found.compared.sum(axis=1)}
    columns["place"] = -np.arange(len(found.words))
    return pd.DataFrame(columns, [texts.words[number].text for number in found.words])


def planted(speeches, words, share, random):
    """Return the speeches with some words written in place of others, until that is this share of their uses."""
    split = [speech.split() for speech in speeches]
    runs = np.array([run for speech in split for run in speech], dtype=object)
    codes, distinct = pd.factorize(runs)
    bare = pd.Index([run.rstrip(".,;:") for run in distinct])
    written = Counter(dict(pd.Series(np.bincount(codes), bare).groupby(level=0).sum()))
    needed = (words["uses"] / 2 * share / (1 - share)).round().astype(int)
    order = random.permutation(words.index)
    chosen = [word for word in order if needed[word] <= 1_000][:PLANTED]
    donors = [word for word in order if word not in chosen]
    for word in chosen:
        donors.remove(donor := next(each for each in donors if written[each] >= 2 * needed[word]))
        for place in random.choice(np.flatnonzero((bare == donor)[codes]), needed[word], replace=False):
            runs[place] = runs[place].replace(donor, word)
    return [" ".join(own) for own in np.split(runs, np.cumsum([len(speech) for speech in split])[:-1])], chosen


def skip_gram(texts):
    (text,) = texts.parts
    lemmas, tokens = np.array(text.texts, dtype=object), text.tokens
    sentences = [lemmas[tokens[start : start + 5_000]].tolist() for start in range(0, len(tokens), 5_000)]
    return timed(lambda: Word2Vec(sentences, sg=1, min_count=10, workers=1, seed=0).wv)


def aligned_distance(first, second, words):
    shared = [word for word in first.index_to_key if word in second]
    one, other = (np.array([each.get_vector(word, norm=True) for word in shared]) for each in (first, second))
    turned = one @ linalg.orthogonal_procrustes(one, other)[0]
    return pd.Series(1 - (turned * other).sum(axis=1), shared).reindex(words).fillna(0)


def halved(speeches, wordnet, seed):
    """Shuffle the speeches. Return them, their two halves tokenised, and the generator that goes on to plant words."""
    random = np.random.default_rng(seed)
    speeches = [speeches[number] for number in random.permutation(len(speeches))]
    return speeches, [tokenised(speeches[half::2], wordnet) for half in (0, 1)], random


def placebo_and_scale(speeches, wordnet) -> None:
    speeches, whole, _ = halved(speeches, wordnet, DRAWS[0])
    tenth = [tokenised(speeches[half::20], wordnet) for half in (0, 1)]
    ranked(tenth, wordnet)
    costs = []
    for halves in (tenth, whole):
        tracemalloc.start()
        placebo, seconds = timed(lambda halves=halves: ranked(halves, wordnet))
        costs.append((seconds, tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    for name, small, large in zip(("time", "memory"), *costs, strict=True):
        at_most(f"Its {name} at ten times the text", large / small, "times", 10)
    correlation = stats.spearmanr(placebo["change"], placebo["uses"]).statistic
    at_most("Under a placebo, Spearman of change with frequency, unsigned", abs(correlation), "", 0.1)
    at_most("Under a placebo, intervals that lie above 0", 100 * (placebo["low"] > 0).mean(), "%")


def planted_change(speeches, wordnet) -> float:
    """Print the rows on planted change. Return gensim's time for all of the text; it runs on the first draw alone."""
    precisions = {share: [] for share in TARGETS}
    for draw in DRAWS:
        shuffled, (first, second), random = halved(speeches, wordnet, draw)
        words = ranked([first, second], wordnet).query(f"uses >= {FEWEST_USES}")
        unchanged, first_seconds = skip_gram(first) if draw == DRAWS[0] else (None, 0)
        for share, found in precisions.items():
            changed, chosen = planted(shuffled[1::2], words, share, random)
            text, truth = tokenised(changed, wordnet), words.index.isin(chosen)
            ours = ranked([first, text], wordnet)["place"].reindex(words.index).fillna(-np.inf).rank()
            found.append(average_precision_score(truth, ours))
            if unchanged is not None:
                trained, seconds = skip_gram(text)
                theirs, aligning = timed(partial(aligned_distance, unchanged, trained, words.index))
                peer_seconds = first_seconds + seconds + aligning
                name = f"Average precision of gensim's skip-gram, aligned, at {share:.0%}, where ours is {found[0]:.3f}"
                at_most(name, average_precision_score(truth, theirs), "")
    for share, found in precisions.items():
        name = f"Average precision at {share:.0%} of the uses, mean of {' '.join(f'{each:.3f}' for each in found)}"
        at_least(name, np.mean(found), "", TARGETS[share])
    return peer_seconds


def judged_change(graph, folder: Path) -> None:
    uses, people = (pd.read_csv(DATA / "people" / name) for name in ("dwug-uses.csv.gz", "dwug-change.csv"))
    uses[["period", "text"]].to_csv(folder / "dwug.csv", index=False)
    graph.load(name="benchmark-dwug", corpus=folder / "dwug.csv", text_column="text", replace=True)
    found = graph.changes(space="benchmark-dwug", by="period", words=list(people["word"]), using="minilm").words
    graph.drop("space", "benchmark-dwug", yes=True)
    both = people.merge(found, on="word", suffixes=("_judged", ""))
    correlation = stats.spearmanr(both["change_judged"], both["change"]).statistic
    at_least(f"Spearman with DWUG's graded change, {len(both)} words, with `--using minilm`", correlation, "", 0.55)


def speed(graph, folder: Path, peer_seconds: float) -> None:
    (folder / "decades").mkdir()
    for path in DECADES:
        shutil.copy(path, folder / "decades")
    graph.load(series="benchmark-decades", corpus=folder / "decades", one_per_line=True, replace=True)
    first, again, other = (
        timed(lambda seed=seed: graph.changes(series="benchmark-decades", random_seed=seed))[1] for seed in (0, 0, 1)
    )
    graph.drop("series", "benchmark-decades", yes=True)
    faster(
        "The first `changes` of two decades, with training, against gensim's aligned spaces", first, peer_seconds, 20
    )
    at_most("The same again, in a warm process", again, "s", 2)
    at_most("With other folds, so that only the vectors are cached", other, "s")


def main() -> None:
    heading()
    wordnet = read_wordnet(lexfield.Progress())[0]
    speeches = [line for path in DECADES for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
    placebo_and_scale(speeches, wordnet)
    peer_seconds = planted_change(speeches, wordnet)
    with tempfile.TemporaryDirectory() as name, lexfield.connect() as graph:
        graph.load()
        judged_change(graph, Path(name))
        speed(graph, Path(name), peer_seconds)


if __name__ == "__main__":
    main()
