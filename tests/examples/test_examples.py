from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.processes import run_module

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_examples_install_together_and_pass_their_own_tests(pip_install, run_own_tests, minigames):
    projects = sorted(path.parent for path in EXAMPLES.glob("*/pyproject.toml"))
    projects = [project for project in projects if project.name != "openspiel" or find_spec("pyspiel")]
    pip_install(*projects)
    listed = minigames("plugins")
    assert [project.name for project in projects if f"(minigames-{project.name} " not in listed] == []
    run_own_tests(*projects)


def test_connect_four_is_at_most_fifty_lines():
    assert len((EXAMPLES / "connect-four/connect_four.py").read_text().splitlines()) <= 50


@pytest.mark.parametrize("kind", ["dice", "cards", "bids", "words", "challenges"])
def test_a_new_plugin_of_each_kind_is_its_own_and_passes_its_tests(kind, minigames, tmp_path):
    minigames("new", "my-own", "--kind", kind, cwd=tmp_path)
    listed = minigames("plugins", "--plugin", tmp_path / "my-own/my_own.py")
    assert "FAULT" not in listed
    assert ("game: my-own (My Own)" in listed) == (kind != "challenges")
    assert "passed" in run_module("pytest", "--quiet", cwd=tmp_path / "my-own")
