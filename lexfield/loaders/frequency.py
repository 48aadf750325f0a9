"""How common English words are, and which of them are only inflections of others."""

import math

from wordfreq import word_frequency

from lexfield.lexicon import Lexicon
from lexfield.words import FUNCTION_WORDS, Token

PHRASE_DISCOUNT = 100
"""wordfreq rates a phrase almost as high as its rarest word, which would let phrases crowd out common words."""


def zipf(text: str) -> float:
    """Return log10 of a word's uses per billion words, by wordfreq, or 0 if it is too rare to be listed."""
    share = word_frequency(text.replace("_", " "), "en") / (1 if text.isalnum() else PHRASE_DISCOUNT)
    return round(max(math.log10(share) + 9, 0), 4) if share else 0.0


def inflected_from(token: Token, lexicon: Lexicon) -> str | None:
    """Return the word of which this is only an inflection: arms gives arm, while building and news stand alone."""
    if token.text in FUNCTION_WORDS:
        return None

    def count(text: str) -> int:
        return sum(int(lexicon.counts[lemma]) for lemma in lexicon.spelled(Token(text, token.pos)))

    lemmas = (lexicon.lemmas[lemma] for lemma in lexicon.bases(token.text))
    bases = sorted({lemma[:-2] for lemma in lemmas if token.pos in ("", lemma[-1])})
    if bases and any(pos == token.pos or not token.pos for pos in lexicon.parts_of_speech(token.text)):
        adverb = lexicon.spelled(Token(token.text, "r")) if not token.pos else []
        own, least = count(token.text) + sum(int(lexicon.counts[lemma]) for lemma in adverb), zipf(token.text) - 1
        bases = [base for base in bases if zipf(base) > least and (own == 0 or count(base) > 8 * own)]
    return max(bases, key=count, default=None)
