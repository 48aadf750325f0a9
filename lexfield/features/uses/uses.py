"""In which senses is a word used, and how often?"""

from pathlib import Path

import numpy as np
import pandas as pd

from lexfield import defaults
from lexfield.analysis import drawing
from lexfield.analysis.sense_shares import Stratum, cohens_kappa, lines_to_halve, shares
from lexfield.arrays import Integers
from lexfield.corpus.concordance import absence, absent_from, uses_in
from lexfield.corpus.grouping import Grouping, by_column, by_period
from lexfield.corpus.periods import spaces_named
from lexfield.corpus.reading import texts_of
from lexfield.corpus.samples import TooFewUnits
from lexfield.corpus.texts import Texts
from lexfield.errors import InputError, MissingWords, some, spelt_like
from lexfield.features.uses.coding import Coding, review
from lexfield.features.uses.population import Population
from lexfield.features.uses.use_kinds import first_look
from lexfield.features.uses.use_points import MOST_READ, Views
from lexfield.features.uses.use_shares import Estimator, GroupTest, RandomLines
from lexfield.features.uses.uses_result import CoderAgreement, SenseShares, WordUses
from lexfield.files import exporting
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import senses_of_word
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.corpora.metadata import matching
from lexfield.loaders.models.repository import Repository
from lexfield.notes import note
from lexfield.options.text_options import NO_MODEL, UsesOptions
from lexfield.output.tables import to_csv

FEWEST_RANDOM = 10
"""Shares are given once this many random lines are coded, or all of a rarer word's."""


def uses(library: Library, options: UsesOptions) -> WordUses:
    pairings = spaces_named(library, options.space, options.series, options.wordnet)
    texts, wordnet = texts_of(library, pairings, options.corpus, bool(options.series)), pairings[-1].wordnet
    grouping = _grouping(texts, options)
    population = _population(texts, pairings, grouping, options)
    model = _model(options, wordnet)
    coding = review(population, options) if options.review else Coding(population.draw(options.random_seed))
    if options.export and not coding.senses:
        raise InputError(f"--export needs labels. Fill in `sense` in {options.review}, and run this again.")
    views = Views.for_spaces([each.space for each in pairings], population, model, library.progress)
    points = views.read(np.sort(drawing.in_turn(coding.draw.by_group, MOST_READ)))
    random = RandomLines.of(population, coding)
    estimator = Estimator(population, coding, random, points.uses, views.extended(points, random.needed))
    names = grouping.counted.groups if grouping else []
    counted = len(random.coded_among(random.used))
    enough = counted >= min(FEWEST_RANDOM, len(coding.draw.whole))
    _remark_on_coding(coding, random)
    if options.export:
        note(_export(estimator, views, names, options))
    return WordUses(
        options=options,
        space=pairings[-1].space.record,
        model=model.name if model else None,
        uses=len(coding.draw.whole),
        read=len(points.uses),
        groups=_groups(names, coding, random),
        unit=grouping.counted.unit_name if grouping else None,
        kinds=first_look(views, points, wordnet.language, options.kinds),
        dictionary=_dictionary(wordnet, options.word),
        coding=coding,
        random=counted,
        estimate=_estimate(estimator, grouping, options) if enough else None,
        agreement=_agreement(coding.twice) if coding.twice else None,
    )


def _grouping(texts: Texts, options: UsesOptions) -> Grouping | None:
    if options.series:
        return by_period(texts, options, list(options.where))
    if not options.by:
        return None
    grouping = by_column(texts, options, False)
    if grouping.design.values is not None:
        note(f"{options.by} has many values, so it was cut in the middle. --split chooses where.")
    return grouping


def _population(texts: Texts, pairings: list[Pairing], grouping: Grouping | None, options: UsesOptions) -> Population:
    wordnet = pairings[-1].wordnet
    if absent := absent_from(texts, wordnet, [options.word, *options.excepted]):
        raise MissingWords(" ".join(absence(*each) for each in absent.items()), absent)
    found = uses_in(texts, wordnet, [options.word])
    of_documents = grouping.counted.group if grouping else np.where(matching(texts.documents, options.where), 0, -1)
    group = of_documents[texts.document_at(found.first)]
    if options.excepted:
        group[~np.isin(found.first, found.without(uses_in(texts, wordnet, options.excepted)).first)] = -1
    if (group < 0).all():
        raise InputError(f"The options leave out all {len(found):,} uses of {options.word!r}.")
    periods = [each.space.record.period or "" for each in pairings]
    return Population(texts, found, group, len(grouping.counted.groups) if grouping else 1, periods)


def _model(options: UsesOptions, wordnet: Wordnet) -> Repository | None:
    name = str(options.model or (defaults.MODEL if wordnet.language.code == "en" else NO_MODEL))
    return None if name.lower() == NO_MODEL else Repository.find(name)


def _dictionary(wordnet: Wordnet, word: str) -> dict[str, str]:
    return senses_of_word(wordnet, word) or senses_of_word(wordnet, wordnet.inflected_from(wordnet.token(word)) or word)


def _groups(names: list[str], coding: Coding, random: RandomLines) -> pd.DataFrame:
    sizes = zip(names, map(len, coding.draw.by_group), map(len, map(random.coded_among, random.by_group)), strict=False)
    return pd.DataFrame(sizes, columns=["name", "uses", "random"])


def _remark_on_coding(coding: Coding, random: RandomLines) -> None:
    counted = len(random.coded_among(random.used))
    if passed_over := len(random.used) - counted:
        note(
            f"Lines of the random sample that have no label: {passed_over:,}. They could be of any sense, so the "
            "intervals are wider. Code them, as `unclear` if need be. --sample writes any that the file lacks."
        )
    if others := len(coding.coded) - counted:
        note(
            f"Coded lines that only train the classifier: {others:,}. They were picked, or come after lines with no "
            "label, or were drawn with another --by, --series, --where or --except."
        )
    counts = np.bincount(coding.labels)
    for place, sense in enumerate(coding.senses):
        is_numbered = any(map(str.isdigit, sense))
        if counts[place] == 1 and not is_numbered and (close := spelt_like(sense, coding.senses[:place], 1)[:1]):
            note(f"One line is coded {sense!r}, which counts as a sense of its own. Is it {some(close)}?")


def _estimate(estimator: Estimator, grouping: Grouping | None, options: UsesOptions) -> SenseShares:
    senses, test = estimator.coding.senses, None

    def rows(group: str | None, strata: list[Stratum]) -> pd.DataFrame:
        found, labels = shares(strata), np.concatenate([each.labels for each in strata])
        coded = np.bincount(labels[labels >= 0], minlength=len(senses))
        return pd.DataFrame({"sense": senses, "group": group, **vars(found), "coded": coded})

    tables = [rows(None, estimator.whole).sort_values("share", ascending=False, kind="stable")]
    if grouping:
        order, names = tables[0].index, grouping.counted.groups
        tables += [rows(names[group], [stratum]).loc[order] for group, stratum in estimator.groups.items()]
        test = _test(estimator, grouping, options) if len(senses) > 1 else None
    tables[0] = tables[0].assign(p_adjusted=pd.Series(test.p_adjusted) if test else np.nan)
    accuracy, baseline = estimator.accuracy()
    return SenseShares(pd.concat(tables, ignore_index=True), accuracy, baseline, lines_to_halve(estimator.whole), test)


def _test(estimator: Estimator, grouping: Grouping, options: UsesOptions) -> GroupTest | None:
    try:
        return estimator.test(grouping, options.permutations, options.random_seed)
    except TooFewUnits as error:
        note(f"The groups were not tested. {error.cause} Only groups with a coded random line count.")
        return None


def _agreement(pairs: list[tuple[str, str]]) -> CoderAgreement:
    return CoderAgreement(len(pairs), sum(one == other for one, other in pairs) / len(pairs), cohens_kappa(pairs))


def _export(estimator: Estimator, views: Views, groups: list[str], options: UsesOptions) -> str:
    """Write every use. Its label is not under `sense`, so that the file cannot be mistaken for a review file."""
    path, everything = Path(str(options.export)), np.sort(estimator.coding.draw.whole)
    if path.exists() and any(path.samefile(each) for each in [Path(str(options.review)), *options.inputs().values()]):
        raise InputError(f"--export would overwrite {path}, which this command reads. Choose another file.")
    with exporting(path, replace=options.replace) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        for start in range(0, len(everything), MOST_READ):
            table = to_csv(_labelled(estimator, views, everything[start : start + MOST_READ], groups))
            file.write(table.partition("\n")[2] if start else table)
    return f"Wrote {len(everything):,} uses to {path}. Count senses from the shares, and not from its labels."


def _labelled(estimator: Estimator, views: Views, chosen: Integers, groups: list[str]) -> pd.DataFrame:
    population, points, labels = estimator.population, estimator.points, estimator.random.labels[chosen]
    is_read = np.isin(chosen, points.uses)
    rows = np.zeros((len(chosen), points.rows.shape[1]))
    rows[is_read] = points.of(chosen[is_read])
    if not is_read.all():
        rows[~is_read] = points.projection.points(views.of(chosen[~is_read]))
    guessed = estimator.classifier.scores(rows).argmax(axis=1)
    lines = [vars(population.line(use)) for use in chosen.tolist()]
    return pd.DataFrame(lines, columns=["document", "position", "left", "word", "right"]).assign(
        group=[groups[group] for group in population.group[chosen]] if groups else None,
        label=[estimator.coding.senses[label] for label in np.where(labels >= 0, labels, guessed)],
        source=np.where(labels >= 0, "coded", "model-labelled"),
    )
