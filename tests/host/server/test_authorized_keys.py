"""Every option of sshd(8) is obeyed, or else its line lets nobody in and is named in the log."""

import asyncio
import base64
import logging
from hashlib import sha256

import asyncssh
import pytest
from asyncssh.packet import String, UInt32
from hypothesis import given
from hypothesis import strategies as st

from minigames_host.server import server_log
from minigames_host.server.ssh.key_options import read_key_line
from minigames_host.server.ssh.keys import AuthorizedKeys

KEY = asyncssh.generate_private_key("ssh-ed25519").convert_to_public()
PUBLIC = KEY.export_public_key().decode().strip()
TOUCHED, VERIFIED = 1, 4

LET_IN = {
    "": {},
    "no-agent-forwarding,no-port-forwarding,no-X11-forwarding,no-user-rc": {},
    "restrict,pty,agent-forwarding,port-forwarding,X11-forwarding,user-rc": {},
    'permitopen="192.0.2.1:80",permitopen="[::1]:*",permitlisten="8080",tunnel="0"': {},
    'environment="TERM=a b"': {},
    'expiry-time="29990101"': {},
    'FROM="127.0.0.0/8,!127.0.0.2"': {},
    'from="club.example,127.0.?.*"': {},
    'from="!2001:db8::*,*"': {},
    "RESTRICT": {"no-pty": True},
    "pty,restrict": {"no-pty": True},
    "no-pty": {"no-pty": True},
    "no-touch-required": {"no-touch-required": True},
    r'command="name \"A, B\""': {"command": 'name "A, B"'},
}
KEPT_OUT = [
    *('form="192.0.2.1"', 'expiry_time="20000101"', "no-ptty", "no-restrict", 'subject="CN=x"', 'pty="no"'),
    *("@revoked", "@cert-authority", "cert-authority", 'principals="ann"', "verify-required"),
    *('from="!localhost,*"', 'from="!*.example,*"', 'from="!127.1,*"', 'from="localhost"', 'from=""'),
    *('from="192.0.2.1"', 'from="!127.0.0.1,*"', 'from="*, !127.0.0.1"', 'from="!127.0.0.1/8,*"'),
    *("from=127.0.0.1", "from", 'from="*', 'from="*"x', 'from="*",from="*"', 'no-pty from="192.0.2.1"'),
    *('expiry-time="20000101"', 'expiry-time="29990101",expiry-time="20000101"', 'expiry-time="2999-01-01"'),
    *("command", 'command=""', 'command="name",command="history"', 'environment="TERM"', 'tunnel="x"'),
    *('permitopen="80"', 'permitlisten="-1"', 'expiry-time="2999010112"', 'from="127.0.0.0/255.0.0.0"'),
]


@pytest.fixture
def restrictions(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(server_log, "handlers", [caplog.handler])
    caplog.set_level(logging.INFO, server_log.name)

    def read(*lines, key=KEY):
        (tmp_path / "keys").write_text("\n".join(["# friends", *lines]))
        keys = AuthorizedKeys(tmp_path / "keys")
        keys.refresh()
        return keys.restrictions(key.get_fingerprint(), "127.0.0.1")

    return read


@pytest.mark.parametrize("options", LET_IN)
def test_options_that_can_be_obeyed_let_the_key_in(restrictions, caplog, options):
    assert restrictions(f"{options}\t{PUBLIC} Zoë's \"laptop") == LET_IN[options]
    assert not caplog.text


@pytest.mark.parametrize("options", KEPT_OUT)
def test_any_other_line_keeps_its_key_out_and_is_named(restrictions, caplog, options):
    assert restrictions(f"{options} {PUBLIC}") is None
    assert "Line 2 of" in caplog.text


def test_the_first_line_that_fits_holds_unless_any_line_revokes_the_key(restrictions):
    lines = [f'from="192.0.2.1" {PUBLIC}', f"no-ptty {PUBLIC}", f"no-pty {PUBLIC}", PUBLIC]
    assert restrictions(*lines) == {"no-pty": True}
    assert restrictions(*lines, f"@revoked {PUBLIC}") is None
    assert restrictions(f"@revoked {PUBLIC}", *lines) is None


@pytest.mark.parametrize("algorithm", ["ssh-rsa", "ecdsa-sha2-nistp256"])
def test_other_kinds_of_key_are_found(restrictions, algorithm):
    key = asyncssh.generate_private_key(algorithm).convert_to_public()
    assert restrictions(PUBLIC, key.export_public_key().decode(), key=key) == {}


@given(
    st.lists(st.sampled_from([*LET_IN, *KEPT_OUT, ",", '"', "\\", " ", "=", "\u2028", PUBLIC]), max_size=5)
)
def test_no_mixture_of_options_hides_a_restriction(pieces):
    try:
        _, entry = read_key_line(f'{"".join(pieces)},expiry-time="20000101" {PUBLIC}'.strip())
    except ValueError:
        return
    # What follows a key is its comment.
    assert PUBLIC in pieces or entry.validate(KEY, "127.0.0.1", "127.0.0.1") is None


def test_a_forced_command_and_no_pty_hold_under_any_user_name(own_server, keep):
    server = own_server()
    ann = server.player("ann")
    keys = server.home / "authorized_keys"
    keys.write_text(ann.public_key)
    unrestricted = keep(ann.lines())
    unrestricted.expect("Choice")
    keys.write_text(f'restrict,command="name" {ann.public_key}')
    unrestricted.expect("new restrictions")

    async def use(user_name):
        async with ann.connect(username=user_name) as connection:
            for request in ({}, {"command": "name Eve"}, {"subsystem": "sftp"}):
                assert (await connection.run(**request)).stdout == f"You are {ann.name}.\n"
            with pytest.raises(asyncssh.ChannelOpenError, match="PTY"):
                await connection.run(term_type="xterm")

    for user_name in (ann.name, ""):
        asyncio.run(use(user_name))


def security_key(player, flags):
    """The player's key as a FIDO authenticator would present it, with its public line."""
    algorithm, application = b"sk-ssh-ed25519@openssh.com", b"ssh:"
    [pair] = asyncssh.load_keypairs([player.key])
    pair.algorithm = pair.sig_algorithm = algorithm
    pair.sig_algorithms = (algorithm,)
    pair.public_data = String(algorithm) + player.key.encode_ssh_public() + String(application)
    state = bytes([flags]) + UInt32(1)

    def sign(data):
        signed = sha256(application).digest() + state + sha256(data).digest()
        return String(algorithm) + String(player.key.pyca_key.sign(signed)) + state

    pair.sign = sign
    return pair, f"{algorithm.decode()} {base64.b64encode(pair.public_data).decode()}"


def test_a_fido_key_needs_the_touch_and_the_pin_that_its_line_asks_for(own_server):
    server = own_server()
    ann = server.player("ann")

    async def gets_in(options, flags):
        pair, line = security_key(ann, flags)
        (server.home / "authorized_keys").write_text(f"{options} {line}")
        try:
            async with ann.connect(client_keys=[pair]):
                return True
        except asyncssh.PermissionDenied:
            return False

    for options, needed in (("", TOUCHED), ("no-touch-required", 0), ("verify-required", TOUCHED | VERIFIED)):
        for flags in (0, TOUCHED, TOUCHED | VERIFIED):
            assert asyncio.run(gets_in(options, flags)) == (flags & needed == needed), (options, flags)


def test_a_client_that_offers_a_certificate_first_is_let_in_by_its_key(own_server):
    ann, authority = own_server("--open").player("ann"), asyncssh.generate_private_key("ssh-ed25519")
    authority.generate_user_certificate(ann.key, "ann").write_certificate(f"{ann.key_file}-cert.pub")
    ann.key_file.with_name(f"{ann.key_file.name}.pub").write_text(ann.public_key)
    said = ann.run("history", f"-oCertificateFile={ann.key_file}-cert.pub")
    assert ann.status == 0, said
