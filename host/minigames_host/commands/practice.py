"""`minigames puzzle`, `minigames learn` and `minigames campaign`."""

import json
from datetime import date, datetime

import click

from ..errors import HostError
from ..play.saved_game import SavedGame
from ..progress.campaigns import campaign_of, open_level
from ..progress.exercises import Session
from ..progress.lessons import lesson_session
from ..progress.puzzles import (
    daily_puzzle,
    daily_session,
    games_in_turn,
    puzzle_of_theme,
    run_session,
    share_line,
)
from ..progress.starts import solutions_of, start_of
from ..progress.streaks import is_solved, streak
from ..progress.themes import PuzzleSet
from ..ui.text.progress import stars_text
from ..ui.text.themes import theme_lines
from . import Host, completion, display_options, pass_host
from .output import say


@display_options
@click.command()
@click.argument("game", required=False, shell_complete=completion.games)
@click.option(
    "--date", "when", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="By default today."
)
@click.option("--json", "as_json", is_flag=True, help="Print the puzzle and its solution, and store nothing.")
@click.option("--run", is_flag=True, help="Puzzles without end, which follow your puzzle rating.")
@click.option(
    "--theme", metavar="NAME", help="A run of puzzles that have this theme, or with --json one of them."
)
@click.option("--themes", is_flag=True, help="List the themes, and how well you do at each.")
@click.option(
    "--mistakes", is_flag=True, help="Your own mistakes that are due, from the games you have reviewed."
)
@pass_host
def puzzle(
    host: Host,
    game: str | None,
    when: datetime | None,
    as_json: bool,
    run: bool,
    theme: str | None,
    themes: bool,
    mistakes: bool,
) -> None:
    """Solve the daily puzzle of GAME, or of each game in turn."""
    registry, day = host.registry, when.date() if when else date.today()
    run = run or (theme is not None and not as_json)
    if run + mistakes + themes + bool(when or as_json) > 1:
        raise click.UsageError(
            "--run, --themes and --mistakes go with no other option, but for --run with --theme."
        )
    if not game and (themes or theme is not None):
        raise click.UsageError("Name the GAME whose themes you mean.")
    named = [registry.game(game)] if game else []
    if mistakes:
        from ..progress.mistakes import mistake_session  # fsrs is slow to import

        _solve(host, mistake_session(registry, host.store, [one.game.id for one in named] or registry.games))
        return
    games = named or games_in_turn(registry, day)
    if themes:
        if not (standings := PuzzleSet(registry, games[0]).standings(host.store_for_reading())):
            raise HostError(f"the puzzles of {games[0].game.title} have no themes")
        say(*theme_lines(standings))
    elif as_json:
        chosen = (
            daily_puzzle(registry, games[0], day)
            if theme is None
            else puzzle_of_theme(registry, games[0], theme, day)
        )
        start = start_of(games[0], chosen)
        solutions = solutions_of(start, chosen)
        fields = {"game": start.game.id, "date": day.isoformat(), "id": chosen.id, "rating": chosen.rating}
        fields |= {
            "themes": chosen.themes,
            "text": chosen.text,
            "options": start.header.options,
            "moves": start.moves,
        }
        click.echo(json.dumps(fields | {"solution": solutions[0], "other_solutions": solutions[1:]}))
    elif run:
        _solve(host, run_session(registry, host.store, games[0], theme))
    else:
        store = host.store
        unsolved = [
            installed for installed in games if not is_solved(store, installed.game.progress_key, day)
        ]
        _solve(host, daily_session(registry, store, unsolved or games, day))
        # The full screen leaves nothing behind to copy.
        for installed in games if host.is_full_screen else ():
            if (
                attempt := store.attempts.on_day(installed.game.progress_key, day.isoformat())
            ) and attempt.solved:
                days = streak(store, installed.game.progress_key, day)
                say(share_line(installed.game.title, day, attempt, days))


@display_options
@click.command()
@click.argument("game", shell_complete=completion.games)
@pass_host
def learn(host: Host, game: str) -> None:
    """Learn GAME by playing, in a few short steps."""
    _solve(host, lesson_session(host.registry, host.store, host.registry.game(game)))


@display_options
@click.command()
@click.argument("game", shell_complete=completion.games)
@click.argument("number", metavar="[LEVEL]", type=click.IntRange(1), required=False)
@pass_host
def campaign(host: Host, game: str, number: int | None) -> None:
    """List the levels of GAME's campaign with your stars, or play the LEVEL of that number."""
    registry, installed = host.registry, host.registry.game(game)
    if not (levels := campaign_of(registry, host.store, installed)):
        raise HostError(f"{installed.game.title} has no campaign")
    if number is None:
        for level in levels:
            state = stars_text(level.stars, level.most_stars) if level.is_open else "locked"
            say(f"{level.number:>3}. {level.challenge.challenger:<28} {state}")
    elif number > len(levels):
        raise HostError(f"the campaign's levels go from 1 to {len(levels)}")
    else:
        saved = SavedGame.create(registry, host.store, open_level(registry, installed, levels[number - 1]))
        host.present(lambda front_end: front_end.play(saved))


def _solve(host: Host, session: Session) -> None:
    host.present(lambda front_end: front_end.solve(session))
