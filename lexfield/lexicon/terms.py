"""The one reader of typed words: which word of a space each one is, and why if that is not what was typed."""

from collections.abc import Iterable

from lexfield.errors import some, spelt_like
from lexfield.lexicon import casing
from lexfield.lexicon.dictionary import is_pattern, matching
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.wordnet import Wordnet
from lexfield.notes import Term, note, report
from lexfield.words import Token, normalise, split_tag

BASE_FORM, PATTERN, LOWER_CASE = "base form", "pattern", "lower case"
COMMON = 3.2
"""On the Zipf scale. People misspell few words this often, so one that is commoner is taken as it stands."""
SLIP_RATIO = 1.5
"""A rare string is a slip if a word one edit away is this much commoner on the Zipf scale, or 30 times."""
ATTESTED, BASE_RATIO = 4, 30
"""An inflection is also a noun if SemCor has it as one 4 times, and its base form is at most 30 times as common."""


def read_as_notes(terms: Iterable[Term]) -> list[str]:
    """Return notes on the words that others stand for. Capitals have notes of their own."""
    words: dict[tuple[str, str], list[str]] = {}
    for term in terms:
        words.setdefault((term.typed, str(term.why)), []).append(str(term.word))
    patterns, others = [], []
    for (typed, why), found in words.items():
        if why == PATTERN:
            patterns.append(f"{typed} ({some(found, 4)})")
        elif why == BASE_FORM:
            others.append(f"{typed} as {some(found)}")
        elif why != LOWER_CASE:
            others.append(f"{typed} as {some(found)} ({why})")
    notes = [f"Patterns stand for the words that they match: {some(patterns)}."] if patterns else []
    return notes + ([f"Read {some(others, 20)}."] if others else [])


def find(pairing: Pairing, given: list[str], case: str = "lower") -> list[Term]:
    """Read words that need only a vector, such as an audit's targets. A pattern gives a term for each of its words."""
    typed = expand(given, pairing.space.texts)
    tokens = list(map(pairing.wordnet.token, typed))
    terms = locate(pairing, typed, tokens, case)
    report(terms)
    # No threshold tells the slip plumer from the word waterbed, so only the user can.
    made_up = _made_up(pairing, terms, case)
    if unknown := [word for word in made_up if not is_attested(pairing.wordnet, pairing.wordnet.token(word).text)]:
        note(
            f"Measured as they are spelt, though they are rare and not in {pairing.wordnet.record.short_title}: "
            f"{some(with_suggestions(pairing, unknown), 20)}. A model gives a vector to any string."
        )
    return terms


def _made_up(pairing: Pairing, terms: list[Term], case: str) -> list[str]:
    """Return the typed words that have a vector only because a model embeds any string, and that nothing insists on."""
    space = pairing.space
    if not space.guests.embeds:
        return []
    names = names_among(pairing, [term.typed for term in terms], case)
    guests = (term.typed for term in terms if term.word and term.word not in space.index)
    return [typed for typed in guests if typed not in names and not split_tag(typed)[1]]


def rows(pairing: Pairing, typed: str) -> list[int]:
    """Return the rows of the vocabulary that a typed word names. In a tagged space there may be several."""
    token = pairing.wordnet.token(typed)
    if is_set_apart(pairing, typed):
        return []
    for form in filter(None, (token, stand_in(pairing, token))):
        if found := pairing.space.rows_of(form):
            report([Term(typed, form.text, None if form == token else BASE_FORM)])
            return found
    return []


def expand(given: Iterable[str], vocabulary: Iterable[str]) -> list[str]:
    """Put in the place of each pattern, such as `storm*`, the words of a vocabulary that it matches.

    >>> expand(["rain", "Storm*"], ["stork", "storm", "stormy"])
    ['rain', 'storm', 'stormy']
    """
    listed = list(given)
    if not any(map(is_pattern, listed)):
        return listed
    known = sorted(set(vocabulary))
    matched = {pattern: matching(pattern, known) for pattern in filter(is_pattern, listed)}
    report(Term(pattern, word, PATTERN) for pattern, words in matched.items() for word in words)
    if unmatched := [pattern for pattern, words in matched.items() if not words]:
        note(f"Left out, since they match no word: {some(unmatched, 20)}.")
    return list(dict.fromkeys(found for word in listed for found in matched.get(word, [word])))


def locate(pairing: Pairing, typed: list[str], tokens: list[Token], case: str) -> list[Term]:
    """Find each token's vector: its own, with its capitals in a list of names, or else its base form's."""
    space = pairing.space
    own = space.find(tokens)
    bases = [None if word else stand_in(pairing, token) for word, token in zip(own, tokens, strict=True)]
    lower = [word or (space.find([base])[0] if base else None) for word, base in zip(own, bases, strict=True)]
    # An acronym is itself whatever the rest of its list is, so it has no vote on that.
    voting = [written.lower() if is_set_apart(pairing, written) else written for written in typed]
    cased = casing.keep_capitals(pairing, voting, lower, case)
    names = casing.names_among(pairing, typed, lower, case) if space.guests.embeds else set()
    lowered, terms = casing.lowered(pairing, typed, lower), []
    for written, token, word, base in zip(typed, tokens, cased, bases, strict=True):
        # A model makes a vector of any string. A tag, or a list of names, says that the string is meant.
        is_made_up = space.guests.embeds and word not in space.index and written not in names
        if is_set_apart(pairing, written):
            terms.append(Term(written, space.find([Token(split_tag(written)[0], token.pos)])[0]))
        elif word is None or (is_made_up and not split_tag(written)[1] and is_slip(pairing, token.text)):
            terms.append(Term(written, None))
        elif word != normalise(word):
            terms.append(Term(written, word))
        elif base:
            terms.append(Term(written, word, BASE_FORM))
        else:
            terms.append(Term(written, word, LOWER_CASE if written in lowered else None))
    return terms


def is_set_apart(pairing: Pairing, typed: str) -> bool:
    """Return whether a corpus has this as an acronym, which is a guest of its space and never the lower-case word."""
    return split_tag(typed)[0] in pairing.space.record.facts.get("acronyms", ())


def text_of(pairing: Pairing, word: str) -> str:
    """Return a word of the space without its tag."""
    return split_tag(word)[0] if pairing.space.tagged else word


def names_among(pairing: Pairing, typed: list[str], case: str) -> set[str]:
    """Return the words of a list that are taken for names, whether or not the space has vectors of their own."""
    if case == "lower" or not any(map(casing.spellings_to_try, typed)):
        return set()
    return casing.names_among(pairing, typed, pairing.space.find(list(map(pairing.wordnet.token, typed))), case)


def read_as_names(pairing: Pairing, typed: list[str], case: str) -> set[str]:
    """Return the words of a list that are names in the wordnet too, though they may spell a common word's plural.

    One whose vector is that of the lower-case spelling is the lower-case word in both graphs, unless the user insists
    or the whole list is of names.
    """
    names = names_among(pairing, typed, case)
    if not names or case == "exact" or names.issuperset(typed):
        return names
    return names & casing.with_own_vectors(pairing, typed, pairing.space.find(list(map(pairing.wordnet.token, typed))))


def is_also_a_noun(wordnet: Wordnet, token: Token, base: str) -> bool:
    """Return whether a form such as rose or arms is well attested as a noun. Its vector has both meanings."""
    own = wordnet.uses(Token(token.text, "n")) if token.pos in ("", "n") else 0
    return own >= ATTESTED and BASE_RATIO * own >= wordnet.uses(Token(base, token.pos))


def without_hyphen(wordnet: Wordnet, token: Token) -> Token:
    """Return a word as the tokeniser spells it, for which co-operation and cooperation are one word."""
    if "-" not in token.text:
        return token
    from lexfield.lexicon.language.tokeniser import Tokeniser

    return Token(Tokeniser(wordnet.language).whole(token.text) or token.text, token.pos)


def is_own_word(wordnet: Wordnet, token: Token) -> bool:
    """Return whether the dictionary has a word in its own right. Box may then not stand in for boxing."""
    is_listed = any(token.pos in ("", pos) for pos in wordnet.parts_of_speech(token.text))
    return is_listed and not wordnet.singular(token.text)


def stand_in(pairing: Pairing, token: Token) -> Token | None:
    """Return the base form that may be measured where a space lacks a word."""
    wordnet = pairing.wordnet
    if (whole := without_hyphen(wordnet, token)) != token:
        return whole if pairing.space.find([whole])[0] else stand_in(pairing, whole)
    if (base := wordnet.forms(token)[-1]) != token:
        return None if is_own_word(wordnet, token) and wordnet.parts_of_speech(base.text) else base
    if wordnet.parts_of_speech(token.text) or token.text in wordnet.language.function_words:
        return None
    # The base may be a word that only the space has, as that of smartphones is.
    bases = (Token(base.text, token.pos) for base in wordnet.language.bases(token.text))
    return next((base for base in bases if base.id in pairing.space.index and not wordnet.spelled(base)), None)


def is_slip(pairing: Pairing, text: str) -> bool:
    """Return whether a word, or a word of a phrase, is unknown, rare, and spelt like a far commoner one."""
    wordnet, frequency = pairing.wordnet, pairing.wordnet.language.frequency
    if wordnet.parts_of_speech(text) or wordnet.bases(text) or text in wordnet.language.function_words:
        return False
    if "_" in text:
        return any(is_slip(pairing, word) for word in text.split("_"))
    if frequency(text) >= COMMON:
        return False
    if not frequency(text):
        return bool(spelt_like(text, pairing.known_words))
    return any(frequency(word) > frequency(text) + SLIP_RATIO for word in spelt_like(text, pairing.known_words, 1))


def is_attested(wordnet: Wordnet, text: str) -> bool:
    """Return whether a word is in the dictionary, is common, or is an inflection that is in use. Acress is not."""
    language = wordnet.language
    if wordnet.parts_of_speech(text) or text in language.function_words:
        return True
    if "_" in text:
        return all(is_attested(wordnet, word) for word in text.split("_"))
    if wordnet.bases(text):
        return bool(language.frequency(text)) or not language.has_frequencies
    return language.frequency(text) >= COMMON


def meant(pairing: Pairing, token: Token) -> list[str]:
    """Return what a word that was not found may have meant: its other tags, its base forms, or a near spelling."""
    wordnet = pairing.wordnet
    listed = wordnet.parts_of_speech(token.text)
    if token.pos and listed and token.pos not in listed:
        return [f"{token.text}-{pos}" for pos in listed]
    bases = dict.fromkeys(wordnet.lemma(lemma).text for lemma in wordnet.bases(token.text))
    return list(bases) if bases or listed else spelt_like(token.text, pairing.known_words)


def with_suggestions(pairing: Pairing, missing: list[str]) -> list[str]:
    """Return missing words as a note lists them, as in `docter (doctor?)`."""
    close = {word: meant(pairing, pairing.wordnet.token(word)) for word in missing[:20]}
    return [f"{word} ({' or '.join(close[word])}?)" if close.get(word) else word for word in missing]
