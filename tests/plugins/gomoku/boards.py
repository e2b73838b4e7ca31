"""Positions for the tests, and slow but plain answers about them."""

from functools import cache
from random import Random

from attrs import evolve

from minigames import Budget, Turn, parse_cell
from minigames_gomoku.ai.levels import LEVELS
from minigames_gomoku.ai.opponent import think
from minigames_gomoku.rules.options import Options
from minigames_gomoku.rules.points import DIRECTIONS, EMPTY, STONES, point_names
from minigames_gomoku.rules.renju import foul_at
from minigames_gomoku.rules.rules import Board, Gomoku

SYMMETRIC_RULES = ("freestyle", "exact")
RULES = (*SYMMETRIC_RULES, "renju")
# No test may depend on the machine's speed, so depth or nodes always end the search.
BUDGETS = {level.id: evolve(level.opponent.budget, seconds=600) for level in LEVELS}
BUDGETS["grandmaster"] = Budget(seconds=600, nodes=20_000)


def rules_of(size=15, rule="freestyle", opening="free"):
    return Gomoku(Options(size=size, rule=rule, opening=opening))


def played(moves, rules=None):
    rules = rules or rules_of()
    board = rules.start(0)
    for move in moves.split():
        board = rules.play(board, rules.parse(board, move))
    return board


def arranged(own, theirs="", size=15):
    """A board with the first colour to move, whatever the counts."""
    points = [EMPTY] * size**2
    for stone, names in zip(STONES, (own, theirs), strict=True):
        for name in names.split():
            column, row = parse_cell(name, size, size)
            points[row * size + column] = stone
    return Board(size=size, points="".join(points))


def decide(board, level="master", rule="freestyle", seed=0, radius=2, opening="free", **budget):
    rules, budget = rules_of(board.size, rule, opening), evolve(BUDGETS[level], **budget)
    *_, decision = think(
        Turn(rules=rules, state=board, opponent=level, budget=budget, seed=seed), radius=radius
    )
    return decision


def analyse(rules, board, lines=1, among=(), nodes=5000, every=False):
    """The coach's last decision, or `every` one."""
    turn = Turn(rules=rules, state=board, lines=lines, among=among, budget=Budget(seconds=600, nodes=nodes))
    return list(think(turn)) if every else list(think(turn))[-1]


def lines_of(decision):
    return [decision, *decision.alternatives]


def notes_of(decision):
    return {note.label: note for note in decision.notes}


def claimed_line(decision):
    note = notes_of(decision).get("have_vct")
    return note.line if note and note.decisive else ()


@cache
def rows_of_five(size):
    """Every five's points, and the one or two points beyond its ends."""
    rows = []
    for start in range(size**2):
        for dx, dy in DIRECTIONS:
            spots = [(start % size + step * dx, start // size + step * dy) for step in range(-1, 6)]
            row = [y * size + x if 0 <= x < size and 0 <= y < size else None for x, y in spots]
            if None not in row[1:6]:
                rows.append((row[1:6], [end for end in (row[0], row[6]) if end is not None]))
    return rows


def gaps(rules, points, seat, count):
    """The empty points of the fives that `seat` lacks just `count` stones of."""
    stone, found = STONES[seat], set()
    exact = rules.rule == "exact" or (rules.rule, seat) == ("renju", 0)
    for (a, b, c, d, e), ends in rows_of_five(rules.size):
        row = points[a] + points[b] + points[c] + points[d] + points[e]
        if row.count(stone) != 5 - count or row.count(EMPTY) != count:
            continue
        if not exact or all(points[end] != stone for end in ends):
            found.update(index for index in (a, b, c, d, e) if points[index] == EMPTY)
    return found


def placed(points, seat, index):
    return points[:index] + STONES[seat] + points[index + 1 :]


def allowed(rules, points, seat, index):
    return (rules.rule, seat) != ("renju", 0) or not foul_at(points, rules.size, index)


def wins_by_fours(rules, points, seat, length):
    if gaps(rules, points, seat, 1):
        return True
    if length < 2:
        return False
    theirs = gaps(rules, points, 1 - seat, 1)
    for index in gaps(rules, points, seat, 2):
        after = placed(points, seat, index)
        blocks = gaps(rules, after, seat, 1)
        if not (blocks and theirs <= {index} and allowed(rules, points, seat, index)):
            continue
        if not allowed(rules, after, 1 - seat, min(blocks)):
            return True
        if wins_by_fours(rules, placed(after, 1 - seat, min(blocks)), seat, length - 1):
            return True
    return False


def solver(rules):
    """Perfect play, for boards with few empty points: 1, 0 or -1 for the seat to move."""

    @cache
    def value(points, seat):
        if gaps(rules, points, seat, 1):
            return 1
        if outcome := rules.outcome(Board(size=rules.size, points=points, to_move=seat)):
            return round(2 * outcome.payoffs[seat] - 1)
        empty = [index for index, point in enumerate(points) if point == EMPTY]
        best = -1
        for index in gaps(rules, points, 1 - seat, 1) or empty:
            if not allowed(rules, points, seat, index):
                continue
            best = max(best, -value(placed(points, seat, index), 1 - seat))
            if best == 1:
                break
        return best

    return value


def scattered(rules, seed, stones, span=7, fours=False):
    """Random stones in a square somewhere on the board, with no five and, unless asked for, no four."""
    random, size, span = Random(seed), rules.size, min(span, rules.size)
    left, bottom = random.randint(0, size - span), random.randint(0, size - span)
    square = [(bottom + y) * size + left + x for x in range(span) for y in range(span)]
    board = rules.start(0)
    for index in random.sample(square, len(square)):
        if not allowed(rules, board.points, board.to_move, index):
            continue
        after = rules.play(board, point_names(size)[index])
        if not after.winning_line and (fours or not gaps(rules, after.points, board.to_move, 1)):
            board, stones = after, stones - 1
        if not stones:
            break
    return board


def rich_in_fouls(rules, seed, black, white, span=8):
    """Random stones, most of them black, with no four. Each colour is to move under every other seed."""
    random, size = Random(seed), rules.size
    left, bottom = random.randint(0, size - span), random.randint(0, size - span)
    square = [(bottom + y) * size + left + x for x in range(span) for y in range(span)]
    points, wanted = EMPTY * size**2, random.sample([0] * black + [1] * white, black + white)
    for index in random.sample(square, len(square)):
        if wanted and not gaps(rules, after := placed(points, wanted[-1], index), wanted[-1], 1):
            points, _ = after, wanted.pop()
    return Board(size=size, points=points, to_move=seed % 2)
