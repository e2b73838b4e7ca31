"""Tools for a plugin's own tests. `Terminal` needs the `testing` extra and a POSIX system."""

from ._playouts import ContractError, check_game
from ._terminal import Terminal

__all__ = ["ContractError", "Terminal", "check_game"]
