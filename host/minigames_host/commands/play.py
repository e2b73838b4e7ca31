"""`minigames play` and `minigames resume`."""

from typing import Any

import click

from minigames.options import OptionField, typed_value

from ..errors import HostError, printable
from ..play.match import Match
from ..play.saved_game import SavedGame
from ..plugins.registry import SkinChoice, find_by_name
from . import Host, completion, display_options, pass_host
from .arguments import STORED_ID, chosen_match, new_game_options, seed_option
from .output import say


@display_options
@click.command(add_help_option=False)
@click.argument("game", required=False, shell_complete=completion.games)
@new_game_options
@seed_option
@click.option("--skin", metavar="ID", shell_complete=completion.skins, help="One of the game's skins.")
@click.option("--help", "-h", "show_help", is_flag=True, help="Show this, and GAME's levels and options.")
@pass_host
def play(host: Host, /, game: str | None, skin: str | None, show_help: bool, **choices: Any) -> None:
    """Go straight to the board of GAME."""
    registry = host.registry
    if show_help:
        _game_help(host, game)
        return
    if game is None:
        raise click.UsageError(printable(f"Name a game: {', '.join(registry.games)}"))
    match = chosen_match(registry, host.store, game, **choices)
    chosen = chosen_skin(host, match, skin)
    saved = SavedGame.create(registry, host.store, match)
    host.present(lambda front_end: front_end.play(saved), chosen)


@display_options
@click.command()
@click.argument("id", type=STORED_ID, required=False)
@pass_host
def resume(host: Host, id: int | None) -> None:
    """Reopen the last unfinished game, or game ID."""
    saved = SavedGame.open(host.registry, host.store, id or host.store.games.latest(playing=True))
    host.present(lambda front_end: front_end.play(saved))


def chosen_skin(host: Host, match: Match, name: str | None) -> SkinChoice | None:
    if not name:
        return None
    skins = {pair[0].id: pair for pair in host.registry.skins(match.game)}
    skin, plugin = find_by_name(name, skins, f"{match.game.title} skin")
    if skin.min_prestige > host.store.player.prestige():
        raise HostError(f"the {skin.title} skin opens at prestige {skin.min_prestige}")
    return skin, plugin


def _game_help(host: Host, game: str | None) -> None:
    click.echo(click.get_current_context().get_help() + "\n")
    if game is None:
        click.echo(f"Games: {', '.join(host.registry.games)}")
        return
    installed = host.registry.game(game)
    installed = installed.under(installed.preset_options())
    say(f"Levels: {', '.join({**installed.levels, **host.registry.opponents(installed)})}")
    if skins := [skin.id for skin, _ in host.registry.skins(installed.game)]:
        say(f"Skins: {', '.join(skins)}")
    if scale := installed.scale:
        ratings = ", ".join(f"{level} {rating}" for level, rating in scale.ratings.items())
        click.echo(f"Ratings{' (rough)' if scale.rough else ''}: {ratings}, or any number between.")
    if installed.untrained_opponent and not installed.trained and host.reads_files:
        say(f"The computer is untrained at this game. To train it: minigames train {installed.game.id}")
    for preset in installed.game.presets:
        say(f"  --preset {preset.id}")
        say("      " + f"{preset.title}. {preset.summary}".strip())
    for field in installed.option_fields():
        say(f"  -o {field.name}={_values(field)}")
        for value, label in field.labels.items():
            say(f"      {typed_value(value)}: {label}")
        default = typed_value(installed.preset_options().get(field.name, field.default))
        say("      " + f"{field.help} Default: {default or None}.".strip())


def _values(field: OptionField) -> str:
    if isinstance(field.choices, range):
        return f"{field.choices[0]}..{field.choices[-1]}"
    return "|".join(map(typed_value, field.choices)) or ("TEXT" if field.kind is str else "NUMBER")
