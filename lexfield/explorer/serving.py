"""Serve the page on loopback."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from lexfield.api import connect
from lexfield.errors import InputError
from lexfield.explorer.board import Board
from lexfield.explorer.guard import LOOPBACK, PROXIED_TOKEN, TOKEN, Guard
from lexfield.explorer.routes import application
from lexfield.options.data_options import PORT, ExploreOptions

SECONDS_TO_FINISH = 1.5
"""How long a stop waits for requests. Every write is safe to kill."""


@dataclass(frozen=True)
class Explorer:
    origin: str
    guard: Guard
    thread: threading.Thread
    proxy_url: str | None

    @property
    def address(self) -> str:
        if self.proxy_url:
            return f"{self.proxy_url}?{PROXIED_TOKEN}={self.guard.token}"
        return f"{self.origin}/?{TOKEN}={self.guard.token}"

    def address_for_once(self) -> str:
        return f"{self.origin}/?{TOKEN}={self.guard.ticket()}"


@contextmanager
def serving(options: ExploreOptions) -> Iterator[Explorer]:
    """Answer requests in another thread for as long as the block lasts."""
    board = Board()
    with _listening(options.port) as listener, connect(progress=board) as graph:
        port = listener.getsockname()[1]
        proxy_url = options.proxy_url_at(port)
        guard = Guard(application(graph, board, Path(options.folder)), proxy_url)
        config = uvicorn.Config(
            guard, log_level="error", lifespan="off", ws="none", proxy_headers=False, server_header=False
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield Explorer(f"http://{LOOPBACK}:{port}", guard, thread, proxy_url)
        finally:
            server.should_exit = True
            thread.join(SECONDS_TO_FINISH)


def _listening(port: int | None) -> socket.socket:
    if port is None:
        # The same port as last time keeps bookmarks working.
        with suppress(InputError):
            return _listening(PORT)
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        raise InputError(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Try another --port.") from error
    # Connections inherit this. Without it, each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
