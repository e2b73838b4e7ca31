from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", sorted(path.parent.name for path in EXAMPLES.glob("*/pyproject.toml")))
def test_an_example_installs_and_passes_its_own_tests(name, pip_install, run_own_tests, minigames):
    pip_install(EXAMPLES / name)
    assert f"(minigames-{name} " in minigames("plugins")
    run_own_tests(EXAMPLES / name)


def test_connect_four_is_at_most_seventy_lines():
    assert len((EXAMPLES / "connect-four/connect_four.py").read_text().splitlines()) <= 70
