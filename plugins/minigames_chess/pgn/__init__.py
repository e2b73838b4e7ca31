"""PGN, in and out.

python-chess's own reader passes over text that it does not know, which can turn one game into another.
So the text is read here, and every word of it must be accounted for.
"""

from .reading import read
from .writing import write

__all__ = ["read", "write"]
