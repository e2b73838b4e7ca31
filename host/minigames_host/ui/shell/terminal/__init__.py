"""prompt_toolkit, reduced to a page to draw and events to handle."""

from .application import Terminal

__all__ = ["Terminal"]
