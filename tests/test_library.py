"""One graph from many threads, its cache, and leaving by Ctrl-C."""

import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from scipy import sparse
from threadpoolctl import threadpool_info, threadpool_limits

import lexfield
from lexfield.jobs import one_thread
from lexfield.store import cache, packing
from tests.support import ROOT, WORDS, cli, cli_json, text_vectors, toy_vectors


@dataclass
class Held:
    array: np.ndarray
    texts: list[str]
    matrices: list[sparse.csr_array]
    size: int


@given(
    arrays.arrays(st.sampled_from([bool, "<i4", "<f4", "<f8"]), arrays.array_shapes(min_side=0, max_side=5)),
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=5), max_size=4),
)
def test_whatever_is_cached_comes_back(array, texts):
    cache.remember("test", "held", Held(array.T, texts, [sparse.csr_array(np.eye(3, k=1))], 7))
    found = cache.recall("test", "held", Held)
    np.testing.assert_array_equal(found.array, array.T, strict=True)
    assert (found.texts, found.size) == (texts, 7)
    assert (found.matrices[0].toarray() == np.eye(3, k=1)).all()


def test_the_cache_stays_within_its_limit_by_forgetting_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path))
    monkeypatch.setenv("LEXFIELD_CACHE_LIMIT", "1m")
    for name in "abcde":
        cache.remember("test", name, np.zeros(40_000))
        # File times can be as coarse as a few milliseconds.
        subprocess.run([sys.executable, "-c", ""], check=True)
        assert cache.recall("test", "a", np.ndarray) is not None
    assert sorted(file.stem for file in tmp_path.glob("derived/*/*")) == ["a", "d", "e"]


def test_a_cache_that_cannot_be_written_costs_only_time(toy, scratch, tmp_path, monkeypatch):
    field = ("field", "dog", "cat", "--top", 10, "--nulls", 0)
    expected = cli_json(*field, "--space", toy)["words"]
    (tmp_path / "vectors.txt").write_bytes(text_vectors(WORDS, toy_vectors()))
    load = ("load", "--name", "mine", "--vectors", tmp_path / "vectors.txt", "--neighbours", 8)
    # Nothing can be made below a file, whoever asks.
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path / "vectors.txt" / "cache"))
    assert [cli(*load, *more).exit_code for more in ([], ["--replace"])] == [0, 0]
    assert cli_json(*field, "--space", "mine")["words"] == expected


def test_threads_share_one_graph_and_each_gets_its_own_answer_and_notes(graph, toy):
    def ask(shared, word):
        found = shared.field([word, f"qq{word}zz"], space=toy, top=10, nulls=20, skip_missing=True)
        return found.notes, found.summary(), found.metrics.p_value, found.words.to_csv()

    expected = [ask(graph, word) for word in WORDS[::5]]
    with lexfield.connect() as shared, ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda word: ask(shared, word), WORDS[::5])) == expected
        assert shared._library.database is shared._library.database


def test_a_graph_that_is_kept_open_sees_what_another_client_replaced(scratch):
    def nearest():
        return scratch.field("dog", space="mine", top=10, nulls=0).words["embedding_score"].tolist()

    scratch.load(name="mine", vectors=toy_vectors(1), words=WORDS, neighbours=8)
    before = nearest()
    with lexfield.connect() as other:
        other.load(name="mine", vectors=toy_vectors(2), words=WORDS, neighbours=8, replace=True)
    assert nearest() != before


def test_the_default_view_leaves_the_costly_parts_uncomputed(graph, toy):
    field = graph.field("dog cat", space=toy, top=10)
    repr(field), field.screen()
    assert not {"shuffled", "influence", "typical"} & set(vars(field.agreement))
    assert "words" not in vars(field)
    assert None not in field.data()["metrics"].values()


def test_auto_is_the_solver_for_looking_and_gds_for_keeping(scratch, toy):
    assert scratch.field("dog cat", space=toy, top=10).engine == "sparse"
    assert scratch.field("dog cat", space=toy, top=10, save="kept by gds").engine == "gds"
    scratch.drop("field", "kept by gds")


INTERRUPTED = """
import sys, time
from lexfield import api, commands

def call(graph, options):
    try:
        print("ready", flush=True)
        time.sleep(60)
    finally:
        raise BufferError("Existing exports of data: object cannot be re-sized")

api.Graph.call = call
sys.argv = ["lexfield", "spaces"]
commands.main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console")
def test_ctrl_c_prints_no_traceback_even_if_clearing_up_fails():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heeding = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    process = subprocess.Popen([sys.executable, "-c", INTERRUPTED], cwd=ROOT, preexec_fn=heeding, **pipes)
    assert process.stdout.readline() == "ready\n"
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=30)[1].strip(), process.returncode) == ("Aborted!", 1)


def test_ctrl_c_in_python_stays_ctrl_c_even_if_the_drivers_clearing_up_fails(graph):
    def interrupted():
        with graph._library.database.session():
            received = bytearray(8)
            with memoryview(received):
                try:
                    raise KeyboardInterrupt
                finally:
                    received.clear()

    with pytest.raises(KeyboardInterrupt):
        interrupted()


def test_the_cache_deletes_only_what_it_wrote(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path))
    monkeypatch.setenv("LEXFIELD_CACHE_LIMIT", "1m")
    names = ("thesis/data.csv", "my-test/data.arrays", f"{cache.VERSION}-test/notes.txt")
    theirs = {tmp_path / "derived" / name for name in names}
    for file in theirs:
        file.parent.mkdir(parents=True)
        file.write_bytes(bytes(600_000))
    for name in "abcde":
        cache.remember("test", name, np.zeros(40_000))
    assert len(list(tmp_path.glob("derived/*/*"))) == len(theirs) + 3
    cache.forget("test")
    assert set(tmp_path.glob("derived/*/*")) == theirs


def test_calls_that_overlap_hold_blas_to_one_thread_until_the_last_has_left():
    def threads():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    with threadpool_limits(2), ExitStack() as first, ExitStack() as second:
        first.enter_context(one_thread())
        second.enter_context(one_thread())
        first.close()
        assert threads() == {1}
        second.close()
        assert threads() == {2}


FULL_DISK = """
import resource, signal
import numpy as np
from scipy import sparse
from lexfield.analysis.compiled import add_product

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
ones, out = np.ones((2, 1), np.float32), np.empty((2, 1), np.float32)
add_product(sparse.csr_array(np.eye(2)), ones, ones, out)
print(out.sum())
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of files")
def test_a_failed_write_to_numbas_cache_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    done = subprocess.run([sys.executable, "-c", FULL_DISK], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.stdout == "4.0\n", done.stderr


@pytest.mark.parametrize("most_summed", [100, packing.MOST_SUMMED])
def test_a_record_over_the_limit_is_kept_mapped_and_one_cut_short_is_not_used(tmp_path, monkeypatch, most_summed):
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path))
    monkeypatch.setenv("LEXFIELD_CACHE_LIMIT", "1k")
    monkeypatch.setattr(packing, "MOST_SUMMED", most_summed)
    for lost in (1, 8, 16, 4_000):
        cache.remember("test", "large", np.arange(1_000))
        assert not cache.recall("test", "large", np.ndarray).flags.owndata
        (file,) = tmp_path.glob("derived/*/*.arrays")
        file.write_bytes(file.read_bytes()[:-lost])
        assert cache.recall("test", "large", np.ndarray) is None


@pytest.mark.slow
def test_no_import_runs_in_a_circle_even_for_the_type_checker():
    import grimp

    graph = grimp.build_graph("lexfield", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_two_modules_have_one_name():
    names = Counter(file.name for file in (ROOT / "lexfield").rglob("*.py") if file.name != "__init__.py")
    assert [name for name, count in names.items() if count > 1] == []
