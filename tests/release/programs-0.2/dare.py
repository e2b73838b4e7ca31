from minigames import Chance, Game, Outcome, Rules, hookimpl


class Dare(Rules):  # a state is (each seat's card, the moves so far)
    def start(self, seed):
        return tuple(Chance(seed).shuffled(range(9))[:2]), ()

    def turn(self, state):
        return len(state[1])

    def moves(self, state):
        return [] if self.outcome(state) else ["dare", "fold"]

    def play(self, state, move):
        return state[0], (*state[1], move)

    def outcome(self, state):
        cards, made = state
        if "fold" in made:
            return Outcome.draw("a fold")
        return Outcome.win(cards.index(max(cards)), "the higher card") if len(made) == 2 else None

    def observe(self, state, seat):
        if self.outcome(state):  # at the end, the cards are shown
            return state
        return tuple(card if own == seat else None for own, card in enumerate(state[0])), state[1]

    def sample(self, observed, seat, seed):
        other = Chance(seed).choice([card for card in range(9) if card not in observed[0]])
        return tuple(other if card is None else card for card in observed[0]), observed[1]

    def is_public(self, state, move):
        return True


@hookimpl
def minigames_games():
    return [Game(id="dare", title="Dare", rules=Dare, hidden_information=True)]
