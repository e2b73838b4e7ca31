"""`gomoku-httpd`: the Gomoku AI as a stateless HTTP service."""

from .command import main

__all__ = ["main"]
