"""Tools for a plugin's own tests. `Terminal` needs the `testing` extra and a POSIX system."""

from .playouts import ContractError, ContractWarning, check_game
from .terminal import Terminal

__all__ = ["ContractError", "ContractWarning", "Terminal", "check_game"]
