"""The root of a search with few simulations, as in Gumbel AlphaZero: it improves the policy however few there are."""

from math import exp, log
from typing import Any, Final

from mypy_extensions import i64

from .nodes import Node

BARE_TEMPERATURE: Final = 0.6
"""A move that no search will check is drawn more sharply."""


class GumbelRoot:
    """Samples a few moves without replacement, and halves them by turns. `weight` turns a value into a logit."""

    def __init__(self, node: Node, considered: i64, weight: float, random: Any) -> None:
        self.node, self.weight = node, weight
        temperature = 1.0 if considered > 1 else BARE_TEMPERATURE
        self.noisy_logits = {
            child: log(child.prior) - temperature * log(-log(max(random.random(), 1e-12)))
            for child in node.children
        }
        self.sampled = sorted(node.children, key=self.noisy_logits.__getitem__, reverse=True)[:considered]
        self.survivors, self.queue = self.sampled, list(self.sampled)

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

    def improved_policy(self, retained: float) -> list[float]:
        """For the moves that were sampled: the prior, flattened by the power `retained`, and tilted by the values.

        The other moves are left out. As targets they would say "change nothing", and drown what was found.
        """
        if len(self.sampled) == 1:
            return [1.0]
        seat = self.node.seat
        logits = [retained * log(child.prior) + self.weight * child.values[seat] for child in self.sampled]
        highest = max(logits)
        weights = [exp(logit - highest) for logit in logits]
        total = sum(weights)
        return [weight / total for weight in weights]
