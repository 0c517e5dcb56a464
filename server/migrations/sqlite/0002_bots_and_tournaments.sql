-- A hosted bot is a row of `players` of the kind `hosted`, and of the kind `retired` once its owner has deleted it.
ALTER TABLE players ADD COLUMN owner BLOB;
CREATE INDEX players_by_owner ON players (owner) WHERE owner IS NOT NULL;

CREATE TABLE bots (
    id             BLOB PRIMARY KEY,
    game           TEXT NOT NULL,
    title          TEXT NOT NULL,
    description    TEXT NOT NULL,
    version        INTEGER NOT NULL, -- the newest
    queue          TEXT,             -- the clock and whether rated, while it is in the queue
    bot_games_left INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE bot_versions (
    bot        BLOB NOT NULL,
    version    INTEGER NOT NULL,
    language   TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    code       BLOB NOT NULL,
    PRIMARY KEY (bot, version)
) STRICT;

-- A row is made with its room, which keeps its version from being dropped, and is filled in with the record.
CREATE TABLE bot_games (
    id      INTEGER PRIMARY KEY,
    bot     BLOB NOT NULL,
    room    TEXT NOT NULL,
    seat    INTEGER NOT NULL,
    version INTEGER NOT NULL,
    failure TEXT,
    turns   TEXT,
    UNIQUE (bot, room)
) STRICT;

CREATE TABLE tournaments (
    position   INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    organiser  BLOB NOT NULL,
    public     INTEGER NOT NULL,
    stage      TEXT NOT NULL, -- open, running, finished or cancelled
    rules      TEXT NOT NULL,
    edits      INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    started_at INTEGER,
    ended_at   INTEGER
) STRICT;
CREATE INDEX tournaments_by_organiser ON tournaments (organiser);
CREATE INDEX public_tournaments ON tournaments (position) WHERE public = 1;

-- None is added or deleted after the start, so from then on an entrant's index in order of `position` names it.
CREATE TABLE entrants (
    position   INTEGER PRIMARY KEY,
    tournament TEXT NOT NULL,
    player     BLOB NOT NULL,
    version    INTEGER, -- a hosted bot's, fixed at the start
    withdrawn  INTEGER NOT NULL,
    UNIQUE (tournament, player)
) STRICT;
CREATE INDEX entrants_by_player ON entrants (player);

CREATE TABLE tournament_rounds (
    tournament TEXT NOT NULL,
    round      INTEGER NOT NULL,
    bye        INTEGER,
    opening    TEXT NOT NULL,
    PRIMARY KEY (tournament, round)
) STRICT, WITHOUT ROWID;

-- `room` is set by the transaction that opens the room, and `verdict` by the one that records its result.
CREATE TABLE tournament_games (
    tournament TEXT NOT NULL,
    number     INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    entrant0   INTEGER NOT NULL,
    entrant1   INTEGER NOT NULL,
    room       TEXT,
    verdict    TEXT,
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX live_tournament_games ON tournament_games (tournament) WHERE room IS NOT NULL AND verdict IS NULL;
