"""The network follows the position exactly, and knows what every player knows."""

from random import Random

import pytest

from minigames_gomoku.ai.bridge import cell_of, cells_near, legal_cells, network_weights, position_of
from minigames_gomoku.ai.kernel.geometry import NOWHERE
from minigames_gomoku.ai.kernel.network import Network
from tests.plugins.gomoku.boards import RULES, rules_of, scattered

pytestmark = pytest.mark.skipif(network_weights() is None, reason="the kernel is not compiled")


def opinions(network, position):
    return network.correction(), [network.priority(cell) for cell in legal_cells(position)]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [5, 15, 20])
def test_a_network_that_followed_a_search_equals_a_new_one(rule, size):
    position, random = position_of(scattered(rules_of(size, rule), size, 6), rule), Random(size)
    network = Network(position, network_weights())
    for _ in range(60):
        position.rewind(max(0, position.ply - random.randrange(4)))
        for _ in range(random.randrange(5)):
            if position.stones < position.area - 4:
                position.play(random.choice([NOWHERE, *cells_near(position, 2)]))
        assert opinions(network, position) == opinions(Network(position, network_weights()), position)


def test_it_prefers_open_connected_stones_and_blocks_an_open_three():
    def after(moves):
        position = position_of(rules_of(15, "freestyle").start(0), "freestyle")
        for move in moves.split():
            position.play(cell_of(move, 15))
        network = Network(position, network_weights())
        return position.evaluate() + network.correction(), max(cells_near(position, 2), key=network.priority)

    assert after("h8 a1 i9 a3")[0] > 200 > -200 > after("a1 h8 a3 i9 o1 h9")[0]
    assert after("h8 h9 i8 g10 j8")[1] in (cell_of("g8", 15), cell_of("k8", 15))
