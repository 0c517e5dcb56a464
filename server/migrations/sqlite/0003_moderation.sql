-- A row names either a player or a range of addresses.
CREATE TABLE sanctions (
    kind       TEXT NOT NULL, -- ban or mute
    player     BLOB,
    network    TEXT UNIQUE,
    reason     TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    ends_at    INTEGER,
    UNIQUE (player, kind)
) STRICT;

-- What operators did lately, numbered in commit order. Servers watch the highest number, whose row always stays.
CREATE TABLE interventions (
    revision   INTEGER PRIMARY KEY,
    player     BLOB, -- whose tokens or bots changed
    created_at INTEGER NOT NULL
) STRICT;
