"""2048: slide the tiles, and merge equal ones. The board holds exponents, so the code 3 is the tile 8."""

from functools import cache

from attrs import frozen

from minigames import Frame, Outcome, Scene, View
from minigames.kit import BoardRules, Dice, DiceRules, Position, Slides, square, tile_grid

BOARD = square(4, from_top=True)


@frozen(kw_only=True)
class State(Position):
    dice: Dice
    score: int = 0


@cache
def merged(line: bytes) -> tuple[bytes, int]:
    """A line after it slides towards its start, and the points. A tile merges only once in a move."""
    if len(tiles := line.replace(b"\0", b"")) < 2:
        return tiles, 0
    is_pair = tiles[0] == tiles[1]
    rest, points = merged(tiles[1 + is_pair :])
    return bytes([tiles[0] + is_pair]) + rest, points + (2 << tiles[0] if is_pair else 0)


class TwentyFortyEight(DiceRules[State], BoardRules[State]):
    seats, board, slides = ("Player",), BOARD, Slides(BOARD, merged)
    symmetries = staticmethod(BOARD.symmetries)

    def start(self, seed: int) -> State:
        first = self.roll(State(BOARD.pieces(), dice=Dice(seed).throw(16, 10)))
        return self.roll(State(first.pieces, dice=first.dice.throw(15, 10)))

    def moves(self, state: State) -> list[str]:
        return list(self.slides.of(state.pieces))

    def apply(self, state: State, move: str) -> State:
        codes, points = self.slides.of(state.pieces)[move]
        dice = state.dice.throw(codes.count(0), 10)
        return State(BOARD.pieces(codes), dice=dice, score=state.score + points)

    def landed(self, state: State) -> State:
        """One die picks an empty cell for the new tile. The other makes it a 4 one time in ten, and else a 2."""
        cell, kind = state.dice.faces
        pieces = state.pieces.place(state.pieces.empty.names()[cell - 1], int(kind == 10))
        return State(pieces, dice=state.dice.pick_up(), score=state.score)

    def outcome(self, state: State) -> Outcome | None:
        best = 1 << max(state.pieces.codes())
        return None if self.moves(state) else Outcome.solo(state.score, f"a {best} tile", won=best >= 2048)


class TilesView(View[State]):
    def draw(self, scene: Scene[State]) -> Frame:
        tiles = [code and 1 << code for code in scene.state.pieces.codes()]
        return tile_grid(scene, tiles, columns=4, panel=f"Score {scene.state.score:,}")
