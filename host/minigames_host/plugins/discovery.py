"""Finding plugins: entry points, what `minigames install` has added, and single files."""

import importlib.metadata
import importlib.util
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..config.paths import plugins_path
from .plugin import GROUP, Plugin
from .releases import check_module, check_source


def find_plugins(files: Sequence[Path] = (), candidate: Path | None = None) -> list[Plugin]:
    """Every installed plugin and these single files, not yet loaded, in an order that no path affects.

    A `candidate` counts as installed, in place of the folder of its name.
    """
    folders = installed_folders() | ({candidate.name: candidate} if candidate else {})
    single_files = {folder: file for folder in folders.values() if (file := single_file_in(folder))}
    packages = [folder for folder in folders.values() if folder not in single_files]
    # They come last, so that they can hide no module of the host's.
    sys.path += [str(folder) for folder in packages if str(folder) not in sys.path]
    found: dict[tuple[str, str], Plugin] = {}
    # One distribution at a time, because `entry_points()` fails outright on any that is malformed.
    for distribution in importlib.metadata.distributions():
        for plugin in plugins_of(distribution):
            location = Path(str(distribution.locate_file("")))
            plugin.folder = location if location in packages else None
            found.setdefault((plugin.name, plugin.distribution), plugin)
    # A `--plugin` file stands in for its installed copy, since the two would be one module.
    named = [path.resolve() for path in files]
    kept = [file for file in single_files.values() if file.stem not in (path.stem for path in named)]
    for path in [*kept, *named]:
        plugin = Plugin(path.stem, str(path), "", partial(_import_file, path), path, from_file=path in named)
        plugin.folder = path.parent if path in kept else None
        found[path.stem, str(path)] = plugin
    names = [name for name, _ in found]
    for plugin in found.values():
        if names.count(plugin.name) > 1 and not plugin.bundled:
            plugin.name = f"{plugin.name} ({plugin.distribution})"
    return [found[key] for key in sorted(found)]


def installed_folders() -> dict[str, Path]:
    """The folder of each plugin that `minigames install` has added, by name. Hidden ones are installs under way."""
    root = Path(os.path.realpath(plugins_path()))
    try:
        return {path.name: path for path in sorted(root.iterdir()) if path.name[0] != "." and path.is_dir()}
    except OSError:
        return {}


def single_file_in(folder: Path) -> Path | None:
    """The file of an installed one-file plugin. None if the folder holds a package."""
    return None if any(folder.glob("*.dist-info")) else min(folder.glob("[!.]*.py"), default=None)


def plugins_of(distribution: importlib.metadata.Distribution) -> list[Plugin]:
    with suppress(OSError, UnicodeError):
        if f"[{GROUP}]" in (distribution.read_text("entry_points.txt") or ""):
            metadata = distribution.metadata
            name, version = (metadata[key] if key in metadata else "?" for key in ("Name", "Version"))  # noqa: SIM401
            try:
                points = distribution.entry_points.select(group=GROUP)
            except (TypeError, ValueError):
                return [Plugin(name, name, version, _malformed)]
            return [
                Plugin(point.name, name, version, point.load if name == GROUP else partial(_load, point))
                for point in points
            ]
    return []


def _load(point: importlib.metadata.EntryPoint) -> object:
    check_module(point.module)
    return point.load()


def _malformed() -> None:
    raise ValueError("its entry_points.txt is malformed")


def _import_file(path: Path) -> object:
    check_source(path)
    # Under its own name, so that `lazy("name:...")` finds it, unless that would hide another module.
    other = sys.modules.get(path.stem) or importlib.util.find_spec(path.stem.replace(".", "_"))
    if other and str(getattr(other, "origin", None) or getattr(other, "__file__", None)) == str(path):
        return importlib.import_module(path.stem)
    name = f"_plugin_{path.stem}" if other else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ValueError("it is not a .py file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
