"""The Smart Game Format, version 4, in which Gomoku is game 4."""

from .reader import read
from .writer import write

__all__ = ["read", "write"]
