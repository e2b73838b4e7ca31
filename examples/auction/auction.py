"""A game of bids made at once: everyone spends one card on each prize, and the highest card takes it."""

from collections.abc import Mapping

from attrs import evolve, frozen

from minigames import (
    Canvas,
    Chance,
    Frame,
    Game,
    Outcome,
    Rect,
    Scene,
    SimultaneousRules,
    View,
    hookimpl,
    option,
)

NEEDS_MINIGAMES = "0.3"


@frozen(kw_only=True)
class Options:
    cards: int = option(7, "The bids in each hand, and the prizes.", between=(3, 9))
    players: int = option(2, "How many bid.", between=(2, 8))


@frozen(kw_only=True)
class Sale:
    hands: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    prizes: tuple[int, ...]
    """Those that are left. The first is on offer, and the rest come in an order that nobody knows."""
    seed: int
    last_bids: tuple[int, ...] = ()


class Auction(SimultaneousRules[Sale]):
    def __init__(self, options: Options) -> None:
        self.cards = tuple(range(1, options.cards + 1))
        self.seats = tuple(f"Bidder {letter}" for letter in "ABCDEFGH"[: options.players])

    def start(self, seed: int) -> Sale:
        count = len(self.seats)
        return Sale(
            hands=(self.cards,) * count, scores=(0,) * count, prizes=offer(self.cards, seed), seed=seed
        )

    def moves(self, state: Sale, seat: int) -> list[str]:
        return [str(card) for card in state.hands[seat]]

    def play(self, state: Sale, moves: Mapping[int, str]) -> Sale:
        bids, scores = [int(move) for move in moves.values()], list(state.scores)
        if bids.count(max(bids)) == 1:
            scores[bids.index(max(bids))] += state.prizes[0]
        hands = (
            tuple(card for card in hand if card != bid) for hand, bid in zip(state.hands, bids, strict=True)
        )
        prizes = offer(state.prizes[1:], state.seed)
        return evolve(state, hands=tuple(hands), scores=tuple(scores), prizes=prizes, last_bids=tuple(bids))

    def outcome(self, state: Sale) -> Outcome | None:
        if state.prizes:
            return None
        best, leaders = max(state.scores), state.scores.count(max(state.scores))
        payoffs = tuple((score == best) / leaders for score in state.scores)
        return Outcome(payoffs=payoffs, reason=f"{best} points", scores=state.scores)

    def observe(self, state: Sale, seat: int | None) -> Sale:
        return evolve(state, seed=0)


def offer(prizes: tuple[int, ...], seed: int) -> tuple[int, ...]:
    """The prizes, with one drawn at random to the front."""
    first = Chance(seed, len(prizes)).choice(prizes) if prizes else 0
    return tuple(sorted(prizes, key=lambda prize: (prize != first, prize)))


class AuctionView(View[Sale]):
    def draw(self, scene: Scene[Sale]) -> Frame:
        sale, canvas, targets = scene.state, Canvas(46, 5 + len(self.rules.seats)), {}
        if sale.prizes:
            rest = " ".join(map(str, sale.prizes[1:])) or "none"
            canvas.put(
                0,
                0,
                [("", "Prize: "), ("class:accent", str(sale.prizes[0])), ("class:dim", f"   Then: {rest}")],
            )
        canvas.put(9, 3, "Score Bid  Cards", "class:dim")
        for seat, name in enumerate(self.rules.seats):
            bid = sale.last_bids[seat] if sale.last_bids else ""
            canvas.put(
                0, 4 + seat, f"{name} {sale.scores[seat]:>5} {bid:>3}", "bold" if seat == scene.seat else ""
            )
            for card in sale.hands[seat]:
                own, x = seat == scene.seat, 16 + 3 * card
                chosen = own and scene.cursor == str(card)
                canvas.put(
                    x, 4 + seat, f"[{card}]" if chosen else f" {card} ", "class:cursor" if chosen else ""
                )
                if own:
                    targets[str(card)] = Rect(x, 4 + seat, 3, 1)
        return Frame(text=canvas.text(), targets=targets, prompt="Pick your bid")


GAME = Game(
    id="auction",
    title="Auction",
    summary="Outguess the other bidders",
    help="Everyone bids one card in secret. The highest bid takes the prize, and a tie for highest wastes it. "
    "Each card can be bid once, and the most prize points win.",
    rules=Auction,
    options=Options,
    view=AuctionView,
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]
