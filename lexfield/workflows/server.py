"""The local server, Browser, and users' own queries."""

import webbrowser
from urllib.parse import urlencode

from lexfield.errors import InputError
from lexfield.options.loading import BrowserOptions, CypherOptions
from lexfield.results.server import BrowserLogin, QueryResult, ServerStatus
from lexfield.store.adhoc import run_query
from lexfield.store.server.process import LocalServer
from lexfield.workflows.session import Session


def start(session: Session, options: object) -> ServerStatus:
    _local(session).start(session.progress)
    return status(session, options)


def stop(session: Session, options: object) -> ServerStatus:
    if not _local(session).stop():
        session.note("It was not running.")
    return status(session, options)


def status(session: Session, options: object) -> ServerStatus:
    local = session.local
    state = local.running() if local else None
    if local and not (state and state.ready):
        return ServerStatus(running=bool(state), pid=state.pid if state else None, home=str(local.home))
    address = session.database.address
    return ServerStatus(
        running=True,
        uri=address.uri,
        browser=address.browser,
        username=address.username,
        password_file=str(local.folder / "password") if local else None,
        pid=state.pid if state else None,
        home=str(local.home) if local else None,
        gds_version=session.database.gds_version,
    )


def browser(session: Session, options: BrowserOptions) -> BrowserLogin:
    address = session.database.address
    if not address.browser:
        session.note(
            "This is Neo4j's usual Browser port. The guide is served only by the local server; its queries are in "
            "docs/guide.md."
        )
    host = f"[{address.host}]" if ":" in address.host else address.host
    login = {"dbms": address.uri.replace("://", f"://{address.username}@"), "db": address.database or "neo4j"}
    url = f"{address.browser or f'http://{host}:7474/browser/'}?{urlencode(login)}&preselectAuthMethod=NATIVE"
    if not options.no_open:
        webbrowser.open(url)
    return BrowserLogin(url, address.username, address.password if session.local else None)


def cypher(session: Session, options: CypherOptions) -> QueryResult:
    return QueryResult(*run_query(session.database, options.query, options.parameters or {}, write=options.write))


def _local(session: Session) -> LocalServer:
    if not session.local:
        raise InputError("NEO4J_URI is set, so Lexfield starts and stops nothing. Unset it to use the local server.")
    return session.local
