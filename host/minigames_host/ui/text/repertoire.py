"""Where a game left the player's repertoire, in words."""

from minigames import join_words

from ...coach.lines import number_at, numbered_move
from ...coach.repertoire import Departure, departures
from ...play.match import Match
from ...plugins.registry import Registry
from ...storage.store import Store

NAMED_MOVES = 4


def repertoire_notes(registry: Registry, store: Store, match: Match) -> list[tuple[int, str]]:
    """Each sentence, with the count of plies after which it applies."""
    return [
        (min(departure.ply + bool(departure.expected), len(match.moves)), _sentence(match, departure))
        for departure in departures(registry, store, match)
    ]


def _sentence(match: Match, departure: Departure) -> str:
    ply, seat, study, expected = departure
    if ply == len(match.moves):
        return f"The game never left your repertoire ({study})."
    if not expected:
        end = f", {numbered_move(match, ply - 1)}" if ply else ""
        return f"The game followed your repertoire ({study}) to the end of its line{end}."
    is_own = match.mover(ply) == seat == match.shown_seat
    moves = [number_at(match, ply).before(match.describe(ply, move)) for move in expected[:NAMED_MOVES]]
    prepared = join_words([*moves, "others"] if expected[NAMED_MOVES:] else moves)
    who = "You" if is_own else match.mover_name(ply)
    return f"{who} left your repertoire ({study}) with {numbered_move(match, ply)}. It has {prepared}."
