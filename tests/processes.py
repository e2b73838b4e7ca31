"""Running other programs from the tests, and watching them."""

import subprocess
import sys
import time
from pathlib import Path

import psutil


def run_module(*arguments, **options):
    command = [sys.executable, "-P", "-m", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_offline(projects, site, **options):
    offline = (
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--no-cache-dir",
        "--no-compile",
        "--disable-pip-version-check",
    )
    run_module(
        "pip",
        "install",
        *offline,
        "--target",
        site,
        *(projects if isinstance(projects, list) else [projects]),
        **options,
    )


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def children(pid):
    """Needs Linux's /proc."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for listed in lists for child in listed.read_text().split()]


def alive(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
