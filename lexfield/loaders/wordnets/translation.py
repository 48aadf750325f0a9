"""What a wordnet that is linked to WordNet 3.0 can borrow from it: sense counts, and relations."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from lexfield.arrays import Mask
from lexfield.lexicon.language.language import ENGLISH
from lexfield.lexicon.wordnet import RELATIONS, Wordnet
from lexfield.loaders.wordnets.draft import Concept, Draft
from lexfield.loaders.wordnets.relations import Relation


def with_borrowed_counts(draft: Draft, semcor: dict[str, dict[str, int]]) -> Draft:
    """Give each sense SemCor's count: of the same word in English, and otherwise of the whole synset."""
    senses = []
    for sense in draft.senses:
        counts = semcor.get(draft.concepts[sense.concept].princeton or "", {})
        uses = counts.get(sense.spelling.lower(), 0) if draft.language == ENGLISH else sum(counts.values())
        senses.append(sense._replace(uses=uses))
    if draft.language != ENGLISH and not draft.numbers_senses:
        # Translations list a word's senses in no useful order.
        senses.sort(key=lambda sense: (-sense.uses, sense.concept))
    return replace(draft, senses=senses)


def with_borrowed_relations(draft: Draft, princeton: Wordnet) -> Draft:
    """Put a translation's words on WordNet 3.0's synsets, which come without their English words and definitions."""
    ids = {
        own: concept.princeton if concept.princeton and concept.princeton[-1] == concept.pos else own
        for own, concept in draft.concepts.items()
    }
    senses = [sense._replace(concept=ids[sense.concept]) for sense in draft.senses]
    relations = [Relation(ids[source], kind, ids[target]) for source, kind, target in draft.relations]
    concepts = {ids[own]: concept for own, concept in draft.concepts.items()}
    used = {sense.concept for sense in senses} | {end for source, _, target in relations for end in (source, target)}
    kept = _worth_keeping(princeton, np.array([synset in used for synset in princeton.synsets]))
    for row in np.flatnonzero(kept).tolist():
        synset = princeton.synsets[row]
        concept = concepts.get(synset) or Concept(synset[-1], princeton=synset)
        concepts[synset] = replace(concept, lexname=princeton.lexnames[row], english_name=princeton.names[row])
    between = princeton.relations[kept[princeton.relations["source"]] & kept[princeton.relations["target"]]]
    relations += [
        Relation(princeton.synsets[source], RELATIONS[kind], princeton.synsets[target])
        for source, target, kind in between.tolist()
    ]
    return replace(draft, concepts=concepts, senses=senses, relations=relations)


def _worth_keeping(princeton: Wordnet, worded: Mask) -> Mask:
    """Mark the synsets that have words, those next to two that do, and all that are above either.

    The rest have no word at or below them. Walks would only lose their way there.
    """
    related = princeton.related(*RELATIONS)
    neighbours = sparse.csr_array((related + related.T) > 0, dtype=np.int32)
    kept: Mask = worded | (neighbours @ worded.astype(np.int32) >= 2)
    downward = princeton.related("HYPERNYM", "INSTANCE_OF").T
    while (above := (downward @ kept > 0) & ~kept).any():
        kept |= above
    return kept
