"""Number a draft's synsets, lemmas and senses, and so make a Wordnet of it."""

from collections import defaultdict

import numpy as np

from lexfield.lexicon.wordnet import RELATION, RELATIONS, SENSE, Wordnet
from lexfield.loaders.wordnets.draft import Draft
from lexfield.words import lower

Senses = dict[str, dict[str, int]]
"""Each lemma's synsets in order, with their counts."""


def assemble(draft: Draft) -> tuple[Wordnet, list[list[str]]]:
    """Return the wordnet, and each synset's example sentences."""
    synsets = sorted(draft.concepts)
    place = {synset: row for row, synset in enumerate(synsets)}
    concepts = [draft.concepts[synset] for synset in synsets]
    senses = _senses(draft)
    lemmas = sorted(senses)
    rows = [
        (row, place[synset], number, uses)
        for row, lemma in enumerate(lemmas)
        for number, (synset, uses) in enumerate(senses[lemma].items(), 1)
    ]
    relations = [(place[start], place[end], RELATIONS.index(kind)) for start, kind, end in draft.distinct_relations()]
    names, common = _names(draft, senses), _common_words(draft)
    wordnet = Wordnet(
        synsets=synsets,
        names=[names[synset] for synset in synsets],
        lexnames=[concept.lexname for concept in concepts],
        glosses=[concept.gloss for concept in concepts],
        lemmas=lemmas,
        proper=np.array([lemma not in common for lemma in lemmas]),
        irregular=sorted({f"{form} {lemma}" for form, lemma in draft.forms if form and lemma in senses}),
        senses=np.array(rows, dtype=SENSE),
        relations=np.array(sorted(relations), dtype=RELATION),
        language_code=draft.language.code,
    )
    return wordnet, [concept.examples for concept in concepts]


def _senses(draft: Draft) -> Senses:
    ordered = draft.senses
    if draft.language.capitals_mark_names and not (draft.translates or draft.numbers_senses):
        # WN-LMF has separate entries for turkey and Turkey. The common word's senses come first.
        ordered = sorted(ordered, key=lambda sense: sense.spelling != sense.spelling.lower())
    senses: Senses = defaultdict(dict)
    for spelling, synset, uses in ordered:
        own = senses[f"{lower(spelling)}-{synset[-1]}"]
        own[synset] = max(own.get(synset, 0), uses)
    return dict(senses)


def _common_words(draft: Draft) -> set[str]:
    """Return the lemmas that are not only names: by their capitals, or else by being more than instances."""
    lower_case = [sense for sense in draft.senses if sense.spelling == sense.spelling.lower()]
    # A table typed in a spreadsheet may give every word a capital.
    if draft.language.capitals_mark_names and len(lower_case) > len(draft.senses) / 2:
        common = lower_case
    else:
        instances = {source for source, kind, _ in draft.relations if kind == "INSTANCE_OF"}
        common = [sense for sense in draft.senses if sense.concept not in instances]
    return {f"{lower(sense.spelling)}-{sense.concept[-1]}" for sense in common}


def _names(draft: Draft, senses: Senses) -> dict[str, str]:
    """Name each synset as a seed would, such as `perro.n.01`, after the word that means it most plainly."""
    candidates: dict[str, list[tuple[int, float, int, str]]] = defaultdict(list)
    for lemma, own in senses.items():
        for number, (synset, uses) in enumerate(own.items(), 1):
            candidates[synset].append((number, -uses, len(lemma), lemma.rpartition("-")[0]))
    names = {}
    for synset, concept in draft.concepts.items():
        if found := candidates.get(synset):
            if draft.translates and len(found) > 1:
                # A translation's words all have their synset's count.
                found = [(number, -draft.language.frequency(text), size, text) for number, _, size, text in found]
            number, *_, text = min(found)
            names[synset] = f"{text}.{concept.pos}.{number:02d}"
        else:
            names[synset] = f"en:{concept.english_name}" if concept.english_name else synset
    return names
