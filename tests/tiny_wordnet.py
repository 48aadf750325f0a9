"""A part of WordNet that is small enough to load in a second, and plain objects to compute fields from."""

from dataclasses import replace

import numpy as np

from lexfield.analysis.neighbours import nearest
from lexfield.corpus.texts import Texts
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Guests, Space
from lexfield.lexicon.wordnet import Wordnet, WordnetRecord
from lexfield.loaders.corpora.forms import Lemmatiser
from lexfield.loaders.corpora.tokens import tokenise
from lexfield.store.stored_wordnet import fingerprint
from lexfield.words import Token
from tests.support import WORDS

ALSO = """zebra puppy ice_cream liverpool xii woman girl lady man boy gal gallon nurse bill turkey china chile will
helium arms arm rose rise right running run building build news force peace keep nation council security war"""


def cut_down(wordnet):
    """Return the toy words' senses, whatever those are directly related to, and all that is above them."""
    senses, relations = wordnet.senses, wordnet.relations
    named = [lemma for word in WORDS + ALSO.split() for lemma in wordnet.spelled(Token(word))]
    kept = np.isin(np.arange(len(wordnet.synsets)), senses["synset"][np.isin(senses["lemma"], named)])
    kept[relations["target"][kept[relations["source"]]]] = True
    for _ in range(20):
        kept[wordnet.hypernyms()[kept].indices] = True
    senses, relations = senses[kept[senses["synset"]]], relations[kept[relations["source"]] & kept[relations["target"]]]
    lemmas, senses["lemma"] = np.unique(senses["lemma"], return_inverse=True)
    for table, column in ((senses, "synset"), (relations, "source"), (relations, "target")):
        table[column] = (np.cumsum(kept) - 1)[table[column]]
    ids = [wordnet.lemmas[lemma] for lemma in lemmas]
    by_synset = ("synsets", "names", "lexnames", "glosses")
    tiny = Wordnet(
        **{name: [getattr(wordnet, name)[synset] for synset in np.flatnonzero(kept)] for name in by_synset},
        lemmas=ids,
        proper=wordnet.proper[lemmas],
        irregular=[pair for known in [set(ids)] for pair in wordnet.irregular if pair.split()[1] in known],
        senses=senses,
        relations=relations,
    )
    return replace(tiny, record=WordnetRecord(fingerprint=fingerprint(tiny)))


def paired(wordnet, words, matrix, neighbours=8, guests=()):
    """Return a pairing with no server behind it. Words named as guests stay out of the vocabulary."""
    vectors = dict(zip(words, (matrix / np.linalg.norm(matrix, axis=1, keepdims=True)).astype(np.float32), strict=True))
    texts = sorted(set(words) - set(guests))
    own = np.array([vectors[word] for word in texts])
    frequency = np.array([wordnet.language.frequency(word) for word in texts])
    columns = texts, [""] * len(texts), frequency, np.zeros(len(texts), dtype=int), *nearest(own, neighbours), own
    fetch = Guests(lambda wanted: {word: vectors[word] for word in wanted or vectors if word in vectors})
    return Pairing(wordnet, Space(*columns, guests=fetch))


def texts_from(documents, wordnet, phrases=(), kept=()):
    return Texts.of(tokenise(documents, Lemmatiser.of(wordnet), phrases, kept))


def text_from(*arguments):
    return texts_from(*arguments).parts[0]
