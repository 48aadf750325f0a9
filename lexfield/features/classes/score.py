"""Count a dictionary's categories in the documents of a corpus."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexfield.analysis.class_rates import unit_means
from lexfield.arrays import Integers
from lexfield.columns import keys
from lexfield.corpus.matcher import Matcher
from lexfield.corpus.reading import text_of
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import Design, design, metadata_table, units
from lexfield.errors import InputError, some
from lexfield.features.classes.counting import Counts, count
from lexfield.features.classes.score_result import DOCUMENT_COLUMNS, Scores
from lexfield.lexicon.dictionary import Dictionary
from lexfield.lexicon.language.language import ENGLISH, Language, language
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.corpora import dates
from lexfield.loaders.corpora.corpus import Corpus, ReadingLog
from lexfield.loaders.corpora.document import Description, Document
from lexfield.loaders.corpora.forms import Lemmatiser
from lexfield.loaders.corpora.metadata import column_named, matching
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.tokens import tokenise
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.notes import note
from lexfield.options.list_options import ScoreOptions
from lexfield.store import spaces
from lexfield.words import is_in_capitals, normalise

MAX_ROWS = 10_000_000
"""Documents times categories."""
MAX_GROUPS = 5_000
COMMON_IN_ENGLISH = 1e-5
"""The share of English words from which one that WordNet lacks is English, and no quotation from another language."""
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


class _Counted(NamedTuple):
    """A corpus's name and its text, and the documents that count, each with the row of its text."""

    name: str
    texts: Texts
    rows: Integers
    documents: list[Description]


def score(library: Library, options: ScoreOptions) -> Scores:
    assert options.dictionary is not None
    layout = options.dictionary_layout or options.layout
    listed = read_dictionary(options.dictionary, options.column, options.encoding, weights=True, layout=layout)
    wordnet_name, spoken = _language(library, options)
    _check_language(listed, spoken)
    inflected = options.match == "inflected" or (options.match == "auto" and not (listed.exact or listed.weighted))
    if inflected and options.language and spoken != ENGLISH:
        if options.match == "inflected":
            raise InputError(f"Inflections need a wordnet of {spoken.name}. Load one, and name it with --wordnet.")
        inflected = False
    wordnet = library.wordnet(wordnet_name) if inflected else None
    if options.space is None:
        name, texts, rows, documents = _in_files(library, Lemmatiser(spoken, wordnet), listed, options)
    else:
        name, texts, rows, documents = _in_space(library, options)
    _check_size(len(rows), listed)
    if not texts.lengths[rows].any():
        raise InputError(f"{name} has no words.")
    (text,) = texts.parts
    if wordnet and not (options.space or options.wordnet or options.language) and not _is_english(text, wordnet):
        note(
            "The text does not look English, so no inflections were counted. For those, load a wordnet of its "
            "language, and name it with --wordnet."
        )
        wordnet = None
    if wordnet and not spoken.has_lemmatiser and not _has_inflections(text):
        note(f"Lexfield has no lemmatiser for {spoken.name}. List each form, or use a pattern such as word*.")
        wordnet = None
    dictionary, inflected = _without_mere_capitals(listed, text, spoken), wordnet is not None
    with library.progress.task(f"Counting in {name}"):
        counts = count(dictionary, texts, Matcher(text, spoken, wordnet), rows, options.show, options.random_seed)
    table = metadata_table(*zip(*((each.id, each.metadata, each.file) for each in documents), strict=True))
    if counts.overruled:
        taken = some(f"{word} (not {pattern})" for word, pattern in counts.overruled.items())
        note(f"In a .dic a word counts only for its own entry, or else for its longest pattern: {taken}.")
    groups = _groups(table, options)
    names = list(dictionary.categories)
    if empty := int((counts.words == 0).sum()):
        note(f"Documents without a word have no rate, and are left out of the means: {empty:,}.")
    return Scores(
        options,
        name,
        _documents(table, counts, names, listed.weighted),
        _means(groups, counts, names, listed.weighted),
        _top_words(table, counts, names),
        groups.unit_name or "document",
        inflected,
        listed.weighted,
        listed.liwc,
        in_order=groups.values is not None or bool(dates.moments(groups.groups)),
    )


def _language(library: Library, options: ScoreOptions) -> tuple[str | None, Language]:
    """Return the name of the texts' wordnet, and their language."""
    if options.space is not None:
        record = library.space_record(options.space)
        return options.wordnet or record.wordnet, language(record.language)
    spoken = library.wordnet(options.wordnet).language if options.wordnet else language(options.language or "en")
    return options.wordnet, spoken


def _check_language(dictionary: Dictionary, spoken: Language) -> None:
    """Refuse to look for Chinese or Japanese words in text that will not be divided into words."""
    entries = [entry for entries in dictionary.categories.values() for entry in entries]
    if spoken == ENGLISH and sum(bool(_UNSPACED.search(entry)) for entry in entries) > len(entries) / 2:
        raise InputError("These words are Chinese or Japanese. Say which, with --language zh or --language ja.")


def _is_english(text: Tokenised, wordnet: Wordnet) -> bool:
    """Return whether most of the commonest words' uses are of words that English has."""
    commonest = np.argsort(-text.counts, kind="stable")[:500]
    words = [text.texts[number].lower() for number in commonest]
    known = [
        wordnet.language.shares.get(word, 0) >= COMMON_IN_ENGLISH or wordnet.parts_of_speech(word) for word in words
    ]
    is_word = np.array([word.isalpha() for word in words])
    return bool(
        text.counts[commonest] @ (is_word & np.array(list(map(bool, known)))) * 2 >= text.counts[commonest] @ is_word
    )


def _has_inflections(text: Tokenised) -> bool:
    """Return whether any word has a lemma other than itself, as a tagged text or a wordnet's own forms can give."""
    return any(
        form != text.texts[lemma].lower() for form, lemma in zip(text.forms, text.lemma_of.tolist(), strict=True)
    )


def _without_mere_capitals(dictionary: Dictionary, text: Tokenised, spoken: Language) -> Dictionary:
    """Put in lower case a dictionary that writes all of its ordinary words in capitals, as some publishers do.

    A list of acronyms, such as UN, WHO and AIDS, is told from it by how the text writes most of its entries.
    """
    entries = {entry for own in dictionary.categories.values() for entry in own}
    if len(entries) < 2 or any(entry != entry.upper() for entry in entries):
        return dictionary
    totals, votes = text.written_bags.sum(axis=0), 0
    for entry in entries:
        words = text.with_form(normalise(entry))
        votes += np.sign(sum(-totals[word] if text.written[word].isupper() else totals[word] for word in words))
    if votes < 0 or not any(map(is_in_capitals, entries)):
        return dictionary
    note("Every entry is in capitals, so letter case was ignored.")
    lowered = {
        name: {spoken.lower(entry): weight for entry, weight in own.items()}
        for name, own in dictionary.categories.items()
    }
    return replace(dictionary, categories=lowered)


def _in_space(library: Library, options: ScoreOptions) -> _Counted:
    record = library.space_record(str(options.space))
    texts = text_of(library, record, options.corpus)
    documents, rows = list(texts.documents), list(range(len(texts.documents)))
    copies = spaces.read_copies(library.database, record)
    if copies:
        places = np.setdiff1d(np.arange(len(rows) + len(copies)), [copy.place for copy in copies])
        documents += [Description(copy.id, copy.file, copy.metadata, documents[copy.original].cut) for copy in copies]
        rows += [copy.original for copy in copies]
        order = np.argsort([*places, *(copy.place for copy in copies)])
        documents, rows = [documents[each] for each in order], [rows[each] for each in order]
        note(f"Copies of a text count here, though training, `lines` and `groups` leave them out: {len(copies):,}.")
    elif left_out := record.facts.get("copies"):
        note(f"Copies of a text are left out, since their metadata was not stored: {left_out:,}.")
    chosen = matching(documents, options.where)
    name = Corpus.from_recipe(Path(record.source), record.recipe["reading"]).describe()
    return _Counted(name, texts, np.array(rows)[chosen], list(compress(documents, chosen)))


def _in_files(library: Library, lemmatiser: Lemmatiser, dictionary: Dictionary, options: ScoreOptions) -> _Counted:
    corpus, account = Corpus.of(options), ReadingLog()

    def documents() -> Iterator[Document]:
        for document in corpus.documents(account, copies=True):
            _check_size(account.documents, dictionary)
            yield document

    with library.progress.task(f"Reading {corpus.describe()}"):
        reading = tokenise(documents(), lemmatiser)
    note(*account.notes())
    texts = Texts.of(reading)
    return _Counted(corpus.describe(), texts, np.arange(len(reading.documents)), reading.documents)


def _check_size(documents: int, dictionary: Dictionary) -> None:
    if documents * len(dictionary.categories) > MAX_ROWS:
        raise InputError(
            f"Documents times categories come to more than the limit of {MAX_ROWS:,}. Choose documents with "
            "--where, or one of a .dic's categories with --column."
        )


def _groups(table: pd.DataFrame, options: ScoreOptions) -> Design:
    if options.by is None:
        together = np.zeros(len(table), dtype=np.intp)
        return Design(["all"], together, *units(table, together, options.unit))
    if options.period_size and (column := column_named(options.by, list(table.columns))):
        table = table.assign(**{column: _periods(table[column], options.period_size)})
    groups = design(table, options.by, options.unit, split=options.split, tested=False)
    if len(groups.groups) > MAX_GROUPS:
        raise InputError(
            f"{options.by} has {len(groups.groups):,} values, over the limit of {MAX_GROUPS:,}. Join them with "
            "--period-size or --split, or choose some with --where."
        )
    return groups


def _periods(cells: pd.Series, size: int) -> pd.Series:
    periods = {}
    for cell in (cell for cell in cells.dropna().unique() if not dates.is_unknown(cell)):
        try:
            periods[cell] = dates.period_of(cell, size)
        except ValueError as error:
            raise InputError(f"The {cells.name} {cell!r} {error}.") from error
    dates.check_centuries(set(periods.values()))
    return cells.map(periods)


def _documents(table: pd.DataFrame, counts: Counts, names: list[str], weighted: bool) -> pd.DataFrame:
    rows = np.repeat(np.arange(len(table)), len(names))
    metadata = table.rename(
        columns={name: f"metadata_{name}" for name in keys(DOCUMENT_COLUMNS) if name != "document"}
    ).iloc[rows]
    words = counts.words[rows]
    frame = pd.DataFrame({"category": names * len(table), "hits": counts.hits.ravel(), "words": words})
    frame["rate"] = frame["hits"] / np.where(words, words, np.nan)
    if weighted:
        frame["score"] = counts.scores.ravel()
        frame["score_rate"] = frame["score"] / np.where(words, words, np.nan)
    metadata = metadata.reset_index(drop=True)
    return pd.concat([metadata.pop("document"), frame, metadata], axis=1)


def _means(groups: Design, counts: Counts, names: list[str], weighted: bool) -> pd.DataFrame:
    frames = []
    for place, name in enumerate(groups.groups):
        own = groups.group == place
        words, unit = counts.words[own], groups.unit[own]
        rates = unit_means(counts.hits[own], words, unit)
        columns = {"group": name, "category": names, "documents": int(np.count_nonzero(words)), "units": rates.units}
        columns |= {"hits": counts.hits[own].sum(axis=0), "words": int(words.sum())}
        columns |= {"rate": rates.mean, "low": rates.low.clip(0, 1), "high": rates.high.clip(0, 1)}
        if weighted:
            scores = unit_means(counts.scores[own], words, unit)
            columns |= {"score_rate": scores.mean, "score_low": scores.low, "score_high": scores.high}
        frames.append(pd.DataFrame(columns))
    return pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)


def _top_words(table: pd.DataFrame, counts: Counts, names: list[str]) -> pd.DataFrame:
    frame = pd.DataFrame(counts.top_words, columns=["category", "word", "hits", "document", "line"])
    frame.insert(
        3, "share", frame["hits"] / frame["category"].map(dict(zip(names, counts.hits.sum(axis=0), strict=True)))
    )
    return frame.assign(document=table["document"].iloc[frame["document"]].tolist())
