"""The lemmas that a corpus gives, without the marks that its annotators put into them."""

import re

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
