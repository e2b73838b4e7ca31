"""What a tournament's games add up to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log10, sqrt
from statistics import fmean, median
from typing import Any

from minigames import plural

from ..storage.listings import ordinal
from .games import PlayedGame
from .sprt import verdict

Z_95 = 1.96


def elo(score: float) -> float | None:
    """The rating difference that predicts `score`; None at 0 and 1, where it is unbounded."""
    return round(400 * log10(score / (1 - score)), 1) if 1e-9 < score < 1 - 1e-9 else None


def score_interval(score: float, games: float, z: float = Z_95) -> tuple[float, float]:
    """Wilson's interval, by default at 95%. It holds at lopsided scores, and draws only make it cautious."""
    pull = z**2 / games
    spread = z * sqrt(score * (1 - score) / games + pull / (4 * games))
    return (score + pull / 2 - spread) / (1 + pull), (score + pull / 2 + spread) / (1 + pull)


def standings(played: Sequence[PlayedGame]) -> dict[str, Any]:
    """The figures, from A's side."""
    played = sorted(played, key=lambda game: game.pairing.number)
    points = [game.points for game in played]
    score = fmean(points) if points else None
    # A game that was played twice is no new evidence, so the interval counts it once.
    distinct = len({game.identity for game in played})
    flagged = [game.out_of_time in game.pairing.seats for game in played if game.out_of_time is not None]
    placed = sum(game.is_placed for game in played)
    stakes = [game.stake * (2 * game.points - 1) for game in played]
    return {
        "games": len(points),
        "distinct_games": distinct,
        "wins": points.count(1),
        "draws": points.count(0.5),
        "losses": points.count(0) - placed,
        "placed": placed,
        "places": {
            ordinal(place): count for place, count in sorted(Counter(game.place for game in played).items())
        },
        "points_per_game": fmean(stakes) if any(game.stake > 1 for game in played) else None,
        "score": score,
        "elo": None if score is None else elo(score),
        "elo_interval": [None, None]
        if score is None
        else [elo(end) for end in score_interval(score, distinct)],
        "seconds": {
            side: _timing([seconds for game in played for seconds in game.seconds[index]])
            for index, side in enumerate("ab")
        },
        "out_of_time": {"a": flagged.count(True), "b": flagged.count(False)},
        "faults": [{"game": game.pairing.number, "fault": game.fault} for game in played if game.fault],
    }


def _timing(seconds: list[float]) -> dict[str, float]:
    seconds = seconds or [0]
    return {
        "median": round(median(seconds), 4),
        "mean": round(fmean(seconds), 4),
        "max": round(max(seconds), 4),
    }


def report(figures: dict[str, Any]) -> Iterator[str]:
    yield "{a} against {b} at {game}: {wins} won, {draws} drawn, {losses} lost".format_map(figures)
    if figures["placed"]:
        places = ", ".join(
            f"{place} in {plural(count, 'game')}" for place, count in figures["places"].items()
        )
        yield f"Places: {places}. The score counts only first places."
    if figures["points_per_game"] is not None:
        yield f"With the stakes, {figures['points_per_game']:+.2f} points a game"
    if figures["interrupted"]:
        yield f"Interrupted after {figures['games']} games."
    if figures["games"]:
        low, high = figures["elo_interval"]
        difference = _signed(figures["elo"], "+inf" if figures["wins"] else "-inf")
        interval = f"{_signed(low, '-inf')} to {_signed(high, '+inf')}"
        yield f"Score {figures['score']:.1%}, Elo difference {difference} (95% interval {interval})"
        yield "{distinct_games} of the {games} games were distinct, and the interval counts only those.".format_map(
            figures
        )
        for side, timing in figures["seconds"].items():
            line = f"{figures[side]}: {timing['median']:.3f} s a move at the median, {timing['max']:.3f} s at most"
            if figures["clock"]:
                line += f"; out of time in {plural(figures['out_of_time'][side], 'game')}"
            yield line
    if "sprt" in figures:
        yield verdict(figures["sprt"])
    for fault in figures["faults"]:
        yield "Game {game} was lost by a fault: {fault}".format_map(fault)


def _signed(rating: float | None, unbounded: str) -> str:
    return unbounded if rating is None else f"{rating:+.0f}"
