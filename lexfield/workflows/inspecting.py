"""Show how a file would be read, without loading it."""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from lexfield.errors import InputError
from lexfield.lexicon.language.language import Language, language
from lexfield.lexicon.language.tokeniser import Tokeniser
from lexfield.loaders.cells import is_missing
from lexfield.loaders.corpora.corpus import Account, Corpus
from lexfield.loaders.corpora.document import Document, excerpt
from lexfield.loaders.corpora.tags import split_tagged
from lexfield.loaders.text import open_text, without_pointer
from lexfield.options.inspecting import InspectOptions
from lexfield.results.inspection import Column, Inspection, LeftOut

MOST_DOCUMENTS = 5_000
MOST_CHARACTERS = 1_000_000
"""Reading stops at either, so that the answer comes at once."""


def inspect(options: InspectOptions) -> Inspection:
    if options.corpus is not None:
        return _inspect_corpus(options)
    from lexfield.workflows.inspect_sources import inspect_dictionary, inspect_lexicon, inspect_vectors

    if options.dictionary is not None:
        return inspect_dictionary(options)
    return inspect_vectors(options) if options.lexicon is None else inspect_lexicon(options)


def _inspect_corpus(options: InspectOptions) -> Inspection:
    corpus, account = Corpus.of(options), Account()
    try:
        documents, sampled = _sample(corpus, account)
    except InputError as error:
        raise InputError(without_pointer(error) + _beginning(account.file, corpus.encoding)) from error
    words = _WordCounts(language(options.language or "en"))
    lengths = [words.in_document(document) for document in documents]
    files = len({document.file for document in documents})
    findings = [
        f"Read as {account.kinds()}.",
        f"Files: {files:,}. Documents: {len(documents):,}. Words: {sum(lengths):,}.",
    ]
    if sampled:
        whole = ", but the columns of --metadata are shown whole" if account.table else ""
        findings.append(f"The corpus is large, so only its start was read. These counts are of that sample{whole}.")
    columns = _columns([document.metadata for document in documents], options.show)
    if sampled and account.table:
        columns |= _columns(list(account.table.rows.values()), options.show)
    omissions = account.omissions
    return Inspection(
        corpus.describe(),
        ", ".join(account.layouts),
        " ".join(dict.fromkeys(account.layouts.values())),
        findings,
        documents=len(documents),
        words=sum(lengths),
        columns=list(columns.values()),
        first=[_shown(document, length) for document, length in zip(documents[: options.show], lengths, strict=False)],
        left_out=[LeftOut(what, times, omissions.examples[what]) for what, times in omissions.times.most_common()],
        sampled=sampled,
        notes=[remark for remark in account.remarks if remark not in omissions.notes()],
    )


def _sample(corpus: Corpus, account: Account) -> tuple[list[Document], bool]:
    """Return the first documents, and whether there are more."""
    documents: list[Document] = []
    size = 0
    for document in corpus.documents(account, copies=True):
        if len(documents) == MOST_DOCUMENTS or size > MOST_CHARACTERS:
            return documents, True
        documents.append(document)
        size += sum(map(len, document.passages))
    return documents, False


def _beginning(file: Path | None, encoding: str | None) -> str:
    """Return a refused file's first lines, from which a layout can be written. Not every file is text."""
    if file is not None:
        with suppress(InputError), open_text(file, encoding) as opened:
            lines = islice(filter(str.strip, opened.read(20_000).split("\n")), 12)
            shown = "".join(f"\n    {excerpt(line.replace(chr(9), ' <tab> '), 110)}" for line in lines)
            return f"\n{file.name} begins:{shown}" if shown and "\0" not in shown else ""
    return ""


class _WordCounts(dict[str, int]):
    """The number of words in each run of characters, as `load` and `classes score` count them."""

    def __init__(self, spoken: Language) -> None:
        self._tokeniser = Tokeniser(spoken)

    def __missing__(self, run: str) -> int:
        self[run] = sum(map(bool, self._tokeniser.words(run)))
        return self[run]

    def in_document(self, document: Document) -> int:
        text = " ".join(document.passages)
        if document.tagged:
            return sum(bool(self._tokeniser.whole(split_tagged(run).word)) for run in text.split())
        return sum(map(self.__getitem__, self._tokeniser.language.segment(text).split()))


def _columns(rows: list[dict[str, str]], shown: int) -> dict[str, Column]:
    cells: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        for name, cell in row.items():
            cells[name][cell] += 1
    for own in cells.values():
        if is_missing("NA", own):
            del own["NA"]
    commonest = {name: [cell for cell, _ in own.most_common(shown)] for name, own in cells.items() if own}
    return {name: Column(name, len(cells[name]), values) for name, values in commonest.items()}


def _shown(document: Document, words: int) -> dict[str, Any]:
    text = excerpt(" ".join(islice(document.text(), 50)), 200)
    row = {"document": document.id, "words": words, "metadata": document.metadata, "text": text}
    if document.tagged:
        tokens = map(split_tagged, islice((run for passage in document.passages for run in passage.split()), 12))
        row["lemmas"] = " ".join((lemma or word) + (f"-{pos}" if pos else "") for word, lemma, pos in tokens)
    return row
