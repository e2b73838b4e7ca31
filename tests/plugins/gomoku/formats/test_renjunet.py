import io
import re

import pytest

from minigames_gomoku import GAME
from minigames_gomoku.formats import rif
from tests.plugins.gomoku.protocols.support import RIF, SGF, read, read_all

TABLES = """<rules><rule id="1" name="Classic" category="1"><info>Text</info></rule>
<rule id="2" name="Gomoku - Swap 2" category="2"/><rule id="3" name="Pente" category="3"/></rules>
<players><player id="1" name="Ida" surname="Möss"/><player id="2" surname="Reed &amp; Son"/></players>
<tournaments><tournament id="1" name="Open" start="2005-08-01" rule="2"/>
<tournament id="2" name="Cup" year="1999" month="3" start=""/></tournaments>"""


def game(moves="h8 i9", attributes='rule="1"'):
    return f"\n<game {attributes}><move>{moves}</move></game>"


def database(*games, doctype=""):
    head = f'<?xml version="1.0" encoding="Shift_JIS"?>{doctype}'
    return f"{head}<database>{TABLES}<games>{''.join(games)}</games></database>"


@pytest.mark.parametrize("block", [5, 1 << 16])
def test_a_game_takes_its_players_event_and_rule_from_the_tables(block, monkeypatch):
    monkeypatch.setattr(rif, "BLOCK", block)
    text = "\n" + database(
        '<game rule="1" black="2" white="1" tournament="2" bresult="0.5" round="F2"><move>h8\nI9</move>',
        "<info>At the &club;\x0b</info></game>",
        game("", 'tournament="1" bresult="0"'),
        doctype='<!DOCTYPE database [<!ELEMENT database ANY><!ENTITY club "&#197;s club">]>',
    )
    assert [kind for kind in GAME.formats if re.search(kind.marker, text)] == [RIF]
    assert re.search(RIF.encoding_marker, text)[1] == "Shift_JIS"
    first, second = read_all(RIF, text)
    for one in (first, read(SGF, SGF.write(first))):
        assert (one.moves, one.players, one.options["rule"]) == (
            ("h8", "i9"),
            ("Reed & Son", "Ida Möss"),
            "renju",
        )
        assert (one.event, one.date, one.outcome.payoffs) == ("Cup", "1999-03", (0.5, 0.5))
        assert (one.tags["Round"], one.annotations[0].comments, one.notices) == (
            "F2",
            ("At the Ås club",),
            (),
        )
    assert (second.options["rule"], second.date, second.outcome.payoffs) == ("exact", "2005-08-01", (0, 1))
    assert (first.line, second.line) == (6, 8)


@pytest.mark.parametrize(("number", "name"), [(3, "Pente"), (9, "number 9")])
def test_an_unknown_rule_is_announced(number, name):
    assert (
        f"The rule '{name}' is not known"
        in read(RIF, database(game(attributes=f'rule="{number}"'))).notices[0]
    )


@pytest.mark.parametrize(
    ("moves", "message"),
    [("h8 h8", "already taken"), ("h8 p1", "off the 15x15 board"), (" " * (2 << 20), "over 1 MB")],
    ids=["taken", "off", "long"],
)
def test_the_reader_goes_on_after_a_bad_game(moves, message):
    games = RIF.read(io.StringIO(database(game("a1"), game(moves), game("b2"))), 1)
    with pytest.raises(ValueError, match=f"line 7: .*{message}"):
        next(games)
    assert [one.moves for one in games] == [("b2",)]


def test_the_first_game_comes_before_the_file_has_been_read():
    file = io.StringIO(database(*[game()] * 20_000))
    assert next(RIF.read(file, 0)).moves == ("h8", "i9")
    assert file.tell() <= rif.BLOCK


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("<game><mo", "the XML is damaged"),
        ("<a>" * 40, "nested more than 32"),
        ('<game a="' + "x" * (2 << 20), "over 1 MB"),
        (f'<player name="{"x" * 500_000}"/>' * 70, "over 32 MB"),
    ],
    ids=["cut", "deep", "tag", "tables"],
)
def test_the_games_before_the_damage_are_read(rest, message):
    games = RIF.read(io.StringIO(f"<database><games>{game()}{rest}"), 0)
    assert next(games).moves == ("h8", "i9")
    with pytest.raises(ValueError, match=f"line 2: .*{message}"):
        next(games)
    assert list(games) == []


@pytest.mark.parametrize(
    "entities",
    [
        '<!ENTITY b "h8 "><!ENTITY a "&b;&b;">',
        '<!ENTITY b "h8 "><!ENTITY a "&#38;b;">',
        f'<!ENTITY a "{"x" * 101}">',
        '<!ENTITY a SYSTEM "moves.txt">',
    ],
)
def test_an_entity_is_short_plain_text(entities):
    with pytest.raises(ValueError, match="line 1: the entity 'a' must be plain text"):
        read(RIF, database(game("&a;"), doctype=f"<!DOCTYPE database [{entities}]>"))
