"""Links that WordNet's definitions make and its edges do not: an actress is "a female actor"."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from lexfield.analysis.seeds import Seed, sense_rows
from lexfield.lexicon import Integers, Lexicon, Mask
from lexfield.words import FUNCTION_WORDS, Token

_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")


@dataclass(frozen=True, eq=False)
class Mentions:
    """Pairs of a synset and a lemma that its definition holds, in any inflection."""

    synsets: Integers
    lemmas: Integers

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Mentions":
        @cache
        def lemmas(text: str) -> list[int]:
            bases = [lemma for lemma in lexicon.bases(text) if not lexicon.lemmas[lemma].endswith("-a")]
            return [] if text in FUNCTION_WORDS else lexicon.spelled(Token(text)) + bases

        openings = {lemma[: gap.start()] for lemma in lexicon.lemmas for gap in re.finditer("_", lemma)}
        pairs: list[tuple[int, int]] = []
        for synset, gloss in enumerate(lexicon.glosses):
            words, held = _WORD.findall(gloss.lower()), set()
            for start, phrase in enumerate(words):
                held.update(lemmas(phrase))
                for word in words[start + 1 :] if phrase in openings else []:
                    phrase = f"{phrase}_{word}"
                    held.update(lemmas(phrase))
                    if phrase not in openings:
                        break
            pairs += [(synset, lemma) for lemma in sorted(held)]
        return cls(*np.array(pairs, dtype=np.int32).T.copy())

    def holding(self, lemmas: Mask, size: int) -> Mask:
        """Mark the synsets whose definitions hold any of the marked lemmas."""
        return np.bincount(self.synsets[lemmas[self.lemmas]], minlength=size) > 0


def gloss_links(
    seeds: list[Seed], spelling: sparse.csr_array, lexicon: Lexicon, mentions: Mentions
) -> list[str | None]:
    """Return, for each word, a definition that links it to the seeds, as `word: definition`, or None.

    In order of preference: the word's definition holds a seed; a seed's definition holds the word; the word's
    definition holds a synonym or a direct hypernym of a seed. `spelling` has a row of lemmas for each word.
    """
    senses = lexicon.senses[[row for seed in seeds for row in sense_rows(seed, lexicon)]]
    named = np.isin(np.arange(len(lexicon.lemmas)), senses[:, 0])
    related = named.copy()
    synsets = np.union1d(senses[:, 1], lexicon.hypernyms()[senses[:, 1]].indices)
    related[lexicon.senses[np.isin(lexicon.senses[:, 1], synsets), 0]] = True

    spelled = lexicon.senses[np.isin(lexicon.senses[:, 0], spelling.indices)]
    # The commonest sense goes first, and so is the one quoted.
    spelled = spelled[np.lexsort((spelled[:, 2], -spelled[:, 3]))]

    def own_definitions(terms: Mask) -> list[tuple[int, int, int]]:
        holds = mentions.holding(terms, len(lexicon.synsets))[spelled[:, 1]]
        return [(lemma, lemma, synset) for lemma, synset in spelled[holds, :2].tolist()]

    in_seeds = np.isin(mentions.synsets, senses[:, 1])
    seed_of = dict(zip(senses[:, 1].tolist(), senses[:, 0].tolist(), strict=True))
    held = zip(mentions.synsets[in_seeds].tolist(), mentions.lemmas[in_seeds].tolist(), strict=True)
    reverse = [(lemma, seed_of[synset], synset) for synset, lemma in held]

    best: dict[int, tuple[int, str]] = {}
    for place, (lemma, defined, synset) in enumerate(own_definitions(named) + reverse + own_definitions(related)):
        best.setdefault(lemma, (place, f"{lexicon.lemmas[defined][:-2]}: {lexicon.glosses[synset]}"))
    found: list[str | None] = [None] * spelling.shape[0]
    words, lemmas = spelling.tocoo().coords
    links = [(*best[lemma], word) for word, lemma in zip(words.tolist(), lemmas.tolist(), strict=True) if lemma in best]
    for _, gloss, word in sorted(links, reverse=True):
        found[word] = gloss
    return found


def verdicts(in_wordnet_top: Mask, glossed: Mask, reachable: Mask) -> np.ndarray:
    """Say what in WordNet, if anything, explains each word's closeness to the seeds."""
    conditions = [in_wordnet_top & reachable, glossed, ~reachable]
    return np.select(conditions, ["definitional", "glossed", "unreachable"], "associative")
