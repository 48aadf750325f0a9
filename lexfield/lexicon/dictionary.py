"""A dictionary, as content analysis uses the word: named categories of words, phrases and patterns."""

import fnmatch
import re
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from lexfield.errors import InputError, did_you_mean, some
from lexfield.words import normalise


@dataclass(frozen=True)
class Dictionary:
    categories: dict[str, dict[str, float]]
    """Each category's entries, as they are written, with their weights."""
    weighted: bool = False
    """Whether the file gave weights. If not, each is 1."""
    liwc: bool = False
    """Whether it came from a file of LIWC's, in which a word goes to the one entry that fits it most closely."""
    has_names: bool = True
    """Whether the file named its categories. A plain list is named after its file."""
    exact: bool = False
    """Whether its format spells out every form that is to count, so that no inflections are to be added."""

    def named(self, name: str) -> str:
        """Return a category's own spelling of its name."""
        for category in self.categories:
            if normalise(category) == normalise(name):
                return category
        hint = did_you_mean(name, self.categories)
        raise InputError(f"There is no category {name!r}.{hint} Choose from: {some(self.categories, 20)}.")

    def inflected(self, forms_of: Callable[[str], Iterable[str]]) -> "Dictionary":
        """Return the dictionary with each entry's inflections. One that is listed already keeps its own weight."""
        categories = {}
        for category, entries in self.categories.items():
            words = (entry for entry in entries if not is_pattern(entry))
            forms = [(form.replace("_", " "), entries[word]) for word in words for form in forms_of(normalise(word))]
            listed = set(map(normalise, entries))
            categories[category] = entries | {form: weight for form, weight in forms if normalise(form) not in listed}
        return replace(self, categories=categories)

    def with_patterns_inherited(self) -> "Dictionary":
        """Return the dictionary with each entry also in the categories of the patterns that match it.

        In a .dic a word goes to one entry only, which must then carry all of its categories.

        >>> Dictionary({"conflict": {"war*": 1}, "weather": {"warm": 1}}).with_patterns_inherited().categories
        {'conflict': {'war*': 1, 'warm': 1}, 'weather': {'warm': 1}}
        """
        listed = sorted({normalise(entry) for entries in self.categories.values() for entry in entries})
        categories = {}
        for category, entries in self.categories.items():
            own = set(map(normalise, entries))
            inherited = {
                found: weight
                for pattern, weight in entries.items()
                if is_pattern(pattern)
                for found in matching(pattern, listed)
                if found not in own
            }
            categories[category] = entries | inherited
        return replace(self, categories=categories)


def is_pattern(entry: str) -> bool:
    """Return whether an entry has a star for any letters, or a question mark for one within a word.

    >>> [is_pattern(entry) for entry in ("storm*", "*ness", "wom?n", ":*", "what?")]
    [True, True, True, False, False]
    """
    return ("*" in entry or "?" in entry) and bool(re.search(r"[^\W_]\*|[*?][^\W_]", entry))


def matching(pattern: str, ordered: list[str]) -> list[str]:
    """Return the words of a sorted list that a pattern matches. A star does not reach over to a phrase's next word.

    >>> matching("Wom*n", ["woman", "womb", "women", "women_and_men"])
    ['woman', 'women']
    """
    text = normalise(pattern)
    stem = re.split("[*?]", text)[0]
    start, end = bisect_left(ordered, stem), bisect_left(ordered, stem + chr(sys.maxunicode))
    # A bracket is not special, so it is written as a set of one character.
    fits = re.compile(fnmatch.translate(text.replace("[", "[[]"))).match
    return [word for word in ordered[start:end] if word.count("_") == text.count("_") and fits(word)]
