"""Starts this project's programs from a process that has already imported them.

A start takes a quarter of a second of imports, and the tests make thousands. A warm process still has its own
id, session, streams, environment and exit status. A test of the start itself, or of which process is whose
child, is marked `cold_start`.
"""

import atexit
import gc
import importlib
import inspect
import json
import os
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from importlib.metadata import distribution
from pathlib import Path

from minigames.testing.terminal import _take_the_terminal

PACKAGES = ("minigames", "minigames_host", "minigames_chess", "minigames_gomoku", "minigames_morris")
PACKAGES += ("minigames_dual_clash", "minigames_classics")
READ_AT_START = ("LC_ALL", "LANG", "PYTHONHASHSEED", "PYTHONIOENCODING")
"""The interpreter reads these only once, so a program that changes one is started cold."""
ColdPopen = subprocess.Popen


class WarmPopen(ColdPopen):
    address = ""
    """Where the warm process listens. While this is empty, every start is cold."""
    _link = None

    def _execute_child(self, *arguments):
        given = inspect.signature(ColdPopen._execute_child).bind(self, *arguments).arguments
        program, env = (
            None if given["shell"] else _program_in(given["args"]),
            given["env"] or dict(os.environ),
        )
        if not (
            self.address
            and program
            and given["preexec_fn"] in (None, _take_the_terminal)
            and not given["pass_fds"]
            and all(env.get(name) == _AT_START.get(name) for name in READ_AT_START)
        ):
            return super()._execute_child(*arguments)
        ends = [given[name] for name in ("p2cread", "p2cwrite", "c2pread", "c2pwrite", "errread", "errwrite")]
        streams = [end if end >= 0 else number for number, end in enumerate((ends[0], ends[3], ends[5]))]
        folder, is_leader = str(given["cwd"] or os.getcwd()), given["start_new_session"]
        request = json.dumps([program, env, folder, is_leader, bool(given["preexec_fn"])], default=str)
        self._link = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._link.connect(self.address)
        socket.send_fds(self._link, [request.encode()], streams)
        self.pid, self._child_created = int(self._link.recv(32)), True
        return self._close_pipe_fds(*ends)

    def _try_wait(self, flags):
        if self._link is None:
            return super()._try_wait(flags)
        if not select.select([self._link], [], [], 0 if flags else None)[0]:
            return 0, 0
        with self._link:
            return self.pid, int(self._link.recv(32) or signal.SIGKILL)

    def _internal_poll(self, *arguments, **options):
        if self._link is None:
            return super()._internal_poll(*arguments, **options)
        if self.returncode is None and self._waitpid_lock.acquire(False):
            pid, status = self._try_wait(os.WNOHANG) if self.returncode is None else (0, 0)
            if pid:
                self.returncode = os.waitstatus_to_exitcode(status)
            self._waitpid_lock.release()
        return self.returncode


_AT_START = dict(os.environ)
_SCRIPTS = {
    point.name: point.value
    for point in distribution("minigames").entry_points.select(group="console_scripts")
}


def _program_in(command):
    """The module or the `module:function` that a command runs, and its arguments. None if it is not ours."""
    first, *rest = map(str, [command] if isinstance(command, str | os.PathLike) else command)
    rest = rest[1:] if first == sys.executable and rest[:1] == ["-P"] else rest
    if first == sys.executable and rest[:1] == ["-m"] and rest[1].startswith("minigames"):
        return rest[1:]
    is_script = Path(first).parent == Path(sys.executable).parent and Path(first).name in _SCRIPTS
    return [_SCRIPTS[Path(first).name], *rest] if is_script and "httpd" not in first else None


@contextmanager
def warm_process(folder):
    """Yields its address. It ends when its input does."""
    address = str(folder / "socket")
    command = [sys.executable, "-P", __file__, address]
    with ColdPopen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=_AT_START | {"PYTHONUTF8": "1"}
    ) as process:
        assert process.stdout.readline() == b"ready\n"
        yield address


def _import_everything():
    for name in PACKAGES:
        with suppress(ModuleNotFoundError):
            package = importlib.import_module(name)
            for module in pkgutil.walk_packages(package.__path__, f"{name}."):
                if not module.name.endswith(("__main__", "game_process", "remote")):
                    importlib.import_module(module.name)
    importlib.import_module("minigames").structure(0, int)
    gc.freeze()


def _serve(listener):
    """Returns only in a new process, with what that is to run."""
    links = {}
    while True:
        for ready in select.select([0, listener, *links], [], [])[0]:
            if ready == 0:
                os._exit(0)
            elif ready is listener:
                link, _ = listener.accept()
                request, streams, _, _ = socket.recv_fds(link, 1 << 20, 3)
                if (pid := os.fork()) == 0:
                    for descriptor, (_, other) in links.items():
                        os.close(descriptor)
                        other.close()
                    return link, streams, *json.loads(request)
                links[os.pidfd_open(pid)] = pid, link
                for stream in streams:
                    os.close(stream)
            else:
                pid, link = links.pop(ready)
                os.close(ready)
                with link, suppress(OSError):
                    link.send(b"%d" % os.waitpid(pid, 0)[1])


def _main(address):
    _import_everything()
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        listener.bind(address)
        listener.listen()
        print("ready", flush=True)
        link, streams, arguments, env, folder, is_leader, takes_terminal = _serve(listener)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    if is_leader:
        os.setsid()
    if takes_terminal:
        _take_the_terminal()
        signal.signal(signal.SIGINT, signal.default_int_handler)
    with link:
        link.send(b"%d" % os.getpid())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.argv, WarmPopen.address = arguments, address
    if "serve" not in arguments:  # a server waits for its own children, and the tests count them
        subprocess.Popen = WarmPopen
    if ":" in arguments[0]:
        sys.exit(pkgutil.resolve_name(arguments[0])())
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    status = 0
    try:
        _main(sys.argv[1])
    except SystemExit as end:
        if not isinstance(end.code, int | None):
            raise
        status = end.code or 0
    # The interpreter's own ending would visit, and so copy, every page that this process shares.
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)
