"""Each limit holds, and says so."""

import asyncio
import socket

import asyncssh
import pytest

from minigames import Decision
from minigames_host.server import search_pool
from minigames_host.server.limits import LOGIN_ATTEMPTS
from minigames_host.worker.searches import Search, SearchResult
from tests.host.server.support import ROOT, is_running
from tests.processes import eventually


@pytest.mark.parametrize(
    "flag, refusal", [("--max-connections", "server is full"), ("--max-per-address", "your address")]
)
def test_connections_are_limited(own_server, keep, flag, refusal):
    server = own_server("--open", flag, 2)
    clients = [keep(server.player("ann").lines()) for _ in range(2)]
    for client in clients:
        client.expect("Choice")
    late = server.player("bob")
    assert refusal in late.run("name")

    async def log_in_with_no_name():
        async with late.connect(username=""):
            pass

    with pytest.raises(asyncssh.DisconnectError, match=refusal):
        asyncio.run(log_in_with_no_name())
    clients[0].send("quit")
    eventually(lambda: "You are" in late.run("name"))


def test_the_times_to_log_in_and_to_sit_idle_are_limited(own_server, keep):
    server = own_server("--open", "--login-seconds", 3, "--idle-minutes", 0.04)
    silent = keep(socket.create_connection(("127.0.0.1", server.port), timeout=30))
    idle = keep(server.player("ann").screen())
    idle.wait_for("LOBBY")
    idle.wait_for("idle minutes")
    assert "\x1b[?1049l" in idle.received
    assert b"did not log in within 3 seconds" in silent.makefile("rb").read()


def test_an_empty_user_name_has_the_same_time_and_attempts_to_log_in(own_server):
    server = own_server("--login-seconds", 2)

    class Dawdler(asyncssh.SSHClient):
        async def public_key_auth_requested(self):
            await asyncio.sleep(30)

    async def log_in(**options):
        async with server.player().connect(username="", **options):
            pass

    with pytest.raises(asyncssh.DisconnectError, match="within 2 seconds"):
        asyncio.run(log_in(client_factory=Dawdler))
    with pytest.raises(asyncssh.DisconnectError, match="Too many"):
        asyncio.run(log_in(client_keys=[server.player().key for _ in range(LOGIN_ATTEMPTS + 1)]))


def test_a_flood_of_input_ends_only_its_own_session(server):
    eve = server.player("eve")
    assert "more input than this server allows" in eve.run("play pile --hot-seat", input="x" * 200_000)

    async def flood_with_requests():
        async with eve.connect() as connection:
            for _ in range(2000):
                connection.send_debug("x" * 1000)
            await asyncio.wait_for(connection.wait_closed(), 30)

    asyncio.run(flood_with_requests())
    assert "You are eve" in eve.run("name")


@pytest.mark.parametrize("size", [(60_000, 60_000), (2**32 - 1, 1), (0, 0)])
def test_any_terminal_size_is_survived(server, size):
    async def look():
        async with server.player("ann").connect() as connection:
            process = await connection.create_process(term_type="xterm", term_size=size)
            await process.stdout.readuntil(("LOBBY", "small"))
            process.stdin.write("\x03")
            return await process.wait()

    done = asyncio.run(look())
    assert done.exit_status == 0
    assert ("at most 500 columns and 200 rows" in done.stderr) == (size != (0, 0))


def test_open_invitations_are_limited(server):
    ann = server.player("ann")
    answers = [ann.run("play cards --invite anyone", input="quit\n") for _ in range(6)]
    assert ["which is the limit" in answer for answer in answers] == [False] * 5 + [True]


def test_a_client_that_stops_reading_holds_up_nobody(server, keep):
    ann, bob = server.player("ann"), server.player("bob")

    async def stall():
        async with ann.connect() as connection:
            process = await connection.create_process(
                f"play gomoku --room {ann.name} --side 2",
                term_type="xterm-256color",
                term_size=(200, 60),
                window=1 << 31,
            )
            await process.stdout.readuntil("Waiting")
            rival = keep(bob.lines(f"play gomoku --room {ann.name}"))
            await process.stdout.readuntil("thinking")
            connection._transport.pause_reading()
            connection.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            for _ in range(100):
                process.stdin.write("\x0c")  # each of these draws the whole screen again
                await asyncio.sleep(0.01)
            rival.send("h8", "say anyone there?", "resign", "y")
            rival.expect("You lose")
            connection.abort()

    asyncio.run(stall())


def test_a_session_whose_channel_is_full_stops_alone_and_goes_with_its_connection(server):
    ann, before = server.player("ann"), set(server.sessions())

    async def stall():
        async with ann.connect() as connection:
            process = await connection.create_process("play gomoku --hot-seat", window=1024)
            process.channel.pause_reading()
            process.stdin.write("moves\n" * 2000)
            [session] = await asyncio.to_thread(eventually, lambda: set(server.sessions()) - before)
            assert "You are" in (await connection.run("name")).stdout
            await asyncio.sleep(1)
            assert session.io_counters().write_chars < 500_000  # of the 2 MB that it has to say
            return session

    session = asyncio.run(stall())
    eventually(lambda: not is_running(session))


def test_hints_cannot_take_the_last_worker_from_moves(own_server, keep, tmp_path):
    plugin = tmp_path / "slow.py"
    plugin.write_text(
        "from minigames import *\nfrom tests.toys import Pile, first_move, time\n"
        "wait = lambda turn: time.sleep(600)\n"
        "GAME = Game(id='slow', title='Slow', rules=Pile, coach=Opponent(id='coach', think=first_move, prepare=wait))\n"
        "@hookimpl\ndef minigames_games():\n    return [GAME]\n"
    )
    server = own_server("--open", "--max-searches", 2, "--plugin", plugin, env={"PYTHONPATH": str(ROOT)})
    ann = server.player("ann")
    askers = [keep(ann.lines("play slow --hot-seat")) for _ in range(5)]
    for asker in askers:
        asker.expect("North> ")
        asker.send("hint")
    eventually(lambda: any("which is the limit" in asker.received for asker in askers))
    assert "First played" in server.player("bob").run("play pile --level first --side 2")
    assert not any("Hint" in asker.received for asker in askers)


def test_one_player_never_holds_every_worker_and_players_take_turns(monkeypatch):
    started = []

    class HeldWorker:
        """Each search lasts until the test ends it."""

        def __init__(self, *_, **__):
            pass

        def submit(self, request, wake):
            started.append(Search(request, wake))
            return started[-1]

    async def run():
        pool = search_pool.SearchPool(None, 2)

        def ask(player, *names):
            for name in names:
                pool.submit(
                    search_pool.Waiter(player, lambda *_: None), [name, {}, 0, [], "novice", 1], None, name
                )

        async def finish(name):
            [search] = [search for search in started if search.request.name == name]
            search.future.set_result(SearchResult(Decision(move="pass"), 0))
            await asyncio.sleep(0)

        def running():
            return {search.request.name for search in started if not search.done}

        ask(1, "a1", "a2", "a3", "a4")
        assert running() == {"a1"}
        ask(2, "b1", "b2", "b3")
        ask(3, "c1")
        assert running() == {"a1", "b1"}
        for done, then in (("a1", {"b1", "c1"}), ("c1", {"b1", "a2"}), ("a2", {"b1", "a3"})):
            await finish(done)
            assert running() == then
        ask(3, "a4")  # the computer's move in a game that two players share
        await finish("b1")
        assert running() == {"a3", "a4"}

    monkeypatch.setattr(search_pool, "Worker", HeldWorker)
    asyncio.run(run())


def test_a_plugin_that_hangs_stops_one_player(own_server, keep, tmp_path):
    plugin = tmp_path / "stuck.py"
    plugin.write_text(
        "from minigames import *\nfrom tests.toys import Pile\n"
        "class Stuck(Pile):\n    def play(self, state, move):\n        sum(range(1 << 60))\n"
        "@hookimpl\ndef minigames_games():\n    return [Game(id='stuck', title='Stuck', rules=Stuck)]\n"
    )
    server = own_server("--open", "--plugin", plugin, env={"PYTHONPATH": str(ROOT)})
    stuck = keep(server.player("ann").lines("play stuck --hot-seat"))
    stuck.expect("North> ")
    [process] = server.sessions()
    stuck.send("take 1")
    assert "You win" in server.player("bob").run("play pile -o stones=1", input="take 1\n")
    stuck.process.kill()
    eventually(lambda: not is_running(process))


def test_a_connection_carries_only_a_few_sessions(server):
    async def open_many():
        async with server.player("ann").connect() as connection:
            with pytest.raises(asyncssh.ChannelOpenError, match="Too many"):
                for _ in range(5):
                    await connection.create_process()

    asyncio.run(open_many())


def test_a_player_cannot_fill_the_store_with_copies(own_server):
    server = own_server("--open", "--quota-mb", "0.02")
    ann, bob = server.player("ann"), server.player("bob")
    shown = ann.run("play pile --hot-seat", input="take 1\n" + "resign\ny\nundo\n" * 40)
    assert "0.02 MB that this server allows each player" in shown
    with server.store(ann) as store:
        assert 10 < len(store.games.recent_ids()) < 25
    assert "allows each player" in ann.run("play pile") and "10 stones" in bob.run("play pile")


def test_a_busy_server_refuses_newcomers_but_not_those_who_are_expected(own_server, keep):
    server = own_server("--open", "--max-load", "0.001")
    ann, bob, organiser = (server.player(name) for name in ("ann", "bob", "organiser"))
    organiser.run("tournament create pile --name Cup")
    screen = keep(ann.screen())
    screen.wait_for("LOBBY")

    def is_refused():
        screen.press(*["down"] * 10)  # drawing is the load
        return "too busy" in bob.run("name")

    eventually(is_refused)
    for player in (ann, organiser):
        assert player.run("name") == f"You are {player.name}.\n"
