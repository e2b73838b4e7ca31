"""A server or a session that stops, or is killed, loses nothing."""

import asyncio
import random
import time

import psutil
import pytest

from tests.host.server.crashes import VICTIMS, crash_once
from tests.processes import eventually


def test_no_move_that_was_shown_is_lost_and_no_process_is_left(own_server):
    server, chance = own_server("--open"), random.Random(1)
    assert all(crash_once(server, chance, victim) for victim in VICTIMS)


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_the_time_that_the_server_is_down_is_charged_to_nobody(own_server, table, keep, how):
    server = own_server("--open")
    ann, bob, cat = server.player("ann"), server.player("bob"), server.player("cat")
    id, north, east = table("pile --clock 1+0", ann, bob)
    before_move = time.time()
    north.send("take 1")
    east.expect("East> ")
    time.sleep(2.5)
    getattr(server.process, how)()
    server.process.wait()
    longest = time.time() - before_move
    if how == "terminate":
        east.expect("The server is stopping")
    time.sleep(1)
    server.start()
    assert "Nobody else is here" in cat.run()
    cat.run(f"watch {id}", input="quit\n")
    with server.store(bob) as store:
        elapsed, started = store.games.load(id).state.stopwatch
        assert started is None and 0 < elapsed <= longest
        east = keep(bob.lines("resume"))
        east.expect("East> ")
        assert store.games.load(id).state.stopwatch.started is None
        north = keep(ann.lines(f"play pile --room {ann.name}"))
        eventually(lambda: store.games.load(id).state.stopwatch.started)
    east.send("take 2")
    north.expect("7 stones")


def test_a_killed_session_leaves_its_terminal_in_order(server, keep):
    before = set(server.sessions())
    screen = keep(server.player("ann").screen())
    screen.wait_for("LOBBY")
    [session] = set(server.sessions()) - before
    session.kill()
    screen.wait_for("connect again")
    assert screen.wait_for_exit() == 1
    assert "\x1b[?1049l" in screen.received and "\x1b[?1003l" in screen.received


def test_clients_that_hang_up_at_once_leave_nothing_behind_and_reach_no_other_session(own_server):
    server, chance = own_server("--open"), random.Random(2)
    process = psutil.Process(server.process.pid)
    descriptors = process.num_fds()
    server.fork_server().kill()  # so that the sessions queue up while another starts

    async def visit(player, stays):
        async with player.connect() as connection:
            session = await connection.create_process("name", term_type=chance.choice([None, "xterm"]))
            if stays:
                assert (await session.wait()).stdout.strip() == f"You are {player.name}."
            else:
                await asyncio.sleep(chance.uniform(0, 0.1))
                connection.abort()

    async def crowd():
        visits = []
        for number in range(24):
            visits.append(asyncio.create_task(visit(server.player("ann"), stays=number % 2)))
            await asyncio.sleep(0.02)
        await asyncio.gather(*visits)

    asyncio.run(crowd())
    eventually(lambda: not server.sessions() and process.num_fds() <= descriptors + 1)
    assert "connected" not in server.operate("players") and "Traceback" not in server.output
