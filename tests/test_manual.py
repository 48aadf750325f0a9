"""What the manual and the examples show is run."""

import csv
import html
import inspect
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from functools import reduce

import pytest

import lexfield
from lexfield import cypher
from lexfield.commands.parsing import command_line
from lexfield.options.base import flag, specs
from lexfield.options.catalogue import COMMANDS
from tests.support import ROOT, cli, needs, speeches, unpack

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "benchmarks" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    found = (re.fullmatch(r"(?:uv run cli\.py|lexfield) (.*?)(?: +> *\S+)?", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


def parse(arguments):
    command = command_line()
    while hasattr(command, "commands"):
        command = command.commands[arguments.pop(0)]
    command.make_context("lexfield", arguments)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("emotion-*", "un-debates"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda url: True)
    return tmp_path


@pytest.mark.parametrize("name", ["README.md", "docs/tutorial.md"])
@pytest.mark.slow
def test_the_commands_and_the_python_shown_run(scratch, clone, name):
    shown = [command for command in commands(ROOT / name) if command != ["server", "stop"]]
    assert len(shown) >= 2
    for command in shown:
        result = cli(*command)
        assert result.exit_code == 0, (command, result.output)
    for block in blocks(ROOT / name, "python"):
        exec(block, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_command_shown_parses_and_every_link_leads_somewhere(page):
    for arguments in commands(page):
        parse(arguments)
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), f"{link}#{anchor}"


@pytest.mark.parametrize("commit", ["093f387", "ae022e1"])
def test_every_command_and_option_in_a_releases_manual_is_still_there(commit, tmp_path):
    unpack(commit, tmp_path, "README.md", "docs")
    shown = [arguments for page in tmp_path.rglob("*.md") for arguments in commands(page)]
    assert len(shown) > 30
    for arguments in shown:
        parse(arguments)
    sections = (tmp_path / "docs" / "commands.md").read_text(encoding="utf-8").split("\n## ")[1:]
    assert len(sections) > 15
    for section in sections:
        name = re.match(r"[a-z ]+", section)[0].strip()
        assert set(re.findall(r"^\| `(--[\w-]+)`", section, re.MULTILINE)) <= set(
            map(flag, specs(COMMANDS[name].options))
        )


@pytest.mark.slow
def test_the_cypher_in_the_docs_runs(graph, toy):
    graph.field("dog cat", space=toy, engine="sparse", nulls=0, save="for the docs")
    graph.stats(space="minilm")
    graph.communities()
    queries = blocks(ROOT / "docs" / "graph.md", "cypher")
    assert len(queries) >= 4
    for query in queries:
        assert len(graph.cypher(query)) > 0, query


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))["pages"]()
    for name, text in pages.items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == text, "run scripts/write_reference.py"
    assert pages["guide.md"].count("```cypher") == len(cypher.guide())


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_a_method_with_its_options(name):
    method = reduce(getattr, name.split(), lexfield.connect())
    command = reduce(lambda group, word: group.commands[word], name.split(), command_line())
    assert set(inspect.signature(method).parameters) == {p.name for p in command.params} - {"form", "table", "report"}


def test_help_imports_nothing_heavy():
    script = "import sys, runpy\ntry: runpy.run_path('cli.py', run_name='__main__')\nfinally: print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "field", "--help"], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert "--seeds-file" in done.stdout
    assert not {"numpy", "pandas", "neo4j", "rich", "scipy"} & set(done.stdout.split())


def without_three_fields(study):
    steps = [step for step in study.read_text().split("\n\n") if not re.search("football|fruit|judicial", step)]
    return "\n\n".join(steps).replace('engine = "gds"', 'engine = "sparse"')


@pytest.mark.slow
def test_the_replication_opens_with_what_held(graph, clone):
    study = clone / "examples" / "replication.toml"
    study.write_text(without_three_fields(study).replace('"wordnet"', '"wordnet"\nlimit = 2\nnon-members = 400'))
    found = graph.run(study, out="out")
    assert (found.failed, "Timeline of body" in found.left_out[0]) == ([], True)
    with (clone / "out" / "overview" / "claims.csv").open(encoding="utf-8") as file:
        rows = {row["claim"]: (row["published"], row["verdict"]) for row in csv.DictReader(file)}
    assert rows["Overlap for body"] == ("0.320", "holds")
    assert rows["2-means' ARI for college"] == ("0.477", "fails")
    assert rows["Overlap for fruit"][1] == rows["Persistence's r for body"][1] == "cannot be checked here"
    assert rows["The models' order for English WordNet classes"][1] != "cannot be checked here"
    assert found.summary()[2] in html.unescape((clone / "out" / "index.html").read_text(encoding="utf-8"))


@pytest.mark.slow
def test_a_field_that_is_computed_otherwise_has_no_published_value_beside_it(graph, toy, clone):
    study = clone / "examples" / "beyond-the-papers.toml"
    quicker = without_three_fields(study).replace("[[atlas]]", f'[[atlas]]\nspace = "{toy}"\ntop = 10')
    study.write_text(quicker.replace("[[transfer]]", "[[transfer]]\nfields = 20"))
    assert graph.run(study, out="out").failed == []
    assert "published" not in (clone / "out" / "overview" / "field.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("dictionary", "classes-expand-1/class.svg"),
        ("concept-over-time", "timeline-1/heat-map.png"),
    ],
)
@pytest.mark.slow
def test_the_example_studies_run(scratch, clone, name, output):
    if name == "concept-over-time":
        (clone / "examples" / "un-debates").mkdir()
        for decade in (1950, 2000):
            (clone / "examples" / "un-debates" / f"{decade}.txt").write_bytes("\n".join(speeches(decade, 250)).encode())
    study = clone / "examples" / f"{name}.toml"
    quicker = study.read_text().replace('engine = "sparse"\n', "").replace("[[field]]", '[[field]]\nengine = "sparse"')
    study.write_text(quicker.replace("one-per-line", "dimensions = 50\nneighbours = 10\none-per-line"))
    assert scratch.run(study, out="out").failed == []
    assert (clone / "out" / output).stat().st_size > 500


@pytest.mark.slow
def test_the_notebook_runs_and_shows_tables_and_figures(graph, tmp_path):
    import nbformat
    from nbclient import NotebookClient

    notebook = nbformat.read(ROOT / "examples" / "first-look.ipynb", 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": str(tmp_path)}}).execute()
    kinds = [kind for cell in notebook.cells for output in cell.get("outputs", []) for kind in output.get("data", {})]
    assert (kinds.count("image/png"), kinds.count("text/html")) == (2, 4)


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_runs_a_field_from_another_folder(graph, tmp_path, source):
    uv = needs(os.environ.get("UV") or shutil.which("uv"), "uv")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    if source == "wheel":
        run(uv, "build", "--out-dir", "dist", ROOT)
        (package,) = tmp_path.glob("dist/*.whl")
    else:
        needs((ROOT / ".git").exists(), "a git clone")
        package = f"git+{ROOT.as_uri()}"
    (tmp_path / "analysis.py").write_text("raise SystemExit('a researcher has a file of this name')")
    (tmp_path / "locked.txt").write_text(
        run(uv, "export", "--project", ROOT, "--frozen", "--no-hashes", "--no-emit-project")
    )
    run(uv, "venv", "--python", sys.executable, "env")
    run(uv, "pip", "install", "--python", "env", "--constraint", "locked.txt", package)
    (command,) = tmp_path.glob("env/*/lexfield*")
    assert "Field of jury, court" in run(command, "field", "jury", "court", "--engine", "sparse", "--report", "a.html")
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8")
