"""`minigames import` and `minigames export`."""

from pathlib import Path

import click

from minigames import plural

from ..config.text_files import write_text
from ..errors import HostError, printable
from ..play.exporting import write_game
from ..play.importing import read_games
from ..play.saved_game import SavedGame
from ..storage.records import NATIVE_FORMAT, record_to_json
from ..ui.messages import result_line
from . import Host, pass_host
from .arguments import STORED_ID, format_option, number_option


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@number_option
@format_option
@pass_host
def import_(host: Host, file: Path, number: int | None, format: str | None) -> None:
    """Store the games in a file.

    It may be a native record, or in any format that a game offers. If one game is refused, none is stored.
    """
    matches = read_games(host.registry, file, format, number)
    with host.store.transaction():
        ids = [host.store.games.add(match.state) for match in matches]
    for id, match in zip(ids, matches, strict=True):
        state = result_line(match) if match.outcome else "unfinished"
        click.echo(
            printable(
                f"Imported as game {id}: {match.game.title}, {plural(len(match.moves), 'move')}, {state}"
            )
        )
        for notice in match.rules.notices:
            click.echo(printable(notice))


@click.command()
@click.argument("id", type=STORED_ID, required=False)
@format_option
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@pass_host
def export(host: Host, id: int | None, format: str | None, output: Path | None, force: bool) -> None:
    """Write out a stored game, by default the latest.

    The format is the native record unless --format or the file's suffix names one of the game's own.
    """
    games = host.store_for_reading().games
    stored = games.load(id or games.latest())
    summary, record = stored.summary, stored.state.record
    if format is None and output and output.suffix.lower() != ".json":
        # Another game's suffix names a format too, and is refused like one.
        entries = sorted(host.registry.games.values(), key=lambda installed: installed.game.id != record.game)
        formats = [format for installed in entries for format in installed.game.formats]
        format = next((format.id for format in formats if format.suffix == output.suffix.lower()), None)
    if format in (None, NATIVE_FORMAT):  # this needs no plugin, so a game can always be taken out
        text = record_to_json(record, indent=2) + "\n"
    else:
        text = write_game(
            SavedGame.open(host.registry, host.store, summary.id).match, str(format), summary.day
        )
    if output is None:
        click.echo(text.encode(errors="replace"), nl=False)
    elif output.exists() and not force:
        raise HostError(f"{output} exists; add --force to replace it")
    elif not output.parent.is_dir():
        raise HostError(f"there is no folder {output.parent}")
    else:
        write_text(output, text)
