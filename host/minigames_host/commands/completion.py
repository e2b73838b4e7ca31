"""`minigames completion`, and the words that Tab offers for the other commands' arguments."""

from collections.abc import Callable, Iterable

import click
from click.shell_completion import get_completion_class

from ..errors import HostError
from ..plugins.registry import InstalledGame, Registry
from . import Host

Completer = Callable[[click.Context, click.Parameter, str], list[str]]

START_ZSH_COMPLETION = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }"
"""The script needs zsh's completion system, which is off unless ~/.zshrc has started it."""


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def print_script(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands, games and levels in SHELL.

    \b
    In ~/.bashrc:   eval "$(minigames completion bash)"
    In ~/.zshrc:    eval "$(minigames completion zsh)"
    In config.fish: minigames completion fish | source
    """
    script = get_completion_class(shell)
    assert script
    lines = script(context.find_root().command, {}, "minigames", "_MINIGAMES_COMPLETE").source().splitlines()
    if shell == "zsh":
        lines.insert(1, START_ZSH_COMPLETION)  # The first line must stay `#compdef`.
    click.echo("\n".join(lines))


def _completer(words: Callable[[Registry, str], Iterable[str]]) -> Completer:
    def complete(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
        try:
            # When an option still lacks its value, click leaves the arguments before it unread.
            game = context.params.get("game") or next(iter(context.args), "")
            found = words(context.ensure_object(Host).registry, game)
            return [word for word in found if word.startswith(typed.lower()) and word.isprintable()]
        except HostError:
            return []

    return complete


def _for_game(words: Callable[[Registry, InstalledGame], Iterable[str]]) -> Completer:
    return _completer(lambda registry, game: words(registry, registry.game(game)))


games = _completer(lambda registry, _: registry.games)
opponents = _for_game(lambda registry, installed: registry.opponents(installed))
presets = _for_game(lambda _, installed: [preset.id for preset in installed.game.presets])
skins = _for_game(lambda registry, installed: [skin.id for skin, _ in registry.skins(installed.game)])
