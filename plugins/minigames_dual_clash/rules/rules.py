"""Dual Clash's rules."""

import re

from minigames import IllegalMove, Outcome, Rules, UnreadableMove, join_words, plural

from ..board import BOMBS, COLOURS, EMPTY, GRAY, SEATS, WALL, Board, cell_index, cell_names
from .axes import has_gray, neighbours, transition
from .compensation import compensation
from .explosions import beside, blast, fall
from .help import how_to_play, ration_in_words
from .options import Options
from .position import first_seat, starting_cells
from .scoring import final_outcome, infection_points, placement_points

PLACE, BLOW, DROP, BOMB, DETONATE = ACTIONS = ("", "blow", "drop", "bomb", "detonate")
RATIONED = (BLOW, DROP, BOMB)
"""The actions that use up a ration. A bomb counts when it is planted, so detonating it is free."""

BOMB_INTERVAL = 10
"""A seat's next bomb comes this many of its own turns after its last, at the earliest."""

_POINTS = re.compile(r"\+\s?[0-9]{1,2}$")


def split(move: str) -> tuple[str, str]:
    """A move's action and the name of its cell. A placement has no action, and a drop no cell."""
    action, _, name = move.rpartition(" ")
    return (DROP, "") if move == DROP else (action, name)


def join(action: str, name: str) -> str:
    return f"{action} {name}".strip()


class DualClash(Rules[Board]):
    def __init__(self, options: Options) -> None:
        self.options = options
        self.seats = SEATS[: options.players]
        self.has_gray = has_gray(options.resolution)
        self.bomb_limit = 0 if not options.bombs else 1 if options.size == 7 else 2
        self._start, self.notices = starting_cells(options)
        self._first = first_seat(options)
        self.compensation = compensation(options)
        self.help = how_to_play(options)

    def start(self, seed: int) -> Board:
        seats, first = len(self.seats), self._first
        return Board(
            size=self.options.size,
            cells=self._start,
            turns_played=first,
            points=(0,) * seats,
            # Each seat's second turn.
            bomb_turns=tuple(first + (seat - first) % seats + seats for seat in range(seats)),
            rations=(self.options.ration,) * seats if self.options.ration else (),
            compensation=self.compensation,
        )

    def turn(self, state: Board) -> int:
        return state.to_move

    def moves(self, state: Board) -> list[str]:
        if state.is_over:
            return []
        names, seat = cell_names(state.size), state.to_move

        def holding(content: str) -> list[int]:
            return [index for index, held in enumerate(state.cells) if held == content]

        moves = [names[index] for index in holding(EMPTY)]
        if not state.has_used_ration(seat):
            moves += [f"{BLOW} {names[index]}" for index in holding(COLOURS[seat])]
            if GRAY in state.cells:
                moves.append(DROP)
        if not self.why_no_bomb(state):
            moves += [f"{BOMB} {names[index]}" for index in holding(EMPTY) if _by_opponent(state, index)]
        moves += [f"{DETONATE} {names[i]}" for i in holding(BOMBS[seat]) if _by_opponent(state, i)]
        return moves

    def play(self, state: Board, move: str) -> Board:
        size, seat = state.size, state.to_move
        cells, points, bomb_turns = list(state.cells), list(state.points), list(state.bomb_turns)
        action, name = split(move)
        index = cell_index(name, size) if name else 0
        if action == PLACE:
            points[seat] += self._place(cells, index, COLOURS[seat])
        elif action == BLOW:
            self._explode(cells, [index, *beside(size)[index]])
        elif action == DROP:
            cells = list(state.cells.replace(GRAY, EMPTY))
        elif action == BOMB:
            cells[index] = BOMBS[seat]
            bomb_turns[seat] = state.turns_played + BOMB_INTERVAL * len(self.seats)
        else:
            self._explode(cells, blast(cells, size, [index]))
        if EMPTY not in cells:
            self._explode(cells, blast(cells, size, [i for i, held in enumerate(cells) if held in BOMBS]))
        rations = state.rations
        if rations and action in RATIONED:
            rations = (*rations[:seat], rations[seat] - 1, *rations[seat + 1 :])
        return Board(
            size=size,
            cells="".join(cells),
            turns_played=state.turns_played + 1,
            points=tuple(points),
            bomb_turns=tuple(bomb_turns),
            rations=rations,
            compensation=state.compensation,
        )

    def outcome(self, state: Board) -> Outcome | None:
        return final_outcome(state, tie_break=self.options.tie_break) if state.is_over else None

    def describe(self, state: Board, move: str) -> str:
        """The move with its move points, which is how they reach the move list: `c4 +5`."""
        earned = self.play(state, move).points[state.to_move] - state.points[state.to_move]
        return f"{move} +{earned}" if earned else move

    def parse(self, state: Board, text: str) -> str:
        typed = _POINTS.sub("", " ".join(text.lower().split()))
        action = next((action for action in ACTIONS[1:] if typed.startswith(action)), PLACE)
        rest = typed.removeprefix(action).strip()
        if action == DROP and not rest:
            if GRAY not in state.cells:
                raise IllegalMove("there is nothing to drop" if self.has_gray else "this mode has no drop")
            if state.has_used_ration(state.to_move):
                raise IllegalMove(self._ration_is_used())
            return DROP
        try:
            index = cell_index(rest, state.size)
        except UnreadableMove:
            raise UnreadableMove(f'"{text.strip()}" is not a move: try {self._examples()}') from None
        if refusal := self._refusal(state, action, index):
            raise IllegalMove(refusal)
        return join(action, cell_names(state.size)[index])

    def _place(self, cells: list[str], index: int, colour: str) -> int:
        """Claim a cell and infect its neighbours. Returns the move points."""
        size = self.options.size
        cells[index] = colour
        points = placement_points(index, size)
        for other in neighbours(self.options.adjacency, size)[index]:
            held = cells[other]
            cells[other] = transition(self.options.resolution, held, colour)
            points += infection_points(held, cells[other])
        return points

    def _explode(self, cells: list[str], hit: list[int]) -> None:
        for index in hit:
            cells[index] = EMPTY
        if self.options.gravity:
            fall(cells, self.options.size)

    def _examples(self) -> str:
        examples = ["c4", f"{BLOW} c4"]
        examples += [DROP] if self.has_gray else []
        examples += [f"{BOMB} c4", f"{DETONATE} c4"] if self.options.bombs else []
        return join_words(examples, "or")

    def _refusal(self, state: Board, action: str, index: int) -> str:
        """Why the mover may not do this at that cell, if it may not."""
        name, held, seat = cell_names(state.size)[index], state.cells[index], state.to_move
        if action == DROP:
            return "a drop takes no cell: type just drop" if self.has_gray else "this mode has no drop"
        if action == BOMB and (reason := self.why_no_bomb(state)):
            return reason
        needed = {BLOW: COLOURS[seat], DETONATE: BOMBS[seat]}.get(action, EMPTY)
        if held != needed:
            return f"{name} is {_in_words(held)}, not {_in_words(needed)}"
        if action == BLOW and state.has_used_ration(seat):
            return self._ration_is_used()
        if action in (BOMB, DETONATE) and not _by_opponent(state, index):
            return f"a bomb needs an opponent's cell next to it, and {name} has none"
        return ""

    def _ration_is_used(self) -> str:
        return f"you have used your {ration_in_words(self.options)}"

    def why_no_bomb(self, state: Board) -> str:
        """Why the mover may not plant a bomb anywhere, if it may not."""
        if not self.options.bombs:
            return "bombs are off in this game"
        if state.has_used_ration(state.to_move):
            return self._ration_is_used()
        if wait := state.bomb_wait(state.to_move):
            return f"your bomb is ready in {plural(wait, 'turn')}"
        if state.bomb_count() >= self.bomb_limit:
            return f"the board holds only {plural(self.bomb_limit, 'bomb')}"
        return ""


def _by_opponent(state: Board, index: int) -> bool:
    opponents = COLOURS.replace(COLOURS[state.to_move], "")
    return any(state.cells[other] in opponents for other in beside(state.size)[index])


def _in_words(held: str) -> str:
    if held in COLOURS:
        return f"{SEATS[COLOURS.index(held)]}'s cell"
    if held in BOMBS:
        return f"{SEATS[BOMBS.index(held)]}'s bomb"
    return {EMPTY: "empty", GRAY: "gray", WALL: "a wall"}[held]
