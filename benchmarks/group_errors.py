"""How often `groups` finds a difference between random halves of ELTeC's authors, and a planted one."""

import re
from dataclasses import replace

import numpy as np
from harness import DATA, at_most, heading
from scipy import sparse

import lexfield
from lexfield.loaders.corpora.corpus import Corpus, once_each
from lexfield.loaders.corpora.tokens import tokenise
from lexfield.loaders.corpora.training import Training
from lexfield.loaders.vocabulary import select
from lexfield.loaders.wordnets.princeton import read_wordnet
from lexfield.options.sources.training import TRAINING, FromCorpus
from lexfield.texts.units import design, metadata_table
from lexfield.texts.usage import Usage, WordVectors

SEEDS = ["woman", "girl", "lady"]
SPLITS = 200
PLANTED = ["engine", "steam", "railway"]
PLANTED_SHARE = 0.05
"""The share of the seeds' uses that get one of the planted words after them."""


def main() -> None:
    wordnet, _ = read_wordnet(lexfield.Progress())
    training = Training(**{name: getattr(FromCorpus, name) for name in TRAINING}, phrases=[])
    novels = list(Corpus(DATA / "eltec-eng", metadata=DATA / "eltec-eng-metadata.tsv").documents())
    table = metadata_table([novel.id for novel in novels], [novel.metadata for novel in novels])
    plan, random = design(table, "reference-year", "author", [], split=["1880"]), np.random.default_rng(0)

    def usage_of(documents, like=None):
        text = tokenise(documents, wordnet).text
        trained = like or training.train([text], 50)
        # One corpus has one set of names, whichever of its novels are cut.
        names = {token for token, is_name in zip(trained.tokens, trained.names, strict=True) if is_name}
        text = replace(text, names=np.array([word in names for word in text.words]))
        words = {token.id for token in select(trained, wordnet, 12_000, None).words.tokens}
        return Usage.of([text], wordnet, SEEDS, WordVectors.of(trained.tokens, trained.matrix), words), trained

    def split():
        return replace(plan, group=(random.permutation(plan.unit.max() + 1) % 2)[plan.unit])

    heading()
    whole, trained = usage_of(novels)
    at_most("p for before 1880 against later", whole.test(plan, 2_000, 0).p_value, "", 0.01)
    # The first fifth of each novel, with the whole corpus's vectors, so that 200 splits need no training.
    fifth, _ = usage_of(
        [replace(novel, passages=novel.passages[: len(novel.passages) // 5]) for novel in novels], trained
    )

    def cut(group):
        rows = np.arange(len(novels)) + len(novels) * group
        parts = {name: sparse.vstack([getattr(whole, name), getattr(fifth, name)])[rows] for name in ("near", "whole")}
        return replace(whole, **parts)

    for name, usage in (("Random splits", lambda group: whole), ("With one group cut to a fifth", cut)):
        found = [usage(each.group).test(each, 499, trial) for trial, each in enumerate(split() for _ in range(SPLITS))]
        at_most(f"{name}: find a difference", 100 * np.mean([each.p_value <= 0.05 for each in found]), "%", 9)
        words = [each.words["p_adjusted"].min() <= 0.05 for each in found]
        at_most(f"{name}: find any word", 100 * np.mean(words), "%", 9)
    doubled = [*novels, *(replace(novel, id=f"copy of {novel.id}") for novel in novels)]
    at_most("With every novel doubled: copies that are read", len(list(once_each(doubled, []))) - len(novels), "", 0)

    def plant(match):
        return f"{match[0]} {random.choice(PLANTED)}" if random.random() < PLANTED_SHARE else match[0]

    halves, seed = split(), re.compile(rf"\b({'|'.join(SEEDS)})\b")
    changed = [
        replace(novel, passages=[seed.sub(plant, passage) for passage in novel.passages]) if side else novel
        for novel, side in zip(novels, halves.group, strict=True)
    ]
    found = usage_of(changed)[0].test(halves, 2_000, 0)
    top = found.words["word"][: len(PLANTED)].tolist()
    at_most(f"p for {', '.join(PLANTED)}, planted at {PLANTED_SHARE:.0%} of one half's seeds", found.p_value, "", 0.01)
    at_most(f"Planted words missing from the top three ({', '.join(top)})", len(set(PLANTED) - set(top)), "", 0)


if __name__ == "__main__":
    main()
