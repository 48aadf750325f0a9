"""Whether corpus spaces repeat, intervals cover and trends hold, and how long that takes. Name the parts to run."""

import gzip
import re
import shlex
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd
from harness import DATA, at_least, at_most, command, faster, fresh_home, heading, median_seconds, texts_from, within
from scipy import stats

import lexfield
from lexfield.analysis.cosine_contrast import cosine_difference
from lexfield.analysis.half_samples import Estimate, trend
from lexfield.corpus.replicates import locate_phrases, train_replicates
from lexfield.corpus.texts import Texts
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.training import Training
from lexfield.loaders.wordnets.princeton import read_wordnet
from lexfield.options.source_options import FromCorpus
from lexfield.words import Token

NOVELS, DECADE = DATA / "eltec-eng", DATA / "un-debates" / "1980.txt.gz"
TRAINING = Training.of(FromCorpus())
CLASS = ("rich wealthy affluent wealth luxury", "poor poverty needy destitute beggar")
GENDER = ("woman girl she her mother daughter sister", "man boy he his father son brother")
VALENCE = ("good happy pleasant excellent beautiful", "bad sad unpleasant terrible ugly")
UNTRIED = [
    ("true honest", "false lie"),
    ("friend ally", "enemy"),
    ("law justice", "crime violence"),
    ("city town", "land field"),
    ("easy simple", "difficult hard"),
    ("reason knowledge", "feeling faith"),
    ("begin open", "end close"),
    ("east", "west"),
]
"""Dimensions that had no part in choosing any default or constant."""
ASSIGNMENTS, SPEECHES = 6, (100, 200, 350)
PLANTED = {"zebra": 2, "okapi": 20}
"""Words that are made to drift, each in a third of the speeches, with their most uses in one."""

Vectors = dict[str, np.ndarray]


@cache
def wordnet() -> Wordnet:
    return read_wordnet(lexfield.Progress())[0]


def read(documents: list[Document]) -> Texts:
    return texts_from(documents, wordnet())


def train(text: Texts, training: Training = TRAINING) -> Vectors:
    found = training.train(text.parts, 50)
    return dict(zip((token.id for token in found.tokens), found.matrix, strict=True))


def disjoint_halves(corpus: Corpus) -> list[Texts]:
    documents = list(corpus.documents())
    unit = pd.factorize(pd.Series([each.metadata.get("author", each.id) for each in documents]))[0]
    side = (np.random.default_rng(11).permutation(unit.max() + 1) % 2)[unit]
    return [read([each for each, own in zip(documents, side, strict=True) if own == half]) for half in (0, 1)]


def sampled_words(texts: list[Texts], spaces: list[Vectors]) -> list[str]:
    """Return 600 words of the dictionary that every space has, seen 80 to 5,000 times in all."""
    shared = sorted(
        word for word in spaces[0] if all(word in space for space in spaces) and wordnet().spelled(Token(word))
    )
    usable = [
        word
        for word in shared
        if 80 <= sum(text.parts[0].counts[text.parts[0].lemmas_called(word)].sum() for text in texts) <= 5000
    ]
    return np.random.default_rng(0).choice(usable, 600, replace=False).tolist()


def poles_in(spaces: list[Vectors], sides: tuple[str, str]) -> list[list[str]]:
    return [[word for word in side.split() if all(word in space for space in spaces)] for side in sides]


def place(space: Vectors, *lists: list[str]) -> np.ndarray:
    return cosine_difference(*(np.array([space[word] for word in words]) for words in lists))


def estimator(text: Texts, space: Vectors) -> Callable[..., Estimate]:
    """Return a function that places words as `contrast` does, or with `mean` places lists of twenty."""
    replicates = train_replicates(text, TRAINING, locate_phrases(text.parts[0], wordnet(), []))

    def estimate(*lists: list[str], mean: bool = False) -> Estimate:
        both = place(space, *lists), replicates.measure(cosine_difference, *lists)
        return Estimate.of(*(each.reshape(*each.shape[:-1], -1, 20).mean(axis=-1) if mean else each for each in both))

    return estimate


def people(space: Vectors) -> dict[str, float]:
    found = {}
    for name in ("men", "simlex"):
        pairs = pd.read_csv(DATA / "people" / f"{name}.csv")
        pairs = pairs[pairs["word1"].isin(space) & pairs["word2"].isin(space)]
        cosines = [space[one] @ space[other] for one, other in zip(pairs["word1"], pairs["word2"], strict=True)]
        found[{"men": "MEN", "simlex": "SimLex"}[name]] = stats.spearmanr(cosines, pairs.iloc[:, -1]).statistic
    rated = pd.read_csv(DATA / "people" / "valence.csv", keep_default_na=False)
    rated = rated[rated["word"].isin(space)]
    placed = place(space, rated["word"].tolist(), *poles_in([space], VALENCE))
    return found | {"Valence": stats.pearsonr(placed, rated["valence"]).statistic}


def defaults() -> None:
    """Set the defaults against the earlier ones."""
    texts, whole = disjoint_halves(Corpus(NOVELS)), read(list(Corpus(NOVELS).documents()))
    scores = []
    for training in (TRAINING, replace(TRAINING, dimensions=300, gamma=0.0)):
        spaces = [train(text, training) for text in texts]
        words = sampled_words(texts, spaces)
        placed = [[place(own, words, *poles_in(spaces, sides)) for own in spaces] for sides in (CLASS, GENDER, VALENCE)]
        scores.append((np.mean([stats.pearsonr(*pair).statistic for pair in placed]), people(train(whole, training))))
    (agreement, now), (earlier_agreement, earlier) = scores
    at_least(f"Positions in disjoint halves of the novelists, r ({earlier_agreement:.2f} before)", agreement, "", 0.65)
    for name, score in now.items():
        at_least(f"{name} on the novels, against 300 dimensions and gamma 0", score, "", round(earlier[name], 3))


def coverage() -> None:
    for name, corpus in (("novels", Corpus(NOVELS)), ("UN's 1980s", Corpus(DECADE, one_per_line=True))):
        texts = disjoint_halves(corpus)
        spaces = list(map(train, texts))
        words, estimators = sampled_words(texts, spaces), list(map(estimator, texts, spaces))
        shares = []
        for sides in UNTRIED:
            one, other = (estimate(words, *poles_in(spaces, sides)) for estimate in estimators)
            shares.append(np.mean(np.abs(one.value - other.value) <= np.hypot(one.margin, other.margin)))
        verdict = "met" if 0.92 <= np.mean(shares) <= 0.98 else "MISSED"
        result = f"{np.mean(shares):.3f} ({min(shares):.3f} to {max(shares):.3f} by dimension)"
        print(
            f"| Differences between halves of the {name} that intervals cover | {result} | 0.92 to 0.98 | {verdict} |"
        )


def trends() -> None:
    """Deal speeches at random to periods that grow, as real ones do. Plant two words that drift."""
    speeches = list(Corpus(DECADE, one_per_line=True).documents())
    times, passed, found = np.arange(len(SPEECHES), dtype=float), {False: [], True: []}, []
    for assignment in range(ASSIGNMENTS):
        dealt = np.split(np.random.default_rng(assignment).permutation(len(speeches)), np.cumsum(SPEECHES))[:-1]
        texts = [
            read([planted(speeches[row], at, period) for at, row in enumerate(own)]) for period, own in enumerate(dealt)
        ]
        spaces = list(map(train, texts))
        words, estimators = sampled_words(texts, spaces), list(map(estimator, texts, spaces))
        words = [word for word in words if word not in PLANTED][:580]
        sizes = np.array([text.lengths.sum() for text in texts])

        def p_values(*lists: list[str], mean: bool = False, estimators=estimators, sizes=sizes) -> np.ndarray:
            return trend(times, Estimate.stack([each(*lists, mean=mean) for each in estimators]), sizes).p_value

        for sides in UNTRIED:
            if all(poles := poles_in(spaces, sides)):
                for mean, results in passed.items():
                    results.extend(p_values(words, *poles, mean=mean) <= 0.05)
        war_and_trade = poles_in(spaces, ("war weapon military", "trade market finance"))
        found.append(p_values(list(PLANTED), *war_and_trade) <= 0.05)
    at_most("Words with a trend, where speeches are dealt to periods at random", np.mean(passed[False]), "", 0.09)
    at_most("The same, for the mean of twenty words", np.mean(passed[True]), "", 0.09)
    for most, share in zip(PLANTED.values(), np.mean(found, axis=0), strict=True):
        at_least(f"A drift that is planted in up to {most} uses a speech is found", share, "", 0.8)


def planted(speech: Document, number: int, period: int) -> Document:
    """Write a new word for one of trade or of war: of war in 20%, 50% and then 80% of the speeches that get it."""
    if number % 3 == 2:
        return speech
    new, most = list(PLANTED.items())[number % 3]
    old = "nuclear" if number // 3 % 10 < 2 + 3 * period else "financial"
    return replace(speech, passages=[re.sub(rf"\b{old}\b", new, passage, count=most) for passage in speech.passages])


def word2vec() -> None:
    from gensim.models import Word2Vec

    with gzip.open(DECADE, "rt", encoding="utf-8") as file:
        speeches = [re.findall(r"\w+", line.lower()) for line in file]
    Word2Vec(speeches, vector_size=TRAINING.dimensions, window=4, min_count=20, epochs=5, workers=2)


def training_speed() -> None:
    def ours() -> None:
        train(texts_from(Corpus(DECADE).documents(), wordnet()))

    wordnet()
    costs = []
    for work in (ours, word2vec):
        start = time.process_time()
        costs.append((median_seconds(work, 1), time.process_time() - start))
    for name, pair in zip(("wall time", "CPU time"), zip(*costs, strict=True), strict=True):
        faster(f"From 5.6 million words to vectors, against gensim's Word2Vec of the same width: {name}", *pair, 5)


def commands() -> None:
    """Correlate with the survey of Kozlowski and others, from their published seeds, and time the intervals."""
    lists = pd.read_csv(DATA / "people" / "seed-lists.csv")
    seeds = lists.groupby(lists.iloc[:, 0].str.removesuffix("-Kozlowski_et_al_2019"))["word"].agg(list)
    with fresh_home(), lexfield.connect() as graph:
        graph.load(name="w2v", vectors=DATA / "word2vec-sample.bin")
        survey = partial(graph.contrast, space="w2v", ratings=DATA / "people" / "culture-survey.csv", skip_missing=True)
        for column, sides, target in (
            ("masculine", (seeds["male"], seeds["female"]), 0.85),
            ("upper_class", (seeds["upperclass"], seeds["lowerclass"]), 0.65),
        ):
            found = survey(sides[0], versus=sides[1], column=column).rated.correlations["r"][0]
            at_least(f"The survey's {column} against the word2vec sample, r", found, "", target)
        load = command("load", "--name", "novels", "--corpus", NOVELS)
        asked = {"seeds": CLASS[0], "versus": CLASS[1], "targets": "banker nurse clerk", "space": "novels"}
        asked["skip_missing"] = True
        first = command(*shlex.split(graph.command_line("contrast", **asked))[1:])
        within("The first intervals on the novels, against loading them", first.seconds, load.seconds, 1)
        at_most("Later intervals, warm", median_seconds(partial(graph.contrast, **asked)), "s", 1)


if __name__ == "__main__":
    heading()
    for part in (defaults, coverage, trends, training_speed, commands):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
