ALTER TABLE bots ADD COLUMN ladder INTEGER NOT NULL DEFAULT 0; -- whether it is entered
CREATE INDEX bots_on_ladders ON bots (game) WHERE ladder = 1;

-- A version of a hosted bot. The built-in levels have no rows: the other tables name them -1, -2 and -3.
CREATE TABLE ladder_entries (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game    TEXT NOT NULL,
    bot     BLOB NOT NULL,
    version INTEGER NOT NULL,
    problem TEXT, -- why its last pair of games could not be played
    UNIQUE (bot, version)
) STRICT;
CREATE INDEX ladder_entries_by_game ON ladder_entries (game);

-- The totals of two entries against each other, which outlive their games.
CREATE TABLE ladder_matchups (
    game   TEXT NOT NULL,
    rules  TEXT NOT NULL,    -- a game file's version, or empty
    entry0 INTEGER NOT NULL, -- the lower id
    entry1 INTEGER NOT NULL,
    totals TEXT NOT NULL,
    PRIMARY KEY (game, rules, entry0, entry1)
) STRICT, WITHOUT ROWID;
CREATE INDEX ladder_matchups_by_entry0 ON ladder_matchups (entry0);
CREATE INDEX ladder_matchups_by_entry1 ON ladder_matchups (entry1);

CREATE TABLE ladder_games (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game     TEXT NOT NULL,
    rules    TEXT NOT NULL,
    entry0   INTEGER NOT NULL, -- by seat
    entry1   INTEGER NOT NULL,
    kept_for INTEGER NOT NULL, -- the entry whose allowance it uses: the loser, if there is one
    drawn    INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    ending   TEXT NOT NULL,
    start    TEXT NOT NULL,
    moves    TEXT NOT NULL,
    logs     TEXT NOT NULL
) STRICT;
CREATE INDEX ladder_games_by_game ON ladder_games (game, id);
CREATE INDEX ladder_games_by_entry0 ON ladder_games (entry0);
CREATE INDEX ladder_games_by_entry1 ON ladder_games (entry1);
CREATE INDEX ladder_games_by_allowance ON ladder_games (kept_for, game, drawn, id);
