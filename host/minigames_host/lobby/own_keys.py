"""A player's own keys."""

from typing import NamedTuple

from ..errors import HostError, shorten
from ..storage.accounts import Accounts
from ..storage.invite_codes import InviteCodes
from ..storage.store import Store
from .links import invite_link, ssh_command

CODE_MINUTES = 60


class KeyCode(NamedTuple):
    code: str
    ssh: str
    """The command that spends it."""
    url: str | None
    """The link that does, if the server has a web door."""


class OwnKeys:
    def __init__(self, store: Store, in_use: str) -> None:
        """`in_use` is the fingerprint of the key that this session came with."""
        self._store, self._accounts, self.in_use = store, Accounts(store.database), in_use

    def all(self) -> list[str]:
        return [key.fingerprint for key in self._accounts.list_keys(self._store.player.id)]

    def make_code(self) -> KeyCode:
        """A code that enrols one more key or browser, on the same terms as the one in use."""
        database = self._store.database
        code, _ = InviteCodes(database).make(60 * CODE_MINUTES, self._store.player.id, self.in_use)
        return KeyCode(code, ssh_command(database, code), invite_link(database, code))

    def remove(self, fingerprint: str) -> None:
        with self._store.transaction():
            if (fingerprint := fingerprint.strip()) not in self.all():
                raise HostError(f"you have no key with the fingerprint '{shorten(fingerprint)}'")
            if fingerprint == self.in_use:
                raise HostError("that is the key you are using; connect with another to remove it")
            self._accounts.remove_key(fingerprint)
