"""Random keys, commands and bytes from a remote player harm neither the server nor anyone's game."""

import socket
from contextlib import suppress
from random import Random

import pytest

from minigames_host.commands.remote import remote
from tests.fuzzing.web import rough_browser
from tests.monkey import shake
from tests.screens import shake_remote

WORDS = [
    *[
        "chess",
        "pile",
        "whist",
        "1",
        "0",
        "-1",
        "9" * 30,
        "novice",
        "5+3",
        "size=99",
        "position=8/8",
        "=",
        "",
    ],
    *[
        "--room",
        "--with",
        "--level",
        "--seats",
        "--clock",
        "--preset",
        "-o",
        "--all",
        "--format",
        "--search",
        "--",
    ],
    *["'", "''", '"a b"', "%s", "{0}", "\\", "../..", "\x1b[31m", "é漢", "\u202e", "' OR 1=1 --", "x" * 300],
]
LINES = [
    "say hello",
    "mute",
    "draw",
    "accept",
    "decline",
    "undo",
    "premove",
    "chat",
    "hint",
    "moves",
    "take 1",
    "?",
]


def test_random_keys_in_the_lobby_break_nothing(server):
    shake(server.player("monkey").screen, seed=1, events=300)


def test_a_broken_browser_and_random_keys_in_tournaments_and_chat_break_nothing(own_server):
    server = own_server("--open", "--public-pages", web=True)
    assert {101, 200, 400, 404} <= set(rough_browser(server, range(32)))
    for seed, screen in enumerate(["open tournament", "new tournament", "talk"]):
        shake_remote(server, screen, seed, events=10)


def test_random_keys_at_a_table_leave_the_other_players_session_running(server, keep):
    first, second = server.player("calm"), server.player("monkey")
    calm = keep(first.lines(f"play gomoku --room {first.name}"))
    calm.expect("Waiting for players")
    commands = iter([f"play gomoku --room {first.name}"])
    shake(lambda: second.screen(next(commands, "")), seed=2, events=200)
    assert calm.process.poll() is None and "went wrong" not in calm.received


@pytest.mark.parametrize("seed", range(2))
def test_random_commands_get_an_answer_or_a_refusal(server, seed):
    chance, player = Random(seed), server.player("fuzz")
    for _ in range(15):
        command = [chance.choice(sorted(remote.commands)), *chance.choices(WORDS, k=chance.randrange(4))]
        typed = "".join(f"{chance.choice(LINES)} {chance.choice(WORDS)}\n" for _ in range(5))
        assert "\x1b" not in player.run(" ".join(command), input=typed)
        assert player.status in (0, 1, 2), command


def test_bytes_that_are_not_ssh_cost_only_their_connection(own_server):
    server, chance = own_server("--open"), Random(0)
    for greeting in (b"", b"SSH-2.0-fuzz\r\n") * 3:
        with (
            socket.create_connection(("127.0.0.1", server.port), timeout=30) as client,
            suppress(ConnectionError),
        ):
            client.sendall(greeting + chance.randbytes(5000))
            client.shutdown(socket.SHUT_WR)
            while client.recv(4096):
                pass
    assert "Usage" in server.player("after").run("--help")
    assert "Traceback" not in server.output
