"""The tables of the library's index, and of repertoires.

Only a game's rules can work out what the index holds, and no plugin runs inside a transaction. So triggers put each
new or changed game in a queue, and the indexer takes it from there.
"""

BUCKETS = 32
"""A segment's entries are spread over this many rows, so that a look-up reads only one of them."""

STATEMENTS = (
    """CREATE TABLE unindexed (
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (player, kind, game)
    ) WITHOUT ROWID""",
    "CREATE INDEX unindexed_by_game ON unindexed (game)",
    "INSERT INTO unindexed SELECT player, games.game, id FROM listings JOIN games ON id = listings.game",
    # The columns are those of `GameFacts`. `segment` and `slot` are the game's place in the index of positions.
    """CREATE TABLE facts (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        is_game INTEGER NOT NULL,
        is_imported INTEGER NOT NULL,
        own_seat INTEGER,
        own_seat_name TEXT,
        own_standing TEXT,
        day TEXT NOT NULL,
        full_moves INTEGER NOT NULL,
        opening TEXT NOT NULL,
        first_position INTEGER,
        study TEXT,
        chapter TEXT,
        sides TEXT NOT NULL,
        fields BLOB NOT NULL,
        segment INTEGER,
        slot INTEGER,
        PRIMARY KEY (game, player)
    ) WITHOUT ROWID""",
    """CREATE INDEX facts_of_own_games ON facts (player, kind, is_imported, own_standing, own_seat, own_seat_name)
        WHERE own_seat IS NOT NULL""",
    "CREATE INDEX facts_of_chapters ON facts (player, is_game) WHERE study IS NOT NULL",
    # A segment indexes the positions of some hundreds of games. `games` has their ids, and `results` a character for
    # each, which becomes a space when the game is changed or deleted. `signature` tells how the keys were made.
    """CREATE TABLE segments (
        id INTEGER PRIMARY KEY,
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        signature INTEGER NOT NULL,
        results TEXT NOT NULL,
        games BLOB NOT NULL
    )""",
    "CREATE INDEX segments_by_kind ON segments (player, kind, signature)",
    "CREATE TABLE buckets (id INTEGER PRIMARY KEY, entries BLOB NOT NULL)",
    # What the insights need of a game's review, as JSON.
    "CREATE TABLE digests (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, digest TEXT NOT NULL)",
    """CREATE TRIGGER queue_new_game AFTER INSERT ON listings BEGIN
        INSERT OR IGNORE INTO unindexed SELECT new.player, game, id FROM games WHERE id = new.game;
    END""",
    """CREATE TRIGGER outdate_facts AFTER UPDATE OF saves ON games BEGIN
        DELETE FROM facts WHERE game = new.id;
    END""",
    """CREATE TRIGGER outdate_digest AFTER UPDATE OF header ON games BEGIN
        DELETE FROM digests WHERE game = new.id;
    END""",
    """CREATE TRIGGER queue_outdated_game AFTER DELETE ON facts BEGIN
        UPDATE segments SET results = substr(results, 1, old.slot) || ' ' || substr(results, old.slot + 2)
            WHERE id = old.segment;
        DELETE FROM segments WHERE id = old.segment AND trim(results) = '';
        INSERT OR IGNORE INTO unindexed SELECT old.player, game, id FROM games WHERE id = old.game;
    END""",
    f"""CREATE TRIGGER delete_buckets AFTER DELETE ON segments BEGIN
        DELETE FROM buckets WHERE id >= old.id * {BUCKETS} AND id < (old.id + 1) * {BUCKETS};
    END""",
    """CREATE TABLE repertoires (
        player INTEGER NOT NULL REFERENCES players,
        kind TEXT NOT NULL,
        study TEXT NOT NULL,
        seat INTEGER NOT NULL,
        UNIQUE (player, kind, study)
    )""",
    # The schedule of a position in a repertoire. `card` is the JSON of an FSRS card.
    """CREATE TABLE drills (
        player INTEGER NOT NULL REFERENCES players,
        kind TEXT NOT NULL,
        position INTEGER NOT NULL,
        card TEXT NOT NULL,
        due REAL NOT NULL,
        UNIQUE (player, kind, position)
    )""",
)
