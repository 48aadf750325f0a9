"""Tags and lemmas as a corpus gives them: Universal, Penn, Brown, CLAWS, TreeTagger and STTS."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexfield.words import OTHER_POS, TAGS

_GLUE = "\x01"
"""Joins the word, lemma and tag of a format that has a column for each."""
_INLINE = re.compile(r"(.+)(?:[_|/]([A-Za-z][A-Za-z0-9$*+:@%-]{0,15}|[^\w\s]{1,2})|-([nvar]))", re.DOTALL)
_FAMILIES = re.compile(
    r"(?P<n>NN|NP|NE$|NOM$|NAM$|NC$|N$|SUBST)|(?P<v>V(?!M))|(?P<a>JJ|AJ|ADJ)|(?P<r>RB|RR|AV|ADV)", re.IGNORECASE
)


class Tagged(NamedTuple):
    word: str
    lemma: str
    """Empty unless the corpus gives it."""
    pos: str


def part_of_speech(tag: str) -> str:
    """Return n, v, a, r or x.

    >>> [part_of_speech(tag) for tag in ("NOUN", "VVD", "nns-tl", "AJ0", "AT0")]
    ['n', 'v', 'n', 'a', 'x']
    """
    family = _FAMILIES.match(tag)
    return TAGS.get(tag) or (str(family.lastgroup) if family else OTHER_POS)


def glued(word: str, lemma: str, tag: str) -> str:
    """Return one token of a columned format as one run of characters."""
    return _GLUE.join("_".join(part.split()) for part in (word, "" if lemma in ("_", "<unknown>") else lemma, tag))


def is_glued(run: str) -> bool:
    return _GLUE in run


def inline_tag(run: str) -> tuple[str, str]:
    """Return the word and the tag of a run such as dog_NN or dog-n. Without a tag, that is empty."""
    match = _INLINE.fullmatch(run)
    return (match[1], match[2] or match[3]) if match else (run, "")


@lru_cache(1 << 16)
def split_tagged(run: str) -> Tagged:
    """Take a run of a tagged text apart. Its part of speech is empty only where the corpus gives lemmas alone."""
    if run.count(_GLUE) == 2:
        word, lemma, tag = run.split(_GLUE)
        return Tagged(word, lemma, tag and part_of_speech(tag))
    match = _INLINE.fullmatch(run)
    return Tagged(match[1], "", match[3] or part_of_speech(match[2])) if match else Tagged(run, "", OTHER_POS)


def untagged(passage: str) -> str:
    return " ".join(split_tagged(run).word for run in passage.split())


_JOINT = re.compile(r"(?<=[^\W_])[#_](?=[^\W_])")


def true_lemma(word: str, lemma: str) -> str:
    """Join the parts of a compound, which treebanks divide by # or _. The word shows what links them.

    >>> true_lemma("staatsbezoeken", "staat_bezoek"), true_lemma("belt", "op_bellen")
    ('staatsbezoek', 'opbellen')
    >>> true_lemma("New York", "New_York")
    'New_York'
    """
    if ("#" not in lemma and "_" not in lemma) or re.search(r"[#_ ]", word):
        return lemma
    *first, last = _JOINT.split(lemma)
    before, form = "".join(first), word.lower()
    if first and form[:2] == before[:2].lower():
        for length in range(len(last), 1, -1):
            if (place := form.find(last[:length].lower(), max(len(before) - 2, 1))) > 0:
                return form[:place] + last
    return before + last
