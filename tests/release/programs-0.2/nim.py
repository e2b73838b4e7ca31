from minigames import Game, Outcome, Rules, hookimpl


class Nim(Rules[tuple[int, int]]):  # a state is (stones left, seat to move)
    def start(self, seed):
        return 21, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [str(count) for count in (1, 2, 3) if count <= state[0]]

    def play(self, state, move):
        return state[0] - int(move), 1 - state[1]

    def outcome(self, state):
        return None if state[0] else Outcome.win(1 - state[1], "took the last stone")


@hookimpl
def minigames_games():
    return [Game(id="nim", title="Nim", rules=Nim)]
