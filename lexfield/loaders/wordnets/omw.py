"""Read a table of the Open Multilingual Wordnet, which gives WordNet 3.0's synsets words in another language."""

import re
from collections.abc import Collection
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.lexicon.language.language import Language, language
from lexfield.loaders.lists.sheets import Row
from lexfield.loaders.text import open_text, refuse_nul
from lexfield.loaders.wordnets.draft import Concept, Draft

SYNSET_ID = re.compile(r"\d{8}-[nvars]", re.IGNORECASE)
MOST_UNKNOWN = 0.05
"""Published tables have a few ids that WordNet 3.0 lacks. With more, the ids are another version's."""


def omw_rows(path: Path, encoding: str | None) -> list[Row]:
    """Split at tabs alone, since the format has no quoting and definitions hold quotation marks."""
    rows = []
    with open_text(path, encoding) as file:
        for line, text in enumerate(file, 1):
            refuse_nul(text, path, line)
            if text.strip():
                rows.append(Row(line, [_unquoted(cell.strip()) for cell in text.strip().lstrip("\ufeff").split("\t")]))
    return rows


def read_omw(path: Path, rows: list[Row], wanted: Language | None, princeton: Collection[str]) -> Draft:
    """Read rows of a synset, a type and a text. `princeton` has WordNet 3.0's synset ids."""
    header = next((row for row in rows[:1] if row.cells[0].startswith("#")), Row(0, []))
    data = [row for row in rows if not row.cells[0].startswith("#")]
    for row in data:
        if len(row.filled) < 3 or not SYNSET_ID.fullmatch(row.cells[0]):
            raise InputError(
                f"{path}, line {row.line}: expected a synset such as 02084071-n, a type such as spa:lemma and a word, "
                "divided by tabs."
            )
    types = {row.cells[1]: _type(path, row) for row in data}
    own = _language(path, header, {named for named, _ in types.values() if named}, wanted)
    title = header.cell(0).lstrip("# ") if len(header.cells) > 1 else ""
    draft = Draft(own, title or path.name, header.cell(3), header.cell(2), form="OMW table", translates=True)
    unknown = []
    for row in data:
        synset, (named, kind) = row.cells[0].lower().replace("-s", "-a"), types[row.cells[1]]
        if named not in (None, own):
            draft.skipped["rows in another language"] += 1
        elif synset not in princeton:
            unknown.append(row)
        else:
            _add(draft, synset, kind, row)
    if len(unknown) > MOST_UNKNOWN * len(data):
        raise InputError(
            f"{path}, line {unknown[0].line}: WordNet 3.0 has no synset {unknown[0].cells[0]}, and lacks those of "
            f"{len(unknown):,} rows in all. A table must use that version's offsets."
        )
    draft.skipped["rows whose synset is not in WordNet 3.0"] = len(unknown)
    return draft


def _add(draft: Draft, synset: str, kind: str, row: Row) -> None:
    concept = draft.concepts.setdefault(synset, Concept(synset[-1], princeton=synset))
    # A definition or an example has its number before it.
    text = " ".join(row.cells[row.filled[-1]].split())
    if kind == "lemma":
        draft.add_sense(row.cells[2], synset)
    elif kind == "def":
        concept.gloss = f"{concept.gloss}; {text}" if concept.gloss else text
    elif kind == "exe":
        concept.examples.append(text)
    else:
        draft.skipped["rows that are no lemma, definition or example"] += 1


def _type(path: Path, row: Row) -> tuple[Language | None, str]:
    """Return the language and the kind in a type such as `spa:lemma` or `lemma`."""
    code, _, kind = row.cells[1].lower().partition(":")
    if not kind or code == "lemma":
        return None, row.cells[1].lower()
    return _named(path, row, code), kind


def _language(path: Path, header: Row, named: set[Language], wanted: Language | None) -> Language:
    if not named and header.cell(1):
        named = {_named(path, header, header.cell(1))}
    names = some(sorted(each.name for each in named))
    if wanted and named and wanted not in named:
        raise InputError(f"{path} is in {names}, not {wanted.name}. Leave out --language.")
    if not wanted and len(named) != 1:
        cause = f"has words in {names}" if named else "does not say which language it is in"
        raise InputError(f"{path} {cause}. Name one with --language.")
    return wanted or named.pop()


def _named(path: Path, row: Row, code: str) -> Language:
    try:
        return language(code)
    except InputError as error:
        raise InputError(f"{path}, line {row.line}: {error}") from error


def _unquoted(cell: str) -> str:
    """Take off the quotation marks that a spreadsheet puts round a cell."""
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', cell) else cell
