"""CoNLL-U, and CoNLL-U Plus, which names its own columns."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from lexfield.errors import InputError
from lexfield.loaders.corpora.document import Document, filled
from lexfield.loaders.corpora.plain_text import Lines
from lexfield.loaders.corpora.tags import glued, true_lemma
from lexfield.loaders.corpora.tagsets import NO_TAGS, Family
from lexfield.loaders.corpora.vertical import token_rows

_COLUMNS = ("id", "form", "lemma", "upos", "xpos")
_OWN_COLUMNS = re.compile(r"# *global\.columns *= *(.+)")
_OF_SENTENCES = re.compile(r"sent_id|text(_.*)?|newpar.*|newdoc.*|translit|global\..*")


def is_treebank(opening: list[str]) -> bool:
    rows = token_rows(opening)
    is_plus = bool(opening and _OWN_COLUMNS.match(opening[0]))
    return is_plus or sum(len(row) == 10 and row[0][:1].isdigit() for row in rows) > len(rows) / 2


def treebank_documents(
    path: Path,
    name: str,
    opening: list[str],
    lines: Lines,
    family_for: Callable[[list[str]], Family],
    lemma_of: Callable[[str, str], str] = true_lemma,
) -> Iterator[Document]:
    """Yield a document for each `# newdoc`, with the comments beside it as metadata."""
    from conllu.exceptions import ParseException
    from conllu.parser import parse_sentences, parse_token_and_metadata

    own_columns = _OWN_COLUMNS.match(opening[0]) if opening else None
    columns = tuple(own_columns[1].lower().split()) if own_columns else _COLUMNS
    if "form" not in columns:
        raise InputError(f"{path}, line 1: its columns have no FORM, so it has no words.")
    rows = [dict(zip(columns, row, strict=False)) for row in token_rows(opening)]
    universal = [row["upos"] for row in rows if row.get("upos", "_") != "_"]
    tags = universal or [row.get("xpos", "_") for row in rows]
    family = family_for(tags)
    tagged = family != NO_TAGS or any(row.get("lemma", "_") != "_" for row in rows)
    last = 0

    def checked() -> Iterator[str]:
        nonlocal last
        for last, line in lines:
            if line.strip() and not line.startswith("#") and line.count("\t") < len(columns) - 1:
                count = len(columns) if own_columns else "ten"
                raise InputError(f"{path}, line {last}: CoNLL-U needs {count} columns, with tabs between them.")
            yield line

    def run(token: dict[str, str]) -> str:
        word, lemma = token["form"], token.get("lemma", "")
        tag = token["upos"] if token.get("upos", "_") != "_" else token.get("xpos") or "_"
        return glued(word, lemma_of(word, lemma), family.universal(tag))

    document = Document(name, [], tagged=tagged)
    for block in parse_sentences(checked()):  # type: ignore[arg-type]
        try:
            sentence = parse_token_and_metadata(block, fields=columns)
        except ParseException as error:
            raise InputError(f"{path}, in the sentence before line {last}: {error}") from error
        comments = sentence.metadata
        if any(key.startswith("newdoc") for key in comments):
            yield document
            given = comments.get("newdoc id") or comments.get("newdoc_id") or f"{name}:{last}"
            own = {re.sub(r"^(meta::|newdoc[ _])", "", key): value for key, value in comments.items()}
            metadata = filled({key: value for key, value in own.items() if not _OF_SENTENCES.fullmatch(key)})
            document = Document(given, [], metadata, tagged=tagged, line=last)
        # A comment that changes within a document is of its sentences.
        for key in [key for key, value in filled(comments).items() if document.metadata.get(key, value) != value]:
            del document.metadata[key]
        # Ranges and decimals are contractions and elided words, whose parts have lines of their own.
        words = [token for token in sentence if isinstance(token.get("id", 0), int)]
        document.passages.append(" ".join(run(token) if tagged else token["form"] for token in words))
    yield document
