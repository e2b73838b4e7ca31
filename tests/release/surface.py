"""Everything that programs may rely on, a line each. `python -m tests.release.surface` prints it."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import attrs

from minigames_host import hookspecs
from minigames_host.commands import COMMANDS
from minigames_host.commands.players import players
from minigames_host.commands.remote import remote
from minigames_host.config.settings import Settings
from minigames_host.plugins.plugin import HOOKS
from minigames_host.plugins.registry import Registry

MODULES = ("minigames", "minigames.testing", "minigames_host.embed")


def parameters(name, function):
    """Position matters only for the arguments that can be given by it."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        kind = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"argument {place}"
        if parameter.name not in ("self", "cls"):
            yield f"{name}({parameter.name}): {kind}{' required' * (parameter.default is parameter.empty)}"


def members(name, thing):
    yield name
    if inspect.isfunction(thing):
        yield from parameters(name, thing)
    elif inspect.isclass(thing) and thing.__module__.startswith("minigames"):
        own = vars(thing)
        if "__init__" in own:
            yield from parameters(name, thing)
        for member in own:
            if not member.startswith("_"):
                value = getattr(thing, member)
                yield from members(f"{name}.{member}", getattr(value, "__func__", value))


def flags(*command):
    program = Path(sys.executable).with_name(command[0])
    usage = subprocess.run(
        [program, *command[1:], "--help"], capture_output=True, text=True, check=True
    ).stdout
    for spellings in re.findall(r"^  (-\S+(?: -\S+)?)", usage.partition("Options:")[2], re.MULTILINE):
        yield from (f"{' '.join(command)} {flag}" for flag in spellings.split(", "))


def subcommands(prefix, group):
    for name, command in group.commands.items():
        yield f"{prefix} {name}"
        flags = (flag for parameter in command.params for flag in parameter.opts if flag.startswith("-"))
        yield from (f"{prefix} {name} {flag}" for flag in flags)


def games():
    for id, entry in Registry(Settings()).games.items():
        yield f"game {id}: revision {entry.game.revision}"
        yield from (f"game {id}: level {level.id} pays {level.reward}" for level in entry.game.levels)
        yield from (f"game {id}: format {format.id}" for format in entry.game.formats)
        for option in entry.option_fields():
            choices = (
                option.choices
                if isinstance(option.choices, tuple)
                else list(option.choices)[:: len(option.choices) - 1 or 1]
            )
            yield f"game {id}: option {option.name} is {option.default!r} by default"
            yield from (f"game {id}: option {option.name} may be {choice!r}" for choice in choices)


def surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            yield from members(f"{module.__name__}.{name}", getattr(module, name))
    for hook in HOOKS:
        yield from members(f"hook {hook}", getattr(hookspecs, hook))
    yield from (f"setting {field.name}" for field in attrs.fields(Settings))
    for command in (
        ["minigames"],
        *(["minigames", name] for name in COMMANDS),
        ["gomoku-httpd"],
        ["pbrain-minigames"],
        ["minigames-uci"],
    ):
        yield from flags(*command)
    yield from subcommands("minigames players", players)
    yield from subcommands("ssh", remote)
    yield from games()


if __name__ == "__main__":
    print(*sorted(set(surface())), sep="\n")
