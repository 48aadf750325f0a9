"""How often `groups` and `changes` find something between random halves of ELTeC's authors, and a planted difference.

Everything is counted once, and each of the splits only adds up those counts. A number after the script's name asks for
fewer splits.
"""

import re
import sys
from dataclasses import replace

import numpy as np
from harness import DATA, at_most, heading, texts_from
from scipy import special

import lexfield
from lexfield.corpus.collocates import Collocates
from lexfield.corpus.controls import controls_of
from lexfield.corpus.findings import GroupCounts, findings
from lexfield.corpus.group_tests import CollocateScores
from lexfield.corpus.letter_case import LetterCase
from lexfield.corpus.samples import gathering
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import Design, design, metadata_table
from lexfield.corpus.word_vectors import WordVectors
from lexfield.features.changes.arrivals import arrivals
from lexfield.features.changes.word_contexts import COMMON, Folds, Vocabulary, compare
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.training import Training
from lexfield.loaders.wordnets.princeton import read_wordnet
from lexfield.options.source_options import FromCorpus

SEEDS = ["woman", "girl", "lady"]
SPLITS = int(sys.argv[1]) if len(sys.argv) > 1 else 200
PERMUTATIONS = 199
PLANTED = ["engine", "steam", "railway"]
PLANTED_SHARE = 0.05
"""The share of the seeds' uses that get one of the planted words after them."""


def a_fifth(passages, random):
    """Return a stretch from anywhere. The openings of novels do have other words than the rest."""
    start = random.integers(len(passages))
    return [*passages, *passages][start : start + len(passages) // 5]


def main() -> None:
    wordnet, _ = read_wordnet(lexfield.Progress())
    novels = list(Corpus(DATA / "eltec-eng", metadata=DATA / "eltec-eng-metadata.tsv").documents())
    table = metadata_table([novel.id for novel in novels] * 2, [novel.metadata for novel in novels] * 2)
    author, random = design(table, "reference-year", "author").unit, np.random.default_rng(0)
    # Each novel is there twice, whole and cut to a fifth, and a design takes one of the two.
    fifths = [replace(novel, passages=a_fifth(novel.passages, random)) for novel in novels]
    texts = Texts.joined([texts_from(documents, wordnet) for documents in (novels, fifths)])
    trained = Training.of(FromCorpus()).train(texts.parts[:1], 50)
    vectors = WordVectors.of(trained.tokens, trained.matrix)
    near = Collocates.of(texts, wordnet, SEEDS, [])
    collocates, keywords = CollocateScores.of(near, vectors), CollocateScores.of(replace(near, seeds=None), None)
    vocabulary = Vocabulary(LetterCase(texts, wordnet.language), near.kinds)
    words = np.flatnonzero(near.kinds.content & (vocabulary.lower_bags.sum(axis=0) >= 2 * COMMON))
    sums = vocabulary.sums(np.arange(len(table)), len(table), words, vectors).reshape(len(table), -1)

    def changes_found(plan, controls, trial):
        folds = Folds.of(texts, plan, controls, trial)
        gather = gathering(folds.cell[folds.cell >= 0], folds.cell >= 0).astype(np.float32)
        gather.resize(2 * folds.count, len(table))
        own = (gather @ sums).reshape(2, folds.count, len(words) + 1, -1)
        is_rare = ~np.isin(words, vocabulary.common(folds))
        own[:, :, -1] += own[:, :, :-1][:, :, is_rare].sum(axis=2)
        changed = np.nanmin(compare(own[:, :, np.r_[~is_rare, True]], PERMUTATIONS, trial).p_adjusted) <= 0.05
        return changed or bool(arrivals(vocabulary, wordnet, folds, None).texts)

    # No word passes, and there is no lead, unless the overall test passes.
    analyses = {
        "collocates": lambda plan, held, trial: collocates.test(plan, PERMUTATIONS, trial, held).p_value <= 0.05,
        "keywords": lambda plan, held, trial: keywords.test(plan, PERMUTATIONS, trial, held).p_value <= 0.05,
        "`changes`": changes_found,
    }

    def split(side_of_author, cut=False):
        side = side_of_author.astype(int)[author]
        return Design(["a", "b"], np.where(texts.part_of == side * cut, side, -1), author, "author")

    def halves():
        return random.permutation(author.max() + 1) % 2

    year = np.bincount(author, table["reference-year"].astype(float)) / np.bincount(author)
    chance = special.expit(2 * (year - year.mean()) / year.std())
    tied = [split(random.random(len(year)) < chance) for _ in range(SPLITS)]
    held = controls_of(table, ["reference-year"], np.ones(len(table), dtype=bool))
    heading()
    for name, plans, controls, limit in (
        ("Random halves", [split(halves()) for _ in range(SPLITS)], None, 9),
        ("With one half cut to a fifth", [split(halves(), cut=True) for _ in range(SPLITS)], None, 9),
        ("A label tied to the year, with `--control`", tied, held, 9),
        ("The first 40 of those without it", tied[:40], None, None),
    ):
        for analysis, finds in analyses.items():
            found = [finds(plan, controls, trial) for trial, plan in enumerate(plans)]
            at_most(f"{name}: any finding of {analysis}", 100 * np.mean(found), "%", limit)

    def plant(match):
        return f"{match[0]} {random.choice(PLANTED)}" if random.random() < PLANTED_SHARE else match[0]

    side, seed = halves()[author[: len(novels)]], re.compile(rf"\b({'|'.join(SEEDS)})\b")
    changed = [
        replace(novel, passages=[seed.sub(plant, passage) for passage in novel.passages]) if own else novel
        for novel, own in zip(novels, side, strict=True)
    ]
    near = Collocates.of(texts_from(changed, wordnet), wordnet, SEEDS, [])
    plan = Design(["a", "b"], side, author[: len(novels)], "author")
    test = CollocateScores.of(near, vectors).test(plan, 2_000, 0)
    top = findings(test, GroupCounts(near, plan), None, 3).of_kind("differs")["word"][: len(PLANTED)].tolist()
    at_most(f"p for {', '.join(PLANTED)}, planted at {PLANTED_SHARE:.0%} of one half's seeds", test.p_value, "", 0.01)
    at_most(f"Planted words missing from the top three ({', '.join(top)})", len(set(PLANTED) - set(top)), "", 0)


if __name__ == "__main__":
    main()
