"""The manual's page for R runs, in a real R."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, cli, needs
from tests.test_manual import blocks

CHECKS = """
stopifnot(is.logical(words$spelt_alike), anyNA(words$link), !any(words$link == "", na.rm = TRUE))
cat("\\n", sprintf("[%d, %d, %d, %d]", nrow(near), sum(!is.na(near$link)), nrow(vectors), ncol(vectors)))
"""


@pytest.mark.slow
def test_the_examples_for_r_give_the_numbers_that_python_gives(graph, tmp_path):
    rscript = needs(shutil.which("Rscript"), "R, with reticulate")
    seeds = ["jury", "court", "judge", "law"]
    (tmp_path / "law.csv").write_text(cli("field", *seeds, "--format", "r-csv").stdout, encoding="utf-8")
    graph.export(tmp_path / "minilm.vec")
    (tmp_path / "page.R").write_text("\n".join([*blocks(ROOT / "docs" / "r.md", "r"), CHECKS]), encoding="utf-8")
    environment = os.environ | {"RETICULATE_PYTHON": sys.executable}
    done = subprocess.run(
        [rscript, "page.R"], cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    near = graph.field(seeds, top=50).words.head(50)
    assert json.loads(done.stdout.splitlines()[-1]) == [50, near["link"].notna().sum(), *graph.vectors().shape]
