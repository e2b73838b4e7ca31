"""The table that a search shares with its helpers on other cores."""

import mmap
from typing import Final, final

from mypy_extensions import i64

SLOT_BYTES: Final = 16
CLAIMS: Final = 509


@final
class SharedTable:
    """A transposition table that several processes read and write without a lock. Keys and entries are 64-bit."""

    def __init__(self, bits: int = 19) -> None:
        """It has room for 2**bits entries."""
        self._words = memoryview(mmap.mmap(-1, SLOT_BYTES << bits)).cast("q")
        self._claims = memoryview(mmap.mmap(-1, 8 * CLAIMS)).cast("q")
        self._modulus: i64 = (1 << bits) - 1  # odd, since a key's low bits need not look random

    def probe(self, key: i64) -> i64:
        """The entry that was last stored for `key`, or 0."""
        slot = 2 * (key % self._modulus)
        check: i64 = self._words[slot]
        if not check:
            return 0
        entry: i64 = self._words[slot + 1]
        return entry if check ^ entry == key else i64(0)

    def store(self, key: i64, entry: i64) -> None:
        """The key is stored XORed with the entry, so a slot that two processes wrote at once matches no key."""
        slot = 2 * (key % self._modulus)
        self._words[slot] = key ^ entry
        self._words[slot + 1] = entry

    def claim(self, key: i64) -> bool:
        """Tell the other processes that this one is searching a position. False if one of them already is.

        It is then best to search the other moves first, and to come back for the result (ABDADA).
        """
        claimed: i64 = self._claims[key % CLAIMS]
        if claimed == key:
            return False
        self._claims[key % CLAIMS] = key
        return True

    def release(self, key: i64) -> None:
        """The search of a position that was claimed has ended."""
        self._claims[key % CLAIMS] = 0
