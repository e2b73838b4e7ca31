"""Damaged files of games and of puzzles, plain and packed."""

import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from xopen import xopen

from minigames import read_puzzles
from minigames.contract import Breach
from minigames_host.errors import HostError
from minigames_host.library.exporting import Withheld, export_text
from minigames_host.library.importing import read_games
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.series import check_challenge
from minigames_host.progress.starts import exercise_of
from minigames_host.storage.imported_puzzles import ANY_THEME, ImportedPuzzles
from tests.fuzzing.harness import Case, Profile
from tests.fuzzing.mutations import bit_rot, mutated, mutated_json

SAMPLES = Path(__file__).with_name("samples")
PLUGINS = Path(__file__).parents[2] / "plugins"


def game_file(name: str, profile: Profile) -> Case:
    path, sample = profile.home / name, (SAMPLES / name).read_bytes()
    path.write_bytes(sample)
    assert profile.run("import", path).exit_code == 0

    def case(random: Random) -> bool:
        path.write_bytes(mutated(random, sample))
        last = profile.store.games.last_id()
        result = profile.run("import", path, *random.choice([[], ["--skip-bad"]]))
        for id in profile.store.games.recent_ids(20):
            if id > last:
                _opens_and_is_written_back(profile, id)
        assert profile.run(*random.choice([("history", "--last", 3), ("study",)])).exit_code == 0
        return result.exit_code == 0

    return case


def _opens_and_is_written_back(profile: Profile, id: int) -> None:
    match = SavedGame.open(profile.registry, profile.store, id).match
    for format in (*(one.id for one in match.game.formats if one.id in ("sgf", "pgn")), None):
        with suppress(Withheld):
            text = export_text(profile.registry, profile.store, id, format)
            (path := profile.home / "exported").write_bytes(text.encode(errors="replace"))
            [again] = read_games(profile.registry, path)
            assert again.game.id == match.game.id, text
            assert (again.moves, again.header.options) == (match.moves, match.header.options), text


def archive(suffix: str, profile: Profile) -> Case:
    """An archive has checksums, so one that is accepted must give games that were packed."""
    path, names = profile.home / f"games.{suffix}", ["hex.sgf", "reversi.sgf"]
    if suffix == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
            for name in names:
                packed.writestr(zipfile.ZipInfo(f"club/{name}"), (SAMPLES / name).read_bytes(), 8)
    else:
        with xopen(path, "wb", threads=0) as packed:
            packed.write((SAMPLES / names[0]).read_bytes())
    sample, whole = path.read_bytes(), [match.moves for match in read_games(profile.registry, path)]

    def case(random: Random) -> bool:
        path.write_bytes(bit_rot(random, sample))
        if profile.run("import", path).exit_code:
            return False
        if suffix != "zst":  # whose checksum is optional
            assert [match.moves for match in read_games(profile.registry, path)] == whole
        return True

    return case


def puzzle_table(profile: Profile) -> Case:
    path, sample = profile.home / "puzzles.csv", (SAMPLES / "puzzles.csv").read_bytes()

    def case(random: Random) -> bool:
        table = ImportedPuzzles("chess")
        for file in table.path.parent.glob("*"):
            file.unlink()
        path.write_bytes(mutated(random, sample))
        result = profile.run("import", path, *random.choice([[], ["--skip-bad"]]))
        for puzzle in table.near(0, ANY_THEME, (), 5, 0):
            is_playable(profile, "chess", puzzle)
        return result.exit_code == 0

    return case


def puzzle_pack(profile: Profile) -> Case:
    """The host reports these two kinds of error as faults of the pack's plugin."""
    path, lines = profile.home / "pack.jsonl", {}
    for game in ("chess", "gomoku", "morris", "dual-clash"):
        pack = PLUGINS / f"minigames_{game.replace('-', '_')}/content/puzzles.jsonl"
        lines[game] = min(pack.read_bytes().splitlines()[:50], key=len)

    def case(random: Random) -> bool:
        game = random.choice(list(lines))
        path.write_bytes(mutated_json(random, lines[game]))
        try:
            puzzles = list(read_puzzles(path))
            for puzzle in puzzles:
                check_challenge(puzzle)
        except (ValueError, Breach) as error:
            assert isinstance(error, Breach) or " of pack.jsonl is not a puzzle: " in str(error), error
            return False
        return all(is_playable(profile, game, puzzle) for puzzle in puzzles)

    return case


def is_playable(profile: Profile, game: str, puzzle) -> bool:
    try:
        exercise_of(profile.registry, profile.registry.game(game), puzzle, "Puzzle")
    except HostError:
        return False
    finally:
        assert not profile.registry.faults, puzzle
    return True


FUZZERS = {
    **{
        path.name: partial(game_file, path.name)
        for path in sorted(SAMPLES.iterdir())
        if path.suffix != ".csv"
    },
    **{suffix: partial(archive, suffix) for suffix in ("zip", "gz", "bz2", "xz", "zst")},
    "puzzle table": puzzle_table,
    "puzzle pack": puzzle_pack,
}
