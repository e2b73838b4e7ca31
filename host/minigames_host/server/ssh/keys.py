"""The server's own key, and the keys that it lets in."""

import stat
import time
from pathlib import Path

import asyncssh

from ...config.text_files import read_text, replacing
from ...errors import HostError
from .. import server_log
from .key_options import read_key_line

SETTLING_TIME = 0.5
LARGEST_KEY_FILE = 8
"""In megabytes, which is room for some ten thousand of the longest keys."""
ENFORCED = ("command", "no-pty", "no-touch-required", "verify-required")
"""The options that asyncssh applies to a connection. The others are about what this server never offers."""


def load_host_key(path: Path) -> asyncssh.SSHKey:
    """The key is made on first use, and only its owner can read it."""
    try:
        if not path.exists():
            with replacing(path, private=True) as partial:
                asyncssh.generate_private_key("ssh-ed25519").write_private_key(partial)
        if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            raise HostError(f"other users can read or change the host key {path}; run chmod 600 on it")
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise HostError(f"cannot use the host key {path}: {error.strerror}") from None
    except ValueError as error:
        raise HostError(f"the host key {path} cannot be read: {error}") from None


class AuthorizedKeys:
    """A file in OpenSSH's format. While it is missing or cannot be read, it lets nobody in."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._changed_at: float | None = None
        self._entries: dict[asyncssh.SSHKey, dict[int, asyncssh.SSHAuthorizedKeys]] = {}
        self._by_fingerprint: dict[str, asyncssh.SSHKey] = {}
        """Every key that the file names, even if it revokes it."""
        self.is_unreadable = False
        self._stamp: object = ()

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, fingerprint: str) -> bool:
        return fingerprint in self._by_fingerprint

    def restrictions(self, fingerprint: str, address: str) -> dict[str, object] | None:
        """Those of the first line that lets this key in from this address. None if no line does."""
        if (key := self._by_fingerprint.get(fingerprint)) is None:
            return None
        for number, entry in self._entries.get(key, {}).items():
            if (options := entry.validate(key, address, address)) is not None:
                return {name: options[name] for name in ENFORCED if name in options}
            server_log.info("Line %d of %s has expired, or does not allow %s", number, self.path, address)
        return None

    def refresh(self) -> None:
        """Read the file again if it has changed."""
        try:
            status = self.path.stat()
            stamp: object = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        except OSError:
            stamp = None
        if stamp == self._stamp:
            return
        self._stamp, self._entries, self._changed_at = stamp, {}, None
        self._by_fingerprint, self.is_unreadable = {}, False
        try:
            lines = read_text(self.path, LARGEST_KEY_FILE, server_log.info).split("\n")
        except HostError as error:
            if stamp is None:  # deleting the file removes every key
                server_log.info("There is no %s, so only invited players can log in", self.path)
                self._changed_at = time.monotonic()
            else:  # it may revoke keys that came by invite codes
                server_log.warning("Nobody can log in: %s", error)
                self.is_unreadable = True
            return
        revoked = set()
        for number, line in enumerate(map(str.strip, lines), 1):
            if not line or line.startswith("#"):
                continue
            try:
                key, entry = read_key_line(line)
            except ValueError as error:  # one bad line must not lock everyone out
                server_log.warning("Line %d of %s lets nobody in: %s", number, self.path, error)
                continue
            self._by_fingerprint[key.get_fingerprint()] = key
            if entry:
                self._entries.setdefault(key, {})[number] = entry
            else:
                revoked.add(key)
                server_log.info("Line %d of %s revokes its key", number, self.path)
        self._entries = {key: entries for key, entries in self._entries.items() if key not in revoked}
        self._changed_at = time.monotonic()

    def has_settled_on_a_change(self) -> bool:
        """True once for each change. A file that is being saved may be empty for a moment, so this waits a little."""
        self.refresh()
        settled = self._changed_at is not None and time.monotonic() - self._changed_at >= SETTLING_TIME
        if settled:
            self._changed_at = None
        return settled
