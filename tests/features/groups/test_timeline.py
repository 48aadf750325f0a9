import csv
import io
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lexfield.analysis import change
from lexfield.store import stored_texts
from tests.support import cli, cli_json, counts, fault, refused, shared, spawn, speeches, toy_documents, wait_for

CHANGS_SETTINGS = ("--dimensions", 300, "--gamma", 0)
"""The ranks that are expected of terrorism and atomic are those under these."""
SEEDS = ["security", "threat", "danger", "war"]
SMALL = {"dimensions": 10, "neighbours": 8, "min_count": 5, "one_per_line": True}


@pytest.fixture
def periods(tmp_path):
    for period in (9, 10, 11):
        (tmp_path / f"p{period}.txt").write_text("\n".join(np.random.default_rng(0).permutation(toy_documents(period))))
    return tmp_path


@pytest.fixture(scope="module")
def un(graph, tmp_path_factory):
    """Three decades of the UN debates, loaded by a command that is killed after the first and run again."""
    folder = tmp_path_factory.mktemp("un")
    for decade in (1950, 1960, 2000):
        shutil.copy(shared(f"data/un-debates/{decade}.txt.gz"), folder)
    load = ("load", "--series", "un", "--corpus", folder, "--one-per-line", *CHANGS_SETTINGS)
    process = spawn(*load)
    wait_for(lambda: any(space.series == "un" for space in graph.spaces()), process)
    process.kill()
    process.communicate()
    unfinished = refused("timeline", *SEEDS, "--series", "un")
    done = [space.name for space in graph.spaces() if space.series == "un"]
    return unfinished, done, cli_json(*load)["spaces"]


@pytest.mark.slow
def test_an_interrupted_series_is_not_passed_off_as_whole_and_resumes_where_it_stopped(un):
    unfinished, done, resumed = un
    assert "has not finished" in unfinished
    assert [space["name"] for space in resumed if space["status"] == "unchanged"] == done
    assert len(done) < len(resumed) == 3


@pytest.mark.slow
def test_terrorism_arrives_and_atomic_leaves(un):
    text = cli("timeline", *SEEDS, "--series", "un", "--no-noise-floor", "--table", "trajectories").stdout
    assert text.startswith("word,period,score,rank\n")
    rows = {(row["word"], row["period"]): row for row in csv.DictReader(io.StringIO(text))}
    assert (rows["terrorism", "1950"]["score"], rows["terrorism", "1950"]["rank"]) == ("", "")
    assert int(rows["terrorism", "1960"]["rank"]) > 300
    assert int(rows["terrorism", "2000"]["rank"]) <= 100
    assert int(rows["atomic", "1960"]["rank"]) < 300 < int(rows["atomic", "2000"]["rank"])
    screen = cli("timeline", *SEEDS, "--series", "un", "--no-noise-floor", "--words", "terrorism atomic").stdout
    assert "terrorism  missing" in screen


@pytest.mark.slow
def test_the_words_that_lead_stand_in_the_text_and_lines_repeats_their_counts(un, graph):
    found = graph.timeline("sovereignty", series="un", no_noise_floor=True)
    assert set(found.rose["word"][:2]) == {"territorial", "integrity"}
    security = graph.timeline("security", series="un", no_noise_floor=True)
    assert (security.phrases["phrase"][0], "food" in set(security.rose["word"])) == ("security council", True)
    every = graph.timeline("security", series="un", no_noise_floor=True, show=200)
    assert every.rose.set_index("word")["phrase"]["reform"] == "security council"
    for row in pd.concat([security.rose[:8], security.fell[:8]]).itertuples():
        assert graph.lines(row.word, near="security", series="un").periods["uses"].tolist() == list(row.uses.values())
    for row in security.phrases.itertuples():
        assert graph.lines([row.phrase], series="un").periods["uses"].tolist() == list(row.uses.values())
    assert graph.timeline(["food security"], series="un", no_noise_floor=True).uses["1950"] == 0
    changes = graph.changes(series="un")
    assert "climate" in changes.changed[:40]
    assert {"sustainable", "climate change"} <= set(changes.arrived["word"])


@pytest.mark.slow
def test_a_csv_with_a_year_column_and_crlf_files_give_the_spaces_of_the_folder(scratch, tmp_path):
    endings, shape = {"plain": "\n", "crlf": "\r\n"}, {"dimensions": 50, "neighbours": 10}
    with (tmp_path / "all.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["year", "text"])
        for decade in (2000, 1950):
            lines = speeches(decade, 150)
            writer.writerows((decade + number % 10, line) for number, line in enumerate(lines))
            for name, ending in endings.items():
                (tmp_path / name).mkdir(exist_ok=True)
                (tmp_path / name / f"{decade}.txt").write_bytes(ending.join(lines).encode())
    columns = {"text_column": "text", "period_column": "year", "period_size": 10}
    scratch.load(series="table", corpus=tmp_path / "all.csv", **columns, **shape)
    for name in endings:
        scratch.load(series=name, corpus=tmp_path / name, one_per_line=True, **shape)
    prints = {space.name: space.fingerprint for space in scratch.spaces()}
    for decade in (1950, 2000):
        assert prints[f"plain/{decade}"] == prints[f"table/{decade}"] == prints[f"crlf/{decade}"]
    (step,) = scratch.timeline(SEEDS, series="table").change.itertuples()
    assert step.overlap < step.noise_floor < 0.9


def test_a_timeline_is_made_of_each_periods_own_field(scratch, periods):
    scratch.load(series="toys", corpus=periods, **SMALL)
    found = scratch.timeline("dog apple", series="toys", top=10, show=8, words="horse, pear", unit="document")
    assert found.periods == ["p9", "p10", "p11"]
    fields = [scratch.field("dog apple", space=f"toys/{p}", engine="sparse", nulls=0, show=8) for p in found.periods]
    scores = [field.words.set_index("word")["embedding_score"] for field in fields]
    groups = fields[-1].high_in_both + fields[-1].lean_to_embedding
    areas = (scores[0] / 2 + scores[1] + scores[2] / 2)[groups]
    assert found.persistence["persistence"].tolist() == pytest.approx(areas.tolist())
    is_high = [1.0] * 8 + [0.0] * (len(groups) - 8)
    assert found.correlation.r == pytest.approx(stats.pearsonr(areas, is_high).statistic)
    assert found.correlation_without_last.r == pytest.approx(
        stats.pearsonr((scores[0] + scores[1])[groups], is_high).statistic
    )
    assert found.change["overlap"][0] == len(set(scores[0].index[:10]) & set(scores[1].index[:10])) / 10
    assert found.change["noise_floor"].between(0, 1).all()
    assert [line.get_label().strip() for line in found.plot().axes[0].lines[:2]] == ["horse", "pear"]
    found.report(periods / "report.html")
    assert (periods / "report.html").read_text(encoding="utf-8").count("<svg") == 4
    assert "Did you mean horse?" in refused(
        "timeline", "dog", "--series", "toys", "--words", "horsse", "--unit", "document"
    )
    assert "'dogg' does not occur in the corpus. Did you mean dog?" in refused(
        "timeline", "dogg", "cat", "--series", "toys"
    )


@pytest.mark.parametrize(
    ("text", "cause"), [(b"caf\xe9 au lait", "p12.txt, line 1"), (b"too short", "p12.txt is too small")]
)
def test_a_fault_in_the_last_period_leaves_the_database_as_it_was(graph, periods, text, cause):
    (periods / "p12.txt").write_bytes(text)
    before = counts(graph)
    with pytest.raises(ValueError, match=cause):
        graph.load(series="toys", corpus=periods, **SMALL)
    assert counts(graph) == before


def test_a_series_grows_by_a_period_and_loses_one_only_when_told(scratch, periods):
    def load(**options):
        return {
            s.record.period: s.status for s in scratch.load(series="toys", corpus=periods, **SMALL, **options).spaces
        }

    load()
    (periods / "p9.txt").rename(periods / "p12.txt")
    with pytest.raises(ValueError, match=r"periods that this source lacks \(p9\)"):
        load()
    (periods / "p9.txt").write_bytes((periods / "p12.txt").read_bytes())
    assert load() == {"p9": "unchanged", "p10": "unchanged", "p11": "unchanged", "p12": "loaded"}
    (periods / "p9.txt").unlink()
    assert set(load(replace=True).values()) == {"replaced"}
    for file in periods.iterdir():
        file.unlink()
    found = scratch.timeline("dog", series="toys", unit="document")
    assert found.periods == ["p10", "p11", "p12"]
    assert found.test is not None
    assert len(scratch.drop("series", "toys").spaces) == 3


def test_a_period_that_is_one_file_of_paragraphs_is_not_tested_until_its_unit_is_named(scratch, periods):
    scratch.load(series="s", corpus=periods, **SMALL)
    for command in (("timeline", "dog"), ("changes",), ("contrast", "dog", "--versus", "apple", "--targets", "cat")):
        assert "short lines or paragraphs" in refused(*command, "--series", "s")
    found = scratch.timeline("dog", series="s", no_noise_floor=True, unit="stretch")
    assert (found.p_value > 0.05, found.data()["unit"]) == (True, "stretch")
    assert "stretches of the text" in found.summary()[0]
    assert "names p9 twice" in refused("changes", "--series", "s", "--between", "p9 P9")


def test_the_summary_counts_every_word_that_moved_and_names_each_once(scratch, periods):
    scratch.load(series="s", corpus=periods, **SMALL)
    found = scratch.timeline("dog", series="s", no_noise_floor=True, top=10, show=3, unit="document")
    ranks = pd.DataFrame({f"old{number}": [500 - number, 300, 10] for number in range(30)} | {"new": [None, 900, 1]})
    told = replace(found, movers=change.movers(ranks.T.astype(float), 10), test=None, uses=None, untested="so.")
    assert told.rose["word"].tolist() == ["new", "old0", "old1"]
    higher, new = told.summary()[1:3]
    assert higher.endswith("rank higher: old0, old1, old2 and 27 more.")
    assert new.endswith("are new: new.")


def test_ranks_do_not_grow_with_a_periods_vocabulary_and_arrivals_are_kept():
    shared_words = {f"w{number:02}": 1 / (number + 1) for number in range(40)}
    more = shared_words | {f"new{number:02}": 1 / (number + 1.5) for number in range(40)}
    few = dict(list(shared_words.items())[::4])
    ranks = change.period_ranks(pd.DataFrame({"a": shared_words | {"old": 0.4}, "b": more, "c": few}), ["a", "b"])
    assert (ranks.loc[list(shared_words), "a"] == ranks.loc[list(shared_words), "b"]).all()
    assert (ranks.loc[list(few), "a"] == ranks.loc[list(few), "c"]).all()
    moved = {name: table["word"].tolist() for name, table in change.movers(ranks[["a", "b"]], 3).items()}
    assert moved == {"rose": [], "fell": [], "arrived": ["new00", "new01"], "left": ["old"]}


def test_only_a_change_that_passes_is_told_and_a_tiny_period_decides_nothing(scratch, tmp_path):
    rows = [["month", "country", "text"]]
    for seed, (month, count) in enumerate({"Feb 2020": 60, "Mar 2020": 60, "Apr 2020": 60, "May 2020": 6}.items()):
        lines = toy_documents(seed, 8 * count)
        for number in range(count):
            text = " ".join(lines[8 * number : 8 * number + 8])
            text = text.lower().replace("dog", "cat") if "May" in month else text
            rows.append([month, f"c{number % 20}", text.replace(" dog ", " dog zebra ") if "Apr" in month else text])
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    columns = {"text_column": "text", "period_column": "month"}
    scratch.load(series="s", corpus=tmp_path / "a.csv", **columns, **SMALL | {"one_per_line": False})
    timeline = ("timeline", "dog", "--series", "s", "--no-noise-floor", "--top", 30)
    found = cli_json(*timeline)
    assert (found["periods"][:3], found["small_periods"]) == (["Feb 2020", "Mar 2020", "Apr 2020"], ["May 2020"])
    assert (found["unit"], [row["word"] for row in found["arrived"]], found["rose"]) == ("country", ["zebra"], [])
    assert [row["p_value"] < 0.01 for row in found["change"][:2]] == [False, True]
    (zebra,) = found["arrived"]
    counted = cli_json("lines", "zebra", "--near", "dog", "--series", "s")
    assert zebra["uses"] == {row["period"]: row["uses"] for row in counted["periods"]}
    assert {line["period"] for line in counted["lines"] + zebra["lines"]} == {"Apr 2020"}
    assert found["size_low"] <= found["size"] < found["size_high"]
    assert "persistence" not in cli(*timeline).stdout
    assert not cli_json(*timeline, "--except", "dog zebra")["arrived"]
    assert not cli_json(*timeline, "--between", "Feb 2020, Mar 2020")["arrived"]
    assert "does not occur" in refused(*timeline, "--except", "zebra zebra")
    assert "every use of dog counts" in " ".join(cli("timeline", "dog.n.01", *timeline[2:]).stdout.split())
    late = cli_json("timeline", "dog zebra", *timeline[2:])
    assert (late["tested"], late["uses"]["Mar 2020"], late["uses"]["Apr 2020"] > 100) == (False, 0, True)
    (tmp_path / "a.csv").rename(tmp_path / "b.csv")
    assert cli_json(*timeline) == found
    for space in scratch.spaces():
        if space.series == "s":
            stored_texts.forget(space.key)
    assert "untested" in cli(*timeline).stdout
    assert {row["p_value"] for row in cli_json(*timeline)["change"]} == {None}
    assert cli_json(*timeline, "--corpus", tmp_path / "b.csv") == found
    compared = scratch.compare("dog", space="s/Feb 2020", against="s/Mar 2020", top=10, show=3)
    assert "always differ" in compared.summary()[-1]
    for cosine_rank, leans in ((40, ["wolf"]), (2, [])):
        row = {"word": "wolf", "rank": 1, "against_rank": 50, "cosine_rank": 1, "against_cosine_rank": cosine_rank}
        others = [dict.fromkeys(row, place) | {"word": f"w{place}"} for place in range(2, 6)]
        assert replace(compared, words=pd.DataFrame([row, *others])).lists["lean_to_space"] == leans


@pytest.mark.slow
def test_two_random_halves_of_a_decade_give_no_risers(scratch, tmp_path):
    lines = np.random.default_rng(0).permutation(np.array(speeches(1950, 600), dtype=object))
    for half in (0, 1):
        (tmp_path / f"{half}.txt").write_text("\n".join(lines[half::2]), encoding="utf-8")
    scratch.load(series="halves", corpus=tmp_path, dimensions=100)
    found = scratch.timeline(SEEDS, series="halves", no_noise_floor=True)
    assert found.p_value > 0.05
    assert [len(table) for table in found.moves.values()] == [0, 0, 0, 0]


def test_texts_without_an_author_are_counted_by_every_command_and_tested_by_none(scratch, tmp_path):
    texts = [" ".join(toy_documents(number, 40)) for number in range(64)]
    texts[1::2] = [text.replace(" dog ", " dog lamp ") for text in texts[1::2]]
    authors = [f"a{number}" for number in range(48)] + [None] * 16
    table = pd.DataFrame({"author": authors, "year": [1900, 1910] * 32, "text": texts})
    small = {"corpus": table, "text_column": "text", "dimensions": 10, "neighbours": 8}
    scratch.load(series="s", period_column="year", **small)
    scratch.load(name="all", **small)
    timeline, groups = scratch.timeline("dog", series="s"), scratch.groups("dog", space="all", by="year")
    changes = scratch.changes(series="s")
    assert (timeline.test.sample.units, groups.test.sample.units, changes.sample.units) == (48, 48, 48)
    counted = scratch.lines("lamp", near="dog", series="s").periods["uses"].tolist()
    assert list(timeline.rose["uses"][0].values()) == list(groups.words["group_uses"][0].values()) == counted
    assert scratch.contrast("dog", versus="apple", targets="cat", space="all").data()["units"] == 49
    means = cli_json("classes", "score", "--dictionary", fault("numbers/probe.dic"), "--space", "all")["means"]
    assert (means[0]["documents"], means[0]["units"]) == (64, 49)
