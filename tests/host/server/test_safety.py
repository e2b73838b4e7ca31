"""What a remote player cannot do, and who can log in."""

import asyncio
import json
import re
import shutil
import stat

import asyncssh
import pytest

from minigames_host.commands import COMMANDS
from tests.host.server.support import TOYS
from tests.processes import eventually


def test_no_other_command_flag_or_file_can_be_reached(server, tmp_path):
    marker, secret = tmp_path / "marker", tmp_path / "secret.pgn"
    secret.write_text('[Event "hidden words"]\n\n1. e4 *\n')
    commands = [
        *(f"{name} {secret}" for name in COMMANDS),
        f"touch {marker}",
        f"sh -c 'touch {marker}'",
        f"history; touch {marker}",
        f"history $(touch {marker})",
        f"history > {marker}",
        f"scp -t {marker}",
        f"export --output {marker}",
        f"--plugin {TOYS} history",
        f"play pile --plugin {TOYS}",
        f"play chess --level {shutil.which('touch')}",
        f"history --plugin {TOYS}",
        f"replay 1 --format {secret}",
        "--debug",
        "replay --debug",
        "play cards --room one --seed 1",
        "play cards --seed 1",
        "play 'unclosed",
        "play \x1b[2J",
        "replay " + "9" * 3000,
        "x" * 5000,
    ]

    async def try_all():
        async with server.player("eve").connect() as connection:
            await connection.run("play pile --hot-seat", input="take 1\n")
            return [await connection.run(command, stdin=asyncssh.DEVNULL) for command in commands]

    for command, done in zip(commands, asyncio.run(try_all()), strict=True):
        text = done.stdout + done.stderr
        assert done.exit_status in (1, 2), (command, text)
        assert text and not re.search("Traceback|went wrong|hidden words|\x1b", text), (command, text)
    assert not marker.exists()


def test_a_file_that_exists_gets_the_same_answer_as_one_that_does_not(server, tmp_path):
    (tmp_path / "present").touch()
    eve = server.player("eve")
    for word in ("replay", "review", "analyse"):
        present, missing = (eve.run(f"{word} {tmp_path / name}") for name in ("present", "missing"))
        assert present.replace("present", "missing") == missing


def test_a_review_as_json_is_made_by_the_shared_workers(server):
    ann = server.player("ann")
    ann.run("play gomoku --hot-seat -o size=5", input="c3\nresign\ny\n")
    assert [move["move"] for move in json.loads(ann.run("review --json"))["moves"]] == ["c3"]


def test_there_is_no_file_transfer_and_no_forwarding(server, tmp_path):
    async def try_all():
        async with server.player("eve").connect() as connection:
            refused = (asyncssh.ChannelOpenError, asyncssh.ChannelListenError)
            for attempt in (
                connection.start_sftp_client,
                lambda: connection.create_process(subsystem="netconf"),
                lambda: connection.open_connection("127.0.0.1", server.port),
                lambda: connection.open_unix_connection(str(tmp_path / "socket")),
                lambda: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
                lambda: connection.forward_remote_path(str(tmp_path / "socket"), str(tmp_path / "other")),
                connection.open_tun,
            ):
                with pytest.raises(refused):
                    await attempt()
            assert "You are eve" in (await connection.run("name")).stdout

    asyncio.run(try_all())
    assert not list(tmp_path.iterdir())


def test_the_environment_sets_nothing_but_the_look(server, tmp_path):
    names = (
        "MINIGAMES_HOME",
        "HOME",
        "PYTHONPATH",
        "XDG_DATA_HOME",
        "TERMINFO",
        "LANG",
        "_SSH_HOST_COMPLETE",
    )
    flags = "-oSetEnv=" + " ".join(f"{name}={tmp_path}" for name in names)
    assert "game" in server.player("eve").run("play pile --hot-seat", flags, input="take 1\n")
    assert not list(tmp_path.iterdir())


def test_the_home_screen_has_no_plugins_and_no_debug_menu(server, keep):
    screen = keep(server.player("eve").screen("home", rows=40)).wait_for("History")
    assert "Plugins" not in screen and "Debug" not in screen


def test_private_games_are_out_of_reach(server, table):
    ann, bob, eve = server.player("ann"), server.player("bob"), server.player("eve")
    private, north, _ = table("pile --private", ann, bob)
    solitary = re.search(r"game (\d+)", ann.run("play gomoku", input="quit\n"))[1]
    public, *_ = table("cards", bob, ann)
    for id in (private, solitary):
        for word in ("watch", "resume", "replay", "review", "analyse", "export"):
            assert eve.run(f"{word} {id}").strip() == f"Error: there is no stored game {id}"
    assert "no stored game" in eve.run(f"export {public}") + eve.run(f"resume {public}")
    assert f"game {public}:" in eve.run() and f"game {private}:" not in eve.run()
    assert "Waiting for players" in eve.run(f"play pile --room {ann.name}", input="quit\n")
    assert "hidden cards" in ann.run(f"export {public}")
    everything = ann.run("export --all")
    assert (
        '"gomoku"' in everything and '"cards"' not in everything and '"seed"' not in eve.run("export --all")
    )
    assert eve.name not in north.received


def test_a_name_cannot_pass_for_anothers_and_stays_text(server):
    first, second = server.player("Zoë Lee", exact=True), server.player("zoëlee", exact=True)

    async def name_of(player):
        async with player.connect() as connection:
            return (await connection.run("name")).stdout

    assert [asyncio.run(name_of(player)) for player in (first, second)] == [
        "You are Zoë Lee.\n",
        "You are zoëlee2.\n",
    ]
    eve = server.player("eve")
    for name in ("ZOË LEE", " zoë   l.e.e ", "Ｚｏë Ｌｅｅ", "Zoe\u0308 Lee", "Zoë\u3164Lee", "Anyone"):
        assert "is taken" in eve.run(f"name '{name}'")
    for name in ("a\x1b[31m", "a\u202eb", "***", "x" * 25):
        assert "cannot be a name" in (answer := eve.run(f"name '{name}'"))
        assert not re.search("[\x1b\u202e]", answer)
    assert eve.run('name "O\'Hara; DROP"') == "You are O'Hara; DROP.\n"


def test_offering_anothers_public_key_does_not_make_you_them(server):
    ann, eve = server.player("ann"), server.player("eve")
    ann.run("name")
    [borrowed] = asyncssh.load_keypairs([ann.key])
    borrowed.sign = asyncssh.load_keypairs([eve.key])[0].sign

    async def name_with(keys):
        async with eve.connect(client_keys=keys) as connection:
            return (await connection.run("name")).stdout

    assert asyncio.run(name_with([borrowed, eve.key])) == f"You are {eve.name}.\n"
    with pytest.raises(asyncssh.PermissionDenied):
        asyncio.run(name_with([borrowed]))
    assert "ssh-keygen" in eve.run("name", "-oPubkeyAuthentication=no")


def test_only_listed_keys_get_in_and_the_list_is_read_again(own_server, keep):
    server = own_server()
    ann, bob, cat = (server.player(name) for name in ("ann", "bob", "cat"))
    assert "Only invited players can log in" in server.output
    assert "does not know your key" in ann.run("name")
    keys = server.home / "authorized_keys"
    lines = ["# friends", "", "not a key", f"  restrict {ann.public_key} Ann's laptop ", bob.public_key]
    keys.write_text("\r\n".join([*lines, f'from="192.0.2.1" {cat.public_key}']), encoding="utf-8-sig")
    assert "You are ann" in ann.run("name")
    assert "Permission denied" in cat.run("name")
    assert "Line 3 of" in server.output
    sessions = keep(ann.lines()), keep(bob.lines())
    sessions[0].expect("Choice")
    sessions[1].expect("Choice")
    keys.write_text(ann.public_key)
    sessions[1].expect("no longer allowed")
    assert "Permission denied" in bob.run("name")
    assert sessions[0].process.poll() is None
    keys.unlink()
    sessions[0].expect("no longer allowed")


def test_the_host_key_is_made_once_and_is_private_like_the_store(own_server):
    server = own_server("--open")
    path = server.home / "ssh_host_ed25519_key"
    fingerprint = asyncssh.read_private_key(path).get_fingerprint()
    assert {stat.S_IMODE(file.stat().st_mode) for file in (path, server.home / "minigames.db")} == {0o600}
    assert "already running" in server.operate("serve", "--bind", "0")
    server.stop()
    (server.home / "minigames.db").chmod(0o644)
    server.start()
    assert {stat.S_IMODE(file.stat().st_mode) for file in server.home.glob("minigames.db*")} == {0o600}
    assert fingerprint in server.output
    assert (
        asyncio.run(asyncssh.get_server_host_key("127.0.0.1", server.port, config=None)).get_fingerprint()
        == fingerprint
    )
    server.stop()
    path.chmod(0o644)
    assert "chmod 600" in server.operate("serve", "--bind", "0")


def test_only_engines_that_the_settings_name_are_offered(own_server, tmp_path):
    (tmp_path / "server").mkdir()
    (tmp_path / "server/settings.toml").write_text('[games.chess.engines]\nclub = "club-engine"\n')
    (tmp_path / "stockfish").touch(0o755)
    server = own_server("--open", env={"PATH": str(tmp_path)})
    assert "stockfish" in server.operate("play", "chess", "--help")
    levels = re.search("Levels: .*", server.player("ann").run("play chess --help"))[0]
    assert "club" in levels and "stockfish" not in levels


def test_the_operator_can_list_rename_ban_and_back_up_while_it_runs(
    server, table, tmp_path, minigames, monkeypatch
):
    ann, bob = server.player("ann"), server.player("bob")
    id, north, east = table("pile", ann, bob)
    north.send("take 1")
    east.expect("played")
    assert re.search(
        rf"{bob.name} .* connected +{re.escape(bob.key.get_fingerprint())}", server.operate("players")
    )
    assert "is taken" in server.operate("players", "rename", bob.name, ann.name.upper())
    server.operate("players", "rename", bob.key.get_fingerprint(), f"Robert {bob.name}")
    copy = tmp_path / "minigames.db"
    server.operate("backup", copy)
    assert "add --force" in server.operate("backup", copy)
    assert "the store itself" in server.operate("backup", server.home / "minigames.db", "--force")
    monkeypatch.setenv("MINIGAMES_HOME", str(tmp_path))
    assert f"Robert {bob.name}" in minigames("players", "list")
    server.operate("players", "ban", f"robert{bob.name}")
    east.expect("You are banned")
    eventually(lambda: east.process.poll() is not None)
    assert "You are banned" in bob.run("name") and bob.status == 1
    server.operate("players", "unban", f"robert{bob.name}")
    assert f"game {id}" in bob.run("resume", input="quit\n")
