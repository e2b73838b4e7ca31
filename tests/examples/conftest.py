import os
import shutil

import pytest

from tests.processes import install_offline, run_module


@pytest.fixture
def pip_install(tmp_path, monkeypatch):
    """Installs a copy of a project with pip, in a folder that only this test's processes can import from."""

    def install(project):
        copy, site = shutil.copytree(project, tmp_path / "build"), tmp_path / "site"
        install_offline(copy, site)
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
