"""Run a command while holding the lock which says that this environment's kernels are being compiled.

build_lock.py COMMAND...                   waits for any other build, and then for the command
build_lock.py --background LOG COMMAND...  returns at once, and does nothing if another build is running
"""

import fcntl
import os
import subprocess
import sys

from minigames_host.config.paths import BUILD_LOCK


def main(arguments):
    with BUILD_LOCK.open("w") as lock:
        if arguments[0] != "--background":
            fcntl.flock(lock, fcntl.LOCK_EX)
            os.set_inheritable(lock.fileno(), True)
            os.execvp(arguments[0], arguments)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        with open(arguments[1], "w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            subprocess.Popen(arguments[2:], pass_fds=[lock.fileno()], process_group=0, **streams)


if __name__ == "__main__":
    main(sys.argv[1:])
