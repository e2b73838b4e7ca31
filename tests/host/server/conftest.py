import shutil
from contextlib import ExitStack

import pytest

from tests.host.server.support import TOYS, WHIST, Server

PLUGINS = ("--plugin", TOYS, "--plugin", WHIST)


@pytest.fixture(autouse=True)
def _openssh():
    if not shutil.which("ssh"):
        pytest.skip("OpenSSH's client is not installed")


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--open", *PLUGINS) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """An open server that other tests use too, each with players of its own."""
    yield shared_server
    assert "Traceback" not in shared_server.output


@pytest.fixture
def keep():
    """Closes what it is given when the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def own_server(tmp_path, keep):
    return lambda *flags, **options: keep(Server(tmp_path / "server", *PLUGINS, *flags, **options))


@pytest.fixture
def table(keep):
    """Seats some players in one room, in line mode, and returns the game's id and their clients."""

    def table(game, *players):
        clients = []
        for player in players:
            clients.append(keep(player.lines(f"play {game} --room {players[0].name}")))
            if player is not players[-1]:
                clients[-1].expect("Waiting for players")
        [id] = {int(client.expect(r", game (\d+)\.")[1]) for client in clients}
        return id, *clients

    return table
