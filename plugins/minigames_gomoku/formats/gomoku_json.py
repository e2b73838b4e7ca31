"""Import and export of the JSON that `gomoku-httpd` speaks."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

from attrs import asdict

from minigames import Outcome, Transcript, structure

from ..levels import LEVELS
from ..options import Options
from ..rules import STONES
from .document import MAX_DEPTH, Document, row_and_column
from .reading import whole_text

TEXT_FIELDS = ("name", "description", "explanation")
RADIUS = 2
"""What every level searches with."""


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    if skip:
        return
    game = Document.parse(whole_text(file))
    stated = game.header.winner
    if "none" not in (stated, game.winner) and stated != game.winner:
        raise ValueError(f'winner is "{stated}", but the moves give "{game.winner}"')
    computers = tuple(seat for seat, player in enumerate(game.players) if player.player == "AI")
    yield Transcript(
        moves=tuple(move.point for move in game.moves),
        options=asdict(game.options),
        computers=computers,
        outcome=_outcome(stated),
        tags={
            **{f"{STONES[seat]} depth": str(game.players[seat].depth) for seat in computers},
            "radius": str(game.header.radius),
            **{name: game.rest[name] for name in TEXT_FIELDS if isinstance(game.rest.get(name), str)},
        },
    )


def _outcome(winner: str) -> Outcome | None:
    if winner == "none":
        return None
    return (
        Outcome.draw("as recorded") if winner == "draw" else Outcome.win(STONES.index(winner), "as recorded")
    )


def write(transcript: Transcript) -> str:
    options, tags = structure(transcript.options, Options), transcript.tags
    if options.size not in (15, 19):
        raise ValueError(f"this JSON holds boards of 15 or 19, not {options.size}: export the game as psq")
    data = Document.from_json(
        {
            **{side: _player(transcript, seat) for seat, side in enumerate(STONES)},
            "board_size": options.size,
            "radius": _number(tags.get("radius", ""), RADIUS),
            **({"game_type": "freestyle"} if options.rule == "freestyle" else {}),
            **{name: tags[name] for name in TEXT_FIELDS if name in tags},
            "moves": [
                {STONES[ply % 2]: row_and_column(move, options.size)}
                for ply, move in enumerate(transcript.moves)
            ],
        }
    ).to_json()
    if transcript.outcome:  # perhaps by resignation, which the moves do not show
        first, second = transcript.outcome.payoffs
        data["winner"] = "draw" if first == second else STONES[second > first]
    return "{\n" + ",\n".join(f'  "{key}": {_layout(value)}' for key, value in data.items()) + "\n}\n"


def _player(transcript: Transcript, seat: int) -> dict[str, Any]:
    if seat not in transcript.computers:
        return {"player": "human"}
    depths = {level.id: level.opponent.budget.depth for level in LEVELS if level.opponent}
    name = transcript.players[seat].removeprefix("minigames ") if seat < len(transcript.players) else ""
    depth = _number(transcript.tags.get(f"{STONES[seat]} depth", ""), depths.get(name) or MAX_DEPTH)
    return {"player": "AI", "depth": depth}


def _number(tag: str, default: int) -> int:
    return int(tag) if tag in set("123456789") else default


def _layout(value: object) -> str:
    """One line for each move, and for each row of the board."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
    return json.dumps(value)
