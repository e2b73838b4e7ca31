"""The root of a search with few simulations, as in Gumbel AlphaZero: it improves the policy however few there are."""

from math import exp, log
from typing import Any

from mypy_extensions import i64

from .nodes import Node


class GumbelRoot:
    """Samples a few moves without replacement, and halves them by turns. `weight` turns a value into a logit."""

    def __init__(self, node: Node, considered: i64, weight: float, random: Any) -> None:
        self.node, self.weight = node, weight
        self.noisy_logits = {
            child: log(child.prior) - log(-log(max(random.random(), 1e-12))) for child in node.children
        }
        self.survivors = sorted(node.children, key=self.noisy_logits.__getitem__, reverse=True)[:considered]
        self.queue = list(self.survivors)

    def next_move(self) -> Node | None:
        """The move to simulate next, or None once one is left. The last two get two simulations each."""
        if not self.queue and len(self.survivors) > 1:
            self.survivors = sorted(self.survivors, key=self._merit, reverse=True)[
                : (len(self.survivors) + 1) // 2
            ]
            self.queue = self.survivors * (2 if len(self.survivors) == 2 else 1)
        return self.queue.pop() if len(self.survivors) > 1 else None

    def _merit(self, child: Node) -> float:
        return self.noisy_logits[child] + self.weight * child.values[self.node.seat]

    def improved_policy(self) -> list[float]:
        """The prior, tilted by the values. A move that was not tried gets the mean of those that were."""
        node, tried, total = self.node, 1e-12, 0.0
        for child in node.children:
            if child.is_judged:
                tried += child.prior
                total += child.prior * child.values[node.seat]
        usual = (node.estimate[node.seat] + float(node.visits - 1) * total / tried) / float(node.visits)
        weights: list[float] = []
        total = 0.0
        for child in node.children:
            lead = child.values[node.seat] - usual if child.is_judged else 0.0
            weight = child.prior * exp(min(max(self.weight * lead, -50.0), 50.0))
            weights.append(weight)
            total += weight
        return [weight / total for weight in weights]
