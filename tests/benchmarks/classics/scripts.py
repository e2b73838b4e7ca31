"""Opponents for the classics that do not learn: short scripts, OpenSpiel's search, and scripted beginners."""

from functools import partial

from minigames import Chance, Decision
from minigames_classics.go import MARKING
from minigames_classics.go_opponent import eyes
from tests.benchmarks import beginner

UNREACHED, CANDIDATES = 30, 20
RANKS = "23456789TJQKA"
SIMULATIONS = 10_000


def _two_distances(rules, pieces, seat):
    """For each empty cell, its two-distance to one of the seat's sides plus that to the other.

    A cell is one step further than its second-nearest neighbour, since the opponent would block the nearest.
    """
    board, empty = rules.board, pieces.empty
    reach = {cell: board.region([cell]) for cell in empty}
    for group in pieces.of(seat).groups():
        for cell in group.neighbours() & empty:
            reach[cell] |= group
    near = {cell: (own.neighbours() & empty) - board.region([cell]) for cell, own in reach.items()}
    totals = dict.fromkeys(reach, 0)
    for side in rules.sides[seat]:
        waiting, reached, distance = set(reach), board.region(), 1
        ring = [cell for cell in waiting if reach[cell] & side]
        while ring:
            for cell in ring:
                totals[cell] += distance
            waiting, reached, distance = waiting - set(ring), reached | board.region(ring), distance + 1
            ring = [cell for cell in waiting if len(near[cell] & reached) >= 2]
        for cell in waiting:
            totals[cell] += UNREACHED
    return totals


def two_distance(turn):
    """Hex: it tries the cells that are most on both sides' way, and keeps the one that gives it the best lead."""
    rules, state, seat = turn.rules, turn.state, turn.state.turn
    cells, size = state.pieces.empty.names(), rules.options.size
    ways = [_two_distances(rules, state.pieces, side) for side in (0, 1)]

    def urgency(cell):
        off_centre = sum(abs(line - size // 2) for line in divmod(rules.board.cells.index(cell), size))
        return ways[0][cell] + ways[1][cell], off_centre

    def lead(cell):
        own, other = (
            list(_two_distances(rules, state.pieces.place(cell, seat), side).values())
            for side in (seat, 1 - seat)
        )
        return 100 * (min(other) - min(own)) + own.count(min(own)) - other.count(min(other))

    win = next((cell for cell in cells if rules.play(state, cell).joined), None)
    yield Decision(move=win or max(sorted(cells, key=urgency)[:CANDIDATES], key=lead))


def _rank(card):
    return RANKS.index(card[0])


def _danger(card):
    return {"QS": 40, "AS": 30, "KS": 29}.get(card) or _rank(card) + (3 if card[1] == "H" else 0)


def ducker(turn):
    """Hearts: it sheds its most dangerous cards, leads its safest, and stays just under the winner of a trick."""
    trick, moves = turn.state.cards.trick, turn.rules.moves(turn.state)
    if turn.state.passer is not None or (trick and moves[0][1] != trick[0][1]):
        move = max(moves, key=lambda cards: sum(map(_danger, cards.split())))
    elif not trick:
        move = min(moves, key=_danger)
    else:
        winning = max(_rank(card) for card in trick if card[1] == trick[0][1])
        if losing := [card for card in moves if _rank(card) < winning]:
            move = max(losing, key=_danger)
        else:
            ranked = sorted([card for card in moves if card != "QS"] or moves, key=_rank)
            move = ranked[-1 if len(trick) == 3 else 0]
    yield Decision(move=move)


class DrawnForOpenSpiel(Exception):
    """OpenSpiel draws Checkers after twenty moves each with no capture, and cannot play on."""


def openspiel(turn):
    """Checkers: OpenSpiel's C++ search with random playouts, and its solver."""
    import pyspiel

    from tests.plugins.classics.openspiel_referee import load, whole_moves

    game = load("checkers")
    state = game.new_initial_state()
    for move in turn.history:
        state = dict(whole_moves(state))[move]
        if state.is_terminal():
            raise DrawnForOpenSpiel
    seed, moves = turn.seed % 2**31, dict(whole_moves(state))
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, seed), 2, SIMULATIONS, 1000, True, seed, False
    )
    while len(moves) > 1:  # each jump of a capture is an action of its own
        state.apply_action(bot.step(state))
        made = state.history()
        moves = {move: after for move, after in moves.items() if after.history()[: len(made)] == made}
    yield Decision(move=next(iter(moves)))


def _reversi_greed(rules, state, move):
    return 10 * (move in ("a1", "a8", "h1", "h8")) + len(rules.play(state, move).pieces.of(state.turn))


def _checkers_greed(rules, state, move):
    replies = rules.moves(rules.play(state, move))
    return move.count("x") - max((reply.count("x") for reply in replies), default=0)


def _hex_greed(rules, state, move):
    """It stretches a chain towards its sides, from the centre."""
    if move == "swap":
        return 0
    size, chain = rules.options.size, rules.play(state, move).pieces.group(move)
    lines = {divmod(rules.board.cells.index(cell), size)[state.turn] for cell in chain}
    return size * len(lines) - abs(divmod(rules.board.cells.index(move), size)[1 - state.turn] - size // 2)


def _backgammon_greed(rules, state, move):
    """It hits, and leaves few blots. It never doubles, and always takes."""
    if not state.dice.faces:
        return move in ("roll", "take")
    mine = rules.plays(state).results[move][0]
    return 2 * move.count("*") + move.count("off") - sum(mine[point] == 1 for point in range(1, 25))


def _go_beginner(turn):
    """It captures and escapes when it can, keeps its eyes, and otherwise plays anywhere off the edge."""
    rules, state, chance = turn.rules, turn.state, Chance(turn.seed)
    if state.passes >= MARKING:
        yield Decision(move="resume")
        return
    stones, own_eyes = state.pieces, eyes(state)
    moves = chance.shuffled([move for move in rules.moves(state) if move != "pass" and move not in own_eyes])
    urgent = stones.liberties(0, most=1) | stones.liberties(1, most=1)
    if chance.fraction() < beginner.GREEDY_SHARE:
        moves.sort(key=lambda move: (move not in urgent, len(rules.board.neighbours[move]) < 4))
    yield Decision(move=moves[0] if moves else "pass")


def _hearts_beginner(turn):
    chance = Chance(turn.seed)
    if chance.fraction() < beginner.GREEDY_SHARE:
        return ducker(turn)
    return [Decision(move=chance.choice(turn.rules.moves(turn.state)))]


SCRIPTS = {"hex": two_distance, "hearts": ducker, "checkers": openspiel}
BEGINNERS = {
    "reversi": partial(beginner.think, _reversi_greed),
    "checkers": partial(beginner.think, _checkers_greed),
    "hex": partial(beginner.think, _hex_greed),
    "backgammon": partial(beginner.think, _backgammon_greed),
    "go": _go_beginner,
    "hearts": _hearts_beginner,
}
