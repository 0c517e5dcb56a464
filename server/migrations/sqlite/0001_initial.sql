-- A released migration is never edited: databases record its checksum. Times are milliseconds since 1970.

PRAGMA application_id = 0x42645772;

CREATE TABLE players (
    id            BLOB PRIMARY KEY,
    kind          TEXT NOT NULL, -- guest, account, deleted or built_in
    name          TEXT NOT NULL,
    name_key      TEXT,          -- the case-folded name, where names are unique
    bot           INTEGER NOT NULL,
    password_hash TEXT,
    created_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX players_by_name ON players (name_key) WHERE name_key IS NOT NULL;

INSERT INTO players (id, kind, name, name_key, bot, created_at) VALUES
    (x'b0a2d000000040008000000000000001', 'built_in', 'Easy bot', 'easy bot', 1, unixepoch() * 1000),
    (x'b0a2d000000040008000000000000002', 'built_in', 'Medium bot', 'medium bot', 1, unixepoch() * 1000),
    (x'b0a2d000000040008000000000000003', 'built_in', 'Hard bot', 'hard bot', 1, unixepoch() * 1000);

CREATE TABLE tokens (
    hash    BLOB PRIMARY KEY,
    player  BLOB NOT NULL,
    used_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player);

-- Waiting and live rooms. Only their lines in the journal mean anything; the rest await the sweep.
CREATE TABLE live_rooms (
    room TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Every room's facts in commit order, a line each: the room's id, a space, and the fact as JSON. A row holds a whole
-- batch and there is no index, so a commit costs little more than writing its bytes.
CREATE TABLE journal (
    id    INTEGER PRIMARY KEY,
    lines TEXT NOT NULL
) STRICT;

CREATE TABLE chat (
    id     INTEGER PRIMARY KEY,
    room   TEXT NOT NULL,
    player BLOB NOT NULL,
    rating INTEGER,
    aside  INTEGER NOT NULL,
    text   TEXT NOT NULL
) STRICT;
CREATE INDEX chat_by_room ON chat (room, aside);
CREATE INDEX chat_by_player ON chat (player);

-- Ids are the paging cursors, so they are never reused.
CREATE TABLE records (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    room       TEXT NOT NULL UNIQUE,
    game       TEXT NOT NULL,
    public     INTEGER NOT NULL,
    player0    BLOB NOT NULL,
    player1    BLOB NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at   INTEGER NOT NULL,
    next_room  TEXT,
    settings   TEXT NOT NULL,
    result     TEXT NOT NULL,
    history    TEXT NOT NULL
) STRICT;
CREATE INDEX public_records ON records (game, id) WHERE public = 1;

-- Each player's records.
CREATE TABLE appearances (
    player   BLOB NOT NULL,
    public   INTEGER NOT NULL,
    game     TEXT NOT NULL,
    record   INTEGER NOT NULL,
    opponent BLOB NOT NULL,
    rating   INTEGER, -- after a rated game
    PRIMARY KEY (player, public, game, record)
) STRICT, WITHOUT ROWID;
CREATE INDEX private_meetings ON appearances (player, opponent, game, record) WHERE public = 0;
CREATE INDEX rating_history ON appearances (player, game, record, rating) WHERE rating IS NOT NULL;

-- Totals leave out aborted games.
CREATE TABLE totals (
    player       BLOB NOT NULL,
    game         TEXT NOT NULL,
    wins         INTEGER NOT NULL,
    draws        INTEGER NOT NULL,
    losses       INTEGER NOT NULL,
    seat_balance INTEGER NOT NULL,
    last_record  INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player      BLOB NOT NULL,
    game        TEXT NOT NULL,
    rating      REAL NOT NULL,
    deviation   REAL NOT NULL,
    volatility  REAL NOT NULL,
    established INTEGER NOT NULL,
    games       INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX ranking ON ratings (game, established, rating, player);
