"""An acronym is a word of its own, and a name is no use of the word that it is spelt like."""

import numpy as np
import pandas as pd
import pytest

from lexfield.corpus.concordance import uses_in
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.training import Training
from tests.support import TOPICS, cli_json, fault, toy_documents
from tests.tiny_wordnet import text_from, texts_from

ACRONYMS = [
    *["They sent food aid, and teaching aids."] * 10,
    *["The fight against HIV/AIDS goes on, as the WHO and NATO say."] * 6,
    *["A man who sees those who know who goes, and who asks who is who, is one who tells who."] * 10,
    *["WAR AND PEACE", "Then the war ended."] * 8,
    *["It was a VERY good day, very warm and very long."] * 4,
]


def test_only_a_word_in_capitals_that_would_swamp_another_is_set_apart(lexicon):
    texts = texts_from([Document("a", ACRONYMS)], lexicon)
    assert [word.text for word in texts.words if word.text != word.text.lower()] == ["AIDS"]
    asked = ["aid", "aids", "AIDS", "hiv", "who", "WHO", "nato", "NATO", "war", "very", "against HIV"]
    assert [len(uses_in(texts, lexicon, [word])) for word in asked] == [20, 20, 6, 6, 86, 6, 6, 6, 16, 12, 6]
    assert len(uses_in(texts, lexicon, ["aids"], exact=True)) == 16


def test_an_acronym_is_found_in_lower_case_where_there_is_no_other_word(lexicon):
    assert len(uses_in(texts_from([Document("a", ACRONYMS[10:16])], lexicon), lexicon, ["aids"])) == 6


def test_a_series_sets_a_word_apart_in_every_period_or_in_none(scratch):
    texts = toy_documents(0, 800)
    texts = [f"{text} The town sent aid." if number % 10 == 0 else text for number, text in enumerate(texts)]
    for number in (1, 2, *range(401, 440)):
        texts[number] += " They fought AIDS there."
    frame = pd.DataFrame({"text": texts, "year": [1990] * 400 + [2000] * 400})
    scratch.load(series="s", corpus=frame, text_column="text", period_column="year", dimensions=8, neighbours=8)
    found = {word: scratch.lines(word, series="s").periods["uses"].tolist() for word in ("aid", "AIDS")}
    assert found == {"aid": [40, 40], "AIDS": [2, 39]}
    asked = {"series": "s", "unit": "document", "no_noise_floor": True, "top": 10}
    followed = scratch.timeline("AIDS dog", **asked)
    assert followed.title.startswith("Timeline of AIDS, dog")
    assert [seed.word for seed in followed.seeds] == ["AIDS", "dog"]
    placed = scratch.contrast("dog", versus="jury", targets="AIDS Cat Pear Bed", space="s/2000", no_intervals=True)
    assert {row["word"] for row in placed.data()["targets"]} == {"AIDS", "cat", "pear", "bed"}


@pytest.mark.parametrize(("name", "topic"), [("Ban Ki-moon", "law"), ("ban ki moon", "fruit")])
def test_a_names_uses_stay_out_of_a_common_words_vector(lexicon, name, topic):
    lines = toy_documents(0, 800)
    for number in range(2, 120, 4):
        lines[number] = lines[number].replace(" ", " ban ", 3).replace(" ban ", " ", 2)
    for number in range(1, 800, 4):
        lines[number] = lines[number].replace(" ", f" {name} ", 3).replace(f" {name} ", " ", 2)
    vectors = Training(4, 5, 0, 0.5, 4, 0, []).train([text_from([Document("a", lines)], lexicon)], 5)
    rows = {token.text: row for row, token in enumerate(vectors.tokens)}
    alike = {
        own: np.mean([vectors.matrix[rows[word]] @ vectors.matrix[rows["ban"]] for word in words.split()])
        for own, words in TOPICS.items()
    }
    assert max(alike, key=alike.get) == topic
    assert vectors.counts[rows["ban"]] == 230


def test_a_dictionary_that_is_all_in_capitals_is_no_list_of_acronyms(graph):
    def hits(*entries):
        found = graph.classes.score(dictionary=list(entries), corpus=[" ".join(ACRONYMS)], match="exact")
        return found.means["hits"].sum()

    assert (hits("FOOD", "MAN", "WHO"), hits("HIV", "NATO", "WHO"), hits("food", "WHO")) == (106, 18, 16)


@pytest.mark.parametrize(
    ("folder", "dictionary", "corpus", "options", "hits"),
    [
        ("contractions", "negate.dic", "contractions-plain.txt", (), 6),
        ("contractions", "negate.dic", "contractions-coca.txt", (), 6),
        ("contractions", "negate.dic", "contractions.conllu", (), 2),
        ("emoji", "list.txt", "texts.csv", ("--text-column", "text"), 5),
        ("question-mark-glob", "list.csv", "texts.csv", ("--text-column", "text"), 4),
        ("tibetan", "list.csv", "texts.txt", ("--language", "bo"), 3),
        ("turkish-dotless-i", "list.txt", "texts.txt", ("--language", "tr"), 2),
    ],
)
def test_awkward_entries_are_counted(graph, folder, dictionary, corpus, options, hits):
    files = ("--dictionary", fault(f"counting/{folder}/{dictionary}"), "--corpus", fault(f"counting/{folder}/{corpus}"))
    assert sum(row["hits"] for row in cli_json("classes", "score", *files, *options)["means"]) == hits


@pytest.mark.parametrize(
    ("folder", "language", "hits", "note"),
    [
        ("forms-with-another-start", "ar", 4, ""),
        ("korean-particles", "ko", 1, "no lemmatiser"),
        ("unnamed-language", "", 1, "not look English"),
    ],
)
def test_inflections_are_claimed_only_where_they_are_counted(graph, request, folder, language, hits, note):
    files = fault(f"counting/{folder}")
    if language:
        graph.load(wordnet="own", lexicon=files / "glossary.csv", language=language)
        request.addfinalizer(lambda: graph.drop("wordnet", "own"))
    found = graph.classes.score(
        dictionary=files / "list.txt", corpus=files / "texts.txt", wordnet="own" if language else None
    )
    assert (found.means["hits"].sum(), found.inflected) == (hits, not note)
    assert note in " ".join(found.notes)


def test_lines_finds_symbols_as_they_are_written(scratch):
    added = [
        "They paid 1,000 pounds.",
        "It is 1 in 000.",
        "A #climate tag, the climate.",
        "In C++, or C.",
        "Great dog\U0001f60d",
    ]
    scratch.load(name="mine", corpus=[*toy_documents(0), *added], dimensions=8, neighbours=8)
    found = [cli_json("lines", word, "--space", "mine")["lines"] for word in ("1,000", "#climate", "C++", "\U0001f60d")]
    assert [[line["word"] for line in lines] for lines in found] == [
        ["1,000"],
        ["#climate"],
        ["C++,"],
        ["dog\U0001f60d"],
    ]
