import csv
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield import InputError
from lexfield.loaders.lists.reviews import offer_candidates, read_review, record_answer


def offer(path, words, **options):
    rows = [{"word": word, "score": 3.5 - place / 4, "gloss": f'"{word}"; a, b'} for place, word in enumerate(words)]
    return offer_candidates(path, rows, **options)


def table(path, delimiter=","):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file, delimiter=delimiter))


def save(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows(rows)


def words_in(path):
    review = read_review(path)
    return [review.cell(row, "word") for row in review.rows]


@pytest.fixture
def review(tmp_path):
    offer(tmp_path / "review.csv", ["rage", "true", "-ism", "#metoo", "007"])
    return tmp_path / "review.csv"


def test_untouched_rows_make_way(review):
    assert offer(review, ["fury", "rage"]) == 2
    assert words_in(review) == ["fury", "rage"]
    assert [path.name for path in review.parent.iterdir()] == ["review.csv"]


def test_a_spreadsheets_saving_is_no_touch(review):
    def resaved(cell):
        return {"true": "TRUE", "007": "7", "3": "3,00"}.get(cell, cell.lstrip("'").replace(".", ","))

    header, *rows = ([*map(resaved, reversed(row)), ""] for row in table(review))
    save(review, [[name.title() for name in header], *sorted(rows)], delimiter=";", quoting=csv.QUOTE_ALL)
    offer(review, ["fury"])
    assert table(review, ";")[1][1:5] == ['"fury"; a, b', "3,5", "", "fury"]
    assert words_in(review) == ["fury"]


@pytest.mark.parametrize(
    ("column", "text"), [(0, "Rage"), (0, "ire"), (1, "no"), (2, "9"), (3, "ask Kim"), (3, ""), (4, ""), (7, "hm")]
)
def test_a_row_with_any_change_stays_as_it_is(review, column, text):
    header, row, *others = table(review)
    row += [""] * (column + 1 - len(row))
    row[column] = text
    save(review, [header, row, *others])
    for _ in range(2):
        offer(review, ["fury"])
        assert table(review)[1] == row
        assert words_in(review)[1:] == ["fury"]


def test_a_file_without_checksums_keeps_every_row_and_gains_them(tmp_path):
    path = tmp_path / "review.csv"
    mine = [
        ["My review"],
        ["word", "keep", "score"],
        ["rage", "yes", "9"],
        ["fury", "", "8", "no heading"],
        ["# later"],
    ]
    save(path, mine)
    assert offer(path, ["fury", "wrath"]) == 1
    offer(path, ["envy"])
    saved = table(path)
    assert saved[:1] + saved[2:5] == mine[:1] + mine[2:]
    assert saved[1] == ["word", "keep", "score", "", "gloss", "lexfield_check"]
    assert [row[0] for row in saved[5:]] == ["envy"]


def test_a_tsv_is_written_with_tabs(tmp_path):
    offer(tmp_path / "new.tsv", ["rage"])
    (tmp_path / "old.tsv").write_text("word,keep\nrage,yes\n")
    offer(tmp_path / "old.tsv", ["fury"])
    assert table(tmp_path / "new.tsv", "\t")[1][:3] == ["rage", "", "3.5"]
    assert table(tmp_path / "old.tsv", "\t")[1] == ["rage", "yes"]


def test_answers_from_many_threads_are_all_kept(review):
    answers = {f"word{number}": number % 2 == 0 for number in range(24)} | {"rage": True, "-ism": False}
    with ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(record_answer, review, word, keep) for word, keep in answers.items()]
        jobs.append(pool.submit(offer, review, ["fury"]))
    assert [job.exception() for job in jobs] == [None] * len(jobs)
    assert read_review(review).answers() == answers


ANSWERING = """
import sys
from pathlib import Path
from lexfield.loaders.lists.reviews import record_answer
print(flush=True)
input()
for number in range(40):
    record_answer(Path(sys.argv[1]), f"{sys.argv[2]}{number}", True)
"""


def test_processes_take_turns_whatever_their_environment_and_leave_nothing_behind(review, tmp_path_factory):
    processes = []
    for name in ("one", "two", "three"):
        own = tmp_path_factory.mktemp(name)
        (own / "link.csv").symlink_to(review)
        environment = os.environ | dict.fromkeys(["TMPDIR", "HOME", "LEXFIELD_HOME", "LEXFIELD_CACHE"], str(own))
        command = [sys.executable, "-c", ANSWERING, own / "link.csv", name]
        processes.append(subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
    for process in processes:
        process.stdout.readline()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda process: process.communicate(b"\n"), processes))
    assert len(read_review(review).answers()) == 120
    assert list(review.parent.iterdir()) == [review]


def test_a_lock_that_a_killed_process_left_stops_nobody_and_goes(review):
    review.with_name(".review.csv.lock").touch()
    record_answer(review, "rage", True)
    assert list(review.parent.iterdir()) == [review]


def test_an_answer_can_be_changed_and_taken_back(review):
    before = review.read_bytes()
    record_answer(review, "Rage", True)
    record_answer(review, "rage", False)
    assert read_review(review).answers() == {"rage": False}
    record_answer(review, "rage", None)
    assert review.read_bytes() == before


def test_a_word_has_its_own_answer_in_each_category(tmp_path):
    path = tmp_path / "review.csv"
    offer_candidates(path, [{"word": "lime", "category": name} for name in ("fruit", "rock")], by_category=True)
    record_answer(path, "lime", True, "Fruit")
    record_answer(path, "lime", False, "metal")
    answers = [read_review(path).answers(name) for name in ("fruit", "rock", "metal")]
    assert answers == [{"lime": True}, {}, {"lime": False}]


def test_a_word_that_the_encoding_lacks_changes_nothing(tmp_path):
    path = tmp_path / "review.csv"
    offer(path, ["café"], encoding="cp1252")
    before = path.read_bytes()
    for change in (
        lambda: offer(path, ["犬"], encoding="cp1252"),
        lambda: record_answer(path, "犬", True, None, "cp1252"),
    ):
        with pytest.raises(InputError, match="cannot be written"):
            change()
    assert path.read_bytes() == before


@settings(max_examples=60)
@given(st.text("ab=-#;,'\" é1.", min_size=1, max_size=5).map(lambda text: " ".join(text.split())).filter(bool))
def test_any_word_comes_back_and_can_make_way(tmp_path_factory, word):
    path = tmp_path_factory.mktemp("any") / "review.csv"
    offer(path, [word])
    assert words_in(path) == [word]
    offer(path, ["fury"])
    assert words_in(path) == ["fury"]


def test_answers_read_the_same_once_a_spreadsheet_has_saved_them(tmp_path):
    path = tmp_path / "review.csv"
    path.write_text("\ufeffWord;Keep\r\njoy;Yes\r\nrage;x\r\nawe;1\r\n;;\r\ncat; NO \r\ndog;'-\r\nfog;\r\n", "utf-8")
    assert read_review(path).answers() == {"joy": True, "rage": True, "awe": True, "cat": False, "dog": False}


@pytest.mark.parametrize(("rows", "cause"), [("joy,maybe", "line 2: .*'maybe'"), ("joy,y\nJoy,n", "line 3: .*both")])
def test_an_unclear_answer_is_refused(tmp_path, rows, cause):
    (tmp_path / "review.csv").write_text(f"word,keep\n{rows}\n")
    with pytest.raises(InputError, match=cause):
        read_review(tmp_path / "review.csv").answers()
