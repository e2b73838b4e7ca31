"""What the rules of every card game have in common."""

import re
from collections.abc import Sequence

from ...rules.chance import Chance
from ...rules.rules import IllegalMove, IncompleteMove, RoundEnd, Rules, S, UnreadableMove
from ...words import join_words, plural
from ..parts import fields_of, part_of, with_part, with_seed
from ..rounds import Scores
from .cards import Cards
from .deck import SUIT_NAMES, written


class CardRules(Rules[S]):
    """Rules whose state is a `Cards`, or has a field that holds one. Keep any seed in a field named `seed`.

    A move is a card, several cards in the deck's order with spaces between, or any other word.
    """

    def observe(self, state: S, seat: int | None) -> S:
        """The state without its seed, and with the cards that the seat does not know face down."""
        return with_seed(with_part(state, part_of(state, Cards).observe(seat)), 0)

    def sample(self, observed: S, seat: int, seed: int) -> S:
        """The state with a new seed, and with the face-down cards dealt at random."""
        chance = Chance(seed)
        return with_seed(with_part(observed, part_of(observed, Cards).sample(chance)), chance.bits())

    def is_public(self, state: S, move: str) -> bool:
        """A move is public unless it names a card that an onlooker does not know afterwards."""
        after = self.play(state, move)
        if move in part_of(after, Cards).played or not (named := cards_in(state, move)):
            return True
        cards = part_of(state, Cards)
        if _completes_trick(cards, move) and not part_of(after, Cards).played:  # and a new deal has begun
            return bool(cards.played)
        seen = part_of(after, Cards).observe(None)
        return set(seen.played).union(*seen.piles).issuperset(named)

    def round_end(self, state: S, move: str, after: S) -> RoundEnd | None:
        """The trick that a card completes. It ends a deal if the state has `Scores`, and they gain a round."""
        cards = part_of(state, Cards)
        scores = next(iter(fields_of(after, Scores).values()), None)
        if scores and scores.rounds == part_of(state, Scores).rounds:
            scores = None
        if not _completes_trick(cards, move):
            return scores and scores.round_end(scores.note or "The deal is over.", state)
        if not scores and part_of(after, Cards).played == cards.played:
            return None
        shown = with_part(state, cards.play(move, gather=False))
        winner = self.seats[cards.play(move).leader]
        if scores:
            return scores.round_end(f"{winner} takes the last trick. {scores.note}".strip(), shown)
        return RoundEnd(kind="trick", text=f"{winner} takes the trick.", shown=shown)

    def describe(self, state: S, move: str) -> str:
        """The move, with `10` for the `T` of each ten."""
        return " ".join(map(written, cards_in(state, move))) or move

    def parse(self, state: S, text: str) -> str:
        """Reads cards in any case and order, as `qs`, `10h`, `TH` or `Q♠`. `why_not` explains a refusal."""
        cards, moves = part_of(state, Cards), self.moves(state)
        deck, hand = cards.layout.deck, cards.at(self.turn(state))
        named = deck.sort(deck.read(text))
        if not named or text.strip().lower() in moves:
            try:
                return super().parse(state, text)
            except IllegalMove:
                examples = join_words([self.describe(state, move) for move in moves[:2]], "or")
                raise UnreadableMove(f"type a move such as {examples}") from None
        legal = {deck.sort(cards_in(state, move)): move for move in moves}
        if named in legal:
            return legal[named]
        for card in named:
            if card not in hand:
                raise IllegalMove(f"you do not hold {written(card)}")
            if named.count(card) > 1:
                raise IllegalMove(f"you named {written(card)} twice")
        if longer := [len(move) for move in legal if set(move).issuperset(named)]:
            raise IncompleteMove(f"choose {plural(min(longer) - len(named), 'more card')}")
        sizes = sorted({len(move) for move in legal if move})
        if sizes and len(named) not in sizes:
            raise IllegalMove(f"choose {plural(min(sizes, key=lambda size: abs(size - len(named))), 'card')}")
        if cards.trick and named[0] not in cards.playable():
            suit = cards.trick[0][1]
            raise IllegalMove(f"you must follow suit, which is {SUIT_NAMES.get(suit, suit)}")
        raise IllegalMove(self.why_not(state, " ".join(named)))

    def why_not(self, state: S, move: str) -> str:
        """Why the seat may not play these cards, although it holds them and would not fail to follow suit."""
        return f"you cannot play {self.describe(state, move)} now"

    def split_moves(self, text: str) -> Sequence[str]:
        """Commas, semicolons or line ends divide the moves. If there are none, spaces do."""
        parts = [" ".join(Rules.split_moves(self, part)) for part in re.split(r"[,;\n]", text)]
        moves = [part for part in parts if part]
        return moves if len(moves) > 1 else super().split_moves(text)


def cards_in(state: object, move: str) -> tuple[str, ...]:
    """The cards of a move, if it consists of cards alone."""
    words, order = tuple(move.split()), part_of(state, Cards).layout.deck.order
    return words if all(word in order for word in words) else ()


def _completes_trick(cards: Cards, move: str) -> bool:
    return len(cards.trick) + 1 == cards.layout.seats and move in cards.at(cards.turn)
