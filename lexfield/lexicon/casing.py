"""Decide what the capitals in a word list mean: `Bill, Mark, Rose` are names, and `Nurse, Pilot, Teacher` are not."""

from dataclasses import dataclass, replace

import numpy as np

from lexfield.arrays import Floats
from lexfield.errors import some
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.notes import note
from lexfield.words import Token, normalise, spelling, split_tag

SAME_WORD = 0.42
"""Two spellings are one word above this likeness, on a scale from 0 (any two words) to 1 (the same vector).

In word2vec, and in the input layers of BERT and GPT-2, Nurse and nurse are near 0.6, and Bill and bill near 0.35.
"""
SURE_BY = 0.12
"""At this distance from SAME_WORD, a word has a whole vote."""
MAY_BE_A_NAME = 0.25
"""The least vote of a word that is also the name of someone or something in the wordnet."""


@dataclass(frozen=True)
class _Word:
    """A word that was typed with capitals."""

    typed: str
    text: str
    spelling: str | None
    """The cased spelling under which the space has it."""
    cased: Floats | None
    lower: Floats | None

    @property
    def differs(self) -> bool:
        """Whether its capitals give it another vector. They do not if the source has no other spelling."""
        return self.cased is not None and (self.lower is None or not np.allclose(self.cased, self.lower, atol=1e-5))


def keep_capitals(pairing: Pairing, typed: list[str], found: list[str | None], case: str) -> list[str | None]:
    """Return the ids that were `found` in lower case, with cased spellings in their place if the list is of names.

    The list's capitalised words vote on that, unless `case` is exact or lower.
    """
    words = [] if case == "lower" else _capitalised(pairing, typed, found)
    if not words:
        return found
    space, differing = pairing.space, [word for word in words if word.differs]
    folded = [word.typed for word in words if word.cased is None and word.lower is not None]
    if "cased" not in space.record.facts and all(word.cased is None for word in words):
        if folded:
            note(
                f"{space.name} was loaded without cased spellings, so these get their vectors in lower case: "
                f"{', '.join(folded)}. If its source has capitals, run the same `lexfield load` with --replace."
            )
        return found
    if not _are_names(pairing, words, case):
        if differing:
            names = some(word.typed for word in differing)
            note(f"Read in lower case, as common words: {names}. --case exact keeps the capitals.")
        return found
    if differing and case == "auto":
        names = some(word.typed for word in words if word.spelling)
        if pairing.wordnet.language.capitals_mark_names:
            note(f"Read as names, with their capitals: {names}. --case lower reads them as common words.")
        else:
            note(f"Read with their capitals: {names}. --case lower takes the vectors of the lower-case spellings.")
    if folded:
        note(f"{space.name} lacks these as written, so they get their vectors in lower case: {some(folded, 50)}.")
    kept = {word.typed: word.spelling for word in differing}
    return [kept.get(word, own) for word, own in zip(typed, found, strict=True)]


def names_among(pairing: Pairing, typed: list[str], found: list[str | None], case: str) -> set[str]:
    """Return the words of a list that are taken for names, given the ids that were `found` in lower case."""
    words = [] if case == "lower" else _capitalised(pairing, typed, found)
    return {word.typed for word in words} if words and _are_names(pairing, words, case) else set()


def with_own_vectors(pairing: Pairing, typed: list[str], found: list[str | None]) -> set[str]:
    """Return the words whose capitals give them another vector than the one that was `found` in lower case."""
    return {word.typed for word in _capitalised(pairing, typed, found) if word.differs}


def lowered(pairing: Pairing, typed: list[str], found: list[str | None]) -> set[str]:
    """Return the words whose vector in lower case is not the one that a source with capitals has for them as typed."""
    words = _capitalised(pairing, typed, found) if pairing.space.record.facts.get("cased") else []
    return {word.typed for word in words if word.differs or word.cased is None}


def spellings_to_try(typed: str) -> list[str]:
    """Return the cased spellings under which a source may have a word.

    >>> [spellings_to_try(typed) for typed in ("NEW YORK", "Bill-n", "bill_NOUN")]
    [['NEW_YORK', 'New_York'], ['Bill'], []]
    """
    written = spelling(split_tag(typed)[0])
    if written == normalise(written):
        return []
    return list(dict.fromkeys([written, written.title()])) if written.isupper() else [written]


def mark_names(vectors: Vectors, wordnet: Wordnet) -> Vectors:
    """Mark as names the words that a mostly lower-case source writes only with capitals, and the wordnet lacks."""
    capitalised = {
        (normalise(written), vector[:4].tobytes()) for written, vector in vectors.cased.items() if vector.any()
    }
    rows = zip(vectors.tokens, vectors.matrix, strict=True)
    only = np.array([(token.text, vector[:4].tobytes()) in capitalised for token, vector in rows], dtype=bool)
    if not wordnet.language.capitals_mark_names or not only.any() or only.mean() > 0.9:
        return vectors
    unlisted = np.array([not wordnet.parts_of_speech(token.text) for token in vectors.tokens])
    return replace(vectors, names=only & unlisted)


def _capitalised(pairing: Pairing, typed: list[str], found: list[str | None]) -> list[_Word]:
    space = pairing.space
    tries = {word: spellings for word in typed if (spellings := spellings_to_try(word))}
    present = space.having([written for spellings in tries.values() for written in spellings])
    lower, words = dict(zip(typed, found, strict=True)), []
    for word, spellings in tries.items():
        written = next(filter(present.__contains__, spellings), None)
        vectors = (space.vector(own) if own else None for own in (written, lower[word]))
        words.append(_Word(word, normalise(spellings[0]), written, *vectors))
    return words


def _are_names(pairing: Pairing, words: list[_Word], case: str) -> bool:
    if case != "auto":
        return case == "exact"
    typical = float(pairing.space.mean @ pairing.space.mean)
    return sum(_vote(word, typical, pairing.wordnet) for word in words) > 0


def _vote(word: _Word, typical: float, wordnet: Wordnet) -> float:
    """Return from -1 for a common word to 1 for a name. `typical` is the mean cosine between the space's words."""
    if word.cased is None and word.lower is None:
        return 0
    lemmas = [wordnet.lemma_index[f"{word.text}-{pos}"] for pos in wordnet.parts_of_speech(word.text)]
    is_common = word.text in wordnet.language.function_words
    is_common |= not all(wordnet.proper[lemma] for lemma in lemmas or wordnet.bases(word.text))
    # The wordnet lists Banks only as a name, but that is because it lists no plurals.
    singular = None if is_common else wordnet.singular(word.text)
    is_plural = singular is not None and not wordnet.is_name(Token(singular, "n"))
    if not (is_common or is_plural) or not wordnet.language.capitals_mark_names:
        return 1
    vote = 0.0 if is_plural else -1.0
    if word.cased is not None:
        if word.lower is None or not word.differs:
            return 1
        likeness = (float(word.cased @ word.lower) - typical) / max(1 - typical, 1e-6)
        vote = float(np.clip((SAME_WORD - likeness) / SURE_BY, -1, 1))
    if is_plural:
        return vote
    synsets = [wordnet.senses["synset"][row] for lemma in lemmas for row in wordnet.senses_of(lemma)]
    return max(vote, MAY_BE_A_NAME) if synsets and wordnet.related("INSTANCE_OF")[synsets].nnz else vote
