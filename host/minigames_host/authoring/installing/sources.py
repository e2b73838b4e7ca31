"""What a plugin can be installed from: a file, a folder, a wheel or a git repository."""

import os
import re
import shutil
import stat
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from ...errors import HostError, shorten
from .programs import run

SUFFIXES = (".py", ".whl")
PROJECT_FILES = ("pyproject.toml", "setup.py")
URL = re.compile(r"(?:git\+)?(?:https?|ssh|git|file)://.+", re.IGNORECASE)
SCP_ADDRESS = re.compile(r"\w[\w.-]*@[\w.-]+:.+")
KINDS = "give a .py file, a folder, a wheel or a git URL"


def check_source(source: str) -> None:
    """Refuse what is clearly no plugin. A bare name is refused too, since an index may give it to anyone."""
    path = Path(os.path.expanduser(source))
    if source and os.path.exists(path):
        if path.is_dir() and not _is_bare_repository(path):
            _plugin_in(path)
        elif not (path.is_dir() or (path.is_file() and path.name.endswith(SUFFIXES))):
            raise HostError(f"{shorten(source)} is not a plugin: {KINDS}")
    elif not (URL.fullmatch(source) or SCP_ADDRESS.fullmatch(source)):
        raise HostError(f"there is no file or folder called '{shorten(source)}': {KINDS}")
    elif source.partition("?")[0].endswith(SUFFIXES):
        raise HostError(f"{shorten(source)} is not a git repository: download the file, and install that")


def fetch(source: str, scratch: Path) -> Path:
    """The .py file, the wheel or the project's folder. A folder is a copy, in `scratch`."""
    path = Path(os.path.abspath(os.path.expanduser(source)))
    if not os.path.exists(path):
        return _clone(source, scratch / "source")
    if _is_bare_repository(path):
        return _clone(path.as_uri(), scratch / "source")
    if not path.is_dir() or (path := _plugin_in(path)).is_file():
        return path
    # A build in the folder itself would leave files there, and would take up those of earlier builds.
    return copy_folder(path, scratch / "source")


def copy_folder(source: Path, target: Path) -> Path:
    """A copy that can be written to, without the by-products of builds."""
    shutil.copytree(
        source,
        target,
        ignore=lambda folder, names: _by_products(source, Path(folder), names),
        copy_function=shutil.copy,
    )
    for path in (target, *target.rglob("*")):
        path.chmod(path.stat().st_mode | stat.S_IWUSR)
    return target


def _is_bare_repository(folder: Path) -> bool:
    return (folder / "HEAD").is_file() and (folder / "objects").is_dir()


def _plugin_in(folder: Path) -> Path:
    """The folder itself if it is a project, or else its only module."""
    if any((folder / name).is_file() for name in PROJECT_FILES):
        return folder
    modules = [
        file for file in folder.glob("*.py") if not file.name.startswith(("test_", "conftest.", "_", "."))
    ]
    if len(modules) != 1:
        raise HostError(
            f"a plugin's folder needs a pyproject.toml or just one .py file, and this has {len(modules)}"
        )
    return modules[0]


def _by_products(project: Path, folder: Path, names: list[str]) -> list[str]:
    """What earlier builds and runs left, environments, and whatever is neither a file nor a folder."""
    return [
        name
        for name in names
        if name.endswith((".egg-info", "__pycache__"))
        or (folder == project and name in ("build", "dist", ".tox"))
        or (folder / name / "pyvenv.cfg").is_file()
        or not ((folder / name).is_file() or (folder / name).is_dir())
    ]


def _clone(url: str, folder: Path) -> Path:
    """As for pip, the URL may end in `@REVISION` and then in `#subdirectory=PATH`."""
    address, _, fragment = url.removeprefix("git+").partition("#")
    try:
        path = urlsplit(address).path if "://" in address else address.partition(":")[2]
    except ValueError as error:
        raise HostError(f"{shorten(url)} is not a URL: {error}") from None
    revision = path.rpartition("@")[2] if "@" in path else ""
    address = address.removesuffix(f"@{revision}")
    run(["git", "clone", "--quiet", "--", address, folder], f"git could not clone {shorten(address)}")
    if revision:
        failure = f"the repository has no branch, tag or commit called {shorten(revision)}"
        if revision.startswith("-"):
            raise HostError(failure)
        run(["git", "checkout", "--quiet", revision, "--"], failure, folder)
    if (folder / ".gitmodules").exists():
        run(
            ["git", "submodule", "update", "--init", "--recursive"],
            "git could not fetch its submodules",
            folder,
        )
    return _plugin_in(folder / parse_qs(fragment).get("subdirectory", [""])[0].strip("/"))
