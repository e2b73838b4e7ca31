"""One line of an `authorized_keys` file. It is checked here, because asyncssh accepts much that sshd refuses."""

import ipaddress
import re
from typing import NamedTuple

import asyncssh

SMALLEST_RSA_KEY = 1024
OPTION = re.compile(r'(?P<name>[\w-]+)(?:="(?P<value>(?>\\"|[^"])*+)")?')
"""A value is always quoted."""
LINE = re.compile(r'(?:(?P<options>(?>"(?>\\"|[^"])*+"|[^\s"])++)\s+)??(?P<key>[\w.@-]+\s+AAAA\S+)(?:\s.*)?')
FLAGS = re.compile(
    "restrict|(no-)?(agent-forwarding|port-forwarding|x11-forwarding|user-rc|pty|touch-required|verify-required)"
)
PORT = r"(\*|[1-9]\d{0,4})"
VALUES = {
    "command": r".*\S.*",
    "environment": r"(?a:\w+)=.*",
    "expiry-time": r"\d{8}(\d{4}|\d{6})?Z?",
    "from": r"[^\s,]+(,[^\s,]+)*",
    "permitlisten": rf"(.+:)?{PORT}",
    "permitopen": rf".+:{PORT}",
    "tunnel": r"\d{1,9}|any",
}
"""The form of each option's value. asyncssh goes on to check dates and networks."""
ADDRESS_PATTERN = re.compile(r"[\d.*?]+|[\da-f.*?]*:[\da-f:.*?]*", re.ASCII | re.IGNORECASE)


class KeyLine(NamedTuple):
    key: asyncssh.SSHKey
    entry: asyncssh.SSHAuthorizedKeys | None
    """None if the line revokes the key."""


def read_key_line(line: str) -> KeyLine:
    """Raises ValueError, with the cause, unless the server can obey the whole line."""
    try:
        if not (parts := LINE.fullmatch(line)):
            raise ValueError(line)
        key = asyncssh.import_public_key(parts["key"])
    except ValueError:
        raise ValueError("it is not a public key in OpenSSH's format") from None
    text = parts["options"] or ""
    if text.lower() == "@revoked":
        return KeyLine(key, None)
    if key.get_algorithm() == "ssh-rsa" and getattr(key.pyca_key, "key_size", 0) < SMALLEST_RSA_KEY:
        raise ValueError(f"an RSA key needs at least {SMALLEST_RSA_KEY} bits")
    options = list(OPTION.finditer(text))
    if ",".join(option[0] for option in options) != text:
        raise ValueError('its options are not in the form name,name="value"')
    names = [option["name"].lower() for option in options]
    for name, option in zip(names, options, strict=True):
        _check_option(name, option["value"])
        if name in ("command", "from") and names.count(name) > 1:
            raise ValueError(f"it has more than one {name} option")
    if "verify-required" in names and not key.get_algorithm().startswith("sk-"):
        raise ValueError("verify-required needs a FIDO key")
    return KeyLine(key, asyncssh.import_authorized_keys(f"{text} {parts['key']}"))


def _check_option(name: str, value: str | None) -> None:
    if name in ("cert-authority", "principals"):
        raise ValueError(f"{name} is for certificates, which this server does not accept")
    if name not in VALUES and not FLAGS.fullmatch(name):
        raise ValueError(f"there is no option called {name[:40]}")
    if not (re.fullmatch(VALUES[name], value or "") if name in VALUES else value is None):
        raise ValueError(f"the value of {name} is not valid")
    if name == "from" and value:
        # A host name never matches. That is safe in a list of those who may come, but not of those who may not.
        names = [pattern for pattern in value.split(",") if not _is_address(pattern.removeprefix("!"))]
        if names == value.split(",") or any(pattern.startswith("!") for pattern in names):
            raise ValueError("from needs addresses, because this server does not look up host names")


def _is_address(pattern: str) -> bool:
    if "*" in pattern or "?" in pattern:
        return bool(ADDRESS_PATTERN.fullmatch(pattern))
    try:
        ipaddress.ip_network(pattern)
    except ValueError:
        return False
    return "." not in pattern.partition("/")[2]  # sshd takes a length after the slash, and no mask
