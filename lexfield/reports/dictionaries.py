"""A dictionary as a file to publish, and its candidates as a file to review."""

import pandas as pd

from lexfield.reports.tables import cell, join_csv, records, to_csv
from lexfield.words import normalise


def export_text(words: list[str], category: str, suffix: str) -> str:
    """Return the words as CSV, as a LIWC dictionary of one category, or one a line.

    >>> export_text(["joy", "high_spirits"], "glad", ".dic").splitlines()
    ['%', '1\\tglad', '%', 'high spirits\\t1', 'joy\\t1']
    """
    texts = [word.replace("_", " ").strip() or word for word in words]
    if suffix == ".csv":
        return to_csv(pd.DataFrame({"word": texts, "category": category}))
    if suffix == ".dic":
        # A lone percent sign would close LIWC's header, and a name ends at a space.
        entries = "".join(f"{text}\t1\n" for text in sorted(texts) if text != "%")
        return f"%\n1\t{'_'.join(category.split())}\n%\n{entries}"
    return "".join(f"{text}\n" for text in texts)


def review_text(
    above: list[list[str]], header: list[str], kept: list[list[str]], candidates: pd.DataFrame, delimiter: str
) -> str:
    """Return a review file: the user's rows as they were, and then the new candidates under the user's columns."""
    fresh = []
    for candidate in records(candidates):
        cells = {name: cell(value, digits=4) for name, value in candidate.items()}
        if delimiter == ";":
            cells["score"] = cells["score"].replace(".", ",")
        if cells["word"].startswith("#"):
            cells["word"] = f"'{cells['word']}"
        fresh.append([cells.get(normalise(name), "") for name in header])
    # A spreadsheet may have dropped the apostrophe that kept a word from being a formula.
    worded = [place for place, name in enumerate(header) if normalise(name) in ("word", "nearest_member", "gloss")]
    old = [[cell(text) if place in worded else text for place, text in enumerate(row)] for row in kept]
    return join_csv([*above, header, *old, *fresh], delimiter)
