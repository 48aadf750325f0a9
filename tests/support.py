"""Small inputs that tests make, and ways to run the product."""

import gzip
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import time
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from lexfield.commands.parsing import command_line

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
PATIENCE = 90_000
"""How long a browser waits, in milliseconds."""
TOPICS = {
    "animal": "dog cat horse cow sheep goat pig wolf fox bear lion tiger rabbit mouse deer",
    "fruit": "apple pear peach plum grape cherry banana lemon melon berry fig mango apricot lime olive",
    "law": "jury court judge law trial lawyer witness verdict crime prison appeal justice statute lawsuit felony",
    "home": "table chair bed sofa lamp desk shelf door window carpet mirror kitchen garden roof wall",
}
WORDS = " ".join(TOPICS.values()).split()


def needs(available, what):
    """Skip where something optional is absent, except in CI, which must have everything."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return available


def shared(name):
    """Return a file of public data or golden values. Only someone who has none of them may skip its tests."""
    needs(SHARED.is_dir(), "the public data in ../shared")
    assert (SHARED / name).exists(), f"../shared/{name} is missing"
    return SHARED / name


def fault(name):
    """Return one of the small, awkward inputs in tests/faults."""
    path = ROOT / "tests" / "faults" / name
    assert path.exists(), path
    return path


def speeches(decade, count):
    """Return the first lines of a decade of the UN debates."""
    with gzip.open(shared(f"data/un-debates/{decade}.txt.gz"), "rt", encoding="utf-8") as file:
        return [line.rstrip("\n") for line in islice(file, count)]


def chromium_path():
    return needs(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium on PATH")


def toy_vectors(seed=0, width=12):
    """Return a vector for each of WORDS, in four clusters."""
    random = np.random.default_rng(seed)
    centres = np.repeat(random.normal(size=(len(TOPICS), width)), 15, axis=0)
    return (centres + 0.8 * random.normal(size=centres.shape)).astype(np.float32)


def text_vectors(words, matrix, header=True, gap=" "):
    rows = [gap.join([word, *(f"{value:.9g}" for value in row)]) for word, row in zip(words, matrix, strict=True)]
    return "\n".join([f"{len(words)} {matrix.shape[1]}"] * header + rows).encode() + b"\n"


def binary_vectors(words, matrix, end=b"\n"):
    tokens = [word if isinstance(word, bytes) else word.encode() for word in words]
    rows = [token + b" " + row.astype("<f4").tobytes() + end for token, row in zip(tokens, matrix, strict=True)]
    return f"{len(words)} {matrix.shape[1]}\n".encode() + b"".join(rows)


def toy_documents(seed, count=400):
    """Return sentences that each keep to one topic, mostly."""
    random = np.random.default_rng(seed)
    topics = [words.split() for words in TOPICS.values()]
    return [
        " ".join([*random.choice(topics[number % 4], 14), *random.choice(WORDS, 2)]).capitalize() + "."
        for number in range(count)
    ]


def cli(*arguments):
    """Run a command in this process. Any exception that is not one of Lexfield's messages fails the test."""
    return CliRunner().invoke(command_line(), list(map(str, arguments)), catch_exceptions=False)


def cli_json(*arguments):
    result = cli(*arguments, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout, parse_constant=pytest.fail)


def refused(*arguments):
    """Return the message of a command that must fail."""
    result = cli(*arguments)
    assert result.exit_code != 0
    assert result.stdout == ""
    return result.stderr


def spawn(*arguments, **environment):
    """Start a command as a process of its own."""
    command = [sys.executable, ROOT / "cli.py", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=os.environ | environment, encoding="utf-8", **pipes)


def unpack(commit, folder, *paths):
    """Put some files of a release in a folder."""
    archive = subprocess.run(["git", "archive", commit, *paths], cwd=ROOT, capture_output=True, check=False)
    needs(archive.returncode == 0, f"the commit {commit}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")


def release(commit, folder):
    """Unpack a released Lexfield in a folder, and return a function that runs its commands there for their JSON."""
    unpack(commit, folder / "code", "cli.py", "lexfield")

    def run(*arguments):
        command = [sys.executable, folder / "code" / "cli.py", *map(str, arguments), "--format", "json"]
        done = subprocess.run(
            command, cwd=folder, env=os.environ | {"PYTHONPATH": ""}, capture_output=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def finish(process):
    out, errors = process.communicate(timeout=600)
    assert process.returncode == 0, errors
    return out


def wait_for(condition, process=None, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert process is None or process.poll() is None, f"it ended first: {process.communicate()}"
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wait_until_idle(database):
    """Let the server finish or undo what a killed client began. A reader can see a commit while it is half applied."""
    wait_for(lambda: len(database.run("SHOW TRANSACTIONS")) == 1)


def counts(graph):
    """Return the numbers of nodes and of relationships."""
    return graph.cypher("RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS edges").rows[0]


@contextmanager
def own_home(folder):
    """Point commands at a local server of the test's own, and stop it afterwards."""
    from lexfield.store.server.process import LocalServer

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXFIELD_HOME", str(folder))
        patch.delenv("NEO4J_URI", raising=False)
        server = LocalServer()
        try:
            yield server
        finally:
            server.stop()
