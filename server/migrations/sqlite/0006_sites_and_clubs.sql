-- The service API and reserved seats.



-- Opening rules need no table. They add to the JSON of settings, facts and results.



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
