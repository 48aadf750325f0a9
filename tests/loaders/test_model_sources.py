"""Models as sources, without a server."""

import json
import shutil
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest

from lexfield import InputError, Progress, defaults
from lexfield.errors import DownloadError
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.building import build
from lexfield.loaders.models import model as models
from lexfield.loaders.models import pytorch
from lexfield.loaders.models.input_layer import read_input_layer
from lexfield.loaders.models.model import Choices, Model
from lexfield.loaders.models.model_source import Embedder
from lexfield.loaders.models.repository import Repository
from lexfield.loaders.source import Shape
from lexfield.options.data_options import LoadOptions
from tests.support import WORDS, needs

TEXTS = ["dog", "ice_cream", "Bill", "antidisestablishment"]
CLS = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}


def unit(matrix):
    return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True)


def opened(name, **choices):
    return Model.open(Repository.find(str(name)), Choices(**choices), Progress())


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content))


def space(lexicon, model, vocabulary=WORDS, **options):
    """Build a space, and return its words and its origin."""
    (source,) = Embedder.sources("s", LoadOptions(name="s", model=model, **options), Progress())
    words = build(source, lexicon, Shape(None, 5, vocabulary), Progress()).selection.words
    return words, Embedder(SpaceRecord("s", "key", source.origin, source.recipe, "", 0, 0, 5, facts=words.facts))


def vector(words, text):
    return words.matrix[[token.text for token in words.tokens].index(text)]


@pytest.fixture
def folder(tmp_path):
    """The default model's ONNX file and tokenizer, with no word on its pooling."""
    default = Repository.find(defaults.MODEL)
    (tmp_path / "model").mkdir()
    shutil.copyfile(default.path("tokenizer.json"), tmp_path / "model" / "tokenizer.json")
    (tmp_path / "model" / "model.onnx").symlink_to(default.path("onnx/model.onnx"))
    return tmp_path / "model"


@pytest.fixture
def unknown(monkeypatch):
    """Make a copy of the default model pass for some other model."""
    monkeypatch.setattr(models, "_DEFAULT_GRAPH", "")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in for the hub, which serves folders by name and copies each file that is asked for."""
    import huggingface_hub

    served = SimpleNamespace(folders={}, bases={}, listings=0)

    def model_info(name, revision):
        served.listings += 1
        root = served.folders[name]
        files = [SimpleNamespace(rfilename=f.relative_to(root).as_posix()) for f in root.rglob("*") if f.is_file()]
        return SimpleNamespace(sha="0" * 40, siblings=files, card_data={"base_model": served.bases.get(name)})

    def download(name, file, revision, cache_dir):
        target = tmp_path / "snapshots" / name / file
        target.parent.mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(served.folders[name] / file, target)

    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub, "model_info", model_info)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return served


@pytest.mark.slow
@pytest.mark.parametrize(
    ("config", "pool"),
    [
        (None, lambda states: states.mean(axis=0)),
        (CLS, lambda states: states[0]),
        ({"pooling_mode_max_tokens": True}, lambda states: states.max(axis=0)),
        ({"pooling_mode": "lasttoken"}, lambda states: states[-1]),
    ],
)
def test_a_model_is_pooled_as_its_own_configuration_says_unless_the_user_chooses(folder, config, pool):
    import onnxruntime

    write(folder, {"1_Pooling/config.json": config} if config else {})
    ids = np.array([[101, 3256, 6949, 102]])
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    states = onnxruntime.InferenceSession(folder / "model.onnx").run(None, feed)[0][0]
    np.testing.assert_allclose(opened(folder).embed(TEXTS)[1], pool(states), atol=1e-4)
    np.testing.assert_allclose(opened(folder, pooling=("cls",)).embed(TEXTS)[1], states[0], atol=1e-4)


@pytest.mark.slow
def test_a_mirror_takes_the_pooling_of_its_original_and_is_refused_without_one(folder, tmp_path, unknown, hub):
    write(tmp_path / "original", {"1_Pooling/config.json": CLS})
    hub.folders |= {"a/mirror": folder, "b/original": tmp_path / "original"}
    for name in (folder, "a/mirror"):
        with pytest.raises(InputError, match="--pooling"):
            opened(name)
    hub.bases["a/mirror"] = ["b/original"]
    model = opened("a/mirror")
    assert "cls, as in b/original" in model.notes[0]
    assert model.embed(TEXTS).tolist() == opened(folder, pooling=("cls",)).embed(TEXTS).tolist()


@pytest.mark.slow
def test_a_download_is_whole_only_once_it_runs_whatever_its_data_files_are_called(folder, tmp_path, hub):
    import onnxruntime

    served = hub.folders["a/split"] = tmp_path / "split"
    write(served, {"1_Pooling/config.json": CLS, "onnx/unused.bin": 0})
    shutil.copyfile(folder / "tokenizer.json", served / "tokenizer.json")
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.optimized_model_filepath = str(served / "onnx" / "model.onnx")
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", "Constant_7_value")
    onnxruntime.InferenceSession(folder / "model.onnx", options)
    (served / "onnx" / "Constant_7_value").rename(tmp_path / "aside")
    with pytest.raises(InputError, match="Cannot open the model"):
        opened("a/split")
    (tmp_path / "aside").rename(served / "onnx" / "Constant_7_value")
    expected = opened(folder, pooling=("cls",)).embed(TEXTS)
    for _ in range(2):
        np.testing.assert_allclose(opened("a/split").embed(TEXTS), expected, atol=1e-4)
    assert hub.listings == 2
    assert not (tmp_path / "snapshots" / "a/split/onnx/unused.bin").exists()
    with pytest.raises(DownloadError, match="a/absent"):
        opened("a/absent")


@pytest.mark.slow
def test_truncate_dim_and_the_default_prompt_are_applied_and_tell_spaces_apart(lexicon, folder):
    whole, before = space(lexicon, folder)
    write(folder, {"config_sentence_transformers.json": {"truncate_dim": 32}})
    cut, origin = space(lexicon, folder)
    np.testing.assert_allclose(vector(cut, "dog"), unit(vector(whole, "dog")[:32]), atol=1e-5)
    # Guests get what their space's own words got.
    assert [len(each.embed(["zebra"], lexicon, Progress())["zebra"]) for each in (before, origin)] == [384, 32]
    write(folder, {"config_sentence_transformers.json": {"prompts": {"q": "query: "}, "default_prompt_name": "q"}})
    (prompted,) = Embedder.sources("s", LoadOptions(name="s", model=folder), Progress())
    assert len({str(recipe) for recipe in (before.record.recipe, origin.record.recipe, prompted.recipe)}) == 3


@pytest.mark.slow
def test_offline_a_model_is_found_in_the_users_own_cache(folder, tmp_path, monkeypatch):
    from huggingface_hub import constants

    held = tmp_path / "hub" / "models--a--held"
    write(folder, {"1_Pooling/config.json": CLS})
    shutil.copytree(folder, held / "snapshots" / ("1" * 40), symlinks=True)
    (held / "refs").mkdir()
    (held / "refs" / "main").write_text("1" * 40)
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert opened("a/held").embed(["dog"]).tolist() == opened(folder).embed(["dog"]).tolist()
    with pytest.raises(DownloadError, match="HF_HUB_OFFLINE is set"):
        opened("a/absent")


def test_a_gated_model_is_refused_with_the_token_that_it_needs(tmp_path, monkeypatch):
    import huggingface_hub
    from huggingface_hub.errors import GatedRepoError

    def refuse(*arguments, **options):
        raise GatedRepoError("401", response=SimpleNamespace(headers={}, request=None))

    monkeypatch.setattr(huggingface_hub, "model_info", refuse)
    with pytest.raises(DownloadError, match=r"gated: accept its terms.*HF_TOKEN"):
        Repository.find("a/gated")


@pytest.mark.slow
def test_a_word_in_context_is_nearest_to_the_same_sense_elsewhere(folder, unknown):
    texts = ["the bank of the river was muddy", "they fished from the river bank", "the bank lent him money", "no"]
    spans = [(text.find("bank"), text.find("bank") + 4) for text in texts[:3]] + [(50, 54)]
    vectors = Model.for_contexts(Repository.find(str(folder)), Progress()).in_context(texts, spans)
    assert vectors.shape == (4, 2, 384) and not vectors[3, 0].any()
    river, shore, money = unit(vectors[:3, 0])
    assert river @ shore > river @ money
    np.testing.assert_allclose(vectors[:, 1], opened(folder, pooling=("mean",)).embed(texts), atol=1e-4)


@pytest.mark.slow
def test_prompts_and_templates_are_followed_recorded_and_given_to_guests(lexicon, folder):
    plain = opened(folder)
    write(folder, {"config_sentence_transformers.json": {"prompts": {"q": "query: "}, "default_prompt_name": "q"}})
    np.testing.assert_allclose(opened(folder).embed(["dog"]), plain.embed(["query: dog"]), atol=1e-5)
    np.testing.assert_allclose(opened(folder, prompt="").embed(["dog"]), plain.embed(["dog"]), atol=1e-5)
    templates = ["This is {}.", "A {} is here, too."]
    words, origin = space(lexicon, folder, template=templates, prompt="say ")
    assert (origin.record.recipe["templates"], origin.record.recipe["prompt"]) == (templates, "say ")
    expected = unit(unit(plain.embed(["say This is dog.", "say A dog is here, too."])).mean(axis=0))
    np.testing.assert_allclose(vector(words, "dog"), expected, atol=1e-5)
    np.testing.assert_allclose(origin.embed(["dog"], lexicon, Progress())["dog"], expected, atol=1e-5)
    assert "This is {}." in origin.describe()
    by_default = space(lexicon, folder)[1].record.recipe
    assert (by_default.keys(), by_default["default_prompt"]) == ({"kind", "checksum", "default_prompt"}, "query: ")
    write(folder, {"1_Pooling/config.json": CLS})
    with pytest.raises(InputError, match="has changed"):
        origin.embed(["zebra"], lexicon, Progress())


@pytest.mark.slow
def test_a_model_that_cannot_run_is_refused_with_the_way_out(folder, monkeypatch):
    write(folder, {"modules.json": [{"type": "sentence_transformers.models.Dense"}]})
    with pytest.raises(InputError, match="Dense layer"):
        opened(folder)
    (folder / "model.onnx").unlink()
    with pytest.raises(InputError, match="no ONNX model"):
        opened(folder)
    (folder / "model.safetensors").touch()
    monkeypatch.setattr(pytorch, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "\.\[torch\]"'):
        opened(folder)
    (folder / "model.onnx").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(InputError, match="Cannot open the model"):
        opened(folder)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model": "a/b", "template": "This is it."}, "no {} for the word"),
        ({"model": "a/b", "layer": "input", "pooling": "cls"}, "runs no model"),
        ({"prompt": "query: "}, "only with --model"),
        ({"raw": True}, "only with --vectors, --model"),
    ],
)
def test_options_that_would_do_nothing_are_refused(options, cause):
    with pytest.raises(InputError) as error:
        LoadOptions(name="s" if "model" in options else None, **options)
    assert cause in str(error.value)


def language_model(folder, matrix, dtype, other_bytes=0):
    """Write a model in shards, of which only the one with the embedding matrix is there."""
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers

    vocabulary = {token: row for row, token in enumerate(["[UNK]", "a", "dog", "##s", "Bill", "bill", ","])}
    tokenizer = Tokenizer(models.WordPiece(vocabulary))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Whitespace(), decoders.WordPiece()
    tokenizer.save(str(folder / "tokenizer.json"))
    data = {"F32": matrix, "F16": matrix.astype("<f2"), "BF16": (matrix.view("<u4") >> 16).astype("<u2")}[dtype]
    name, end = "model.embed_tokens.weight", other_bytes + data.nbytes
    header = {"model.other": {"dtype": "U8", "shape": [other_bytes], "data_offsets": [0, other_bytes]}}
    header = json.dumps(header | {name: {"dtype": dtype, "shape": matrix.shape, "data_offsets": [other_bytes, end]}})
    content = len(header).to_bytes(8, "little") + header.encode() + bytes(other_bytes) + data.tobytes()
    (folder / "one.safetensors").write_bytes(content)
    write(folder, {"model.safetensors.index.json": {"weight_map": {name: "one.safetensors", "head": "two"}}})
    return Repository.find(str(folder))


@pytest.mark.parametrize("dtype", ["F32", "F16", "BF16"])
def test_the_input_layer_gives_whole_words_only_and_does_not_hold_the_model(tmp_path, dtype):
    matrix = np.random.default_rng(0).integers(-99, 99, (8, 6)).astype("<f4")
    repository = language_model(tmp_path, matrix, dtype, other_bytes=20_000_000)
    tracemalloc.start()
    vectors = read_input_layer(repository, None, Progress())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000
    assert [token.text for token in vectors.tokens] == ["a", "dog", "bill"]
    np.testing.assert_allclose([*vectors.matrix, vectors.cased["Bill"]], unit(matrix[[1, 2, 5, 4]]), atol=1e-6)
    assert "4 of the model's 8 tokens" in vectors.notes[0]


def test_an_input_layer_that_is_cut_or_does_not_fit_its_tokenizer_is_refused(tmp_path):
    repository = language_model(tmp_path, np.ones((3, 6), dtype="<f4"), "F32")
    with pytest.raises(InputError, match="do not fit its tokenizer"):
        read_input_layer(repository, None, Progress())
    (tmp_path / "one.safetensors").write_bytes((tmp_path / "one.safetensors").read_bytes()[:-4])
    with pytest.raises(InputError, match="not a whole safetensors file"):
        read_input_layer(repository, None, Progress())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["openai-community/gpt2", "google-bert/bert-base-uncased"])
def test_in_real_input_layers_judge_is_near_court_or_jury(lexicon, name):
    (source,) = Embedder.sources("s", LoadOptions(name="s", model=name, layer="input"), Progress())
    made = build(source, lexicon, Shape(12_000, 10, None), Progress()).space
    assert {"court", "jury"} & {made.texts[row] for row in made.neighbours[made.index["judge"]]}


@pytest.mark.slow
def test_the_input_layer_imports_no_torch():
    code = (
        "import sys, lexfield.loaders.models.model_source as s, lexfield;"
        "s.read_input_layer(s.Repository.find('distilbert/distilgpt2'), None, lexfield.Progress());"
        "sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.fixture
def reference():
    needs(pytorch.find_spec("sentence_transformers"), "the torch extra")
    from sentence_transformers import SentenceTransformer

    return lambda name: SentenceTransformer(str(Repository.find(str(name)).path("config.json").parent))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sentence-transformers/all-mpnet-base-v2", "intfloat/e5-small-v2"])
def test_a_model_without_onnx_gives_the_vectors_of_sentence_transformers(lexicon, reference, name):
    words, origin = space(lexicon, name)
    texts, prompt = [*(token.text for token in words.tokens), "zebra"], "query: " if "e5" in name else None
    theirs = reference(name).encode(texts, prompt=prompt, normalize_embeddings=True)
    ours = [*words.matrix, origin.embed(["zebra", "zzqqx"], lexicon, Progress())["zebra"]]
    np.testing.assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["mean", "cls", "weightedmean"])
def test_onnx_and_torch_agree_on_a_prompt_that_is_left_out_of_the_pooling(folder, tmp_path, reference, mode):
    original = Repository.find("sentence-transformers/all-MiniLM-L6-v2")
    shutil.copytree(original.fetch(pytorch.model_files(original), Progress()), tmp_path / "torch")
    pooling = {"word_embedding_dimension": 384, "pooling_mode": mode, "include_prompt": False}
    prompts = {"prompts": {"query": "a word: "}, "default_prompt_name": "query"}
    for own in (folder, tmp_path / "torch"):
        write(own, {"1_Pooling/config.json": pooling, "config_sentence_transformers.json": prompts})
    theirs = reference(tmp_path / "torch").encode([text.replace("_", " ") for text in TEXTS])
    for own in (folder, tmp_path / "torch"):
        np.testing.assert_allclose(unit(opened(own).embed(TEXTS)), theirs, atol=1e-4)


@pytest.mark.slow
def test_onnx_and_torch_agree_on_a_word_in_context(folder, tmp_path, reference):
    original = Repository.find("sentence-transformers/all-MiniLM-L6-v2")
    shutil.copytree(original.fetch(pytorch.model_files(original), Progress()), tmp_path / "torch")
    texts, spans = ["the bank of the river", "he robbed a savings bank on Friday"], [(4, 8), (20, 24)]
    by_onnx, by_torch = (
        Model.for_contexts(Repository.find(str(own)), Progress()) for own in (folder, tmp_path / "torch")
    )
    assert by_torch.encoder.runtime == "torch"
    np.testing.assert_allclose(by_torch.in_context(texts, spans), by_onnx.in_context(texts, spans), atol=1e-3)


@pytest.mark.slow
def test_a_language_models_last_layer_is_centred_and_so_are_its_guests(lexicon, reference):
    words, origin = space(lexicon, "distilbert/distilgpt2")
    assert words.facts["raw_mean_cosine"] > 0.95 > words.facts["neighbour_cosine"]
    guests = origin.embed(["dog", "Bill", "bill"], lexicon, Progress())
    np.testing.assert_allclose(guests["dog"], vector(words, "dog"), atol=1e-3)
    assert guests["Bill"] @ guests["bill"] < 0.99


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        {"config.json": {"model_type": "own", "auto_map": {"AutoConfig": "own.Own", "AutoModel": "own.Own"}}},
        {"modules.json": [{"idx": 0, "name": "0", "path": "", "type": "own.Own"}]},
    ],
)
def test_no_code_of_a_model_is_run(tmp_path, reference, files):
    write(tmp_path, {"model.safetensors": 0} | files)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Own: ...")
    with pytest.raises(InputError, match="code of its own"):
        opened(tmp_path)
    assert not (tmp_path / "ran").exists()
