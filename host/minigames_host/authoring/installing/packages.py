"""Filling a plugin's folder from a package, with the dependencies that the host does not already have.

One process can hold only one version of a package. So the resolver is given an empty wheel, a stand-in, for each
package that is already there, and is held to it. It then neither replaces nor downloads any of them, and never
looks for minigames on an index, where the name is not ours.
"""

import shutil
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.metadata import Distribution, distributions
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from ...errors import HostError
from ...plugins.discovery import installed_folders, plugins_of
from ...plugins.plugin import GROUP
from .programs import Installer


def packages_in(folder: Path | None = None) -> dict[str, Distribution]:
    """By normalised name: the packages in a plugin's folder or, by default, in the host's environment."""
    found: dict[str, Distribution] = {}
    for package in distributions(path=[str(folder)]) if folder else distributions():
        with suppress(OSError, UnicodeError, InvalidVersion):
            metadata = package.metadata
            if "Name" in metadata and "Version" in metadata and Version(metadata["Version"]):
                found.setdefault(canonicalize_name(metadata["Name"]), package)
    return found


def unpack(project: Path, target: Path, scratch: Path) -> str:
    """Install a project or a wheel in `target`. Returns the package's normalised name."""
    installer, host = Installer.find(), packages_in()
    _check_build_requirements(project / "pyproject.toml")
    installer.install_alone(project, target, scratch)
    if len(unpacked := packages_in(target)) != 1:
        raise HostError("it is not one package with a name and a version")
    [(name, package)] = unpacked.items()
    if name == GROUP:
        raise HostError("it is not a plugin, but would take the place of minigames itself")
    if not plugins_of(package):
        raise HostError(f"{name} is not a plugin: it has no entry point in the group '{GROUP}'")
    if name in host:
        raise HostError(
            f"{name} is already in minigames' own environment: first run `minigames uninstall {name}`"
        )

    folders = {other: folder for other, folder in installed_folders().items() if other != name}
    others = {other: packages_in(folder) for other, folder in folders.items()}
    _check_modules(package, [folder for other, folder in folders.items() if others[other]])
    present = {other: held[other] for other, held in others.items() if other in held} | host | unpacked
    if missing := _missing(package, present):
        # Each plugin has its own copy of a dependency, so that it outlasts the others. The copies must agree.
        pins = {
            key: one.version for held in others.values() for key, one in held.items() if key not in present
        }
        added = scratch / "dependencies"
        installer.install_requirements(missing, added, _constraints(scratch / "stand-ins", present, pins))
        for key, stand_in in packages_in(added).items():
            if key in present:
                shutil.rmtree(added / f"{_file_stem(key, stand_in)}.dist-info")
        shutil.copytree(added, target, dirs_exist_ok=True)
    for own in (GROUP, f"{GROUP}_host"):
        if (target / own).exists() or (target / f"{own}.py").exists():
            raise HostError(
                f"it brings a module called {own}, which could take the place of minigames itself"
            )
    return name


def _check_build_requirements(pyproject: Path) -> None:
    """A build has an environment of its own, for which minigames would be fetched by name."""
    # The installer names whatever is wrong with the file itself.
    with suppress(OSError, ValueError, KeyError, TypeError):
        for line in tomllib.loads(pyproject.read_text("utf-8-sig"))["build-system"]["requires"]:
            if canonicalize_name(Requirement(line).name) == GROUP:
                raise HostError(
                    "its build requires minigames, which would fetch a stranger's package of that name"
                )


def _check_modules(package: Distribution, other_folders: Iterable[Path]) -> None:
    """A module of the same name elsewhere would be imported in place of the plugin's, or the other way round."""
    folders = list(map(str, other_folders))
    with suppress(TypeError, ValueError, AttributeError):  # loading names a malformed entry point
        for point in package.entry_points.select(group=GROUP):
            module = point.module.partition(".")[0]
            if (other := find_spec(module) or PathFinder.find_spec(module, folders)) and other.origin:
                raise HostError(f"its module {module} has the same name as {other.origin}")


def _requirements(package: Distribution) -> list[Requirement]:
    try:
        return [Requirement(line) for line in package.requires or ()]
    except InvalidRequirement as error:
        raise HostError(f"one of its dependencies is malformed: {str(error).splitlines()[0]}") from None


def _missing(package: Distribution, present: Mapping[str, Distribution]) -> list[str]:
    """The requirements that need the resolver. One that contradicts a package that is present is refused."""
    missing = []
    for requirement in _requirements(package):
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        name, requirement.marker = canonicalize_name(requirement.name), None
        if name in present:
            requirement.url, version = None, present[name].version
            if not requirement.specifier.contains(version, prereleases=True):
                here = "this is" if name == GROUP else "minigames runs on"
                raise HostError(f"it needs {name} {requirement.specifier}, and {here} {version}")
        if name not in present or (requirement.extras and name != GROUP):
            missing.append(str(requirement))
    return missing


def _constraints(folder: Path, present: Mapping[str, Distribution], pins: Mapping[str, str]) -> Path:
    """A constraints file that holds the resolver to a stand-in for each of `present`, and to the versions in `pins`."""
    folder.mkdir()
    lines = [f"{name} @ {_stand_in(folder, name, package).as_uri()}" for name, package in present.items()]
    file = folder / "constraints.txt"
    file.write_text("\n".join([*lines, *(f"{name}=={version}" for name, version in pins.items())]), "utf-8")
    return file


def _file_stem(name: str, package: Distribution) -> str:
    return f"{name.replace('-', '_')}-{Version(package.version)}"


def _stand_in(folder: Path, name: str, package: Distribution) -> Path:
    """A wheel with the package's name, version and extras, and no code."""
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {name}",
        f"Version: {Version(package.version)}",
        *(f"Provides-Extra: {extra}" for extra in package.metadata.get_all("Provides-Extra") or ()),
        *(f"Requires-Dist: {line}" for line in package.requires or () if "extra" in line.partition(";")[2]),
    ]
    files = {
        "METADATA": metadata,
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
    }
    stem = _file_stem(name, package)
    files["RECORD"] = [f"{stem}.dist-info/{file},," for file in (*files, "RECORD")]
    path = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        for file, lines in files.items():
            wheel.writestr(f"{stem}.dist-info/{file}", "".join(f"{line}\n" for line in lines))
    return path
