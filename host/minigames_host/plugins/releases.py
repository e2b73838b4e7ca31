"""The release that a plugin needs. It is read from the source, which an older host may be unable to import."""

import re
from functools import cache
from importlib.machinery import PathFinder
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

STATEMENT = re.compile(r"^NEEDS_MINIGAMES[ \t]*(?::[^=\n]*)?=([^#\n]*)", re.MULTILINE)
RELEASE = re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,6}){0,2}")


class WrongRelease(Exception):
    """The plugin cannot be used with this release. The message says why."""


@cache
def host_release() -> str:
    return version("minigames")


def check_source(file: Path) -> None:
    if stated := STATEMENT.search(file.read_text("utf-8-sig", errors="replace")):
        needed = stated[1].strip("\"' \t").removeprefix(">=").strip()
        if not RELEASE.fullmatch(needed):
            raise WrongRelease(f'NEEDS_MINIGAMES must be a release such as "0.3", not {stated[1].strip()}')
        if _numbers(needed) > _numbers(host_release()):
            raise WrongRelease(f"it needs minigames {needed} or later, and this is {host_release()}")


def check_module(name: str) -> None:
    """Check a module and each package that holds it, without importing any."""
    first, *rest = name.split(".")
    spec = find_spec(first)
    while spec:
        if spec.origin and spec.origin.endswith(".py") and Path(spec.origin).is_file():
            check_source(Path(spec.origin))
        folders = list(spec.submodule_search_locations or ())
        spec = PathFinder.find_spec(rest.pop(0), folders) if rest and folders else None


def _numbers(release: str) -> list[int]:
    """A pre-release, such as 0.3rc1, counts as its release."""
    found = RELEASE.match(release)
    return [*map(int, found[0].split(".") if found else ()), 0, 0][:3]
