"""Each function plays one random game beside OpenSpiel, asserts that the two agree, and counts the positions."""

from collections import Counter
from random import Random

import pyspiel

from minigames.kit import Scores, Stacks
from minigames_classics.backgammon import Backgammon
from minigames_classics.games import backgammon as gammon_game
from minigames_classics.games import hearts as hearts_game
from minigames_classics.hearts import Hearts
from minigames_classics.twenty_forty_eight import TwentyFortyEight

WAYS = ("up", "right", "down", "left")


def actions(theirs):
    return {theirs.action_to_string(action): action for action in theirs.legal_actions()}


def hearts(seed):
    """OpenSpiel's game is one deal, and it passes one card at a time."""
    rules, random = Hearts(hearts_game.Options()), Random(seed)
    state = rules.deal(Scores.start(4, target=1)._replace(rounds=seed % 4), seed)
    theirs = pyspiel.load_game("hearts(qs_breaks_hearts=false)").new_initial_state()
    theirs.apply_action(actions(theirs)[("Left", "Right", "Across", "No Pass")[seed % 4]])
    for cards in zip(*state.cards.hands, strict=True):
        for card in cards:
            theirs.apply_action(actions(theirs)[card])
    positions = 0
    while moves := rules.moves(state):
        assert theirs.current_player() == rules.turn(state)
        assert set(actions(theirs)) == {card for move in moves for card in move.split()}
        move = random.choice(moves)
        for card in move.split():
            theirs.apply_action(actions(theirs)[card])
        state, positions = rules.play(state, move), positions + 1
    assert theirs.is_terminal()
    assert theirs.returns() == [26 - points for points in rules.outcome(state).scores]
    return positions


def sides(theirs, seat):
    seen = theirs.observation_tensor(0)
    first = (seen[193], *(theirs.board(0, 23 - index) for index in range(24)), seen[192])
    second = (seen[196], *(theirs.board(1, index) for index in range(24)), seen[195])
    return tuple(
        Stacks.of(26, dict(enumerate(map(int, side)))) for side in (first, second)[:: -1 if seat else 1]
    )


def turns(theirs, seat):
    """The state for each position that the roll can lead to. OpenSpiel plays a double as two actions."""
    ends, halfway = {}, {}
    for action in theirs.legal_actions():
        child = theirs.child(action)
        (halfway if child.current_player() == seat else ends)[sides(child, seat)] = child
    for child in halfway.values():
        ends |= turns(child, seat)
    return ends


def backgammon(seed):
    """OpenSpiel has no cube and no matches."""
    rules, random = Backgammon(gammon_game.Options(cube=False)), Random(seed)
    theirs = pyspiel.load_game(
        "backgammon(scoring_type=full_scoring,max_player_turns=5000)"
    ).new_initial_state()
    state, positions = rules.start(seed), 0
    while moves := rules.moves(state):
        seat, dice = rules.turn(state), sorted(map(str, state.dice.faces))
        opener = "" if positions else f"{'XO'[seat]} starts"
        rolls = actions(theirs)
        theirs.apply_action(
            next(rolls[roll] for roll in rolls if sorted(roll[-3:-1]) == dice and opener in roll)
        )
        assert theirs.current_player() == seat
        ends, results = turns(theirs, seat), rules.plays(state).results
        assert Counter(list(ends)) == Counter(results[move] for move in moves), (seed, state)
        move = random.choice(moves)
        state, theirs, positions = rules.play(state, move), ends[results[move]], positions + 1
    assert theirs.is_terminal()
    assert theirs.returns() == [rules.outcome(state).value(seat) for seat in (0, 1)]
    return positions


def tiles(seed):
    """OpenSpiel stops at the tile 2048, which random play does not reach.

    Its list of legal actions leaves out a slide that would only merge a tile made by the last move, although it plays
    that slide rightly. So a move counts as legal there if it changes the board.
    """
    rules, random = TwentyFortyEight(), Random(seed)
    state, theirs, positions = rules.start(seed), pyspiel.load_game("2048").new_initial_state(), 0
    while True:
        numbers = [code and 1 << code for code in state.pieces.codes()]
        while theirs.is_chance_node():
            cell = next(cell for cell, own in enumerate(theirs.observation_tensor(0)) if own != numbers[cell])
            name = f"{numbers[cell]} added to row {cell // 4 + 1}, column {cell % 4 + 1}"
            theirs.apply_action(actions(theirs)[name])
        assert theirs.observation_tensor(0) == numbers
        moves = rules.moves(state)
        assert {name.lower() for name in actions(theirs)} <= set(moves)
        assert set(moves) == {
            way for action, way in enumerate(WAYS) if theirs.child(action).observation_tensor(0) != numbers
        }
        assert theirs.is_terminal() == (not moves)
        if not moves:
            assert theirs.returns() == [rules.outcome(state).value(0)]
            return positions
        move = random.choice(moves)
        theirs.apply_action(WAYS.index(move))
        state, positions = rules.play(state, move), positions + 1


REFEREES = {"backgammon": backgammon, "hearts": hearts, "2048": tiles}
