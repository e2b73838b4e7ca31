"""Stored games and statistics as lines of text."""

from collections.abc import Iterator

from ..plugins.registry import Registry
from ..storage.games import GameSummary
from ..storage.players import Player, Tally
from .labels import label_for

HISTORY_HEADING = f"{'No.':>4}  {'Date':<10}  {'Game':<17} {'Level':<11} {'Result':<7} Moves"


def title_of(registry: Registry, game: str) -> str:
    installed = registry.games.get(game)
    return installed.game.title if installed else f"{game} (missing)"


def remarks(summary: GameSummary) -> str:
    marks = {
        f"+{summary.reward} prestige": summary.reward,
        "challenge": summary.stake and not summary.reward,
        "practice": summary.practice,
        "assisted": summary.assisted and not summary.practice,
        "imported": summary.imported,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies)


def history_line(registry: Registry, summary: GameSummary) -> str:
    title, level = title_of(registry, summary.game), "" if summary.imported else label_for(summary.level)
    result = f"{summary.standing:<8} {summary.plies:>4}  {remarks(summary)}"
    return f"{summary.id:>4}  {summary.day}  {title:<17.17} {level:<11.11} {result}"


def statistics(registry: Registry, player: Player) -> Iterator[str]:
    def order(tally: Tally) -> tuple[str, int]:
        levels = list(registry.games[tally.game].levels) if tally.game in registry.games else []
        return tally.game, levels.index(tally.level) if tally.level in levels else len(levels)

    yield f"Prestige {player.prestige()}"
    yield ""
    yield f"{'Game':<18} {'Level':<14} {'Won':>5} {'Drawn':>5} {'Lost':>5}  Won with help"
    for tally in sorted(player.tallies(), key=order):
        names = f"{title_of(registry, tally.game):<18.18} {label_for(tally.level):<14.14}"
        yield f"{names} {tally.won:>5} {tally.drawn:>5} {tally.lost:>5}  {tally.assisted:>13}"
