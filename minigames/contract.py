"""What a plugin's answers must look like. The host checks each in play, and `check_game` over playouts."""

import json
import reprlib
from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from .game import Game
from .opponents.opponent import Alternative, Decision, Note, Opponent, Turn
from .rules.rules import IllegalMove, Outcome, RoundEnd, Rules, Timer
from .rules.simultaneous import SealedMoves
from .views.canvas import Rect, fragments, measure
from .views.view import Frame, Key, View

MAX_SEATS = 8
MAX_FRAME = 1000
"""The most columns or rows in a drawing."""
PLAY_ON = "play_on"
"""The option that goes with `Rules.play_on`."""
LONGEST_PLAY_ON = 10_000
LARGEST_FEATURE = 1e30
"""A feature must fit a 32-bit float."""
NAMED_KEYS = ("up", "down", "left", "right", "space", "right-click")


class Breach(Exception):
    """An answer that the contract does not allow."""


def require(holds: object, rule: str, answer: object) -> None:
    if not holds:
        raise Breach(f"{rule}, but got {reprlib.repr(answer)}")


def _strings(items: object) -> bool:
    return (
        isinstance(items, Sequence)
        and not isinstance(items, str)
        and all(isinstance(item, str) and item for item in items)
    )


def _fraction(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value <= 1


def _whole(numbers: object, seats: int) -> bool:
    return (
        isinstance(numbers, Sequence)
        and len(numbers) == seats
        and all(isinstance(number, int) for number in numbers)
    )


def check_rules(rules: Rules[Any]) -> None:
    require(isinstance(rules, Rules), "Game.rules must build a Rules", rules)
    require(
        _strings(rules.seats) and 1 <= len(rules.seats) <= MAX_SEATS,
        f"seats must be 1 to {MAX_SEATS} names",
        rules.seats,
    )
    require(_strings(rules.notices), "notices must be a tuple of strings", rules.notices)
    require(isinstance(rules.help, str), "help must be a string", rules.help)
    require(
        isinstance(rules.unlisted_moves, bool), "unlisted_moves must be True or False", rules.unlisted_moves
    )
    teams = rules.teams
    nested = isinstance(teams, Sequence) and all(isinstance(team, Sequence) and team for team in teams)
    require(nested, "teams must be tuples of seats, such as ((0, 2), (1, 3))", teams)
    whole = not teams or Counter(seat for team in teams for seat in team) == Counter(range(len(rules.seats)))
    require(whole, "teams must hold every seat exactly once", teams)


def check_outcome(outcome: Outcome, seats: int) -> None:
    require(isinstance(outcome, Outcome), "outcome() must return an Outcome or None", outcome)
    payoffs, scores = outcome.payoffs, outcome.scores
    rule = f"an outcome needs a payoff for each of the {seats} seats (Outcome.win and Outcome.draw take seats={seats})"
    require(len(payoffs) == seats, rule, payoffs)
    require(all(map(_fraction, payoffs)), "each seat needs a payoff from 0 to 1", payoffs)
    require(isinstance(outcome.reason, str) and outcome.reason, "an outcome needs a reason", outcome.reason)
    rule = (
        "scores must be one whole number for each seat (for half points, double them all, or use Outcome.win)"
    )
    require(scores is None or _whole(scores, seats), rule, scores)
    stake = outcome.stake
    require(isinstance(stake, int) and stake >= 1, "a stake must be a whole number, 1 or more", stake)


def round_end_of(rules: Rules[Any], state: Any, move: str, after: Any) -> RoundEnd | None:
    if (end := rules.round_end(state, move, after)) is None:
        return None
    require(isinstance(end, RoundEnd), "round_end() must return a RoundEnd or None", end)
    require(end.kind in ("trick", "deal"), 'the kind of a RoundEnd must be "trick" or "deal"', end.kind)
    require(isinstance(end.text, str) and end.text, "a RoundEnd needs a sentence as its text", end.text)
    if end.kind == "deal" or end.standing is not None:
        whole = _whole(end.standing, len(rules.seats))
        require(whole, "a standing must be one whole number for each seat", end.standing)
    return end


@frozen(kw_only=True)
class Position:
    """A state, with the rules' checked answers about it."""

    state: Any
    legal: tuple[str, ...]
    turn: int | None = None
    outcome: Outcome | None = None
    timer: Timer | None = None
    waived: Outcome | None = None
    """On the analysis board, the draw that would have ended a game here."""
    round_end: RoundEnd | None = None
    """In a match, the trick or deal that the move to this position ended."""


def position_of(rules: Rules[Any], state: Any) -> Position:
    require(state is not None, "start() and play() must return a state", state)
    legal, outcome = rules.moves(state), rules.outcome(state)
    require(_strings(legal), "moves() must return a list of strings", legal)
    if outcome is not None:
        check_outcome(outcome, len(rules.seats))
        require(not legal, "moves() must be empty once there is an outcome", legal)
        return Position(state=state, legal=(), outcome=outcome)
    require(legal, 'a state with no moves must have an outcome, or else a move such as "pass"', outcome)
    turn, timer = rules.turn(state), rules.timer(state)
    require(isinstance(turn, int) and 0 <= turn < len(rules.seats), "turn() must return a seat's index", turn)
    sound = timer is None or (isinstance(timer, Timer) and timer.seconds > 0 and timer.move in legal)
    require(sound, "timer() must return None, or a Timer with some seconds and a legal move", timer)
    return Position(state=state, legal=tuple(legal), turn=int(turn), timer=timer)


def played_on(rules: Rules[Any], position: Position) -> Position:
    """The position, with its draw waived if it has one that the rules let analysis pass."""
    if not position.outcome or (state := rules.play_on(position.state)) is None:
        return position
    onward = position_of(rules, state)
    require(onward.legal, "play_on() must return None, or a state that has moves", state)
    return evolve(onward, waived=position.outcome)


def routes_of(view: View[Any], state: Any, legal: Sequence[str]) -> dict[tuple[str, ...], str]:
    """The move that each sequence of steps makes."""
    routes: dict[tuple[str, ...], str] = {}
    for move in legal:
        for steps in (view.steps(state, move), *view.other_steps(state, move)):
            require(_strings(steps) and steps, "steps() must return a tuple of strings", steps)
            same = routes.setdefault(tuple(steps), move)
            require(same == move, "two moves must not have the same steps", (same, move))
    for steps in routes:
        for length in range(1, len(steps)):
            require(steps[:length] not in routes, "no move's steps may begin another's", steps)
    return routes


def features_of(rules: Rules[Any], state: Any, seat: int) -> Sequence[float]:
    """The author's features of what `seat` observes in an unfinished state."""
    features = rules.features(rules.observe(state, seat), seat)
    finite = isinstance(features, Sequence) and all(
        isinstance(number, int | float) and abs(number) <= LARGEST_FEATURE for number in features
    )
    require(finite and features, "features() must return a list of finite numbers within 1e30", features)
    return features


def check_frame(frame: Frame) -> None:
    require(isinstance(frame, Frame), "draw() must return a Frame", frame)
    for text in (frame.text, frame.panel):
        plain = isinstance(text, Sequence) and all(
            isinstance(part, (tuple, list)) and len(part) == 2 and type(part[0]) is type(part[1]) is str
            for part in fragments(text)
        )
        require(plain, "a frame's text must be a string or (style, text) pairs", text)
    width, height = measure(frame.text)
    require(max(width, height) <= MAX_FRAME, f"a frame must be within {MAX_FRAME} each way", (width, height))
    for step, area in frame.targets.items():
        inside = (
            isinstance(step, str)
            and isinstance(area, Rect)
            and isinstance(area.x + area.y + area.width + area.height, int)
            and 0 <= area.x < area.x + area.width <= MAX_FRAME
            and 0 <= area.y < area.y + area.height <= MAX_FRAME
        )
        require(inside, "targets must map steps to Rects in the frame", {step: area})
    for name, key in frame.keys.items():
        require(name in NAMED_KEYS or len(name) == 1, f"a key is a character or one of {NAMED_KEYS}", name)
        require(
            isinstance(key, Key) and _strings(key.steps) and isinstance(key.label, str),
            "keys map to Keys",
            key,
        )
    words = [frame.prompt, *frame.labels.values()]
    require(all(isinstance(word, str) for word in words), "the prompt and labels must be strings", words)


def has_secrets(game: Game, rules: Rules[Any]) -> bool:
    """Whether a seat may ever know something that another does not."""
    return game.hidden_information or isinstance(rules, SealedMoves)


def is_legal(rules: Rules[Any], position: Position, move: object) -> bool:
    """An unlisted move is legal if `parse` gives it back unchanged."""
    if move in position.legal:
        return True
    try:
        unlisted = rules.unlisted_moves and bool(position.legal)
        return unlisted and isinstance(move, str) and rules.parse(position.state, move) == move
    except IllegalMove:
        return False


def turn_for(
    game: Game,
    rules: Rules[Any],
    position: Position,
    moves: Sequence[str],
    opponent: Opponent,
    seconds: float,
) -> Turn[Any]:
    """What `opponent` may know after `moves`."""
    return Turn(
        rules=rules,
        state=rules.observe(position.state, position.turn),
        opponent=opponent.id,
        budget=evolve(opponent.budget, seconds=seconds),
        history=() if has_secrets(game, rules) else tuple(moves),
    )


def line_of(weighed: Decision | Alternative) -> tuple[str, ...]:
    """The move and the play that is expected after it, as far as the opponent has said."""
    notes = sorted(weighed.notes, key=lambda note: not note.decisive) if isinstance(weighed, Decision) else []
    lines = [weighed.line, *(note.line for note in notes)]
    return next((tuple(line) for line in lines if line and line[0] == weighed.move), (weighed.move,))


def check_decision(decision: Decision, rules: Rules[Any], position: Position) -> None:
    require(isinstance(decision, Decision), "think() must yield Decisions", decision)
    require(is_legal(rules, position, decision.move), "an opponent must choose a legal move", decision.move)
    require(
        decision.score is None or _fraction(decision.score), "a score must be from 0 to 1", decision.score
    )
    for other in decision.alternatives:
        sound = (
            isinstance(other, Alternative)
            and is_legal(rules, position, other.move)
            and _fraction(other.score)
        )
        require(sound, "an alternative must have a legal move and a score from 0 to 1", other)
    candidates: list[Decision | Alternative] = [decision, *decision.alternatives]
    for weighed in candidates:
        sound = _strings(weighed.line) and tuple(weighed.line[:1]) in ((), (weighed.move,))
        require(sound, "a line must begin with its move", weighed.line)
    for note in decision.notes:
        require(isinstance(note, Note), "notes must be Notes", note)
        json.dumps([note.score, dict(note.data)], allow_nan=False)
