"""Engines of Reversi, such as GRhino. They give moves and no scores."""

from collections.abc import Sequence

from minigames import Turn
from minigames.engines import GtpClient, GtpProcess
from minigames.kit import Position


class Client(GtpClient):
    def new_game(self, gtp: GtpProcess, turn: Turn[Position]) -> Sequence[str]:
        return ["boardsize 8"]
