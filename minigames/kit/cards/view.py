"""A card table: faces in a hand and around a trick."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from ...rules.rules import S
from ...views.canvas import Canvas, Rect, Text, fragments, measure
from ...views.view import Frame, Scene, View
from ..parts import fields_of, part_of
from ..rounds import Scores, score_table
from .cards import Cards
from .deck import FACE_DOWN, SUIT_NAMES, SUIT_SYMBOLS, written
from .rules import cards_in

MOST_IN_ANY_ORDER = 5
"""A move of more cards is picked from left to right, since there are too many orders to list."""
PAPER, UNPLAYABLE, RED, BLACK, BACK = "bg:#ffffff", "bg:#bcbcbc", "#d70000", "#000000", "#ffffff bg:#005faf"


class Size(NamedTuple):
    width: int
    height: int
    step: int
    """The columns of a card that show when the next one overlaps it."""


SIZES = (Size(3, 1, 4), Size(5, 4, 3), Size(7, 5, 4), Size(9, 7, 6), Size(11, 9, 8))


class CardView(View[S]):
    """Draws the `Cards` of a state, with the player's own seat at the bottom. A move is picked card by card."""

    _judged: tuple[S, bool] | None = None

    def draw(self, scene: Scene[S]) -> Frame:
        """The table, and a panel with the scores or else the tricks won. Override it to call `table` with your own."""
        cards, names = part_of(scene.state, Cards), self.rules.seats
        columns = {}
        for scores in fields_of(scene.state, Scores).values():
            columns["score"] = scores.totals
        if cards.played:
            columns["tricks"] = tuple(map(cards.tricks_won, range(len(names))))
        return self.table(scene, panel=score_table(names, **columns) if columns else "")

    def table(self, scene: Scene[S], *, panel: Text = "", prompt: str = "") -> Frame:
        """The table. The trumps, the last trick and the cards known to be with others are added to `panel`."""
        cards, names = part_of(scene.state, Cards), self.rules.seats
        is_waiting = len(cards.trick) < len(names) and not self.rules.outcome(scene.state)
        table = Table(scene, cards, names, self.rules.turn(scene.state) if is_waiting else None)
        lines = [fragments(panel)] if panel else []
        lines += _notes(scene, cards, names)
        joined = [fragment for line in lines for fragment in (("", "\n"), *line)][1:]
        return Frame(text=table.canvas.text(), targets=table.targets, panel=joined, prompt=prompt)

    def steps(self, state: S, move: str) -> tuple[str, ...]:
        """The cards of the move. If the moves differ in their numbers of cards, `play` confirms the choice."""
        cards = cards_in(state, move)
        if not cards:
            return (move,)
        if self._judged is None or self._judged[0] is not state:  # Each of a state's moves asks in turn.
            sizes = {len(cards_in(state, other)) for other in self.rules.moves(state)} - {0}
            self._judged = state, len(sizes) > 1
        return (*cards, "play") if self._judged[1] else cards

    def other_steps(self, state: S, move: str) -> Iterable[tuple[str, ...]]:
        """The same cards in any other order."""
        count = len(cards_in(state, move))
        if not 1 < count <= MOST_IN_ANY_ORDER:
            return ()
        steps = self.steps(state, move)
        return [order + steps[count:] for order in permutations(steps[:count])][1:]


class Table:
    """One drawing. From the top come the far seats, the seats at the sides, the own seat, the zones and the hand."""

    def __init__(self, scene: Scene[Any], cards: Cards, names: Sequence[str], turn: int | None) -> None:
        self.scene, self.cards, self.names, self.turn = scene, cards, names, turn
        self.targets: dict[str, Rect] = {}
        self.own = scene.seat or 0
        others = [(self.own + offset) % len(names) for offset in range(1, len(names))]
        self.sides, self.far = ([others[0], others[-1]], others[1:-1]) if len(others) > 1 else ([], others)
        self.zones = [
            (place, pile)
            for place, viewers, pile in zip(
                cards.layout.places, cards.layout.viewers, cards.piles, strict=True
            )
            if isinstance(place, str) and (pile or viewers)
        ]
        # The size goes by the hand as it was dealt, so that the table stays put as the cards are played.
        self.held = max(len(cards.at(self.own)), *(len(hand) + len(cards.tricks) for hand in cards.hands), 1)
        self.size = scene.largest(SIZES, self._needs)
        columns, rows = self._needs(self.size)
        if self.size.height == 1:
            columns = max(min(scene.size[0], max(columns, 36)), 12)
            rows += 2 * ((self.held - 1) // ((columns + 1) // self.size.step))
        self.canvas = Canvas(columns, rows)
        y = self._draw_seats()
        self._draw_hand(self._draw_zones(y))

    def _needs(self, size: Size) -> tuple[int, int]:
        columns = max(
            size.step * (self.held - 1) + size.width,
            3 * size.width + 26,
            (size.width + 4) * max(len(self.far), len(self.zones)),
        )
        zones = size.height + 1 if self.zones else 0
        return columns, (8 if size.height == 1 else 3 * size.height + 5) + zones

    def _draw_seats(self) -> int:
        """Returns the next free row."""
        (width, height, _), columns = self.size, self.canvas.width
        is_small = height == 1
        centre, between = columns // 2 - width // 2, 2 if is_small else 0
        for index, seat in enumerate(self.far):
            middle = columns * (2 * index + 1) // (2 * len(self.far))
            self._draw_name(middle, 0, seat, columns // len(self.far) - 1)
            self._draw_played(middle - width // 2, 1, seat)
        y = 3 if is_small else 1 + height // 2 + (height // 2 if len(self.far) > 1 else 0)
        for seat, direction in zip(self.sides, (-1, 1), strict=False):
            x = centre + direction * (width + (1 if is_small else 2))
            self._draw_played(x, y, seat)
            if is_small:
                self._draw_name(columns // 2 + direction * columns // 4, 2, seat, columns // 2 - 1)
            else:
                self._draw_name(
                    x + width // 2 + direction * (width // 2 + 6), y + (height - 1) // 2, seat, 10
                )
        self._draw_played(centre, 1 + height + between, self.own)
        self._draw_name(columns // 2, 1 + 2 * height + between, self.own, columns)
        return 2 + 2 * height + between

    def _draw_name(self, middle: int, y: int, seat: int, room: int) -> None:
        name = self.names[seat]
        if self.scene.ascii:
            name = name.encode("ascii", "replace").decode()
        if not self.cards.played and seat != self.own and self.zones:
            name = f"{name} ({len(self.cards.at(seat))})"
        text, style = (f">{name}<", "class:accent") if seat == self.turn else (name, "class:dim")
        text = text if len(text) <= room else name[: max(room, 1)]
        self.canvas.put(middle - measure(text)[0] // 2, y, text, style)

    def _draw_played(self, x: int, y: int, seat: int) -> None:
        index = (seat - self.cards.leader) % len(self.names)
        if index < len(self.cards.trick):
            self._draw_card(x, y, self.cards.trick[index])
        else:
            self.canvas.put(x + self.size.width // 2, y + (self.size.height - 1) // 2, ".", "class:dim")

    def _draw_zones(self, y: int) -> int:
        width, height, _ = self.size
        for index, (name, pile) in enumerate(self.zones):
            middle = self.canvas.width * (2 * index + 1) // (2 * len(self.zones))
            self.targets[name] = area = Rect(max(0, middle - width // 2), y, width, height)
            if pile:
                self._draw_card(area.x, y, pile[0])
            label = f"{name} {len(pile)}"
            label, style = (
                (f"[{label}]", "class:cursor") if name == self.scene.cursor else (label, "class:dim")
            )
            self.canvas.put(middle - len(label) // 2, y + height, label, style)
        return y + height + 1 if self.zones else y

    def _draw_hand(self, top: int) -> None:
        """A picked card is raised. Until one is, so are the playable cards, if some are not."""
        scene, hand, (width, height, step) = self.scene, self.cards.at(self.own), self.size
        is_small, in_a_row = height == 1, (self.canvas.width - width) // step + 1
        playable = scene.choices.intersection(hand)
        raised = set(scene.picked) or (playable if len(playable) < len(hand) else set())
        left = (self.canvas.width - step * (min(len(hand), in_a_row) - 1) - width) // 2
        for index, card in enumerate(hand):
            x, y = left + index % in_a_row * step, top + index // in_a_row * 2
            shown = width if is_small or index == len(hand) - 1 else step
            is_dim = bool(playable) and card not in playable and card not in scene.picked
            self._draw_card(
                x, y if is_small or card in raised else y + 1, card, UNPLAYABLE if is_dim else PAPER
            )
            if card == FACE_DOWN:
                continue
            area = Rect(x, y, shown, 1 if is_small else height + 1)
            if not is_dim:  # so that the cursor goes straight to the cards that can be played
                self.targets[card] = area
            if is_small and card in raised:
                self.canvas.restyle(area, "reverse" if scene.picked else "underline")
            if card == scene.cursor:
                mark = ("^" if scene.ascii else "▲") * min(shown, step)
                self.canvas.put(x, y + (1 if is_small else height + 1), mark, "class:cursor")

    def _draw_card(self, x: int, y: int, card: str, paper: str = PAPER) -> None:
        (width, height, _), is_ascii = self.size, self.scene.ascii
        rank, suit, back = written(card)[:-1], _symbol(self.scene, card[1]), "#" if is_ascii else "░"
        style = BACK if card == FACE_DOWN else f"{_ink(card)} {paper} bold"
        if height == 1:
            self.canvas.put(x, y, back * width if card == FACE_DOWN else f"{rank}{suit}".rjust(width), style)
            return
        inner, lines = width - 2, [rank, suit, *[""] * (height - 4)]
        if height > 4:
            lines[-1] = rank.rjust(inner)
        if height > 5:
            lines[height // 2 - 1], lines[-2] = suit.center(inner), suit.rjust(inner)
        corners, across, down = ("++++", "-", "|") if is_ascii else ("╭╮╰╯", "─", "│")
        rule, edge = across * inner, BACK if card == FACE_DOWN else f"#808080 {paper}"
        self.canvas.put(
            x,
            y,
            "\n".join(
                [rule.join(corners[:2]), *[down.ljust(width - 1) + down] * len(lines), rule.join(corners[2:])]
            ),
            edge,
        )
        face = (back * inner if card == FACE_DOWN else line.ljust(inner) for line in lines)
        self.canvas.put(x + 1, y + 1, "\n".join(face), style)


def _symbol(scene: Scene[Any], suit: str) -> str:
    return suit if scene.ascii else SUIT_SYMBOLS.get(suit, suit)


def _ink(card: str) -> str:
    return RED if card[1] in "DH" else BLACK


def card_names(scene: Scene[Any], cards: Iterable[str]) -> list[tuple[str, str]]:
    """Cards as words for a panel, such as `Q♠ 10♥`."""
    names = [
        ("#ff5f5f bold" if _ink(card) == RED else "bold", written(card)[:-1] + _symbol(scene, card[1]))
        for card in cards
    ]
    return [fragment for name in names for fragment in (("", " "), name)][1:]


def _notes(scene: Scene[Any], cards: Cards, names: Sequence[str]) -> list[Sequence[tuple[str, str]]]:
    notes: list[Sequence[tuple[str, str]]] = []
    if cards.trump:
        notes.append([("", f"Trumps: {SUIT_NAMES.get(cards.trump, cards.trump)}")])
    if cards.tricks:
        last = cards.tricks[-1]
        notes.append([("", f"{names[last.winner]} took "), *card_names(scene, last.cards)])
    for place, pile in zip(cards.layout.places, cards.piles, strict=True):
        known = [card for card in pile if card != FACE_DOWN]
        if isinstance(place, int) and known and place != (scene.seat or 0):
            notes.append([("", f"{names[place]} holds "), *card_names(scene, known)])
        elif isinstance(place, tuple) and known:
            notes.append([("", f"{names[place[1]]}, {place[0]}: "), *card_names(scene, known)])
    return notes
