import pytest

from minigames.testing import Terminal
from minigames_host.coach.review import GameReview
from minigames_host.coach.runner import Runner
from minigames_host.coach.searches import Coach
from minigames_host.config.settings import Settings
from minigames_host.play.clocks import parse_time_control
from minigames_host.play.controller import Controller
from minigames_host.play.new_game import new_match
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.storage.store import Store
from minigames_host.worker.client import Worker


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


@pytest.fixture
def worker(registry):
    with Worker(registry) as worker:
        yield worker


@pytest.fixture
def control(registry, worker):
    """Sets a stored game going."""

    def control(saved, **options):
        controller = Controller(saved, registry, worker, **options)
        controller.events = []
        controller.listeners.append(controller.events.append)
        controller.resume()
        return controller

    return control


@pytest.fixture
def begin(registry, store, control):
    """A new game of Pile, by default against `first`, which always takes one stone."""

    def begin(stones=10, game="pile", level="first", clock=None, options=None, **choices):
        options = {"stones": stones} | (options or {}) if game == "pile" else options or {}
        clock = clock and parse_time_control(clock)
        match = new_match(registry, registry.game(game), options, level=level, clock=clock, **choices)
        return control(SavedGame.create(registry, store, match))

    return begin


@pytest.fixture
def reviewed(registry, worker):
    """The coach's review of each move of a match."""

    def reviewed(match, coach=None):
        review = GameReview(Coach(match, registry, coach))
        Runner(review, worker).wait()
        return review.moves

    return reviewed
