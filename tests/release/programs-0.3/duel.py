from minigames import Chance, Game, Outcome, hookimpl
from minigames.kit import CardRules, Cards, CardView, Deck


class Duel(CardRules):  # five tricks for two, with spades as trumps
    def start(self, seed):
        return Cards.deal(Deck(ranks="TJQKA"), Chance(seed), seats=2, each=5).with_trump("S")

    def turn(self, cards):
        return cards.turn

    def moves(self, cards):
        return cards.playable()

    def play(self, cards, move):
        return cards.play(move)

    def outcome(self, cards):
        won = [cards.tricks_won(0), cards.tricks_won(1)]
        return None if any(cards.hands) else Outcome.ranked(won, "more tricks")


@hookimpl
def minigames_games():
    return [Game(id="duel", title="Duel", rules=Duel, view=CardView, hidden_information=True)]
