"""Which word a form belongs to, in languages other than English.

A lemmatiser alone would merge too much: it has no capitals to go by here, and it takes niñas for a form of niño.
"""

from typing import Protocol

from lexfield.lexicon.language import morphology
from lexfield.lexicon.language.language import Language
from lexfield.words import Token

FAR_COMMONER = 1
"""On the Zipf scale, so ten times. Gracias is that much commoner than gracia."""
_SEXED = ("noun.person", "noun.animal", "")
"""Lexnames of the nouns that may have a feminine counterpart. Without a lexname, any may."""


class KnownWords(Protocol):
    """What is asked of a wordnet."""

    @property
    def language(self) -> Language: ...

    def parts_of_speech(self, text: str) -> list[str]: ...

    def lexnames_of(self, token: Token) -> list[str]: ...


def base_form(token: Token, wordnet: KnownWords) -> str | None:
    """Return the word of which this is only an inflection, or None if it stands alone."""
    language, text = wordnet.language, token.text

    def listed(word: Token) -> bool:
        return any(token.pos in ("", pos) and word.pos in ("", pos) for pos in wordnet.parts_of_speech(word.text))

    if text in language.function_words:
        return None
    bases = [base for base in language.bases(text) if base.text != text]
    known = [base.text for base in bases if listed(base)]
    if listed(Token(text)):
        return _singular(text, known, wordnet)
    if (bare := morphology.without_elision(text, language.code)) != text:
        return base_form(Token(bare, token.pos), wordnet) or bare
    if token.pos in ("", "n") and (feminine := _feminine_noun(text, wordnet)):
        return None if feminine == text else feminine
    if bases and token.pos in ("", "a"):
        # The lemmatiser gives one answer, and takes linda for a form of a rare verb and not of lindo.
        masculines = (reading.masculine for reading in morphology.as_feminine(text, language.code))
        known += [word for word in masculines if "a" in wordnet.parts_of_speech(word)]
    if known:
        return max(known, key=language.frequency)
    return morphology.attested_lemma(text, language.code)


def _singular(text: str, bases: list[str], wordnet: KnownWords) -> str | None:
    """Wordnets list some plurals, such as ojos and Menschen. One that is far commoner than its singular stays."""
    language = wordnet.language
    for base in bases if wordnet.parts_of_speech(text) == ["n"] else []:
        is_common = language.frequency(base) > language.frequency(text) - FAR_COMMONER
        if is_common and "n" in wordnet.parts_of_speech(base) and _is_plural(text, base, language):
            return base
    return None


def _is_plural(text: str, base: str, language: Language) -> bool:
    """The lemmatiser also takes feminines, old spellings and nouns such as Junge for forms of other words."""
    if text in (f"{base}s", f"{base}es"):
        return True
    if text.casefold() == base.casefold() or morphology.as_feminine(text, language.code):
        return False
    return morphology.headwords(language.code).isdisjoint((text, text.capitalize()))


def _feminine_noun(text: str, wordnet: KnownWords) -> str | None:
    """Return the singular of a form that may be a feminine noun, even if the wordnet has only the masculine."""
    code = wordnet.language.code
    lemmas = [lemma for lemma in morphology.lemmas(text, code) if lemma != text]

    def sexed(words: list[str]) -> bool:
        """A word that the wordnet lacks may be."""
        listed = [word for word in words if wordnet.parts_of_speech(word)]
        return not listed or any(name in _SEXED for word in listed for name in wordnet.lexnames_of(Token(word, "n")))

    readings = [
        reading
        for reading in morphology.as_feminine(text, code)
        if lemmas and morphology.is_attested(reading.singular, code)
    ]
    found = [singular for singular, _ in readings if "n" in wordnet.parts_of_speech(singular)]
    found += [singular for singular, masculine in readings if sexed([masculine, *lemmas])]
    if found:
        return found[0]
    if morphology.knows_feminines(code):
        return None
    # Where the endings are not known, a form of a word for people that has inflections of its own is a word too.
    return text if lemmas and sexed(lemmas) and text in morphology.headwords(code) else None
