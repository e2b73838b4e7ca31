"""Running pip, uv and git."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from attrs import frozen

from ...errors import HostError

SHOWN_LINES = 25


class ProgramFailed(HostError):
    def __init__(self, message: str, output: str) -> None:
        super().__init__(message)
        self.last_lines = [line for line in output.splitlines() if line.strip()][-SHOWN_LINES:]


def run(command: Sequence[str | Path], failure: str, folder: Path | None = None) -> None:
    """If the program fails, the error has `failure` as its message."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise HostError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise ProgramFailed(failure, done.stdout)


@frozen
class Installer:
    """pip or uv, aimed at the Python that is running. The user's own configuration of it holds."""

    name: str
    command: tuple[str, ...]

    @classmethod
    def find(cls) -> "Installer":
        """An environment that uv made, for itself or for pipx, has no pip."""
        if find_spec("pip"):
            return cls("pip", (sys.executable, "-P", "-m", "pip"))
        if uv := shutil.which("uv") or shutil.which(os.environ.get("UV", "uv")):
            return cls("uv", (os.path.abspath(uv), "pip"))
        if pip := shutil.which("pip3") or shutil.which("pip"):
            return cls("pip", (os.path.abspath(pip), "--python", sys.executable))
        raise HostError("a package needs pip or uv, and neither is on the PATH")

    def install_alone(self, project: Path, target: Path, scratch: Path) -> None:
        """Install a folder or a wheel, without its dependencies."""
        self._install(["--no-deps", project], target, "could not build or unpack it", scratch)

    def install_requirements(self, requirements: Sequence[str], target: Path, constraints: Path) -> None:
        failure = f"could not install what it needs ({', '.join(requirements)}) beside what minigames runs on"
        # The file goes by its name alone, since uv would split a path at its spaces.
        self._install(["--constraint", constraints.name, *requirements], target, failure, constraints.parent)

    def uninstall(self, name: str) -> None:
        flags = ["--python", sys.executable] if self.name == "uv" else ["--yes"]
        run([*self.command, "uninstall", *flags, name], f"{self.name} could not uninstall {name}")

    def _install(self, arguments: Sequence[str | Path], target: Path, failure: str, folder: Path) -> None:
        if self.name == "uv":
            flags = ["--python", sys.executable, "--link-mode=copy", "--no-sources"]
        else:
            flags = ["--no-user", "--no-compile", "--no-input", "--disable-pip-version-check"]
        run(
            [*self.command, "install", *flags, "--target", target, *arguments],
            f"{self.name} {failure}",
            folder,
        )
