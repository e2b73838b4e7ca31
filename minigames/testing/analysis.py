"""Checks of what reviews and the analysis board ask of a game."""

import time
from collections.abc import Sequence
from itertools import cycle
from typing import Any

from attrs import evolve

from ..contract import Position, check_decision, check_frame, line_of, position_of, require
from ..game import Game
from ..opponents.analyst import Analyst
from ..opponents.opponent import Alternative, Budget, Decision, Opponent, Turn
from ..options import configure
from ..rules.dice import play_unless_rolled
from ..rules.rules import Rules
from ..views.view import Scene

SHARE_OF_WORK = 10
LONGEST_ANALYSIS = 10.0


def check_line(rules: Rules[Any], state: Any, line: Sequence[str], whose: str) -> None:
    for count, move in enumerate(line, 1):
        require(move in rules.moves(state), f"{whose} line must be playable in order", line)
        if count == len(line) or (state := play_unless_rolled(rules, state, move)) is None:
            break


def check_analysis(opponent: Opponent, turn: Turn[Any], position: Position) -> list[tuple[str, ...]]:
    """An opponent with `review_nodes` has promised to analyse. Returns its lines for the first and the last move."""
    among = tuple(dict.fromkeys((position.legal[0], position.legal[-1])))
    budget = Budget(seconds=LONGEST_ANALYSIS, nodes=max(1, opponent.review_nodes // SHARE_OF_WORK))
    answers = []
    for _ in range(2):
        asked = evolve(turn, budget=budget, lines=len(among), among=among, started=time.monotonic())
        decisions = list(opponent.think(asked))
        require(decisions, "think() must yield a decision", decisions)
        check_decision(decisions[-1], turn.rules, position)
        weighed: list[Decision | Alternative] = [decisions[-1], *decisions[-1].alternatives]
        answers.append([(line_of(one), one.score) for one in weighed])
    lines = [line for line, _ in answers[0]]
    require(
        {line[0] for line in lines} == set(among), f"an analysis among {among} must weigh just those", lines
    )
    require(answers[0] == answers[1], "an analysis of a fixed number of nodes must repeat", answers)
    for line in lines:
        check_line(turn.rules, turn.state, line, "an analysed")
    return lines


def check_analyst(
    game: Game, rules: Rules[Any], options: dict[str, Any], position: Position, lines: Sequence[Sequence[str]]
) -> None:
    analyst, state = game.analyst(rules), position.state
    require(isinstance(analyst, Analyst), "Game.analyst must build an Analyst", analyst)
    words = analyst.criticise(state, lines[-1], lines[0])
    require(isinstance(words, str), "criticise() must return a string", words)
    if (passed := analyst.pass_turn(state)) is not None:
        require(position_of(rules, passed).turn != position.turn, "pass_turn() must pass the turn", passed)
    pieces, view = analyst.pieces(), game.view(rules)
    require(all(len(key) == 1 for key in pieces), "a piece's key must be one character", pieces)
    if pieces:
        text = analyst.position_option(state, position.turn or 0)
        start = configure(game, {**options, "position": text})[0].start(0)
        again = analyst.position_option(start, position.turn or 0)
        require(again == text, f"the position option {text!r} must start a game in that position", again)
        targets = list(view.draw(Scene(state=state)).targets)
        for target, piece in zip(targets, cycle([*pieces, None])):
            state = analyst.place(state, target, piece)
        check_frame(view.draw(Scene(state=state)))
