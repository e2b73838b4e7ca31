"""Compile each plugin's `ai/kernel` package with mypyc. Without a C compiler they run interpreted."""

import os
import platform
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

# The Makefile names one plugin here, to rebuild only the kernel that changed.
PLUGINS = os.environ.get("MINIGAMES_KERNEL", "*")
# The Makefile also asks for this processor's own vector instructions. Such a build may not run on another machine.
NATIVE = os.environ.get("MINIGAMES_NATIVE") == "1" and platform.machine() == "x86_64"
TUNING = ["-march=native"] if NATIVE else []

extensions = []
for kernel in sorted(Path("plugins").glob(f"{PLUGINS}/ai/kernel")):
    plugin = kernel.parts[1]
    sources = sorted(str(path) for path in kernel.glob("*.py") if path.name != "__init__.py")
    if sources:
        extensions += mypycify(
            # Imports from outside the kernel are not followed, so a build needs none of the runtime dependencies.
            ["--follow-imports=skip", f"--cache-dir=build/cache/{plugin}", *sources],
            group_name=f"{plugin}.ai.kernel.compiled",
            target_dir=f"build/{plugin}",
            debug_level="0",
        )
for extension in extensions:
    extension.optional = True
    if sys.platform != "win32":
        # Without the first, GCC inlines none of a shared library's functions. Without the second it
        # inlines few, because mypyc's error handling makes the smallest look large.
        inlining = ["-fno-semantic-interposition", "-finline-limit=1000"]
        extension.extra_compile_args = [*extension.extra_compile_args, *inlining, *TUNING]

setup(ext_modules=extensions)
