"""What the local server's logs say about a failed start, and copies of transaction logs that must be cut."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from subprocess import CompletedProcess

from lexfield.files import write_whole
from lexfield.store.server import disk

CONSOLE = "logs/console.log"
DEBUG = "logs/debug.log"
IMPORT = "logs/import.log"
COPIES = "cut-logs"


def of_start(folder: Path, token: str) -> str:
    """Return what was logged since the start with this token. The debug log quotes it with Java's arguments."""
    texts = {}
    for name in (CONSOLE, DEBUG):
        with suppress(FileNotFoundError):
            texts[name] = (folder / name).read_text(encoding="utf-8", errors="replace")
    return f"{texts.get(DEBUG, '').partition(token)[2]}\n{texts.get(CONSOLE, '')}"


def cause(logged: str) -> str:
    """Return the line that best says why a start failed.

    >>> cause("ERROR Failed to start\\nCaused by: a wrapper\\nCaused by: java.io.IOException: Permission denied\\nBye")
    'java.io.IOException: Permission denied'
    """
    lines = [line.strip() for line in logged.splitlines() if line.strip()]
    causes = [line for line in lines if line.startswith("Caused by")] or [line for line in lines if "ERROR" in line]
    return (causes or lines or ["it logged nothing"])[-1].removeprefix("Caused by: ")[:300]


def keep_of_import(folder: Path, draft: Path, failed: CompletedProcess[bytes]) -> None:
    """Keep what an importer that failed has printed, and what it has logged in a draft that is about to be deleted."""
    # On a full disk, the load's own message says more than a failure to write this would.
    with suppress(OSError):
        ending = f"Neo4j's importer ended with status {failed.returncode}.".encode()
        logged = [file.read_bytes() for file in sorted(draft.glob("logs/*.log"))]
        write_whole(folder / IMPORT, b"\n".join([ending, failed.stdout, failed.stderr, *logged]))


def is_torn(logged: str) -> bool:
    """Return whether Neo4j refused to start on a half-written transaction log."""
    return "Error reading transaction logs" in logged


def keep_copy(folder: Path) -> Path:
    """Copy each database's newest transaction log and checkpoint log, and return where to.

    A write tears only the newest. Whatever else Neo4j cuts, it keeps in a zip file beside the database.
    """
    logs = folder / "data" / "transactions"
    newest = [
        max(files, key=lambda file: int(file.suffix[1:]))
        for database in logs.iterdir()
        for name in ("neostore.transaction.db", "checkpoint")
        if (files := list(database.glob(f"{name}.[0-9]*")))
    ]
    disk.require(folder, sum(file.stat().st_size for file in newest) + disk.MARGIN, "Repairing the local Neo4j")
    target = folder / COPIES / time.strftime("%Y-%m-%d-%H%M%S")
    for file in newest:
        (target / file.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target / file.relative_to(logs))
    return target
