"""How to play, under each set of options."""

from .options import Options

_GOALS = {
    "freestyle": "Take turns to place a stone on any empty point. Five in a row wins: across, down or on a diagonal.",
    "exact": "Take turns to place a stone on any empty point. Exactly five in a row wins: across, down or on a "
    "diagonal. Six or more is no win.",
    "renju": """\
Take turns to place a stone, Black first. Black wins with exactly five in a row, and White with five or more.

Black may not make six or more in a row, two fours or two open threes with one stone, unless it also makes five. \
Those points are marked. A three is open only if Black could legally make an open four of it.""",
}
_TACTICS = (
    "Three in a row with both ends open must be blocked at once. To win, make two threats with one stone."
)
_RENJU_TACTICS = (
    "Black wins by making a four and an open three at once. "
    "White can also win with a four that Black could block only on a forbidden point."
)
_SWAP2 = (
    "Swap2: the first player places a black, a white and a black stone. The second takes either colour, or places "
    "one more stone of each and lets the first choose. White then moves. To choose, type black or white."
)
_TYPING = "A point is typed as its column and row: h8 is the centre."


def help_for(options: Options) -> str:
    opening = [_SWAP2] if options.opening == "swap2" else []
    tactics = _RENJU_TACTICS if options.rule == "renju" else _TACTICS
    return "\n\n".join([_GOALS[options.rule], *opening, tactics, _TYPING])
