"""`minigames import` and `minigames export`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Any, cast

import click
from tqdm import tqdm

from minigames import plural

from ..config.text_files import reported_under, write_text
from ..errors import HostError, printable, shorten
from ..library.bulk_import import BulkImport, StoredImport
from ..library.exporting import Withheld, export_all, export_text, format_for_suffix
from ..library.formats import is_native
from ..library.importing import GameFile, OtherFile
from ..library.puzzle_import import PuzzleFile
from ..library.readers import ReadGame
from ..library.search import searchable_library
from ..library.sources import Source, sources_at, sources_in_pipe
from ..play.match import Match
from ..storage.database import StoreError
from ..storage.store import Store
from ..storage.studies import Studies
from ..ui.text.messages import result_line
from . import Host, pass_host
from .alias import offer_name, own_games_line
from .arguments import STORED_ID, format_option, number_option, server_option
from .history import encoding_option
from .indexing import index_all, progress_bar
from .output import say, warn

LISTED_OTHER_FILES = 10
LISTED_STUDIES = 10


@click.command("import")
@click.argument(
    "files", metavar="FILE...", type=click.Path(path_type=Path, readable=False), nargs=-1, required=True
)
@click.option("--skip-bad", is_flag=True, help="Name each bad game, and store the rest.")
@encoding_option
@number_option
@format_option
@pass_host
def import_(host: Host, /, files: tuple[Path, ...], skip_bad: bool, **choices: Any) -> None:
    """Store the games in files and folders, or with "-" in standard input.

    A file may hold native records, or be in any format that a game offers, and may be packed as zip, gz, bz2, xz or
    zst. Games that you have already are left out. Without --skip-bad, one bad game keeps all the games of its file
    from being stored. A file of puzzles, such as lichess's table, is added to the puzzle run.
    """
    failed, names = False, Counter[str]()
    last_id = host.store.games.last_id()
    for file in files:
        try:
            failed |= not _import_path(
                host, file, names, skip_bad=skip_bad, several=len(files) > 1, **choices
            )
        except HostError as error:
            if len(files) == 1:
                raise
            warn(f"Error: {error}")
            failed = True
    say(*filter(None, [own_games_line(host, last_id)]), *_study_lines(host.store, last_id))
    offer_name(host, names)
    if failed:
        click.get_current_context().exit(1)


def _import_path(
    host: Host,
    path: Path,
    names: Counter[str],
    *,
    skip_bad: bool,
    several: bool,
    encoding: str | None,
    number: int | None,
    format: str | None,
) -> bool:
    """False if one of the files in a folder or an archive was refused. The others are still read.

    It adds the players of the first games to `names`.
    """
    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    if piped and sys.stdin is None:
        raise HostError("standard input is closed")
    if problem := host.store.database.problem:
        raise HostError(problem)
    job = BulkImport(host.registry, host.store, skip_bad=skip_bad)
    notes: list[str] = []
    others: list[str] = []
    failed = has_puzzles = False
    sources = sources_in_pipe(name, cast(BufferedIOBase, sys.stdin.buffer)) if piped else sources_at(path)
    label = printable(path.name)[:30]
    try:
        with reported_under(name), progress_bar(desc=label, unit="B", unit_scale=True) as bar:
            for source in sources:
                file, bar.total = None, None if source.is_member else source.size
                try:
                    file = GameFile(host.registry, source, format, encoding)
                    job.run(file, _measured(file, number, bar), lambda refusal: warn(f"Skipped: {refusal}"))
                except PuzzleFile as puzzles:
                    failed |= not _store_puzzles(puzzles, source, bar, skip_bad=skip_bad)
                    has_puzzles = True
                except OtherFile:
                    others.append(source.name.removeprefix(f"{name}/"))
                except ValueError as error:
                    if not source.is_member:
                        raise
                    warn(f"Error: {source.name}: {shorten(error)}")
                    failed = True
                finally:
                    if file and (note := file.encoding_note()):
                        notes.append(f"{source.name}: {note}")
    except KeyboardInterrupt as interrupt:
        interrupt.add_note("The games that were stored are whole. Run the same import again to add the rest.")
        raise
    finally:
        with suppress(StoreError):  # what is not indexed now stays in the queue
            job.indexer.flush()
        names.update(job.names)
        say(*_report(job, name, others, several=several))
        say(*notes, err=sys.exception() is not None)
    if not (job.ids or job.known or has_puzzles):
        cause = "none of its games could be read" if failed or job.skipped else "it holds no games"
        raise HostError(f"{name}: {cause}")
    return not failed


def _store_puzzles(puzzles: PuzzleFile, source: Source, bar: "tqdm[Any]", *, skip_bad: bool) -> bool:
    def show(count: int) -> None:
        bar.set_postfix_str(f"{count:,} puzzles", refresh=False)
        bar.update(max(0, source.position - bar.n))

    try:
        puzzles.store(
            say, (lambda refusal: warn(f"Skipped: {source.name}: {refusal}")) if skip_bad else None, show
        )
    except ValueError as error:
        warn(f"Error: {source.name}: {shorten(error)}")
        return False
    return True


def _measured(file: GameFile, only: int | None, bar: "tqdm[Any]") -> Iterator[tuple[int, ReadGame | str]]:
    shown = 0
    for number, game in file.games(only):
        if not bar.disable and (position := file.source.position) > shown:
            bar.set_postfix_str(f"{number:,} games", refresh=False)
            bar.update(position - shown)
            shown = position
        yield number, game


def _report(job: BulkImport, name: str, others: list[str], *, several: bool) -> Iterator[str]:
    count = len(job.ids)
    if count == 1 and (imported := job.first_game):
        title, moves = imported.installed.game.title, plural(imported.full_moves, "move")
        yield f"Imported as game {imported.id}: {title}, {moves}, {_ending(imported)}"
    if count > 1 or job.known or job.skipped:
        numbers = f" (numbers {job.ids[0]} to {job.ids[-1]})" if count > 1 else ""
        parts = [f"Imported {_games(count)}{numbers}."]
        if job.known:
            parts.append(f"Left out {_games(job.known)} that you already have.")
        if job.skipped:
            parts.append(f"Skipped {_games(job.skipped, 'bad ')}.")
        yield " ".join([f"{name}:", *parts] if several else parts)
    if others:
        names = ", ".join(others[:LISTED_OTHER_FILES]) + (", ..." if len(others) > LISTED_OTHER_FILES else "")
        yield f"{name}: found no games in {plural(len(others), 'file')}: {names}"
    yield from job.notices
    if job.notice_count > len(job.notices):
        yield f"{name}: and {plural(job.notice_count - len(job.notices), 'more notice')}."


def _study_lines(store: Store, after: int) -> Iterator[str]:
    studies = [one for one in Studies(store.database, store.player.id).all() if one.chapters[-1].id > after]
    for study in studies[:LISTED_STUDIES]:
        yield f"The study {study.title} has {plural(len(study.chapters), 'chapter')}. The command `study` lists them."
    if studies[LISTED_STUDIES:]:
        yield f"And {len(studies) - LISTED_STUDIES:,} more."


def _games(count: int, kind: str = "") -> str:
    return f"{count:,} {kind}game{'' if count == 1 else 's'}"


def _ending(imported: StoredImport) -> str:
    if imported.outcome is None:
        return "unfinished"
    # The words need only the seats and the outcome, so the moves are not replayed.
    match = Match.new(imported.installed, imported.options, 0, imported=True)
    match.verdict = imported.outcome
    return result_line(match)


@click.command()
@click.argument("id", type=STORED_ID, required=False)
@click.option("--all", "everything", is_flag=True, help="Write every game into one file.")
@click.option("--search", metavar="TEXT", help="Write every game that `history --search` finds.")
@format_option
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@server_option
@pass_host
def export(
    host: Host,
    id: int | None,
    everything: bool,
    search: str | None,
    format: str | None,
    output: Path | None,
    force: bool,
    server: bool,
) -> None:
    """Write out a stored game, by default the latest.

    The format is the native record unless --format or the file's suffix names one of the game's own. An
    unfinished game is left out if its record would show hidden cards or dice to come.
    """
    several = everything or search is not None
    if several and id:
        raise click.UsageError("Give a game's number, or --all or --search, not both.")
    store = host.server_store if server else host.store_for_reading()
    if (
        not (id or store.games.recent_ids(1))
        and host.reads_files
        and not server
        and host.server_store.games.recent_ids(1)
    ):
        raise HostError(
            "no game of your own has been stored yet; for those of your server's players, add --server"
        )
    if search:
        index_all(host.registry, store)
    library = searchable_library(host.registry, store)
    summary = store.games.summary(id or store.games.latest())
    if format is None and output:
        format = format_for_suffix(
            host.registry,
            output.suffix,
            lambda game: library.ids(search or "", game=game) if several else game == summary.game,
        )
    texts: Iterable[str]
    failures: list[HostError] = []
    if several:
        texts = _all_texts(
            host, store, format, search or "", failures, quiet=output is None and sys.stdout.isatty()
        )
    else:
        texts = [export_text(host.registry, store, summary.id, format, notify=warn)]
    if output is None:
        for text in texts:
            click.echo(text.encode(errors="replace"), nl=False)
    elif output.exists() and not force:
        raise HostError(f"{output} exists; add --force to replace it")
    elif not output.parent.is_dir():
        raise HostError(f"there is no folder {output.parent}")
    else:
        write_text(output, texts)
    if faults := [error for error in failures if not isinstance(error, Withheld)]:
        raise HostError(f"{_games(len(faults))} could not be written; the others were")


def _all_texts(
    host: Host, store: Store, format: str | None, search: str, failures: list[HostError], *, quiet: bool
) -> Iterator[str]:
    """With `quiet` there is no progress bar, because the games themselves go to the terminal."""

    def name_failure(error: HostError) -> None:
        failures.append(error)
        warn(f"Left out: {error}")

    total, written = len(searchable_library(host.registry, store).ids(search)), 0
    with progress_bar(total=total, unit="game", disable=quiet or None) as bar:
        for text in export_all(
            host.registry, store, format, search=search, on_failure=name_failure, notify=warn
        ):
            written += 1
            bar.update()
            yield text
    if not written:
        cause = "no game was written" if failures else "no stored game can be written in that format"
        raise HostError(cause if total else "no game matches the search")
    if format and not is_native(format) and (others := total - written - len(failures)):
        warn(f"Left out {_games(others)} of other kinds, which {format} cannot hold.")
