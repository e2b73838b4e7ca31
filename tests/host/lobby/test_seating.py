"""Invitations in a real store, with the other player's answer at the least convenient moment."""

from contextlib import contextmanager

import pytest

from minigames_host.errors import HostError
from minigames_host.lobby.lobby import Lobby
from minigames_host.play.new_game import HUMAN, new_match
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.store import store_of


@pytest.mark.parametrize("kind", ["invitation", "rematch"])
def test_an_offer_that_is_declined_the_moment_it_is_stored_is_reported_as_declined(
    registry, store, monkeypatch, kind
):
    ann, bob = (
        Lobby(registry, store_of(store.database, Accounts(store.database).log_in(name, name).id), 5)
        for name in ("ann", "bob")
    )
    match = new_match(registry, registry.game("pile"), {}, players=[HUMAN])
    first = ann.open(bob.seating.accept(ann.seating.invite(match, 0, ["bob"]).id).id)
    transaction = ann.store.transaction

    @contextmanager
    def declined_after(**options):
        with transaction(**options):
            yield
        for invitation in bob.invitations():
            bob.seating.leave(invitation.id)

    monkeypatch.setattr(ann.store, "transaction", declined_after)
    offer = ann.seating.rematch(first) if kind == "rematch" else ann.seating.invite(match, 0, ["bob"])
    with pytest.raises(HostError, match="declined or withdrawn"):
        ann.seating.place(offer.id)
