import os
import pickle
import struct
from pathlib import Path

import numpy as np
import pytest

from lexfield import InputError
from lexfield.loaders.vectors.histwords import decades, read_pickle
from tests.support import WORDS, cli_json, counts, refused, toy_vectors

# What Python 2.7 with numpy 1.16 writes for np.float64(x), at protocol 2, around the value's eight bytes.
SCALAR = (
    b"cnumpy.core.multiarray\nscalar\ncnumpy\ndtype\nU\x02f8K\x00K\x01\x87R"
    b"(K\x03U\x01<NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tbU\x08%s\x86R"
)


def python2(value):
    """Pickle as Python 2 does, with byte strings and numpy scalars."""

    def dump(item):
        if isinstance(item, str):
            return b"U" + bytes([len(item.encode())]) + item.encode()
        if isinstance(item, int):
            return b"J" + struct.pack("<i", item)
        if isinstance(item, float):
            return SCALAR % struct.pack("<d", item)
        if isinstance(item, list):
            return b"](" + b"".join(map(dump, item)) + b"e"
        return b"}(" + b"".join(dump(key) + dump(own) for key, own in item.items()) + b"u"

    return b"\x80\x02" + dump(value) + b"."


@pytest.fixture
def folder(tmp_path):
    """Three decades in the documented layout. The first lacks horse, and the last is saved as u and s."""
    for year in (1980, 1990, 2000):
        order = np.random.default_rng(year).permutation(60)
        matrix = toy_vectors() + 0.2 * toy_vectors(year)
        matrix[WORDS.index("horse")] *= year != 1980
        np.save(tmp_path / f"{year}-{'u' if year == 2000 else 'w'}.npy", matrix[order].astype(np.float64))
        (tmp_path / f"{year}-vocab.pkl").write_bytes(python2([WORDS[row] for row in order]))
    np.save(tmp_path / "2000-s.npy", np.arange(12.0, 0, -1))
    return tmp_path


def test_the_files_beside_an_svd_folder_are_found_from_inside_it(tmp_path, monkeypatch):
    (tmp_path / "svd").mkdir()
    np.save(tmp_path / "svd" / "1990-w.npy", toy_vectors()[:2])
    (tmp_path / "svd" / "1990-vocab.pkl").write_bytes(python2(["dog", "cat"]))
    (tmp_path / "freqs.pkl").write_bytes(python2({"dog": {1990: 0.25}}))
    monkeypatch.chdir(tmp_path / "svd")
    assert decades(Path())["1990"].read(lambda text, row: True).shares.tolist() == [0.25, 0]


def test_python_2_pickles_give_bytes_and_plain_numbers(tmp_path):
    (tmp_path / "a.pkl").write_bytes(python2({"café": {1990: 0.25}}))
    assert read_pickle(tmp_path / "a.pkl") == {"café".encode(): {1990: 0.25}}
    (tmp_path / "a.pkl").write_bytes(b"(lp0\nS'dog'\np1\naVcaf\xe9\np2\na.")
    assert read_pickle(tmp_path / "a.pkl") == [b"dog", "café"]


def test_a_zero_row_is_a_missing_word_and_never_a_zero(scratch, folder):
    loaded = cli_json("load", "--series", "coha", "--histwords", folder, "--neighbours", 8)["spaces"]
    assert [(space["name"], space["size"]) for space in loaded] == [
        ("coha/1980", 59),
        ("coha/1990", 60),
        ("coha/2000", 60),
    ]
    found = scratch.timeline("dog cat", series="coha", top=10, show=8)
    assert found.scores.loc["horse"].isna().tolist() == [True, False, False]
    assert set(found.ranks["1980"].nsmallest(5).index) <= set(WORDS[:15])
    assert found.change["noise_floor"].isna().all()
    assert [seed.text for seed in scratch.timeline("dog horse", series="coha").seeds] == ["dog"]
    assert scratch.timeline("dog horse", series="coha").dropped_seeds == ["horse"]


def test_tags_and_frequencies_are_used_where_the_folder_has_them(scratch, folder):
    (folder / "pos").mkdir()
    for year in (1980, 1990, 2000):
        (folder / "pos" / f"{year}-pos.pkl").write_bytes(python2(dict.fromkeys(WORDS, "NOUN") | {"judge": "VERB"}))
    frequencies = {
        word: {1980: float("nan"), 1990: 1e-6 * (row + 1), 2000: 1e-6 * (60 - row)} for row, word in enumerate(WORDS)
    }
    (folder / "freqs.pkl").write_bytes(python2(frequencies))
    scratch.load(series="coha", histwords=folder, neighbours=8, size=40)
    query = "MATCH (w:Word {space: $space}) RETURN w.id ORDER BY w.frequency DESC"
    for year, expected in ((1990, WORDS[::-1]), (2000, WORDS)):
        found = [row[0] for row in scratch.cypher(query, {"space": f"coha/{year}"}).rows]
        assert found == [f"{word}-{'v' if word == 'judge' else 'n'}" for word in expected[:40]]


def test_a_word_is_followed_when_its_majority_tag_changes(scratch, folder):
    (folder / "pos").mkdir()
    for year, tag in ((1980, "vv"), (1990, "nn"), (2000, "vv")):
        tags = dict.fromkeys(WORDS, "nn") | {"judge": tag, "appeal": tag}
        (folder / "pos" / f"{year}-pos.pkl").write_bytes(python2(tags))
    scratch.load(series="coha", histwords=folder, neighbours=8)
    found = scratch.timeline("judge-n jury-n", series="coha")
    assert [(seed.lemma, seed.word) for seed in found.seeds] == [("judge-n", "judge-v"), ("jury-n", "jury-n")]
    assert found.ranks.loc["appeal"].notna().all()


class Trap:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_a_pickle_that_names_any_other_global_is_refused_unrun(graph, folder):
    before = counts(graph)
    for year in (1980, 2000):
        whole = (folder / f"{year}-vocab.pkl").read_bytes()
        (folder / f"{year}-vocab.pkl").write_bytes(pickle.dumps([Trap(folder / "ran")], protocol=2))
        assert "mkdir, which could run code" in refused(
            "load", "--series", "coha", "--histwords", folder, "--neighbours", 8
        )
        (folder / f"{year}-vocab.pkl").write_bytes(whole)
    assert not (folder / "ran").exists()
    assert counts(graph) == before


@pytest.mark.parametrize("value", [np.array([1.0]), np.str_("a"), np.datetime64("2020"), range(3)])
def test_only_plain_containers_and_numbers_are_unpickled(tmp_path, value):
    (tmp_path / "a.pkl").write_bytes(pickle.dumps(value, protocol=2))
    with pytest.raises(InputError, match="was refused"):
        read_pickle(tmp_path / "a.pkl")


def test_a_folder_that_is_not_whole_is_refused(graph, folder):
    load = ("load", "--series", "coha", "--histwords", folder, "--neighbours", 8)
    np.save(folder / "1980-w.npy", np.array([{}], dtype=object))
    assert "1980-w.npy is not a whole array" in refused(*load)
    (folder / "1990-vocab.pkl").unlink()
    assert "lacks 1990-vocab.pkl" in refused(*load)
