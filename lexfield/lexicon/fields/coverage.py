"""How much of a space's language a wordnet has. With a thin wordnet, everything looks associative."""

from lexfield.lexicon.wordnet import Wordnet
from lexfield.words import Token

COMMONEST = 5_000
THIN = 0.6
"""Below this share, the user is warned."""


def coverage(wordnet: Wordnet, tokens: list[Token]) -> dict[str, int]:
    """Return how many of the commonest content words the wordnet has, in any inflection, and how many were tried.

    A space's own vocabulary would say little, since it is chosen from the wordnet. Give its source's words.
    """
    language = wordnet.language
    texts = {token.text for token in tokens if token.text[:1].isalpha() and len(token.text) >= language.shortest_word}
    common = sorted(texts - language.function_words, key=lambda text: (-language.frequency(text), text))
    tried = common[:COMMONEST] if language.has_frequencies else common
    known = [text for text in tried if wordnet.parts_of_speech(text) or wordnet.bases(text)]
    return {"known": len(known), "tried": len(tried)}


def coverage_sentence(name: str, known: int, tried: int) -> str:
    """Tell a coverage.

    >>> coverage_sentence("es", 4000, 5000)
    "The wordnet es has 80% of the source's 5,000 commonest content words."
    """
    told = f"The wordnet {name} has {known / max(tried, 1):.0%} of the source's {tried:,} commonest content words."
    warning = " That is thin: a word may come out as associated only because the wordnet lacks its link."
    return told + warning if known < THIN * tried else told
