"""Review files: candidates to answer yes or no to, kept in a table that the user also writes in.

Each row that Lexfield adds carries a checksum of its cells. A row that still matches it, and has no answer, may make
way for a new candidate. Every other row is the user's, and stays.
"""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.loaders.lists.review_table import CHECK, ReviewTable, plain
from lexfield.loaders.lists.sheets import Row, unguarded
from lexfield.words import normalise

MEMBER = "typed_member"
_YES = "yes y x 1 1.0 1,0 true t + ✓ ✔ ja oui si sí wahr vrai"
_NO = "no n 0 0.0 0,0 false f - nein non falsch faux"
ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


class Review(ReviewTable):
    """Words, each with its answer under `keep`."""

    COLUMNS = ("word", "keep")
    TEXT_COLUMNS = ("word", "category", "nearest_member", "gloss", "line")
    GUARDED_AGAIN = ("word", "nearest_member")

    def answers(self, category: str | None = None) -> dict[str, bool]:
        """Return each answered word in normal form. For a list of several categories, name the one that is meant."""
        answers: dict[str, bool] = {}
        for row in self.rows:
            word, answer = normalise(self.cell(row, "word")), self.answer(row)
            if answer is None or not self._is_in(row, category):
                continue
            if answers.setdefault(word, answer) != answer:
                raise self.sheet.error(row, f"{word!r} has both a yes and a no. Keep one.")
        return answers

    def members(self) -> list[str]:
        """Return the typed members that the answers were given for, if the file has them."""
        return [self.cell(row, "word") for row in self.rows if ANSWERS.get(self.cell(row, MEMBER).lower())]

    def check_categories(self, names: list[str]) -> None:
        """Refuse an answer that belongs to none of these categories, which would otherwise go unheard."""
        for row in self.rows:
            if self.answer(row) is not None and not any(self._is_in(row, name) for name in names):
                word = self.cell(row, "word")
                raise self.sheet.error(row, f"the answer for {word!r} needs one of {some(names)} under `category`.")

    def answer(self, row: Row) -> bool | None:
        word, answer = self.cell(row, "word"), self.cell(row, "keep")
        if answer and (answer.lower() not in ANSWERS or not normalise(word)):
            raise self.sheet.error(
                row, f"the answer {answer!r} for {word!r} is unclear. Write yes or no beside a word."
            )
        return ANSWERS.get(answer.lower())

    def rows_of(self, word: str, category: str | None) -> list[Row]:
        spelt = normalise(word)
        return [row for row in self.rows if normalise(self.cell(row, "word")) == spelt and self._is_in(row, category)]

    def is_untouched(self, row: Row) -> bool:
        return self.cell(row, CHECK) == self._checksum(row)

    def seal(self, row: Row) -> None:
        """Mark a row as Lexfield's own."""
        self.put(row, CHECK, self._checksum(row))

    def _is_in(self, row: Row, category: str | None) -> bool:
        return category is None or normalise(self.cell(row, "category")) == normalise(category)

    def _checksum(self, row: Row) -> str:
        """Sum up what a row says, whatever a spreadsheet does to its numbers, quotes and the order of its columns."""
        named = ((normalise(self.header.cell(column)), unguarded(row.cells[column])) for column in row.filled)
        said = sorted((name, plain(text)) for name, text in named if name != CHECK)
        # The letter keeps a spreadsheet from taking it for a number.
        return "k" + hashlib.sha256(repr(said).encode()).hexdigest()[:8]


def read_review(path: Path, encoding: str | None = None) -> Review:
    """Return what a review file holds. One that does not exist yet is empty."""
    return Review.read(path, encoding)


def record_answer(
    path: Path, word: str, keep: bool | None, category: str | None = None, encoding: str | None = None
) -> None:
    """Answer yes or no for one word, or take its answer back with None. Threads and processes take turns."""
    if not normalise(word):
        raise InputError("An answer needs a word.")
    with Review.editing(path, encoding) as review:
        named = {"word": " ".join(word.split())} | ({} if category is None else {"category": category})
        review.add_columns(list(named))
        rows = review.rows_of(word, category)
        if not rows and keep is not None:
            rows = [review.add_row(named)]
        for row in rows:
            review.put(row, "keep", {True: "yes", False: "no", None: ""}[keep])


def record_members(path: Path, words: Sequence[str], encoding: str | None = None) -> list[str]:
    """Mark a list's members, so that its review can be opened again without them. A mark is no answer.

    A file that has members which this list lacks is another list's. It keeps its own, which are returned.
    """
    unmarked = {normalise(word): " ".join(word.split()) for word in words}
    with Review.editing(path, encoding) as review:
        if not unmarked.keys() >= set(map(normalise, review.members())):
            return review.members()
        review.add_columns([MEMBER])
        for row in review.rows:
            if unmarked.pop(normalise(review.cell(row, "word")), None):
                review.put(row, MEMBER, "yes")
        for word in unmarked.values():
            review.add_row({"word": word, MEMBER: "yes"})
    return []


def offer_candidates(
    path: Path,
    candidates: Sequence[Mapping[str, str | float | None]],
    by_category: bool = False,
    encoding: str | None = None,
) -> int:
    """Put candidates in place of the untouched ones, and return how many were not in a row of the user's already."""
    with Review.editing(path, encoding) as review:
        review.rows = [row for row in review.rows if not review.is_untouched(row)]
        # Once the file has its checksums, a missing column is one that the user has deleted.
        if review.header.find([CHECK]) is None:
            review.add_columns([*(candidates[0] if candidates else []), CHECK])
        names = ["word", "category"] if by_category else ["word"]
        review.add_columns(names)
        listed = {tuple(normalise(review.cell(row, name)) for name in names) for row in review.rows}
        fresh = [given for given in candidates if tuple(normalise(str(given[name])) for name in names) not in listed]
        for given in fresh:
            cells = {name: review.as_cell(value, encoding) for name, value in given.items()}
            if cells["word"] != " ".join(str(given["word"]).split()):
                raise InputError(f"{given['word']!r} cannot be written to {path} in {encoding}. Save it as UTF-8.")
            review.seal(review.add_row(cells))
    return len(fresh)
