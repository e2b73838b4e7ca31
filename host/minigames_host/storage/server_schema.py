"""The tables that only a server fills, as format 2 had them. `club_schema` goes on from these."""

STATEMENTS = (
    """CREATE TABLE accounts (
        player INTEGER PRIMARY KEY REFERENCES players,
        fingerprint TEXT NOT NULL UNIQUE,
        banned INTEGER NOT NULL DEFAULT 0,
        last_login REAL NOT NULL
    )""",
    # The last moment at which the server is known to have been up.
    "CREATE TABLE heartbeat (id INTEGER PRIMARY KEY CHECK (id = 1), time REAL NOT NULL)",
    # There is a row for each connection's shell, while it runs.
    """CREATE TABLE sessions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL REFERENCES players
    )""",
    # `header` is the JSON of the record that the game will start from, except for its seed.
    """CREATE TABLE invitations (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        host INTEGER NOT NULL REFERENCES players,
        header TEXT NOT NULL,
        private INTEGER NOT NULL,
        room TEXT,
        rematch_of INTEGER UNIQUE
    )""",
    # There is a row for each person's seat. With no `player` it is open, and until it is `taken` it is reserved.
    """CREATE TABLE invited_seats (
        invitation INTEGER NOT NULL REFERENCES invitations ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player INTEGER REFERENCES players,
        reserved INTEGER NOT NULL,
        taken INTEGER NOT NULL,
        UNIQUE (invitation, seat)
    )""",
    # `mover` is the player whose turn it is. `live` is a copy of `NOT games.finished`, for the index.
    """CREATE TABLE shared_games (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        invitation INTEGER NOT NULL UNIQUE,
        private INTEGER NOT NULL,
        room TEXT,
        live INTEGER NOT NULL DEFAULT 1,
        mover INTEGER REFERENCES players
    )""",
    "CREATE INDEX live_shared_games ON shared_games (game) WHERE live",
    """CREATE TABLE chat (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        player INTEGER NOT NULL REFERENCES players,
        spectator INTEGER NOT NULL,
        text TEXT NOT NULL,
        said REAL NOT NULL
    )""",
    "CREATE INDEX chat_by_game ON chat (game)",
    """CREATE TABLE mutes (
        player INTEGER NOT NULL REFERENCES players,
        muted INTEGER NOT NULL REFERENCES players,
        PRIMARY KEY (player, muted)
    )""",
)
