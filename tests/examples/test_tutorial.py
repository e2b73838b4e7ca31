"""Follows docs/tutorial.md from top to bottom, as its reader would."""

import re
import shlex
from pathlib import Path

from minigames.testing import Terminal

ROOT = Path(__file__).parents[2]
BLOCKS = re.findall(
    r"^```(\w+) ?(\S*)\n(.*?)^```$", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.M | re.S
)


def edited(source, code):
    """A block with imports replaces the file, a method joins the rules, and the rest replaces the hook."""
    if re.search("^from ", code, re.M):
        return code
    if code.startswith(" "):
        return source.replace("    def start(", f"{code}\n    def start(")
    kept, _, _ = source.partition("@hookimpl")
    return f"{kept.rstrip()}\n\n\n{code}"


def play_a_move(arguments):
    with Terminal(*arguments) as terminal:
        assert "Connect Four" in terminal.wait_for(re.compile("Your move|Red to move").search)
        terminal.press("enter")
        terminal.wait_for(re.compile(" played |Yellow to move").search)
        terminal.press("ctrl-c")
        terminal.wait_for_exit()


def test_the_tutorial(tmp_path, monkeypatch, minigames, pip_install, run_own_tests):
    monkeypatch.chdir(tmp_path)
    for language, name, code in BLOCKS:
        if language == "python":
            Path(name).write_text(edited(Path(name).read_text(), code))
            continue
        for program, *arguments in map(shlex.split, code.splitlines()):
            if program == "minigames":
                play_a_move(arguments) if "play" in arguments else minigames(*arguments)
            elif program == "cd":
                monkeypatch.chdir(*arguments)
            elif program == "pip":
                pip_install(Path.cwd())
            else:
                assert program == "pytest"
                run_own_tests(Path.cwd())
    assert "(minigames-connect-four " in minigames("plugins")


def test_the_tutorial_builds_the_example():
    source = ""
    for _, name, code in BLOCKS:
        if name == "connect_four.py" and "def evaluate" not in code:
            source = edited(source, code)
    assert source == (ROOT / "examples/connect-four/connect_four.py").read_text()


def test_the_suggested_mistake_is_caught(tmp_path, minigames):
    source = (ROOT / "examples/connect-four/connect_four.py").read_text()
    (tmp_path / "faulty.py").write_text(source.replace("[] if state.won else ", ""))
    assert "To reproduce" in minigames("check", "connect-four", "--plugin", tmp_path / "faulty.py", status=1)
