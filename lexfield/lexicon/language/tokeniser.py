"""The one way in which text becomes words, for training, for concordances and for counting.

It depends on the language alone, and on no wordnet, so that every command finds the same words in the same text.
"""

import re
import unicodedata
from dataclasses import dataclass

import regex

from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.words import lower, normalise, spelling

BROKEN = "-\u00ad"
"""Stands in a word that a hyphen broke at a line's end, where the hyphen may or may not belong to the word."""
PUNCTUATION = ""
"""Stands among the words for punctuation, an address or a handle. No phrase spans it."""
COMMON, ATTESTED = 1e-6, 1e-7
"""The share of a language's words from which a spelling is established, and from which it is no mere slip."""
_ADDRESS = re.compile(
    r"""
    (?:(?i:https?|ftp)://|\bwww\.)\S*
    | (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+          # An e-mail address. Spanish amig@s is none.
    | (?<!\w)@\w+
    | (?<![\w.-])[\w-]+(?:\.[\w-]+)*\.(?:[a-z]{2,3}/\S*|(?:com|org|net|edu|gov)\b)
    """,
    re.VERBOSE,
)
_DASH = re.compile(r"--+|[\u2013-\u2015]")
_WORD = r"[\p{L}\p{N}_]\w*(?:'\w+)*"
_PIECE = regex.compile(rf"({_WORD}(?:-\0?{_WORD})*)|[^\w\p{{Pd}}' ]+")
"""A word with any hyphens in it, or else punctuation. A hyphen at a line's end has a NUL after it."""
_ELIDED = re.compile(r"(?i)([cdjlmnst]|qu|un|[dn]ell|[ds]?[au]ll)'(\w\w.*)")
"""The articles and pronouns that French, Catalan and Italian elide. They turn up in texts of other languages too."""
_PREFIXES = frozenset(("co", "de", "inter", "multi", "non", "pre", "re", "sub"))
_TOLD_BY_HYPHEN = re.compile(
    r"co-ops?$|re-(?:cover|creat|collect|count|dress|form(?!ul|at)|fus|leas|mark(?!et)|pair|press|sent|serv|sign|solv"
    r"|sort|treat)"
)
"""English words whose hyphen tells them from another word: to re-sign is not to resign."""


@dataclass(frozen=True)
class Tokeniser:
    """Finds the words in a run, which is what stands between two spaces."""

    language: Language

    def words(self, run: str) -> list[str]:
        """Return the words as they are written, with PUNCTUATION for whatever else stands between them.

        >>> Tokeniser(ENGLISH).words("(Co-operation/self-esteem)")
        ['', 'Cooperation', '', 'self', 'esteem', '']
        """
        # Most runs are one plain word, perhaps before a comma or a full stop.
        if run.isascii() and (word := run.rstrip(",.;:")).isalnum():
            return [word] if word == run else [word, PUNCTUATION]
        if not run.isascii():
            run = unicodedata.normalize("NFKC", run.replace(BROKEN, "-\0")).replace("\u02bc", "'")
            # Spaces that are not ASCII, such as the one that does not break, are still within the run.
            run = " ".join(map(spelling, run.split()))
        if "@" in run or "." in run.rstrip(".,'\"") or "://" in run:
            run = _ADDRESS.sub(",", run)
        words: list[str] = []
        for piece in _PIECE.findall(_DASH.sub(",", run)):
            for word in self._at_hyphens(piece) if "-" in piece else [piece]:
                words += self._at_apostrophes(word.strip("_"))
        return words or [PUNCTUATION]

    def whole(self, word: str) -> str:
        """Return a token that a tagger has cut out already. It stays one word, whatever is in it."""
        if not any(map(str.isalnum, word)) or _ADDRESS.fullmatch(word):
            return PUNCTUATION
        word = spelling(word)
        return word.replace("-", "") if "-" in word and self._is_solid(lower(word).split("-")) else word

    def divide(self, phrase: str) -> list[str]:
        """Return the words of a typed word or phrase in lower case, with PUNCTUATION where it has any."""
        runs = self.language.segment(normalise(phrase).replace("_", " ")).split()
        return [word for run in runs for word in self.words(run)]

    def readings(self, phrase: str) -> list[list[str]]:
        """Return each sequence of words that a typed word or phrase may have become in a text.

        >>> Tokeniser(ENGLISH).readings("peace keeping")
        [['peace', 'keeping'], ['peacekeeping'], ['peace_keeping'], ['peace-keeping']]
        """
        typed = normalise(phrase)
        found = [self.divide(typed)]
        parts = [word for word in self.divide(typed.replace("-", "_")) if word]
        # A hyphen and a space stand for each other, but "may be" is not maybe, nor "to day" today.
        if len(parts) > 1 and parts[0] not in self.language.function_words:
            found += [parts, ["".join(parts)]] if self._is_solid(parts) else [parts]
        # A text may come with its phrases joined, and a tagged text keeps its hyphens.
        found += [[typed], [typed.replace("_", "-")]]
        readings = dict.fromkeys(tuple(word for word in words if word) for words in found)
        return [list(words) for words in readings if words]

    def _at_hyphens(self, piece: str) -> list[str]:
        """Divide a word at its hyphens, unless it is usually written without them or a line's end broke it."""
        whole = piece.replace("\0", "").split("-")
        if self._is_solid([*map(lower, whole[:-1]), without_possessive(lower(whole[-1]))]):
            return ["".join(whole)]
        parts: list[str] = []
        for part in piece.split("-"):
            if part.startswith("\0") and self._is_one_word(lower(parts[-1]), without_possessive(lower(part[1:]))):
                parts[-1] += part[1:]
            else:
                parts.append(part.removeprefix("\0"))
        return parts

    def _is_solid(self, parts: list[str]) -> bool:
        """Return whether English also writes these as one word, as it does co-operation, to-day and cease-fire."""
        solid = "".join(parts)
        if self.language != ENGLISH or not solid.isalpha() or _TOLD_BY_HYPHEN.match("-".join(parts)):
            return False
        # Stammering and spelling out, as in I-I and h-o-m-e, make no word.
        if any(len(part) == 1 and part not in "ae" for part in parts) or len(parts[-1]) == 1:
            return False
        shares = self.language.shares
        share = max(shares.get(word, 0) for word in (solid, *(base.text for base in self.language.bases(solid))))
        return share >= COMMON or (share > 0 and parts[0] in _PREFIXES)

    def _is_one_word(self, first: str, second: str) -> bool:
        """Return whether the halves round a line's end are one word, as govern-ment is and well-known is not."""
        shares, function_words = self.language.shares, self.language.function_words
        halves_are_words = all(
            half in function_words or (len(half) > 2 and shares.get(half, 0) >= COMMON) for half in (first, second)
        )
        return shares.get(first + second, 0) >= ATTESTED or not halves_are_words

    def _at_apostrophes(self, word: str) -> list[str]:
        if "'" not in word or lower(word) in self.language.function_words:
            return [word]
        if elided := _ELIDED.fullmatch(word):
            return [elided[1], elided[2]]
        # English contracts two function words. Outside the Latin script an apostrophe is a letter.
        if self.language == ENGLISH or word[0] >= "\u0370" or lower(word) in self.language.shares:
            return [word]
        return [word] if word.endswith("'s") else word.split("'")


def without_possessive(word: str) -> str:
    return word[:-2] if word.endswith(("'s", "'S")) else word
