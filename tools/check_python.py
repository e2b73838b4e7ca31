"""Fail with a plain message if this Python is too old for minigames. Every Python 3 can run this file."""

import importlib
import platform
import sys

if tuple(map(int, platform.python_version_tuple()[:2])) < (3, 11):
    sys.exit(
        "minigames needs Python 3.11 or later, but "
        + sys.executable
        + " is "
        + platform.python_version()
        + ".\n"
        "Name a newer one, as in: make play PYTHON=python3.12"
    )
if "--with-pip" in sys.argv:  # an environment that was left half made has none
    importlib.import_module("pip")
