"""A space's vectors, as a DataFrame and as a file."""

import numpy as np

from tests.support import WORDS, cli, refused, toy_vectors


def test_the_frame_has_each_word_s_unit_vector_and_is_the_user_s_own_to_change(graph, toy):
    frame, given = graph.vectors(toy), toy_vectors()
    assert np.allclose(frame.loc[WORDS], given / np.linalg.norm(given, axis=1, keepdims=True), atol=1e-6)
    frame.iloc[:] = 0
    assert graph.vectors(toy).to_numpy().any()


def test_an_exported_space_loads_again_with_the_same_vectors(toy, scratch, tmp_path):
    assert cli("export", tmp_path / "toy.vec", "--space", toy).exit_code == 0
    scratch.load(name="again", vectors=tmp_path / "toy.vec", neighbours=8)
    first, again = scratch.vectors(toy), scratch.vectors("again")
    assert list(first.index) == list(again.index)
    assert np.allclose(first, again, atol=1e-7)


def test_export_overwrites_other_contents_only_when_told(toy, tmp_path):
    file = tmp_path / "thesis.txt"
    file.write_text("my thesis")
    assert "--replace" in refused("export", file, "--space", toy)
    assert [file.read_text(), *tmp_path.iterdir()] == ["my thesis", file]
    assert cli("export", file, "--space", toy, "--replace").exit_code == 0
    assert cli("export", file, "--space", toy).exit_code == 0
    assert file.read_text().startswith("60 12\n")


def test_export_refuses_a_name_that_promises_another_format(tmp_path):
    for name in ("toy.bin", "toy.vec.GZ"):
        assert "plain word2vec text" in refused("export", tmp_path / name)
    assert not list(tmp_path.iterdir())
