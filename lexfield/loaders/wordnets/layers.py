"""Lay one dictionary over another. They share their words, and each keeps its own senses and relations."""

import numpy as np

from lexfield.arrays import Integers
from lexfield.lexicon.wordnet import Wordnet


def laid_over(base: Wordnet, added: Wordnet, name: str) -> Wordnet:
    """Return both as one wordnet, in which the ids of the added synsets begin with `name` and a colon.

    A word's added senses are numbered after those that it had, so `bank.n.02` means what it meant.
    """
    added_ids = [f"{name}:{synset}" for synset in added.synsets]
    synsets, lemmas = sorted(base.synsets + added_ids), sorted({*base.lemmas, *added.lemmas})
    base_synsets, added_synsets = _places(base.synsets, synsets), _places(added_ids, synsets)
    base_lemmas, added_lemmas = _places(base.lemmas, lemmas), _places(added.lemmas, lemmas)
    senses_before = np.zeros(len(lemmas), dtype=np.int32)
    senses_before[base_lemmas] = np.diff(base.sense_starts)

    senses, relations = [], []
    for layer, lemma_places, synset_places in ((base, base_lemmas, base_synsets), (added, added_lemmas, added_synsets)):
        own, related = layer.senses.copy(), layer.relations.copy()
        own["lemma"], own["synset"] = lemma_places[own["lemma"]], synset_places[own["synset"]]
        related["source"], related["target"] = synset_places[related["source"]], synset_places[related["target"]]
        senses.append(own)
        relations.append(related)
    senses[1]["number"] += senses_before[senses[1]["lemma"]]

    def renumbered(synset_name: str) -> str:
        text, _, ending = synset_name.rpartition(".")
        lemma = added.lemma_index.get("-".join(text.rsplit(".", 1)))
        if lemma is None:
            return f"{name}:{synset_name}"
        return f"{text}.{int(ending) + senses_before[added_lemmas[lemma]]:02d}"

    order = np.argsort(np.concatenate([base_synsets, added_synsets])).tolist()

    def in_order(texts: list[str]) -> list[str]:
        return [texts[row] for row in order]

    # Glossaries give capitals to all terms or to none, so the dictionary below knows best what is a name.
    proper = np.zeros(len(lemmas), dtype=bool)
    proper[added_lemmas] = added.proper
    proper[base_lemmas] = base.proper
    return Wordnet(
        synsets=synsets,
        names=in_order(base.names + list(map(renumbered, added.names))),
        lexnames=in_order(base.lexnames + added.lexnames),
        glosses=in_order(base.glosses + added.glosses),
        lemmas=lemmas,
        proper=proper,
        irregular=sorted({*base.irregular, *added.irregular}),
        senses=np.sort(np.concatenate(senses), order=["lemma", "number"]),
        relations=np.sort(np.concatenate(relations), order=["source", "target", "kind"]),
        language_code=base.language_code,
    )


def _places(some_ids: list[str], all_ids: list[str]) -> Integers:
    place = dict(zip(all_ids, range(len(all_ids)), strict=True))
    return np.array([place[identifier] for identifier in some_ids], dtype=np.int32)
