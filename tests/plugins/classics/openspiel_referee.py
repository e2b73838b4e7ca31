"""Random games of the board classics, played side by side with OpenSpiel's.

Each function plays one game and returns its plies. It asserts that the legal moves agree in every position, and so does
the result, as far as the two have the same rules.
"""

from functools import cache, reduce
from random import Random

import pyspiel

from minigames.options import configure
from minigames_classics import GAMES
from minigames_classics.checkers import BOARD
from minigames_classics.go import placed

load = cache(pyspiel.load_game)


def begin(name, theirs, **options):
    rules = configure(GAMES[name], options)[0]
    return rules, rules.start(0), load(theirs).new_initial_state()


def actions(other):
    return {other.action_to_string(action).split()[-1].lower(): action for action in other.legal_actions()}


def assert_same_result(rules, state, other):
    assert other.is_terminal()
    assert [2 * payoff - 1 for payoff in rules.outcome(state).payoffs] == other.returns()


def _same_rules(seed, rules, state, other):
    random, plies = Random(seed), 0
    while moves := rules.moves(state):
        assert (rules.turn(state), set(moves)) == (other.current_player(), set(actions(other)))
        move = "swap" if "swap" in moves and seed % 2 else random.choice(moves)
        other.apply_action(actions(other)[move])
        state, plies = rules.play(state, move), plies + 1
    assert_same_result(rules, state, other)
    return plies


def reversi(seed):
    return _same_rules(seed, *begin("reversi", "othello"))


def hex(seed):
    return _same_rules(seed, *begin("hex", "hex(board_size=11,swap=true)"))


def go(seed, size=9):
    """OpenSpiel forbids only the simple ko, and draws a longer cycle. It ends at two passes, with no stone dead."""
    rules, state, other = begin("go", f"go(board_size={size},komi=7.5,max_game_length=5000)", size=size)
    random, plies = Random(seed), 0
    while "pass" in (moves := rules.moves(state)):
        theirs = actions(other)
        assert rules.turn(state) == other.current_player() and set(moves) <= set(theirs)
        for move in set(theirs) - set(moves):
            assert other.child(theirs[move]).is_terminal(), "only a repetition may be forbidden here alone"
            assert placed(state.pieces, move, state.turn) in state.seen
        move = random.choice(moves)
        other.apply_action(theirs[move])
        state, plies = rules.play(state, move), plies + 1
    assert_same_result(rules, reduce(rules.play, ("accept", "accept"), state), other)
    return plies


def whole_moves(other, path=()):
    """OpenSpiel makes each jump an action. Its first player is at the bottom, so its board is ours turned round."""
    squares = {f"{'hgfedcba'[int(x)]}{int(y) + 1}": cell for cell, (x, y) in BOARD.positions.items()}
    for name, action in actions(other).items():
        after, onward = other.child(action), (*(path or [squares[name[:2]]]), squares[name[2:]])
        if after.current_player() == other.current_player():
            yield from whole_moves(after, onward)
        else:
            yield ("x" if abs(int(name[1]) - int(name[3])) == 2 else "-").join(onward), after


def checkers(seed):
    """The draws differ: OpenSpiel has no repetition, and stops after twenty moves each with no capture."""
    rules, state, other = begin("checkers", "checkers")
    random, plies, quiet = Random(seed), 0, 0
    while (moves := rules.moves(state)) and quiet < 40:
        theirs = dict(whole_moves(other))
        assert (rules.turn(state), set(moves)) == (other.current_player(), set(theirs))
        move = random.choice(moves)
        state, other, plies = rules.play(state, move), theirs[move], plies + 1
        quiet = 0 if "x" in move else quiet + 1
    if quiet < 40 and rules.times_repeated(state) < 2:
        assert_same_result(rules, state, other)
    return plies


REFEREES = {"reversi": reversi, "checkers": checkers, "go": go, "hex": hex}
