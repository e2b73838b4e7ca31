"""PGN, in and out.

python-chess's own reader passes over text that it does not know, which can turn one game into another.
So the SDK reads the text, and every word of it must be accounted for.
"""

from .games import read, write

__all__ = ["read", "write"]
