"""Let in only the page's own requests, from the browser of whoever was given its address."""

import re
import secrets
from urllib.parse import unquote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
MOST_BYTES = 200_000
TOKEN = "token"
PROXIED_TOKEN = "lexfield-token"
"""Jupyter would take a parameter named `token` for its own."""
_LOCAL = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\]):(?P<port>[0-9]{1,5})")
"""Any port, since a tunnel may end at another. It is the name that a site cannot take for itself."""
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """The token comes in the address, and is then kept in a cookie so that a bookmark need not hold it."""

    def __init__(self, app: ASGIApp, proxy_url: str | None = None) -> None:
        self.token = secrets.token_urlsafe(24)
        self._app = app
        self._tickets: set[str] = set()
        self._proxy = urlsplit(proxy_url) if proxy_url else None

    def ticket(self) -> str:
        """Return a token that works once. Other users can read the address that a browser was started with."""
        ticket = secrets.token_urlsafe(24)
        self._tickets.add(ticket)
        return ticket

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        refusal = self._refusal(request)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if not refusal and _token_in_address(request):
                    headers["set-cookie"] = self._cookie(request)
            await send(message)

        if self._proxy:
            # Some proxies take their own path off a request, and others leave it on.
            scope = {**scope, "root_path": unquote(self._proxy.path).rstrip("/")}
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        host, length = request.headers.get("host", ""), request.headers.get("content-length", "0")
        origins = [f"http://{host}"] if _LOCAL.fullmatch(host) else []
        # A proxy passes on the browser's Host, or else gives ours.
        if self._proxy and (origins or host == self._proxy.netloc):
            origins.append(f"{self._proxy.scheme}://{self._proxy.netloc}")
        if not origins:
            return PlainTextResponse(f"Lexfield answers only at {LOOPBACK}, or at the address of --proxy-url.", 403)
        if request.headers.get("origin", origins[0]) not in origins:
            return PlainTextResponse("Lexfield answers only its own page.", 403)
        if not self._has_token(request):
            return PlainTextResponse("Open the address that `lexfield explore` printed. It is new each time.", 403)
        if "transfer-encoding" in request.headers or int(length) > MOST_BYTES:
            return PlainTextResponse(f"A request must give its length, of at most {MOST_BYTES:,} bytes.", 413)
        return None

    def _has_token(self, request: HTTPConnection) -> bool:
        in_address = _token_in_address(request)
        if in_address in self._tickets:
            self._tickets.remove(in_address)
            return True
        # A browser sends the cookie for a page on another port too, and a link or an image there has no Origin.
        is_own = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        given = (in_address, request.cookies.get(_cookie_name(request), "") if is_own else "")
        return any(secrets.compare_digest(text.encode(), self.token.encode()) for text in given)

    def _cookie(self, request: HTTPConnection) -> str:
        """Behind a proxy, keep the cookie from the other servers that share its host."""
        cookie = f"{_cookie_name(request)}={self.token}; HttpOnly; SameSite=Strict"
        if self._proxy and PROXIED_TOKEN in request.query_params:
            return f"{cookie}; Path={self._proxy.path}" + ("; Secure" if self._proxy.scheme == "https" else "")
        return f"{cookie}; Path=/"


def _token_in_address(request: HTTPConnection) -> str:
    return request.query_params.get(PROXIED_TOKEN) or request.query_params.get(TOKEN, "")


def _cookie_name(request: HTTPConnection) -> str:
    """Browsers share cookies among a host's ports, so the name has the port that the browser uses."""
    local = _LOCAL.fullmatch(request.headers["host"])
    return f"lexfield-{local['port']}" if local else "lexfield"
