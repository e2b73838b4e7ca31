"""The parts that games are made of. Each can be used alone."""

from .board_rules import BoardRules, Position
from .board_view import BoardView
from .boards import Board
from .cards.cards import Cards, Trick, Zone
from .cards.deck import Deck
from .cards.rules import CardRules
from .cards.view import CardView, card_names
from .dice.dice import Dice
from .dice.rules import DiceRules
from .dice.view import dice_faces
from .kernel.histories import History
from .kernel.pieces import Pieces
from .kernel.regions import Region
from .kernel.stacks import Stacks
from .looks import Look
from .rounds import Scores, score_table
from .shapes import chequered, concentric, hexagonal, square, track
from .slides import Slides
from .stacks.drawing import Stack, stack_track
from .stacks.plays import Plays
from .stacks.rules import TrackRules
from .stacks.view import TrackView
from .symmetries import Symmetry
from .tile_view import tile_grid

__all__ = [
    "Board",
    "BoardRules",
    "BoardView",
    "CardRules",
    "CardView",
    "Cards",
    "Deck",
    "Dice",
    "DiceRules",
    "History",
    "Look",
    "Pieces",
    "Plays",
    "Position",
    "Region",
    "Scores",
    "Slides",
    "Stack",
    "Stacks",
    "Symmetry",
    "TrackRules",
    "TrackView",
    "Trick",
    "Zone",
    "card_names",
    "chequered",
    "concentric",
    "dice_faces",
    "hexagonal",
    "score_table",
    "square",
    "stack_track",
    "tile_grid",
    "track",
]
