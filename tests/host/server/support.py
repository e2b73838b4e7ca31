"""A real server on loopback, and real clients for it."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import asyncssh
import psutil

from minigames.testing import Terminal
from minigames.testing.emulator import ByteStream, Screen
from minigames_host.storage.store import Store
from tests.processes import eventually

ROOT = Path(__file__).parents[3]
TOYS, WHIST = ROOT / "tests/toys.py", ROOT / "examples/whist/whist.py"


class Server:
    """`minigames serve` on a free port. It can be killed, and started again on the same store."""

    def __init__(self, home, *flags, env=None, web=False):
        self.web_port = 0 if web else None
        self.home, self.flags, self.port = Path(home), [*map(str, flags)], 0
        self.home.mkdir(parents=True, exist_ok=True)
        self.env = {**os.environ, "MINIGAMES_HOME": str(home), **(env or {})}
        self.numbers = count(1)
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        with (self.home / "output").open("w") as output:
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "minigames_host",
                    "serve",
                    "--bind",
                    str(self.port),
                    *([] if self.web_port is None else ["--web", str(self.web_port)]),
                    *self.flags,
                ],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=self.env,
            )
        eventually(lambda: self.process.poll() is not None or re.search(r"fingerprint.*\n.*\n", self.output))
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r"Listening on 127\.0\.0\.1:(\d+)", self.output)[1])
        if web := re.search(r"on port (\d+)\. Browsers open (\S+)", self.output):
            self.web_port, self.url = int(web[1]), web[2]

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    @property
    def output(self):
        return (self.home / "output").read_text()

    def assert_no_traceback(self):
        """In its own output, or in the log of its sessions."""
        log = self.home / "minigames.log"
        said = self.output + (log.read_text() if log.exists() else "")
        assert "Traceback" not in said, said[said.index("Traceback") :][:5000]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def fork_server(self):
        [found] = [
            child for child in psutil.Process(self.process.pid).children() if "remote" in str(child.cmdline())
        ]
        return found

    def sessions(self):
        """The players' processes, oldest first."""
        return sorted(self.fork_server().children(), key=lambda child: (child.create_time(), child.pid))

    def operate(self, *arguments):
        command = [sys.executable, "-P", "-m", "minigames_host", *map(str, arguments)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, check=False)
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    def store(self, player):
        return Store(self.home / "minigames.db", player.name)

    def player(self, name="", *, exact=False):
        """Someone with a new key. Unless the name is `exact`, it gets a number that makes it unique."""
        number = next(self.numbers)
        return Player(self, name if exact else f"{name}{number}", self.home / f"key-{number}")


class Player:
    def __init__(self, server, name, key_file):
        self.server, self.name, self.key_file = server, name, key_file
        self.key = asyncssh.generate_private_key("ssh-ed25519")
        key_file.touch(0o600)
        self.key.write_private_key(key_file)
        self.public_key = self.key.export_public_key().decode().strip()

    def ssh(self, command="", *flags):
        """OpenSSH's arguments, with none of the user's own keys or settings."""
        options = [
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "LogLevel=INFO",
            "EscapeChar=none",
        ]
        return [
            *("-F", "/dev/null", "-i", str(self.key_file), "-p", str(self.server.port), "-l", self.name),
            *(f"-o{option}" for option in options),
            *flags,
            "127.0.0.1",
            *(["--", command] if command else []),
        ]

    def run(self, command="", *flags, input=""):
        """Everything that a command prints. The exit status is left in `status`."""
        done = subprocess.run(
            ["ssh", *self.ssh(command, "-T", *flags)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        self.status, text = (
            done.returncode,
            done.stdout + re.sub(r"Warning: Permanently.*\n", "", done.stderr),
        )
        assert "Traceback" not in text and "went wrong" not in text, text
        return text

    def lines(self, command="", *flags):
        return LineClient(["ssh", *self.ssh(command, "-T", *flags)])

    def screen(self, command="", *flags, **options):
        return ScreenClient(*self.ssh(command, "-t", *flags), **options)

    def connect(self, **options):
        """A connection by asyncssh's client."""
        settings = {"username": self.name, "client_keys": [self.key], "agent_path": None, "config": None}
        return asyncssh.connect("127.0.0.1", self.server.port, known_hosts=None, **settings | options)


class ScreenClient(Terminal):
    _PROGRAM = ("ssh",)

    @property
    def received(self):
        return self._output.decode(errors="replace")

    @property
    def frames(self):
        """Every whole picture that was shown. Each is drawn from the top down, and ends when the cursor goes up."""
        self._settle()
        screen, frames = Screen(self._screen.columns, self._screen.lines), []
        stream = ByteStream(screen)
        for drawing in re.findall(rb"(?s).*?\x1b\[\d*A", bytes(self._output)):
            stream.feed(drawing)
            frames.append("\n".join(screen.display))
        return frames


class LineClient:
    def __init__(self, command):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0
        )
        self._bytes, self._matched = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with ExitStack() as stack, suppress(BrokenPipeError):
            stack.enter_context(self.process)
            self.process.kill()

    @property
    def received(self):
        while self._read(0):
            pass
        return self._bytes.decode(errors="replace")

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def expect(self, pattern, timeout=30):
        """Wait for a regular expression to match what has come since the last match."""
        deadline = time.monotonic() + timeout
        while not (found := re.compile(pattern).search(self._bytes.decode(errors="replace"), self._matched)):
            assert self._read(deadline - time.monotonic()), (
                f"no {pattern!r} in:\n{self.received[self._matched :]}"
            )
        self._matched = found.end()
        return found

    def _read(self, timeout):
        if not select.select([self.process.stdout], [], [], max(0, timeout))[0]:
            return False
        data = os.read(self.process.stdout.fileno(), 1 << 16)
        self._bytes += data
        return bool(data)


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
