-- Every version of a game file that has been on offer, oldest first. The settings of a room or a record name one.
CREATE TABLE game_versions (
    position INTEGER PRIMARY KEY,
    game     TEXT NOT NULL,
    version  TEXT NOT NULL, -- the SHA-256 of the source, in hexadecimal
    source   TEXT NOT NULL,
    UNIQUE (game, version)
) STRICT;
