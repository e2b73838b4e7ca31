"""A small working plugin, written from a template."""

import importlib.util
import keyword
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from minigames.game import ID_PATTERN

from ..config.text_files import write_text
from ..errors import HostError, shorten

KINDS = ("board", "dice", "cards", "bids", "words", "challenges")


def write_plugin(name: str, kind: str) -> dict[str, str]:
    """Write it in the folder `name`. Returns its `title`, its `module`, and the `game` to check."""
    if not re.fullmatch(ID_PATTERN, name) or not name[-1].isalnum():
        raise HostError(
            f"'{shorten(name)}' cannot be a game's id: use small letters, digits and hyphens, as in my-game"
        )
    folder = Path(name)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise HostError(f"./{name} is already there")
    module = name.replace("-", "_")
    if not module.isidentifier() or keyword.iskeyword(module) or _is_taken(module):
        module = f"game_{module}"
    title = re.sub("[-_]+", " ", name).title()
    words = {"name": name, "module": module, "title": title, "game": name}
    if kind == "challenges":
        words["game"] = "GAME"
    tests = {"board": "board_tests", "challenges": "challenges_tests"}.get(kind, "tests")
    for template, target in {
        tests: f"test_{module}.py",
        "pyproject": "pyproject.toml",
        "readme": "README.md",
    }.items():
        write_text(folder / target, Template(_template(template)).substitute(words))
    # A plugin's template is a working plugin, whose game has an id and a title of its own.
    source = re.sub(
        r'(?m)^    id=".*",\n    title=".*",$', f'    id="{name}",\n    title="{title}",', _template(kind)
    )
    write_text(folder / f"{module}.py", source)
    return words


def _template(name: str) -> str:
    return (files(__package__) / "templates" / f"{name}.template").read_text(encoding="utf-8")


def _is_taken(module: str) -> bool:
    spec = importlib.util.find_spec(module)
    return spec is not None and spec.origin is not None
