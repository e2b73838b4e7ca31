"""Seeded random games that hold any plugin to the contract."""

import io
import json
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import reduce
from typing import Any

from attrs import evolve

from ..contract import (
    PLAY_ON,
    Breach,
    Position,
    check_decision,
    check_rules,
    features_of,
    is_legal,
    played_on,
    position_of,
    require,
    round_end_of,
    turn_for,
)
from ..formats.format import Transcript
from ..game import Game, can_sample
from ..opponents.analyst import Analyst
from ..opponents.opponent import Opponent
from ..options import configure, option_fields, preset_of, with_levels_of
from ..rules.chance import Chance
from ..rules.rules import IllegalMove, defines, teams_of
from ..rules.simultaneous import SealedMoves
from ..views.view import Skin
from .analysis import check_analysis, check_analyst, check_line
from .dice import check_dice_change
from .drawing import USUAL_SIZE, check_view, widest_drawing
from .evaluation import seats_with_wrong_sign
from .pace import pace_warnings
from .random_games import BreachInGame
from .secrets import (
    check_public_moves,
    check_sample,
    check_seed_is_hidden,
    check_something_is_hidden,
    state_that_shows_seed,
)
from .symmetries import symmetry_warnings

LONGEST_GAME = 10_000
FULLY_CHECKED_POSITIONS = 3
"""How many positions of a game, besides its first and last, get the slower checks."""
MOST_HIDDEN_VALUES = 200
"""An option that is not in the form may be a counter for imports, whose largest value would delay the game's end."""
THINKING = 0.1
SHOWN_CALLS = 3
TRIED_STARTS = 20
MEASURED_DRAWINGS = 20
NONSENSE = ("", "?", "zz99", "a0", "1 2 3", "\N{SNOWMAN}", "a" + "9" * 99)


class ContractError(AssertionError):
    """A game broke the contract. The message has the rule, and a `minigames query` line that reproduces it."""

    def __init__(self, rule: str, request: Mapping[str, Any], cause: BaseException) -> None:
        self.rule = rule
        self.moves: list[str] = request["moves"]
        self._detail = str(cause) if isinstance(cause, Breach) else _short_traceback(cause)
        self._request = json.dumps(request, default=repr)
        super().__init__(self.report("minigames --plugin FILE query"))

    def report(self, command: str) -> str:
        """The message, with `command` as the way to run `query` with this game loaded."""
        return (
            f"{self.rule}: {self._detail.strip()}\nTo reproduce, give `{command}` this line:\n{self._request}"
        )


def _short_traceback(error: BaseException) -> str:
    """The plugin's last few calls, and the line that raised."""
    summary = traceback.TracebackException.from_exception(error)
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    calls = zip(summary.stack[:-1], modules, strict=False)
    own = [call for call, module in calls if not module.startswith("minigames.")]
    summary.stack[:-1] = own[-SHOWN_CALLS:]
    return "".join(summary.format())


class ContractWarning(UserWarning):
    """A game keeps the contract, but something in it is very likely a mistake."""


def check_game(
    game: Game,
    *,
    options: Mapping[str, Any] | None = None,
    playouts: int = 3,
    seed: int = 0,
    skins: Sequence[Skin] = (),
) -> int:
    """Play `playouts` random games under the first preset, and one for each other preset and each variation of them.

    `options` holds some of them fixed, and `skins` are drawn as well as the game's own view.
    Returns the number of positions checked, or raises ContractError.
    """
    fixed, chance = dict(options or {}), Chance(seed)
    usual = {**(game.presets[0].options if game.presets else {}), **fixed}
    first = Playout(game, usual, seed)
    with first.checking("options"):
        variations = [usual | values for values in _variations(game, fixed, chance)]
    others = [Playout(game, usual, seed + number) for number in range(1, playouts)]
    others += [
        Playout(game, values, chance.below(1 << 31)) for values in variations if _accepted(game, values)
    ]
    presets = _preset_playouts(game, fixed, usual, chance)
    positions = sum(playout.run() for playout in (first, *others, *presets))
    for playout in (first, *presets):
        playout.check_dice()
        playout.check_public_moves()
    first.check_secrets(
        [
            position
            for playout in (first, *others)
            if playout.options == usual
            for position in playout.positions
        ]
    )
    for skin in skins:
        first.check_skin(skin)
    first.warn_of_likely_mistakes()
    for playout in (first, *presets):
        playout.check_opponents()
        playout.check_analysis()
        playout.check_formats()
    for playout in presets:
        named = playout.preset.skin if playout.preset else ""
        for skin in skins:
            if skin.id == named:
                playout.check_skin(skin)
    return positions


def _preset_playouts(
    game: Game, fixed: Mapping[str, Any], usual: Mapping[str, Any], chance: Chance
) -> list["Playout"]:
    """One for each preset that the fixed options leave possible, unless it changes nothing."""
    playouts, plain = [], configure(game, usual)[1]
    for preset in game.presets:
        alone = Playout(game, preset.options, 0)
        with alone.checking(f"preset {preset.id}"):
            ids = [other.id for other in game.presets]
            require(
                ids.count(preset.id) == 1 and preset.id != "default",
                'its id must be unique, and not "default"',
                ids,
            )
            require(
                alone.preset is preset,
                "its options must be JSON values, spelt in full, that tell it from every other preset",
                preset.options,
            )
        values = {**preset.options, **fixed}
        if (
            values == {**fixed, **preset.options}
            and _accepted(game, values)
            and configure(game, values)[1] != plain
        ):
            playouts.append(Playout(game, values, chance.below(1 << 31)))
    return playouts


def _variations(game: Game, fixed: Mapping[str, Any], chance: Chance) -> Iterator[dict[str, Any]]:
    """Each level's options, each option's other values (a range's ends), and a few mixtures."""
    fields = [
        field if field.in_form else evolve(field, choices=field.choices[:MOST_HIDDEN_VALUES])
        for field in option_fields(game)
        if field.choices and field.name not in fixed
    ]
    for level in game.levels:
        if level.options:
            configure(game, level.options)
            yield {**level.options, **fixed}
    for field in fields:
        values = (field.choices[0], field.choices[-1]) if isinstance(field.choices, range) else field.choices
        yield from ({**fixed, field.name: value} for value in values if value != field.default)
    for _ in range(len(fields) if len(fields) > 1 else 0):
        yield {field.name: chance.choice(field.choices) for field in fields} | dict(fixed)


def _accepted(game: Game, values: Mapping[str, Any]) -> bool:
    try:
        configure(game, values)
    except ValueError:
        return False
    return True


class Playout:
    def __init__(self, game: Game, options: Mapping[str, Any], seed: int) -> None:
        self.game, self.options, self.seed = game, options, seed
        self.chance = Chance(seed, 1)
        self.moves: list[str] = []
        self.positions: list[Position] = []
        with self.checking("options"):
            self.rules, self.saved_options = configure(game, options)
            self.preset = preset_of(game, options)
            self.game = with_levels_of(game, self.preset)
            check_rules(self.rules)

    @contextmanager
    def checking(self, rule: str, ply: int | None = None, **more: str) -> Iterator[None]:
        try:
            yield
        except ContractError:
            raise
        except (Exception, SystemExit) as error:
            request = {
                "game": self.game.id,
                "options": self.options,
                "seed": self.seed,
                "moves": self.moves[:ply],
            }
            elsewhere = error.request if isinstance(error, BreachInGame) else {}
            raise ContractError(rule, request | elsewhere | more, error) from error

    def run(self) -> int:
        with self.checking("rules"):
            state = self.rules.start(self.seed)
        with self.checking("determinism"):
            require(deepcopy(state) == state, "states must compare by value, as frozen classes do", state)
            require(self.rules.start(self.seed) == state, "one seed must always give one start", state)
        while (position := self._look(state)).legal:
            if len(self.moves) == LONGEST_GAME:
                self.check_dice()  # dice that never change are a likely cause
            with self.checking("termination"):
                require(
                    len(self.moves) < LONGEST_GAME, "random play must end the game", f"{LONGEST_GAME} moves"
                )
            state = self._play(state, self.chance.choice(position.legal))
        last = len(self.moves)
        for ply in sorted({0, last, *(self.chance.below(last + 1) for _ in range(FULLY_CHECKED_POSITIONS))}):
            self._look_closely(ply)
        with self.checking("teams"):
            outcome = self.positions[-1].outcome
            assert outcome
            shared = all(len({outcome.payoffs[seat] for seat in team}) == 1 for team in teams_of(self.rules))
            require(shared, "the seats of a team must get the same payoff", outcome.payoffs)
        self._check_features()
        self._check_replay()
        self._check_playing_on()
        return len(self.positions)

    def _look(self, state: Any) -> Position:
        with self.checking("rules"):
            position = position_of(self.rules, state)
        with self.checking("distinct moves"):
            require(
                len(set(position.legal)) == len(position.legal), "no move may be listed twice", position.legal
            )
        with self.checking("determinism"):
            require(
                position_of(self.rules, state) == position,
                "one state must always get the same answers",
                state,
            )
        self.positions.append(position)
        return position

    def _play(self, state: Any, move: str) -> Any:
        self.moves.append(move)
        before = deepcopy(state)
        with self.checking("rules"):
            after = self.rules.play(state, move)
            round_end_of(self.rules, state, move, after)
        with self.checking("immutability"):
            require(state == before, "play() must leave its state as it was", state)
        with self.checking("determinism"):
            require(self.rules.play(state, move) == after, "one move must always give one result", after)
        return after

    def _look_closely(self, ply: int) -> None:
        rules, position = self.rules, self.positions[ply]
        state, before = position.state, deepcopy(position.state)
        with self.checking("typing", ply):
            for move in position.legal:
                for text in {move, rules.describe(state, move)}:
                    require(rules.parse(state, text) == move, f"parse() must read {text!r} as {move!r}", text)
            for text in NONSENSE if position.legal else ():
                try:
                    meant = rules.parse(state, text)
                except IllegalMove:
                    continue
                require(
                    is_legal(rules, position, meant),
                    f"parse({text!r}) must give a legal move or IllegalMove",
                    meant,
                )
        with self.checking("rules", ply):
            repeated = rules.times_repeated(state)
            require(isinstance(repeated, int), "times_repeated() must return a whole number", repeated)
            drawn = position.turn is not None and rules.draws_on_time(state, position.turn)
            require(isinstance(drawn, bool), "draws_on_time() must return True or False", drawn)
        with self.checking("observation", ply):
            seen = rules.observe(state, position.turn)
            moves = tuple(rules.moves(seen))
            require(moves == position.legal, "the seat to move must see its own legal moves", moves)
        with self.checking("sampling", ply):
            check_sample(rules, position, self.chance)
        self._check_view(ply, Skin(id="", title=""))
        with self.checking("immutability", ply):
            require(state == before, "parsing, observing and drawing must leave the state as it was", state)

    def _check_view(self, ply: int, skin: Skin) -> None:
        previous = self.positions[ply - 1].state if ply else None
        last_move = self.moves[ply - 1] if ply else None
        prefix = f"skin {skin.id}, " if skin.id else ""
        check_view(
            self.game,
            skin,
            self.rules,
            self.positions[ply],
            previous,
            last_move,
            self.chance,
            lambda rule: self.checking(prefix + rule, ply),
        )

    def check_skin(self, skin: Skin) -> None:
        last = len(self.moves)
        for ply in sorted({0, last // 3, last * 2 // 3, last}):
            self._check_view(ply, skin)

    def check_dice(self) -> None:
        with self.checking("dice", 0):
            check_dice_change(self.game, self.rules, self.seed)

    def check_public_moves(self) -> None:
        with self.checking("public moves", 0):
            check_public_moves(self.game, self.rules, self.seed)

    def check_secrets(self, positions: Sequence[Position]) -> None:
        with self.checking("secrets", 0):
            check_something_is_hidden(self.game, self.rules, positions)
            check_seed_is_hidden(self.game, self.rules)

    def warn_of_likely_mistakes(self) -> None:
        with self.checking("rules", 0):
            can_begin = any(self.rules.moves(self.rules.start(seed)) for seed in range(TRIED_STARTS))
        if not can_begin:
            message = "the game is over before its first move: moves() lists none for the state from start()"
            warnings.warn(message, ContractWarning, stacklevel=3)
            return
        with self.checking("evaluation", 0):
            seats = seats_with_wrong_sign(self.rules)
        with self.checking("rules", 0):
            messages = list(pace_warnings(self.game, self.rules))
        with self.checking("symmetries", 0):
            messages += symmetry_warnings(self.rules)
        with self.checking("secrets", 0):
            if state_that_shows_seed(self.game, self.rules) is not None:
                messages.append(
                    "opponents are shown the seed in turn.state, and can work out every roll from it: "
                    "define observe(), and blank the seed there"
                )
        with self.checking("drawing"):
            some = self.positions[:: -1 - len(self.positions) // MEASURED_DRAWINGS]
            width = widest_drawing(self.game, self.rules, [self.positions[0], *some])
        if width > USUAL_SIZE[0]:
            messages.append(
                f"the view is too wide: it draws {width} columns, and a terminal of 80x24 has room for "
                f"{USUAL_SIZE[0]} beside the Info panel. Draw it narrower when scene.size is small"
            )
        if seats:
            names = " and ".join(self.rules.seats[seat] for seat in seats)
            messages.append(
                f"evaluate() seems to have the wrong sign for {names}: it should be positive for the seat that leads"
            )
        if can_sample(self.rules) and not self.game.levels and not isinstance(self.game.rules, type):
            messages.append(
                "the rules define sample(), but the game has no opponent until it is given levels=FREE_LEVELS"
            )
        for message in messages:
            warnings.warn(message, ContractWarning, stacklevel=3)

    def _check_features(self) -> None:
        if not defines(self.rules, "features"):
            return
        counts = set()
        for ply, position in enumerate(self.positions[:-1]):
            with self.checking("features", ply):
                for seat in range(len(self.rules.seats)):
                    counts.add(len(features_of(self.rules, position.state, seat)))
                require(len(counts) == 1, "features() must always return equally many numbers", counts)

    def _check_replay(self) -> None:
        with self.checking("save and replay"):
            rules, options = configure(self.game, json.loads(json.dumps(self.saved_options)))
            require(options == self.saved_options, "saved options must load as they were", options)
            state = rules.start(self.seed)
            for move in self.moves:
                state = rules.play(state, move)
            require(state == self.positions[-1].state, "fresh rules must replay to the same state", state)

    def _check_playing_on(self) -> None:
        with self.checking("playing on"):
            onward = played_on(self.rules, self.positions[-1])
            if not onward.waived:
                return
            require(
                PLAY_ON in self.saved_options, "play_on() needs an option named play_on", self.saved_options
            )
            rules, _ = configure(self.game, {**self.saved_options, PLAY_ON: len(self.moves) + 1})
            legal = tuple(rules.moves(reduce(rules.play, self.moves, rules.start(self.seed))))
            require(
                legal == onward.legal, "the play_on option must allow the moves that play_on() does", legal
            )

    def check_opponents(self) -> None:
        opponents = [self.game.coach, *(level.opponent for level in self.game.levels)]
        for opponent in filter(None, opponents):
            for ply in {0, len(self.moves) // 2, len(self.moves) - 1} if self.moves else ():
                with self.checking(f"opponent {opponent.id}", ply, level=opponent.id):
                    self._check_opponent(opponent, ply)

    def _check_opponent(self, opponent: Opponent, ply: int) -> None:
        position, seconds = self.positions[ply], min(THINKING, opponent.budget.seconds)
        turn = evolve(
            turn_for(self.game, self.rules, position, self.moves[:ply], opponent, seconds), seed=self.seed
        )
        decision = None
        for decision in opponent.think(turn):
            check_decision(decision, self.rules, position)
            if turn.remaining() < -1:
                break
        require(decision, "think() must yield a decision", decision)
        for note in decision.notes if decision else ():
            check_line(self.rules, turn.state, note.line, "a note's")

    def check_analysis(self) -> None:
        game, ply = self.game, len(self.moves) // 2
        coach = game.coach or (game.levels[-1].opponent if game.levels else None)
        position = self.positions[ply]
        if position.outcome:
            return
        lines = [position.legal[:1]]
        if coach and coach.review_nodes:
            with self.checking("analysis", ply):
                turn = turn_for(game, self.rules, position, self.moves[:ply], coach, THINKING)
                lines = check_analysis(coach, turn, position)
        if game.analyst is not Analyst and not isinstance(self.rules, SealedMoves):
            with self.checking("analyst", ply):
                check_analyst(game, self.rules, self.saved_options, position, lines)

    def check_formats(self) -> None:
        outcome = self.positions[-1].outcome
        written = Transcript(
            moves=tuple(self.moves), options=self.saved_options, seed=self.seed, outcome=outcome
        )
        for format in self.game.formats:
            with self.checking(f"format {format.id}"):
                if not (format.read and format.write):
                    continue
                try:
                    text = format.write(written)
                except ValueError:
                    continue  # a format need not hold every game
                [read] = format.read(io.StringIO(text), 0)
                rules, _ = configure(self.game, read.options)
                state, moves = rules.start(read.seed), []
                for move in read.moves:
                    moves.append(rules.parse(state, move))
                    state = rules.play(state, moves[-1])
                require(moves == self.moves, "a written game must read back with the same moves", moves)
