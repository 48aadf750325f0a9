"""Which words a wordnet's definitions hold. They say what its edges leave out: an actress is "a female actor"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers
from lexfield.lexicon.memo import derived
from lexfield.lexicon.wordnet import Wordnet
from lexfield.words import Token, lower, normalise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_DEBRIS = re.compile(r"\s*;\s*(?:;|-(?!-)).*|[\s:;]+$", re.DOTALL)
_NEGATION = re.compile(
    r"\b(?:not(?! only| necessarily)|no|never|neither|nor|without|lacking|except|unlike|(?:other|rather) than"
    r"|instead of|opposed to|opposite of|(?:distinguished|distinct) from|in contrast (?:to|with))\s"
    r".*?(?=[,;:().]|\b(?:but|and|that|which|who|when|because)\b|$)",
    re.IGNORECASE,
)
LONGEST_PHRASE = 4
AFFIRMED, NEGATED = 1, 2


@dataclass(frozen=True, eq=False)
class Mentions:
    """The lemmas that each definition holds, in any inflection. A phrase counts as itself and as its words."""

    lemmas: sparse.csr_array
    """A row for each synset, with AFFIRMED or NEGATED for each lemma."""
    synsets: sparse.csr_array
    """The same, with a row for each lemma."""

    def rarity(self, lemmas: Integers) -> Floats:
        """Return each lemma's inverse document frequency among the definitions."""
        holding = self.synsets.indptr[lemmas + 1] - self.synsets.indptr[lemmas]
        return np.asarray(np.log(self.lemmas.shape[0] / np.maximum(holding, 1)))

    @staticmethod
    @derived("Reading definitions, once")
    def of(wordnet: Wordnet) -> "Mentions":
        lemmas_in = cache(lambda text: _lemmas_in(text, wordnet))
        openings = {lemma[: gap.start()] for lemma in wordnet.lemmas for gap in re.finditer("_", lemma)}
        found: list[int] = []
        signs: list[int] = []
        starts = [0]

        def held_by(text: str) -> set[int]:
            words, held = _WORD.findall(lower(text)), set()
            for start, phrase in enumerate(words):
                held.update(lemmas_in(phrase))
                for word in words[start + 1 : start + LONGEST_PHRASE] if phrase in openings else ():
                    phrase = f"{phrase}_{word}"
                    held.update(lemmas_in(phrase))
                    if phrase not in openings:
                        break
            return held

        for gloss in wordnet.glosses:
            text = wordnet.language.segment(cleaned(gloss))
            affirming = _affirming(text, wordnet)
            affirmed = held_by(affirming)
            negated = () if affirming == text else held_by(text) - affirmed
            found += [*affirmed, *negated]
            signs += [AFFIRMED] * len(affirmed) + [NEGATED] * len(negated)
            starts.append(len(found))
        shape = len(wordnet.synsets), len(wordnet.lemmas)
        parts = np.array(signs, dtype=np.int8), np.array(found, dtype=np.int32), np.array(starts, dtype=np.int32)
        lemmas = sparse.csr_array(parts, shape)
        lemmas.sort_indices()
        return Mentions(lemmas, sparse.csr_array(lemmas.T))


def cleaned(gloss: str) -> str:
    """Return a definition without what WordNet's examples left behind when they were taken out of it.

    >>> cleaned("marked by good fortune; ; ; - Campaign song"), cleaned("on the skin:"), cleaned("swift; -- of a horse")
    ('marked by good fortune', 'on the skin', 'swift; -- of a horse')
    """
    return _DEBRIS.sub("", gloss) if ";" in gloss or gloss.endswith(":") else gloss


def meaning(wordnet: Wordnet, synset: int) -> str:
    """Return what a synset means, for a reader."""
    return cleaned(wordnet.meaning(synset))


def marked(wordnet: Wordnet, synset: int, lemmas: set[int]) -> str:
    """Return a definition with brackets round the first word or phrase that affirms one of these lemmas."""
    gloss = wordnet.language.segment(cleaned(wordnet.glosses[synset]))
    for start, end in _phrases(_affirming(gloss, wordnet)):
        if lemmas.intersection(_lemmas_in(normalise(" ".join(_WORD.findall(gloss[start:end]))), wordnet)):
            return f"{gloss[:start]}[{gloss[start:end]}]{gloss[end:]}"
    return gloss


def _affirming(text: str, wordnet: Wordnet) -> str:
    """Blank out the clauses that say what a thing is not, such as "as opposed to a man". Only English is read so."""
    return _NEGATION.sub(lambda clause: " " * len(clause[0]), text) if wordnet.language_code == "en" else text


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
