"""What a form may be an inflection of: by rule in English and Japanese, and by simplemma elsewhere."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lexfield.words import CONTENT_POS, Token, normalise

# Pairs of an ending and what replaces it. The English ones are Morphy's rules of detachment. The Japanese ones undo
# the stems that a segmenter leaves before an auxiliary.
_ENDINGS = {
    "en": {
        "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
        "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
        "a": "er: est: er:e est:e",
    },
    "ja": {
        "v": ":る っ:る っ:う っ:つ っ:く ん:む ん:ぶ ん:ぬ い:く い:ぐ い:う わ:う え:う お:う "
        "か:く き:く け:く こ:く が:ぐ ぎ:ぐ さ:す し:す せ:す そ:す た:つ ち:つ な:ぬ に:ぬ "
        "ば:ぶ び:ぶ ま:む み:む め:む も:む ら:る り:る れ:る ろ:る",
        "a": "く:い かっ:い けれ:い",
    },
}
_DETACHMENTS = {
    code: [(pos, *rule.split(":")) for pos, rules in endings.items() for rule in rules.split()]
    for code, endings in _ENDINGS.items()
}
_SIMPLEMMA_CODES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "fil": "tl"}
# Where simplemma takes feminine nouns for forms of masculine ones: the feminine plural, the feminine singular, and
# the masculine singular.
_FEMININE_ENDINGS = {
    **dict.fromkeys(("es", "gl", "pt"), "as:a:o trices:triz:tor trizes:triz:tor ãs:ã:ão"),
    **dict.fromkeys(("ast", "ca"), "ques:ca:c gues:ga:g es:a:"),
    "ar": "ات:ة:",
    "de": "innen:in:",
    "el": "ες:α:ος ες:η:ος",  # noqa: RUF001
    "fr": "es:e:",
    "he": "ות:ה:",
    "it": "trici:trice:tore che:ca:co ghe:ga:go e:a:o",
    "lv": "as:a:s",
    "nl": "essen:es: innen:in:",
}


class Feminine(NamedTuple):
    """What a form would be if it were a feminine noun."""

    singular: str
    masculine: str


def covers(code: str) -> bool:
    """Return whether the inflections of a language are known. Chinese has none to know."""
    return code in (*_ENDINGS, "zh") or _simplemma_code(code) is not None


def bases(text: str, code: str) -> list[Token]:
    """Return what this may be an inflection of, the likeliest first."""
    if code in _DETACHMENTS:
        rules = _detachments(code, text[-1:])
        return [Token(text.removesuffix(ending) + stem, pos) for pos, ending, stem in rules if text.endswith(ending)]
    return [Token(lemma, pos) for lemma in lemmas(text, code) for pos in CONTENT_POS]


@cache
def _detachments(code: str, last_letter: str) -> list[tuple[str, ...]]:
    """Return the rules that a word with this last letter may fit. For most words there are none."""
    return [rule for rule in _DETACHMENTS[code] if rule[1][-1:] in ("", last_letter)]


def inflections(text: str, code: str) -> list[str] | None:
    """Return what the rules could make of an English word, or None for another language."""
    if code != "en":
        return None
    return [text.removesuffix(stem) + ending for _, ending, stem in _DETACHMENTS[code] if text.endswith(stem)]


def knows_feminines(code: str) -> bool:
    return code in _FEMININE_ENDINGS


def as_feminine(text: str, code: str) -> list[Feminine]:
    """Return the ways to read a form as a feminine noun.

    >>> as_feminine("niñas", "es")
    [Feminine(singular='niña', masculine='niño')]
    """
    rules = (rule.split(":") for rule in _FEMININE_ENDINGS.get(code, "").split())
    return [
        Feminine(text.removesuffix(ending) + singular, text.removesuffix(ending) + masculine)
        for plural, singular, masculine in rules
        for ending in (plural, singular)
        if text.endswith(ending)
    ]


def attested_lemma(text: str, code: str) -> str | None:
    """Return a form's lemma if simplemma's dictionary has the form. Its guesses would mangle names."""
    found = lemmas(text, code)
    return found[-1] if found and text not in found and is_attested(text, code) else None


def is_attested(text: str, code: str) -> bool:
    from simplemma import is_known

    known = _simplemma_code(code)
    return known is not None and is_known(text, known)


def without_elision(text: str, code: str) -> str:
    """Take off an article or a pronoun that is joined by an apostrophe.

    >>> without_elision("l'homme", "fr"), without_elision("aujourd'hui", "fr")
    ('homme', "aujourd'hui")
    """
    return re.sub(r"^\w{1,6}'(?=\w)", "", text) if code in ("ca", "fr", "it") else text


@cache
def headwords(code: str) -> frozenset[str]:
    """Return the words that have inflections of their own in simplemma's dictionary, with their capitals."""
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    known = _simplemma_code(code)
    return frozenset(DEFAULT_DICTIONARY_FACTORY.get_dictionary(known).values() if known else ())


@lru_cache(maxsize=1 << 16)
def lemmas(text: str, code: str) -> tuple[str, ...]:
    """Return simplemma's lemmas for a form, which are the form itself if it knows no other."""
    known = _simplemma_code(code)
    if known is None or not text:
        return ()
    from simplemma import lemmatize

    # Normal form has lost the capital that tells German Fragen (questions) from fragen (to ask).
    spellings = (text.capitalize(), text) if code in ("de", "lb") else (text,)
    return tuple(dict.fromkeys(normalise(lemmatize(spelling, known)) for spelling in spellings))


@cache
def _simplemma_code(code: str) -> str | None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    known = _SIMPLEMMA_CODES.get(code, code)
    return known if known in SUPPORTED_LANGUAGES else None
