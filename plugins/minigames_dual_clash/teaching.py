"""The rules in words, for the options in force."""

from .axes import has_gray
from .board import LINE_BONUS
from .options import Options

_REACH = {"orthogonal4": "beside it", "orthogonal_plus_diagonal8": "around it"}
_NEIGHBOURS = {
    "orthogonal4": "the 4 cells beside it",
    "orthogonal_plus_diagonal8": "the 8 cells around it, diagonals too",
}
_WAYS = {"orthogonal4": "4-way", "orthogonal_plus_diagonal8": "8-way"}


def mode_name(options: Options) -> str:
    return f"{options.resolution.replace('_', ' ').capitalize()}, {_WAYS[options.adjacency]}"


def in_brief(options: Options) -> str:
    """What a newcomer needs for a first move."""
    claim = f"Claim a cell: rivals {_REACH[options.adjacency]} turn"
    line = f"A full line adds {LINE_BONUS}."
    if has_gray(options.resolution):
        return f"{claim} gray, grays turn yours. Outnumber both. {line}"
    return f"{claim} yours. Most cells wins. {line}"


def how_to_play(options: Options) -> str:
    """All the rules, in paragraphs. Those that these options turn off go unmentioned."""
    gray = has_gray(options.resolution)
    infection = "a rival's turns gray, and a gray one becomes yours" if gray else "a rival's becomes yours"
    choices = ["claim an empty cell", "blow up one of your own"]
    choices += ["drop the grays"] * gray + ["use a bomb"] * options.bombs
    paragraphs = [
        f"On your turn, {', '.join(choices[:-1])} or {choices[-1]}.",
        f"A claim infects {_NEIGHBOURS[options.adjacency]}: {infection}. A cell with no empty neighbour is "
        "safe from that, though never from an explosion.",
        f"The game ends when the board is full or the turns run out. You score 1 a cell, and {LINE_BONUS} "
        "for each full row or column. The highest score wins"
        f"{', if it also exceeds the number of gray cells' if gray else ''}. Move points decide nothing.",
        "Instead of claiming, you may pick a cell of your own to blow it up, with the 4 cells next to it "
        "(type blow c4).",
    ]
    if gray:
        paragraphs.append("Or pick a gray cell to drop every gray cell off the board (type drop).")
    if options.bombs:
        paragraphs.append(
            "Or press x to plant a bomb next to a rival (type bomb c4), from your second turn and then one "
            "turn in ten. Pick it later, while a rival is next to it, to empty its row and column as far as "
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
