"""Follows docs/tutorial.md from top to bottom, as its reader would, but with few games and no network."""

import json
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import venv
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

import pytest

from minigames.testing import Terminal
from tests.host.server.support import Server
from tests.processes import run_module
from tests.warm_start import ColdPopen

BLOCKS = re.findall(
    r"^```(\w+) ?(\S*)\n(.*?)^```$",
    (Path(__file__).parents[2] / "docs/tutorial.md").read_text("utf-8"),
    re.MULTILINE | re.DOTALL,
)
SMALLER = {"--games": ["2", "--minutes", "0.01"], "--minutes": ["0.1"], "--level": ["novice"]}


def patched(source, diff):
    for hunk in diff.split("@@\n"):
        before, after = (
            "".join(f"{line[1:]}\n" for line in hunk.splitlines() if not line.startswith(dropped))
            for dropped in "+-"
        )
        assert source.count(before) == 1, before
        source = source.replace(before, after)
    return source


def smaller(arguments):
    for flag, word in zip(["", *arguments], arguments, strict=False):
        yield from SMALLER.get(flag, [word])


def play_a_move(terminal, move="e1\n"):
    with terminal:
        assert "Quartet" in terminal.wait_for("Your move")
        terminal.type(move)
        terminal.wait_for(" played ")
        terminal.press("ctrl-c")
        terminal.wait_for_exit()


class Reader:
    """Runs the tutorial's commands, each by the method that is named for its program."""

    def __init__(self, minigames, monkeypatch, cleanup):
        self.run_minigames, self.monkeypatch, self.cleanup = minigames, monkeypatch, cleanup
        self.said = {}
        """What each of the commands of minigames last printed."""

    def run(self, line):
        program, *arguments = shlex.split(line)
        name = f"clean_{Path(program).name}" if "/clean/" in program else program
        getattr(self, name)(*smaller(arguments))

    def cd(self, folder):
        self.monkeypatch.chdir(folder)

    def export(self, assignment):
        name, _, path = assignment.partition("=")
        self.monkeypatch.setenv(name, os.path.abspath(path))

    def minigames(self, *arguments):
        command = arguments[2 if arguments[0] == "--plugin" else 0]
        if command == "dev":  # the game is still the scaffold's three in a row
            play_a_move(Terminal(*arguments), "b2\n")
        elif command == "play":
            play_a_move(Terminal(*arguments))
        else:
            self.said[command] = self.run_minigames(*arguments)

    def pip(self, command, *arguments):
        offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
        run_module("pip", command, *offline, *(["--dry-run"] if command == "install" else []), *arguments)

    def pytest(self):
        assert "2 passed" in run_module("pytest", "--quiet")

    def python3(self, *arguments):
        assert arguments[:2] == ("-m", "venv")
        venv.create(arguments[2], symlinks=True)
        self.clean = Path(arguments[2]).resolve()

    def clean_pip(self, *arguments):
        """In place of a download, the new environment is given this one's packages."""
        assert arguments == ("install", "MINIGAMES[server]")
        [packages] = self.clean.glob("lib/*/site-packages")
        (packages / "host.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})\n")

    def clean_minigames(self, command, *arguments):
        python = str(self.clean / "bin/python")
        if command == "serve":
            Path("quartet.py").rename("quartet.txt")  # from here on, only the installed copy is left
            with self.monkeypatch.context() as patch:
                patch.setattr(sys, "executable", python)
                patch.setattr(subprocess, "Popen", ColdPopen)
                self.server = self.cleanup.enter_context(Server(os.environ["MINIGAMES_HOME"], *arguments))
        else:
            command_line = [python, "-P", "-m", "minigames_host", command, *arguments]
            self.said[command] = subprocess.check_output(command_line, input="y\n", text=True)

    def ssh(self, *arguments):
        command = " ".join(arguments[arguments.index("localhost") + 1 :])
        play_a_move(self.server.player("ann").screen(command))


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is not installed")
def test_the_tutorial(tmp_path, monkeypatch, minigames):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as cleanup:
        reader = Reader(minigames, monkeypatch, cleanup)
        for language, name, code in BLOCKS:
            if name:
                Path(name).write_text(patched(Path(name).read_text(), code) if language == "diff" else code)
            for line in code.splitlines() if language == "sh" else ():
                reader.run(line)
    assert "keeps the contract" in reader.said["check"]
    assert "opening=corner" in reader.said["balance"] and "opening=corner" in Path("balance.html").read_text()
    assert "minigames play quartet" in reader.said["install"]
    assert re.search(r'NEEDS_MINIGAMES = "(.*)"', Path("quartet.txt").read_text())[1] == ".".join(
        version("minigames").split(".")[:2]
    ), "the tutorial should state the release that `minigames new` does"
    [trained] = Path("quartet.trained").glob("*.npz")
    [installed] = reader.clean.glob(f"profile/plugins/*/quartet.trained/{trained.name}")
    assert installed.read_bytes() == trained.read_bytes()


def test_the_suggested_mistake_is_caught(tmp_path, minigames):
    [source] = [code for language, name, code in BLOCKS if (language, name) == ("python", "quartet.py")]
    file = tmp_path / "my game" / "faulty.py"
    file.parent.mkdir()
    file.write_text(source.replace("[] if state.won else ", ""))
    *_, advice, request = minigames("check", "quartet", "--plugin", file, status=1).splitlines()
    _, *arguments = shlex.split(re.fullmatch("To reproduce, give `(.*)` this line:", advice)[1])
    assert "broke the contract" in json.loads(minigames(*arguments, input=request))["error"]
