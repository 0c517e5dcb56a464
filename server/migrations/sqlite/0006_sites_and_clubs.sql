-- The service API and reserved seats.
ALTER TABLE players ADD COLUMN external_id TEXT;
CREATE UNIQUE INDEX players_by_external_id ON players (external_id) WHERE external_id IS NOT NULL;

-- The room that each `key` of a player's `create` led to, and each `reference` of the service API.
CREATE TABLE room_keys (
    player     BLOB NOT NULL, -- all zeros for a reference
    key        TEXT NOT NULL,
    room       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (player, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX room_keys_by_room ON room_keys (room);
CREATE INDEX room_keys_by_age ON room_keys (created_at) WHERE player != x'00000000000000000000000000000000';

-- The reserved seats that have not been taken, copied from the logs of waiting rooms so that a player's can be found.
CREATE TABLE invitations (
    room       TEXT NOT NULL,
    seat       INTEGER NOT NULL,
    player     BLOB NOT NULL,
    opponent   BLOB NOT NULL,
    game       TEXT NOT NULL,
    settings   TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (room, seat)
) STRICT;
CREATE INDEX invitations_by_player ON invitations (player, created_at);

-- Blocks, reports and chat.
CREATE TABLE blocks (
    blocker    BLOB NOT NULL,
    blocked    BLOB NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (blocker, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Every line of the last day, and older ones that a report keeps. Reports name lines by id, so ids are never reused.
CREATE TABLE chat_log (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    room     TEXT NOT NULL,
    player   BLOB NOT NULL,
    name     TEXT NOT NULL,
    key_hash INTEGER,
    text     TEXT NOT NULL,
    said_at  INTEGER NOT NULL, -- 0 if it is not known
    UNIQUE (player, room, key_hash)
) STRICT;
CREATE INDEX chat_log_by_room ON chat_log (room, id);

-- Open reports. Each keeps its room's lines in `chat_log` up to `last_line`.
CREATE TABLE reports (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    reporter   BLOB NOT NULL,
    player     BLOB NOT NULL,
    name       TEXT NOT NULL, -- the player's, since they may delete their account
    room       TEXT,
    last_line  INTEGER NOT NULL,
    reason     TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX reports_by_reporter ON reports (reporter, created_at);
CREATE INDEX reports_by_room ON reports (room, last_line);
