"""No name passes for another player's, for the computer, or for a word on the screens."""

import subprocess
import sys
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minigames_host.errors import HostError
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.players import Player, checked_name
from minigames_host.storage.store import Store

KEYS = (f"SHA256:{number}" for number in count())
O, I, T = "\N{CYRILLIC SMALL LETTER O}", "\N{CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I}", "\u0422"  # noqa: E741


@pytest.fixture
def accounts():
    with Store(":memory:") as store:
        yield Accounts(store.database)


@pytest.mark.parametrize(
    "name, lookalike",
    [
        ("bob", f"b{O}b"),
        ("bob", f"B {O.upper()} B"),
        ("bob", "b0b"),
        ("bob", "b\N{GREEK SMALL LETTER OMICRON}b"),
        ("bob", f"b{O}\N{COMBINING GRAPHEME JOINER}b\N{HANGUL FILLER}"),
        ("bob", "\u0412\u041e\u0412"),
        ("tim", f"{T}IM"),
        ("tim", f"t{I}rn"),
        ("Bill", "BiII"),
        ("Bill", "Bi||"),
        ("Zoë", "Zo\N{CYRILLIC SMALL LETTER IO}"),
        ("cat", "\N{GREEK LUNATE SIGMA SYMBOL}at"),
        ("Вера", "Bepa"),
        ("カナ", "力ナ"),
        ("ann", f"any{O}ne"),
        ("ann", "Y0U"),
        ("ann", "the cornputer"),
    ],
)
def test_a_lookalike_is_refused_as_a_new_name_and_numbered_as_a_first_one(accounts, name, lookalike):
    accounts.log_in(next(KEYS), name)
    other = accounts.log_in(next(KEYS), lookalike)
    assert other.name == f"{lookalike}2"
    with pytest.raises(HostError, match="too like"):
        accounts.rename(other.id, lookalike)


@pytest.mark.parametrize(
    "name", ["1500", "800", "15OO", "２４００", "Computer 1500", f"c{O}mputer-2000", "(1500)"]
)
def test_a_rating_is_no_name(accounts, name):
    account = accounts.log_in(next(KEYS), name)
    assert account.name == "player"
    with pytest.raises(HostError, match="looks like a rating"):
        accounts.rename(account.id, name)


def test_honest_names_in_any_script_stand_side_by_side(accounts):
    names = [
        *("bob", "Борис", "Вера", "Зоб", "Ольга", "Σοφία", "李明", "李朋", "さくら", "山田たろう", "김민수"),
        *("김민서", "محمد", "أحمد", "דוד", "राम", "สมชาย", "Nguyễn", "Nguyen", "Søren", "Soren", "Michał"),
        *("Michal", "Zoë", "Zoe", "Kai", "Kal", "Ali", "All", "Lol", "Lo2", "bob1987", "20231234"),
        *("Ivan_Иванов", "O'Hara"),
    ]
    assert [accounts.log_in(next(KEYS), name).name for name in names] == names
    assert accounts.rename(accounts.named("bob").id, "BOB") == "BOB"


def test_lookalikes_that_were_stored_earlier_keep_their_names():
    with Store(":memory:") as store:
        ids = [Player.named(store.database, name).id for name in ("bob", f"b{O}b", "1500")]
        for id in ids:
            store.database.write("INSERT INTO accounts VALUES (?, 0, 0)", [id])
            Accounts(store.database).add_key(id, f"key {id}", None)
        accounts = Accounts(store.database)
        assert [accounts.log_in(f"key {id}", "other").name for id in ids] == ["bob", f"b{O}b", "1500"]
        assert accounts.named(f"b{O}b").id == ids[1]


@given(st.text(max_size=30) | st.text("lI1O0 2", max_size=5))
def test_any_user_name_gives_each_key_a_valid_name_of_its_own(user_name):
    with Store(":memory:") as store:
        accounts = Accounts(store.database)
        first, second = (accounts.log_in(next(KEYS), user_name) for _ in range(2))
        assert first.name != second.name == checked_name(second.name)
        with suppress(HostError):
            accounts.rename(second.id, first.name)
        assert accounts.get(second.id).name == second.name


def test_the_table_of_lookalikes_is_loaded_only_when_a_name_is_chosen():
    code = "import sys, minigames_host.commands.remote; sys.exit('confusable_homoglyphs' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_nobody_can_pass_for_a_level_a_rival_or_another_opponent(server):
    eve = server.player("eve")
    for name in ("Grandmaster", f"N{O}vice", "the park hustler", "Random", "First"):
        assert "is taken" in eve.run(f"name {name}")
    assert "is taken" in server.operate("players", "rename", eve.name, "Grandmaster")
    assert server.player("Grandmaster", exact=True).run("name") == "You are Grandmaster2.\n"
