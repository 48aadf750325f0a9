"""Neo4j Browser, repacked with Lexfield's guide."""

import zipfile
from html import escape
from pathlib import Path

from lexfield import cypher
from lexfield.files import replacing

GUIDE = "browser/lexfield.html"

CAPTIONS = ":style node {diameter: 65px; font-size: 10px;} " + " ".join(
    f"node.{label} {{caption: '{{name}}';}} node.Lexfield{label} {{caption: '{{id}}';}}"
    for label in ("Word", "Lemma", "Document")
)
"""Browser leaves a node blank unless it has a name. This replaces any style of the user's, so it is only offered."""


def guide_page() -> str:
    """Return the guide as Browser's slide deck: a click on a query puts it in the editor."""
    queries = cypher.guide()
    captions = cypher.GuideQuery("Words in the drawings", "Run this once, and each circle shows its word.", CAPTIONS)
    slides = "".join(
        f'<slide class="row-fluid"><div class="col-sm-3"><h3>{escape(query.title)}</h3>'
        f"<p>{escape(query.explanation)}</p><p>Click the query, then run it.</p></div>"
        f'<div class="col-sm-9"><figure><pre class="pre-scrollable code runnable">{escape(query.text)}</pre></figure>'
        "</div></slide>\n"
        for query in [queries[0], captions, *queries[1:]]
    )
    return f'<article class="guide"><carousel class="deck container-fluid">\n{slides}</carousel></article>\n'


def pack_browser(jar: Path, target: Path) -> None:
    """Write the archive that the server unpacks: the jar's web files, sorted and with their folders, and the guide."""
    with zipfile.ZipFile(jar) as source, replacing(target) as draft, zipfile.ZipFile(draft, "w") as archive:
        files = {name for name in source.namelist() if name.startswith("browser/") and not name.endswith("/")}
        folders = {f"{folder.as_posix()}/" for name in files for folder in Path(name).parents[:-1]}
        for name in sorted(files | folders):
            archive.writestr(name, source.read(name) if name in files else b"")
        archive.writestr(GUIDE, guide_page())
