from minigames import Game, Outcome, SimultaneousRules, hookimpl


class Pennies(SimultaneousRules):  # a state is the two scores
    seats = ("Matcher", "Dodger")

    def start(self, seed):
        return 0, 0

    def moves(self, state, seat):
        return ["heads", "tails"]

    def play(self, state, moves):
        return (state[0] + 1, state[1]) if moves[0] == moves[1] else (state[0], state[1] + 1)

    def outcome(self, state):
        return Outcome.win(state.index(3), "three rounds") if 3 in state else None


@hookimpl
def minigames_games():
    return [Game(id="pennies", title="Pennies", rules=Pennies)]
