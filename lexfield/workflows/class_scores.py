"""Count a dictionary's categories in the documents of a corpus."""

import re
from collections.abc import Iterator
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from lexfield.analysis.class_rates import unit_means
from lexfield.classes.counting import Counts, count, count_tokenised
from lexfield.errors import InputError, some
from lexfield.lexicon.dictionary import Dictionary
from lexfield.lexicon.language.language import ENGLISH, Language, language
from lexfield.lexicon.language.word_forms import WordForms
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.loaders.corpora import dates
from lexfield.loaders.corpora.corpus import MAX_PERIODS, Account, Corpus
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.metadata import Filter, cells_of, column_named, matching
from lexfield.loaders.corpora.source import TrainedOn
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.options.classes import ScoreOptions
from lexfield.results.scores import Scores
from lexfield.texts.reading import corpus_of, text_of
from lexfield.texts.units import Design, design, metadata_table, units

MAX_ROWS = 10_000_000
"""Documents times categories."""
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_OWN_COLUMNS = ("category", "hits", "words", "rate", "score", "score_rate")


def score(library: Library, options: ScoreOptions) -> Scores:
    notes: list[str] = []
    assert options.dictionary is not None
    layout = options.dictionary_layout or options.layout
    listed = read_dictionary(
        options.dictionary, options.column, options.encoding, notes.append, weights=True, layout=layout
    )
    wordnet, spoken = _language(library, options)
    _check_language(listed, spoken)
    inflected = options.match == "inflected" or (options.match == "auto" and not (listed.exact or listed.weighted))
    if inflected and options.language and spoken != ENGLISH:
        if options.match == "inflected":
            raise InputError(f"Inflections need a wordnet of {spoken.name}. Load one, and name it with --wordnet.")
        inflected = False
    dictionary = listed.inflected(WordForms(library.wordnet(wordnet))) if inflected else listed
    if options.space is not None and not _has_copies(library.space_record(options.space)):
        name, counts, table = _count_in_space(library, dictionary, spoken, options)
    else:
        name, counts, table = _count_in_files(library, dictionary, spoken, options, notes)
    if not counts.words.any():
        raise InputError(f"{name} has no words.")
    if counts.overruled:
        taken = some(f"{word} (not {pattern})" for word, pattern in counts.overruled.items())
        notes.append(f"In a .dic a word counts only for its own entry, or else for its longest pattern: {taken}.")
    groups = _groups(table, options, notes)
    names = list(dictionary.categories)
    if empty := int((counts.words == 0).sum()):
        notes.append(f"Documents without a word have no rate, and are left out of the means: {empty:,}.")
    return Scores(
        options,
        name,
        _documents(table, counts, names, listed.weighted),
        _means(groups, counts, names, listed.weighted),
        _top_words(table, counts, options.show),
        groups.unit_name or "document",
        inflected,
        listed.weighted,
        listed.liwc,
        in_order=groups.values is not None or bool(dates.moments(groups.groups)),
        notes=notes,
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


def _has_copies(record: SpaceRecord) -> bool:
    """Return whether training may have left out copies of a text. They count too, so its files must be read again."""
    # A release did not record them, and kept no metadata for them.
    return bool(record.facts.get("copies", not TrainedOn(record).needs_nodes))


def _count_in_space(
    library: Library, dictionary: Dictionary, spoken: Language, options: ScoreOptions
) -> tuple[str, Counts, pd.DataFrame]:
    """Return the corpus's name, the counts, and a row of metadata for each document."""
    pairing = library.pairing(str(options.space))
    record, text = pairing.space.record, text_of(library, pairing, options.corpus)
    chosen = matching(text.documents, options.where)
    _check_size(int(chosen.sum()), dictionary)
    name = Corpus.from_recipe(Path(record.source), record.recipe["reading"]).describe()
    with library.progress.task(f"Counting in {name}"):
        counts = count_tokenised(dictionary, text, chosen, spoken, options.random_seed)
    ids, files, metadata, _ = zip(*compress(text.documents, chosen), strict=True)
    return name, counts, metadata_table(ids, metadata, files)


def _count_in_files(
    library: Library, dictionary: Dictionary, spoken: Language, options: ScoreOptions, notes: list[str]
) -> tuple[str, Counts, pd.DataFrame]:
    """Count as `_count_in_space` does, while the corpus is read a document at a time."""
    if options.space is None:
        corpus, where = Corpus.of(options), list[str]()
    else:
        corpus, where = corpus_of(library, library.space_record(options.space), options.corpus), list(options.where)
    account, described = Account(), list[tuple[str, dict[str, str], str]]()
    wanted = Filter(where, lambda: (cells_of(d.id, d.file, d.metadata) for d in corpus.documents(copies=True)))

    def documents() -> Iterator[Document]:
        for document in corpus.documents(account, copies=True):
            if wanted.passes(cells_of(document.id, document.file, document.metadata)):
                described.append((document.id, document.metadata, document.file))
                _check_size(len(described), dictionary)
                yield document

    with library.progress.task(f"Counting in {corpus.describe()}"):
        counts = count(dictionary, documents(), spoken, options.random_seed)
    wanted.check()
    notes += account.notes()
    if options.space and (copies := library.space_record(options.space).facts.get("copies")):
        notes.append(f"Copies of a text count here, though training, `lines` and `groups` leave them out: {copies:,}.")
    return corpus.describe(), counts, metadata_table(*zip(*described, strict=True)) if described else pd.DataFrame()


def _check_size(documents: int, dictionary: Dictionary) -> None:
    if documents * len(dictionary.categories) > MAX_ROWS:
        raise InputError(
            f"Documents times categories come to more than the limit of {MAX_ROWS:,}. Choose documents with "
            "--where, or one of a .dic's categories with --column."
        )


def _groups(table: pd.DataFrame, options: ScoreOptions, notes: list[str]) -> Design:
    if options.by is None:
        together = np.zeros(len(table), dtype=np.intp)
        return Design(["all"], together, *units(table, together, options.unit, notes))
    if options.period_size and (column := column_named(options.by, list(table.columns))):
        table = table.assign(**{column: _periods(table[column], options.period_size)})
    groups = design(table, options.by, options.unit, notes, split=options.split)
    if len(groups.groups) > MAX_PERIODS:
        raise InputError(
            f"{options.by} has {len(groups.groups):,} values, over the limit of {MAX_PERIODS}. Join them with "
            "--period-size or --split."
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
    metadata = table.rename(columns={name: f"metadata_{name}" for name in _OWN_COLUMNS}).iloc[rows]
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


def _top_words(table: pd.DataFrame, counts: Counts, most: int) -> pd.DataFrame:
    frame = pd.DataFrame(counts.supplies, columns=["category", "word", "hits", "document", "line"])
    frame.insert(3, "share", frame["hits"] / frame.groupby("category")["hits"].transform("sum"))
    frame = frame.groupby("category", sort=False).head(most).reset_index(drop=True)
    return frame.assign(document=table["document"].iloc[frame["document"]].tolist())
