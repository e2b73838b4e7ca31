"""What the scripted beginner grabs: the greatest lead in score, straight after its move."""


def greed(rules, state, move):
    after, seat = rules.play(state, move), state.to_move
    return after.score(seat) - max(after.score(other) for other in range(len(rules.seats)) if other != seat)
