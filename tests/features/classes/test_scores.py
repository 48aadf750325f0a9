import csv
import re
from collections import Counter

import liwc
import numpy as np
import pytest

from tests.support import TOPICS, cli, cli_json, fault, refused, speeches, toy_documents

DIC = "%\n1\tanimal\n2\tlaw\n%\ndog\t1\ncat*\t1\nsupreme court\t2\ncourt\t2\nwatchdog\t1\t2\n"
TEXTS = [
    ("ann", 1951, "news", "The dog and the cats went to the Supreme Court."),
    ("ann", 1958, "news", "A watchdog; two dogs, no court at all"),
    ("bob", 1964, "<b>", "Nothing to see here"),
    ("cy", 1969, "news", "dog dog"),
]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "a.dic").write_text(DIC)
    with (tmp_path / "texts.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("author", "year", "category", "text"), *TEXTS])
    return (
        "classes",
        "score",
        "--corpus",
        tmp_path / "texts.csv",
        "--text-column",
        "text",
        "--dictionary",
        tmp_path / "a.dic",
    )


@pytest.fixture
def no_server(monkeypatch):
    monkeypatch.setattr("lexfield.library.Library.database", property(lambda _: pytest.fail("a server was asked for")))


def test_each_document_gets_its_counts_beside_its_metadata(files, no_server):
    found = cli_json(*files)
    assert [(row["category"], row["hits"], row["words"]) for row in found["documents"]] == [
        (name, hits, words)
        for words, both in [(10, (2, 1)), (8, (1, 2)), (4, (0, 0)), (2, (2, 0))]
        for name, hits in zip(("animal", "law"), both, strict=True)
    ]
    first = found["documents"][0]
    assert (first["rate"], first["author"], first["metadata_category"]) == (0.2, "ann", "news")
    top = found["top_words"][0]
    assert (top["category"], top["word"], top["hits"], top["share"]) == ("animal", "dog", 3, 0.6)
    assert "dog" in top["line"]
    assert cli(*files, "--table", "documents").stdout.startswith("document,category,hits,words,rate,")


def test_means_count_each_unit_once(files, no_server, tmp_path):
    by_author = cli_json(*files)
    assert (by_author["unit"], by_author["means"][0]["rate"]) == ("author", pytest.approx((3 / 18 + 0 + 1) / 3))
    assert cli_json(*files, "--unit", "document")["means"][0]["rate"] == pytest.approx((0.2 + 1 / 8 + 0 + 1) / 4)
    decades = cli_json(*files, "--by", "year", "--period-size", 10, "--report", tmp_path / "r.html")["means"][:2]
    assert [(row["group"], row["documents"], row["units"], row["low"]) for row in decades] == [
        ("1950", 2, 1, None),
        ("1960", 2, 2, 0),
    ]
    assert cli(*files, "--by", "category", "--report", tmp_path / "r.html").exit_code == 0
    assert "<b>" not in (tmp_path / "r.html").read_text()


def test_a_weighted_list_gives_scores(files, no_server, tmp_path):
    (tmp_path / "afinn.txt").write_text("dog\t2\nno court\t-3\ncourt\t1\n")
    found = cli_json(*files[:-1], tmp_path / "afinn.txt", "--where", "author=ann", "--report", tmp_path / "r.html")
    assert [(row["hits"], row["score"]) for row in found["documents"]] == [(2, 3), (1, -3)]
    assert found["means"][0]["score_rate"] == pytest.approx((3 / 10 - 3 / 8) / 2)


def scored(table, *options):
    corpus = ("--corpus", fault(table), "--text-column", "text")
    return cli_json("classes", "score", "--dictionary", fault(table).with_name("probe.dic"), *corpus, *options)


def test_rows_with_the_same_text_all_count(no_server):
    means = scored("numbers/same-answers.csv", "--by", "arm")["means"]
    assert [(row["group"], row["documents"], row["hits"]) for row in means[:2]] == [("A", 2, 1), ("B", 10, 9)]


def test_namibia_is_a_country(no_server):
    means = scored("numbers/namibia.csv", "--by", "country")["means"]
    assert [(row["group"], row["hits"]) for row in means[:3]] == [("BW", 1), ("NA", 2), ("ZA", 2)]


def test_addresses_and_handles_are_not_words(no_server):
    documents = scored("reading/addresses-and-handles/posts.csv")["documents"]
    assert [(row["hits"], row["words"]) for row in documents] == [(0, 5), (1, 4)]


def test_the_rule_of_a_dic_is_said_where_it_decides(files, no_server, tmp_path):
    (tmp_path / "a.dic").write_text("%\n1\tpets\n2\twild\n%\ndog*\t1\ndogs\t2\n")
    found = cli_json(*files)
    assert [row["hits"] for row in found["means"]] == [3, 1]
    assert "dogs (not dog*)" in " ".join(found["notes"])


def test_what_cannot_be_counted_is_refused(files, no_server, tmp_path):
    assert "--corpus is needed" in refused(*files[:2], *files[6:])
    assert "Did you mean author?" in refused(*files, "--by", "autor")
    assert "no category 'laws'. Did you mean law?" in refused(*files, "--column", "laws")
    (tmp_path / "zh.txt").write_text("法律\n法院\n", encoding="utf-8")
    assert "--language zh" in refused(*files[:-1], tmp_path / "zh.txt")


def test_an_exported_dic_counts_what_the_plain_list_counts(graph, toy, files, tmp_path):
    (tmp_path / "wild.txt").write_text("Wolves ate a mouse. The mice saw two dogs and a wolf.")
    totals = []
    for name in ("mine.dic", "mine.csv", "mine.txt"):
        graph.classes.expand("dog wolf mouse", space=toy, review=tmp_path / "r.csv", export=tmp_path / name)
        totals += graph.classes.score(dictionary=tmp_path / name, corpus=tmp_path / "wild.txt").hits.values()
    parse = liwc.load_token_parser(tmp_path / "mine.dic")[0]
    theirs = [
        name for token in re.findall(r"\w+", (tmp_path / "wild.txt").read_text().lower()) for name in parse(token)
    ]
    assert totals == [len(theirs)] * 3 == [5] * 3
    exact = graph.classes.score(dictionary=tmp_path / "mine.txt", corpus=tmp_path / "wild.txt", match="exact")
    assert exact.hits == {"mine": 2}


@pytest.mark.slow
def test_a_spaces_corpus_is_counted_and_quoted(scratch, tmp_path):
    texts = [
        f"{text} A police dog barked." if number % 4 == 0 else text for number, text in enumerate(toy_documents(0))
    ]
    with (tmp_path / "toy.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("topic", "text"), *zip(list(TOPICS) * 100, texts, strict=True)])
    scratch.load(name="farm", corpus=tmp_path / "toy.csv", text_column="text", dimensions=8, neighbours=8, min_count=5)
    found = scratch.classes.score(dictionary=TOPICS["fruit"].split(), space="farm", by="topic", where="topic!=law")
    means = found.means.set_index("group")
    assert list(means.index) == ["animal", "fruit", "home"]
    assert means.at["fruit", "low"] > 0.8 > 0.1 > means.at["home", "high"]

    offered = scratch.classes.expand("dog horse cow", space="farm", show=70).candidates.set_index("word")
    assert offered.at["police_dog", "count"] == 100
    assert "police dog" in offered.at["police_dog", "line"]
    best = scratch.classes.expand("apple pear plum", space="farm", show=5).candidates.iloc[0]
    assert best["count"] == np.sum([re.findall(r"\w+", text.lower()).count(best["word"]) for text in texts])
    assert best["word"] in TOPICS["fruit"] and best["word"] in best["line"].lower()


@pytest.mark.slow
def test_un_speeches_count_as_in_the_liwc_package(tmp_path, no_server):
    # That package divides co-operation and peace-keeping, and gives a word to its shortest pattern.
    texts = [text.replace("-", " ") for text in speeches(1980, 300)]
    (tmp_path / "un.txt").write_text("\n".join(texts), encoding="utf-8")
    entries = "nation*\t1\nwar\t2\nweapon*\t2\npeace*\t1\t3\nthe\t3\narms\t2\npeople\t1\n"
    (tmp_path / "a.dic").write_text(f"%\n1\tstate\n2\tforce\n3\tother\n%\n{entries}")
    found = cli_json("classes", "score", "--dictionary", tmp_path / "a.dic", "--corpus", tmp_path / "un.txt")
    parse, names = liwc.load_token_parser(tmp_path / "a.dic")
    theirs = [Counter(name for token in re.findall(r"\w+", text.lower()) for name in parse(token)) for text in texts]
    assert [row["hits"] for row in found["documents"]] == [counted[name] for counted in theirs for name in names]
