import numpy as np
import pytest

from lexfield.analysis.cosine_contrast import cosine_difference
from lexfield.analysis.half_samples import Estimate
from lexfield.analysis.ppmi import cooccurrences
from lexfield.corpus import replicates
from lexfield.corpus.replicates import ReplicateUnits, locate_phrases, train_replicates
from lexfield.corpus.units import UnitUnclear
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.training import Training
from lexfield.options.source_options import FromCorpus
from tests.support import WORDS, speeches, toy_documents
from tests.tiny_wordnet import texts_from

SMALL = Training(window=4, min_count=5, shift=0, gamma=0.75, dimensions=6, random_seed=0, phrases=[])


@pytest.fixture
def text_of(tmp_path, lexicon):
    def read(documents, authors=None):
        rows = (f"{author},{text}" for author, text in zip(authors or range(len(documents)), documents, strict=True))
        (tmp_path / "a.csv").write_text("\n".join(["author,text", *rows]))
        return texts_from(Corpus(tmp_path / "a.csv", text_column="text").documents(), lexicon)

    return read


def trained(text, lexicon, phrases=(), **options):
    return train_replicates(text, SMALL, locate_phrases(text.parts[0], lexicon, phrases), **options)


def test_the_parts_count_every_pair_once(text_of):
    text = text_of(toy_documents(0))
    words, (rows,) = SMALL.frequent(text.parts, 1)
    tokens = SMALL.rows_of_tokens(text.parts[0], rows)
    part_at, _ = replicates._parts(text, None, 0)
    parts = [replicates._count(tokens, part_at, len(words), 4, part).toarray() for part in range(8)]
    assert (sum(parts) == cooccurrences([tokens], len(words), 4).toarray()).all()


def test_an_authors_documents_stay_together_so_a_word_of_one_author_never_leans(text_of, lexicon):
    documents = [f"{text} zebra" if number % 20 == 0 else text for number, text in enumerate(toy_documents(0))]
    text = text_of(documents, [f"a{number % 20}" for number in range(400)])
    leans = {}
    for unit in (None, "document"):
        found = trained(text, lexicon, unit=unit)
        whole = SMALL.train(text.parts, 5)
        vectors = dict(zip((token.id for token in whole.tokens), whole.matrix, strict=True))
        lists = ["zebra"], WORDS[:4], WORDS[15:19]
        value = cosine_difference(*(np.array([vectors[word] for word in words]) for words in lists))
        leans[found.unit, found.units] = bool(Estimate.of(value, found.measure(cosine_difference, *lists)).low[0] > 0)
    assert leans == {("author", 20): False, ("document", 400): True}


def test_a_corpus_of_few_units_is_cut_into_stretches_and_says_so(text_of, lexicon):
    found = trained(text_of([" ".join(toy_documents(0))]), lexicon, splits=1)
    assert "64 stretches of the text" in found.halved.describe()
    assert found.vectors.any(axis=-1).all()
    assert not np.array_equal(*found.vectors[0])


def test_chapters_and_paragraphs_are_not_halved_until_their_unit_is_named(tmp_path, lexicon):
    rows = (f"b{number // 20},{text}" for number, text in enumerate(toy_documents(0)))
    (tmp_path / "a.csv").write_text("\n".join(["book,text", *rows]))
    chapters = texts_from(Corpus(tmp_path / "a.csv", text_column="text").documents(), lexicon)
    with pytest.raises(UnitUnclear, match="--unit book"):
        replicates._parts(chapters, None, 0)
    assert replicates._parts(chapters, "book", 0)[1] == ReplicateUnits("book", 20)
    (tmp_path / "a.txt").write_text("\n\n".join(toy_documents(0)))
    paragraphs = texts_from(Corpus(tmp_path / "a.txt").documents(), lexicon)
    with pytest.raises(UnitUnclear, match="short lines or paragraphs"):
        replicates._parts(paragraphs, None, 0)
    assert replicates._parts(paragraphs, "stretch", 0)[1] == ReplicateUnits("stretch", 64)
    (tmp_path / "a.txt").write_text("\n".join(" ".join(toy_documents(seed, 70)) for seed in range(9)))
    speeches = texts_from(Corpus(tmp_path / "a.txt", one_per_line=True).documents(), lexicon)
    assert replicates._parts(speeches, None, 0)[1] == ReplicateUnits("document", 9)


def test_a_phrase_is_counted_in_any_inflection_and_placed_among_its_contexts(text_of, lexicon):
    documents = toy_documents(0)
    documents[::4] = [text.replace(" ", " sea lions ", 3) for text in documents[::4]]
    found = trained(text_of(documents), lexicon, ["sea_lion", "sea_urchin"])
    assert found.counts[found.index["sea_lion"]] == 300
    positions = found.measure(cosine_difference, ["sea_lion", "sea_urchin"], WORDS[:4], WORDS[15:19])
    assert (positions[..., 0] > 0).all()
    assert np.isnan(positions[..., 1]).all()


@pytest.mark.slow
def test_errors_are_as_large_as_the_differences_between_disjoint_corpora(tmp_path, lexicon):
    """This is what `INFLATION` is for: without it the errors are 15% too small. It was not chosen on this decade."""
    training, documents = Training.of(FromCorpus()), speeches(1980, 600)
    texts, spaces = [], []
    for half in (0, 1):
        (tmp_path / "half.txt").write_text("\n".join(documents[half::2]), encoding="utf-8")
        texts.append(texts_from(Corpus(tmp_path / "half.txt", one_per_line=True).documents(), lexicon))
        whole = training.train(texts[-1].parts, 50)
        spaces.append(dict(zip((token.id for token in whole.tokens), whole.matrix, strict=True)))
    shared = sorted(spaces[0].keys() & spaces[1].keys())
    parts = [text.parts[0] for text in texts]
    usable = [
        word for word in shared if 80 <= sum(part.counts[part.lemmas_called(word)].sum() for part in parts) <= 5000
    ]
    pairs = "true false, friend enemy, law crime, city land, easy difficult, reason faith, begin end, east west"
    poles = pairs.replace(",", "").split()
    words = [word for word in usable if word not in poles]

    def positions(text, space):
        halves = train_replicates(text, training, locate_phrases(text.parts[0], lexicon, []))
        estimates = []
        for first, second in zip(poles[::2], poles[1::2], strict=True):
            lists = words, [first], [second]
            value = cosine_difference(*(np.array([space[word] for word in own]) for own in lists))
            estimates.append(Estimate.of(value, halves.measure(cosine_difference, *lists)))
        return Estimate.stack(estimates)

    one, other = map(positions, texts, spaces)
    observed = np.sqrt(np.mean((one.value - other.value) ** 2))
    foretold = np.sqrt(np.mean(one.error**2 + other.error**2))
    assert foretold / observed == pytest.approx(1, abs=0.1)
