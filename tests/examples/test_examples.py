import tomllib
from importlib.util import find_spec
from pathlib import Path

from minigames_host.plugins.releases import STATEMENT

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_examples_install_together_and_pass_their_own_tests(pip_install, run_own_tests, minigames):
    projects = sorted(path.parent for path in EXAMPLES.glob("*/pyproject.toml"))
    projects = [project for project in projects if project.name != "openspiel" or find_spec("pyspiel")]
    pip_install(*projects)
    listed = minigames("plugins")
    assert [project.name for project in projects if f"(minigames-{project.name} " not in listed] == []
    run_own_tests(*projects)


def test_each_example_states_the_release_that_it_needs():
    for project in EXAMPLES.glob("*/pyproject.toml"):
        [module] = tomllib.loads(project.read_text())["project"]["entry-points"]["minigames"].values()
        assert STATEMENT.search(project.with_name(f"{module}.py").read_text()), module


def test_connect_four_is_at_most_fifty_lines():
    assert len((EXAMPLES / "connect-four/connect_four.py").read_text().splitlines()) <= 50
