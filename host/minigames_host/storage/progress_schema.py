"""The tables for ratings, lessons, puzzles and mistakes."""

STATEMENTS = (
    # A row is a player's rating in one pool after one game or puzzle. `opponent` is the other side's before it.
    """CREATE TABLE ratings (
        id INTEGER PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players,
        pool TEXT NOT NULL,
        rating REAL NOT NULL,
        deviation REAL NOT NULL,
        volatility REAL NOT NULL,
        opponent REAL NOT NULL,
        score REAL NOT NULL,
        game_id INTEGER,
        time REAL NOT NULL
    )""",
    "CREATE INDEX ratings_by_pool ON ratings (pool, player)",
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        series TEXT NOT NULL,
        challenge TEXT NOT NULL,
        day TEXT NOT NULL,
        misses INTEGER NOT NULL,
        helped INTEGER NOT NULL,
        solved INTEGER NOT NULL
    )""",
    "CREATE INDEX attempts_by_day ON attempts (player, game, series, day)",
    # A mistake has its own copy of the moves, so that it outlives its game. One that is never `due` was dropped.
    """CREATE TABLE mistakes (
        id INTEGER PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        fingerprint BLOB NOT NULL,
        due REAL,
        card TEXT NOT NULL DEFAULT '',
        record TEXT NOT NULL,
        review TEXT NOT NULL,
        UNIQUE (player, fingerprint)
    )""",
    "CREATE INDEX mistakes_by_due ON mistakes (player, due, game)",
)
