"""The board's 16 symmetries: four turns, a mirror, and swapping the outer square with the inner."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

SYMMETRIES: Final = 16
# A symmetry's number is its quarter turns, plus these.
MIRRORS: Final = 4
SWAPS: Final = 8


def _square_image(points: int, symmetry: int) -> int:
    sign = -1 if symmetry & MIRRORS else 1
    return sum([1 << (sign * point + 2 * symmetry) % 8 for point in range(8) if points >> point & 1])


_SQUARE_IMAGES: Final = vec[i64]([_square_image(index & 255, index >> 8) for index in range(SWAPS * 256)])


def image(points: i64, symmetry: i64) -> i64:
    page = (symmetry & SWAPS - 1) << 8
    outer, inner = _SQUARE_IMAGES[page | points & 255], _SQUARE_IMAGES[page | points >> 16]
    middle = _SQUARE_IMAGES[page | points >> 8 & 255] << 8
    return inner | middle | outer << 16 if symmetry & SWAPS else outer | middle | inner << 16


def inverse(symmetry: i64) -> i64:
    """A mirroring undoes itself."""
    return symmetry if symmetry & MIRRORS else symmetry & SWAPS | -symmetry & 3
