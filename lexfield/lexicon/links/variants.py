"""Words that are one word in two shapes: color and colour, fiance and fiancee, prosecute and prosecution."""

from os.path import commonprefix

import numpy as np
from scipy import sparse

from lexfield.lexicon.links.thesaurus import Thesaurus
from lexfield.words import Token

MAIN_SENSE = 0.3
BY_SENSE, PLURAL = 1, 2


def variants_of(thesaurus: Thesaurus) -> sparse.csr_array:
    """Return a row for each of the space's words, with BY_SENSE or PLURAL for each of its variants.

    Two words are variants if one is the plural of the other, or if they are spelt much alike and their main senses
    are the same or derived from one another.
    """
    pairing = thesaurus.pairing
    space, wordnet = pairing.space, pairing.wordnet

    def build() -> sparse.csr_array:
        main = sparse.csr_array(thesaurus.uses >= MAIN_SENSE)
        derived = sparse.csr_array(thesaurus.edges("DERIVED", "PERTAINS_TO", "PARTICIPLE_OF") != 0)
        related = sparse.csr_array((main + main @ derived) @ main.T).tocoo()
        pairs = {
            (one, other): BY_SENSE
            for one, other in zip(related.row.tolist(), related.col.tolist(), strict=True)
            if one != other and _share_a_stem(space.texts[one], space.texts[other])
        }
        for row in pairing.ranked.tolist():
            token = space.tokens[row]
            plural_of = (base for base in map(wordnet.lemma, wordnet.bases(token.text)) if base.pos == "n")
            ids = (Token(base.text, token.pos).id for base in plural_of)
            pairs |= {(space.index[word], row): PLURAL for word in ids if word in space.index}
        rows, columns = np.array(list(pairs), dtype=np.int32).reshape(-1, 2).T
        return sparse.csr_array(
            (np.array(list(pairs.values()), dtype=np.int8), (rows, columns)), shape=(len(space),) * 2
        )

    return pairing.memo.get("variants", sparse.csr_array, build)


def _share_a_stem(one: str, other: str) -> bool:
    """Return whether two words begin alike for half of the shorter one, as grey and gray just do."""
    return 2 * len(commonprefix([one, other])) >= min(len(one), len(other))  # noqa: RUF071
