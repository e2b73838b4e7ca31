"""Finding plugins: installed entry points, and single files."""

import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from .plugin import GROUP, Plugin


def find_plugins(files: Sequence[Path] = ()) -> list[Plugin]:
    """Every installed plugin and these single files, not yet loaded, in an order that no path affects."""
    found: dict[tuple[str, str], Plugin] = {}
    for folder in _metadata_folders():
        with suppress(OSError, UnicodeError):
            for plugin in _plugins_of(folder):
                found.setdefault((plugin.name, plugin.distribution), plugin)
    for path in map(Path.resolve, files):
        found[path.stem, str(path)] = Plugin(path.stem, str(path), "", partial(_import_file, path), path=path)
    names = [name for name, _ in found]
    for plugin in found.values():
        if names.count(plugin.name) > 1 and not plugin.bundled:
            plugin.name = f"{plugin.name} ({plugin.distribution})"
    return [found[key] for key in sorted(found)]


def _metadata_folders() -> Iterator[str]:
    """`importlib.metadata` is not used: it adds a sixteenth to the start-up, and any malformed file stops it."""
    for entry in sys.path:
        with suppress(OSError):
            names = os.listdir(entry or ".")
            yield from (
                os.path.join(entry, name) for name in names if name.endswith((".dist-info", ".egg-info"))
            )


def _plugins_of(folder: str) -> list[Plugin]:
    with open(os.path.join(folder, "entry_points.txt"), encoding="utf-8") as file:
        section = re.search(rf"(?ms)^\s*\[{GROUP}\]\s*$(.*?)(?:^\s*\[|\Z)", file.read())
    if not section:
        return []
    metadata = ""
    with suppress(OSError):
        metadata = Path(folder, "METADATA" if folder.endswith(".dist-info") else "PKG-INFO").read_text(
            "utf-8"
        )
    fields = dict(re.findall(r"(?m)^(Name|Version): *(\S+)", metadata.partition("\n\n")[0]))
    name, version = fields.get("Name", "?"), fields.get("Version", "?")
    points = [line.partition("=") for line in map(str.strip, section[1].splitlines()) if line[:1] not in "#;"]
    if not all(target for _, _, target in points):
        return [Plugin(name, name, version, _malformed)]
    return [Plugin(point.strip(), name, version, partial(_load, target)) for point, _, target in points]


def _load(target: str) -> object:
    """The object that an entry point names, as `module` or `module:attribute`, with any extras in brackets."""
    module, _, attribute = target.partition("[")[0].partition(":")
    return resolve_name(f"{module.strip()}:{attribute.strip()}")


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
