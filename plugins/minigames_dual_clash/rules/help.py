"""The rules in words, for the options in force."""

from minigames import join_words

from ..board import LINE_BONUS
from .axes import has_gray
from .compensation import compensation
from .options import Options
from .scoring import CLAIMING_POINTS, CORNER_POINTS, GRAYING_POINTS, PLACEMENT_POINTS

_REACH = {"orthogonal4": "beside it", "orthogonal_plus_diagonal8": "around it"}
_NEIGHBOURS = {
    "orthogonal4": "the 4 cells beside it",
    "orthogonal_plus_diagonal8": "the 8 cells around it, diagonals too",
}


def rationed_moves(options: Options, ending: str = "s") -> str:
    """Such as `blows, drops or bombs`."""
    kinds = ["blow"]
    if has_gray(options.resolution):
        kinds.append("drop")
    if options.bombs:
        kinds.append("bomb")
    return join_words([kind + ending for kind in kinds], "or")


def ration_in_words(options: Options) -> str:
    """Such as `one blow, drop or bomb`, or `2 blows or bombs`."""
    if options.ration == 1:
        return f"one {rationed_moves(options, '')}"
    return f"{options.ration} {rationed_moves(options)}"


def _compensation_in_words(options: Options) -> str:
    amounts = join_words(map(str, compensation(options)[1:]))
    if options.players == 2:
        return f"the other player adds {amounts} to their score"
    return f"the players who would have moved next add {amounts} to their scores, in turn"


def in_brief(options: Options) -> str:
    """What a newcomer needs for a first move."""
    claim = f"Claim a cell: rivals {_REACH[options.adjacency]} turn"
    line = f"A full line adds {LINE_BONUS}."
    if has_gray(options.resolution):
        aim = "Most cells wins." if options.tie_break else "Outscore rivals and grays."
        return f"{claim} gray, grays turn yours.\n{aim} {line}"
    return f"{claim} yours.\nMost cells wins. {line}"


def how_to_play(options: Options) -> str:
    """All the rules, in paragraphs. Those that these options turn off go unmentioned."""
    gray = has_gray(options.resolution)
    infection = "a rival's turns gray, and a gray one becomes yours" if gray else "a rival's becomes yours"
    choices = ["claim an empty cell", "blow up one of your own"]
    choices += ["drop the grays"] * gray + ["use a bomb"] * options.bombs
    paragraphs = [
        f"The game ends when the board is full or the turns run out. You score 1 a cell, and {LINE_BONUS} "
        f"for each full row or column. {_who_wins(options)}",
        f"On your turn, {join_words(choices, 'or')}.",
        f"A claim infects {_NEIGHBOURS[options.adjacency]}: {infection}. A cell with no empty neighbour is "
        "safe from that, though never from an explosion.",
    ]
    if options.compensation:
        paragraphs.append(f"Whoever moves last has an edge, so at the end {_compensation_in_words(options)}.")
    if options.ration:
        paragraphs.append(
            f"Each player has a ration of {ration_in_words(options)} for the whole game. It is worth most "
            "near the end, where it can change who fills the last cell."
        )
    paragraphs.append(
        "Instead of claiming, you may pick a cell of your own to blow it up, with the 4 cells next to it "
        "(type blow c4)."
    )
    if gray:
        paragraphs.append("Or pick a gray cell to drop every gray cell off the board (type drop).")
    if options.bombs:
        again = "" if options.ration == 1 else " and then one turn in ten"
        paragraphs.append(
            f"Or press x to plant a bomb next to a rival (type bomb c4), from your second turn{again}. "
            "Pick it later, while a rival is next to it, to empty its row and column as far as "
            "the first wall (type detonate c4). Bombs go off by themselves when the board fills."
        )
    if options.gravity:
        paragraphs.append("After an explosion cells fall. Walls and bombs stay put, and hold others up.")
    paragraphs.append(
        "On the board, (brackets) show what a move would change, and x what it would empty. "
        "<Angles> mark the last move, and + what it emptied. # is a wall"
        f"{', and a capital R, B, Y or G a bomb' if options.bombs else ''}."
    )
    return "\n\n".join(paragraphs)


def _who_wins(options: Options) -> str:
    gray = has_gray(options.resolution)
    if not options.tie_break:
        condition = ", if it also exceeds the number of gray cells" if gray else ""
        return f"The highest score wins{condition}. Move points decide nothing."
    infections = f", {GRAYING_POINTS} for each cell turned gray, {CLAIMING_POINTS} for each gray claimed"
    return (
        f"The highest score wins, and move points settle a tie: {PLACEMENT_POINTS} for a claim"
        f"{infections if gray else ''}, and {CORNER_POINTS} more for a corner."
    )
