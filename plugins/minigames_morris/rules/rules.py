"""The rules of Nine Men's Morris and its variants."""

from attrs import evolve

from minigames import AmbiguousMove, IllegalMove, IncompleteMove, Outcome, Rules, join_words

from .board import EMPTY, FEWEST_MEN, LETTERS, SEATS, Board, closed_mills, men_left, takeable
from .geometry import INDEX, POINTS
from .help import help_for
from .notation import Move, read_points, read_setup, settled
from .options import Options
from .variants import VARIANTS

QUIET_LIMIT = 100
"""The plies without a capture or a placement that draw the game."""
QUIET_DRAW = Outcome.draw(f"{QUIET_LIMIT // 2} moves each without a capture")
FULL_BOARD = Outcome.draw("the board is full")


class Morris(Rules[Board]):
    seats = SEATS

    def __init__(self, options: Options) -> None:
        self.variant = VARIANTS[options.variant]
        self.flying = options.flying
        self.help = help_for(self.variant)
        self._start = evolve(Board.empty(self.variant), play_on=options.play_on)
        self.first_move_number = 1
        if options.position.strip():
            setup = read_setup(options.position, self.variant)
            self._start = evolve(settled(setup), play_on=options.play_on)
            self.first_move_number = setup.move_number
            if setup.flying not in (None, self.flying):
                raise ValueError(f"that position needs the option flying={str(setup.flying).lower()}")
            # The last position of a finished game can be looked at, but one that is meant for play must allow it.
            if (outcome := self.outcome(self._start)) and not setup.over:
                raise ValueError(f"the game is already over in that position: {outcome.reason}")

    def start(self, seed: int) -> Board:
        return self._start

    def turn(self, state: Board) -> int:
        return state.to_move

    def moves(self, state: Board) -> list[str]:
        if self.outcome(state):
            return []
        men, victims = state.men(state.to_move), takeable(state, 1 - state.to_move)
        moves = []
        sources: tuple[str | None, ...] = (None,) if state.in_hand[state.to_move] else ()
        for source in sources + men if self.may_slide(state, state.to_move) else sources:
            for target in self._targets(state, source):
                if victims and closed_mills(self.variant, men, source, target):
                    moves += [str(Move(source, target, victim)) for victim in victims]
                else:
                    moves.append(str(Move(source, target)))
        return moves

    def play(self, state: Board, move: str) -> Board:
        source, target, taken = Move.of(move)
        points, in_hand = list(state.points), list(state.in_hand)
        points[INDEX[target]] = LETTERS[state.to_move]
        if source:
            points[INDEX[source]] = EMPTY
        else:
            in_hand[state.to_move] -= 1
        if taken:
            points[INDEX[taken]] = EMPTY
        after = Board(
            points="".join(points),
            to_move=1 - state.to_move,
            in_hand=(in_hand[0], in_hand[1]),
            earlier=(*state.earlier, state.points) if source and not taken else (),
            play_on=max(state.play_on - 1, 0),
            variant=self.variant,
        )
        # Once a draw is passed over, both counts start afresh.
        return evolve(after, earlier=()) if state.play_on and self._draw(after) else after

    def outcome(self, state: Board) -> Outcome | None:
        seat = state.to_move
        if men_left(state, seat) < FEWEST_MEN:
            return Outcome.win(1 - seat, f"{SEATS[seat]} is down to two men")
        if not state.in_hand[seat] and not any(self._targets(state, man) for man in state.men(seat)):
            return Outcome.win(1 - seat, f"{SEATS[seat]} is blocked") if EMPTY in state.points else FULL_BOARD
        return self._draw(state)

    def _draw(self, state: Board) -> Outcome | None:
        if self.times_repeated(state) >= 2:
            return Outcome.draw("the same position for the third time")
        if len(state.earlier) >= QUIET_LIMIT:
            return QUIET_DRAW
        return None

    def times_repeated(self, state: Board) -> int:
        # Every second position back had the same side to move.
        return state.earlier[-2::-2].count(state.points)

    def play_on(self, state: Board) -> Board | None:
        afresh = evolve(state, earlier=())
        return None if self.outcome(afresh) else afresh

    def parse(self, state: Board, text: str) -> str:
        seat = state.to_move
        points, placing = read_points(text, state.in_hand[seat] > 0, self.may_slide(state, seat))
        if placing is None:  # where a side may do either, naming one of its own men begins a slide
            placing = state.man(points[0]) != seat
        if placing:
            source, (target, *rest) = None, points
        else:
            self._check_source(state, points)
            source, target, *rest = points
        if state.man(target) is not None:
            raise IllegalMove(f"{target} is occupied")
        if target not in self._targets(state, source):
            raise IllegalMove(f"{target} is not the next point along a line from {source}")

        journey = Move(source, target)
        victims = (
            takeable(state, 1 - seat) if closed_mills(self.variant, state.men(seat), source, target) else ()
        )
        if not rest:
            if len(victims) > 1:
                raise IncompleteMove(
                    f"{journey} closes a mill. Which man do you take: {join_words(sorted(victims), 'or')}? "
                    f"(A whole move is written like {journey}x{min(victims)}.)"
                )
            return str(Move(source, target, *victims))
        taken = rest[0]
        if not victims:
            raise IllegalMove(f"{journey} closes no mill, so it takes no man")
        if state.man(taken) != 1 - seat:
            raise IllegalMove(f"{SEATS[1 - seat]} has no man on {taken}")
        if taken not in victims:
            raise IllegalMove(f"{taken} is in a mill")
        return str(Move(source, target, taken))

    def split_moves(self, text: str) -> list[str]:
        from .movetext import split_moves  # its patterns take a while to compile

        return split_moves(text)

    def may_slide(self, state: Board, seat: int) -> bool:
        """Whether a seat may move the men that it has placed."""
        return self.variant.slides_early or not state.in_hand[seat]

    def flies(self, state: Board, seat: int) -> bool:
        """Whether a seat's men may move to any empty point."""
        return self.flying and not state.in_hand[seat] and men_left(state, seat) == FEWEST_MEN

    def _targets(self, state: Board, source: str | None) -> list[str]:
        neighbours = self.variant.geometry.neighbours
        reach = POINTS if source is None or self.flies(state, state.to_move) else neighbours[source]
        return [point for point in reach if state.points[INDEX[point]] == EMPTY]

    def _check_source(self, state: Board, points: tuple[str, ...]) -> None:
        source = points[0]
        if state.man(source) != state.to_move:
            raise IllegalMove(f"{SEATS[state.to_move]} has no man on {source} to move")
        if not (targets := self._targets(state, source)):
            raise IllegalMove(f"{source} is blocked: every point next to it is occupied")
        if len(points) == 1:
            raise AmbiguousMove(f"say where {source} goes, as in {Move(source, targets[0])}")
