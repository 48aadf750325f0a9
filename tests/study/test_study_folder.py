"""A study's output folder under kills, interrupts and other runs. No server is needed."""

import itertools
import threading
from pathlib import Path

import pytest

from lexfield import InputError, Progress
from lexfield.files import checksum
from lexfield.study.folder import EARLIER, LEDGER, StudyFolder

OLD = {"a-1/words.csv": b"old a", "b-1/words.csv": b"old b", "manifest.json": b"old"}
NEW = {"a-1/words.csv": b"new a", "c-1/words.csv": b"new c", "manifest.json": b"new"}
NAMES = ["a-1", "b-1", "c-1", "manifest.json"]


def publish(path, files, has_failures=False):
    folder = StudyFolder(path, NAMES)
    with folder.turn(Progress()):
        folder.publish(files, has_failures=has_failures)


def visible(path):
    names = {file.relative_to(path).as_posix(): file for file in path.rglob("*") if file.is_file()}
    return {name: file.read_bytes() for name, file in names.items() if not name.startswith(".")}


class Killed(BaseException):
    pass


@pytest.mark.parametrize("stop", [Killed, KeyboardInterrupt])
def test_a_run_cut_short_at_any_write_leaves_one_whole_run(tmp_path, stop):
    outcomes = []
    for last in itertools.count():
        out, writes = tmp_path / str(last), itertools.count()
        publish(out, OLD)

        def cut(method, last=last, writes=writes):
            def call(*arguments, **options):
                if next(writes) == last:
                    raise stop
                return method(*arguments, **options)

            return call

        with pytest.MonkeyPatch.context() as patch:
            for name in ("write_bytes", "rename", "replace", "unlink"):
                patch.setattr(Path, name, cut(getattr(Path, name)))
            try:
                publish(out, NEW)
                break
            except stop:
                pass
        if stop is Killed:
            with StudyFolder(out, NAMES).turn(Progress()):
                pass
        outcomes.append([OLD, NEW].index(visible(out)))
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}


def test_two_runs_take_turns(tmp_path):
    second = threading.Thread(target=publish, args=(tmp_path, NEW))
    first = StudyFolder(tmp_path, NAMES)
    with first.turn(Progress()):
        second.start()
        second.join(0.3)
        assert visible(tmp_path) == {}
        first.publish(OLD, has_failures=False)
    second.join()
    assert visible(tmp_path) == NEW


def test_the_last_good_run_outlasts_any_number_of_failed_ones(tmp_path):
    publish(tmp_path, OLD)
    for _ in range(2):
        publish(tmp_path, NEW, has_failures=True)
    assert (visible(tmp_path), visible(tmp_path / EARLIER)) == (NEW, OLD)
    publish(tmp_path, NEW)
    assert not (tmp_path / EARLIER).exists()


def test_a_file_edited_during_a_run_is_kept_and_so_is_the_run(tmp_path):
    publish(tmp_path, OLD)
    folder = StudyFolder(tmp_path, NAMES)
    with folder.turn(Progress()), pytest.raises(InputError, match="has been edited"):
        (tmp_path / "manifest.json").write_bytes(b"mine")
        folder.publish(NEW, has_failures=False)
    assert visible(tmp_path) == OLD | {"manifest.json": b"mine"}
    (tmp_path / "manifest.json").unlink()
    with folder.turn(Progress()):
        assert visible(tmp_path) == NEW


def test_a_ledger_cannot_claim_a_file_outside_its_folder(tmp_path):
    out, mine = tmp_path / "out", tmp_path / "mine.txt"
    out.mkdir()
    mine.write_text("mine")
    (out / "link").symlink_to(tmp_path)
    (out / LEDGER).write_text("".join(f"{checksum(mine)} {name}\n" for name in ("../mine.txt", mine, "link/mine.txt")))
    publish(out, NEW)
    assert mine.read_text() == "mine"
