"""Which keys may log in: those in the authorized keys, and those that invite codes have enrolled.

A browser's token counts as a key.
"""

from contextlib import suppress

from ..errors import HostError
from ..storage.accounts import Accounts, Login
from ..storage.database import Database
from ..storage.invite_codes import InviteCodes
from .ssh.keys import AuthorizedKeys

Restrictions = dict[str, object]


class Admission:
    """asyncssh needs its answers at once, so this reads the store itself. A reader never waits for a writer."""

    def __init__(self, keys: AuthorizedKeys | None, database: Database) -> None:
        """With no `keys`, any key is let in."""
        self._keys, self._accounts, self._codes = keys, Accounts(database), InviteCodes(database)

    def login(self, fingerprint: str, address: str) -> Login:
        is_admitted = self.of_key(fingerprint, address) is not None
        return Login(fingerprint, is_admitted=is_admitted, is_listed=self.is_listed(fingerprint))

    def of_key(self, fingerprint: str, address: str) -> Restrictions | None:
        """None if the key is refused. If the file names it, the file decides."""
        if self._keys is None or self.is_listed(fingerprint):
            return self._by_file(fingerprint, address)
        with suppress(HostError):
            if key := self._accounts.key(fingerprint):
                return self._by_file(key.sponsor, address)
        return None

    def of_code(self, code: str, fingerprint: str, address: str) -> Restrictions | None:
        """What a key would get if this code enrolled it. A player's second key gets no more than their first."""
        with suppress(HostError):
            if not self.is_listed(fingerprint) and (found := self._codes.find(code)):
                maker = self._accounts.key(found.maker) if found.maker else None
                return self._by_file(maker.sponsor if maker else None, address)
        return None

    def enrolled(self) -> set[str]:
        return {key.fingerprint for key in self._accounts.list_keys()}

    def is_listed(self, fingerprint: str) -> bool:
        """Whether the file names a key, or might, because it cannot be read."""
        return self._keys is not None and (fingerprint in self._keys or self._keys.is_unreadable)

    def _by_file(self, fingerprint: str | None, address: str) -> Restrictions | None:
        return (
            {} if self._keys is None or fingerprint is None else self._keys.restrictions(fingerprint, address)
        )
