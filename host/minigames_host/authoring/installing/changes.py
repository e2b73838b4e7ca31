"""Adding, replacing and removing a plugin's folder."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import Distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from packaging.utils import canonicalize_name

from ...config.paths import plugins_path
from ...errors import HostError, shorten
from ...plugins.discovery import installed_folders, plugins_of, single_file_in
from ...plugins.plugin import GROUP
from .packages import packages_in, unpack
from .programs import Installer
from .sources import copy_folder, fetch
from .trial import Trial, try_plugin

STAGING = ".staging-"
ABANDONED_SECONDS = 24 * 3600


class Installed(NamedTuple):
    title: str
    """Its name and, for a package, its version."""
    replaced: str | None
    """The title of what it took the place of."""
    trial: Trial


def install_plugin(source: str) -> Installed:
    """Whatever goes wrong, all that was installed before is left as it was."""
    with _staging() as staging, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        fetched, new = fetch(source, Path(scratch)), staging / ".new"
        name = _copy_file(fetched, new) if fetched.suffix == ".py" else unpack(fetched, new, Path(scratch))
        new = new.rename(staging / name)
        folder, old = plugins_path() / name, staging / ".old"
        replaced = _title(folder) if folder.exists() else None
        installed = Installed(_title(new), replaced, try_plugin(new))
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
    return installed


def uninstall_plugin(name: str) -> str:
    """Remove the plugin that has this name, or whose file or package has. Returns its title."""
    wanted, folders = canonicalize_name(name.strip().removesuffix(".py")), installed_folders()
    packages = {key: package for key, package in packages_in().items() if plugins_of(package)}
    aliases = {key: _plugin_names(package) for key, package in packages.items()}
    aliases |= {key: _plugin_names(packages_in(folder).get(key)) for key, folder in folders.items()}
    known = [key for key in aliases if key != GROUP]
    matches = [key for key in known if key == wanted] or [key for key in known if wanted in aliases[key]]
    if not matches and wanted in (GROUP, *aliases[GROUP]):
        raise HostError(
            f"{wanted} comes with minigames; a plugin can be switched off by `disabled` in the settings"
        )
    if len(matches) != 1:
        problem = "several plugins are" if matches else "no installed plugin is"
        raise HostError(
            f"{problem} called '{shorten(name)}' (choose from: {', '.join(matches or known) or 'none'})"
        )
    [key] = matches
    if key not in folders:
        title = f"{key} {packages[key].version}"
        Installer.find().uninstall(key)
        return title
    title = _title(folders[key])
    with _staging() as staging:
        folders[key].rename(staging / ".old")
    return title


@contextmanager
def _staging() -> Iterator[Path]:
    """A temporary folder from which a rename reaches the installed plugins. Failures of files are reported."""
    root = plugins_path()
    try:
        root.mkdir(parents=True, exist_ok=True)
        for leftover in root.glob(f"{STAGING}*"):
            if time.time() - leftover.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(leftover, ignore_errors=True)
        with TemporaryDirectory(prefix=STAGING, dir=root, ignore_cleanup_errors=True) as folder:
            yield Path(folder).resolve()
    except shutil.Error as error:
        source, _, cause = error.args[0][0]
        raise HostError(f"cannot copy {source}: {cause}") from None
    except OSError as error:
        raise HostError(f"{error.filename or root}: {error.strerror}") from None


def _copy_file(file: Path, target: Path) -> str:
    """Copy a one-file plugin with its trained files. Returns its normalised name."""
    if not file.stem[0].isalnum():
        raise HostError(
            f"the name of a plugin's file must begin with a letter or a digit, unlike {file.name}"
        )
    target.mkdir()
    shutil.copyfile(file, target / file.name)
    if (trained := file.with_suffix(".trained")).is_dir():
        copy_folder(trained, target / trained.name)
    return canonicalize_name(file.stem)


def _plugin_names(package: Distribution | None) -> list[str]:
    return [canonicalize_name(plugin.name) for plugin in plugins_of(package)] if package else []


def _title(folder: Path) -> str:
    if package := packages_in(folder).get(folder.name):
        return f"{folder.name} {package.version}"
    return (single_file_in(folder) or folder).stem
