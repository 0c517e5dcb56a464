-- A rating is also established by its number of games.
UPDATE ratings SET established = 1 WHERE established = 0 AND games >= 20;

-- The games that are waiting for an entrant, as JSON, so that any server can show them.
ALTER TABLE tournaments ADD COLUMN delays TEXT;

-- The accounts whose entry the organiser removed before the start, and who may not enter again.
CREATE TABLE removals (
    tournament TEXT NOT NULL,
    player     BLOB NOT NULL,
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX removals_by_player ON removals (player);

-- What a hosted bot has printed in a game that is still being played. The game's record moves it to `bot_games`.
CREATE TABLE bot_turns (
    bot  BLOB NOT NULL,
    room TEXT NOT NULL,
    turn INTEGER NOT NULL,
    log  TEXT NOT NULL,
    PRIMARY KEY (bot, room, turn)
) STRICT;

-- What an account's name looks like, by UTS 39. The server fills these in. Older look-alikes stay, so neither is unique.
ALTER TABLE players ADD COLUMN skeleton TEXT;
ALTER TABLE players ADD COLUMN folded_skeleton TEXT;
CREATE INDEX players_by_skeleton ON players (skeleton) WHERE kind IN ('account', 'built_in');
CREATE INDEX players_by_folded_skeleton ON players (folded_skeleton) WHERE kind IN ('account', 'built_in');
