"""The door's own files and templates, and xterm.js."""

import gzip
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from aiohttp import web

from ...errors import HostError, printable

CONTENT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}
BUNDLE_ENTRY = '(()=>{"use strict";var e=i(72),'
"""Where textual-serve's bundle stops defining modules, and starts its own page, which exports nothing."""
OUR_ENTRY = (
    "globalThis.xterm={Terminal:i(856).Terminal,CanvasAddon:i(880).CanvasAddon,"
    "Unicode11Addon:i(544).Unicode11Addon}})();"
)

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__.rpartition(".")[0]),
    autoescape=True,
    finalize=printable,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, /, *, status: int = 200, **values: Any) -> web.Response:
    text = _templates.get_template(template).render(values)
    return web.Response(text=text, status=status, content_type="text/html")


class StaticFile:
    """It is read and compressed once."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self._content, self._packed = name, content, gzip.compress(content, 6)
        self._tag = f'W/"{sha256(content).hexdigest()[:32]}"'

    async def serve(self, request: web.Request) -> web.Response:
        headers = {"ETag": self._tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self._tag:
            return web.Response(status=304, headers=headers)
        body, content_type = self._content, CONTENT_TYPES[Path(self.name).suffix]
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._packed, "gzip"
        return web.Response(body=body, headers=headers, content_type=content_type, charset="utf-8")


def static_files() -> Iterator[StaticFile]:
    for file in (files(__name__.rpartition(".")[0]) / "static").iterdir():
        if Path(file.name).suffix in CONTENT_TYPES:
            yield StaticFile(file.name, file.read_bytes())
    # The package is never imported. Only these two of its files are used.
    package = distribution("textual-serve")
    folder = Path(str(package.locate_file("textual_serve/static")))
    modules, entry, _ = (folder / "js/textual.js").read_text("utf-8").partition(BUNDLE_ENTRY)
    if not entry:
        advice = "in the project's folder, run pip install '.[web]'"
        raise HostError(f"the web door cannot use textual-serve {package.version}: {advice}")
    yield StaticFile("xterm.js", (modules + OUR_ENTRY).encode())
    yield StaticFile("xterm.css", (folder / "css/xterm.css").read_bytes())
