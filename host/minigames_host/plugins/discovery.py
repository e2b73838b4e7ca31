"""Finding plugins: installed entry points, and single files."""

import importlib.metadata
import importlib.util
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from .plugin import GROUP, Plugin


def find_plugins(files: Sequence[Path] = ()) -> list[Plugin]:
    """Every installed plugin and these single files, not yet loaded, in an order that no path affects."""
    found: dict[tuple[str, str], Plugin] = {}
    # One distribution at a time, because `entry_points()` fails outright on any that is malformed.
    for distribution in importlib.metadata.distributions():
        with suppress(OSError, UnicodeError):
            if f"[{GROUP}]" in (distribution.read_text("entry_points.txt") or ""):
                for plugin in _plugins_of(distribution):
                    found.setdefault((plugin.name, plugin.distribution), plugin)
    for path in map(Path.resolve, files):
        found[path.stem, str(path)] = Plugin(path.stem, str(path), "", partial(_import_file, path), path=path)
    names = [name for name, _ in found]
    for plugin in found.values():
        if names.count(plugin.name) > 1 and not plugin.bundled:
            plugin.name = f"{plugin.name} ({plugin.distribution})"
    return [found[key] for key in sorted(found)]


def _plugins_of(distribution: importlib.metadata.Distribution) -> list[Plugin]:
    metadata = distribution.metadata
    name, version = (metadata[key] if key in metadata else "?" for key in ("Name", "Version"))  # noqa: SIM401
    try:
        points = distribution.entry_points.select(group=GROUP)
    except (TypeError, ValueError):
        return [Plugin(name, name, version, _malformed)]
    return [Plugin(point.name, name, version, point.load) for point in points]


def _malformed() -> None:
    raise ValueError("its entry_points.txt is malformed")


def _import_file(path: Path) -> object:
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
