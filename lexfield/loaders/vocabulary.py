"""Choose which of a source's words make up a space."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lexfield.arrays import Floats
from lexfield.lexicon.terms import is_also_a_noun
from lexfield.lexicon.vectors import Tally, Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders import unlisted
from lexfield.loaders.vectors.vector_rows import UNWANTED, Wanted
from lexfield.words import CONTENT_POS, Token, normalise, parse_token

VERSION = 2
"""Raise this when the same source would give another default vocabulary."""
UNLISTED_SHARE = 0.1
"""At most this share of a default vocabulary are words that the wordnet lacks."""
RESERVE_ROWS = 50_000
"""A source's first rows are kept for guests even where WordNet lacks them, as it does most names."""
_ROMAN = re.compile(r"c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_UNKNOWN = "not a noun, verb or adjective in WordNet"


@dataclass(frozen=True, eq=False)
class Selection:
    """A space's words in id order, the vectors kept for guests, and an account of every row."""

    words: Vectors
    frequency: Floats
    reserve: Vectors
    tally: Tally
    absent: list[str]
    """Words of a given vocabulary that the source lacks."""


def wanted_rows(wordnet: Wordnet, vocabulary: list[str] | None) -> Wanted:
    """Return the test of whether a row may become a word or a guest."""
    known = wordnet.texts() | wordnet.language.function_words
    known |= {text for word in vocabulary or [] for text in (normalise(word), parse_token(word).text)}
    return lambda text, row: row < RESERVE_ROWS or text in known


def model_words(wordnet: Wordnet, size: int | None, vocabulary: list[str] | None) -> list[str]:
    """Return the words to ask a model for, since it has no list of its own."""
    if vocabulary is not None:
        return sorted({parse_token(word).text for word in vocabulary})
    texts = wordnet.texts()
    # Phrases take long to look up and are seldom common enough, so they come in only when single words run out.
    single = {text for text in texts if text.isalnum()}
    words: list[str] = []
    for group in (single, texts - single):
        by_frequency = (
            sorted(group, key=lambda text: (-wordnet.language.frequency(text), text))
            if size is None or len(words) < size
            else []
        )
        allowed = (text for text in by_frequency if not left_out(Token(text), wordnet))
        words += islice(allowed, None if size is None else size - len(words))
    return words + unlisted.for_model(wordnet, words)


def left_out(token: Token, wordnet: Wordnet) -> str | None:
    """Return why a word is not in a default vocabulary, or None if it may be."""
    if wordnet.language.function_words.issuperset(re.split("[-_]", token.text)):
        return "function word"
    lemmas = wordnet.spelled(token) if token.pos in ("", *CONTENT_POS) else []
    if not lemmas:
        return "inflection" if wordnet.bases(token.text) and not token.pos else _UNKNOWN
    if sum(map(str.isalpha, token.text)) < wordnet.language.shortest_word or _ROMAN.fullmatch(token.text):
        return "under three letters, or a numeral"
    if wordnet.is_name(token):
        return "proper name"
    base = wordnet.inflected_from(token)
    return "inflection" if base and not is_also_a_noun(wordnet, token, base) else None


def select(vectors: Vectors, wordnet: Wordnet, size: int | None, vocabulary: list[str] | None) -> Selection:
    """Take the most frequent words that pass the filters, or that a vocabulary names."""
    skipped = Counter(vectors.tally.skipped)
    unnamed = _UNKNOWN if vocabulary is None else "not in the vocabulary given"
    skipped[unnamed] += skipped.pop(UNWANTED, 0)
    absent: list[str] = []
    if vocabulary is None:
        reasons = [left_out(token, wordnet) for token in vectors.tokens]
        for reason, marked in (("proper name", vectors.names), ("phrase", vectors.phrases)):
            for row in [] if marked is None else np.flatnonzero(marked).tolist():
                reasons[row] = reason
    else:
        named, absent = _named(vectors.tokens, vocabulary)
        reasons = [None if row in named else unnamed for row in range(len(vectors))]
    lacking = [row for row, reason in enumerate(reasons) if reason == _UNKNOWN and vocabulary is None]
    welcome = unlisted.content_words(
        vectors, lacking, [row for row, reason in enumerate(reasons) if not reason], wordnet
    )
    for row in welcome:
        reasons[row] = None
    skipped.update(reason for reason in reasons if reason)
    rows = [row for row, reason in enumerate(reasons) if not reason]
    if vectors.shares is None:
        frequency = {row: wordnet.language.frequency(vectors.tokens[row].text) for row in rows}
    else:
        scale = np.round(np.log10(np.maximum(vectors.shares * 1e9, 1)), 6)
        frequency = {row: float(scale[row]) for row in rows}
    # With no frequencies at all, the order of the file is the best guess at them.
    has_order = vectors.shares is not None or wordnet.language.has_frequencies
    ordered = sorted(rows, key=lambda row: (-frequency[row], vectors.tokens[row].id)) if has_order else rows
    room = int(UNLISTED_SHARE * min(size or len(rows), len(rows)))
    surplus = set([row for row in ordered if row in welcome][room:])
    chosen = [row for row in ordered if row not in surplus][:size]
    chosen.sort(key=lambda row: vectors.tokens[row].id)
    skipped[f"rarer than the {len(chosen):,} kept"] += len(rows) - len(chosen)
    return Selection(
        words=vectors.take(chosen),
        frequency=np.array([frequency[row] for row in chosen]),
        reserve=vectors.take(sorted(set(range(len(vectors))) - set(chosen))),
        tally=Tally(vectors.tally.read, +skipped, vectors.tally.unit),
        absent=absent,
    )


def _named(tokens: list[Token], vocabulary: list[str]) -> tuple[set[int], list[str]]:
    """Match names to rows: `dog` names all of its tags, and `dog-n` names the untagged word if that is all there is."""
    rows: dict[str, list[int]] = {}
    for row, token in enumerate(tokens):
        for name in {token.id, token.text}:
            rows.setdefault(name, []).append(row)
    untagged = {token.text: [row] for row, token in enumerate(tokens) if not token.pos}
    named: set[int] = set()
    absent = []
    for word in dict.fromkeys(vocabulary):
        token = parse_token(word)
        found = rows.get(normalise(word)) or rows.get(token.id) or untagged.get(token.text)
        named.update(found or [])
        if not found:
            absent.append(word)
    return named, absent
