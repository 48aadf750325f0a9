"""One real Neo4j with GDS for the whole run, and the spaces that several files share.

A run of quick tests gives it a tiny wordnet. A run with any slow test gives it all of WordNet and the default space.
"""

import os
import secrets
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import lexfield
from lexfield.columns import keys
from lexfield.explorer.serving import serving
from lexfield.files import cache_folder
from lexfield.lexicon.memo import Memo
from lexfield.notes import collecting
from lexfield.options.data_options import ExploreOptions
from lexfield.output.parts import Rows
from lexfield.output.result import Result
from lexfield.store import schema, stored_wordnet
from lexfield.store.database import Address
from lexfield.store.server.process import LocalServer
from tests.support import WORDS, chromium_path, own_home, shared, toy_vectors
from tests.tiny_wordnet import cut_down

# The page's tests are all slow, and the quick tests run without Playwright.
collect_ignore_glob = [] if find_spec("playwright") else ["explorer/*page*.py"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck), max_examples=120
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Give one worker all the tests that need the server, so that it starts once while the other does the rest."""
    for item in items:
        if "server" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("server"))


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    """Keep tests away from the user's own server and derived caches. Only downloads are shared."""
    kept = os.environ.get("LEXFIELD_TEST_HOME")
    cache = Path(kept) / "cache" if kept else tmp_path_factory.mktemp("cache")
    cache.mkdir(parents=True, exist_ok=True)
    for name in ("jars", "models"):
        (cache_folder() / name).mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (cache / name).symlink_to(cache_folder() / name, target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("LEXFIELD_CACHE", str(cache))
        patch.setenv("LEXFIELD_HOME", str(tmp_path_factory.mktemp("unused")))
        patch.setenv("COLUMNS", "100")
        yield patch


def docker_answers():
    """The Docker client comes with the `dev` group, and the quick tests do without it."""
    if not find_spec("testcontainers"):
        return False
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@pytest.fixture(scope="session")
def full_size(request):
    return any(item.get_closest_marker("slow") for item in request.session.items)


@pytest.fixture(scope="session")
def server(environment, tmp_path_factory, full_size):
    """The address of a container where a Docker engine answers, and else of a local server in an awkward folder."""
    with ExitStack() as stack:
        if docker_answers():
            from testcontainers.community.neo4j import Neo4jContainer

            container = Neo4jContainer("neo4j:5.26-community", password=secrets.token_hex(8))
            container.with_env("NEO4J_PLUGINS", '["graph-data-science"]').with_env(
                "NEO4J_server_memory_heap_max__size", "2G"
            )
            stack.enter_context(container)
            environment.setenv("NEO4J_URI", container.get_connection_url())
            environment.setenv("NEO4J_PASSWORD", container.password)
            yield Address.given(None, None, None)
        elif kept := os.environ.get("LEXFIELD_TEST_HOME"):
            environment.setenv("LEXFIELD_HOME", kept if full_size else str(Path(kept) / "tiny"))
            yield LocalServer().start(lexfield.Progress())
        else:
            local = stack.enter_context(own_home(tmp_path_factory.mktemp("home") / "Zoë's données"))
            if full_size:
                # Before the server's first start, the importer can write the defaults.
                stack.enter_context(lexfield.connect()).load()
            yield local.start(lexfield.Progress())


@pytest.fixture(scope="session")
def graph(server, full_size, request):
    with lexfield.connect() as graph:
        library = graph._library
        if full_size:
            graph.load()
        elif not library.wordnets():
            tiny = request.getfixturevalue("tiny")
            with schema.writing(library.database, library.progress):
                stored_wordnet.write(library.database, tiny, [[]] * len(tiny.synsets), library.progress)
        yield graph


@pytest.fixture(scope="session")
def lexicon(environment):
    """All of WordNet 3.0 as a plain object, with no server. What is derived from it is not kept between runs."""
    return replace(lexfield.connect()._library.packaged_wordnet(), memo=Memo())


@pytest.fixture(scope="session")
def tiny(lexicon):
    """The part of WordNet around the toy words, as a plain object."""
    return cut_down(lexicon)


@pytest.fixture(scope="session")
def toy(graph):
    graph.load(name="toy", vectors=toy_vectors(), words=WORDS, neighbours=8)
    return "toy"


@pytest.fixture(scope="session")
def golden(graph):
    graph.load(name="golden", vectors=shared("data/word2vec-sample.bin"), vocabulary=shared("golden/vocabulary.txt"))
    return "golden"


@pytest.fixture
def scratch(graph):
    """A graph from which the spaces and fields that a test adds are dropped again. Ask for shared spaces first."""
    before = {space.name for space in graph.spaces()}
    yield graph
    for space in graph.spaces():
        if space.name not in before:
            graph.drop("space", space.name, yes=True)


@pytest.fixture(scope="module")
def review_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("reviews")


@pytest.fixture(scope="module")
def explorer(toy, review_folder):
    with serving(ExploreOptions(port=0, folder=review_folder)) as explorer:
        yield explorer


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(autouse=True, scope="session")
def only_declared_columns():
    """Fail any test in which a result has a column that it does not declare, since the manual would lack it."""
    tables = Result.tables

    def checked(result):
        for rows in (part for part in result.PARTS if isinstance(part, Rows) and not part.others):
            frame = rows.read(result)
            assert frame is None or set(frame.columns) <= set(keys(rows.columns)), rows.name
        return tables(result)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Result, "tables", checked)
        yield


@pytest.fixture
def notes():
    """The notes of whatever a test calls below the commands."""
    with collecting() as told:
        yield told.notes
