"""Groups of documents: the test finds nothing where there is nothing, and finds what was planted."""

import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from threadpoolctl import threadpool_limits

from lexfield import InputError
from lexfield.analysis.permutation_tests import Cells, group_contrast
from lexfield.corpus.collocates import Collocates
from lexfield.corpus.concordance import sample, spread, uses_in
from lexfield.corpus.controls import confounders, controls_of
from lexfield.corpus.findings import GroupCounts, findings
from lexfield.corpus.group_tests import CollocateScores
from lexfield.corpus.units import Design, design, metadata_table
from lexfield.corpus.word_vectors import WordVectors
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.training import Training
from lexfield.notes import collecting
from lexfield.store.cache import forget
from tests.support import cli, cli_json, refused, shared, toy_documents
from tests.tiny_wordnet import texts_from


def shapes():
    """Yield each kind of design, with 48 cells."""
    each, ones = np.arange(48), np.ones(48)
    yield "two groups", Cells(each, each % 2, ones)
    yield "a small and thin group", Cells(each, (each < 12).astype(int), np.where(each < 12, 0.45, 1))
    yield "four groups", Cells(each, each % 4, ones)
    yield "every unit in both groups", Cells(each // 2, each % 2, ones)
    yield "some units in both groups", Cells(np.where(each < 24, each // 2, each), each % 2, ones)
    yield "a trend", Cells(each, each, ones, each**1.5)


SHAPES = dict(shapes())


def noise(cells, random, width=20):
    return random.normal(size=(48, width))[cells.unit] + random.normal(size=(48, width)) / cells.weight[:, None]


@pytest.mark.parametrize("cells", SHAPES.values(), ids=SHAPES)
def test_noise_passes_about_one_time_in_twenty_and_intervals_cover(cells):
    random = np.random.default_rng(0)
    found = [group_contrast(noise(cells, random), cells, 99, trial) for trial in range(150)]
    assert 0.01 <= np.mean([each.p_value <= 0.05 for each in found]) <= 0.1
    assert 0.01 <= np.mean([each.p_adjusted.min() <= 0.05 for each in found]) <= 0.1
    if cells.count == 2 or cells.values is not None:
        assert np.mean([(each.low < 0) & (each.high > 0) for each in found]) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("cells", SHAPES.values(), ids=SHAPES)
def test_a_planted_difference_is_found_in_its_group(cells):
    scores = noise(cells, np.random.default_rng(1))
    scores[:, 7] += 5 * (cells.group == 1 if cells.values is None else cells.values / cells.values.max())
    found = group_contrast(scores, cells, 499, 0)
    assert found.p_value < 0.01
    assert np.flatnonzero(found.p_adjusted < 0.01).tolist() == [7]
    assert found.low[7] < 5 < found.high[7]
    assert found.group[7] == (1 if cells.values is None else 0)


def test_with_equal_weights_t_is_welchs_and_with_pairs_it_is_the_paired_one():
    scores = np.random.default_rng(2).normal(size=(48, 3))
    for name, test in (("two groups", stats.ttest_ind), ("every unit in both groups", stats.ttest_rel)):
        expected = np.abs(test(scores[::2], scores[1::2]).statistic)
        assert group_contrast(scores, SHAPES[name], 99, 0).t == pytest.approx(expected)


def test_scores_that_do_not_vary_differ_nowhere():
    found = group_contrast(np.full((48, 2), 0.1), SHAPES["a small and thin group"], 99, 0)
    assert (found.p_value, *found.p_adjusted) == (1, 1, 1)


def test_a_score_passes_only_with_the_overall_test_which_one_clear_score_can_carry():
    cells, random = SHAPES["two groups"], np.random.default_rng(3)
    overall, scores = noise(cells, random, 50), noise(cells, random)
    found = [
        group_contrast(scores + size * np.outer(cells.group, np.arange(20) == 7), cells, 499, 0, overall)
        for size in (0, 1, 5)
    ]
    assert all(each.p_adjusted.min() >= each.p_value for each in found)
    assert found[0].p_value > 0.05 > found[2].p_adjusted[7]


def test_a_thin_group_that_lacks_a_rare_word_does_not_differ_in_it():
    cells, random = SHAPES["a small and thin group"], np.random.default_rng(4)
    sizes, passed = cells.weight[:, None] ** 2, []
    for trial in range(100):
        rates = random.poisson(sizes * np.ones(50)) / sizes
        passed.append(group_contrast(rates, cells, 99, trial, chance=np.ones(50)).p_adjusted.min() <= 0.05)
    assert np.mean(passed) <= 0.09


def tied_to_a_year(random, groups=2):
    year = random.normal(size=48)
    label = np.argsort(np.argsort(year + random.normal(size=48))) * groups // 48
    return year, Cells(np.arange(48), label, np.ones(48), controls=year[:, None])


@pytest.mark.parametrize("groups", [2, 3])
def test_a_label_that_only_goes_with_a_control_differs_in_nothing(groups):
    random, held, free = np.random.default_rng(5), [], []
    for trial in range(100):
        year, cells = tied_to_a_year(random, groups)
        scores = random.normal(size=(48, 20)) + year[:, None]
        held.append(group_contrast(scores, cells, 99, trial).p_adjusted.min() <= 0.05)
        free.append(group_contrast(scores, replace(cells, controls=None), 99, trial).p_adjusted.min() <= 0.05)
    assert np.mean(held) <= 0.09 < 0.6 < np.mean(free)


def test_with_a_control_the_effect_is_that_of_a_regression_and_a_planted_one_is_found():
    random = np.random.default_rng(6)
    year, cells = tied_to_a_year(random)
    scores = random.normal(size=(48, 20)) + 3 * year[:, None] + 3 * np.outer(cells.group, np.arange(20) == 7)
    found = group_contrast(scores, cells, 499, 0)
    slopes = np.linalg.lstsq(np.column_stack([cells.group, year, np.ones(48)]), scores)[0][0]
    assert found.effect == pytest.approx(np.abs(slopes))
    assert np.flatnonzero(found.p_adjusted <= 0.05).tolist() == [7]


def test_a_false_discovery_rate_finds_more_and_keeps_its_rate():
    cells, random = SHAPES["two groups"], np.random.default_rng(7)
    is_real, false, gained = np.arange(100) < 25, [], []
    for trial in range(40):
        found = group_contrast(random.normal(size=(48, 100)) + 0.9 * np.outer(cells.group, is_real), cells, 199, trial)
        false.append((found.q[~is_real] <= 0.1).sum() / max((found.q <= 0.1).sum(), 1))
        gained.append((found.q[is_real] <= 0.1).sum() - (found.p_adjusted[is_real] <= 0.05).sum())
    assert np.mean(false) <= 0.12
    assert np.mean(gained) > 5


def table(**columns):
    rows = pd.DataFrame(columns).map(str).to_dict("records")
    return metadata_table([f"d{number}" for number in range(len(rows))], rows)


def test_columns_that_go_with_the_groups_are_named_unless_they_say_the_same():
    each, random = np.arange(60), np.random.default_rng(0)
    side = (each + random.normal(0, 12, 60) > 30).astype(int)
    rows = table(
        party=np.array(["left", "right"])[side],
        code=side,
        year=1900 + each,
        house=np.where(each < 30, "upper", "lower"),
        coin=random.permutation(each) % 2,
        title=[f"t{number}" for number in each],
    )
    assert set(confounders(rows, design(rows, "party", "document"), ["party"])) == {"year", "house"}
    rows.loc[0, "year"] = np.nan
    with collecting() as told:
        held = controls_of(rows, ["year", "house"], np.ones(60, dtype=bool))
    assert (held.values.shape, held.known.sum(), len(told.notes)) == ((60, 3), 59, 1)


def test_numbers_and_dates_give_groups_a_trend_or_a_split():
    rows = table(
        code=[1, 2] * 10, year=range(1870, 1890), day=[f"{n} Mar 2020" for n in range(20, 0, -1)], sex=list("FfMM") * 5
    )
    assert design(rows, "code", None).values is None
    assert design(rows, "sex", None).groups == ["F", "M"]
    assert design(rows, "year", None).values.tolist() == list(range(1870, 1890))
    assert design(rows, "day", None).groups[0] == "1 Mar 2020"
    cut = design(rows, "year", None, split=["1880"])
    assert (cut.groups, cut.group.tolist()) == (["under 1880", "1880 and over"], [0] * 10 + [1] * 10)
    with pytest.raises(InputError, match="needs numbers or dates"):
        design(rows, "sex", None, trend=True)


def usage_of(documents, wordnet, seeds, dimensions=10, min_count=5):
    text = texts_from(documents, wordnet)
    vectors = Training(4, min_count, 0, 0, dimensions, 0, []).train(text.parts, 5)
    near = Collocates.of(text, wordnet, seeds, [])
    return CollocateScores.of(near, WordVectors.of(vectors.tokens, vectors.matrix) if seeds else None)


@pytest.mark.parametrize("seeds", [["dog"], []], ids=["collocates", "keywords"])
@pytest.mark.parametrize("trend", [False, True])
def test_thousands_of_short_documents_can_be_tested(tiny, monkeypatch, trend, seeds):
    monkeypatch.setattr("lexfield.corpus.samples.MOST_UNITS", 200)
    lines = toy_documents(3, 2_000)
    lines[1_000:] = [line.replace("dog ", "dog lamp ", 1) for line in lines[1_000:]]
    usage = usage_of([Document(str(n), [line]) for n, line in enumerate(lines)], tiny, seeds)
    each = np.arange(2_000)
    for order, differs in ((each, True), (np.random.default_rng(0).permutation(each), False)):
        plan = (
            Design(list(map(str, each)), order, each, None, each * 1.0)
            if trend
            else Design(["a", "b"], order // 1_000, each, None)
        )
        found = usage.test(plan, 199, 0)
        halves = GroupCounts(usage.collocates, Design(["a", "b"], order // 1_000, each, None))
        differing = findings(found, halves, None, 5).words.query("finding == 'differs'")["word"].tolist()
        assert (found.p_value <= 0.05, differing[:1]) == (differs, ["lamp"] * differs)


def test_one_stray_year_is_refused_where_it_would_hide_a_planted_trend(tiny):
    lines = toy_documents(3, 1_200)
    lines[600:] = [line.replace("dog ", "dog lamp ", 1) for line in lines[600:]]
    usage = usage_of([Document(str(n), lines[20 * n : 20 * n + 20]) for n in range(60)], tiny, ["dog"])
    years = list(range(1840, 1900))
    assert usage.test(design(table(year=years), "year", None), 199, 0).p_value <= 0.01
    years[40] = -99
    with pytest.raises(InputError, match=r"year has -99, far from its other values \(1840 to 1899\)"):
        usage.test(design(table(year=years), "year", None), 199, 0)
    assert usage.test(design(table(year=years), "year", None, split=["1870"]), 199, 0).p_value <= 0.01


def test_lines_are_spread_over_documents_and_keep_their_wording(tiny):
    many = Document("many", ["A dog."] * 50)
    others = [
        Document(f"d{n}", ["No match.", "The cat's ice-cream, and TWO (Dogs) here.", "Next."], {"n": str(n)})
        for n in range(4)
    ]
    text = texts_from([many, *others], tiny)
    dogs = uses_in(text, tiny, ["dogs"])
    lines = sample(text, dogs, 5)
    assert [line.document for line in lines] == ["many", "d0", "d1", "d2", "d3"]
    assert (lines[1].marked, lines[1].position) == ("The cat's ice-cream, and TWO [(Dogs)] here.", 9)
    found = spread(text, dogs)
    assert (found.uses, found.documents, found.top_document, found.top_share) == (54, 5, "many", 50 / 54)
    assert found.dispersion == pytest.approx(50 / 54 - 100 / 144)
    assert len(dogs.near(uses_in(text, tiny, ["ice cream"]), text)) == 4
    assert not len(dogs.near(uses_in(text, tiny, ["match", "next", "dog"]), text))


@pytest.fixture
def books(scratch, tmp_path):
    """Two books by each of 16 authors. In the south, a lamp stands by the dog."""
    rows = [["file", "author", "region", "coin", "year", "words"]]
    (tmp_path / "books").mkdir()
    for number in range(32):
        author, text = number // 2, "\n\n".join(toy_documents(number, 40))
        south = author % 2
        (tmp_path / "books" / f"{number}.txt").write_text(text.replace(" dog ", " dog lamp ") if south else text)
        rows.append(
            [number, f"=A, <b>{author}", ("north", "south")[south], author // 8, 1900 + author + 20 * south, "x"]
        )
    with (tmp_path / "books.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    scratch.load(name="books", corpus=tmp_path / "books", metadata=tmp_path / "books.csv", dimensions=10, neighbours=8)
    return scratch


def test_from_a_folder_and_its_metadata_to_a_finding_with_lines(books, tmp_path):
    groups = ("groups", "dog", "--space", "books", "--by")
    found = cli_json(*groups, "region", "--report", tmp_path / "report.html")
    first = found["words"][0]
    assert (found["unit"], [group["units"] for group in found["groups"]]) == ("author", [8, 8])
    assert (found["p_value"] < 0.01, found["differing"][0], first["group"]) == (True, "lamp", "south")
    assert all("dog" in line["text"].lower() and line["metadata"]["region"] == "south" for line in first["lines"])
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Rising with year, near the seeds in particular: lamp" in " ".join(cli(*groups, "year").stdout.split())
    assert found["size"] > cli_json(*groups, "coin")["size"]
    assert "region divides these texts just as year does" in " ".join(found["notes"])
    assert "nothing is left to compare" in refused(*groups, "region", "--control", "region")
    assert "No word differs" in cli(*groups, "year", "--control", "region").stdout
    keywords = cli_json("groups", "--space", "books", "--by", "region")
    assert (keywords["differing"], keywords["words"][0]["log_ratio"]) == (["lamp"], pytest.approx(1, abs=0.3))
    units = list(csv.DictReader(io.StringIO(cli(*groups, "region", "--per-unit", "--format", "csv").stdout)))
    assert (len(units), sum(int(unit["count of lamp"]) for unit in units)) == (16, first["uses"])
    for result in (books.groups("dog", space="books", by="year"), books.groups(space="books", by="year", split="1910")):
        for row in result.words.head(3).itertuples():
            repeated = {name: books.lines(**result.lines_options(row.word, name)).spread.uses for name in result.uses}
            assert repeated == row.group_uses
    assert "No word differs" in cli(*groups, "coin").stdout
    assert "north has 4, south has 4" in refused(*groups, "region", "--where", "coin=0")
    assert "Did you mean dog?" in refused("groups", "dogg", "--space", "books", "--by", "region")
    query = "MATCH (d:Document {id: '3.txt'})-[:IN_SPACE]->(:Space {name: 'books'}) "
    query += "RETURN d.year, d.words > 640, d.source_words"
    assert books.cypher(query).rows == [[1921, True, "x"]]

    lines = ("lines", "lamps", "--space", "books", "--near", "dog", "--where", "author= =A, <b>1")
    rows = list(csv.DictReader(io.StringIO(cli(*lines, "--format", "csv").stdout)))
    assert {(row["document"], row["author"]) for row in rows} == {("2.txt", "'=A, <b>1"), ("3.txt", "'=A, <b>1")}

    assert all(row["text"] == f"{row['left']} {row['word']} {row['right']}".strip() for row in rows)

    # The graph keeps the metadata, and the home the text.
    (tmp_path / "books").rename(tmp_path / "moved")
    (tmp_path / "books.csv").unlink()
    forget(next(space.fingerprint for space in books.spaces() if space.name == "books"))
    assert cli_json(*groups, "region") == found
    assert cli_json(*groups, "region", "--corpus", tmp_path / "moved") == found
    (tmp_path / "moved" / "0.txt").write_text("changed")
    assert "its files differ" in refused(*groups, "region", "--corpus", tmp_path / "moved")


@pytest.mark.slow
def test_on_novels_random_splits_of_authors_find_nothing_and_time_finds_something(lexicon):
    corpus = Corpus(shared("data/eltec-eng"), metadata=shared("data/eltec-eng-metadata.tsv"))
    usage = usage_of(corpus.documents(), lexicon, ["woman", "girl", "lady"], 300, 20)
    ids, files, metadata, _ = zip(*usage.collocates.texts.documents, strict=True)
    plan = design(metadata_table(ids, metadata, files), "reference-year", None, split=["1880"])
    on_cores = []
    for cores in (1, 2):
        with threadpool_limits(cores):
            on_cores.append(usage.test(plan, 2_000, 0))
    assert on_cores[0].p_value < 0.01
    assert on_cores[0].words.equals(on_cores[1].words)
    random = np.random.default_rng(0)
    splits = (replace(plan, group=(random.permutation(plan.unit.max() + 1) % 2)[plan.unit]) for _ in range(200))
    found = [usage.test(split, 199, 0) for split in splits]
    assert np.mean([each.p_value <= 0.05 for each in found]) <= 0.09
    assert np.mean([each.words["p_adjusted"].min() <= 0.05 for each in found]) <= 0.09
