"""The manual's commands run, its samples load, and its links lead somewhere. The tutorial has its own test."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import minigames
from minigames_host import embed
from minigames_host.config.settings import Settings, load_settings

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
    *sorted(ROOT.glob("examples/*/README.md")),
]
PLACEHOLDER = re.compile(r"(?<= )[A-Z]{4,}(?=[ .]|$)")
"""A word in capitals stands for something of the reader's own."""
RUNNABLE = [
    page
    for page in PAGES
    if page.parent in (ROOT, ROOT / "docs", ROOT / "docs/sdk") and page.name != "tutorial.md"
]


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
            if re.search(r"(^|\| )(minigames|pbrain-minigames)", line) and not PLACEHOLDER.search(line):
                needs_shell = bool(re.search("[|<>]", line))
                program, *arguments = shlex.split(line, comments=True)
                command = line if needs_shell else [Path(sys.executable).with_name(program), *arguments]
                done = subprocess.run(
                    command, shell=needs_shell, cwd=tmp_path, input="", capture_output=True, text=True
                )
                assert done.returncode == 0, f"{line}\n{done.stderr}"
                assert '"error"' not in done.stdout, line


def anchors(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name)
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_documented_settings_are_the_defaults(home):
    [settings] = [code for language, _, code in blocks(ROOT / "docs/playing.md") if language == "toml"]
    (home / "settings.toml").write_text(settings)
    assert load_settings() == Settings()


def test_the_documented_record_imports(minigames, tmp_path):
    [record] = [code for language, _, code in blocks(ROOT / "docs/formats.md") if language == "json"]
    (tmp_path / "game.json").write_text(record)
    assert "White resigned" in minigames("import", tmp_path / "game.json")


def test_the_documented_embedding_program_runs(tmp_path):
    [code] = [code for _, file, code in blocks(ROOT / "docs/sdk/embedding.md") if file == "embedded.py"]
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "('e2e4', " in done.stdout
    assert len(code.splitlines()) <= 10


def test_the_api_reference_is_made_from_the_present_source():
    made = subprocess.run(
        [sys.executable, ROOT / "tools/reference.py"], capture_output=True, encoding="utf-8", check=True
    )
    assert made.stdout == (ROOT / "docs/reference.md").read_text("utf-8"), "run tools/reference.py again"


def test_the_api_reference_has_every_public_member():
    sections = dict(
        re.findall(r"### `(\w+)`\n(.*?)(?=\n##|\Z)", (ROOT / "docs/reference.md").read_text("utf-8"), re.S)
    )
    exported = [getattr(module, name) for module in (minigames, embed) for name in module.__all__]
    members = [
        (owner.__name__, member)
        for owner in exported
        if isinstance(owner, type)
        for member in (*vars(owner), *getattr(owner, "__annotations__", ()))
        if not member.startswith("_")
    ]
    assert len(members) > 300
    assert [
        (owner, member) for owner, member in members if not re.search(rf"\b{member}\b", sections[owner])
    ] == []


@pytest.mark.parametrize("file", [file for _, file, _ in blocks(ROOT / "docs/recipes.md") if file])
def test_each_recipe_keeps_the_contract(file, tmp_path, minigames):
    [code] = [code for _, name, code in blocks(ROOT / "docs/recipes.md") if name == file]
    (tmp_path / file).write_text(code)
    game = re.search(r'id(?:=| == )"(\w+)"', code)[1]
    assert "keeps the contract" in minigames("check", game, "--plugin", tmp_path / file, "--playouts", 1)
