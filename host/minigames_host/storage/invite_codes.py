"""Invite codes. Each lets one new key in, by whichever door it comes."""

import secrets
import time
from hashlib import sha256
from typing import NamedTuple

from ..errors import HostError, shorten
from .accounts import Account, Accounts, Login
from .database import Database
from .players import name_key

PREFIX = "join"
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
"""Crockford's base 32, which has no letters that pass for digits."""
GROUPS, GROUP_LENGTH = 4, 5
"""That makes 100 random bits, which are too many to guess even from the hash."""
MOST_KEYS = 10
NOT_VALID = "that invite code is wrong, or has been used, revoked or has expired; ask for another"


class InviteCode(NamedTuple):
    id: int
    player: int | None
    """Whose key it enrols. None makes a new player."""
    name: str | None
    maker: str | None
    """The key of the player who asked for it, or None for the operator."""
    expires: float


def is_code(text: str) -> bool:
    """Whether the text was meant as a code, even if it is mistyped."""
    return _plain(text).startswith(_plain(PREFIX)) and len(_plain(text)) >= len(PREFIX) + 3 * GROUP_LENGTH


class InviteCodes:
    def __init__(self, database: Database) -> None:
        self._database, self._accounts = database, Accounts(database)

    def make(
        self, seconds: float, player: int | None = None, maker: str | None = None
    ) -> tuple[str, InviteCode]:
        """Only its hash is stored, so the code cannot be shown again. It replaces any other for the same player."""
        groups = ("".join(secrets.choice(ALPHABET) for _ in range(GROUP_LENGTH)) for _ in range(GROUPS))
        code, now = "-".join([PREFIX, *groups]), time.time()
        with self._database.transaction():
            if maker and player and len(self._accounts.list_keys(player)) >= MOST_KEYS:
                raise HostError(f"you have {MOST_KEYS} keys, which is the limit; remove one first")
            self._database.write("DELETE FROM invite_codes WHERE expires <= ? OR player = ?", [now, player])
            self._database.write(
                "INSERT INTO invite_codes (hash, player, maker, expires) VALUES (?, ?, ?, ?)",
                [_hash(code), player, maker, now + seconds],
            )
            return code, self._where("hash = ?", _hash(code), now=now)[0]

    def all(self) -> list[InviteCode]:
        """Those that still work."""
        return self._where("1")

    def find(self, code: str) -> InviteCode | None:
        return next(iter(self._where("hash = ?", _hash(code))), None)

    def revoke(self, which: str) -> InviteCode:
        """`which` is the code, its number, or its player's name."""
        key = name_key(which)
        listed = (one for one in self.all() if key and key in (str(one.id), name_key(one.name or "")))
        if (found := self.find(which) or next(listed, None)) is None:
            what = "that" if is_code(which) else f"'{shorten(which)}'"
            raise HostError(f"{what} names no code that still works; --list shows them")
        self._database.write("DELETE FROM invite_codes WHERE id = ?", [found.id])
        return found

    def redeem(self, login: Login) -> Account:
        """Enrol a key. The code is spent only if that succeeds, and never on a key that is let in without it."""
        accounts, fingerprint = self._accounts, login.fingerprint
        with self._database.transaction():
            if (found := self.find(login.code)) is None:
                raise HostError(NOT_VALID)
            known = accounts.key(fingerprint)
            if known and (login.is_admitted or found.maker or found.player not in (None, known.player)):
                raise HostError(
                    f"this key already belongs to {accounts.get(known.player).name}, so the code was not used; "
                    "use it with another key"
                )
            player = found.player or (known.player if known else accounts.add_unnamed())
            if accounts.get(player).banned:
                return accounts.get(player)
            maker = accounts.key(found.maker) if found.maker else None
            self._database.write("DELETE FROM invite_codes WHERE id = ?", [found.id])
            accounts.add_key(
                player, fingerprint, fingerprint if login.is_listed else maker.sponsor if maker else None
            )
            return accounts.log_in(fingerprint, "")

    def _where(self, condition: str, *values: object, now: float | None = None) -> list[InviteCode]:
        rows = self._database.read(
            "SELECT invite_codes.id, player, name, maker, expires FROM invite_codes "
            f"LEFT JOIN players ON players.id = player WHERE expires > ? AND {condition} ORDER BY invite_codes.id",
            [now or time.time(), *values],
        )
        return [InviteCode(*row) for row in rows]


def _plain(code: str) -> str:
    return name_key(code[:200]).translate(str.maketrans("oil", "011"))


def _hash(code: str) -> bytes:
    return sha256(_plain(code).encode()).digest()
