"""Tell the words that a corpus uses mostly as names, such as its characters', from their capitals."""

import numpy as np

from lexfield.arrays import Integers, Mask
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.forms import CAPITAL, LOWER, Forms
from lexfield.loaders.corpora.wording import PAUSE

FEWEST_USES = 3
_DETERMINERS = {
    "en": "the a an this my our your his its their every each",
    "es": "el la los las un una del al su mi nuestro nuestra",
    "fr": "le la les l un une du au mon ma son sa notre",
    "it": "il lo la l gli le un una del della al alla",
    "nl": "de het een mijn onze",
    "pt": "o os as um uma do da seu sua",
}
"""What stands before an institution or an office with a capital, as in the Government, but not before a name."""


class Capitals:
    """Counts how each form is written in the middle of a sentence."""

    def __init__(self, wordnet: Wordnet, forms: Forms) -> None:
        self._wordnet, self._forms = wordnet, forms
        self._determiners = frozenset(_DETERMINERS.get(wordnet.language.code, "").split())
        self._is_determiner, self._is_short = bytearray(), bytearray()
        self._lean = 0
        """Capitals less lower-case words. In headlines it is positive, and capitals then mean nothing."""
        self._counts = np.zeros((2, 0), dtype=np.int64)

    def count(self, numbers: Integers, cases: Integers) -> None:
        texts = self._forms.texts
        self._is_determiner.extend(text in self._determiners for text in texts[len(self._is_determiner) :])
        self._is_short.extend(len(text) <= 3 for text in texts[len(self._is_short) :])
        determiner = np.frombuffer(self._is_determiner, dtype=bool)[numbers]
        capital = (cases == CAPITAL) & ~determiner
        inside = np.r_[False, numbers > PAUSE][:-1]
        # The stop in Mr. Brown ends no sentence.
        inside[2:] |= (numbers[1:-1] == PAUSE) & capital[:-2] & np.frombuffer(self._is_short, dtype=bool)[numbers[:-2]]
        before_capitals = np.maximum.accumulate(np.where(capital, 0, np.arange(len(numbers))))
        common = np.where(capital, determiner[before_capitals], cases == LOWER)
        # In Lady Temple, the title is no evidence either way.
        bare = capital & ~common & ~np.r_[capital, False][1:]
        self._lean += int(capital[inside].sum() - (cases[inside] == LOWER).sum())
        seen = np.array([np.bincount(numbers[inside & kind], minlength=len(texts)) for kind in (bare, common)])
        seen[:, : self._counts.shape[1]] += self._counts
        self._counts = seen

    def names(self) -> Mask:
        """Return, for each lemma, whether it is a bare capitalised word more often than an ordinary one."""
        lemmas, wordnet = list(self._forms.lemmas), self._wordnet
        size = self._counts.shape[1]
        lemma_of = np.array(self._forms.lemma_of[:size], dtype=int)
        # A plural with a capital, as in Member States, is not a name.
        plain = np.array([text == lemmas[lemma].text for text, lemma in zip(self._forms.texts, lemma_of, strict=False)])
        bare, common = (np.bincount(lemma_of, row, len(lemmas)) for row in (self._counts[0] * plain, self._counts[1]))
        content = np.array([lemma.text not in wordnet.language.function_words and bool(lemma.text) for lemma in lemmas])
        if self._lean > 0 or not wordnet.language.capitals_mark_names:
            return np.zeros(len(lemmas), dtype=bool)
        names: Mask = content & (bare > common) & (bare >= FEWEST_USES)
        for number in np.flatnonzero(names):
            # English and African have their capitals in the dictionary too.
            rows = wordnet.spelled(lemmas[number])
            names[number] = not any(wordnet.proper[row] and wordnet.lemma(row).pos == "a" for row in rows)
        return names
