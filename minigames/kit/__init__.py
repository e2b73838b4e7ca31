"""The parts that games are made of. Each can be used alone."""

from .board_rules import BoardRules, Position
from .board_view import BoardView
from .boards import Board
from .kernel.histories import History
from .kernel.pieces import Pieces
from .kernel.regions import Region
from .looks import Look
from .shapes import chequered, concentric, hexagonal, square, track
from .symmetries import Symmetry

__all__ = [
    "Board",
    "BoardRules",
    "BoardView",
    "History",
    "Look",
    "Pieces",
    "Position",
    "Region",
    "Symmetry",
    "chequered",
    "concentric",
    "hexagonal",
    "square",
    "track",
]
