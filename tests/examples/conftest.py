import os
import shutil
import subprocess
import sys

import pytest


def run_module(*arguments, cwd):
    done = subprocess.run([sys.executable, "-P", "-m", *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def pip_install(tmp_path, monkeypatch):
    """Installs a copy of a project with pip, in a folder that only this test's processes can import from."""

    def install(project):
        copy, site = shutil.copytree(project, tmp_path / "build"), tmp_path / "site"
        offline = ("--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check")
        run_module("pip", "install", *offline, "--target", site, ".", cwd=copy)
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)

    return install


@pytest.fixture
def run_own_tests(tmp_path):
    """Runs a project's tests away from its source, so that they reach the installed copy."""

    def run(project):
        folder = tmp_path / "tests"
        folder.mkdir()
        for test in project.glob("test_*.py"):
            shutil.copy(test, folder)
        run_module("pytest", "--quiet", cwd=folder)

    return run
