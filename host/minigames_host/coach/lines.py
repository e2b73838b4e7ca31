"""Lines of play, with the move numbers that they would have in the game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from minigames.contract import Position, is_legal, position_of
from minigames.rules.dice import play_unless_rolled
from minigames.rules.numbering import begins_row

from ..errors import Fault
from ..play.match import Match
from ..play.score_sheet import move_numbers


class MoveNumber(NamedTuple):
    """A move's place on a score sheet."""

    row: int
    seat: int

    def then(self, seat: int, seats: int) -> "MoveNumber":
        return MoveNumber(self.row + begins_row(self.seat, seat, seats), seat)

    def before(self, text: str) -> str:
        """Such as `12.Nf3` or `12...Nf6`."""
        return f"{self.row}{'...' if self.seat else '.'}{'' if text[:1].isalpha() else ' '}{text}"


class Ply(NamedTuple):
    """One move of a line."""

    move: str
    text: str
    """As people write it."""
    number: MoveNumber
    before: Any
    """The state in which it is made."""
    after: Any | None
    """None if that depends on a roll or a secret."""


def numbers_of(match: Match) -> list[MoveNumber]:
    """Those that the move list gives to the moves, and then the next move's."""
    numbers = [MoveNumber(row, match.mover(ply)) for ply, row in enumerate(move_numbers(match)[1:])]
    if not numbers:
        return [MoveNumber(match.first_move_number, match.mover())]
    if match.position.round_end:
        return [*numbers, MoveNumber(numbers[-1].row + 1, match.mover())]
    return [*numbers, numbers[-1].then(match.mover(), len(match.rules.seats))]


def number_at(match: Match, ply: int) -> MoveNumber:
    """Of the move that was, or will be, made after `ply` moves."""
    return numbers_of(match)[ply]


def numbered_move(match: Match, ply: int) -> str:
    return number_at(match, ply).before(match.described()[ply])


def follow(match: Match, position: Position, number: MoveNumber, moves: Sequence[str]) -> list[Ply]:
    """A line from any position, as far as it is legal and its mover could foresee it. `number` is its first move's."""
    rules, state, plies = match.rules, position.state, list[Ply]()
    with suppress(Fault), match.installed.plugin.guard("its rules"):
        for move in moves:
            if not (move in rules.moves(state) if plies else is_legal(rules, position, move)):
                break
            number = number.then(rules.turn(state), len(rules.seats)) if plies else number
            after = None if match.has_secrets else play_unless_rolled(rules, state, move)
            plies.append(Ply(move, str(rules.describe(state, move)), number, state, after))
            if (state := after) is None:
                break
    return plies


def position_after(match: Match, position: Position, move: str) -> Position | None:
    """None if it depends on dice or hidden cards."""
    if match.has_secrets:
        return None
    with match.installed.plugin.guard("its rules"):
        state = play_unless_rolled(match.rules, position.state, move)
        return None if state is None else position_of(match.rules, state)


def line_from(match: Match, ply: int, moves: Sequence[str]) -> list[Ply]:
    """A line from the position after `ply` moves of the match."""
    return follow(match, match.positions[ply], number_at(match, ply), moves)


def line_words(plies: Iterable[Ply]) -> Iterator[str]:
    """Each move, after its number if it begins the line or a row."""
    row = None
    for ply in plies:
        yield ply.text if ply.number.row == row else ply.number.before(ply.text)
        row = ply.number.row


def line_text(plies: Sequence[Ply]) -> str:
    """Such as `12...Nf6 13.Bd3 O-O`. Moves of several words are kept apart by commas."""
    return (", " if any(" " in ply.text for ply in plies) else " ").join(line_words(plies))
