"""A card game for four in two teams: follow suit, and take more than half of the tricks."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from minigames import Chance, Game, Outcome, hookimpl, option
from minigames.kit import CardRules, Cards, CardView, Deck

NEEDS_MINIGAMES = "0.3"


@frozen(kw_only=True)
class Options:
    tricks: Literal[5, 7, 9, 11, 13] = option(13, "The cards in each hand. Fewer leaves out the low ranks.")


class Whist(CardRules[Cards]):
    """The kit hides the hands, deals them again for the free opponent, reads typed cards and shows each trick."""

    seats = ("South", "West", "North", "East")
    teams = ((0, 2), (1, 3))

    def __init__(self, options: Options) -> None:
        self.deck = Deck(ranks="23456789TJQKA"[-options.tricks :], suits="SHCD")

    def start(self, seed: int) -> Cards:
        chance = Chance(seed)
        return Cards.deal(self.deck, chance, seats=4).with_trump(chance.choice(self.deck.suits))

    def turn(self, state: Cards) -> int:
        return state.turn

    def moves(self, state: Cards) -> Sequence[str]:
        return state.playable()

    def play(self, state: Cards, move: str) -> Cards:
        return state.play(move)

    def outcome(self, state: Cards) -> Outcome | None:
        if any(state.hands):
            return None
        won = [state.tricks_won(*team) for team in self.teams]
        return Outcome.win(self.teams[won[1] > won[0]], f"{max(won)} tricks to {min(won)}", seats=4)


GAME = Game(
    id="whist",
    title="Whist",
    summary="Take tricks with your partner",
    help="Follow suit if you can. The highest trump takes the trick, or else the highest card of the suit led. "
    "Your partner sits opposite you, and the team with more tricks wins.",
    rules=Whist,
    options=Options,
    view=CardView,
    hidden_information=True,
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]
