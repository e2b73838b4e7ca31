"""Making Python forget a plugin's modules, so that the next registry loads them as they now are."""

import importlib
import linecache
import sys
from contextlib import suppress
from pathlib import Path


def forget_modules(folder: Path) -> None:
    """Forget each module whose file is directly in `folder`."""
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None)
        if file and Path(file).resolve().parent == folder:
            del sys.modules[name]
    # Cached bytecode records its source's time in whole seconds, so it can miss a quick edit of the same length.
    for cached in folder.glob("__pycache__/*.pyc"):
        with suppress(OSError):
            cached.unlink()
    linecache.clearcache()
    importlib.invalidate_caches()
