"""How `groups` and `timeline` tell their test, and the words that passed it."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from lexfield.analysis.permutation_tests import ALPHA, FALSE_DISCOVERIES
from lexfield.corpus.any_word import LEFT_OUT_COLLOCATES, Baseline
from lexfield.corpus.group_tests import GroupDifference
from lexfield.errors import some
from lexfield.features.groups.shared_parts import TestedWords
from lexfield.lexicon.seeds import Seed
from lexfield.output.collocate_text import TOLD, held_still, unit_count
from lexfield.output.phrasing import p_text, seed_names

TOLD_LEADS = 5


def verdict(result: TestedWords, claim: str, controls: Sequence[str], do: str = "do") -> str:
    """Return a claim with its p and its size, beside what other words give. `do` is that verb in the claim's tense."""
    test, baseline = result.test, result.baseline
    assert test is not None
    beside = ""
    if baseline and test.p_value <= ALPHA:
        beside = f", as most words {do}" if baseline.share_significant > 0.5 else f", but no more than many words {do}"
        beside = f", more than most words {do}" if baseline.is_unusual else beside
    facts = f"{unit_count(test.sample, test.design.unit_name)}, {p_text(test.p_value)}{held_still(controls)}"
    told = f"{claim}{beside} ({facts})."
    if test.size is None:
        return told
    size, low, high = test.size
    told += f" The size is {size:.2f} ({low:.2f} to {high:.2f}), where 0 is no difference and 1 nothing in common."
    if baseline is None:
        return f"{told} The texts have too few other words of like frequency to say whether that is unusual."
    others = "words" if len(result.searched) == 1 else "sets of words"
    larger = f"{baseline.share_larger:.0%} are" if baseline.share_larger else "none is"
    return (
        f"{told} For {baseline.words} other {others} of like frequency the median is {baseline.median:.2f}, and "
        f"{larger} larger."
    )


def judged(seeds: list[Seed]) -> str:
    return f"Judged by the words near {'it' if len(seeds) == 1 else 'them'}, {seed_names(seeds)}"


def word_lines(result: TestedWords, most: int) -> list[str]:
    """Name the words that differ, by side and by whether that is particular to the seeds, and then the leads."""
    passed, leads = result.of_kind("differs"), result.of_kind("lead")
    lists: dict[tuple[bool, str], list[str]] = {}
    for side, row in zip(result.sides(passed), passed.to_dict("records"), strict=True):
        lists.setdefault((row["particular"] is False, side), []).append(_counted(row, *result.compared(row["group"])))
    scopes = {False: ", near the seeds in particular", True: ", in the whole text too"} if result.seeds else {False: ""}
    told = [f"{side}{scopes[general]}: {some(words, min(most, TOLD))}." for (general, side), words in lists.items()]
    if len(leads) and len(passed) < TOLD:
        each = (_lead(result, *both) for both in zip(result.directions(leads), leads.to_dict("records"), strict=True))
        opening = f"Weaker leads, at a false discovery rate of {FALSE_DISCOVERIES:.0%}, in uses per 1,000 words"
        told.append(f"{opening}: {some(each, TOLD_LEADS)}.")
    return told if len(passed) else [_no_word(result), *told]


def _no_word(result: TestedWords) -> str:
    tried = int((result.tried["measure"] == "rate").sum())
    if result.p_value is None or result.p_value > ALPHA:
        return f"No word differs, of the {tried:,} that were tried."
    told = f"The difference is spread over many words: none of the {tried:,} that were tried passes by itself."
    if result.resembling:
        told += f" By their vectors alone, the words that make it up resemble {some(result.resembling, TOLD_LEADS)}."
    return told


def _counted(row: dict[Any, Any], groups: Sequence[str], joint: str) -> str:
    uses, rates = ([row[column][group] for group in groups] for column in ("group_uses", "group_rates"))
    facts = [joint.join(f"{count:,}" for count in uses)]
    if (uses[-1] - uses[0]) * (rates[-1] - rates[0]) < 0:
        facts.append(f"but {_rates(row, groups, joint)} in 1,000 words")
    if isinstance(row["phrase"], str):
        facts.append(f'mostly with "{row["phrase"]}"')
    if isinstance(row["top_unit"], str):
        facts.append(f"mostly in {row['top_unit']}")
    return f"{row['word']} ({', '.join(facts)})"


def _lead(result: TestedWords, side: str, row: dict[Any, Any]) -> str:
    scope = {True: ", here in particular", False: ", as in the whole text", None: ""}[row["particular"]]
    return f"{row['word']} ({side}, {_rates(row, *result.compared(row['group']))}{scope})"


def _rates(row: dict[Any, Any], groups: Sequence[str], joint: str) -> str:
    return joint.join(f"{row['group_rates'][group]:.3g}" for group in groups)


def seed_lines(result: TestedWords, uses: dict[str, int], scale: str = "") -> list[str]:
    """Tell how often the seeds occur, in what mix, and in which phrases. A trend is along a `scale`."""
    counts = some((f"{count:,} in {group}" for group, count in uses.items()), 12)
    told = [f"Uses of {seed_names(result.seeds)}: {counts}.{_frequency(result, scale)}", *_mix(result)]
    told += sense_lines(result.seeds)
    if len(phrases := result.phrases):
        shares = ([share for group, share in own.items() if uses[group]] for own in phrases["shares"])
        each = [
            f'"{text}" ({min(own):.0%} to {max(own):.0%})' for text, own in zip(phrases["phrase"], shares, strict=True)
        ]
        told.append(f"Fixed phrases hold much of that use: {some(each, 4)}. --except leaves one out.")
    return told


def _frequency(result: TestedWords, scale: str) -> str:
    if not (found := result.frequency):
        return ""
    if found.p_value > ALPHA:
        return f" For the amount of text, that is not shown to differ ({p_text(found.p_value)})."
    groups, _ = result.compared(found.group or "")
    rates = " and ".join(f"{found.rates[group]:.3g} in {group}" for group in groups)
    where = f"in {found.group}" if found.group else f"as {scale} rises"
    figures = f"per 10,000 words, {rates}; {p_text(found.p_value)}"
    return f" For the amount of text, that is {'more' if found.more else 'less'} {where} ({figures})."


def _mix(result: TestedWords) -> list[str]:
    shares = result.seed_shares
    if shares is None or not (shares["p_adjusted"] <= ALPHA).any():
        return []
    each = []
    for row in shares[shares["p_adjusted"] <= ALPHA].to_dict("records"):
        known = {group: share for group, share in row["shares"].items() if share == share}
        groups = result.compared("")[0]
        groups = groups if len(groups) == 2 else [min(known, key=known.__getitem__), max(known, key=known.__getitem__)]
        each.append(f"{row['seed']} is " + " and ".join(f"{known[group]:.0%} in {group}" for group in groups))
    return [
        f"The seeds' own mix differs: of their uses, {'; '.join(each[:TOLD_LEADS])}. That alone can change the words "
        "near them, so try each seed by itself."
    ]


def sense_lines(seeds: list[Seed]) -> list[str]:
    pinned = [seed for seed in seeds if seed.senses]
    if not pinned:
        return []
    return [
        f"A corpus does not mark senses, so every use of {seed_names(pinned)} counts, in any sense. The pinned "
        "sense decides only what the dictionary links."
    ]


def link_lines(differing: pd.DataFrame, seeds: list[Seed]) -> list[str]:
    if differing.empty or not any(seed.lemma for seed in seeds):
        return []
    linked = differing.loc[differing["link"].notna(), "word"]
    explained = f"ties these to the seeds: {some(linked, TOLD)}" if len(linked) else "ties none of them to the seeds"
    return [f"The dictionary {explained}."]


def permutation_methods(test: "GroupDifference", controls: Sequence[str], permutations: int) -> str:
    tried = int((test.words["measure"] == "rate").sum())
    shuffled = f"the label's residuals from a regression on {' and '.join(controls)}" if controls else "the labels"
    return (
        f"The {tried:,} commonest words were compared by a t with a sandwich variance, each unit weighing as the "
        f"square root of its words. We permuted {shuffled} {permutations:,} times over "
        f"{unit_count(test.sample, test.design.unit_name)}, and within a unit that had several, and adjusted p by the "
        "largest |t| (Westfall and Young 1993)."
    )


def collocate_methods(test: "GroupDifference", controls: Sequence[str], permutations: int) -> str:
    return (
        "A unit's score for a content word was its share of the words within six of a seed. "
        f"{permutation_methods(test, controls, permutations)} For the overall test, after Khodak and others (2018) and "
        "Rodriguez, Spirling and Stewart (2023) but without their learnt linear transform, each unit was the mean "
        "vector of those words, less that of its whole text, and we summed squared t over the dimensions. The overall "
        "p joined that sum's and the clearest word's by Bonferroni's rule, weighted 0.8 and 0.2."
    )


def baseline_methods(baseline: Baseline | None) -> str:
    if baseline is None:
        return ""
    return (
        f" We measured the same size near {baseline.words} draws of other content words, each matched to a seed in its "
        f"uses on each side, leaving out the seeds' {LEFT_OUT_COLLOCATES} strongest collocates. Their median was "
        f"{baseline.median:.2f}, and {baseline.share_larger:.0%} were larger than the seeds'."
    )
