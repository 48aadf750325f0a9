"""A study that somebody sent stays in its folder, and its Cypher only reads the graph."""

import socket

import pytest

from lexfield.errors import InputError
from lexfield.files import home_folder, visible_files
from lexfield.options.base import specs
from lexfield.study.file import KINDS
from tests.study.test_study import EXPAND, contents, query, write_study
from tests.support import cli, fault, refused

SEEDS = '[[field]]\nspace = "toy"\nengine = "sparse"\nnulls = 0\ntop = 10\nseeds-file = "{}"\n'


@pytest.fixture
def sent(tmp_path):
    """A study's folder with links that lead out of it, beside the user's own files."""
    for folder in ("sent/texts/deep", "sent/.ssh", "data"):
        (tmp_path / folder).mkdir(parents=True)
    for name in ("private.txt", "thesis.txt", "data/seeds.txt", "sent/.ssh/key", "sent/own.txt"):
        (tmp_path / name).write_text("dog\ncat\n")
    links = {
        "link.txt": "../private.txt",
        "dangling.txt": "../planted.txt",
        "up": "..",
        "texts/deep/a.txt": "../../../private.txt",
        "inner.txt": "own.txt",
    }
    for name, target in links.items():
        (tmp_path / "sent" / name).symlink_to(target)
    return tmp_path / "sent"


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server.getsockname()[1]
        with pytest.raises(BlockingIOError):
            server.accept()


def test_every_step_of_a_hostile_study_is_listed_and_none_runs(graph, toy, sent, listener):
    text = fault("studies/outside.toml").read_text().replace("PORT", str(listener))
    for kind in ("classes.expand", "field"):
        text = text.replace(f"[[{kind}]]", f'[[{kind}]]\nspace = "toy"')
    run = write_study(sent, text)
    before = contents(sent.parent)
    message = refused(*run)
    for listed in ("expand]] 1 writes", "expand]] 2 writes", "field]] 1 reads", "(LOAD CSV)", "(gds.graph.project)"):
        assert listed in message
    assert contents(sent.parent) == before


@pytest.mark.parametrize(
    ("step", "reached"),
    [
        (EXPAND + 'export = "dangling.txt"', "planted.txt"),
        (EXPAND + 'review = "up/new.csv"', "new.csv"),
        (EXPAND + 'export = ".git/hooks/a.txt"', "sent/.git/hooks/a.txt"),
        (SEEDS.format("link.txt"), "private.txt"),
        (SEEDS.format(".ssh/key"), "sent/.ssh/key"),
        ('[[contrast]]\nspace = "toy"\nseeds = "dog"\nversus = "up/private.txt"', "private.txt"),
        ('[[load]]\nname = "x"\ncorpus = "texts"', "private.txt"),
        ('[[load]]\nname = "x"\nmodel = "../data"', "data"),
        ('[[load]]\nname = "x"\nmodel = "data"', "data"),
    ],
)
def test_a_path_is_judged_by_where_it_leads(graph, toy, sent, monkeypatch, step, reached):
    monkeypatch.chdir(sent.parent)
    assert f"{sent.parent / reached}, which is" in refused(*write_study(sent, step))


def test_every_option_that_takes_a_path_has_a_kind_that_says_so():
    """A path in an option of another kind would reach its reader unjudged."""
    for command in KINDS.values():
        for name, spec in specs(command.options).items():
            if "Path" in str(command.options.__dataclass_fields__[name].type) and name != "model":
                assert spec.kind in ("input", "source", "list", "output"), name


def test_allow_admits_one_folder_and_links_that_stay_inside_need_nothing(graph, toy, sent):
    run = write_study(sent, SEEDS.format("../data/seeds.txt") + SEEDS.format("inner.txt"))
    assert "--allow FOLDER" in refused(*run)
    assert graph.run(run[1], out=run[3], allow=sent.parent / "data").failed == []
    write_study(sent, SEEDS.format("../data/../private.txt"))
    assert "private.txt" in refused(*run, "--allow", sent.parent / "data")
    assert "not a folder" in refused(*run, "--allow", sent / "own.txt")


def test_a_link_that_came_with_the_study_does_not_choose_its_out(graph, toy, sent):
    run = write_study(sent, SEEDS.format("up/private.txt"))
    assert "leads --out" in refused(*run[:3], sent / "up")


def test_no_study_reads_the_password_even_with_yes(graph, toy, sent):
    if not graph._library.local:
        pytest.skip("Only the local server has a password file")
    assert "password" in refused(*write_study(sent, SEEDS.format(home_folder() / "neo4j" / "password")), "--yes")


def test_a_cluster_on_this_machine_needs_consent_too(graph, toy, sent, listener):
    step = f'[[transfer]]\nspace = "toy"\ncluster = "tcp://127.0.0.1:{listener}"'
    assert "sends your data" in refused(*write_study(sent, step))


@pytest.mark.parametrize(
    "text",
    [
        "LOAD /* a comment */ CSV FROM 'file:///x.csv' AS row RETURN row",
        "RETURN [x IN [1] | COUNT { load csv FROM 'file:///x.csv' AS row RETURN row }]",
        "RETURN [x IN [1] | COLLECT { CALL dbms.listConfig() YIELD value RETURN value }]",
        "RETURN `gds` . graph.project('mine', 1, 2)",
        "RETURN CASE WHEN rand() < 2 THEN COLLECT { RETURN gds.graph.project('mine', 1, 2) } END",
        "CALL gds.graph.list()",
        "SHOW SETTINGS",
        "SHOW USERS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
    ],
)
def test_cypher_that_may_do_more_than_read_needs_consent(graph, tmp_path, text):
    assert "may do more than read the graph" in refused(*write_study(tmp_path, query(text)))


def test_cypher_that_only_reads_runs_and_a_mistake_fails_only_its_step(graph, toy, tmp_path):
    texts = [
        "RETURN 'LOAD CSV, CALL gds.graph.drop()' AS text, date.truncate('day') AS day, gds.version() AS version",
        "CALL db.labels()",
        "PROFILE MATCH (s:Space) OPTIONAL MATCH (s)<--(w) RETURN s.name, count(w) ORDER BY s.name SKIP 0 LIMIT 3",
        "MATCH p = shortestPath((:Word {space: 'toy', id: 'dog'})-[*..3]-(:Word {space: 'toy', id: 'cat'})) RETURN p",
        "MATCH (:Word {space: 'toy', id: 'dog'}) (()-[:NEAR]->()){1,2} (w) RETURN w.id AS a UNION RETURN 1 AS a",
        "RETRUN 1",
    ]
    assert "5 of 6 steps finished" in cli(*write_study(tmp_path, "".join(map(query, texts)))).stdout


def test_a_folder_with_links_to_itself_is_refused(tmp_path):
    for name in "ab":
        (tmp_path / name).symlink_to(".")
    with pytest.raises(InputError, match="are one folder"):
        visible_files(tmp_path)


def test_what_histwords_keeps_beside_its_folder_is_judged_too(graph, sent):
    (sent / "svd").mkdir()
    for name in ("svd/1990-vocab.pkl", "svd/1990-w.npy"):
        (sent / name).touch()
    (sent / "freqs.pkl").symlink_to("../private.txt")
    message = refused(*write_study(sent, '[[load]]\nseries = "old"\nhistwords = "svd"\n'))
    assert f"reads {sent.parent / 'private.txt'}, which is" in message
