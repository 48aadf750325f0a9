"""How `groups` and `timeline` tell of the words near their seeds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.analysis.permutation_tests import FALSE_DISCOVERIES
from lexfield.errors import some
from lexfield.lexicon.seeds import Seed
from lexfield.output.phrasing import p_text, seed_names

if TYPE_CHECKING:
    from lexfield.corpus.group_tests import GroupDifference
    from lexfield.corpus.samples import Sample

TOLD = 10
"""How many words of each kind a summary names."""
LEADS = (
    f"A weaker tier: with these, {FALSE_DISCOVERIES:.0%} of all the words that are listed are expected to be chance. "
    "They are worth reading, and are not findings."
)


def unit_count(sample: "Sample", unit: str | None) -> str:
    if unit == "stretch":
        return f"{sample.units:,} stretches of the text"
    return f"{sample.units:,} documents" if unit in (None, "document") else f"{sample.units:,} units of {unit}"


def held_still(controls: Sequence[str]) -> str:
    return f", with {' and '.join(controls)} held still" if controls else ""


def verdict(claim: str, test: "GroupDifference", controls: Sequence[str]) -> str:
    """Return the claim with its p, and the size of the difference."""
    told = f"{claim}{held_still(controls)} ({p_text(test.p_value)}, over "
    told += f"{unit_count(test.sample, test.design.unit_name)})."
    if test.size is None:
        return told
    size, low, high = test.size
    return f"{told} The size is {size:.2f} ({low:.2f} to {high:.2f}), where 0 is no difference and 1 nothing in common."


def told_words(words: pd.DataFrame, groups: Sequence[str], joint: str, most: int = TOLD) -> str:
    """List words with their uses in these groups, and with the phrase or the unit that is behind any of them."""
    return some((_told_word(row, groups, joint) for row in words.to_dict("records")), min(most, TOLD))


def _told_word(row: dict[Any, Any], groups: Sequence[str], joint: str) -> str:
    uses, rates = ([row[column][group] for group in groups] for column in ("group_uses", "group_rates"))
    facts = [joint.join(f"{count:,}" for count in uses)]
    if (uses[-1] - uses[0]) * (rates[-1] - rates[0]) < 0:
        facts.append(f"but {joint.join(f'{rate:.3g}' for rate in rates)} in 1,000 words")
    if isinstance(row["phrase"], str):
        facts.append(f'mostly with "{row["phrase"]}"')
    if isinstance(row["top_unit"], str):
        facts.append(f"mostly in {row['top_unit']}")
    return f"{row['word']} ({', '.join(facts)})"


def seed_lines(seeds: list[Seed], uses: dict[str, int], phrases: pd.DataFrame) -> list[str]:
    """Tell how often the seeds occur, and in which phrases."""
    counts = some((f"{count:,} in {group}" for group, count in uses.items()), 12)
    told = [f"Uses of {seed_names(seeds)}: {counts}.", *sense_lines(seeds)]
    if len(phrases):
        shares = ([share for group, share in own.items() if uses[group]] for own in phrases["shares"])
        each = [
            f'"{text}" ({min(own):.0%} to {max(own):.0%})' for text, own in zip(phrases["phrase"], shares, strict=True)
        ]
        told.append(f"Fixed phrases hold much of that use: {some(each, 4)}. --except leaves one out.")
    return told


def sense_lines(seeds: list[Seed]) -> list[str]:
    pinned = [seed for seed in seeds if seed.senses]
    if not pinned:
        return []
    return [
        f"A corpus does not mark senses, so every use of {seed_names(pinned)} counts, in any sense. The pinned "
        "sense decides only what the dictionary links."
    ]


def lead_lines(differing: pd.DataFrame, leads: pd.DataFrame) -> list[str]:
    """Name the leads, unless there are findings enough."""
    if leads.empty or len(differing) >= TOLD:
        return []
    return [f"Weaker leads, at a false discovery rate of {FALSE_DISCOVERIES:.0%}: {some(leads['word'], TOLD)}."]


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


def restrictions(where: Sequence[str], excepted: Sequence[str]) -> str:
    """Return the end of a title, which says what was left out."""
    documents = f", where {' and '.join(where)}" if where else ""
    return documents + (f", except in {some(excepted, 4)}" if excepted else "")
