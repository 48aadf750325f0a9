"""Count a dictionary's categories in the documents of a corpus."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from lexfield.analysis.class_rates import unit_means
from lexfield.classes.counting import Counts, count
from lexfield.errors import InputError
from lexfield.lexicon.dictionary import Dictionary
from lexfield.lexicon.language.language import ENGLISH, Language, language
from lexfield.lexicon.language.word_forms import WordForms
from lexfield.library import Library
from lexfield.loaders.corpora import dates
from lexfield.loaders.corpora.corpus import MAX_PERIODS, Account, Corpus
from lexfield.loaders.corpora.forms import pieces
from lexfield.loaders.corpora.metadata import Filter, cells_of, column_named
from lexfield.loaders.corpora.tokens import cut
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.options.classes import ScoreOptions
from lexfield.results.scores import Scores
from lexfield.texts.reading import corpus_of
from lexfield.texts.units import Design, design, metadata_table, units

MAX_ROWS = 10_000_000
"""Documents times categories."""
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_OWN_COLUMNS = ("category", "hits", "words", "rate", "score", "score_rate")


def score(library: Library, options: ScoreOptions) -> Scores:
    notes: list[str] = []
    assert options.dictionary is not None
    listed = read_dictionary(options.dictionary, options.column, options.encoding, notes.append, weights=True)
    corpus, wordnet, spoken = _texts(library, options)
    _check_language(listed, spoken)
    inflected = options.match == "inflected" or (options.match == "auto" and not (listed.liwc or listed.weighted))
    if inflected and options.language and spoken != ENGLISH:
        if options.match == "inflected":
            raise InputError(f"Inflections need a wordnet of {spoken.name}. Load one, and name it with --wordnet.")
        inflected = False
    dictionary = listed
    if listed.liwc:
        dictionary = listed.without(listed.shadowed())
        notes += listed.shadow_notes()
    if inflected:
        dictionary = dictionary.inflected(WordForms(library.wordnet(wordnet)))

    with library.progress.task(f"Counting in {corpus.describe()}"):
        counts, table = _count(dictionary, corpus, spoken, options, notes)
    groups = _groups(table, options, notes)
    names = list(dictionary.categories)
    if empty := int((counts.words == 0).sum()):
        notes.append(f"Documents without a word have no rate, and are left out of the means: {empty:,}.")
    return Scores(
        options,
        corpus.describe(),
        _documents(table, counts, names, listed.weighted),
        _means(groups, counts, names, listed.weighted),
        _top_words(table, counts, options.show),
        groups.unit_name or "document",
        inflected,
        listed.weighted,
        in_order=groups.values is not None or bool(dates.moments(groups.groups)),
        notes=notes,
    )


def _texts(library: Library, options: ScoreOptions) -> tuple[Corpus, str | None, Language]:
    """Return the corpus, the name of its wordnet, and its language."""
    if options.space is not None:
        record = library.space_record(options.space)
        return corpus_of(library, record, options.corpus), options.wordnet or record.wordnet, language(record.language)
    spoken = library.wordnet(options.wordnet).language if options.wordnet else language(options.language or "en")
    return Corpus.of(options), options.wordnet, spoken


def _check_language(dictionary: Dictionary, spoken: Language) -> None:
    """Refuse to look for Chinese or Japanese words in text that will not be divided into words."""
    entries = [entry for entries in dictionary.categories.values() for entry in entries]
    if spoken == ENGLISH and sum(bool(_UNSPACED.search(entry)) for entry in entries) > len(entries) / 2:
        raise InputError("These words are Chinese or Japanese. Say which, with --language zh or --language ja.")


def _count(
    dictionary: Dictionary, corpus: Corpus, spoken: Language, options: ScoreOptions, notes: list[str]
) -> tuple[Counts, pd.DataFrame]:
    """Return the counts, and a row of metadata for each document."""
    # A corpus that was named directly has applied the conditions already.
    account, wanted = Account(), Filter(options.where if options.space else ())
    described: list[tuple[str, dict[str, str], str]] = []

    def documents() -> Iterator[Iterator[str]]:
        for document in corpus.documents(account):
            if not wanted.passes(cells_of(document.id, document.file, document.metadata)):
                continue
            described.append((document.id, document.metadata, document.file))
            if len(described) * len(dictionary.categories) > MAX_ROWS:
                raise InputError(
                    f"Documents times categories come to more than the limit of {MAX_ROWS:,}. Choose documents with "
                    "--where, or one of a .dic's categories with --column."
                )
            yield (piece for passage in document.text() for piece in cut(spoken.segment(passage)))

    counts = count(dictionary, documents(), pieces, options.random_seed)
    wanted.check()
    if not counts.words.any():
        raise InputError(f"{corpus.describe()} has no words.")
    notes += account.notes()
    return counts, metadata_table(*zip(*described, strict=True))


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
