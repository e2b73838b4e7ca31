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
from ..plugins.releases import host_release

KINDS = ("board", "dice", "cards", "bids", "words", "challenges")


def write_plugin(name: str, kind: str) -> dict[str, str]:
    """Write it in the folder `name`. Returns the words that filled the templates, such as its `title` and `module`."""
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
    release = ".".join(host_release().split(".")[:2])
    words = {"name": name, "module": module, "title": title, "release": release}
    templates = {
        f"{module}.py": kind,
        f"test_{module}.py": "board_tests" if kind == "board" else "tests",
        "README.md": "readme",
        "pyproject.toml": "pyproject",
        ".gitignore": "gitignore",
    }
    if kind == "challenges":
        templates |= {f"test_{module}.py": "challenges_tests", "README.md": "challenges_readme"}
    else:
        templates["setup.py"] = "setup"
    for file, template in templates.items():
        write_text(folder / file, Template(_template(template)).substitute(words))
    return words


def _template(name: str) -> str:
    return (files(__package__) / "templates" / f"{name}.template").read_text(encoding="utf-8")


def _is_taken(module: str) -> bool:
    """Whether the name is another module's, or one that a build or pytest gives a meaning to."""
    if module in ("setup", "conftest"):
        return True
    spec = importlib.util.find_spec(module)
    return spec is not None and spec.origin is not None
