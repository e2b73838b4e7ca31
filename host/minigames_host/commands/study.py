"""`minigames study` and `minigames drill`."""

import json
from contextlib import suppress

import click

from minigames import plural

from ..errors import HostError
from ..library.studies import Shelf, chapter_named
from ..storage.studies import StoredStudy
from ..ui.text.history import title_of
from ..ui.text.tables import aligned
from . import Host, completion, display_options, pass_host
from .arguments import format_option
from .indexing import index_all
from .output import say

study_argument = click.argument("name", metavar="STUDY")


def _shelf(host: Host) -> Shelf:
    index_all(host.registry, host.store_for_reading())
    return Shelf(host.registry, host.store)


def _seat_name(shelf: Shelf, study: StoredStudy) -> str | None:
    with suppress(HostError, IndexError):
        return None if study.seat is None else shelf.seats(study)[study.seat]
    return None


@click.group(invoke_without_command=True)
@pass_host
def study(host: Host) -> None:
    """List, open and export your studies, and mark one as your repertoire.

    STUDY is a title, a part of one, or the study's number.
    """
    if click.get_current_context().invoked_subcommand is None:
        _list(host, "", as_json=False)


@study.command("list")
@click.option("--search", metavar="TEXT", default="", help="Only the studies that match.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@pass_host
def list_studies(host: Host, search: str, as_json: bool) -> None:
    """List your studies, with their chapters."""
    _list(host, search, as_json=as_json)


def _list(host: Host, search: str, *, as_json: bool) -> None:
    shelf = _shelf(host)
    studies = shelf.all(search)
    if as_json:
        listed = [
            {"id": one.number, "title": one.title, "game": one.kind, "repertoire": _seat_name(shelf, one)}
            | {"chapters": [chapter._asdict() for chapter in one.chapters]}
            for one in studies
        ]
        click.echo(json.dumps(listed, indent=2))
        return
    for one in studies:
        about = [title_of(host.registry, one.kind), plural(len(one.chapters), "chapter")]
        if seat := _seat_name(shelf, one):
            about.append(f"your repertoire as {seat}")
        say(f"Study {one.number}: {one.title} ({', '.join(about)})")
        rows = [[f"  {place}.", name, f"game {id}"] for place, (id, name) in enumerate(one.chapters, 1)]
        say(*aligned(rows, left={1, 2}))
    if not studies:
        say(
            "No study matches." if search else "You have no study. Import one, or begin one with `study add`."
        )


@display_options
@study.command("open")
@study_argument
@click.argument("chapter", default="1")
@pass_host
def open_chapter(host: Host, name: str, chapter: str) -> None:
    """Open a CHAPTER on the analysis board. By default, the first."""
    shelf = _shelf(host)
    found = shelf.named(name)
    match = shelf.open(found, chapter_named(found, chapter))
    host.present(lambda front_end: front_end.analyse(match))


@display_options
@study.command()
@click.argument("game", shell_complete=completion.games)
@click.argument("title")
@click.argument("chapter", default="")
@pass_host
def add(host: Host, game: str, title: str, chapter: str) -> None:
    """Open an empty board of GAME, as a new chapter of the study called TITLE, which may be new too."""
    match = _shelf(host).new_chapter(host.registry.game(game), title, chapter)
    host.present(lambda front_end: front_end.analyse(match))


@study.command()
@study_argument
@click.argument("title")
@click.option("--chapter", metavar="CHAPTER", help="Rename this chapter, and not the study.")
@pass_host
def rename(host: Host, name: str, title: str, chapter: str | None) -> None:
    """Give a study, or one of its chapters, another TITLE."""
    shelf = _shelf(host)
    found = shelf.named(name)
    if chapter is None:
        shelf.rename(found, title)
    else:
        shelf.rename_chapter(found, chapter_named(found, chapter), title)
    say("Renamed.")


@study.command()
@study_argument
@click.argument("seat")
@pass_host
def repertoire(host: Host, name: str, seat: str) -> None:
    """Mark a study as your repertoire for a SEAT, or with "none" as no repertoire."""
    shelf = _shelf(host)
    found = shelf.named(name)
    shelf.set_repertoire(found, None if seat.lower() == "none" else seat)
    marked = _seat_name(shelf, next(one for one in shelf.all() if one.number == found.number))
    say(f"{found.title} is your repertoire as {marked}." if marked else f"{found.title} is not a repertoire.")


@study.command()
@study_argument
@format_option
@pass_host
def export(host: Host, name: str, format: str | None) -> None:
    """Print a study with all its chapters: as PGN where the game has that, and otherwise as native records."""
    shelf = _shelf(host)
    for text in shelf.export(shelf.named(name), format):
        click.echo(text.encode(errors="replace"), nl=False)


@study.command()
@study_argument
@pass_host
def delete(host: Host, name: str) -> None:
    """Delete a study and all its chapters. Give its whole title, or its number."""
    shelf = _shelf(host)
    found = shelf.named(name, whole=True)
    shelf.delete(found)
    say(f"Deleted {found.title}, with {plural(len(found.chapters), 'chapter')}.")


@display_options
@click.command()
@click.argument("name", metavar="[STUDY]", required=False)
@click.option("--all", "everything", is_flag=True, help="Go through every line, whether or not it is due.")
@pass_host
def drill(host: Host, name: str | None, everything: bool) -> None:
    """Play your repertoire against its other side. The moves that you miss come back."""
    from ..progress.drill import drill_session  # fsrs is slow to import

    shelf = _shelf(host)
    session = drill_session(
        host.registry, host.store, shelf.named(name) if name else None, everything=everything
    )
    host.present(lambda front_end: front_end.solve(session))
