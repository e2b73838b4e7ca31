"""Playing while the kernels are being compiled."""

import fcntl
import json

import pytest

from minigames_host.config.paths import BUILD_LOCK

pytestmark = pytest.mark.cold_start


@pytest.fixture
def build(tmp_path, install):
    """A build that is under way. Its lock is moved, so that other tests do not see it."""
    path = tmp_path / BUILD_LOCK.name
    install(
        "moved",
        f"""
        from pathlib import Path
        from minigames_host.plugins import kernels

        kernels.BUILD_LOCK = Path({str(path)!r})

        def report(turn):
            from minigames_gomoku.ai.kernel import search

            kind = "interpreted" if search.__file__.endswith(".py") else "compiled"
            yield Decision(move=turn.rules.moves(turn.state)[0], summary=f"ran {{kind}}")

        @hookimpl
        def minigames_opponents(game):
            return [Opponent(id="reporter", think=report)]
        """,
    )
    with path.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock


def test_the_shell_plays_interpreted_during_a_build_and_compiled_after_it(shell, build):
    with shell("play", "gomoku", "--level", "reporter") as terminal:
        terminal.wait_for("The engines are being compiled")
        terminal.type("h8\n")
        terminal.wait_for("ran interpreted")
        build.close()
        terminal.wait_for("The engines are compiled")
        terminal.type("h9\n")
        terminal.wait_for("ran compiled")


def test_every_game_answers_during_a_build(minigames, build):
    assert minigames("plugins").count("it is being compiled") == 4
    games = ("gomoku", "chess", "dual-clash")
    requests = "".join(json.dumps({"game": game, "level": "novice"}) + "\n" for game in games)
    replies = map(json.loads, minigames("query", input=requests).splitlines())
    assert [reply["move"] in reply["legal"] for reply in replies] == [True] * len(games)
