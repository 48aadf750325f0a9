import csv
import gzip
import json
import textwrap
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexfield.loaders.corpora import splitting
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.phrases import FoundPhrases, _recurring, find_phrases
from lexfield.loaders.corpora.training import Training
from tests.support import TOPICS, cli_json, counts, refused, toy_documents
from tests.tiny_wordnet import text_from

DOCUMENTS = toy_documents(0)
SMALL = Training(window=4, min_count=5, shift=0, gamma=0, dimensions=10, random_seed=0, phrases=[])


@pytest.fixture
def tokens(tmp_path, lexicon):
    def tokens(text, phrases=(), kept=(), **options):
        (tmp_path / "a.txt").write_bytes(text.encode())
        found = text_from(Corpus(tmp_path / "a.txt", **options).documents(), lexicon, phrases, kept)
        return " ".join(found.words[number].id or "|" for number in found.tokens).strip("| ")

    return tokens


def train(corpus, wordnet, training=SMALL):
    return training.train([text_from(corpus.documents(), wordnet)], 5)


def test_text_is_lower_cased_and_lemmatised_but_function_words_and_lexicalised_forms_stay(tokens):
    assert tokens("The judges' arms were running; he has news, as does the building.") == (
        "the judge arm were run he has news as does the building"
    )


def test_curly_quotes_hyphens_and_line_ends_change_nothing(tokens):
    expected = "the nation peacekeeping force don't finish café"
    assert tokens("The nation's \"peace-keeping\" force -- don't finish café") == expected
    assert (
        tokens(
            "\ufeffThe nation\u2019s \u201cpeace\u2011\r\nkeeping\u201d for\u00adce\u2014don\u2019t \ufb01nish "
            "cafe\u0301"
        )
        == expected
    )


def test_a_blank_line_ends_a_document_and_a_wrapped_line_does_not(tokens):
    assert tokens("dog\ncat\n \npig") == "dog cat | pig"
    assert tokens("dog\ncat", one_per_line=True) == "dog | cat"


def test_a_tagged_corpus_keeps_its_tags(tokens):
    assert (
        tokens("The_DT judges_NNS judge_VERB ,_, saw|NOUN saw/VBD dog-n") == "the-x judge-n judge-v saw-n see-v dog-n"
    )


def test_a_word_broken_at_a_line_end_is_joined_but_a_compound_is_not(tokens):
    assert (
        tokens("The short-\nage of well-\n  known Zanzi-\nbarish\n\ncloves")
        == "the shortage of well know zanzibarish | clove"
    )


def test_phrases_merge_across_lines_but_not_across_punctuation(tokens):
    text = "The Security\nCouncil's view of security. Council of the United Nations Security Council\n\nend"
    phrases = ["Security Council", "united nations", "United Nations Security Council"]
    assert tokens(text, phrases) == (
        "the security_council view of security council of the united_nations_security_council | end"
    )


def test_a_named_form_is_not_lemmatised_away_and_a_phrase_keeps_its_spelling(tokens):
    text = "Arms and rights: human rights, a human right, human_rights and the U.S. Army"
    assert tokens(text, ["human rights", "arms"], ["rights"]) == (
        "arms and rights human_rights a human_rights human_rights and the u s army"
    )
    assert tokens(text, ["human rights", "Human Right"]).startswith("arm and right human_rights a human_right human_r")
    assert tokens(text, ["U.S. Army"]).endswith("the u.s._army")
    assert tokens("cease fire, cease-fire, co-operation", ["cease fire", "co-operation"]) == (
        "cease_fire cease_fire co-operation"
    )


@pytest.mark.parametrize("passages", [[], ["--"], ["..."]])
def test_a_corpus_without_words_is_too_small(lexicon, passages):
    text = text_from([Document("a", passages)][: len(passages)], lexicon)
    with pytest.raises(ValueError, match="it has 0 words"):
        SMALL.count(text, 5)


@given(
    st.lists(st.lists(st.text("ab A.'-_ \n\u00e9\u200d", max_size=30), min_size=1, max_size=3), min_size=1, max_size=4)
)
def test_documents_keep_their_own_words_and_every_word_can_be_quoted(lexicon, texts):
    documents = [Document(str(number), passages) for number, passages in enumerate(texts)]
    text = text_from(documents, lexicon, ["a. b"])
    assert text.lengths.tolist() == [text_from([each], lexicon, ["a. b"]).counts.sum() for each in documents]
    assert text.bags.sum(axis=1).tolist() == text.lengths.tolist()
    for place in np.flatnonzero(text.tokens):
        own = [" ".join(passage.split()) for passage in texts[text.document_at(place)]]
        assert " ".join(filter(None, text.quote(int(text.places[place]), int(text.places[place]), 99))) in own


def test_the_size_of_a_block_changes_nothing(tokens, monkeypatch):
    text = "\n\n".join(" ".join(DOCUMENTS[start : start + 5]) for start in range(0, 50, 5))
    whole = tokens(text, ["dog cat"])
    monkeypatch.setattr(splitting, "PIECE", 300)
    assert tokens(text, ["dog cat"]) == whole


def test_characters_are_names_but_titles_institutions_and_nationalities_are_not(lexicon):
    lines = [
        "and then Lady Temple said that Mr. Bucket was with Jack in the English garden, as the Government wished",
        "a lady saw that old men of Member States speak English in a state of joy and carry water up steep hills",
    ]
    text = text_from([Document("a", [*lines * 4, "the old temple had a bucket"])], lexicon)
    assert {text.texts[number] for number in np.flatnonzero(text.names)} == {"temple", "mr", "bucket", "jack"}
    assert not text_from([Document("a", [line.title() for line in lines] * 4)], lexicon).names.any()


def test_frequent_phrases_get_vectors_and_change_no_word(lexicon):
    lines = [
        line.replace(" jury ", " grand jury ").replace(" pear ", " pear, ripe ").replace(" bed ", " chest of drawers ")
        for line in DOCUMENTS
    ]
    text = text_from([Document("a", lines)], lexicon)
    found = find_phrases(text, lexicon.language, 5, ["dogs_cat", "dog_cat", "kit-chen"])
    plain, both = SMALL.train([text], 5), SMALL.train([text], 5, found=found)
    phrases = {both.tokens[row].text: row for row in np.flatnonzero(both.phrases)}
    assert set(phrases) >= {"grand_jury", "chest_of_drawers", "dog_cat", "kit-chen"}
    assert not {"pear_ripe", "chest_of", "dogs_cat", "cat_dog"} & set(phrases)
    assert both.counts[phrases["grand_jury"]] == " ".join(lines).count("grand jury")
    assert (both.matrix[~both.phrases] == plain.matrix).all()
    assert (both.counts[~both.phrases] == plain.counts).all()
    nearest = np.argsort(-plain.matrix @ both.matrix[phrases["grand_jury"]])[:5]
    assert {plain.tokens[row].text for row in nearest} <= {*TOPICS["law"].split(), "grand"}


@given(st.lists(st.lists(st.integers(0, 30), max_size=40), max_size=4), st.integers(1, 5))
def test_counting_through_buckets_loses_no_recurring_key(blocks, fewest):
    every = [key for block in blocks for key in block]
    keys, uses = _recurring(lambda: (np.array(block, dtype=np.int64) for block in blocks), len(every), fewest)
    assert dict(zip(keys, uses, strict=True)) == {key: every.count(key) for key in every if every.count(key) >= fewest}


@given(st.lists(st.lists(st.text("xq ,", max_size=12), max_size=3), min_size=1, max_size=4))
def test_the_index_finds_what_a_scan_finds(lexicon, texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lexfield.loaders.corpora.spools.BLOCK", 5)
        text = text_from([Document("a", passages) for passages in texts], lexicon)
        text.prepare()
    tokens = text.tokens.tolist()
    assert text.ends.tolist() == [place for place, token in enumerate(tokens) if not token]
    for pair in {pair for pair in pairwise(tokens) if all(pair)}:
        assert text.find([text.with_lemmas(pair)]).tolist() == [
            place for place, token in enumerate(tokens) if token in pair
        ]
        found = text.find([text.with_lemmas([lemma]) for lemma in pair], across_punctuation=True)
        assert found.tolist() == [place for place, own in enumerate(pairwise(tokens)) if own == pair]


def test_a_word_has_one_spelling_whatever_its_hyphens_and_an_address_is_none(tokens):
    assert tokens("Co-operation, co-op-\neration to-day; re-sign a day-to-day self-\nesteem") == (
        "cooperation cooperation today re sign a day to day self esteem"
    )
    assert tokens("@united see https://t.co/aB3 or (www.x.org), bit.ly/x; me@x.org amig@s") == "see or amig s"
    assert tokens("co-operation_NN well-known_JJ @united_NN") == "cooperation-n well-known-a"


def test_a_phrase_is_placed_as_a_word_with_its_contexts_would_be(lexicon):
    text = text_from([Document("a", DOCUMENTS)], lexicon)
    starts = text.find([text.with_lemmas(text.lemmas_called("wolf"))])
    twin = FoundPhrases(["twin"], np.zeros_like(starts), starts, np.ones_like(starts))
    found = replace(SMALL, gamma=0.5).train([text], 5, found=twin)
    np.testing.assert_allclose(found.matrix[-1], found.matrix[found.tokens.index(("wolf", ""))], atol=1e-4)


def forms(folder):
    (folder / "files").mkdir()
    for number, document in enumerate(DOCUMENTS):
        (folder / "files" / f"{number}.txt").write_text(document)
    (folder / "files" / ".DS_Store").write_bytes(b"\0\1")
    yield Corpus(folder / "files")
    wrapped = "\n\n\n".join(textwrap.fill(document, 30) for document in DOCUMENTS).replace("\n", "\r\n")
    (folder / "wrapped.txt.gz").write_bytes(gzip.compress(wrapped.encode("utf-8-sig")))
    yield Corpus(folder / "wrapped.txt.gz")
    (folder / "wide.txt").write_text("\n".join(DOCUMENTS[::-1]), encoding="utf-16")
    yield Corpus(folder / "wide.txt", encoding="utf-16", one_per_line=True)
    yield Corpus(folder / "wide.txt", encoding="utf-16")
    with (folder / "rows.csv").open("w", newline="", encoding="utf-8-sig") as file:
        rows = [
            ["Our corpus"],
            [],
            ["id", " Text "],
            *((n, textwrap.fill(d, 40) + ";") for n, d in enumerate(DOCUMENTS)),
        ]
        csv.writer(file, delimiter=";").writerows(rows)
    yield Corpus(folder / "rows.csv", text_column="text")
    (folder / "rows.jsonl").write_text("".join(json.dumps({"text": d}) + "\n\n" for d in [*DOCUMENTS, None]))
    yield Corpus(folder / "rows.jsonl", text_column="text")


def test_every_form_of_a_corpus_gives_the_same_space_to_the_bit(tmp_path, lexicon):
    first, *others = (train(corpus, lexicon) for corpus in forms(tmp_path))
    assert len(first) == 60
    for other in others:
        assert other.tokens == first.tokens
        assert (other.matrix == first.matrix).all()
        assert (other.counts == first.counts).all()


def test_the_vectors_are_the_svd_of_ppmi_counted_before_rare_words_are_removed(tmp_path, lexicon):
    documents = [document.lower().strip(".").split() for document in DOCUMENTS]
    for number, words in enumerate(documents):
        words.insert(3, f"rare{number}")
    (tmp_path / "a.txt").write_text("\n\n".join(map(" ".join, documents)))
    found = train(Corpus(tmp_path / "a.txt"), lexicon, training=Training(2, 5, 0.3, 0.5, 10, 0, []))
    index = {token.text: row for row, token in enumerate(found.tokens)}
    pairs = np.zeros((60, 60))
    for words in documents:
        for a, b in [*zip(words, words[1:], strict=False), *zip(words, words[2:], strict=False)]:  # noqa: RUF007
            if a in index and b in index:
                pairs[index[a], index[b]] += 1
    pairs += pairs.T
    contexts = pairs.sum(axis=0) ** 0.75
    ratio = pairs / pairs.sum(axis=1, keepdims=True) / (contexts / contexts.sum())
    left, values, _ = np.linalg.svd(np.maximum(np.log(np.maximum(ratio, 1e-9)) - 0.3, 0))
    expected = left[:, :10] * values[:10] ** 0.5
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    np.testing.assert_allclose(found.matrix @ found.matrix.T, expected @ expected.T, atol=1e-5)


def test_a_corpus_that_is_too_small_is_told_its_counts(graph, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(DOCUMENTS))
    before, load = counts(graph), ("load", "--name", "tiny", "--corpus", tmp_path / "a.txt")
    assert "6,400 words, and 60 distinct ones occur 20 times or more, but 100 dimensions" in refused(*load)
    assert "70 neighbours need at least 71" in refused(*load, "--dimensions", 10, "--neighbours", 70)
    assert "fill only 0 of 10 dimensions" in refused(*load, "--dimensions", 10, "--shift", 9)
    assert counts(graph) == before


def test_words_keep_their_counts_and_explain_quotes_the_corpus_unless_it_has_changed(scratch, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("\n\n".join(["The <Wolves> chased two dogs.", *DOCUMENTS]))
    scratch.load(name="mine", corpus="a.txt", dimensions=10, neighbours=8)
    monkeypatch.chdir("/")
    found = cli_json("explain", "dog", "--space", "mine", "--word", "wolf")
    assert found["count"] == " ".join(DOCUMENTS).lower().count("wolf") + 1
    assert found["lines"][0] == "The <Wolves> chased two dogs."
    assert len(found["lines"]) == 5
    assert all("wolf" in line.lower() and "dog" in line.lower() for line in found["lines"][1:])
    assert scratch.cypher("MATCH (w:Word {space: 'mine', id: 'wolf'}) RETURN w.count").rows == [[found["count"]]]
    (tmp_path / "a.txt").write_text("Another text.")
    changed = cli_json("explain", "dog", "--space", "mine", "--word", "wolf")
    assert (changed["count"], changed["lines"]) == (found["count"], [])
    assert "no longer at" in changed["notes"][0]
    (tmp_path / "a.txt").unlink()
    assert cli_json("explain", "dog", "--space", "mine", "--word", "wolf") == found
