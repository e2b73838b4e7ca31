"""A recorded random game of each bundled preset: `python -m tests.release.playthroughs` adds any that is missing."""

import json
from pathlib import Path
from zlib import crc32

from minigames import Chance
from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry

FILE = Path(__file__).with_name("playthroughs.jsonl")
SEED, MOST_MOVES = 5, 150


def recorded():
    lines = map(json.loads, FILE.read_text("utf-8").splitlines())
    return {(line["game"], line["preset"]): line for line in lines}


def presets(registry):
    games = [installed.game for installed in registry.games.values() if installed.plugin.bundled]
    return [(game.id, id) for game in games for id in [preset.id for preset in game.presets] or ["default"]]


def playthrough(registry, game, preset):
    """Each move as it is stored and as it is written, with a checksum of the legal moves and the position."""
    installed, chance, steps = registry.game(game), Chance(SEED), []
    match = Match.new(installed, installed.preset_options(preset), SEED)
    while not match.outcome and len(steps) < MOST_MOVES:
        legal, position = match.position.legal, str(match.observe(-1, match.turn))
        match.play(chance.choice(legal))
        steps.append([match.moves[-1], match.described()[-1], crc32(repr((list(legal), position)).encode())])
    outcome = match.outcome and [list(match.outcome.payoffs), match.outcome.reason]
    return {
        "game": game,
        "preset": preset,
        "revision": match.game.revision,
        "steps": steps,
        "outcome": outcome,
    }


if __name__ == "__main__":
    registry, known = Registry(Settings()), recorded()
    with FILE.open("a", encoding="utf-8") as file:
        for game, preset in presets(registry):
            if (game, preset) not in known:
                print(json.dumps(playthrough(registry, game, preset), separators=(",", ":")), file=file)
