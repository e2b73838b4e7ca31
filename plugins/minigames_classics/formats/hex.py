"""Hex in SGF, where it is game 11: as HexGui writes it, and as Little Golem does."""

from itertools import pairwise

from minigames import Transcript, cell_name, sgf

from ..games.hex import Options
from ..hex import Hex

SWAPS = ("swap", "swap-pieces", "swap-sides")
OTHER_PLAYER = {"PB": "PW", "PW": "PB", "BR": "WR", "WR": "BR", "BT": "WT", "WT": "BT"}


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
        if value.lower() in SWAPS:
            self.play("swap", where)
            if value.lower() == "swap-sides":
                self._mirror("The players swapped sides")
            return
        if self.seat(side) and not self.state.pieces.occupied:
            if value.isalpha():  # Little Golem gives the moves of PB as W's
                self.white_is_first = True
            else:
                self._mirror("White began")
        super().read_move(side, value, where)

    def read_setup(self, node: sgf.Node, *, at_start: bool) -> None:
        if at_start and _white_began(node):
            self._mirror("White began")
        self.set_up_in_turn(node, at_start=at_start)

    def _mirror(self, cause: str) -> None:
        self.white_is_first, self.mirrored = not self.white_is_first, not self.mirrored
        self.notices.append(f"{cause}, so the moves from there on were mirrored and given the other colour.")

    def write_move(self, move: str) -> dict[str, list[str]]:
        properties = super().write_move(move)
        return {"W": ["swap-pieces"]} if move == "swap" else properties


class Dialect(sgf.Dialect):
    def __init__(self) -> None:
        super().__init__("Hex", Hex, Options, size=11, board=_Board)

    def read_game(self, number: int, game: sgf.ParsedGame) -> Transcript:
        """The names and the result go by the colours with which the players ended."""
        moves = [(side, node) for node in game.nodes for side in "BW" if side in node.properties]
        for (side, node), (following, _) in pairwise(moves):
            if side == following and node.value(side).lower() in SWAPS:  # as Benzene's programs write it
                node.properties[side] = ["swap-sides"]
        setup = next((node for node in game.nodes if node.properties.keys() & {"AB", "AW"}), None)
        if setup and moves:
            setup.properties["PL"] = [moves[0][0]]
        if setup:
            exchanged = _white_began(setup)
        else:
            exchanged = any(side == "W" and not node.value(side).isalpha() for side, node in moves[:1])
        if exchanged != any(node.value(side).lower() == "swap-sides" for side, node in moves):
            _exchange_players(game.root)
        return super().read_game(number, game)


def _white_began(setup: sgf.Node) -> bool:
    black, white = (len(setup.properties.get(name, ())) for name in ("AB", "AW"))
    return white > black or (white == black and setup.value("PL").upper() == "W")


def _exchange_players(root: sgf.Node) -> None:
    root.properties = {OTHER_PLAYER.get(name, name): values for name, values in root.properties.items()}
    if result := root.value("RE"):
        root.properties["RE"] = [result[0].translate(str.maketrans("BWbw", "WBwb")) + result[1:]]
