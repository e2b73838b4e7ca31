"""Hearts, as the host finds it."""

from attrs import frozen

from minigames import FREE_LEVELS, Game, Preset, lazy, option

HELP = """\
Have the fewest points when someone reaches 100. Each heart that you take in a trick is 1 point, and the queen of \
spades is 13. If you take all 26, you shoot the moon: you get none, and everyone else gets 26.

Before a deal is played, everyone passes three cards: to the left, then in the next deal to the right, then across. \
In every fourth deal, nobody passes.

The two of clubs leads first. Follow suit if you can. The highest card of the suit led takes the trick, and its player \
leads to the next. Aces are high, and there are no trumps.

No points may go on the first trick, and nobody may lead a heart until one has been played, unless they hold nothing \
else.

To type a card, give its rank and suit, such as qs or 10h. To pass, type three: qs as 10h."""

PICTURE = """\
╭──╭──╭──╭───╮
│2 │Q │10│A  │
│♣ │♠ │♥ │♥  │
╰──╰──╰──╰───╯"""


@frozen
class Options:
    target: int = option(100, "The score that ends the game. With 1, it is a single deal.", between=(1, 200))
    passing: bool = option(True, "Whether three cards are passed before a deal.")


GAME = Game(
    id="hearts",
    title="Hearts",
    summary="Duck the hearts and the queen",
    help=HELP,
    picture=PICTURE,
    options=Options,
    rules=lazy("minigames_classics.hearts:Hearts"),
    view=lazy("minigames_classics.hearts:HeartsView"),
    hidden_information=True,
    levels=FREE_LEVELS,
    presets=(
        Preset(id="standard", title="To 100", summary="About ten deals.", options={"target": 100}),
        Preset(id="short", title="To 50", summary="About five deals.", options={"target": 50}),
        Preset(id="deal", title="One deal", summary="Thirteen tricks.", options={"target": 1}),
    ),
)
