"""Words that a wordnet lacks and a space should have: smartphone, but not kevin, gonna, apps or pre."""

import unicodedata
from itertools import islice

import numpy as np

from lexfield.arrays import Floats
from lexfield.lexicon.language import morphology
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.words import CONTENT_POS, Token

LOOKED_AT = 60_000
"""How many of a language's commonest words are considered."""
EXAMPLES = 800
LEAST_EXAMPLES = 20
SHORT = 4
"""Up to this many letters, a string is likelier to be a fragment or an abbreviation than a new word."""


def for_model(wordnet: Wordnet, listed: list[str]) -> list[str]:
    """Return more words to ask a model for: candidates as common as the listed words, and names to learn from."""
    language = wordnet.language
    least = min(map(language.frequency, listed[-100:]), default=0)
    common = language.frequent_words(LOOKED_AT)
    known = _dictionary_words([text for text in common if _is_candidate(Token(text), wordnet)], language)
    names = islice((text for text in common if _is_name(Token(text), wordnet)), EXAMPLES)
    return [*(text for text in known if language.frequency(text) >= least), *names]


def content_words(vectors: Vectors, lacking: list[int], listed: list[int], wordnet: Wordnet) -> set[int]:
    """Return those of the rows `lacking` that are content words like the rows `listed`.

    A corpus vouches for its own words, if they are not short. Otherwise the lemmatiser's dictionary has to know them.
    """
    tokens, language = vectors.tokens, wordnet.language
    rows = [row for row in lacking if _is_candidate(tokens[row], wordnet)]
    known = set(_dictionary_words([tokens[row].text for row in rows], language)) if rows else set()
    if vectors.counts is not None:
        texts = {token.text for token in tokens}
        own = (tokens[row].text for row in rows if len(tokens[row].text) > SHORT)
        known |= {text for text in own if not _bases(text, language, texts)}
    rows = [row for row in rows if tokens[row].text in known]
    if not rows or not vectors.matrix.shape[1]:
        return set(rows)
    names = [row for row, token in enumerate(tokens) if _is_name(token, wordnet)]
    function_words = [row for row, token in enumerate(tokens) if token.text in language.function_words]
    kept = np.ones(len(rows), dtype=bool)
    for others in (names, function_words):
        if min(len(others), len(listed)) >= LEAST_EXAMPLES:
            kept &= _is_like(vectors.matrix[rows], vectors.matrix[listed], vectors.matrix[others])
    return set(np.array(rows)[kept].tolist())


def _bases(text: str, language: Language, texts: set[str]) -> list[Token]:
    return [base for base in language.bases(text) if base.text in texts and base.text != text]


def _is_name(token: Token, wordnet: Wordnet) -> bool:
    """Return whether a word is surely a name. A wordnet has places and the famous, and the lemmatiser first names."""
    if wordnet.parts_of_speech(token.text) or not wordnet.language.capitals_mark_names:
        return wordnet.is_name(token)
    headwords = morphology.headwords(wordnet.language.code)
    return _is_candidate(token, wordnet) and token.text.capitalize() in headwords and token.text not in headwords


def _is_candidate(token: Token, wordnet: Wordnet) -> bool:
    text, language = token.text, wordnet.language
    return (
        token.pos in ("", *CONTENT_POS)
        and text.isalpha()
        and len(text) >= language.shortest_word
        and text not in language.function_words
        and not wordnet.parts_of_speech(text)
        and not wordnet.parts_of_speech(_unaccented(text))
        and not wordnet.bases(text)
        and len(wordnet.forms(token)) == 1
    )


def _unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def _dictionary_words(texts: list[str], language: Language) -> list[str]:
    """Keep the lemmatiser's headwords, but not those that are names too, nor short ones that nobody inflects."""
    headwords = morphology.headwords(language.code)
    if not headwords:
        return [text for text in texts if language.frequency(text) > 0]
    if language.capitals_mark_names:
        texts = [text for text in texts if text in headwords and text.capitalize() not in headwords]
    else:
        texts = [text for text in texts if text in headwords or text.capitalize() in headwords]
    short = {text for text in texts if len(text) <= SHORT}
    forms = (form for form in language.frequent_words(LOOKED_AT) if short and len(form) <= SHORT + 2)
    inflected = {
        base.text
        for form in forms
        for base in _bases(form, language, short)
        if not headwords.intersection([form, form.capitalize()])
        and language.frequency(form) > language.frequency(base.text) - 1
    }
    return [text for text in texts if text not in short or text in inflected]


def _is_like(vectors: Floats, these: Floats, those: Floats) -> np.ndarray:
    """Mark the vectors that Fisher's linear discriminant, with a shrunk covariance, puts clearly with these.

    It is written out because importing scikit-learn's would add a second to a load.
    """
    covariance = np.atleast_2d(np.cov(these, rowvar=False) + np.cov(those, rowvar=False))
    covariance += np.eye(len(covariance)) * (np.trace(covariance) / len(covariance) + 1e-9)
    one, other = these.mean(axis=0), those.mean(axis=0)
    return np.asarray((vectors - (0.6 * one + 0.4 * other)) @ np.linalg.solve(covariance, one - other) > 0)
