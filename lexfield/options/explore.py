"""Options of `explore`, which serves a page and so has no result."""

import re
from dataclasses import dataclass

from lexfield.files import PathLike
from lexfield.options.base import OptionError, Options, option

PORT = 7470
_PROXY_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-zA-Z0-9.-]+)(?P<port>:[0-9]{1,5})?(?P<path>/[\w.~%@+/-]*)?", re.ASCII
)
_USUAL_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True, kw_only=True)
class ExploreOptions(Options):
    """Look at fields, texts and word lists on a local web page.

    It runs until Ctrl-C, and listens only on this computer.
    """

    port: int | None = option(None, "whole", f"The port, if not {PORT} or else any free one.", low=0, high=65_535)
    folder: PathLike = option(".", "input", "Where review files are kept. The page can use no other files.")
    no_open: bool = option(False, "flag", "Only show the address.")
    proxy_url: str | None = option(
        None, "text", "The page's address behind a proxy, such as https://HUB/user/NAME/proxy/{port}/ on JupyterHub."
    )

    def proxy_url_at(self, port: int) -> str | None:
        """Return that address for the port in use, spelt as a browser would spell it."""
        if self.proxy_url is None:
            return None
        if not (url := _PROXY_URL.fullmatch(self.proxy_url.replace("{port}", str(port)))):
            raise OptionError(
                "proxy_url", "must be a whole address, as in https://hub.example.org/user/ann/proxy/{port}/."
            )
        own_port = "" if url["port"] in (None, _USUAL_PORTS[url["scheme"]]) else url["port"]
        return f"{url['scheme']}://{url['host'].lower()}{own_port}{(url['path'] or '').rstrip('/')}/"

    def check(self) -> None:
        self.proxy_url_at(PORT)
        if not self.inputs()["folder"].is_dir():
            raise OptionError("folder", f"names {self.folder}, which is not a folder.")
