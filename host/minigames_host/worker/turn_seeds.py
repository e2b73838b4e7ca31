"""An opponent's seed for each move. The game's seed decides it, but cannot be worked out from it."""

from functools import lru_cache
from hashlib import blake2b, pbkdf2_hmac

from minigames import Chance

STRETCHING_ROUNDS = 10_000
"""Each guess at a game's seed costs milliseconds, so that even a seed of 31 bits takes months to search for."""


def turn_seed(game_seed: int, ply: int) -> int:
    """A number of 31 bits, which also tells nothing about that of any other ply."""
    # Lessons, puzzles and campaigns have the seed 0. It is public, and stars are set by its games.
    if game_seed == 0:
        return Chance(0, ply).below(1 << 31)
    return int.from_bytes(blake2b(b"%d" % ply, key=_key(game_seed), digest_size=4).digest()) >> 1


@lru_cache(maxsize=64)
def _key(game_seed: int) -> bytes:
    return pbkdf2_hmac("sha256", b"%d" % game_seed, b"Turn.seed", STRETCHING_ROUNDS)
