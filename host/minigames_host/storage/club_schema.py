"""What format 3 adds to a server's tables: tournaments, slow games, several keys for a player, and invite codes."""


def _rebuilt(table: str, columns: str, kept: str) -> tuple[str, ...]:
    """SQLite can drop a column or a constraint only by copying the table."""
    return (
        f"CREATE TABLE new_{table} ({columns})",
        f"INSERT INTO new_{table} ({kept}) SELECT {kept} FROM {table}",
        f"DROP TABLE {table}",
        f"ALTER TABLE new_{table} RENAME TO {table}",
    )


STATEMENTS = (
    # `terms` is the JSON of `Terms`, and `header` that of the record which each game starts from. The operator's
    # tournaments have no `organiser`. `revision` counts changes, so that no round is paired from an old reading.
    """CREATE TABLE tournaments (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL,
        organiser INTEGER REFERENCES players,
        header TEXT NOT NULL,
        terms TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'open',
        ends REAL,
        revision INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX tournaments_by_state ON tournaments (state)",
    # Only a computer has an `opponent` and a `name` of its own.
    """CREATE TABLE entrants (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        tournament INTEGER NOT NULL REFERENCES tournaments,
        player INTEGER REFERENCES players,
        opponent TEXT,
        name TEXT,
        rating INTEGER NOT NULL,
        withdrawn INTEGER NOT NULL DEFAULT 0,
        UNIQUE (tournament, player)
    )""",
    # The columns are the fields of `Board`. `seats`, `points` and `absent` are JSON.
    """CREATE TABLE boards (
        tournament INTEGER NOT NULL REFERENCES tournaments,
        round INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seats TEXT NOT NULL,
        points TEXT NOT NULL,
        absent TEXT NOT NULL,
        leg INTEGER NOT NULL,
        game INTEGER UNIQUE REFERENCES games,
        plies INTEGER NOT NULL,
        ended REAL NOT NULL,
        corrected INTEGER NOT NULL,
        UNIQUE (tournament, round, number, leg)
    )""",
    # `mover` is the player whose turn it is, and `time_left` what their clock showed when the turn began.
    # `live` is a copy of `NOT games.finished`, for the index. `score` is the result, such as 1-0.
    *_rebuilt(
        "shared_games",
        """game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        invitation INTEGER UNIQUE,
        tournament INTEGER REFERENCES tournaments,
        private INTEGER NOT NULL,
        room TEXT,
        slow INTEGER NOT NULL DEFAULT 0,
        repeats_start INTEGER NOT NULL DEFAULT 0,
        live INTEGER NOT NULL DEFAULT 1,
        mover INTEGER REFERENCES players,
        time_left REAL,
        score TEXT""",
        "game, invitation, private, room, live, mover",
    ),
    "CREATE INDEX live_shared_games ON shared_games (game) WHERE live",
    # A message with neither a game nor a tournament was said in the lobby.
    *_rebuilt(
        "chat",
        """id INTEGER PRIMARY KEY,
        game INTEGER REFERENCES games ON DELETE CASCADE,
        tournament INTEGER REFERENCES tournaments,
        player INTEGER NOT NULL REFERENCES players,
        spectator INTEGER NOT NULL,
        text TEXT NOT NULL,
        said REAL NOT NULL""",
        "id, game, player, spectator, text, said",
    ),
    "CREATE INDEX chat_by_channel ON chat (game, tournament)",
    "CREATE INDEX chat_by_player ON chat (player)",
    # A key logs in on the terms of its `sponsor`, which is itself unless a player added it from another key.
    # A key with no sponsor came with the operator's invite code, and needs no other permission.
    """CREATE TABLE keys (
        fingerprint TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players,
        sponsor TEXT
    )""",
    "CREATE INDEX keys_by_player ON keys (player)",
    "INSERT INTO keys SELECT fingerprint, player, fingerprint FROM accounts",
    # `last_login` is null for a player who has been invited, and has yet to come.
    *_rebuilt(
        "accounts",
        "player INTEGER PRIMARY KEY REFERENCES players, banned INTEGER NOT NULL DEFAULT 0, last_login REAL",
        "player, banned, last_login",
    ),
    # A code's row goes when it is used. With no `player`, it makes a new one. `maker` is the key of the player who
    # asked for it, and null for the operator.
    """CREATE TABLE invite_codes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        hash BLOB NOT NULL UNIQUE,
        player INTEGER REFERENCES players,
        maker TEXT REFERENCES keys ON DELETE CASCADE,
        expires REAL NOT NULL
    )""",
    # The topics of changes that the operator's commands have made, until the server passes them on.
    "CREATE TABLE unannounced (topic TEXT PRIMARY KEY)",
)
