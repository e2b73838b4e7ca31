"""How to play, under each rule set."""

from .variants import LASKER, NINE, TWELVE, Variant

_GOAL = "Leave the other side with two men, or with no move. Each time that you get three men on a line, you take one."
_BEGINNINGS = {
    NINE: "Take turns to place nine men each, then to slide one along a line to the next point.",
    LASKER: "You have ten men each. On your turn, either place a man or slide one along a line to the next point.",
    TWELVE: "Take turns to place twelve men each, then to slide one along a line to the next point. "
    "The diagonals are lines too.",
}
_MILLS = (
    "Three of your men on one line are a mill. Closing a mill takes one opposing man, though not from a mill "
    "while another is left. Slide a man out of a mill and back to close it again."
)
_ENDINGS = (
    "A side with three men left, and none in hand, may fly to any empty point, unless flying is off. "
    "The same position three times is a draw, and so are "
    "fifty moves each with no man placed or taken."
)
_FULL_BOARD = " A board that fills with no capture is a draw too."
_TYPING = (
    "Moves are typed as d2, d2-d3 or, to take the man on a1, d2-d3xa1. The man to take may also be typed on a "
    "line of its own, and several moves may be pasted at once."
)


def help_for(variant: Variant) -> str:
    endings = _ENDINGS + _FULL_BOARD if variant == TWELVE else _ENDINGS
    return "\n\n".join([_GOAL, _BEGINNINGS[variant], _MILLS, endings, _TYPING])
