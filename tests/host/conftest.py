import pytest

from minigames.testing import Terminal
from minigames_host.registry import Registry
from minigames_host.settings import Settings
from minigames_host.store import Store


@pytest.fixture
def toys(install):
    install("toys", "from tests.toys import minigames_games, minigames_opponents")


@pytest.fixture
def registry(toys):
    return Registry(Settings())


@pytest.fixture
def store():
    with Store() as store:
        yield store


@pytest.fixture
def shell(home, toys):
    return lambda *arguments, **options: Terminal(*map(str, arguments), home=home, **options)
