"""The trained files that the classics ship. The host trusts their fingerprints, so those are checked here."""

import pytest

from minigames.learning import Model
from minigames_classics import TRAINED
from minigames_host.config.settings import Settings
from minigames_host.plugins.fingerprint import fingerprint
from minigames_host.plugins.registry import Registry
from minigames_host.plugins.trained_files import read_model, read_trained


@pytest.mark.parametrize("path", sorted(TRAINED.glob("*")), ids=lambda path: path.name)
def test_each_file_is_small_and_in_use_and_was_trained_under_the_present_rules(path):
    training = read_trained(path).training
    installed = Registry(Settings()).game(training.game).under(training.options)
    assert installed.trained.path == path and path.stat().st_size <= 2_000_000
    assert fingerprint(installed.configure(training.options)[0]) == training.fingerprint
    assert installed.trained.model().games == training.games


@pytest.mark.parametrize("cells", [1, 30, 64])
def test_a_design_whose_tuple_would_look_outside_its_table_is_refused(cells):
    model = read_model(next(TRAINED.glob("reversi-*")))
    model.design["layout"]["tuples"][0][-1] = list(range(cells))
    with pytest.raises(ValueError, match="differ in length"):
        Model(model.design, model.weights).check()
