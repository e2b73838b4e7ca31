"""What the daemon answers, over real sockets."""

import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minigames_gomoku.protocols.httpd.app import format_uptime
from tests.plugins.gomoku.protocols.support import (
    FIVE,
    FOUR_EACH,
    QUICK,
    SIX,
    Daemon,
    ask,
    damaged_games,
    game,
    last_cell,
    lettered,
    picture,
    sample,
)

MEGABYTE = 1 << 20


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("daemon") / "log", "-r", "-t", "1") as running:
        yield running
        assert "Traceback" not in running.log.read_text()


def test_health_and_readiness(daemon):
    status, health = daemon.get("/health?from=test")
    assert (status, health["status"], sorted(health)) == (200, "ok", ["status", "uptime", "version"])
    assert daemon.get("/ready") == (200, {"status": "ready"})
    assert daemon.agent() == "ready\n"


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0s"), (61, "1m 1s"), (3605, "1h 0m 5s"), (2 * 86400, "2d 0h 0m 0s")]
)
def test_uptime(seconds, text):
    assert format_uptime(seconds) == text


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "/", 404), ("GET", "/health/", 404), ("GET", "/gomoku/play", 405), ("POST", "/ready", 405)],
)
def test_other_routes_get_json_errors(daemon, method, path, status):
    got, reply, headers = ask(daemon.port, method, path)
    assert (got, list(reply), headers["Access-Control-Allow-Origin"]) == (status, ["error"], "*")


def test_a_browser_may_post(daemon):
    status, _, headers = ask(daemon.port, "OPTIONS", "/gomoku/play")
    assert (status, headers["Access-Control-Allow-Headers"]) == (204, "Content-Type")


def test_a_whole_game_as_the_c_client_plays_it(daemon):
    state = game(radius=2, timeout="none", winner="none", board_state=[])
    state["O"]["depth"] = 1
    for count in range(1, 226):
        state = daemon.play(state)
        row, column = last_cell(state)
        assert len(state["moves"]) == count
        assert state["board_state"][row].split()[column] == "OX"[count % 2]
        assert [ply for ply, move in enumerate(state["moves"]) if "scoring" in move] == [count - 1]
        # That client finds the result by looking for these words anywhere after "winner".
        after = json.dumps(state).partition('"winner"')[2]
        assert next((word for word in ("X", "O", "draw") if f'"{word}"' in after), "none") == state["winner"]
        if state["winner"] != "none":
            break
    assert state["winner"] != "none"
    assert state["X"]["time_ms"] == pytest.approx(sum(move["time_ms"] for move in state["moves"][::2]))
    assert daemon.play(state) == state


def test_the_sample_goes_on_from_any_earlier_move(daemon):
    data = sample()
    reply = daemon.play(data | {"moves": data["moves"][:3]})
    assert (reply["moves"][:3], len(reply["moves"]), reply["winner"]) == (data["moves"][:3], 4, "none")


def test_a_win_is_taken_and_reported(daemon):
    reply = daemon.play(game(FOUR_EACH))
    move = reply["moves"][-1]
    assert (reply["winner"], move["winner"]) == ("X", True)
    assert last_cell(reply) in ([7, 2], [7, 7])
    assert [(step["evaluator"], step["have_win"]) for step in move["scoring"]] == [("have_win", True)]


def test_a_forced_win_lists_the_winners_moves(daemon):
    reply = daemon.play(game([[7, 3], [0, 0], [7, 4], [0, 5], [7, 5], [14, 0]]))
    step = reply["moves"][-1]["scoring"][-1]
    assert (step["evaluator"], step["have_vct"], step["decisive"]) == ("have_vct", True, True)
    assert step["vct_sequence"][0] == last_cell(reply)
    assert [row for row, _ in step["vct_sequence"]] == [7, 7]


def test_six_wins_only_in_freestyle(daemon):
    assert daemon.play(game(SIX))["winner"] == "none"
    assert daemon.play(game(SIX[:-1]))["winner"] == "none"
    reply = daemon.play(game(SIX[:-1], game_type="freestyle"))
    assert (reply["winner"], reply["game_type"]) == ("X", "freestyle")


def test_a_five_made_by_the_client_is_announced(daemon):
    reply = daemon.play(game(FIVE, winner="none"))
    assert (reply["winner"], len(reply["moves"])) == ("X", len(FIVE))


def test_the_web_clients_request_is_answered_in_its_own_form(daemon):
    request = {
        "X": {"player": "human", "depth": 0, "time_ms": 0},
        "O": {"player": "ai", "depth": 9},
        "radius": 7,
        "timeout": "30",
        "undo": "on",
        "moves": [
            {"X (human)": "E1", "queue_wait_ms": 12.5, "time_ms": 900},
            {"O (AI)": "D1", "moves_searched": 40},
            *({"X (human)": "F1"}, {"O (AI)": "A19"}, {"X (human)": "G1"}, {"O (AI)": "T19"}),
            {"X (human)": "H1"},
        ],
    }
    reply = daemon.play(request)
    assert last_cell(reply) == "J1"
    assert reply["moves"][:2] == [request["moves"][0], {"O (AI)": "D1", "moves_evaluated": 40}]
    assert (reply["X"], reply["O"]["depth"]) == ({"player": "human", "time_ms": 900}, 6)
    assert [reply[key] for key in ("board_size", "radius", "timeout", "undo")] == [19, 4, 30, "on"]


@pytest.mark.parametrize("first_row", [0, 1])
def test_rows_are_counted_as_the_request_counts_them(daemon, first_row):
    cells = [[row + 2, column] for row, column in FOUR_EACH]
    reply = daemon.play(game(lettered(cells, first_row), board_state=picture(cells[:-1])))
    wins = [[9, 2], [9, 7]]
    win = wins[lettered(wins, first_row).index(last_cell(reply))]
    assert reply["board_state"] == picture([*cells, win])


@pytest.mark.parametrize("number", [0, -3])
def test_what_the_c_daemon_forgives_is_read_as_it_reads_it(daemon, number):
    request = game(depth=number, radius=number, game_type="renju")
    del request["moves"]
    reply = daemon.play(request)
    assert (reply["X"]["depth"], reply["radius"], reply["game_type"], len(reply["moves"])) == (
        6,
        1,
        "renju",
        1,
    )
    assert "notice" not in reply


@pytest.mark.parametrize(("cells", "winner"), [(SIX, "none"), ([], "none"), (FIVE, "X")])
def test_a_reply_says_that_an_unknown_game_type_was_played_as_standard(daemon, cells, winner):
    reply = daemon.play(game(cells, game_type="caro"))
    assert (reply["winner"], "'caro' was read as standard" in reply["notice"]) == (winner, True)


@pytest.mark.parametrize("size", [15, 19])
def test_renju_is_played_with_its_forbidden_points(daemon, size):
    # X could make two fours on [7, 7], which wins under any other rule.
    cells = [
        [7, 4],
        [7, 3],
        [7, 5],
        [11, 7],
        [7, 6],
        [0, 0],
        [8, 7],
        [0, 14],
        [9, 7],
        [14, 0],
        [10, 7],
        [14, 14],
    ]
    assert last_cell(daemon.play(game(cells, board_size=size))) == [7, 7]
    assert last_cell(daemon.play(game(cells, board_size=size, game_type="renju"))) != [7, 7]
    assert daemon.play(game([*cells, [7, 7]], board_size=size, game_type="renju"))["winner"] == "O"
    status, reply = daemon.post(game([*cells, [7, 7], [1, 1]], board_size=size, game_type="renju"))
    assert status == 400 and "(move 13) at [7, 7] is forbidden" in reply["error"]


@pytest.mark.parametrize(("fields", "kind"), [({}, list), ({"undo": True, "undo_limit": 3}, str)])
def test_the_first_move_follows_the_clients_version(daemon, fields, kind):
    reply = daemon.play(game(**fields))
    assert isinstance(last_cell(reply), kind)
    assert fields.items() <= reply.items()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"", "the body is empty"),
        (b"{", "not valid JSON"),
        (b"\xff\xfe\xfa", "not valid JSON"),
        (b"[" * 500_000, "nested more than"),
        (game(X={"player": "human"}), 'X is to move, but X.player is "human"'),
        (game(radius="2"), "radius must be a whole number"),
        (game([[7, 7], [7, 7]]), "moves[1] (move 2) at [7, 7] is on a point that is already taken"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_400_and_the_cause(daemon, body, message):
    status, reply = daemon.post(body)
    assert status == 400
    assert message in reply["error"]


def test_a_megabyte_is_the_limit(daemon):
    body = json.dumps(game()).encode()
    assert daemon.post(body.ljust(MEGABYTE))[0] == 200
    assert daemon.post(body.ljust(MEGABYTE + 1)) == (413, {"error": "the body is over 1048576 bytes (1 MB)"})
    assert daemon.post(iter([body, b" " * MEGABYTE]))[0] == 413  # in chunks, with no length
    assert (
        ask(daemon.port, "POST", "/gomoku/play", body.ljust(8 * MEGABYTE), {"Connection": "close"})[0] == 413
    )


@pytest.mark.parametrize(
    "headers",
    [{"Content-Length": str(10**12)}, {"Content-Length": str(2 * MEGABYTE), "Expect": "100-continue"}],
)
def test_a_huge_body_is_refused_unsent(daemon, headers):
    assert ask(daemon.port, "POST", "/gomoku/play", None, headers)[0] == 413


def test_a_client_that_leaves_in_mid_request_does_no_harm(daemon):
    with socket.create_connection(("127.0.0.1", daemon.port)) as connection:
        connection.sendall(b"POST /gomoku/play HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
    assert len(daemon.play(game())["moves"]) == 1


@QUICK
@given(damaged_games() | st.binary(max_size=20))
def test_any_body_gets_a_valid_reply_or_a_400(daemon, body):
    status, reply = daemon.post(body)
    if status == 200:
        daemon.play(reply | {"X": {"player": "AI", "depth": 1}, "O": {"player": "AI", "depth": 1}})
    else:
        assert (status, list(reply)) == (400, ["error"])
