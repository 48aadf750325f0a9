"""Vectors from a server on this machine, which runs the default model and can be told to misbehave."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from lexfield import InputError, Progress, defaults
from lexfield.errors import DownloadError
from lexfield.files import cache_folder, home_folder
from lexfield.loaders.models import endpoint
from lexfield.loaders.models.model import Choices, Model
from lexfield.loaders.models.prompts import needed_prompt
from lexfield.loaders.models.repository import Repository
from tests.support import WORDS, cli, cli_json, refused

KEY = "sk-not-a-real-key"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        server.requests.append((self.headers, body["input"]))
        status, headers, reply = server.fault(len(server.requests)) or (200, {}, None)
        if reply is None:
            vectors = (server.model.embed(body["input"]) * server.sign).tolist()
            reply = {"data": [{"index": row, "embedding": vector} for row, vector in enumerate(vectors)][::-1]}
        self.send_response(status)
        for name, value in {"content-type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def model():
    return Model.open(Repository.find(defaults.MODEL), Choices(), Progress())


@pytest.fixture
def served(model, monkeypatch):
    for name in ("LEXFIELD_API_KEY", "LEXFIELD_ENDPOINT", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.model, server.requests, server.fault, server.sign = model, [], lambda number: None, 1
        server.address = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def load(graph, served, **options):
    return graph.load(name="served", endpoint=served.address, model="mini", vocabulary=WORDS, neighbours=5, **options)


def ask(served, words=("dog", "cat")):
    server = endpoint.Server(served.address, "mini", "")
    with server.client() as client:
        return server.ask(client, list(words))


def test_vectors_go_by_their_index_and_the_key_is_sent_but_never_kept(scratch, served, model, monkeypatch, tmp_path):
    monkeypatch.setenv("LEXFIELD_API_KEY", KEY)
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    options = ("--model", "mini", "--vocabulary", tmp_path / "words.txt", "--neighbours", 5, "--raw")
    told = cli_json("load", "--name", "served", "--endpoint", f"{served.address}/embeddings", *options)
    space = scratch._library.space("served")
    expected = model.embed(space.texts)
    np.testing.assert_allclose(space.vectors, expected / np.linalg.norm(expected, axis=1)[:, None], atol=1e-4)
    assert {headers["authorization"] for headers, _ in served.requests} == {f"Bearer {KEY}"}
    assert max(len(texts) for _, texts in served.requests) == endpoint.BATCH
    assert KEY not in f"{told} {space.record} {cli('field', 'dog', '--space', 'served', '--top', 5).stdout}"
    kept = [*(cache_folder() / "replies").rglob("*"), *home_folder().glob("*")]
    assert not any(KEY.encode() in path.read_bytes() for path in kept if path.is_file())


def test_an_interrupted_load_asks_for_no_word_twice_unless_the_model_has_changed(scratch, served):
    served.fault = lambda number: (400, {}, {"error": "out of credit"}) if number == 4 else None
    with pytest.raises(DownloadError, match="out of credit"):
        load(scratch, served)
    load(scratch, served)
    probe, *answered = (texts for number, (_, texts) in enumerate(served.requests, 1) if number != 4)
    words = [text for texts in answered if texts != probe for text in texts]
    assert len(words) == len(set(words)) > 3 * endpoint.BATCH
    before, served.sign = scratch._library.space("served").vectors.copy(), -1
    scratch.drop("space", "served")
    load(scratch, served)
    np.testing.assert_allclose(scratch._library.space("served").vectors, -before, atol=1e-4)


def test_a_guest_is_asked_for_only_at_an_address_that_the_user_names(scratch, served, monkeypatch):
    load(scratch, served)
    served.requests.clear()
    assert "zebra" in refused("field", "zebra", "--space", "served", "--top", 5)
    assert served.requests == []
    monkeypatch.setenv("LEXFIELD_ENDPOINT", served.address)
    assert cli_json("field", "zebra", "--space", "served", "--top", 5, "--nulls", 0)["seeds"][0]["guest"]
    served.sign = -1
    assert "has changed" in refused("field", "giraffe", "--space", "served", "--top", 5)


def test_a_study_needs_consent_to_name_an_address(scratch, served, tmp_path):
    (tmp_path / "study.toml").write_text(f'[[load]]\nname = "served"\nmodel = "mini"\nendpoint = "{served.address}"\n')
    assert f"to {served.address}" in refused("run", tmp_path / "study.toml", "--out", tmp_path / "out")
    assert served.requests == []


def test_a_busy_server_is_asked_again_and_a_redirect_is_not_followed(served):
    served.fault = {1: (429, {"retry-after-ms": "10"}, {}), 2: (503, {"retry-after-ms": "10"}, {})}.get
    assert ask(served).shape == (2, 384)
    served.requests.clear()
    served.fault = lambda number: (307, {"location": f"{served.address}/elsewhere"}, {})
    with pytest.raises(DownloadError, match="another address"):
        ask(served)
    assert len(served.requests) == 1


def test_what_is_set_for_openai_goes_to_no_other_server(served, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", KEY)
    ask(served)
    assert KEY not in str(served.requests[0][0])
    monkeypatch.setenv("OPENAI_BASE_URL", served.address)
    ask(served)
    assert served.requests[1][0]["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("status", [400, 401])
def test_a_refusal_does_not_repeat_the_key(served, monkeypatch, status):
    monkeypatch.setenv("LEXFIELD_API_KEY", KEY)
    served.fault = lambda number: (status, {}, {"error": f"{KEY} is wrong"})
    with pytest.raises(DownloadError) as refusal:
        ask(served)
    assert KEY not in str(refusal.value)
    assert KEY not in refused("load", "--name", "s", "--model", "m", "--endpoint", f"{served.address}?key={KEY}")


@pytest.mark.parametrize(
    "data",
    [
        [{"index": 0, "embedding": [1.0, 2.0]}],
        [{"index": 0, "embedding": [1.0, 2.0]}] * 2,
        [{"embedding": [1.0, 2.0]}] * 2,
        [{"index": 0, "embedding": [1.0, 2.0]}, {"index": 1, "embedding": [1.0]}],
        [{"index": 0, "embedding": [1.0, 2.0]}, {"index": 1, "embedding": [1.0, None]}],
        [{"index": row, "embedding": [[1.0, 2.0]]} for row in (0, 1)],
        "a page",
    ],
)
def test_a_reply_that_does_not_give_each_text_one_vector_is_refused(served, data):
    served.fault = lambda number: (200, {}, {"data": data})
    with pytest.raises(DownloadError, match="one vector and its index"):
        ask(served)


def test_a_model_that_needs_a_prompt_gets_it_or_asks(tmp_path):
    assert needed_prompt("intfloat/multilingual-e5-large") == needed_prompt("e5-small-v2.Q8_0.gguf") == "query: "
    assert needed_prompt("all-minilm") is needed_prompt("/e5-base/mine") is None
    with pytest.raises(InputError, match="Give --prompt"):
        needed_prompt("nomic-embed-text:latest")
    settings = tmp_path / "config_sentence_transformers.json"
    settings.write_text(json.dumps({"prompts": {"query": "Find: ", "document": ""}}))
    assert needed_prompt(str(tmp_path), Repository.find(str(tmp_path))) is None
    (tmp_path / "README.md").write_text('Each text should start with "query: " or "passage: ".')
    assert needed_prompt(str(tmp_path), Repository.find(str(tmp_path))) == "query: "
    (tmp_path / "README.md").unlink()
    settings.write_text(json.dumps({"prompts": {"query": "Find: ", "document": "Text: "}}))
    with pytest.raises(InputError, match="'Find: ', 'Text: '"):
        needed_prompt(str(tmp_path), Repository.find(str(tmp_path)))
