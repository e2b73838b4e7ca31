"""Learns to play any game from its rules alone. It imports NumPy, so only training and the worker import it."""

from .learner import Learner
from .model import Model, merged
from .opponent import Handicap, think
from .study import new_model

__all__ = ["Handicap", "Learner", "Model", "merged", "new_model", "think"]
