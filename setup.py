"""Compile each `kernel` package with mypyc. A kernel that cannot be compiled whole runs interpreted."""

import os
import platform
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# The Makefile names one plugin or one folder of the SDK here, to rebuild only the kernel that changed.
OWNERS = os.environ.get("MINIGAMES_KERNEL", "*")
# The Makefile also asks for this processor's own vector instructions. Such a build may not run on another machine.
NATIVE = os.environ.get("MINIGAMES_NATIVE") == "1" and platform.machine() == "x86_64"
# Without the first flag, GCC inlines none of a shared library's functions. Without the second it inlines few,
# because mypyc's error handling makes the smallest look large. The third lets a user's CFLAGS turn on warnings.
# The fourth rounds a product before it is added, as Python does, so that compiled and interpreted code agree.
# Marking error paths cold gains nothing, and removing every check from the generated C gains under a tenth.
FLAGS = ["-fno-semantic-interposition", "-finline-limit=1000", "-Wno-error", "-ffp-contract=off"] + (
    ["-march=native"] if NATIVE else []
)


def extensions_of(kernel):
    """The kernel's library, and for each of its modules a shim that loads it from there."""
    from mypyc.build import mypycify

    owner = kernel.parts[1]
    package = ".".join(kernel.parts).removeprefix("plugins.")
    sources = sorted(str(path) for path in kernel.glob("*.py") if path.name != "__init__.py")
    extensions = mypycify(
        # Imports from outside the kernel are not followed, so a build needs none of the runtime dependencies.
        ["--follow-imports=skip", f"--cache-dir=build/cache/{owner}", *sources],
        group_name=f"{package}.compiled",
        target_dir=f"build/{owner}",
        debug_level="0",
    )
    for extension in extensions:
        if sys.platform != "win32":
            extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
    return extensions


class BuildWholeKernels(build_ext):
    """A shim hides its module's source, so a kernel that fails anywhere must leave no file behind."""

    def build_extensions(self):
        kernels = {}
        for extension in self.extensions:
            kernels.setdefault(extension.name.partition(".kernel.")[0].removesuffix(".ai"), []).append(
                extension
            )
        self.extensions = [
            one for owner, kernel in kernels.items() if self.builds(owner, kernel) for one in kernel
        ]

    def builds(self, owner, kernel):
        try:
            for extension in kernel:
                self.build_extension(extension)
        except (BaseError, CCompilerError) as error:
            print(
                f"The kernel of {owner} was not compiled, and will run interpreted: {error}", file=sys.stderr
            )
            for extension in kernel:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            return False
        return True


setup(
    ext_modules=[
        one
        for kernel in sorted(
            [*Path("minigames").glob(f"{OWNERS}/kernel"), *Path("plugins").glob(f"{OWNERS}/ai/kernel")]
        )
        for one in extensions_of(kernel)
    ],
    cmdclass={"build_ext": BuildWholeKernels},
)
