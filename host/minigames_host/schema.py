"""The store's tables. `games.header` is a record's JSON without its moves; the other columns are for lists."""

APPLICATION_ID = 0x6D696E69  # "mini"
VERSION = 1

_COUNT = """
    INSERT INTO tallies SELECT {row}.game, {row}.level, {row}.standing, {row}.assisted, {change}
    WHERE NOT {row}.imported
    ON CONFLICT DO UPDATE SET games = games + excluded.games;
"""
_ADD, _REMOVE = _COUNT.format(row="new", change=1), _COUNT.format(row="old", change=-1)

STATEMENTS = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        header TEXT NOT NULL,
        saves INTEGER NOT NULL DEFAULT 0,
        game TEXT NOT NULL,
        level TEXT NOT NULL,
        standing TEXT NOT NULL,
        plies INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        imported INTEGER NOT NULL,
        updated REAL NOT NULL,
        recency INTEGER NOT NULL,
        stake INTEGER NOT NULL,
        reward INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX games_by_recency ON games (recency)",
    "CREATE INDEX games_in_progress ON games (recency) WHERE standing = 'playing'",
    """CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        ply INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, ply)
    ) WITHOUT ROWID""",
    # Kept by triggers, so that statistics cost the same however many games there are.
    """CREATE TABLE tallies (
        game TEXT, level TEXT, standing TEXT, assisted INTEGER, games INTEGER NOT NULL,
        PRIMARY KEY (game, level, standing, assisted)
    )""",
    f"CREATE TRIGGER count_added AFTER INSERT ON games BEGIN {_ADD} END",
    f"CREATE TRIGGER count_removed AFTER DELETE ON games BEGIN {_REMOVE} END",
    f"""CREATE TRIGGER count_changed AFTER UPDATE ON games
        WHEN (old.standing, old.assisted) != (new.standing, new.assisted) BEGIN {_REMOVE} {_ADD} END""",
    "CREATE TABLE profile (prestige INTEGER NOT NULL, looked REAL)",
    "INSERT INTO profile VALUES (0, NULL)",
    "CREATE TABLE offers (id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL UNIQUE, challenge TEXT NOT NULL)",
    "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
