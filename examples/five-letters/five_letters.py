"""A word game: find the secret word in six guesses. Any five letters may be typed."""

import re
from collections import Counter
from string import ascii_lowercase

from attrs import evolve, frozen

from minigames import Chance, Frame, Game, IllegalMove, Outcome, Rules, Scene, View, hookimpl

NEEDS_MINIGAMES = "0.3"

SECRETS = """
    about acorn amber apple badge beach blend board brave brick cabin candy chalk charm cider cliff cloud coral
    dance depth dream eagle earth fable feast field flame flute frost giant glove grape habit honey house ivory
    jelly judge knife lemon light lodge magic maple mirth night novel ocean olive onion paint pearl piano plumb
    queen quilt raven river robin salad shelf spice stone storm table thorn tiger tulip unity valve water whale
"""
OPENERS = ("crane", "moist", "build", "woven", "party", "fight")
GUESSES = len(OPENERS)
PLACED, ELSEWHERE, ABSENT = "[]", "()", "  "
STYLES = {PLACED: "#00af5f bold", ELSEWHERE: "#d7af00 bold", ABSENT: "class:dim"}


@frozen(kw_only=True)
class Sheet:
    secret: str
    guesses: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each word that was guessed, with the mark of each of its letters."""


def marks(guess: str, secret: str) -> tuple[str, ...]:
    spare = Counter(wanted for letter, wanted in zip(guess, secret, strict=True) if letter != wanted)
    result = []
    for letter, wanted in zip(guess, secret, strict=True):
        result.append(PLACED if letter == wanted else ELSEWHERE if spare[letter] > 0 else ABSENT)
        spare[letter] -= letter != wanted
    return tuple(result)


class FiveLetters(Rules[Sheet]):
    seats = ("Guesser",)
    unlisted_moves = True

    def start(self, seed: int) -> Sheet:
        return Sheet(secret=Chance(seed).choice(SECRETS.split()))

    def turn(self, state: Sheet) -> int:
        return 0

    def moves(self, state: Sheet) -> list[str]:
        """These are only suggestions. `parse` decides what is legal."""
        return [] if self.outcome(state) else [word for word in OPENERS if word not in dict(state.guesses)]

    def parse(self, state: Sheet, text: str) -> str:
        word = text.strip().lower()
        if not re.fullmatch("[a-z]{5}", word):
            raise IllegalMove("a guess is five letters from a to z")
        if word in dict(state.guesses):
            raise IllegalMove(f"you have already tried {word}")
        return word

    def play(self, state: Sheet, move: str) -> Sheet:
        return evolve(state, guesses=(*state.guesses, (move, marks(move, state.secret))))

    def outcome(self, state: Sheet) -> Outcome | None:
        if state.guesses and set(state.guesses[-1][1]) == {PLACED}:
            return Outcome(payoffs=(1,), reason=f"found with guess {len(state.guesses)}")
        return (
            Outcome(payoffs=(0,), reason=f"the word was {state.secret}")
            if len(state.guesses) == GUESSES
            else None
        )

    def observe(self, state: Sheet, seat: int | None) -> Sheet:
        return evolve(state, secret="")


class FiveLettersView(View[Sheet]):
    def draw(self, scene: Scene[Sheet]) -> Frame:
        guesses, text = scene.state.guesses, []
        for word, marked in guesses:
            text += [
                (STYLES[mark], f"{mark[0]}{letter.upper()}{mark[1]} ")
                for letter, mark in zip(word, marked, strict=True)
            ]
            text.append(("", "\n\n"))
        text.append(("class:dim", "\n\n".join([" _  " * 5] * (GUESSES - len(guesses)))))
        untried = " ".join(
            letter for letter in ascii_lowercase if all(letter not in word for word, _ in guesses)
        )
        return Frame(text=text, panel=f"Not yet tried:\n{untried}", prompt="Type a word of five letters")


GAME = Game(
    id="five-letters",
    title="Five Letters",
    summary="Find the secret word",
    help="Type any five letters. [A] is in the right place, and (A) is elsewhere in the word. You have six guesses.",
    rules=FiveLetters,
    view=FiveLettersView,
    hidden_information=True,
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]
