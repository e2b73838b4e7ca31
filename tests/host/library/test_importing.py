"""`import` and `export`: streaming, bad games, encodings, the choice of format, and what comes back out."""

import io
import json
import os
import signal
import stat
import subprocess
import sys
import zipfile
from contextlib import suppress
from itertools import chain
from random import Random

import chess.pgn
import pytest
from click.testing import CliRunner
from xopen import xopen

from minigames_host.commands import cli
from minigames_host.config.settings import load_settings
from minigames_host.config.text_files import write_text
from minigames_host.config.text_source import TextSource, blocks_of
from minigames_host.errors import HostError
from minigames_host.library import bulk_import, sources
from minigames_host.library.exporting import export_all, export_text
from minigames_host.library.importing import GameFile, read_games, read_text_as
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.storage.library import Library
from minigames_host.storage.store import Store

ANNOTATED = """[Event "Club night"]
[Date "2024.05.??"]
[White "Ash"]
[Black "Birch"]
[Result "+/-"]
[Round "3"]

{ Before. } 1. e4! { [%clk 0:03:00] Sharp. [%cal Ge2e4] } (1. d4 { Calm. } d5 (1... Nf6 $14)) 1... c5 +/-
"""
LINES = """
    from attrs import evolve
    from tests.toys import minigames_games as toy_games

    def parse(place):
        number, line = place
        if "?" in line:
            raise ValueError("a question")
        return Transcript(moves=tuple(line.strip().split(",")), line=number)

    def stopping(stream, skip):
        for place in list(enumerate(stream, 1))[skip:]:
            yield parse(place)

    def trickling(stream, skip):
        yield from map(parse, enumerate(stream, 1))

    def stuck(stream, skip):
        raise ValueError(f"nothing at {skip}")

    def lying(stream, skip):
        yield Transcript(moves=(1,), verified=True)

    def whole(stream, skip):
        return [Transcript(moves=tuple(stream.read().strip().split(",")))][skip:]

    def named(stream, skip):
        return [Transcript(moves=(), players=(stream.read().split()[-1],))][skip:]

    def write(transcript):
        return ",".join(transcript.moves)

    @hookimpl
    def minigames_games():
        readers = [stopping, trickling, stuck, lying, whole]
        formats = [Format(id=read.__name__, suffix=".pile", read=read, write=write) for read in readers]
        formats += [Format(id="named", suffix=".named", encoding_marker="coding=([a-z0-9]+)", read=named)]
        pile = next(game for game in toy_games() if game.id == "pile")
        return [evolve(pile, id="heap", formats=tuple(formats))]
"""


def pgn(white, moves="1. e4 e5", result="1-0"):
    return f'[Event "Open"]\n[White "{white}"]\n[Black "Birch"]\n[Result "{result}"]\n\n{moves} {result}\n\n'


@pytest.fixture
def run():
    """Runs a command in this process, and gives both of its outputs."""

    def run(*arguments, input=None, status=0):
        result = CliRunner().invoke(cli, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def file(tmp_path):
    def write(content, name="games.pgn"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def whites(run):
    return lambda: [game["players"][0] for game in reversed(json.loads(run("history", "--json")))]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(bulk_import, "BATCH_BYTES", 1)


def piped(registry, text, format=None):
    return GameFile(registry, next(sources.sources_in_pipe("-", io.BytesIO(text.encode()))), format)


def test_several_files_and_a_pipe_are_stored_once(run, file, whites):
    first, second = file(pgn("A") + pgn("B") + pgn("B")), file(pgn("C"), "other.pgn")
    assert "Imported 3 games (numbers 1 to 3)" in run("import", first, second, "-", input=pgn("D"))
    assert "Left out 4 games" in run(
        "import", "-", input=(first.read_text() + pgn("D")).replace("\n", "\r\n")
    )
    assert whites() == ["A", "B", "B", "C", "D"]
    run("delete", 1)
    run("import", first)
    assert whites() == ["B", "B", "C", "D", "A"]


def test_a_bad_game_is_named_and_takes_back_only_its_own_file(run, file, whites, small_batches):
    run("import", file(pgn("A")))
    bad = file(pgn("A") + pgn("B") + pgn("C", "1. e4 e4") + pgn("D"))
    said = run("import", bad, "missing.pgn", file(pgn("E"), "good.pgn"), status=1)
    assert all(part in said for part in ("game 3, line 20", "--skip-bad", "cannot read missing.pgn"))
    assert whites() == ["A", "E"]
    said = run("import", "--skip-bad", bad)
    assert all(part in said for part in ("game 3, line 20", "Skipped 1 bad game", "Left out 1 game"))
    assert whites() == ["A", "E", "B", "D"]
    assert "none of its games" in run("import", "--skip-bad", file(pgn("F", "1. e5")), status=1)


def test_a_format_that_stops_at_a_bad_game_is_started_again(install, run, file):
    install("lines", LINES)
    path = file("take 1\n?\ntake 9\ntake 2,take 2\n?\n", "games.pile")
    said = run("import", path, "--skip-bad", "--format", "stopping")
    assert all(
        part in said for part in ("game 2: a question", "game 3, line 3: move 1", "game 5: a question")
    )
    assert [game["moves"] for game in json.loads(run("history", "--json"))] == [2, 1]


@pytest.mark.parametrize(("format", "cause"), [("stuck", "can be read"), ("lying", "must be strings")])
def test_a_faulty_format_ends_the_import(install, run, file, format, cause):
    install("lines", LINES)
    assert cause in run("import", file("take 1\n"), "--skip-bad", "--format", format, status=1)


def test_the_rest_of_a_pipe_is_never_dropped_in_silence(install, monkeypatch):
    install("lines", LINES)
    monkeypatch.setattr(sources, "SHORT_PIPE", 8)
    games = piped(Registry(load_settings()), "take 1\ntake 2\n?\ntake 3\n", "trickling").games()
    with pytest.raises(ValueError, match="cannot go on after game 3 in a pipe"):
        list(games)


def test_another_process_can_write_while_a_file_is_read(registry, store, small_batches):
    file = piped(registry, pgn("A") + pgn("B") + pgn("C"))

    def games():
        for game in file.games():
            yield game
            other.player.grant(1)

    with Store() as other:
        other.database.read("PRAGMA busy_timeout = 0")
        bulk_import.BulkImport(registry, store, skip_bad=False).run(file, games(), print)
    assert (store.player.prestige(), len(Library(store).ids())) == (3, 3)


def test_ctrl_c_leaves_whole_games_and_the_same_import_adds_the_rest(run, store, file):
    text = "".join(pgn(f"Player {number}", f"1. e4 {{ {'long ' * 1000}}} e5") for number in range(300))
    with subprocess.Popen(
        [sys.executable, "-m", "minigames_host", "import", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(text[:-20].encode())  # this returns once all but a pipe's worth has been read
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert b"are whole" in process.stderr.read()
    ids = Library(store).ids()
    assert 200 < len(ids) < 300
    assert {store.games.load(id).state.record.moves for id in ids} == {("e2e4", "e7e5")}
    assert f"Left out {len(ids)} games" in run("import", file(text))
    assert len(Library(store).ids()) == 300


@pytest.mark.parametrize(
    ("name", "text", "game"),
    [
        ("a.pgn", pgn("A"), "chess"),
        ("a.txt", pgn("A"), "chess"),
        ("a.pgn", '[Event "Open"]\n[White "A"]\n', "chess"),
        ("a.pgn", "1. d4 d5 2. Nf3 *", "chess"),
        ("a.pgn", pgn("A", "1. d2 d6 2. f4 b4"), "morris"),
        ("a.pgn", '[Event "?"]\n[GameType "70,0"]\n\n*', "morris"),
        ("a.pgn", '[Event "?"]\n[GameType "70,0"]\n\n1. 2 23 2. 10 15 1-0', "morris"),
        ("a.txt", "h8i9j8", "gomoku"),
        ("a", "h8 i9 j8", "gomoku"),
    ],
)
def test_the_format_is_the_one_that_can_read_the_file(run, file, name, text, game):
    run("import", file(text, name))
    assert [listed["game"] for listed in json.loads(run("history", "--json"))] == [game]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("Dear diary", "give --format"),
        (b"\x1f\x8b\x08\0\0\0\0\0\x02\x03\xcb", "cut short"),
        (b"7z\xbc\xaf\x27\x1c\0\4\0\0data", "not text"),
    ],
)
def test_a_file_that_holds_no_games_gets_its_cause(run, file, content, cause):
    assert cause in run("import", file(content, "games"), status=1)


@pytest.mark.parametrize("name", ["王伟，五子棋。黑先", "丁立人", "Dvořák", "½"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_is_read_without_a_word(run, file, whites, name, encoding):
    assert "--encoding" not in run("import", file(pgn(name).encode(encoding)))
    assert whites() == [name]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1251", "Соколов, Олег"),
        ("koi8-r", "Соколов, Олег"),
        ("cp1250", "Wojtaszek, Radosław"),
        ("cp1252", "Öberg, Åsa"),
        ("cp1252", "Ibáñez, José"),
        ("gb18030", "丁立人"),
        ("utf-16", "Muñoz “Inés”"),
        ("utf-16-be", "Plain"),
        ("utf-32", "Muñoz “Inés”"),
    ],
)
def test_another_encoding_is_recognised_and_named(run, file, whites, encoding, name):
    said = run("import", file(pgn(name).encode(encoding)))
    assert f"{encoding} was assumed" in said
    assert "--encoding" in said
    assert whites() == [name]


def test_an_encoding_can_be_given(run, file, whites):
    assert "assumed" not in run("import", file(pgn("Таль").encode("cp1251")), "--encoding", "Windows-1251")
    stray = file(pgn("Dvořák").encode() + pgn("Réti").encode("cp1252"))
    assert "replaced, first on line 9" in run("import", stray, "--encoding", "utf8")
    assert whites() == ["Таль", "Dvořák", "R\ufffdti"]
    for name in ("klingon", "base64", "idna"):
        assert "no text encoding" in run("import", stray, "--encoding", name, status=2)


def text_of(data, **options):
    source = TextSource(blocks_of(io.BytesIO(data)), **options)
    return source.stream.read(), source.remark()


@pytest.mark.parametrize("filler", ["plain\n", "plain "])
@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
def test_a_name_far_into_a_text_is_read_rightly(encoding, filler):
    text = filler * 2_000_000 + "Соколов, Олег\n"
    assert text_of(text.encode(encoding))[0] == text


def test_bytes_of_another_encoding_far_into_a_text_are_reported():
    text, remark = text_of("Réti\n".encode() + b"plain\n" * 2_000_000 + "Réti\n".encode("cp1252"))
    assert (text[:4], text[-5:]) == ("Réti", "R\ufffdti\n")
    assert "line 2000002" in remark


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("padding", range(4))
def test_a_block_that_ends_inside_a_character_does_not_change_the_text(encoding, padding):
    text = "x" * padding + "棋🙂 e4 " * 40_000
    assert text_of(text.encode(encoding))[0] == text


@pytest.mark.parametrize(
    "parts",
    [
        [("能 <Shift_JIS> 表]", "shift_jis")],
        [("<cp1252> Ñ", "cp1252"), ("<koi8-r> ф", "koi8-r"), ("<utf-8> é", "utf-8")],
        [("<gb2312> 镕", "gbk")],
        [("<cp1251> Dvořák", "utf-8-sig")],
        [("<utf-16> Dvořák", "utf-8")],
        [("<klingon> Dvořák", "utf-8")],
    ],
)
def test_a_declared_encoding_holds_unless_the_text_cannot_be_in_it(parts):
    data = b"".join(text.encode(encoding) for text, encoding in parts)
    assert text_of(data, find_marker=lambda _: "<(.*?)>") == ("".join(text for text, _ in parts), "")


def test_a_format_gives_the_pattern_of_its_declaration(install, run, file, whites):
    install("lines", LINES)
    path = file("coding=cp437 Muñoz".encode("cp437"), "a.named")
    assert "assumed" not in run("import", path)
    run("import", path, "--encoding", "cp1252")
    assert whites() == ["Muñoz", "Mu¤oz"]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def compressed(data, format):
    with xopen(packed := io.BytesIO(), "wb", threads=0, format=format, compresslevel=1) as stream:
        stream.write(data)
    return packed.getvalue()


def packed_as(format, data):
    if format == "pzstd":
        return b"\x50\x2a\x4d\x18\4\0\0\0four" + compressed(data, "zst")
    return zipped({"games.pgn": data}) if format == "zip" else compressed(data, format)


@pytest.mark.parametrize("format", ["zip", "gz", "bz2", "xz", "zst", "pzstd"])
def test_a_packed_file_is_read_whatever_its_name_and_from_a_pipe(run, file, whites, registry, format):
    data = packed_as(format, (pgn("A") + pgn("Соколов, Олег")).encode("cp1251"))
    run("import", path := file(data, f"games.pgn.{format}"))
    assert "Left out 2 games" in run("import", file(data, "download"))
    assert "Left out 2 games" in run("import", "-", input=data)
    assert whites() == ["A", "Соколов, Олег"]
    assert read_games(registry, path, number=2)[0].header.seats[0].name == "Соколов, Олег"


@pytest.mark.parametrize("format", ["zip", "gz", "bz2", "xz", "zst"])
def test_a_damaged_archive_gives_a_message_or_its_right_games(run, file, registry, format):
    data, chance = packed_as(format, pgn("A").encode()), Random(1)
    assert "cut short" in run("import", file(data[:-9]), "--skip-bad", status=1)
    for _ in range(30):
        at = chance.randrange(len(data))
        with suppress(HostError):
            matches = read_games(registry, file(data[:at] + chance.randbytes(1) + data[at + 1 :]))
            assert format == "zst" or matches[0].moves == ["e2e4", "e7e5"]  # zst has no checksum by default


DOWNLOAD = {
    "README.txt": f"These are the games, such as:\n{pgn('Example', '1. ...')}".encode(),
    "__MACOSX/games/._a.pgn": b"\0\5\x16\7",
    "games/.DS_Store": b"\0\0\0\1Bud1",
    "games/a.pgn": pgn("A").encode(),
    "games/b.PGN.gz": compressed(pgn("Соколов, Олег").encode("cp1251"), "gz"),
    "games/c.txt": b"h8i9j8",
    "logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "notes.txt": b"Thanks to all who played.",
    "table.json": b'{"A": 1}',
}


@pytest.fixture(params=["zip", "folder"])
def download(request, file, tmp_path):
    def make(members):
        if request.param == "zip":
            return file(zipped(members), "download.zip")
        for name, content in members.items():
            (tmp_path / "download" / name).parent.mkdir(parents=True, exist_ok=True)
            file(content, f"download/{name}")
        (tmp_path / "download/loop").symlink_to(tmp_path)
        os.mkfifo(tmp_path / "download/pipe.pgn")
        return tmp_path / "download"

    return make


def test_a_download_gives_the_games_of_each_format_and_names_its_other_files(run, download, whites, registry):
    said = run("import", path := download(DOWNLOAD))
    assert "no games in 4 files: README.txt, logo.png, notes.txt, table.json" in said
    assert whites() == ["A", "Соколов, Олег", ""]
    assert read_games(registry, path, number=3)[0].moves == ["h8", "i9", "j8"]
    assert "several games" in run("replay", path, status=1)
    assert "no game 4" in run("replay", path, "--number", 4, status=1)


def test_a_bad_file_in_a_download_costs_only_its_own_games(run, download, whites, small_batches):
    members = {"a.pgn": pgn("A"), "b.pgn": pgn("B") + pgn("C", "1. e5"), "c.pgn": "\0\1", "d.pgn": pgn("D")}
    said = run("import", download(members), status=1)
    assert all(part in said for part in ("b.pgn: game 2", "c.pgn: it is not text", "Imported 2 games"))
    assert whites() == ["A", "D"]


def test_the_unfinished_games_of_a_large_download_are_not_offered_as_in_progress(run, download, store):
    run("import", download({f"{number}.pgn": pgn(number, result="*") for number in range(12)}))
    assert (len(Library(store).ids()), store.games.summaries(20, playing=True)) == (12, [])


@pytest.mark.parametrize("format", ["zip", "gz", "zst", "gz in zip"])
def test_an_archive_that_expands_too_far_stores_nothing(run, file, whites, monkeypatch, format):
    monkeypatch.setattr(sources, "FREE_EXPANSION", 1 << 20)
    monkeypatch.setattr(sources, "MAX_EXPANSION", 10)
    games = pgn("A").encode() * 40_000
    data = packed_as("zip", packed_as("gz", games)) if " " in format else packed_as(format, games)
    assert "expands to more than" in run("import", file(data), "--skip-bad", status=1)
    assert whites() == []


class Endless(io.RawIOBase):
    def __init__(self, start, filler):
        self.start, self.filler = start, filler

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:], self.start = self.start.ljust(len(buffer), self.filler), b""
        return len(buffer)


@pytest.mark.parametrize("filler", [b"\0", b"a", b" "])
@pytest.mark.parametrize("start", [b"", b'[Event "', b'{"format": "minigames"', b"(;GM[4]C[", b"h8i9"])
def test_an_endless_line_is_refused(registry, monkeypatch, start, filler):
    monkeypatch.setattr(sources, "LONGEST_LINE", 2 << 20)
    [source] = sources.sources_in_pipe("-", io.BufferedReader(Endless(start, filler)))
    with pytest.raises(ValueError, match=r"line longer than|not text|cannot tell its format"):
        list(GameFile(registry, source).games())


def test_a_device_of_zeros_is_not_text(run):
    assert "not text" in run("import", "/dev/zero", status=1)


def tree(node):
    return node.move, node.comments, node.nags, [tree(child) for child in node.variations]


def test_what_a_file_said_survives_both_kinds_of_export(run, file, monkeypatch, tmp_path):
    run("import", file(ANNOTATED))
    [listed], native = json.loads(run("history", "--json")), run("export")
    assert (listed["event"], listed["date"], listed["result"]) == ("Club night", "2024-05", "+/-")
    assert "Left out 1 game" in run("import", "-", input=native)
    monkeypatch.setenv("MINIGAMES_HOME", str(tmp_path / "other"))
    run("import", "-", input=native)
    before, after = (
        chess.pgn.read_game(io.StringIO(text)) for text in (ANNOTATED, run("export", "--format", "pgn"))
    )
    assert (tree(after), dict(after.headers)) == (tree(before), dict(before.headers))
    assert json.loads(run("history", "--json")) == [listed]


def test_an_imported_game_keeps_its_moves_and_comments_when_it_is_played_on(run, file, registry, store):
    run("import", file(pgn("A", "1. e4 { Sharp. } e5 { Solid. }", "*")))
    saved = SavedGame.open(registry, store, 1)
    saved.match.play("Nf3")
    saved.commit()
    assert store.games.load(1).state.record == saved.match.record
    saved.match.rewind(1)
    saved.commit()
    record = store.games.load(1).state.record
    assert (record.moves, [note.comments for note in record.annotations]) == (("e2e4",), [("Sharp.",)])


def test_the_unfinished_games_of_a_large_file_are_not_offered_as_in_progress(run, file, store):
    run("import", file(pgn("A", result="*")))
    run("import", file("".join(pgn(number, result="*") for number in range(11))))
    assert [game.id for game in store.games.summaries(20, playing=True)] == [1]


def test_a_native_record_is_never_imported_as_shared_or_with_a_bad_date_or_annotation(run, file, store):
    run("import", file(pgn("A")))
    record = json.loads(run("export")) | {"seed": 9, "shared": True}
    run("import", "-", input=json.dumps(record))
    assert not store.games.load(2).state.record.shared
    assert "YYYY-MM-DD" in run("import", "-", input=json.dumps(record | {"date": "01/02/2024"}), status=1)
    deep = []
    for _ in range(41):
        deep = [{"ply": 1, "variations": [{"moves": ["d2d4"], "annotations": deep}]}]
    for annotations, cause in (([{"ply": 3}], "outside its line"), (deep, "nested more than 40")):
        assert cause in run("import", "-", input=json.dumps(record | {"annotations": annotations}), status=1)


def test_own_games_carry_both_names_the_day_and_the_clocks(begin, registry, store, home, run):
    controller = begin(game="chess", level="random", clock="5+3")
    controller.play("e4")
    controller.suspend()
    (home / "settings.toml").write_text('name = "Ada"')
    game = chess.pgn.read_game(io.StringIO(run("export", "--format", "pgn")))
    assert [game.headers[tag] for tag in ("White", "Black", "TimeControl")] == [
        "Ada",
        "minigames random",
        "300+3",
    ]
    assert game.headers["Date"].replace(".", "-") == store.games.summary(1).day
    assert 290 < game.next().clock() <= 303
    assert json.loads(export_text(registry, store, 1))["seats"][0]["name"]


def test_export_all_writes_a_file_that_imports_again(run, file, monkeypatch, tmp_path, whites):
    run(
        "import",
        file(pgn("A") + pgn("B", "1. f3 e5 2. g4 Qh4#", "0-1")),
        file("h8i9", "a.txt"),
        file("h8j9", "b.txt"),
    )
    listed = json.loads(run("history", "--json"))
    assert "Left out 2 games of other kinds" in run("export", "--all", "--output", tmp_path / "all.pgn")
    assert run("export", "--search", "0-1", "--format", "pgn").count("[Event") == 1
    native = run("export", "--all")
    monkeypatch.setenv("MINIGAMES_HOME", str(tmp_path / "native"))
    first, *rest = native.splitlines()
    broken = "\n".join([json.dumps(json.loads(first), indent=0), rest[0][:50], *rest])
    assert "Skipped 1 bad game" in run("import", "-", "--skip-bad", input=broken)
    assert json.loads(run("history", "--json")) == listed
    monkeypatch.setenv("MINIGAMES_HOME", str(tmp_path / "pgn"))
    run("import", tmp_path / "all.pgn")
    assert whites() == ["A", "B"]


def test_a_shared_suffix_names_the_format_of_the_game_that_is_written(run, file, tmp_path):
    run("import", file(pgn("A", "1. d2 d6 2. f4 b4")))
    run("export", "--all", "--output", tmp_path / "morris.pgn")
    assert "1. d2 d6" in (tmp_path / "morris.pgn").read_text()
    run("import", file(pgn("B")))
    run("export", "--output", tmp_path / "chess.txt")
    assert json.loads((tmp_path / "chess.txt").read_text())["game"] == "chess"


def test_export_all_refuses_a_format_that_holds_one_game(install, run, file):
    install("lines", LINES)
    run("import", file("take 1\ntake 2\n"), "--format", "heap/stopping")
    assert run("export", "--all", "--format", "stopping") == "take 1\ntake 2\n"
    assert "holds only one game" in run("export", "--all", "--format", "whole", status=1)


def test_export_all_gives_only_the_players_own_games(run, file, registry, store):
    run("import", file(pgn("A") + pgn("B", result="*")))
    assert len(list(export_all(registry, store, "pgn"))) == 2
    with Store(player="Ann") as other:
        assert list(export_all(registry, other, "minigames")) == []


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    def failing():
        raise OSError(28, "No space left on device")
        yield

    path, link = tmp_path / "games.pgn", tmp_path / "link.pgn"
    path.write_text("precious")
    path.chmod(0o600)
    link.symlink_to(path)
    with pytest.raises(HostError, match="No space"):
        write_text(link, chain(["half"], failing()))
    assert (path.read_text(), sorted(os.listdir(tmp_path))) == ("precious", ["games.pgn", "link.pgn"])
    write_text(link, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == ("new", 0o600, True)


def test_a_pasted_text_is_read_only_if_a_marker_fits(registry):
    assert read_text_as(registry, "chess", "e4") is None
    assert read_text_as(registry, "chess", pgn("A").replace("\n", "\r")).moves == ["e2e4", "e7e5"]
    for text, cause in ((pgn("A", "1. e5"), "e5"), (pgn("A") * 2, "several games")):
        with pytest.raises(HostError, match=cause):
            read_text_as(registry, "chess", text)


@pytest.mark.parametrize(
    "text",
    [
        "a." * 20_000 + "a = 1",
        "[" + '"a" . ' * 200 + "a]",
        "".join(f"{'a.' * 90}k{n} = 1\n" for n in range(200)),
    ],
)
def test_settings_with_endless_dotted_keys_are_refused(home, text):
    (home / "settings.toml").write_text(text)
    with pytest.raises(HostError, match=r"line \d+: its keys are nested too deeply"):
        load_settings()
