"""`minigames new`."""

import importlib.util
import keyword
import re
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from minigames._game import ID_PATTERN

from ..config.text_files import write_text
from ..errors import HostError, shorten
from . import Host, pass_host

FILES = {
    "game.template": "$module.py",
    "tests.template": "test_$module.py",
    "pyproject.template": "pyproject.toml",
    "readme.template": "README.md",
}


@click.command()
@click.argument("name")
@pass_host
def new(host: Host, name: str) -> None:
    """Write a small working game in ./NAME, to grow into your own."""
    if not re.fullmatch(ID_PATTERN, name) or not name[-1].isalnum():
        raise HostError(
            f"'{shorten(name)}' cannot be a game's id: use small letters, digits and hyphens, as in my-game"
        )
    if name in host.registry.games:
        raise HostError(f"there is already a game called {name}")
    folder = Path(name)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise HostError(f"./{name} is already there")
    module = name.replace("-", "_")
    if not module.isidentifier() or keyword.iskeyword(module) or _is_taken(module):
        module = f"game_{module}"
    title = re.sub("[-_]+", " ", name).title()
    words = {"name": name, "module": module, "title": title}
    for template, target in FILES.items():
        text = (files(__package__) / "templates" / template).read_text(encoding="utf-8")
        write_text(folder / Template(target).substitute(words), Template(text).substitute(words))
    click.echo(f"Wrote {title} in ./{name}. Next:\n")
    click.echo(f"  minigames --plugin {name}/{module}.py play {name}    # try it")
    click.echo(f"  pip install -e ./{name}    # add it to the shell")
    click.echo(f"  minigames check {name}    # test it against the contract")


def _is_taken(module: str) -> bool:
    spec = importlib.util.find_spec(module)
    return spec is not None and spec.origin is not None
