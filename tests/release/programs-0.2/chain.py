from minigames import Game, IllegalMove, Outcome, Rules, hookimpl


class Chain(Rules):  # a state is the words so far
    unlisted_moves = True

    def start(self, seed):
        return ("game",)

    def turn(self, state):
        return (len(state) - 1) % 2

    def moves(self, state):
        return [] if self.outcome(state) else ["give up"]

    def parse(self, state, text):
        word = text.strip().lower()
        if word != "give up" and not (word.isalpha() and word[0] == state[-1][-1] and word not in state):
            raise IllegalMove(f"give a new word that begins with {state[-1][-1]}")
        return word

    def play(self, state, move):
        return *state, move

    def outcome(self, state):
        return Outcome.win(self.turn(state), "the last word") if state[-1] == "give up" else None


@hookimpl
def minigames_games():
    return [Game(id="chain", title="Chain", rules=Chain, levels=())]
