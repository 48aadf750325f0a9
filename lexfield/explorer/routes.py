"""The page's files, and its requests. A request is a JSON object of texts, and runs in a thread of its own."""

import inspect
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from lexfield.api import Graph
from lexfield.errors import SHORTENED, InputError, LexfieldError, MissingWords, cause_of
from lexfield.explorer.board import Board
from lexfield.explorer.freshness import circumstances
from lexfield.explorer.inputs import arguments, typed_lists
from lexfield.explorer.page_wording import for_page
from lexfield.explorer.questions import QUESTIONS
from lexfield.explorer.upkeep import tidied_after
from lexfield.explorer.views import VIEWS
from lexfield.options.option_text import options_named

Named = TypeVar("Named")
MOST_ANSWERS = 24
_STATIC = Path(__file__).parent / "static"
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def application(graph: Graph, board: Board, folder: Path) -> Starlette:
    def answer(name: str, given: dict[str, str]) -> bytes:
        shown = VIEWS[name].shown(graph, VIEWS[name].arguments(graph, given, folder))
        return bytes(JSONResponse(shown | {"typed": typed_lists(given), "shortened": SHORTENED.get()}).body)

    @lru_cache(MOST_ANSWERS)
    def kept_answer(name: str, given: frozenset[tuple[str, str]], circumstances: str) -> bytes:
        return answer(name, dict(given))

    def view(given: dict[str, str], name: str) -> Response:
        values = _named(VIEWS, name).arguments(graph, given, folder)
        # A field is quick. Asking for a sample writes to a file.
        if VIEWS[name].command in ("field", "explain") or "sample" in values:
            return Response(answer(name, given), media_type="application/json")
        kept = kept_answer(name, frozenset(given.items()), circumstances(graph, values.get("review")))
        return Response(kept, media_type="application/json")

    def download(given: dict[str, str], name: str, kind: str) -> Response:
        chosen = _named(VIEWS, name)
        if kind not in chosen.FILES:
            raise HTTPException(404)
        table = given.pop("table", None)
        content = chosen.file(graph, chosen.arguments(graph, given, folder), kind, table)
        return Response(content, media_type="application/octet-stream", headers={"content-disposition": "attachment"})

    def ask(given: dict[str, str], name: str) -> Response:
        question = _named(QUESTIONS, name)
        signature = inspect.signature(question)
        own = {"folder": folder} if "folder" in signature.parameters else {}
        values = arguments(given, [name for name in list(signature.parameters)[1:] if name not in own], folder) | own
        try:
            signature.bind(graph, **values)
        except TypeError as error:
            raise InputError(f"The request is {error}.") from error
        return JSONResponse(question(graph, **values))

    async def progress(request: Request) -> Response:
        return JSONResponse(board.tasks())

    return Starlette(
        routes=[
            _posted(graph, "/view/{name}", view),
            _posted(graph, "/download/{name}.{kind}", download),
            _posted(graph, "/ask/{name}", ask),
            Route("/progress", progress),
            _static("/", _STATIC / "index.html"),
            *(_static(f"/static/{file.relative_to(_STATIC).as_posix()}", file) for file in _static_files()),
        ]
    )


def _static_files() -> list[Path]:
    return [file for suffix in _TYPES for file in _STATIC.rglob(f"*.{suffix}")]


def _static(path: str, file: Path) -> Route:
    """Serve one file, under a type that does not depend on the system's table of them."""

    async def endpoint(request: Request) -> Response:
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix[1:]])

    return Route(path, endpoint)


def _posted(graph: Graph, path: str, respond: Callable[..., Response]) -> Route:
    async def endpoint(request: Request) -> Response:
        given = await _texts(request)
        SHORTENED.set({})
        try:
            return await run_in_threadpool(tidied_after(graph)(respond), given, **request.path_params)
        except (LexfieldError, OSError) as error:
            return JSONResponse(_refusal(error, request.path_params["name"], given), 422)

    return Route(path, endpoint, methods=["POST"])


def _refusal(error: LexfieldError | OSError, name: str, given: dict[str, str]) -> dict[str, Any]:
    """Return an error in the page's words, with what the page needs to offer each way out."""
    controls = VIEWS[name].options if name in VIEWS else {}
    return {
        "error": for_page(cause_of(error), controls),
        "options": [option for option in options_named(cause_of(error)) if option in controls],
        "suggestions": error.suggestions if isinstance(error, MissingWords) else {},
        "typed": typed_lists(given),
        "shortened": SHORTENED.get(),
    }


async def _texts(request: Request) -> dict[str, str]:
    try:
        given = await request.json()
        # This fails for any value that is not text, and for half of a surrogate pair.
        "".join([*given.keys(), *given.values()]).encode()
    except (ValueError, TypeError, AttributeError, RecursionError, ClientDisconnect) as error:
        raise HTTPException(400, "A request is a JSON object of texts.") from error
    return dict(given)


def _named(known: Mapping[str, Named], name: str) -> Named:
    if name not in known:
        raise HTTPException(404)
    return known[name]
