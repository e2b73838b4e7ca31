"""The rules on addresses, TLS and links, which need no server."""

import asyncio
import shlex
import socket
from ipaddress import ip_network
from random import Random

import pytest
import segno
from click.testing import CliRunner

from minigames_host.commands import cli
from minigames_host.commands.remote import remote
from minigames_host.lobby.links import invitation_path
from minigames_host.lobby.lobby import Lobby
from minigames_host.play.clocks import parse_time_control
from minigames_host.play.new_game import HUMAN, new_match
from minigames_host.server.limits import Limits
from minigames_host.server.web.gate import Gate, listening_socket
from minigames_host.server.web.links import LINKS, command_for
from minigames_host.server.web.site import Site, normal_url
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.store import store_of
from minigames_host.ui.text.qr_code import QUIET_ZONE, qr_lines

PROXIED = Site(
    address=("0.0.0.0", 8080), url="https://games.example.org", proxies=[ip_network("10.0.0.0/24")]
)


@pytest.mark.parametrize(
    ("flags", "refusal"),
    [
        ("--web 0.0.0.0:0", "needs TLS"),
        ("--web [::]:0 --web-url https://games.example.org", "needs TLS"),
        ("--web 0.0.0.0:0 --web-proxy 10.0.0.1", "needs TLS"),
        ("--web 0.0.0.0:0 --web-proxy 10.0.0.1 --web-url http://games.example.org", "needs TLS"),
        ("--web 0 --web-url http://games.example.org", "must begin with https"),
        ("--web 0 --web-url games.example.org", "name your proxy"),
        ("--web 0 --web-url https://example.org/games", "with no path"),
        ("--web 0 --web-proxy 0.0.0.0/0", "every address"),
        ("--web 0 --web-proxy proxy", "give an address"),
        (f"--web 0 --web-cert {shlex.quote(__file__)}", "in PEM format"),
        ("--public-pages", "go with --web"),
    ],
)
def test_a_door_that_would_be_unsafe_or_is_misspelt_does_not_start(flags, refusal, monkeypatch):
    monkeypatch.setattr("minigames_host.commands.serve.find_spec", lambda _: None)  # so that none ever starts
    result = CliRunner().invoke(cli, ["serve", *shlex.split(flags)])
    assert result.exit_code and refusal in result.output


def test_an_address_is_read_as_people_type_it_and_as_browsers_send_it():
    for typed in (" HTTPS://Games.Example.org:443/ ", "games.example.org"):
        assert normal_url(typed) == PROXIED.url == PROXIED.origin_for("GAMES.example.org:443")
    assert normal_url("https://bücher.example") == "https://xn--bcher-kva.example"
    for name in ("", "localhost", "games.example.org:8080", "games.example.org.example.net"):
        assert PROXIED.origin_for(name) is None
    local = Site(address=("::1", 0)).bound_to(8080)
    assert local.url == "http://[::1]:8080" and local.origin_for("localhost:8080") == "http://localhost:8080"


def test_a_forwarded_address_is_believed_only_as_far_as_named_proxies_wrote_it():
    assert PROXIED.client_address("192.0.2.1", ["192.0.2.2"]) == "192.0.2.1"
    assert PROXIED.client_address("10.0.0.1", ["nonsense, 192.0.2.2", "192.0.2.3, 10.0.0.2"]) == "192.0.2.3"
    assert PROXIED.client_address("::ffff:10.0.0.1", ["::ffff:192.0.2.3"]) == "192.0.2.3"
    with pytest.raises(ValueError, match="unknown"):
        PROXIED.client_address("10.0.0.1", ["unknown"])
    assert PROXIED.takes_from("10.0.0.1") and not PROXIED.takes_from("192.0.2.1")


def test_a_socket_that_sends_no_request_is_dropped():
    async def stay_silent():
        with listening_socket(("127.0.0.1", 0)) as listener:
            gate = Gate(Site(address=("127.0.0.1", 0)), Limits(login_seconds=0.05), listener)
            accepting = asyncio.create_task(gate.accept(asyncio.Protocol))
            reader, writer = await asyncio.open_connection(*listener.getsockname(), family=socket.AF_INET)
            assert await reader.read() == b""
            writer.close()
            accepting.cancel()

    asyncio.run(stay_silent())


def test_no_link_gives_a_command_an_option_that_is_not_listed_for_it():
    chance = Random(1)
    parts = [
        "--seed=1",
        "%2D%2Dplugin",
        "a b",
        "'",
        '"',
        "%",
        "%00",
        "%ff",
        "--",
        "é",
        "clock=5+3",
        "seed=1",
        "%26",
    ]
    for (first, count), (command, allowed) in LINKS.items():
        assert command.split()[0] in remote.commands
        for _ in range(30):
            link = (
                "/".join(["", first, *chance.choices(parts, k=count)])
                + "?"
                + "&".join(chance.sample(parts, 5))
            )
            words = shlex.split(command_for(link))
            options = words[len(command.split()) : words.index("--")]
            assert {option[2:].partition("=")[0] for option in options} <= {*allowed, "room"}


def test_links_lead_back_to_a_room_with_its_terms_and_to_an_invitations_game(registry, store):
    ann, bob = (
        Lobby(registry, store_of(store.database, Accounts(store.database).log_in(name, name).id), 5)
        for name in ("ann", "bob")
    )
    match = new_match(
        registry,
        registry.game("pile"),
        {"stones": 7},
        players=[HUMAN],
        clock=parse_time_control("5+3"),
        rated=False,
    )
    link = invitation_path(registry, ann.seating.invite(match, 0, private=True, room="Café 2"))
    assert (
        command_for(link) == "play --clock=5+3 --option=stones=7 --unrated --private '--room=café2' -- pile"
    )
    invitation = ann.seating.invite(match, 0, ["bob"])
    assert command_for(invitation_path(registry, invitation)) == f"join -- {invitation.id}"
    assert bob.seating.accept(invitation.id).id == ann.seating.accept(invitation.id).id


def test_the_qr_code_in_blocks_has_each_module_in_its_place():
    link = "https://games.example.org/#join-00000-11111-22222-33333"
    rows = [[block not in light for block in line] for line in qr_lines(link) for light in ("█▀", "█▄")]
    modules = [list(map(bool, row)) for row in segno.make_qr(link, error="L").matrix]
    assert [row[QUIET_ZONE:-QUIET_ZONE] for row in rows[QUIET_ZONE:]][: len(modules)] == modules
