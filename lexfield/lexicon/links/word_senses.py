"""The senses by which words are judged. They depend on a word and the wordnet, and never on the rest of a space."""

import heapq
from dataclasses import dataclass
from functools import reduce
from os.path import commonprefix

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.synsets import sense_shares, with_ancestors
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.wordnet import Wordnet
from lexfield.words import Token


@dataclass(frozen=True, eq=False)
class WordSenses:
    """A row for each word. A plural also has its singular's lemmas and senses, and color has colour's."""

    lemmas: sparse.csr_array
    counted: sparse.csr_array
    """The share of its use that falls to each synset, but for the very rare ones."""
    main: sparse.csr_array
    """The same for its commonest sense, and for any other with a good share."""
    bases: sparse.csr_array
    """The lemmas of which it is an inflection, as woven is of weave."""

    @classmethod
    def of(cls, wordnet: Wordnet, tokens: list[Token]) -> "WordSenses":
        own, bases = (
            wordnet.spelling(tokens)[:, : len(wordnet.lemmas)],
            [inflected_from(wordnet, token) for token in tokens],
        )
        singulars = [[base for base in listed if wordnet.lemma(base).pos == "n"] for listed in bases]
        forms = own, own @ _other_spellings(wordnet), _marks(singulars, own.shape[1])
        each = [(lemmas, *_counted_and_main(wordnet, lemmas)) for lemmas in forms]
        lemmas, counted, main = (reduce(sparse.csr_array.maximum, parts) for parts in zip(*each, strict=True))
        return cls(lemmas, counted, main, _marks(bases, own.shape[1]))

    @staticmethod
    @derived()
    def of_space(pairing: Pairing) -> "WordSenses":
        return WordSenses.of(pairing.wordnet, pairing.space.tokens)


@dataclass(frozen=True, eq=False)
class CommonWords:
    """A wordnet's commonest words are its yardstick of what is wide and what is close, whichever space is judged."""

    lemmas: Mask
    synsets: Integers
    """Their main senses."""
    below: Floats
    """For each synset, the share of those words that stand at or under it."""

    @staticmethod
    @derived()
    def of(wordnet: Wordnet) -> "CommonWords":
        shares, function_words = wordnet.language.shares, wordnet.language.function_words
        texts = [lemma.rpartition("-")[0] for lemma in wordnet.lemmas]
        words = {text for text, is_name in zip(texts, wordnet.proper, strict=True) if not is_name} - function_words
        # Where too few words have a frequency, as in a thesaurus of phrases, this is 0 and all are taken.
        least = min(heapq.nlargest(RULES.common_words, (shares.get(word, 0) for word in words)), default=0)
        spelling = wordnet.spelling([Token(word) for word in sorted(words) if shares.get(word, 0) >= least])
        counted, main = _counted_and_main(wordnet, spelling)
        above = with_ancestors(wordnet, sparse.csr_array(counted != 0))
        below = np.bincount(above.indices, minlength=above.shape[1]) / max(above.shape[0], RULES.fewest_words)
        return CommonWords(np.isin(np.arange(len(texts)), spelling.indices), np.unique(main.indices), below)


def commonest_senses(wordnet: Wordnet, word_to_lemma: sparse.csr_array) -> tuple[Integers, Integers]:
    """Return the words that have a lemma, and each one's commonest synset. Where counts tie, its first lemma wins."""
    words, lemmas = word_to_lemma.tocoo().coords
    firsts = wordnet.senses[wordnet.sense_starts[lemmas]]
    order = np.lexsort((-firsts["count"], words))
    best = order[np.unique(words[order], return_index=True)[1]]
    return words[best], firsts["synset"][best]


def _counted_and_main(wordnet: Wordnet, word_to_lemma: sparse.csr_array) -> tuple[sparse.csr_array, sparse.csr_array]:
    shares = sense_shares(wordnet, word_to_lemma)
    words, synsets = commonest_senses(wordnet, word_to_lemma)
    commonest = sparse.csr_array((np.ones(len(words), dtype=bool), (words, synsets)), shares.shape)
    is_counted = (shares >= RULES.rare_sense) + commonest
    # Produce is seldom a noun, but that sense comes from a common one of the verb.
    derivations = wordnet.related("DERIVED")
    is_counted += is_counted @ derivations + is_counted @ derivations.T > 0
    is_main = (shares >= RULES.main_sense) + commonest
    return sparse.csr_array(shares.multiply(is_counted)), sparse.csr_array(shares.multiply(is_main))


def inflected_from(wordnet: Wordnet, token: Token) -> list[int]:
    """Return the lemmas of which a word is an inflection. Rules alone would take discuss for a plural of discus."""

    def fits(base: Token) -> bool:
        if base.pos != "a":
            return token.pos in ("", base.pos) or base.pos == "v"
        # A porter is not more port, nor a number more numb.
        return 2 * wordnet.uses(base) > wordnet.uses(Token(base.text)) and not wordnet.is_a_noun(token)

    is_common = CommonWords.of(wordnet).lemmas
    return [base for base in wordnet.bases(token.text) if is_common[base] and fits(wordnet.lemma(base))]


@derived()
def _other_spellings(wordnet: Wordnet) -> sparse.csr_array:
    """Return, for each lemma, those with its stem that share most of its senses, as judgment and judgement do."""
    has, senses = sparse.csr_array(wordnet.members != 0, dtype=np.int32), np.diff(wordnet.sense_starts)
    shared = (has.T @ has).tocoo()
    # Words with one sense in all are judged alike as it is.
    mostly = (2 * shared.data > np.maximum(senses[shared.row], senses[shared.col])) & (shared.data > 1)
    mostly &= shared.row != shared.col
    others: list[list[int]] = [[] for _ in wordnet.lemmas]
    for one, other in zip(shared.row[mostly].tolist(), shared.col[mostly].tolist(), strict=True):
        others[one] += [other] if _share_a_stem(wordnet.lemma(one).text, wordnet.lemma(other).text) else []
    return _marks(others, len(others))


def _share_a_stem(one: str, other: str) -> bool:
    """Return whether two words begin alike for half of the shorter one, as grey and gray just do."""
    return 2 * len(commonprefix([one, other])) >= min(len(one), len(other))  # noqa: RUF071


def _marks(rows: list[list[int]], width: int) -> sparse.csr_array:
    columns = np.array([column for row in rows for column in row], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), (len(rows), width))
