import json
import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from tests.warm_start import WarmPopen, warm_process

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def warm_address():
    # The path of a socket must be shorter than pytest's own folders are.
    with tempfile.TemporaryDirectory() as folder, warm_process(Path(folder)) as address:
        yield address


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Dask sets PYTHONHASHSEED for its workers. If that outlived its test, every later program would start cold."""
    with patch.dict(os.environ):
        return (yield)


@pytest.fixture(autouse=True)
def _warm_start(request, monkeypatch):
    if sys.platform == "linux" and not request.node.get_closest_marker("cold_start"):
        monkeypatch.setattr(WarmPopen, "address", request.getfixturevalue("warm_address"))
        monkeypatch.setattr(subprocess, "Popen", WarmPopen)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real profile."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MINIGAMES_HOME", str(folder))
    # Solving endings takes seconds, so the tests share one cache, even across pytest's workers.
    base = tmp_path_factory.getbasetemp()
    monkeypatch.setenv(
        "MINIGAMES_CACHE", str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")
    )
    # Plugins' own tests are run in pytests of their own, which would each take seconds to load this suite's tools.
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    return folder


@pytest.fixture
def minigames():
    """Runs the real command, and checks its exit status and that it shows no traceback."""

    def run(*arguments, input="", status=0, **options):
        command = [sys.executable, "-P", "-m", "minigames_host", *map(str, arguments)]
        done = subprocess.run(
            command, input=input, capture_output=True, encoding="utf-8", check=False, **options
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback (most" not in done.stderr or arguments[0] == "check"
        return done.stdout if status == 0 else done.stderr

    return run


@pytest.fixture
def query(minigames):
    def ask(*requests, arguments=()):
        lines = [request if isinstance(request, str) else json.dumps(request) for request in requests]
        return [
            json.loads(line) for line in minigames("query", *arguments, input="\n".join(lines)).splitlines()
        ]

    return ask


@pytest.fixture
def install(tmp_path, monkeypatch, pytestconfig):
    """Installs some source as a distribution with an entry point, for this process and its children."""
    names = []

    def add(name, source, *, target=None, entry_points=None):
        site = tmp_path / f"site-{name}"
        module = f"plugin_{name}"
        info = site / f"{name}-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(
            entry_points or f"[minigames]\n{name} = {module}{target or ''}\n"
        )
        (site / f"{module}.py").write_text("from minigames import *\n" + textwrap.dedent(source))
        monkeypatch.syspath_prepend(site)
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        names.append(module)

    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath), prepend=os.pathsep)
    yield add
    for module in names:
        sys.modules.pop(module, None)
