"""Hex in SGF, where it is game 11: as HexGui writes it, and as Little Golem does."""

from minigames import Transcript, cell_name, sgf

from ..games.hex import Options
from ..hex import Hex

OTHER_COLOUR = str.maketrans("BWbw", "WBwb")


class _Board(sgf.Board):
    algebraic = True
    white_is_first = False
    mirrored = False

    def cell(self, column: int, row: int) -> str:
        return cell_name(row, column) if self.mirrored else cell_name(column, row)

    def seat(self, side: str) -> int:
        return super().seat(side) ^ self.white_is_first

    def read_move(self, side: str, value: str, where: str) -> None:
        """After `swap-sides` the players exchange colours and the stone stays, which is this swap in a mirror."""
        if value.lower() in ("swap", "swap-pieces", "swap-sides"):
            self.play("swap", where)
            if value.lower() == "swap-sides":
                self.white_is_first, self.mirrored = not self.white_is_first, True
                self.notices.append(
                    "The players swapped sides, so the later moves were mirrored to swap the stone."
                )
            return
        if side == "W" and value.isalpha() and not self.state.pieces.occupied:
            self.white_is_first = True  # Little Golem gives the moves of PB as W's
        super().read_move(side, value, where)

    def write_move(self, move: str) -> dict[str, list[str]]:
        properties = super().write_move(move)
        return {"W": ["swap-pieces"]} if move == "swap" else properties


class Dialect(sgf.Dialect):
    def __init__(self) -> None:
        super().__init__("Hex", Hex, Options, size=11, board=_Board)

    def read_game(self, number: int, game: sgf.ParsedGame) -> Transcript:
        """After `swap-sides`, the names and the result go by the colours with which the players ended."""
        if not any(node.value("W").lower() == "swap-sides" for node in game.nodes):
            return super().read_game(number, game)
        if result := game.root.value("RE"):
            game.root.properties["RE"] = [result[0].translate(OTHER_COLOUR) + result[1:]]
        exchanged = {"PB": "PW", "PW": "PB", "BR": "WR", "WR": "BR", "BT": "WT", "WT": "BT"}
        game.root.properties = {
            exchanged.get(name, name): values for name, values in game.root.properties.items()
        }
        return super().read_game(number, game)
