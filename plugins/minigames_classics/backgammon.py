"""Backgammon, with the doubling cube, gammons and matches. Each side counts the points from its own home."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from minigames import Frame, Outcome, RoundEnd, Scene, plural
from minigames.kit import Dice, Plays, Scores, Stack, Stacks, TrackRules, TrackView, score_table

from .games.backgammon import Options

OFF, BAR, POINTS = 0, 25, ("off", *map(str, range(1, 25)), "bar")
START = Stacks.of(26, {24: 2, 13: 5, 8: 3, 6: 5})
Sides = tuple[Stacks, Stacks]


class State(NamedTuple):
    dice: Dice
    scores: Scores
    is_crawford: bool = False
    player: int = -1  # until the opening roll decides
    sides: Sides = (START, START)  # the player's, and then the other's
    cube: int = 1
    owner: int | None = None
    is_doubled: bool = False


def hops(sides: Sides, die: int) -> Iterator[tuple[str, Sides]]:
    mine, theirs = sides
    held = [BAR] if mine[BAR] else mine.occupied()
    for start in held:
        if (end := start - die) > OFF:
            if not (blockers := theirs[25 - end]):
                yield f"{POINTS[start]}/{POINTS[end]}", (mine.move(start, end), theirs)
            elif blockers == 1:
                yield f"{POINTS[start]}/{POINTS[end]}*", (mine.move(start, end), theirs.move(25 - end, BAR))
        elif start > OFF and held[0] <= 6 and start in (die, held[0]):
            yield f"{start}/off", (mine.move(start, OFF), theirs)


def multiplier(loser: Stacks) -> int:
    return 1 if loser[OFF] else 3 if max(loser.occupied()) > 18 else 2


@lru_cache(maxsize=64)
def plays(sides: Sides, faces: tuple[int, ...]) -> Plays[Sides]:
    """Play both dice, or else the higher, or else the lower. Play a double up to four times."""
    high, low = max(faces), min(faces)
    choices = [[high] * times for times in (4, 3, 2, 1)] if high == low else [[high, low], [high], [low]]
    return Plays(sides, choices, hops)


class Backgammon(TrackRules[State]):
    seats, aliases = ("White", "Black"), {"25": "bar", "0": "off", "pass": "drop"}

    def __init__(self, options: Options) -> None:
        self.match, self.has_cube = options.match, options.cube

    def start(self, seed: int) -> State:
        return self.roll(State(Dice(seed).throw(6, 6), Scores.start(2, target=self.match or 1)))

    def landed(self, state: State) -> State:
        """At the opening, each side rolls one die until they differ. The higher plays them both."""
        if state.player >= 0:
            return state
        white, black = state.dice.faces
        return (
            state._replace(dice=state.dice.throw(6, 6))
            if white == black
            else state._replace(player=int(black > white))
        )

    def turn(self, state: State) -> int:
        return 1 - state.player if state.is_doubled else state.player

    def plays(self, state: State) -> Plays[Sides] | None:
        return plays(state.sides, state.dice.faces) if state.dice.faces else None

    def moves(self, state: State) -> list[str]:
        if rolled := self.plays(state):
            return list(rolled.results)
        return [] if state.scores.over else ["take", "drop"] if state.is_doubled else ["roll", "double"]

    def apply(self, state: State, move: str) -> State:
        dice, scores, is_crawford, player, sides, cube, owner, _ = state
        if move == "double":
            return state._replace(is_doubled=True)
        if move == "drop":
            return self.won(state, cube, "a dropped double")
        if move == "take":
            cube, owner = 2 * cube, 1 - player
        elif move != "roll":
            mine, theirs = plays(sides, dice.faces).results[move]
            if mine[OFF] == 15:
                times = multiplier(theirs)
                reason = ("all borne off", "a gammon", "a backgammon")[times - 1]
                return self.won(state._replace(sides=(mine, theirs)), cube * times, reason)
            player, sides = 1 - player, (theirs, mine)
            is_live = scores.totals[player] + cube < self.match if self.match else cube < 64
            if self.has_cube and is_live and not is_crawford and owner in (None, player):
                return State(dice.pick_up(), scores, is_crawford, player, sides, cube, owner)
        return State(dice.throw(6, 6, sort=True), scores, is_crawford, player, sides, cube, owner)

    def won(self, state: State, points: int, reason: str) -> State:
        """Nobody may double in the game after a side first comes within a point of the match."""
        scores = state.scores.award(state.player, points, reason)
        if scores.over:
            return state._replace(dice=state.dice.pick_up(), scores=scores, is_doubled=False)
        is_crawford = max(state.scores.totals) < self.match - 1 == max(scores.totals)
        return State(state.dice.throw(6, 6), scores, is_crawford)

    def round_end(self, state: State, move: str, after: State) -> RoundEnd | None:
        if not self.match or after.scores == state.scores:
            return None
        points = plural(sum(after.scores.totals) - sum(state.scores.totals), "point")
        sides = rolled.results[move] if (rolled := self.plays(state)) else state.sides
        text = f"{self.seats[state.player]} wins {points}: {after.scores.note}."
        return after.scores.round_end(
            text, state._replace(dice=state.dice.pick_up(), sides=sides, scores=after.scores)
        )

    def forfeit_stake(self, state: State, seat: int) -> int:
        """Once the winner is bearing off, resigning does not escape a gammon."""
        loser, winner = state.sides if seat == state.player else state.sides[::-1]
        return 1 if self.match else state.cube * (multiplier(loser) if winner[OFF] else 1)

    def outcome(self, state: State) -> Outcome | None:
        if self.match or not state.scores.over:
            return state.scores.outcome()
        return Outcome.win(state.player, state.scores.note, stake=max(state.scores.totals))


class BackgammonView(TrackView[State]):
    def rows(self, state: State, seat: int, position: Sides | None) -> list[list[list[Stack]]]:
        mine, theirs = (position or state.sides)[:: 1 if seat == state.player else -1]

        def points(*numbers: int) -> list[Stack]:
            return [
                Stack(str(n), seat, mine[n]) if mine[n] else Stack(str(n), 1 - seat, theirs[25 - n])
                for n in numbers
            ]

        top = [points(*range(13, 19)), [Stack("bar", seat, mine[BAR])], points(*range(19, 25))]
        bottom = [points(*range(12, 6, -1)), [Stack("", 1 - seat, theirs[BAR])], points(*range(6, 0, -1))]
        return [[*top, [Stack("", 1 - seat, theirs[OFF])]], [*bottom, [Stack("off", seat, mine[OFF])]]]

    def draw(self, scene: Scene[State]) -> Frame:
        state, names = scene.state, self.rules.seats
        pips = [state.sides[seat != state.player].distance() for seat in (0, 1)]
        panel = score_table(self.legend(scene), pips=pips, score=state.scores.totals)
        owner = "in the middle" if state.owner is None else f"with {names[state.owner]}"
        panel += "\nCrawford game: no doubling" if state.is_crawford else f"\nCube at {state.cube}, {owner}"
        panel += f"\nMatch to {state.scores.target}" if state.scores.target > 1 else ""
        prompt = f"{names[state.player]} doubles to {2 * state.cube}." if state.is_doubled else ""
        return self.track(scene, panel=panel, prompt=prompt)
