"""Whether games' kernels are compiled. For a minute or two after the first `make play`, they are still being built.

A kernel's compiled modules do not work with its interpreted ones. So a process that starts during a build imports
every kernel from its source, for as long as it lives.
"""

import sys
from importlib.machinery import EXTENSION_SUFFIXES, SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import minigames

from ..config.locks import is_locked
from ..config.paths import BUILD_LOCK


def are_being_compiled() -> bool:
    return is_locked(BUILD_LOCK)


def is_interpreted(kernel: str) -> bool:
    """Whether a process that started now would run this module from its source."""
    spec = find_spec(kernel)
    if spec is None:
        raise ModuleNotFoundError(kernel)
    return _runs_from_source(Path(str(spec.origin)))


def learner_is_interpreted() -> bool:
    """It goes by the file, since to find the module would import NumPy."""
    return _runs_from_source(Path(minigames.__file__).parent / "learning" / "kernel" / "search.py")


def _runs_from_source(file: Path) -> bool:
    if file.suffix != ".py":
        return False
    return are_being_compiled() or not any(file.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)


class SourceOnly:
    """An import hook that passes over the extension modules in one package."""

    def __init__(self, package: str) -> None:
        self._package = package

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if not path or name.rpartition(".")[0] != self._package:
            return None
        return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)


def keep_interpreted(kernel: str) -> None:
    """`kernel` is one module of the kernel's package. If that is already in use, it stays as it is."""
    package = kernel.rpartition(".")[0]
    if package and package not in sys.modules:
        sys.meta_path.insert(0, SourceOnly(package))
