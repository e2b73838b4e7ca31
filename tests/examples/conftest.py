import os
import shutil

import pytest

from tests.processes import install_offline, run_module


@pytest.fixture
def pip_install(tmp_path, monkeypatch):
    """Installs copies of projects with pip, in a folder that only this test's processes can import from."""

    def install(*projects):
        site = tmp_path / "site"
        install_offline([shutil.copytree(one, tmp_path / "build" / one.name) for one in projects], site)
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)

    return install


@pytest.fixture
def run_own_tests(tmp_path):
    """Runs projects' tests away from their source, so that they reach the installed copies."""

    def run(*projects):
        folder = tmp_path / "tests"
        folder.mkdir()
        for test in (test for project in projects for test in project.glob("test_*.py")):
            shutil.copy(test, folder)
        run_module("pytest", "--quiet", cwd=folder)

    return run
