"""Import and export of the JSON that `gomoku-httpd` speaks."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

from minigames import Transcript, structure
from minigames.sgf import stated_outcome

from ..ai.levels import LEVELS
from ..rules.points import STONES
from .document import MAX_DEPTH, Document, row_and_column, winner_of
from .game_info import rule_on_board
from .lettered_cells import pictured_stones
from .reading import GameText, read_games, rules_of, split_at_lines
from .seats import FOUL, OPENING, by_colour, by_seat, swap2_of

TEXT_FIELDS = ("name", "description", "explanation")
FIGURES = "move figures"
"""The tag that keeps the moves' times and scores, as a JSON object whose keys are like `0 h8`: a ply and its move."""
RADIUS = 2
"""What every level searches with."""
RESULTS = {"X": "1-0", "O": "0-1", "draw": "draw", "none": ""}


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    """Within one JSON value, an opening brace never follows a closing one, so there the next game begins."""
    games = split_at_lines(file, lambda first, last, line: last.text[-1] + line.text[0] == "}{")
    return read_games(games, skip, _read_game)


def _read_game(text: GameText) -> Transcript:
    try:
        game = Document.parse(text.text, text.line)
        _check_agreement(game)
    except ValueError as error:
        raise ValueError(f"in the game at line {text.line}: {error}") from None
    computers = tuple(seat for seat, player in enumerate(game.players) if player.player == "AI")
    tags = {
        **{f"{STONES[seat]} depth": str(game.players[seat].depth) for seat in computers},
        "radius": str(game.header.radius),
        **{name: game.rest[name] for name in TEXT_FIELDS if isinstance(game.rest.get(name), str)},
    }
    if figures := {
        f"{ply} {move.point}": move.figures for ply, move in enumerate(game.moves) if move.figures
    }:
        tags[FIGURES] = json.dumps(figures)
    notices = []
    if game.rows.evidence == "none":
        notices.append(
            "No board_state shows whether the top row is 0 or 1. It was taken for 1, as in the latest versions."
        )
    if game.notice:
        notices.append(game.notice)
    rule, changed = rule_on_board(game.header.rule, game.board.size)
    if changed or game.notice:
        tags["game_type"] = game.header.game_type
    moves = [move.point for move in game.moves]
    if game.ending.foul and not changed:
        tags[FOUL] = moves.pop()
    if isinstance(opening := game.rest.get("opening"), str):
        tags[OPENING] = opening
    transcript = Transcript(
        moves=tuple(moves),
        options={"size": game.board.size, "rule": rule},
        computers=computers,
        outcome=game.ending.outcome or stated_outcome(RESULTS[game.header.winner]),
        tags=tags,
        event=tags.get("name", ""),
        notices=(*notices, *changed),
        line=text.line,
        verified=True,
    )
    return by_seat(transcript)


def _check_agreement(game: Document) -> None:
    """The daemon draws the board and names the winner afresh, but a saved game must agree with itself."""
    stated = game.header.winner
    if "none" not in (stated, game.winner) and stated != game.winner:
        raise ValueError(f'winner is "{stated}", but the moves give "{game.winner}"')
    if game.rows.evidence == "contradicted":
        raise ValueError("board_state does not show these moves, whether the top row is 0 or 1")
    if not game.moves and pictured_stones(game.header.board_state):
        raise ValueError("board_state shows stones, but there are no moves")


def write(transcript: Transcript) -> str:
    transcript = by_colour(transcript)
    rules, tags, swap2 = rules_of(transcript), transcript.tags, swap2_of(transcript)
    if rules.size not in (15, 19):
        raise ValueError(f"this JSON holds boards of 15 or 19, not {rules.size}: export the game as psq")
    game_type = tags.get("game_type") if rules.rule == "exact" else rules.rule
    figures = structure(json.loads(tags.get(FIGURES, "{}")), dict[str, dict[str, Any]])
    data = Document.from_json(
        {
            **{side: _player(transcript, seat) for seat, side in enumerate(STONES)},
            "board_size": rules.size,
            "radius": _number(tags.get("radius", ""), RADIUS),
            **({"game_type": game_type} if game_type else {}),
            **({"opening": str(swap2)} if swap2 else {}),
            **{name: tags[name] for name in TEXT_FIELDS if name in tags},
            "moves": [
                {STONES[ply % 2]: row_and_column(move, rules.size), **figures.get(f"{ply} {move}", {})}
                for ply, move in enumerate(transcript.moves)
            ],
        }
    ).to_json()
    if transcript.outcome:  # perhaps by resignation, which the moves do not show
        data["winner"] = winner_of(transcript.outcome)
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
