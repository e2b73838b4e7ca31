"""The tables of store format 3."""

from . import club_schema, library_schema, progress_schema, server_schema

APPLICATION_ID = 0x6D696E69  # "mini"
VERSION = 3
DEFAULT_PLAYER = 1

SINCE_FORMAT_2 = (
    # JSON: each opposing side's rating and deviation, and the score against it. With these, the later ratings can
    # be worked out again when an unfinished game's loss is withdrawn.
    "ALTER TABLE ratings ADD COLUMN encounters TEXT",
    # The fields of `PlayerResult`. They are null in a result from before format 3.
    *(
        f"ALTER TABLE results ADD COLUMN {column}"
        for column in ("place INTEGER", "points INTEGER", "score INTEGER", "scoreboard TEXT")
    ),
    "CREATE INDEX results_by_place ON results (player, game, level, place) WHERE place IS NOT NULL",
    "CREATE INDEX results_by_points ON results (player, game, level, points) WHERE points IS NOT NULL",
    "CREATE INDEX results_by_score ON results (game, scoreboard, player, score) WHERE scoreboard IS NOT NULL",
    # When each of a server's players last left, or else when the server last started.
    "CREATE TABLE departures (player INTEGER PRIMARY KEY REFERENCES players, time REAL NOT NULL)",
    # The players who have not been at a shared game since it began, or since the server's trouble stopped it.
    """CREATE TABLE awaited (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        player INTEGER NOT NULL REFERENCES players,
        since REAL NOT NULL,
        PRIMARY KEY (game, player)
    ) WITHOUT ROWID""",
    *club_schema.STATEMENTS,
    *library_schema.STATEMENTS,
)

STATEMENTS = (
    # `name_key` is the name without case or spacing. `granted` is prestige that no result accounts for.
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        granted INTEGER NOT NULL DEFAULT 0,
        last_discovery REAL
    )""",
    f"INSERT INTO players (id, name, name_key) VALUES ({DEFAULT_PLAYER}, '', '')",
    # `header` is the record's JSON without its moves, times and annotations. The columns from `game` to `finished`
    # are copies for lists. `saves` counts commits, so that a process can tell when another has changed the game.
    # `caption` is JSON for lists too. An imported game has a `fingerprint` of its content, and until it is played on,
    # its moves and times are JSON in `packed_moves`, which takes a third of the room of their rows.
    # A `shelved` game came in a large import and has not been played on, so it does not count as in progress.
    # The turn under way has taken `turn_elapsed` seconds, plus the time since `turn_started` if that is set.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner INTEGER NOT NULL REFERENCES players,
        header TEXT NOT NULL,
        saves INTEGER NOT NULL DEFAULT 0,
        game TEXT NOT NULL,
        level TEXT NOT NULL,
        plies INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        imported INTEGER NOT NULL,
        practice INTEGER NOT NULL DEFAULT 0,
        shared INTEGER NOT NULL DEFAULT 0,
        finished INTEGER NOT NULL,
        shelved INTEGER NOT NULL DEFAULT 0,
        updated REAL NOT NULL,
        recency INTEGER NOT NULL,
        stake INTEGER NOT NULL,
        turn_elapsed REAL NOT NULL DEFAULT 0,
        turn_started REAL,
        last_seen REAL,
        draw_offer TEXT NOT NULL DEFAULT '[]',
        takeback TEXT NOT NULL DEFAULT '[]',
        caption TEXT NOT NULL DEFAULT '',
        fingerprint BLOB,
        packed_moves TEXT,
        annotations BLOB
    )""",
    "CREATE INDEX games_by_recency ON games (recency)",
    "CREATE INDEX games_in_progress ON games (recency) WHERE finished = 0 AND shelved = 0",
    "CREATE UNIQUE INDEX games_by_fingerprint ON games (owner, fingerprint) WHERE fingerprint IS NOT NULL",
    # A narrow row for each player of each game, so that a search reads little, and nothing of other players'.
    """CREATE TABLE listings (
        player INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        words BLOB NOT NULL,
        labels BLOB NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID""",
    "CREATE INDEX listings_by_game ON listings (game)",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player INTEGER REFERENCES players,
        opponent TEXT,
        PRIMARY KEY (game, seat),
        CHECK ((player IS NULL) != (opponent IS NULL))
    ) WITHOUT ROWID""",
    """CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        ply INTEGER NOT NULL,
        move TEXT NOT NULL,
        seconds REAL,
        PRIMARY KEY (game, ply)
    ) WITHOUT ROWID""",
    # A result repeats what the statistics need and has no foreign key, so that it outlives its game.
    # `rival` is the name of the rival who played. `margin` is the player's lead in a game that keeps scores.
    """CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        game_id INTEGER NOT NULL,
        player INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        level TEXT NOT NULL,
        standing TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        reward INTEGER NOT NULL,
        ended REAL NOT NULL,
        challenge TEXT,
        rival TEXT,
        margin INTEGER NOT NULL DEFAULT 0,
        UNIQUE (game_id, player)
    )""",
    "CREATE INDEX results_by_rival ON results (player, game, rival) WHERE rival IS NOT NULL",
    "CREATE INDEX results_by_challenge ON results (player, game, level) WHERE challenge IS NOT NULL",
    """CREATE TRIGGER results_are_never_changed BEFORE UPDATE ON results
        BEGIN SELECT RAISE(ABORT, 'a result cannot be changed'); END""",
    """CREATE TRIGGER results_are_never_deleted BEFORE DELETE ON results
        BEGIN SELECT RAISE(ABORT, 'a result cannot be deleted'); END""",
    # Running totals of the results, so that statistics cost the same however many games there are.
    """CREATE TABLE tallies (
        player INTEGER, game TEXT, level TEXT, standing TEXT, assisted INTEGER,
        games INTEGER NOT NULL,
        reward INTEGER NOT NULL,
        PRIMARY KEY (player, game, level, standing, assisted)
    )""",
    """CREATE TRIGGER count_result AFTER INSERT ON results BEGIN
        INSERT INTO tallies VALUES (new.player, new.game, new.level, new.standing, new.assisted, 1, new.reward)
        ON CONFLICT (player, game, level, standing, assisted)
        DO UPDATE SET games = games + 1, reward = reward + excluded.reward;
    END""",
    """CREATE TABLE offers (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        challenge TEXT NOT NULL,
        UNIQUE (player, game)
    )""",
    """CREATE TABLE preferences (
        player INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (player, name)
    )""",
    *progress_schema.STATEMENTS,
    *server_schema.STATEMENTS,
    *SINCE_FORMAT_2,
)
