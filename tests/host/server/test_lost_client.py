"""A session that writes just after its client has gone has not crashed."""

import os
import subprocess
import sys

import pytest

SESSION = """
import sys
from types import SimpleNamespace

from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from minigames_host.server.player_process import _run
from minigames_host.server.wire import SessionStart
from minigames_host.storage.store import Store


def command(*_):
    print("a move", flush=True)
    raise OSError("a real fault")


Store().close()
link = SimpleNamespace(start=SessionStart(1, 1, "key", "", {}, False, 1, 10**6))
print("status", _run(Registry(Settings()), command, link), file=sys.stderr)
"""


@pytest.mark.parametrize("connect", [os.pipe, os.openpty])
@pytest.mark.parametrize("has_gone", [True, False])
def test_only_a_real_fault_is_logged(connect, has_gone):
    client, session = connect()
    if has_gone:
        os.close(client)
    done = subprocess.run([sys.executable, "-c", SESSION], stdout=session, stderr=subprocess.PIPE, text=True)
    for end in [session] if has_gone else [session, client]:
        os.close(end)
    assert "status 1" in done.stderr
    assert ("Something went wrong" in done.stderr) != has_gone
