"""Start, find and stop the local server. Commands that run at once share one."""

import json
import os
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil
from filelock import FileLock

from lexfield.errors import ServerError
from lexfield.files import home_folder, write_whole
from lexfield.progress import Progress
from lexfield.store.database import Address, answers, failure
from lexfield.store.server import disk, install, logs, signals

START_SECONDS = 600
STOP_SECONDS = 120
PORT_ATTEMPTS = 3
_HOT = {"Invocation": 100_000, "MinInvocation": 12_000, "Compile": 300_000, "BackEdge": 800_000}
"""When Java's optimising compiler takes up a method: twenty times its defaults, which a walk still reaches at once."""


@dataclass(frozen=True)
class ServerState:
    """What the last start recorded."""

    token: str = ""
    """On the server's command line, so that a reused pid is never taken for it."""
    pid: int = 0
    bolt: int = 0
    http: int = 0
    ready: bool = False


class LocalServer:
    """The Neo4j in LEXFIELD_HOME, or in another home."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home or home_folder()
        self.folder = self.home / "neo4j"
        self.log = self.folder / logs.CONSOLE
        self._trusted = ""
        """The token of the server that was last found sound. A failed query clears it."""

    def is_new(self) -> bool:
        return not (self.folder / "data").exists()

    def require_room(self, size: int, doing: str) -> None:
        """Refuse a write that adds about `size` bytes to the store, if it and its logs will not fit.

        `doing` begins the message, as in "Writing the space 'news'".
        """
        disk.require(self.folder, disk.need_of_write(size), doing)

    def running(self) -> ServerState | None:
        """Return the state of this home's server if its process is alive."""
        state = self._recorded()
        if not state.token:
            return None
        # A client that was killed as it launched the server left no pid.
        for pid in [state.pid] if state.pid else psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                # A copy of a running home has the original's token and pid, but is not where that process works.
                if _marker(state.token) in process.cmdline() and _workplace(process).samefile(self.folder):
                    return replace(state, pid=pid)
        return None

    def start(self, progress: Progress) -> Address:
        """Return the server's address, once it answers queries. A server that has failed is started afresh."""
        state = self.running()
        if state and state.ready and self._is_sound(state):
            return self._address(state)
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with progress.task("Starting Neo4j"), FileLock(self.folder / "lock"):
            state = self.running()
            if state and state.ready and not self._is_sound(state):
                self._end(state)
            state, logged = self._bring_up(progress, cut_logs=False)
            if not state.ready and logs.is_torn(logged):
                copy = logs.keep_copy(self.folder)
                with progress.task(f"Cutting a half-written transaction off Neo4j's log, which is copied to {copy}"):
                    state, logged = self._bring_up(progress, cut_logs=True)
        if not state.ready:
            raise ServerError(
                disk.filled(self.folder)
                if disk.is_named_in(logged)
                else f"The local Neo4j failed as it started: {logs.cause(logged)} (see {self.log.parent})."
            )
        return self._address(state)

    def set_up(self, progress: Progress) -> None:
        """Put the server's files in place, without starting it."""
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(self.folder / "lock"):
            install.install(self.folder, progress)

    def import_first(self, write_tables: Callable[[Path], list[str]], progress: Progress) -> None:
        """Give a server that has never had data the store that Neo4j's importer makes of some tables."""
        with progress.task("Writing the graph"), FileLock(self.folder / "lock"):
            if self.is_new():
                install.import_store(self.folder, write_tables)

    def stop(self) -> bool:
        """Stop the server, and return whether it was running."""
        if not self.folder.is_dir():
            return False
        with FileLock(self.folder / "lock"):
            state = self.running()
            if state:
                self._end(state)
            return bool(state)

    def diagnose(self) -> str | None:
        """Return what has gone wrong with the running server, if anything."""
        self._trusted = ""
        state = self.running()
        cause = failure(self._address(state)) if state and state.ready else None
        if not cause:
            return None
        if disk.is_named_in(cause) or disk.is_full(self.folder):
            return disk.filled(self.folder)
        return f"The local Neo4j has failed: {cause} (see {self.log.parent}). Run the command again, which restarts it."

    def cut_logs(self) -> list[Path]:
        """Return the folders that hold transaction logs as they were before a repair, the oldest first."""
        return sorted((self.folder / logs.COPIES).glob("*"))

    def _is_sound(self, state: ServerState) -> bool:
        if self._trusted != state.token and not failure(self._address(state)):
            self._trusted = state.token
        return self._trusted == state.token

    def _address(self, state: ServerState) -> Address:
        password = install.read_password(self.folder)
        uri, browser = f"bolt://{install.HOST}:{state.bolt}", f"http://{install.HOST}:{state.http}/browser/"
        return Address(uri, install.USERNAME, password, browser=browser, diagnose=self.diagnose)

    def _bring_up(self, progress: Progress, *, cut_logs: bool) -> tuple[ServerState, str]:
        """Return the state of a server that is ready, or of one that has failed and ended, with what it logged."""
        for _ in range(PORT_ATTEMPTS):
            state = self.running() or self._launch(progress, cut_logs=cut_logs)
            if state.ready:
                return state, ""
            if self._wait(state):
                state = replace(state, ready=True)
                self._record(state)
                self._trusted = state.token
                return state, ""
            # On a full disk the logs cannot say so. Look before the server ends, since that frees some room.
            full = disk.NO_SPACE[0] if disk.is_full(self.folder) else ""
            self._end(state)
            logged = logs.of_start(self.folder, state.token) + full
            if "already in use" not in logged:
                break
        return state, logged

    def _launch(self, progress: Progress, *, cut_logs: bool) -> ServerState:
        install.install(self.folder, progress)
        last = self._recorded()
        bolt, http = _free_ports(last.bolt, last.http)
        install.configure(self.folder, bolt, http, cut_logs=cut_logs)
        install.set_first_password(self.folder)
        state = ServerState(secrets.token_hex(8), 0, bolt, http)
        self._record(state)
        heap = os.environ.get("LEXFIELD_HEAP")
        # The serial collector grows the heap only when it must, so the ceiling can be high and the footprint low.
        memory = ["-XX:+UseSerialGC", "-Xms384m", "-Xmn128m", "-XX:MetaspaceSize=256m"]
        memory.append(f"-Xmx{heap}" if heap else "-XX:MaxRAMPercentage=50")
        # Much code runs often while the server starts, and seldom later. Optimising it would take a core for a minute.
        compiler = [f"-XX:Tier4{count}Threshold={limit}" for count, limit in _HOT.items()]
        folders = ["--home-dir", str(self.folder), "--config-dir", str(self.folder / "conf")]
        entry = ["org.neo4j.server.CommunityEntryPoint", *folders, "--console-mode"]
        command = [*install.java_command(), *memory, *compiler, _marker(state.token), *entry]
        with self.log.open("wb") as log:
            state = replace(state, pid=signals.launch(command, self.folder, install.java_environment(self.folder), log))
        self._record(state)
        return state

    def _wait(self, state: ServerState) -> bool:
        """Return True once both ports are up and GDS answers, or False as soon as the server has failed."""
        deadline, address = time.monotonic() + START_SECONDS, self._address(state)
        # `running` would not do: for a moment after its launch, a process shows no command line.
        while signals.is_alive(state.pid) and not disk.is_full(self.folder):
            if b" Started." in self.log.read_bytes():
                if answers(address):
                    return True
                if failure(address):
                    return False
            if time.monotonic() > deadline:
                raise ServerError(f"The local Neo4j does not answer. See {self.log}, and try `lexfield server stop`.")
            time.sleep(0.2)
        return False

    def _end(self, state: ServerState) -> None:
        # The record only makes other commands wait their turn, and a full disk must not keep the server running.
        with suppress(OSError):
            self._record(replace(state, ready=False))
        if self.running():
            signals.end(state.pid, STOP_SECONDS)

    def _recorded(self) -> ServerState:
        try:
            return ServerState(**json.loads((self.folder / "server.json").read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return ServerState()

    def _record(self, state: ServerState) -> None:
        write_whole(self.folder / "server.json", json.dumps(asdict(state)).encode())


def _marker(token: str) -> str:
    return f"-Dlexfield.server={token}"


def _workplace(process: psutil.Process) -> Path:
    """Return a process's working folder. Linux's link leads to it even when another folder has taken its name."""
    return Path(f"/proc/{process.pid}/cwd" if psutil.LINUX else process.cwd())


def _free_ports(*preferred: int) -> list[int]:
    """Return the ports of the last start where they are still free, so that bookmarks last, and else any."""
    ports = []
    with ExitStack() as held:
        for port in preferred:
            try:
                listener = socket.create_server((install.HOST, port))
            except OSError:
                listener = socket.create_server((install.HOST, 0))
            ports.append(held.enter_context(listener).getsockname()[1])
    return ports
