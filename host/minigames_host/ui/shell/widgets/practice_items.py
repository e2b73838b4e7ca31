"""The home screen's items for puzzles, mistakes, lessons and campaigns."""

import time
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from minigames import plural

from ....plugins.registry import InstalledGame
from ....progress.campaigns import campaign_of
from ....progress.streaks import is_solved, puzzle_pool, streak
from ..app import Shell
from .dialogs import Dialog
from .menu import Item, in_sections

MISTAKES = (
    "Review a game, and your worst moves in it come back here as puzzles, less often as you get them right."
)


def practice_items(shell: Shell) -> list[Item]:
    """Each item's `about` is its description."""
    registry, store = shell.registry, shell.store
    with_puzzles, due = registry.games_with("puzzles"), store.mistakes.due(registry.games, time.time())
    items = [_daily_item(shell, with_puzzles)] if with_puzzles else []
    items.append(Item("Your mistakes", shell.open.mistakes, f"{len(due) or 'none'} due", MISTAKES))
    if with_puzzles:
        choose = partial(
            _choose,
            shell,
            "Puzzle run",
            with_puzzles,
            partial(_choose_theme, shell),
            partial(_run_rating, shell),
        )
        items.append(
            Item(
                "Puzzle run",
                choose,
                about="Puzzles without end, which follow your puzzle rating: of any theme, or of one.",
            )
        )
    if any(registry.has_series(installed.game, "lessons") for installed in registry.games.values()):
        about = "Learn a game by playing it, from the rules to the first tactics."
        items.append(Item("Lessons", partial(_choose_lessons, shell), about=about))
    for installed in registry.games_with("campaign"):
        levels = campaign_of(registry, store, installed)
        stars = f"{sum(level.stars for level in levels)}/{sum(level.most_stars for level in levels)} ★"
        about = f"{installed.game.title} in {plural(len(levels), 'level')}, of which you have won "
        about += f"{sum(level.is_won for level in levels) or 'none'}."
        items.append(
            Item(f"{installed.game.title} campaign", partial(shell.open.campaign, installed), stars, about)
        )
    return items


def _daily_item(shell: Shell, games: Sequence[InstalledGame]) -> Item:
    store, today = shell.store, date.today()

    def state(installed: InstalledGame) -> str:
        days = streak(store, installed.game.progress_key, today)
        words = [
            "solved" if is_solved(store, installed.game.progress_key, today) else "new",
            f"streak {days}" if days else "",
        ]
        return ", ".join(filter(None, words))

    solved = sum(is_solved(store, installed.game.progress_key, today) for installed in games)
    done = [f"{one.game.title}: {state(one)}" for one in games if state(one) != "new"]
    about = "\n".join(["A daily puzzle for each game, the same for everyone.", *done])
    choose = partial(_choose, shell, "Today's puzzles", games, shell.open.daily_puzzle, state)
    return Item("Today's puzzles", choose, f"{solved} of {len(games)} solved", about)


def _choose_theme(shell: Shell, installed: InstalledGame) -> None:
    from ....progress.themes import PuzzleSet, Standing, weakest  # the home screen does not need it
    from ...text.themes import result_text

    def item(one: Standing) -> Item:
        aside = result_text(one) or plural(one.puzzles, "puzzle")
        return Item(one.theme.capitalize(), partial(shell.open.puzzle_run, installed, one.theme), aside)

    if standings := PuzzleSet(shell.registry, installed).standings(shell.store):
        sections = {"Your weakest themes": weakest(standings), "All themes": standings}
        themes = in_sections({name: [item(one) for one in some] for name, some in sections.items()})
        items = [Item("Any theme", partial(shell.open.puzzle_run, installed)), Item(""), *themes]
        shell.push(Dialog(shell, f"Puzzle run: {installed.game.title}", "", items))
    else:
        shell.open.puzzle_run(installed)


def _run_rating(shell: Shell, installed: InstalledGame) -> str:
    return str(shell.store.ratings.current(puzzle_pool(installed.game.progress_key)) or "")


def _choose_lessons(shell: Shell) -> None:
    games = shell.registry.games_with("lessons")
    _choose(shell, "Lessons", games, shell.open.lessons, partial(_lessons_done, shell))


def _lessons_done(shell: Shell, installed: InstalledGame) -> str:
    steps = shell.registry.series(installed.game, shell.store.player.profile(), "lessons")
    done = shell.store.attempts.tried(installed.game.progress_key, "lessons")
    return f"{sum(step.id in done for step in steps)} of {len(steps)} done"


def _choose(
    shell: Shell,
    title: str,
    games: Sequence[InstalledGame],
    begin: Callable[[InstalledGame], object],
    aside: Callable[[InstalledGame], str],
) -> None:
    items = [Item(installed.game.title, partial(begin, installed), aside(installed)) for installed in games]
    shell.push(Dialog(shell, title, "", items))
