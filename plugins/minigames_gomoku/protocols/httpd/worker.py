"""A search process: a job and its answer are each one line of JSON. It ends when its input does."""

import gc
import json
import signal
import sys
import time
import traceback
from collections.abc import Mapping
from typing import Any

from minigames import Budget, Note, Turn

from ...formats.document import row_and_column
from ...rules.options import Options
from ...rules.rules import Board, Gomoku
from ..standalone import decide, fresh_seed, warm_up


def search(job: Mapping[str, Any]) -> dict[str, Any]:
    """The AI's move, the figures that every reply gives it, and its scoring report."""
    options = Options(**job["options"])
    turn = Turn(
        rules=Gomoku(options),
        state=Board(size=options.size, points=job["points"], to_move=job["to_move"]),
        opponent="master",
        budget=Budget(depth=job["depth"], seconds=job["seconds"]),
        seed=fresh_seed(),
    )
    decision = decide(turn, job["radius"])
    milliseconds = round((time.monotonic() - turn.started) * 1000, 3)
    totals = next((note.data for note in decision.notes if note.label == "report"), {})
    steps = [_step(note, options.size) for note in decision.notes if note.label != "report"]
    return {
        "move": decision.move,
        "figures": {
            "moves_evaluated": sum(step["evaluated_moves"] for step in steps),
            "score": steps[-1]["score"],
            "time_ms": milliseconds,
        },
        "report": {
            "offensive_max_score": round(totals.get("offensive_max_score", 0)),
            "defensive_max_score": round(totals.get("defensive_max_score", 0)),
            "think_time_ms": milliseconds,
            "scoring": steps,
        },
    }


def _step(note: Note, size: int) -> dict[str, Any]:
    step = {
        "player": note.data["player"],
        "evaluator": note.label,
        "evaluated_moves": note.data["evaluated_moves"],
        "score": round(note.score or 0),
        "time_ms": round(note.data["time_ms"], 3),
    }
    if note.decisive:
        step["decisive"] = True
        if note.label in ("have_win", "have_vct"):
            step[note.label] = True
        if note.label == "have_vct":  # the C daemon lists the attacker's moves alone
            step["vct_sequence"] = [row_and_column(move, size) for move in note.line[::2]]
    return step


def main() -> None:
    # A service manager signals every process of the service, but the search in hand must finish.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    for size in (15, 19):
        warm_up(size)
    gc.freeze()  # what has been loaded stays, so collections need not look through it
    print("ready", flush=True)
    for line in sys.stdin:
        try:
            answer = search(json.loads(line))
        except Exception:
            answer = {"traceback": traceback.format_exc()}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
