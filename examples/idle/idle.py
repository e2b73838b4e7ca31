"""An idle game that borrows minigames' challenges. Each Enter digs for an hour; prestige raises the yield."""

import sys

from minigames_host.embed import Arcade, Store

HOUR = 3600


def main() -> None:
    hours = gold = 0
    with Store(sys.argv[1] if len(sys.argv) > 1 else "idle.db") as store:
        arcade = Arcade(store, clock=lambda: hours * HOUR)
        if not arcade.profile().prestige:
            arcade.grant(1)
        arcade.discover()
        while input(f"Hour {hours}: {gold} gold. Enter digs, q quits> ").strip() != "q":
            hours += 1
            gold += 10 * arcade.profile().prestige
            arcade.discover()
            for offer in arcade.waiting():
                print(f"{offer.challenge.challenger}, at {offer.game.title}: {offer.challenge.text}")
                if input("Accept? (y/n)> ").strip() != "y":
                    arcade.decline(offer)
                elif result := arcade.run(offer, offer.game.levels[0].id):
                    print(f"Over: {result.outcome.reason}. You earn {result.reward} prestige.")


if __name__ == "__main__":
    main()
