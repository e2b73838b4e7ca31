"""Getting in by an invite code, and adding a second key."""

import json
import time

import pytest

from minigames_host.errors import HostError
from minigames_host.storage.accounts import Accounts, Login
from minigames_host.storage.invite_codes import InviteCodes, is_code
from tests.processes import eventually


def using(player, code, command="name"):
    name, player.name = player.name, code
    try:
        return player.run(command)
    finally:
        player.name = name


def test_a_code_lets_one_key_in_and_a_second_key_gets_no_more_than_the_first(own_server, tmp_path, keep):
    (keys := tmp_path / "keys").touch()
    server = own_server("--authorized-keys", keys)
    ann, bea, laptop, stranger = (server.player(name) for name in ("ann", "bea", "laptop", "stranger"))
    keys.write_text(f"{ann.public_key}\n@revoked {stranger.public_key}\n")
    code = json.loads(server.operate("invite", "Bea", "Lind", "--json"))["code"]
    assert (
        "Waiting for players"
        in keep(ann.lines("play pile --invite 'bea lind'")).expect("Waiting for players")[0]
    )
    assert "Permission denied" in using(stranger, code)
    assert "invite code is wrong" in using(bea, code[:-1])
    assert "You are Bea Lind." in using(bea, code.upper())
    assert f"from {ann.name}" in bea.run("lobby") and "You are Bea Lind." in using(bea, code)
    assert "invite code is wrong" in using(laptop, code)
    assert "plays here already" in server.operate("invite", "bea lind")

    second = json.loads(ann.run("keys add --json"))["code"]
    assert f"You are {ann.name}." in using(laptop, second)
    keys.write_text(f'command="keys" {ann.public_key}\n')
    assert f"{laptop.key.get_fingerprint()} (in use)" in laptop.run("name")
    keys.write_text("")
    assert "Permission denied" in laptop.run("name")

    lobby = keep(bea.lines())
    lobby.expect("Lobby")
    server.operate("players", "remove-key", bea.key.get_fingerprint())
    lobby.expect("no longer allowed")
    assert "Permission denied" in bea.run("name")
    stored = b"".join(file.read_bytes() for file in server.home.iterdir() if file.is_file()).lower()
    assert not any(
        part.encode() in stored for one in (code, second) for part in (one[5:16], one.replace("-", ""))
    )


def test_on_an_open_server_a_wrong_code_makes_no_player_and_a_key_can_be_removed(server):
    ann, laptop = server.player("ann"), server.player("laptop")
    code = json.loads(ann.run("keys add --json"))["code"]
    assert "invite code is wrong" in using(laptop, f"{code}x")
    assert "already belongs to" in using(ann, code)
    assert f"You are {ann.name}." in using(laptop, code)
    assert "the key you are using" in ann.run(f"keys remove {ann.key.get_fingerprint()}")
    ann.run(f"keys remove {laptop.key.get_fingerprint()}")
    assert f"You are {laptop.name}." in laptop.run("name")


def test_a_code_expires_can_be_revoked_and_forgives_its_spelling(store):
    codes, accounts = InviteCodes(store.database), Accounts(store.database)
    (brief, made), (revoked, listed), (good, _) = codes.make(0.01), codes.make(60), codes.make(60)
    assert codes.revoke(str(listed.id)) == listed
    eventually(lambda: time.time() > made.expires)
    for code in (brief, revoked):
        with pytest.raises(HostError, match="wrong, or has been used"):
            codes.redeem(Login("a key", code=code))
    assert accounts.all() == [] and len(codes.all()) == 1
    typed = good.upper().replace("-", " ").replace("0", "O").replace("1", "l")
    assert (
        is_code(typed) and not is_code("joiner") and codes.redeem(Login("a key", code=typed)).name == "player"
    )
    assert codes.all() == []


def test_a_name_that_is_refused_leaves_no_player_and_no_code(minigames, store):
    assert "too like one" in minigames("invite", "Grandmaster", status=1)
    assert Accounts(store.database).all() == [] and InviteCodes(store.database).all() == []
