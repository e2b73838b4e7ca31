"""The manual's commands run, its samples load, and its links lead somewhere. The tutorial has its own test."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from minigames_host.config.settings import Settings, load_settings

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
    *sorted(ROOT.glob("examples/*/README.md")),
]
RUNNABLE = [page for page in PAGES if page.parent in (ROOT, ROOT / "docs") and page.name != "tutorial.md"]


def blocks(page):
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", RUNNABLE, ids=name)
def test_the_documented_commands_run(page, tmp_path, monkeypatch):
    """With no terminal and no input, a command that opens a game shows it once and leaves."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    (tmp_path / "plugins").symlink_to(ROOT / "plugins")
    for language, file, code in blocks(page):
        if file:
            (tmp_path / file).write_text(code)
        for line in code.splitlines() if language == "sh" else ():
            # Capitals stand for something of the reader's own.
            if re.search(r"(^|\| )(minigames|pbrain-minigames)", line) and not re.search("[A-Z]{4}", line):
                done = subprocess.run(
                    line, shell=True, cwd=tmp_path, input="", capture_output=True, text=True, check=False
                )
                assert done.returncode == 0, f"{line}\n{done.stderr}"
                assert '"error"' not in done.stdout, line


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_documented_settings_are_the_defaults(home):
    [settings] = [code for language, _, code in blocks(ROOT / "docs/playing.md") if language == "toml"]
    (home / "settings.toml").write_text(settings)
    assert load_settings() == Settings()


def test_the_documented_record_imports(minigames, tmp_path):
    [record] = [code for language, _, code in blocks(ROOT / "docs/formats.md") if language == "json"]
    (tmp_path / "game.json").write_text(record)
    assert "White resigned" in minigames("import", tmp_path / "game.json")


def test_the_documented_embedding_program_runs(tmp_path):
    [code] = [code for _, file, code in blocks(ROOT / "docs/sdk.md") if file == "embedded.py"]
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "('e2e4', " in done.stdout
    assert len(code.splitlines()) <= 10
