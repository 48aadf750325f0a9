"""The explorer's server: its guards, its answers, and the parts of the API that it stands on."""

import http.client
import json
import shlex
import signal
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexfield
from lexfield.commands import parsing
from lexfield.explorer.board import Board
from lexfield.explorer.guard import MOST_BYTES
from lexfield.explorer.inputs import arguments, as_texts
from lexfield.explorer.questions import QUESTIONS
from lexfield.explorer.review_folder import review_name
from lexfield.explorer.serving import serving
from lexfield.explorer.views import VIEWS
from lexfield.loaders.lists.reviews import read_review
from lexfield.options.base import specs
from lexfield.options.catalogue import COMMANDS
from lexfield.options.data_options import ExploreOptions
from lexfield.words import normalise
from tests.support import TOPICS, WORDS, cli, refused, spawn, toy_vectors


def send(explorer, path, body=None, *, token=True, **headers):
    """Return the status, the headers and the body of one request to the explorer's own port."""
    port = urlsplit(explorer.origin).port
    cookie = {"cookie": f"lexfield-{port}={explorer.guard.token}"} if token else {}
    connection = http.client.HTTPConnection("127.0.0.1", port)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", path, data, cookie | named)
    response = connection.getresponse()
    answer = response.status, response.headers, response.read()
    connection.close()
    return answer


def answered(explorer, path, **values):
    status, _, body = send(explorer, path, values)
    assert status == 200, body
    return json.loads(body)


@pytest.mark.parametrize(
    ("path", "body"), [("/", None), ("/static/main.js", None), ("/progress", None), ("/ask/loaded", {})]
)
def test_nothing_is_served_without_the_token_or_to_another_host_or_origin(explorer, path, body):
    port = urlsplit(explorer.origin).port
    assert send(explorer, path, body, origin=explorer.origin)[0] == 200
    assert send(explorer, path, body, host=f"localhost:{port}")[0] == 200
    refusals = [
        send(explorer, path, body, token=False),
        send(explorer, f"{path}?token=%C3%A9", body, token=False),
        send(explorer, f"{path}?token=", body, token=False, cookie=f"lexfield-{port}="),
        send(explorer, f"{path}?token={explorer.guard.token}", body, host=f"rebound.invalid:{port}"),
        send(explorer, path, body, host="127.0.0.1"),
        send(explorer, path, body, origin="http://elsewhere.invalid"),
        send(explorer, path, body, origin="http://127.0.0.1:1"),
        send(explorer, path, body, origin="null"),
        send(explorer, f"{path}?token=guess", body, sec_fetch_site="same-site"),
    ]
    assert [(status, headers["set-cookie"]) for status, headers, _ in refusals] == [(403, None)] * len(refusals)


def test_the_token_becomes_a_private_cookie_and_a_ticket_works_once(explorer):
    status, headers, _ = send(explorer, explorer.address.removeprefix(explorer.origin), token=False)
    assert status == 200
    assert f"{explorer.guard.token}; HttpOnly; SameSite=Strict" in headers["set-cookie"]
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    once = explorer.address_for_once().removeprefix(explorer.origin)
    assert [send(explorer, once, token=False)[0] for _ in range(2)] == [200, 403]


def test_a_forwarded_port_may_have_another_number_but_the_page_must_come_from_it(explorer):
    tunnel = {"host": "localhost:9000", "token": False}
    cookie = send(explorer, f"/?token={explorer.guard.token}", **tunnel)[1]["set-cookie"].partition(";")[0]
    assert cookie.startswith("lexfield-9000=")
    origins = {"http://localhost:9000": 200, "http://localhost:9001": 403, explorer.origin: 403}
    for origin, status in origins.items():
        assert send(explorer, "/ask/loaded", {}, cookie=cookie, origin=origin, **tunnel)[0] == status


def test_a_proxy_is_let_in_only_by_its_option_and_with_the_token(explorer, tmp_path):
    hub = {"host": "hub.invalid", "origin": "https://hub.invalid", "token": False}
    assert send(explorer, f"/?token={explorer.guard.token}", **hub)[0] == 403
    with serving(ExploreOptions(port=0, folder=tmp_path, proxy_url="https://Hub.invalid:443/ann/{port}")) as proxied:
        address, port = urlsplit(proxied.address), urlsplit(proxied.origin).port
        assert proxied.address.startswith(f"https://hub.invalid/ann/{port}/?lexfield-token=")
        cookie = send(proxied, f"/?{address.query}", **hub)[1]["set-cookie"]
        assert cookie.endswith(f"HttpOnly; SameSite=Strict; Path=/ann/{port}/; Secure")
        own = hub | {"cookie": cookie.partition(";")[0]}
        assert [send(proxied, f"{path}ask/loaded", {}, **own)[0] for path in ("/", address.path)] == [200, 200]
        others = [{"cookie": ""}, {"host": "other.invalid"}, {"origin": "http://hub.invalid"}, {"origin": "null"}]
        assert [send(proxied, "/ask/loaded", {}, **own | other)[0] for other in others] == [403] * len(others)
    for url in ("hub.invalid/ann", "https://hub.invalid/a;b", "https://ann@hub.invalid/"):
        assert "a whole address" in refused("explore", "--proxy-url", url)


@given(st.lists(st.lists(st.text("ab -_é/.", min_size=1).filter(str.strip), min_size=1), min_size=2, max_size=2))
def test_two_lists_share_a_review_only_if_they_have_the_same_members(lists):
    one, other = (review_name(words, "answers") for words in lists)
    assert (one == other) == (set(map(normalise, lists[0])) == set(map(normalise, lists[1])))
    assert one == review_name(lists[0][::-1], "answers")
    assert arguments({"review": one}, ["review"], Path("folder")) == {"review": Path("folder") / one}


def test_a_request_cannot_name_a_file(explorer, review_folder, tmp_path):
    secret = tmp_path / "secret.csv"
    secret.write_text("word,keep\nlion,yes\n")
    (review_folder / "link.csv").symlink_to(secret)
    (review_folder / "data.csv").write_text("id,text\n1,mine\n")
    for review in (str(secret), f"../{tmp_path.name}/secret.csv", "link.csv", "data.csv", "~/a.csv", "a.py", "a\0.csv"):
        assert send(explorer, "/ask/answer", {"review": review, "word": "dog", "keep": "yes"})[0] == 422
        assert send(explorer, "/view/list", {"review": review, "members": "dog", "space": "toy"})[0] == 422
    for option in ("seeds_file", "corpus", "save", "export", "vectors", "cluster"):
        for view in ("field", "list"):
            assert b"no option" in send(explorer, f"/view/{view}", {"space": "toy", option: str(secret)})[2]
    assert b"no option" in send(explorer, "/ask/reviews", {"folder": str(tmp_path)})[2]
    for option in ("versus", "targets"):
        values = {"seeds": "dog", "versus": "jury", "space": "toy", option: str(secret)}
        status, _, body = send(explorer, "/view/contrast", values)
        assert (status, b"lion" in body) == (422, False)
    for path in ("/static/../routes.py", "/static/%2e%2e/routes.py", f"/static/{secret}"):
        assert send(explorer, path)[0] == 404
    assert secret.read_text() == "word,keep\nlion,yes\n"
    assert (review_folder / "data.csv").read_text() == "id,text\n1,mine\n"


def test_whatever_the_api_could_take_for_a_path_reaches_it_as_a_list_or_as_a_file_in_the_folder(review_folder):
    for view in VIEWS.values():
        known = specs(COMMANDS[view.command].options)
        for name in view.options:
            if known[name].kind in ("input", "source", "output", "list"):
                value = arguments({name: "a.csv"}, view.options, review_folder)[name]
                assert value == (review_folder / "a.csv" if name == "review" else ["a.csv"])
                assert name == "review" or known[name].kind in ("source", "list")


def test_a_malformed_request_is_refused_with_its_cause(explorer):
    for body in (b"{", b"[]", b'{"seeds": ["dog"]}', b'{"seeds": "\\ud800"}', b"\xff", b"[" * 50_000):
        assert send(explorer, "/view/field", body)[0] == 400
    assert send(explorer, "/view/field", b"", content_length=str(MOST_BYTES + 1))[0] == 413
    assert [send(explorer, path, {})[0] for path in ("/view/drop", "/ask/cypher", "/download/field.py")] == [404] * 3
    assert b"'space'" in send(explorer, "/ask/columns", {})[2]
    assert b"Did you mean toy?" in send(explorer, "/view/field", {"seeds": "dog", "space": "toys"})[2]


def test_eight_clients_each_get_the_field_that_the_command_gives(graph, explorer):
    def shown(seeds):
        groups = answered(explorer, "/view/field", seeds=seeds, space="toy")["groups"]
        return {word: group["verdict"] for group in groups for word in group["words"]}

    lists = [" ".join(words.split()[first : first + 2]) for words in TOPICS.values() for first in (0, 2)]
    with ThreadPoolExecutor(8) as pool:
        for seeds, found in zip(lists, pool.map(shown, lists), strict=True):
            words = graph.field(seeds, space="toy", nulls=0).words[["word", "link", "verdict"]]
            linked = dict(words.dropna()[["word", "verdict"]].to_numpy())
            assert found.keys() == set(words["word"])
            assert {word: found[word] for word in found if found[word] in ("definitional", "glossed")} == linked


def test_a_kept_answer_gives_way_when_its_space_or_its_review_changes(scratch, explorer):
    def shown():
        return answered(explorer, "/view/list", members="dog", space="own", review="kept.csv")

    scratch.load(name="own", vectors=toy_vectors(), words=WORDS, neighbours=8)
    first = shown()
    assert shown() == first
    scratch.load(name="own", vectors=toy_vectors(seed=1), words=WORDS, neighbours=8, replace=True)
    assert shown()["candidates"] != first["candidates"]
    answered(explorer, "/ask/answer", review="kept.csv", word="cat", keep="yes")
    assert shown()["members"] == ["dog", "cat"]


def test_a_review_that_was_begun_in_the_shell_opens_and_is_exported_with_its_members(explorer, review_folder):
    cli("classes", "expand", "dog", "cat", "--space", "toy", "--review", review_folder / "shell.csv")
    answered(explorer, "/ask/answer", review="shell.csv", word="fox", keep="yes")
    asked = {"review": "shell.csv", "space": "toy"}
    assert answered(explorer, "/view/list", **asked)["typed_members"] == ["dog", "cat"]
    assert sorted(send(explorer, "/download/list.txt", asked)[2].split()) == [b"cat", b"dog", b"fox"]


def test_copied_answers_give_way_to_a_lists_own_answers_and_members(explorer, review_folder):
    (review_folder / "from.csv").write_text("word,keep,typed_member\ncow,,yes\ndog,no,\nfox,no,\npig,yes,\n")
    (review_folder / "to.csv").write_text("word,keep,typed_member\ndog,,yes\nfox,yes,\n")
    answered(explorer, "/ask/copy_answers", review="to.csv", other_review="from.csv")
    copy = read_review(review_folder / "to.csv")
    assert (copy.members(), copy.answers()) == (["dog"], {"fox": True, "pig": True})
    assert send(explorer, "/ask/copy_answers", {"review": "to.csv", "other_review": "../from.csv"})[0] == 422


@pytest.mark.parametrize(
    ("box", "before", "text", "values"),
    [
        ("targets", "", "# Jobs, mostly\r\nnurse\r\npolice officer\r\n", ["nurse", "police officer"]),
        ("targets", "", "# One job\npolice officer", ["police officer"]),
        ("seeds", "dog cat ", "sea lion\tfox", ["dog", "cat", "sea lion", "fox"]),
        ("words", "", "count\tword\n3\tdog\n4\tsea lion", ["dog", "sea lion"]),
        ("between", "", "Feb 2020\nMay 2020", ["Feb 2020", "May 2020"]),
        ("except_", "high court", "security council\ncold war", ["high court", "security council", "cold war"]),
        ("where", "year<1880;", "gender=F\nauthor=Eliot, George", ["year<1880", "gender=F", "author=Eliot, George"]),
    ],
)
def test_pasted_lines_are_read_as_a_list_file_is(explorer, tmp_path, box, before, text, values):
    read = answered(explorer, "/ask/pasted", box=box, before=before, text=text)
    assert arguments({box: read["text"]}, [box], tmp_path) == {box: values}


@pytest.mark.parametrize(("text", "cause"), [("dog, cat\nfox, hen, cow", "This text, line 1"), ('a\n"b, c"', "comma")])
def test_a_pasted_list_that_cannot_be_read_whole_is_refused(explorer, text, cause):
    status, _, body = send(explorer, "/ask/pasted", {"box": "seeds", "text": text})
    assert status == 422
    assert cause in json.loads(body)["error"]


def test_a_request_that_has_not_finished_holds_up_no_other(explorer, monkeypatch):
    finish = threading.Event()
    monkeypatch.setitem(QUESTIONS, "slow", lambda graph: finish.wait(60))
    with ThreadPoolExecutor(8) as pool:
        slow = [pool.submit(answered, explorer, "/ask/slow") for _ in range(8)]
        assert answered(explorer, "/view/field", seeds="dog", space="toy")["groups"]
        assert not any(each.done() for each in slow)
        finish.set()


@given(
    st.lists(st.text("ab ;=<", min_size=1).map(str.strip).filter(bool), min_size=1),
    st.lists(st.sampled_from(["a", "b c"]), min_size=1),
)
def test_the_options_in_a_counts_link_come_back_as_they_were(where, words):
    values = {"where": where, "words": words, "lower_case": True, "space": "a, b"}
    assert arguments(as_texts(values), values, Path()) == values


def test_answers_from_many_clients_are_all_kept(explorer, review_folder):
    expected = {word: place % 3 > 0 for place, word in enumerate(WORDS[:24])}

    def answer(word):
        answered(explorer, "/ask/answer", review="many.csv", word=word, keep="yes" if expected[word] else "no")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(answer, expected))
    assert read_review(review_folder / "many.csv").answers() == expected


def test_the_board_holds_a_task_for_as_long_as_it_runs():
    board = Board()
    with pytest.raises(KeyError), board.task("Counting", 5) as advance:
        advance(2)
        assert board.tasks() == [{"description": "Counting", "total": 5, "done": 2}]
        raise KeyError
    assert board.tasks() == []


def test_completions_examples_and_senses(graph, toy):
    assert graph.complete("LAW", toy)[0] == "law"
    assert set(graph.complete("law", toy)) == {"law", "lawyer", "lawsuit"}
    assert graph.complete(" ", toy) == graph.complete("zz", toy) == []
    examples = graph.examples(toy)
    assert len(examples) == 4
    assert all(graph.field(seeds, space=toy).by_link for seeds in examples)
    name, gloss = next(iter(graph.senses("Dog").items()))
    assert (name, graph.field(name, space=toy).seeds[0].chosen[0].gloss) == ("dog.n.01", gloss)
    assert graph.senses("xyzzy") == graph.columns(toy) == {}


def test_browsers_query_finds_a_word_whatever_its_name_holds(scratch):
    space, word = "a\"}) '\\u0022 \\", "x\"'\\u0027{y}"
    words = [word, *WORDS[1:]]
    scratch.load(name=space, vectors=toy_vectors(), words=words, vocabulary=words, neighbours=8)
    for wanted, has_senses in ((word, False), ("cat", True)):
        (query,) = parse_qs(urlsplit(scratch.browser_at(wanted, space).url).query)["arg"]
        (row,) = scratch.cypher(query)
        assert (len(row["neighbours"]), bool(row["senses"])) == (8, has_senses)


_WORD = st.text("ab -'\"$\\é#\x7f", min_size=1, max_size=5).map(lambda text: text.strip(' "')).filter(str.strip)
_LIST = st.lists(_WORD, min_size=1, max_size=3)


@given(_LIST, _LIST, st.sampled_from(["minilm", "-x 'y'"]), st.booleans())
def test_a_written_command_and_step_give_the_same_options_back(members, others, space, skip):
    values = {"members": members, "not_": others, "space": space, "skip_missing": skip}
    options, graph = COMMANDS["classes expand"].options, lexfield.connect()
    command = parsing.command_line().commands["classes"].commands["expand"]
    parsed = command.make_context("expand", shlex.split(graph.command_line("classes expand", **values))[3:]).params
    own = {name: parsed[name] for name in values}
    assert options(**parsing._values(options, own)) == options(**values)
    (step,) = tomllib.loads(graph.study_step("classes expand", **values))["classes"]["expand"]
    assert (step["members"], step["not"], step.get("space", "minilm")) == (members, others, space)


def test_a_written_word_is_not_taken_for_a_file_of_that_name(graph, toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jury").write_text("apple\n")
    line = graph.command_line("contrast", seeds=["dog"], versus=["jury"], space=toy)
    assert "dog against jury" in cli(*shlex.split(line)[1:]).stdout


def test_a_port_in_use_and_a_folder_that_is_none_are_refused(explorer):
    assert "Try another --port" in refused("explore", "--port", urlsplit(explorer.origin).port)
    assert "not a folder" in refused("explore", "--folder", __file__)


@pytest.mark.slow
def test_the_command_prints_its_address_listens_on_loopback_alone_and_stops_on_ctrl_c():
    # A shell's background job ignores Ctrl-C, and so would its children.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = spawn("explore", "--no-open", "--port", 0)
    signal.signal(signal.SIGINT, inherited)
    try:
        address = urlsplit(process.stdout.readline().strip())
        connection = http.client.HTTPConnection("127.0.0.1", address.port)
        connection.request("GET", f"/?{address.query}")
        assert b"<title>Lexfield" in connection.getresponse().read()
        listening = [own.laddr for own in psutil.Process(process.pid).net_connections() if own.status == "LISTEN"]
        assert listening == [("127.0.0.1", address.port)]
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == 0
    finally:
        process.kill()
