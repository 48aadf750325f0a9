import csv

import numpy as np
import pytest

from lexfield.analysis.class_blend import Cloud
from lexfield.loaders.lists.dictionaries import read_classes, read_dictionary
from lexfield.loaders.lists.reviews import record_answer
from lexfield.loaders.lists.word_lists import read_words
from tests.support import TOPICS, WORDS, cli, cli_json, refused, shared, text_vectors, toy_vectors

PETS = ["dog", "cat", "horse"]


def test_the_regression_finds_a_planted_class_and_nothing_in_noise():
    random = np.random.default_rng(0)
    noise = random.normal(size=(2000, 30)).astype(np.float32) + 3
    planted = noise + np.float32(4) * np.outer(np.arange(2000) < 400, np.eye(30, dtype=np.float32)[0])
    for members in (4, 200):
        found, chance = (Cloud.of(v).regress(v[:members], v[:0])[200:400].mean() for v in (planted, noise))
        assert found > 1
        assert abs(chance) < 0.2


def test_a_no_pushes_down_what_it_shares_with_the_members():
    vectors = np.random.default_rng(0).normal(size=(1000, 30)).astype(np.float32) * 0.3
    vectors[:20, :2] += 2
    vectors[20:40, 0] += 3
    vectors[40:60, 1] += 3
    cloud = Cloud.of(vectors)
    before, after = cloud.regress(vectors[:4], vectors[:0]), cloud.regress(vectors[:4], vectors[20:25])
    assert after[25:40].mean() < before[25:40].mean() - 0.5
    assert after[40:60].mean() > before[40:60].mean()


def test_the_wordnet_finds_the_class_where_the_vectors_cannot(graph):
    noise = np.random.default_rng(0).normal(size=(len(WORDS), 50))
    found = {
        model: graph.classes.expand("apple pear plum grape", vectors=noise, words=WORDS, model=model, show=11)
        for model in ("blend", "cent")
    }
    fruit = {model: each.candidates["word"].isin(TOPICS["fruit"].split()).sum() for model, each in found.items()}
    assert fruit["blend"] >= 5 > fruit["cent"], "chance would give 2"


def test_a_word_that_the_wordnet_lacks_is_offered_and_an_inflection_is_not(graph):
    vectors = toy_vectors()
    matrix = np.concatenate([vectors, np.tile(vectors[:3].mean(axis=0), (2, 1))])
    found = graph.classes.expand(PETS, vectors=matrix, words=[*WORDS, "labradoodle", "goats"], show=60).candidates
    assert "labradoodle" in set(found["word"][:13])
    assert "goats" not in set(found["word"])
    assert found.set_index("word").loc["labradoodle", ["link", "gloss", "wordnet_rank"]].isna().all()


def test_a_file_in_another_language_needs_no_server(tmp_path, monkeypatch):
    monkeypatch.setattr("lexfield.library.Library.database", property(lambda _: pytest.fail("a server was asked for")))
    words = [f"sõna{number}" for number in range(len(WORDS))]
    (tmp_path / "et.vec").write_bytes(text_vectors(words, toy_vectors()))
    found = cli_json("classes", "expand", *words[:3], "--vectors", tmp_path / "et.vec", "--export", tmp_path / "a.dic")
    assert {row["word"] for row in found["candidates"][:5]} <= set(words[3:15])
    assert found["wordnet"] is None
    assert "sõna0\t1" in (tmp_path / "a.dic").read_text(encoding="utf-8")


def test_a_review_is_learnt_from_and_no_answer_or_remark_is_ever_lost(graph, toy, tmp_path):
    review = tmp_path / "review.csv"
    first = graph.classes.expand(PETS, space=toy, review=review, show=10)
    header, *rows = csv.reader(review.read_text(encoding="utf-8-sig").splitlines())
    assert [(row[0], row[1]) for row in rows] == [(word, "") for word in [*first.candidates["word"], *PETS]]
    answered = [
        [row[0], keep, *row[2:], remark]
        for row, keep, remark in zip(rows, ["Yes", "x", "no", ""], ["", "", "", "ask; later"], strict=False)
    ]
    with review.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows([[*header, "remark"], *answered, *rows[4:]])
    for _ in range(2):
        second = graph.classes.expand(PETS, space=toy, review=review, show=3, export=tmp_path / "a.dic", name="beast")
        saved = list(csv.reader(review.read_text(encoding="utf-8-sig").splitlines(), delimiter=";"))
        assert saved[:5] == [[*header, "remark"], *answered]
        fresh = [word for word in second.candidates["word"] if word != rows[3][0]]
        assert [row[0] for row in saved[5:]] == PETS + fresh
    assert (second.members, second.non_members) == (PETS + sorted([rows[0][0], rows[1][0]]), [rows[2][0]])
    assert {"dogs", *second.members} <= set(read_dictionary(tmp_path / "a.dic").categories["beast"])
    assert graph.classes.expand(members_file=tmp_path / "a.dic", space=toy).members == sorted(second.members)


@pytest.mark.parametrize("given", ["members", "members_file"])
def test_a_review_goes_on_with_the_members_that_it_was_begun_with(graph, toy, tmp_path, given):
    review, export = tmp_path / "review.csv", tmp_path / "list.txt"
    graph.classes.expand(**{given: PETS}, space=toy, review=review)
    graph.classes.answer(review, "cow", True)
    assert graph.classes.reviewed(review) == (PETS, {"cow": True})
    graph.classes.expand(space=toy, review=review, export=export)
    assert sorted(export.read_text().split()) == sorted([*PETS, "cow"])
    assert read_words(review) == ["cow"]


def test_a_review_gains_members_and_never_loses_them_to_another_list(graph, toy, tmp_path):
    review = tmp_path / "review.csv"
    for members in (PETS, [*PETS, "fox"]):
        graph.classes.expand(members, space=toy, review=review)
        assert sorted(graph.classes.reviewed(review)[0]) == sorted(members)
    other = graph.classes.expand("dog jury", space=toy, review=review)
    assert other.members == ["dog", "jury"]
    assert "begun for other members" in other.notes[-1]
    assert sorted(graph.classes.reviewed(review)[0]) == sorted([*PETS, "fox"])


def test_a_review_that_has_no_members_opens_whole_says_so_and_takes_them_once(graph, toy, tmp_path):
    review = tmp_path / "review.csv"
    review.write_text("word,keep,score,lexfield_check\ncow,yes,3.5,k0\nfig,no,2,k1\npig,,1,ask Kim\n")
    alone = graph.classes.expand(space=toy, review=review)
    assert (alone.members, alone.non_members) == (["cow"], ["fig"])
    assert "does not say which members" in alone.notes[0]
    graph.classes.expand(PETS, space=toy, review=review)
    assert graph.classes.expand(space=toy, review=review).members == [*PETS, "cow"]
    assert "pig,,1,ask Kim" in review.read_text(encoding="utf-8-sig")


def test_several_categories_are_grown_reviewed_and_exported_together(graph, toy, tmp_path):
    (tmp_path / "a.dic").write_text("%\n1\tbeast\n2\tfruit\n%\ndog\t1\ncat\t1\nhorse\t1\npea*\t2\napple\t2\n")
    options = {"members_file": tmp_path / "a.dic", "space": toy, "review": tmp_path / "r.tsv", "show": 4}
    first = graph.classes.expand(**options)
    offered = first.candidates.groupby("category")["word"].agg(set)
    assert offered["beast"] < set(TOPICS["animal"].split())
    assert offered["fruit"] < set(TOPICS["fruit"].split()) - {"pear", "peach"}
    first.report(tmp_path / "report.html")
    record_answer(tmp_path / "r.tsv", "plum", True, "fruit")
    record_answer(tmp_path / "r.tsv", "plum", False, "beast")
    second = graph.classes.expand("jury judge", name="law", export=tmp_path / "b.csv", **options)
    assert set(second.candidates["category"]) == {"law"}
    exported = {"beast": set(PETS), "fruit": {"pea*", "apple", "plum"}, "law": {"jury", "judge"}}
    assert read_classes(tmp_path / "b.csv") == exported
    expand = ("classes", "expand", "--members-file", tmp_path / "a.dic", "--space", toy)
    assert "--name which category" in refused(*expand, "fig")
    record_answer(tmp_path / "r.tsv", "fig", True, "friut")
    assert "'fig' needs one of beast, fruit" in refused(*expand, "--review", tmp_path / "r.tsv")


def test_exports_and_reviews_overwrite_nothing_of_the_users(graph, toy, tmp_path):
    expand = ("classes", "expand", "dog", "cat", "--space", toy, "--show", 3)
    words = [row["word"] for row in cli_json(*expand, "--export", tmp_path / "a.txt")["candidates"]]
    assert (tmp_path / "a.txt").read_text().split() == ["dog", "cat", *words]
    (tmp_path / "mine.csv").write_text("my,data\n1,2\n")
    assert "--replace" in refused(*expand, "--export", tmp_path / "mine.csv")
    assert "not a review file" in refused(*expand, "--review", tmp_path / "mine.csv")
    assert "which this command reads" in refused(
        *expand, "--review", tmp_path / "r.csv", "--export", tmp_path / "r.csv", "--replace"
    )
    assert (tmp_path / "mine.csv").read_text() == "my,data\n1,2\n"
    assert cli(*expand, "--export", tmp_path / "mine.csv", "--replace").exit_code == 0
    assert (tmp_path / "mine.csv").read_text().startswith("word,category\ndog,dog\n")
    assert "no vector for 'dogg'. Did you mean dog?" in refused(*expand, "dogg")
    assert "both belong and not belong" in refused(*expand, "--not", "dog")


@pytest.mark.slow
def test_candidates_come_with_evidence_that_can_be_judged(graph):
    found = graph.classes.expand("apple pear cherry plum")
    best = found.candidates.set_index("word")
    assert {"peach", "fruit"} <= set(best.index[:15])
    assert best.at["peach", "wordnet_rank"] < 100
    assert best.at["peach", "link"] == "sibling"
    assert best.at["peach", "nearest_member"] in found.members
    assert {"member", "sampled non-member", "centroid"} <= {text.get_text() for text in found.plot().legends[0].texts}
    phones = graph.classes.expand("smartphone phone laptop tablet", show=300).candidates.set_index("word")
    assert "Alabama" not in phones.at["mobile", "gloss"]
    assert phones["gloss"].isna().any()
    chosen = graph.classes.expand("apple pear cherry plum", model="auto")
    assert chosen.model == max(chosen.cross_validation, key=chosen.cross_validation.get)


@pytest.mark.slow
def test_a_named_non_member_pushes_its_own_kind_down(graph):
    def order(*others):
        found = cli_json("classes", "expand", "apple", "pear", "cherry", "--show", 12_000, *others)
        return [row["word"] for row in found["candidates"]]

    plain, told = order(), order("--not", "computer", "--not", "software")
    assert told.index("laptop") > plain.index("laptop") + 500
    assert {"banana", "grape", "melon", "strawberry"} <= set(told[:15])


@pytest.mark.slow
def test_the_blend_finds_more_of_peoples_categories_than_the_centroid(graph):
    vocabulary = graph._library.space("minilm").index
    found = dict.fromkeys(("blend", "cent"), 0)
    for words in read_classes(shared("data/people/battig.csv")).values():
        if len(known := sorted(words & vocabulary.keys())) >= 20:
            for model in found:
                found[model] += graph.classes.expand(known[:4], model=model).candidates["word"].isin(words).sum()
    assert found["blend"] > 1.2 * found["cent"]
