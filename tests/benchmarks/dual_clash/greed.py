"""What the scripted beginner grabs: the greatest lead in score, straight after its move."""


def greed(rules, state, move):
    return rules.play(state, move).lead(state.to_move)
