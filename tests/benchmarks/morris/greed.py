"""What a beginner at Morris likes: a capture, then stopping one, then two men in a line."""

from minigames_morris.rules.notation import Move


def greed(rules, state, move):
    _, target, taken = Move.of(move)
    seat, after = state.to_move, rules.play(state, move)
    lines = [[after.man(point) for point in line] for line in rules.variant.geometry.lines_through[target]]
    blocks = sum(line.count(1 - seat) == 2 for line in lines)
    pairs = sum(line.count(seat) == 2 and None in line for line in lines)
    return 100 * bool(taken) + 10 * blocks + pairs
