"""Counting a word's senses: from the first look, through the review file, to shares and their test."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import lexfield
from lexfield import InputError
from tests.support import TOPICS, cli, cli_json, refused, shared, speeches

ANIMAL, HOME = (TOPICS[topic].replace("mouse ", "").split() for topic in ("animal", "home"))
SMALL = {"dimensions": 10, "neighbours": 8}


def documents():
    """Mouse is an animal in 80% of the early uses and 20% of the late. One author writes of little but that animal."""
    random, rows = np.random.default_rng(0), []
    for number in range(41):
        era, count = ("early", "late")[number % 2], 150 if number == 40 else 10
        topics = [ANIMAL if number == 40 or place < (8 if era == "early" else 2) else HOME for place in range(count)]
        text = " ".join(
            f"{' '.join(random.choice(each, 9))} mouse {' '.join(random.choice(each, 9))}." for each in topics
        )
        hand = "left" if number % 4 < 2 else "right"
        rows.append({"id": f"{number:03d}", "author": f"A{number}", "era": era, "hand": hand, "text": text})
    return pd.DataFrame(rows)


TRUE = {"early": 310 / 350, "late": 0.2, None: 350 / 550}


@pytest.fixture(scope="module")
def mice(graph):
    graph.load(name="mice", corpus=documents(), text_column="text", **SMALL)
    yield lambda word="mouse", **options: graph.uses(word, **{"space": "mice", "model": "none"} | options)
    graph.drop("space", "mice", yes=True)


def rows_of(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def save(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def sense_of(row):
    return "animal" if row["left"].split()[-1] in ANIMAL else "device"


def code(path):
    rows = [row | {"sense": sense_of(row)} for row in rows_of(path)]
    save(path, rows)
    return rows


def animal(result):
    return {row["group"]: row for row in result.data()["shares"] if row["sense"] == "animal"}


def assert_covers(result):
    assert animal(result)
    for group, row in animal(result).items():
        assert row["low"] <= TRUE[group] <= row["high"]


@pytest.fixture
def review(mice, tmp_path):
    mice(review=tmp_path / "mouse.csv")
    code(tmp_path / "mouse.csv")
    return tmp_path / "mouse.csv"


def test_the_first_look_parts_the_senses_and_names_none(mice):
    found = mice(by="era", kinds=2)
    first, second = found.data()["kinds"]
    assert set(first["collocates"]) <= set(ANIMAL)
    assert set(second["collocates"]) <= set(HOME)
    assert len(first["collocates"]) == len(second["collocates"]) == 8
    assert first["groups"] == pytest.approx({"early": TRUE["early"], "late": TRUE["late"]}, abs=0.05)
    assert len({line["document"] for line in first["lines"]}) == 3
    assert (found.uses, found.coded, found.data()["shares"]) == (550, 0, [])
    assert "leads" in found.summary()[0]
    assert found.image("svg")


def test_a_new_file_has_a_sample_and_no_suggestion_and_running_again_changes_nothing(mice, tmp_path):
    path = tmp_path / "new.csv"
    found = mice(review=path)
    rows, written = rows_of(path), path.read_bytes()
    assert list(rows[0]) == ["document", "position", "left", "word", "right", "sense", "lexfield_check"]
    assert [row["sense"] for row in rows] == [""] * 60
    assert len({row["document"] for row in rows}) > 30
    assert "mouse.n.01" in found.dictionary
    mice(review=path), mice(review=path, sample=60)
    assert path.read_bytes() == written


def test_shares_cover_the_truth_and_more_lines_narrow_them(mice, review):
    first = mice(review=review, sample=90)
    assert_covers(first)
    assert (first.coded, first.random, first.coding.waiting) == (60, 60, 90)
    assert first.estimate.accuracy > 0.9 > first.estimate.baseline
    assert len({(row["document"], row["position"]) for row in code(review)}) == 150
    before, after = animal(first)[None], animal(mice(review=review))[None]
    assert after["high"] - after["low"] < 0.6 * (before["high"] - before["low"])


def test_a_planted_difference_is_found_and_one_authors_habit_is_not(mice, review):
    by_era, by_hand = (mice(review=review, by=by) for by in ("era", "hand"))
    assert_covers(by_era)
    assert by_era.p_value < 0.01
    assert by_era.data()["units"] == 41
    assert "The share of animal is highest in early" in repr(by_era)
    assert animal(by_hand)["left"]["low"] > animal(by_hand)["right"]["share"]
    assert by_hand.p_value > 0.05
    assert "prediction-powered" in by_era.methods()
    assert by_era.image("svg")


def test_a_phrase_that_is_left_out_is_counted_as_lines_counts_it(graph, mice, review):
    found = mice(review=review, except_="mouse dog")
    assert 500 < found.uses == graph.lines("mouse", space="mice", except_="mouse dog").spread.uses < 550
    assert found.coded == 60


def test_a_later_run_learns_without_reading_the_uses_again(mice, review, monkeypatch):
    expected = mice(review=review).data()
    monkeypatch.setattr("lexfield.features.uses.use_points.Views.of", lambda *_: pytest.fail("the uses were read"))
    monkeypatch.setattr("lexfield.features.uses.use_kinds.kinds_of", lambda *_: pytest.fail("the uses were sorted"))
    with lexfield.connect() as later:
        assert later.uses("mouse", space="mice", model="none", review=review).data() == expected


def test_groups_get_as_many_lines_and_the_whole_is_weighted(mice, tmp_path):
    path = tmp_path / "eras.csv"
    mice(review=path, by="era")
    code(path)
    found = mice(review=path, by="era")
    assert found.groups["random"].tolist() == [30, 30]
    assert_covers(found)
    assert_covers(mice(review=path))


def test_lines_drawn_from_one_part_do_not_pass_for_a_sample_of_the_whole(mice, tmp_path):
    path = tmp_path / "late.csv"
    mice(review=path, where="era=late")
    code(path)
    assert animal(mice(review=path, where="era=late"))[None]["high"] < 0.35
    whole = mice(review=path)
    assert whole.coded == 60
    assert all(row["low"] <= TRUE[None] <= row["high"] for row in animal(whole).values())
    assert whole.notes


def test_picked_lines_train_but_do_not_correct(graph, mice, review):
    rows = rows_of(review)
    picked = graph.lines("mouse", space="mice", where="era=late", near="sofa", show=25).lines.to_dict("records")
    picked = [{name: row[name] for name in list(rows[0])[:5]} | {"sense": sense_of(row)} for row in picked]
    save(review, [*picked, *rows])
    found = mice(review=review)
    assert found.coded > 75
    assert 60 <= found.random <= 62
    assert_covers(found)


@pytest.mark.parametrize("deleted", [False, True])
def test_passing_over_one_sense_widens_the_interval_to_hold_the_truth(mice, review, deleted):
    rows = rows_of(review)
    hard = [row for row in rows if row["sense"] == "device"][::2]
    save(review, [row | {"sense": ""} if row in hard else row for row in rows if not (deleted and row in hard)])
    found = mice(review=review, sample=len(hard))
    assert animal(found)[None]["high"] - animal(found)[None]["low"] > 0.15
    assert_covers(found)
    assert any("have no label" in note for note in found.notes)
    assert len(rows_of(review)) == 60


def test_a_spreadsheets_sorting_and_saving_and_another_seed_change_nothing(mice, review):
    expected = mice(review=review).shares
    rows = sorted(rows_of(review), key=lambda row: row["right"])
    rows[0]["sense"] = f" {rows[0]['sense'].upper()}."
    resaved = [
        {"note": "hm"} | row | {"document": int(row["document"]), "position": f"{int(row['position']):,}.00"}
        for row in rows
    ]
    save(review, [*resaved, resaved[3], {"document": "Total", "position": 5000}], delimiter=";", quoting=csv.QUOTE_ALL)
    found = mice(review=review, random_seed=5, sample=5)
    assert found.shares.equals(expected)
    assert found.notes == []
    assert review.read_text("utf-8-sig").count("hm;") == 61


def exported(run, review, **options):
    path = review.with_name("all.csv")
    run(review=review, export=path, replace=True, **options)
    return rows_of(path)


def test_the_export_has_every_use_and_says_who_labelled_it(mice, review, monkeypatch):
    monkeypatch.setattr("lexfield.features.uses.uses.MOST_READ", 200)
    assert mice(review=review).read == 200
    assert_covers(mice(review=review, by="era"))
    rows = exported(mice, review, by="era")
    assert len({(row["document"], row["position"]) for row in rows}) == len(rows) == 550
    assert pd.Series([row["source"] for row in rows]).value_counts().to_dict() == {"model-labelled": 490, "coded": 60}
    assert np.mean([row["label"] == sense_of(row) for row in rows]) > 0.95
    with pytest.raises(InputError, match="other contents"):
        mice(review=review, export=review.with_name("all.csv"))
    with pytest.raises(InputError, match="overwrite the review"):
        mice(review=review, export=review, replace=True)
    with pytest.raises(InputError, match="not a review file"):
        mice(review=review.with_name("all.csv"))


def test_after_the_corpus_is_edited_a_label_follows_its_words_or_is_left_out(mice, review, scratch):
    rows, texts = rows_of(review), documents()
    # Each use moves to where the one after it was, and one document takes the place of another.
    texts["text"] = " ".join(["wall"] * 9 + ["mouse"] + ["wall"] * 9) + ". " + texts["text"]
    texts.loc[[2, 3], "id"] = ["003", "002"]
    scratch.load(name="edited", corpus=texts, text_column="text", **SMALL)
    coded = [row for row in exported(mice, review, space="edited") if row["source"] == "coded"]
    assert 45 < len(coded) < 60
    now = {"002": "003", "003": "002"}
    places = {(now.get(row["document"], row["document"]), int(row["position"]) + 19, row["sense"]) for row in rows}
    assert {(row["document"], int(row["position"]), row["label"]) for row in coded} < places
    assert any("Left out" in note for note in mice(review=review, space="edited").notes)


@pytest.mark.parametrize("edit", ["rename", "move", "delete a row", "add a use"])
def test_codes_follow_their_lines_and_stay_random(scratch, tmp_path, edit):
    def counted(path, frame):
        path.parent.mkdir(parents=True, exist_ok=True)
        frame.to_csv(path, index=False)
        corpus = tmp_path / "all" if edit == "move" else path
        scratch.load(name="mine", corpus=corpus, text_column="text", replace=True, **SMALL)
        return scratch.uses("mouse", space="mine", model="none", review=tmp_path / "review.csv")

    frame, path = documents().drop(columns="id"), tmp_path / "all" / "a.csv"
    counted(path, frame)
    rows = code(tmp_path / "review.csv")
    path.unlink()
    if edit == "delete a row":
        unused = next(n for n in range(40) if all(row["document"] != f"a.csv:{n + 2}" for row in rows))
        frame = frame.drop(index=unused)
    frame.loc[40, "text"] += f"{' wolf' * 25} mouse." if edit == "add a use" else ""
    found = counted({"rename": path.with_name("b.csv"), "move": path.parent / "sub" / "a.csv"}.get(edit, path), frame)
    assert (len(found.coding.coded), found.random) == (60, 60)


def test_a_sort_of_only_some_columns_is_refused(mice, review):
    rows = rows_of(review)
    save(review, [row | {"left": other["left"]} for row, other in zip(rows, rows[::-1], strict=True)])
    with pytest.raises(InputError, match="was not drawn for"):
        mice(review=review)


def test_another_words_file_and_other_files_are_left_alone(mice, review, tmp_path):
    written = review.read_bytes()
    with pytest.raises(InputError, match="was not drawn for 'dog'"):
        mice("dog", review=review, sample=10)
    assert review.read_bytes() == written
    (tmp_path / "words.csv").write_text("word,keep\ndog,yes\n")
    with pytest.raises(InputError, match="not a review file"):
        mice(review=tmp_path / "words.csv")
    with pytest.raises(InputError, match="cannot write"):
        mice(review=tmp_path / "new.xlsx")


def test_a_mistyped_label_is_pointed_out(mice, review):
    first, *others = rows_of(review)
    save(review, [first | {"sense": "anmial"}, *others])
    assert mice(review=review).notes == [
        "One line is coded 'anmial', which counts as a sense of its own. Is it animal?"
    ]


def test_one_use_with_two_labels_is_refused(mice, review):
    rows = rows_of(review)
    save(review, [*rows, rows[0] | {"sense": "other"}])
    with pytest.raises(InputError, match=r"line 62: .* on line 2"):
        mice(review=review)


@pytest.mark.parametrize(("column", "options"), [("Sense 2", {}), ("Kim", {"second_coder": "kim"})])
def test_a_second_coder_gives_kappa(mice, review, column, options):
    first, second = ["a"] * 25 + ["b"] * 25, ["a"] * 20 + ["b"] * 5 + ["a"] * 10 + ["b"] * 15
    rows = rows_of(review)
    for row, one, other in zip(rows, first, second, strict=False):
        row |= {"sense": one, column: other}
    save(review, rows)
    found = mice(review=review, **options).data()
    assert (found["kappa"], found["coded_twice"]) == (pytest.approx(0.4), 50)


def test_labels_from_many_threads_are_kept_and_can_be_taken_back(graph, mice, tmp_path):
    path = tmp_path / "page.csv"
    assert graph.coded_uses(path) == []
    mice(review=path, sample=12)
    lines = graph.coded_uses(path)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda line: graph.code_use(path, line["key"], f"={sense_of(line)}"), lines))
    assert graph.coded_uses(path) == [line | {"sense": f"={sense_of(line)}"} for line in lines]
    assert all(row["sense"].startswith("'=") for row in rows_of(path))
    for line in lines[4:]:
        graph.code_use(path, line["key"], None)
    found = mice(review=path)
    assert (found.coded, found.estimate) == (4, None)
    with pytest.raises(InputError, match="no longer"):
        graph.code_use(path, "1-0", "animal")


def test_a_series_is_counted_by_period(scratch, tmp_path):
    for era, texts in documents().groupby("era"):
        (tmp_path / "eras" / era).mkdir(parents=True)
        # Both periods have documents with these names.
        for number, text in enumerate(texts["text"]):
            (tmp_path / "eras" / era / f"{number}.txt").write_text(text)
    scratch.load(series="eras", corpus=tmp_path / "eras", **SMALL)
    path, asked = tmp_path / "eras.csv", {"series": "eras", "model": "none"}
    scratch.uses("mice", review=path, **asked)
    code(path)
    found = scratch.uses("mouse", review=path, **asked)
    assert_covers(found)
    assert (found.random, list(animal(found))) == (60, [None, "early", "late"])
    assert found.p_value < 0.01


def test_the_shell_gives_every_format(mice, review, tmp_path):
    asked = ["uses", "mouse", "--space", "mice", "--model", "none"]
    assert "Kind 1" in cli(*asked).stdout
    asked += ["--review", review, "--by", "era"]
    assert {"sense", "group", "share", "low", "high"} <= set(cli_json(*asked)["shares"][0])
    assert cli(*asked, "--format", "csv").stdout.startswith("sense,group,share,low,high")
    assert "would halve" in cli(*asked, "--report", tmp_path / "mouse.html").stdout
    assert "Did you mean" in refused("uses", "mousse", "--space", "mice")
    assert "needs --review" in refused("uses", "mouse", "--space", "mice", "--sample", 5)


def test_a_word_with_one_use_has_one_kind_and_an_exact_share(mice, tmp_path, scratch):
    texts = documents()
    texts.loc[0, "text"] += " Jury"
    scratch.load(name="once", corpus=texts, text_column="text", **SMALL)
    assert len(mice("jury", space="once", review=tmp_path / "one.csv", by="era").kinds) == 1
    code(tmp_path / "one.csv")
    found = json.loads(mice("jury", space="once", review=tmp_path / "one.csv", by="era").to_json())
    assert [(row["share"], row["low"], row["high"]) for row in found["shares"]] == [(1, 1, 1)] * 2


@pytest.mark.slow
def test_the_first_look_at_the_un_debates_parts_climate_and_race(scratch):
    scratch.load(name="debates", corpus=speeches(1980, 60) + speeches(2010, 60))

    def kinds(word):
        return [{*kind.collocates, *kind.phrases} for kind in scratch.uses(word, space="debates").kinds]

    assert any(kind & {"confidence", "trust", "peace"} and "change" not in kind for kind in kinds("climate"))
    assert any("climate change" in kind for kind in kinds("climate"))
    assert any(kind & {"religion", "colour"} and "arms race" not in kind for kind in kinds("race"))
    assert any("arms race" in kind for kind in kinds("race"))


@pytest.mark.slow
def test_thirty_of_peoples_labels_go_far(scratch, tmp_path):
    texts = pd.read_csv(shared("data/people/coarse-senses.csv.gz")).rename_axis("id")
    scratch.load(name="coarse", corpus=texts, text_column="text")
    right = []
    for word in ("apple", "spring"):
        path, asked = tmp_path / f"{word}.csv", {"space": "coarse", "where": f"word={word}"}
        scratch.uses(word, review=path, sample=30, **asked)
        save(path, [row | {"sense": texts["sense"][int(row["document"])]} for row in rows_of(path)])
        rows = exported(lambda word=word, **options: scratch.uses(word, **options), path, **asked)
        right += [row["label"] == texts["sense"][int(row["document"])] for row in rows if row["source"] != "coded"]
    assert np.mean(right) >= 0.88
