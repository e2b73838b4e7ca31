from minigames import Chance, Game, Outcome, Rules, hookimpl


class Dash(Rules):  # a state is (seed, moves made, first's place, second's place)
    def start(self, seed):
        return seed, 0, 0, 0

    def turn(self, state):
        return state[1] % 2

    def moves(self, state):
        return [] if self.outcome(state) else ["walk", "run"]

    def play(self, state, move):
        seed, count, *places = state
        places[count % 2] += 2 if move == "walk" else Chance(seed, count).below(6)
        return seed, count + 1, *places

    def outcome(self, state):
        return Outcome.win(1 - state[1] % 2, "reached 20") if max(state[2:]) >= 20 else None


@hookimpl
def minigames_games():
    return [Game(id="dash", title="Dash", rules=Dash)]
