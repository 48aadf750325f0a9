"""What capitals tell: the words that a corpus uses as names, such as its characters', and its acronyms."""

from array import array

import numpy as np

from lexfield.arrays import Integers, Mask
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.forms import Forms
from lexfield.loaders.corpora.splitting import PAUSE
from lexfield.words import Token, is_in_capitals

FEWEST_AS_NAME, FEWEST_AS_ACRONYM = 3, 5
ACRONYM_SHARE = 0.1
"""A word in capitals is set apart if it has this share of the uses that it would be counted with. Emphasis has less."""
_LOWER, _CAPITAL, _UPPER = range(3)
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
    """Counts how each written word stands among its neighbours."""

    def __init__(self, forms: Forms) -> None:
        self._forms, self._language = forms, forms.lemmatiser.language
        self._determiners = frozenset(_DETERMINERS.get(self._language.code, "").split())
        self._traits = array("b")
        self._lean = 0
        """Capitals less lower-case words. In headlines it is positive, and capitals then mean nothing."""
        self._counts = np.zeros((3, 0), dtype=np.int64)
        """Each word's uses as a bare name, as a common word, and in capitals among words that are not."""

    @property
    def mark_names(self) -> bool:
        return self._lean <= 0 and self._language.capitals_mark_names

    @property
    def is_lower(self) -> Mask:
        """Whether each written word starts with no capital."""
        return np.asarray(self._known_traits()[0] == _LOWER)

    def count(self, words: Integers, run_places: Integers) -> Mask:
        """Count a block of written words and marks, and return which of them are written as names are."""
        case, is_determiner, is_short, in_capitals, has_small = self._known_traits()
        cases, determiner = case[words], is_determiner.view(bool)[words]
        capital = (cases == _CAPITAL) & ~determiner
        inside = np.r_[False, words > PAUSE][:-1]
        # The stop in Mr. Brown ends no sentence.
        inside[2:] |= (words[1:-1] == PAUSE) & capital[:-2] & is_short.view(bool)[words[:-2]]
        before_capitals = np.maximum.accumulate(np.where(capital, 0, np.arange(len(words))))
        common = np.where(capital, determiner[before_capitals], cases == _LOWER)
        as_name = capital & ~common & inside
        # In Lady Temple, the title is no evidence either way.
        bare = as_name & ~np.r_[capital, False][1:]
        self._lean += int(capital[inside].sum() - (cases[inside] == _LOWER).sum())
        apart = _standing_out(in_capitals.view(bool)[words], has_small.view(bool)[words], run_places)
        seen = np.array([np.bincount(words[kind], minlength=len(case)) for kind in (bare, inside & common, apart)])
        seen[:, : self._counts.shape[1]] += self._counts
        self._counts = seen
        # The moon of Ki-moon is a part of the name.
        as_name[1:] |= as_name[:-1] & (run_places[1:] == run_places[:-1])
        return np.asarray(as_name)

    def names(self, lemmas: list[Token], lemma_of: Integers, wordnet: Wordnet) -> Mask:
        """Return, for each lemma, whether it is an acronym, or a bare capitalised word more often than a common one."""
        acronyms = np.array([is_in_capitals(lemma.text) for lemma in lemmas])
        if not self.mark_names:
            return acronyms
        lemma_of = lemma_of[: self._counts.shape[1]]
        # A plural with a capital, as in Member States, is not a name.
        plain = np.array([text == lemmas[lemma].text for text, lemma in zip(self._forms.texts, lemma_of, strict=False)])
        bare, common = (np.bincount(lemma_of, row, len(lemmas)) for row in (self._counts[0] * plain, self._counts[1]))
        content = np.array([lemma.text not in self._language.function_words and bool(lemma.text) for lemma in lemmas])
        names: Mask = content & (bare > common) & (bare >= FEWEST_AS_NAME)
        for number in np.flatnonzero(names):
            # English and African have their capitals in the dictionary too.
            rows = wordnet.spelled(lemmas[number])
            names[number] = not any(wordnet.proper[row] and wordnet.lemma(row).pos == "a" for row in rows)
        return np.asarray(names | acronyms)

    def acronyms(self, uses: Integers, wordnet: Wordnet) -> list[str]:
        """Return the words in capitals that would be mistaken for another word, as AIDS for aid and SALT for salt.

        `uses` has an entry for each written word. NATO is not among them, since it has no other word to be told from.
        """
        (lemmas, lemma_of), spelt, found = self._forms.lemmas(), self._forms.spelt(), set()
        totals, in_lower_case = (np.bincount(lemma_of, each) for each in (uses, uses * self.is_lower))
        for word in np.flatnonzero(self._counts[2] >= FEWEST_AS_ACRONYM).tolist():
            number = lemma_of[word]
            lemma = lemmas[number]
            is_ordinary = (
                lemma.text in self._language.function_words or not wordnet.proper[wordnet.spelled(lemma)].all()
            )
            is_mistaken = lemma.text != self._forms.texts[word] or (is_ordinary and in_lower_case[number] > 0)
            if is_mistaken and self._counts[2, word] >= ACRONYM_SHARE * totals[number]:
                found.add(spelt[word])
        return sorted(found)

    def _known_traits(self) -> Integers:
        """Return five rows, with a column for each written word."""
        known = len(self._traits) // 5
        for word, form in zip(self._forms.spelt(known), self._forms.texts[known:], strict=True):
            case = _LOWER if not word[:1].isupper() else _UPPER if word.isupper() else _CAPITAL
            self._traits.extend(
                (case, form in self._determiners, len(form) <= 3, is_in_capitals(word), word != word.upper())
            )
        return np.array(self._traits, dtype=np.int8).reshape(-1, 5).T.copy()


def _standing_out(in_capitals: Mask, has_small: Mask, run_places: Integers) -> Integers:
    """Return the places of the words in capitals that have ordinary text beside them, and are in no headline.

    Neighbours are whole runs, so that HIV does not hide the AIDS of HIV/AIDS.
    """
    places = np.flatnonzero(in_capitals)
    # With a spare entry at the end, which also serves as the neighbour before the first.
    ordinary, shouted = np.zeros((2, run_places.max(initial=0) + 2), dtype=bool)
    ordinary[run_places[has_small]] = True
    shouted[run_places[places]] = True
    shouted &= ~ordinary
    sides = np.array([run_places[places] - 1, run_places[places] + 1])
    return np.asarray(places[ordinary[sides].any(axis=0) & ~shouted[sides].any(axis=0)])
