"""Words that are one word in two shapes: color and colour, fiance and fiancee, misery and miserable."""

from dataclasses import dataclass
from os.path import commonprefix

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers, Mask
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.synsets import SynsetGraph
from lexfield.lexicon.memo import derived
from lexfield.words import Token

EVERY_SENSE = -1


@dataclass(frozen=True, eq=False)
class Variants:
    """Pairs of a space's words, a base and a form of it, in the order of their bases."""

    starts: Integers
    """Where each base's pairs begin."""
    forms: Integers
    synsets: Integers
    """The base's sense that the form shares or is derived from. A plural or another spelling has EVERY_SENSE."""
    is_main: Mask
    """Whether that is a main sense of the base."""

    @staticmethod
    @derived()
    def of(graph: SynsetGraph) -> "Variants":
        rows = sorted({*_derivatives(graph), *_spellings(graph), *_plurals(graph)})
        bases, forms, synsets, is_main = np.array(rows, dtype=np.int32).reshape(-1, 4).T
        return Variants(np.searchsorted(bases, np.arange(len(graph.pairing.space) + 1)), forms, synsets, is_main > 0)


_Pair = tuple[int, int, int, bool]


def _derivatives(graph: SynsetGraph) -> list[_Pair]:
    """Return the words with one stem whose senses are the same, or are derived from one another."""
    texts, senses = graph.pairing.space.texts, graph.word_to_synset.tocoo()
    counted = senses.data >= RULES.rare_sense
    bases, synsets, parts = senses.row[counted], senses.col[counted], senses.data[counted]
    users = sparse.csr_array(graph.synset_to_word >= RULES.rare_sense)
    derived = sparse.csr_array(graph.edges("DERIVED", "PERTAINS_TO", "PARTICIPLE_OF")[synsets] != 0)
    places, forms = (users[synsets] + derived @ users).tocoo().coords
    found = bases[places], forms, synsets[places], parts[places] >= RULES.main_sense
    pairs = zip(*(column.tolist() for column in found), strict=True)
    return [pair for pair in pairs if _share_a_stem(texts[pair[0]], texts[pair[1]])]


def _spellings(graph: SynsetGraph) -> list[_Pair]:
    """Return the words with one stem that share most of their senses, as judgment and judgement do."""
    texts, has = graph.pairing.space.texts, sparse.csr_array(graph.word_to_synset != 0, dtype=np.int32)
    shared, senses = (has @ has.T).tocoo(), np.diff(has.indptr)
    mostly = 2 * shared.data > np.maximum(senses[shared.row], senses[shared.col])
    pairs = zip(shared.row[mostly].tolist(), shared.col[mostly].tolist(), strict=True)
    return [(base, form, EVERY_SENSE, True) for base, form in pairs if _share_a_stem(texts[base], texts[form])]


def _plurals(graph: SynsetGraph) -> list[_Pair]:
    space, wordnet, pairs = graph.pairing.space, graph.pairing.wordnet, []
    for row in graph.pairing.ranked.tolist():
        token = space.tokens[row]
        singulars = (
            Token(base.text, token.pos) for base in map(wordnet.lemma, wordnet.bases(token.text)) if base.pos == "n"
        )
        pairs += [(space.index[word.id], row, EVERY_SENSE, True) for word in singulars if word.id in space.index]
    return pairs


def _share_a_stem(one: str, other: str) -> bool:
    """Return whether two words differ, and begin alike for half of the shorter one, as grey and gray just do."""
    if one[0] != other[0] or one == other:
        return False
    return 2 * len(commonprefix([one, other])) >= min(len(one), len(other))  # noqa: RUF071
