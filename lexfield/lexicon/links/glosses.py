"""Which words a wordnet's definitions hold. They say what its edges leave out: an actress is "a female actor"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers
from lexfield.lexicon.wordnet import Wordnet
from lexfield.words import Token, lower, normalise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
LONGEST_PHRASE = 4


@dataclass(frozen=True, eq=False)
class Mentions:
    """The lemmas that each definition holds, in any inflection. A phrase counts as itself and as its words."""

    lemmas: sparse.csr_array
    """A row for each synset."""
    synsets: sparse.csr_array
    """The same, with a row for each lemma."""

    @classmethod
    def of(cls, wordnet: Wordnet) -> "Mentions":
        return wordnet.memo.get("mentions", cls, lambda: cls._read(wordnet), "Reading definitions, once")

    def rarity(self, lemmas: Integers) -> Floats:
        """Return each lemma's inverse document frequency among the definitions."""
        holding = self.synsets.indptr[lemmas + 1] - self.synsets.indptr[lemmas]
        return np.asarray(np.log(self.lemmas.shape[0] / np.maximum(holding, 1)))

    @classmethod
    def _read(cls, wordnet: Wordnet) -> "Mentions":
        lemmas_in = cache(lambda text: _lemmas_in(text, wordnet))
        openings = {lemma[: gap.start()] for lemma in wordnet.lemmas for gap in re.finditer("_", lemma)}
        found: list[int] = []
        starts = [0]
        for gloss in wordnet.glosses:
            words, held = _WORD.findall(lower(wordnet.language.segment(gloss))), set()
            for start, phrase in enumerate(words):
                held.update(lemmas_in(phrase))
                for word in words[start + 1 : start + LONGEST_PHRASE] if phrase in openings else ():
                    phrase = f"{phrase}_{word}"
                    held.update(lemmas_in(phrase))
                    if phrase not in openings:
                        break
            found += held
            starts.append(len(found))
        shape = len(wordnet.synsets), len(wordnet.lemmas)
        parts = np.ones(len(found), dtype=np.int8), np.array(found, dtype=np.int32), np.array(starts, dtype=np.int32)
        lemmas = sparse.csr_array(parts, shape)
        lemmas.sort_indices()
        return cls(lemmas, sparse.csr_array(lemmas.T))


def marked(wordnet: Wordnet, synset: int, lemmas: set[int]) -> str:
    """Return a definition with brackets round the first word or phrase that is one of these lemmas."""
    gloss = wordnet.language.segment(wordnet.glosses[synset])
    for start, end in _phrases(gloss):
        if lemmas.intersection(_lemmas_in(normalise(" ".join(_WORD.findall(gloss[start:end]))), wordnet)):
            return f"{gloss[:start]}[{gloss[start:end]}]{gloss[end:]}"
    return gloss


def _phrases(text: str) -> Iterator[tuple[int, int]]:
    words = list(_WORD.finditer(text))
    for place, first in enumerate(words):
        for last in reversed(words[place : place + LONGEST_PHRASE]):
            yield first.start(), last.end()


def _lemmas_in(text: str, wordnet: Wordnet) -> list[int]:
    if text in wordnet.language.function_words:
        return []
    bases = [lemma for lemma in wordnet.bases(text) if wordnet.lemma(lemma).pos != "a"]
    return wordnet.spelled(Token(text)) + bases
