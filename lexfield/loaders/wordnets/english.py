"""What an English glossary borrows from WordNet 3.0, so that its terms are found in running text."""

from collections import Counter
from dataclasses import replace
from math import ceil

from lexfield.lexicon.language.language import ENGLISH
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.wordnets.draft import Draft, WrittenSense
from lexfield.words import Token, lower


def with_english_forms(draft: Draft, princeton: Wordnet) -> Draft:
    """Add the singulars of terms that are listed only as plurals, the irregular forms, and each word's count.

    A word's count is shared equally among its senses. So it tells that woman is seldom a verb and that news is no form
    of new, and it favours no definition.
    """
    singulars = _singulars(draft, princeton)
    senses = draft.senses + singulars
    sizes = Counter(map(_lemma, senses))
    counts = dict(zip(princeton.lemmas, princeton.counts.tolist(), strict=True))
    each = {lemma: ceil(counts.get(lemma, 0) / size) for lemma, size in sizes.items()}
    notes = list(draft.notes)
    if singulars:
        example = singulars[0].spelling.replace("_", " ")
        notes.append(f"{len(singulars):,} terms are plurals, so their singulars are added, such as {example}.")
    return replace(
        draft,
        senses=[WrittenSense(sense.spelling, sense.concept, each[_lemma(sense)]) for sense in senses],
        forms=[(form, lemma) for form, lemma in map(str.split, princeton.irregular)],
        notes=notes,
    )


def _lemma(sense: WrittenSense) -> str:
    return f"{lower(sense.spelling)}-{sense.concept[-1]}"


def _singulars(draft: Draft, princeton: Wordnet) -> list[WrittenSense]:
    """Thesauri list `Black holes`. A dictionary, which has other parts of speech too, lists singulars already."""
    if any(concept.pos != "n" for concept in draft.concepts.values()):
        return []
    listed = {lower(sense.spelling) for sense in draft.senses}
    found = (sense._replace(spelling=_in_the_singular(sense.spelling, princeton)) for sense in draft.senses)
    return [sense for sense in found if lower(sense.spelling) not in listed]


def _in_the_singular(term: str, princeton: Wordnet) -> str:
    start, joint, last = term.rpartition("_")
    if last.isupper() or "_of_" in term or not (singular := _singular(lower(last), princeton)):
        return term
    return start + joint + (singular.capitalize() if last[0].isupper() else singular)


def _singular(word: str, princeton: Wordnet) -> str | None:
    if princeton.bases(word) or princeton.parts_of_speech(word):
        return None if princeton.is_name(Token(word)) else princeton.inflected_from(Token(word, "n"))
    if word.endswith(("ss", "us", "is")):
        return None
    # WordNet lacks newer words, such as exoplanet. A true singular is not far rarer than its plural.
    least = max(ENGLISH.frequency(word) - 1, 0)
    regular = (base.text for base in ENGLISH.bases(word) if base.pos == "n")
    return next((base for base in regular if ENGLISH.frequency(base) > least), None)
