//! What a room is for. Settings never change, and are checked once, here.

use boardwire_games::{Clock, GameId, GameKind, Layout, Level, Move, OpeningRule, Position, Seat, Seed};
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, RoomId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::hosted_bot::CPU_MS;
use crate::support::errors::bad_message;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub game: GameId,
    pub clock: Clock,
    pub rated: bool,
    pub public: bool,
    pub origin: Origin,
    pub layout: Layout,
    /// Whether the host chose the size or the map, so that a rematch keeps it.
    pub layout_is_chosen: bool,
    pub opening: Vec<Move>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_rule: Option<OpeningRule>,
    /// Of a game file: the hash of the source that the room is played by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Of a game file: the secret that its chance follows from, which is drawn as the room opens.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Box<Seed>>,
    /// Stored with the room, so that repeating the request that opened it opens no other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Box<RoomKey>>,
}

/// The `key` of a player's `create`, or a `reference` of the service API.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct RoomKey {
    /// Nil for a reference.
    pub player: Uuid,
    pub text: String,
}

impl RoomKey {
    pub(crate) fn of_create(create: &Create, player: Uuid) -> Option<RoomKey> {
        create.key.clone().map(|text| RoomKey { player, text })
    }

    pub(crate) fn reference(text: String) -> RoomKey {
        RoomKey { player: Uuid::nil(), text }
    }
}

/// The positions that a room begins with.
pub(crate) struct Setup {
    pub position: Position,
    /// What a game file's room shows while it waits. It has a seed of its own, or a host could open rooms until one had
    /// a good deal.
    pub preview: Option<Box<Position>>,
}

impl Setup {
    /// In place of a game file's `setup` that has not finished.
    pub(crate) fn stopped(game: GameKind) -> Setup {
        Setup { position: Position::stopped(game, "the game could not be set up"), preview: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    Queue,
    Invite {
        host: Seat,
    },
    /// A site's back end arranged the game.
    Service,
    /// `game` is its index in the tournament, and `cpu_ms` what a hosted bot gets for a move.
    Tournament {
        id: RoomId,
        game: u32,
        cpu_ms: u32,
    },
}

/// The clock asked for if it suits the game, or else the game's default when none was.
pub(crate) fn check_clock(game: GameKind, clock: Option<Clock>) -> Result<Clock, Error> {
    let clock = clock.unwrap_or(game.default_clock());
    if clock.is_real_time() && !game.is_simultaneous() {
        return Err(bad_message(format!("clock: {game} is played in turns, so it cannot use tick_ms")));
    }
    Ok(clock)
}

pub(crate) fn check_opening_rule(game: GameKind, rule: Option<OpeningRule>) -> Result<Option<OpeningRule>, Error> {
    let checked = rule.map_or(Ok(()), |rule| rule.check_suits(game));
    checked.map(|()| rule).map_err(|error| bad_message(format!("opening_rule: {error}")))
}

/// `field` is where the request names the built-in bot's level.
pub(crate) fn check_level(field: &str, game: GameKind, level: Level) -> Result<Level, Error> {
    let refusal = || bad_message(format!("{field}: {game} has secrets and no guess, so its only bot is easy"));
    game.levels().contains(&level).then_some(level).ok_or_else(refusal)
}

impl Settings {
    /// `seed` draws the map.
    pub(crate) fn for_queue(game: GameKind, clock: Clock, rated: bool, seed: u64) -> Settings {
        Settings {
            game: game.game_id(),
            clock,
            rated,
            public: true,
            origin: Origin::Queue,
            layout: default_layout(game, seed),
            layout_is_chosen: false,
            opening: Vec::new(),
            opening_rule: None,
            version: game.version().map(Into::into),
            seed: None,
            key: None,
        }
    }

    /// `seed` draws the map unless the request has its own.
    pub(crate) fn for_invite(game: GameKind, create: &Create, host: Seat, seed: u64) -> Result<Settings, Error> {
        let opening = create.opening.clone().unwrap_or_default();
        let rated = create.rated.unwrap_or(false);
        let advantages = [
            ("seat", create.seat.is_some()),
            ("size", create.size.is_some()),
            ("seed", create.seed.is_some()),
            ("opening", !opening.is_empty()),
            ("opponent", create.opponent.as_ref().is_some_and(|opponent| opponent.player.is_none())),
        ];
        if let Some((field, _)) = advantages.into_iter().find(|&(_, chosen)| chosen && rated) {
            return Err(bad_message(format!("{field} cannot be chosen in a rated room")));
        }
        let fixed =
            [("size", create.size.is_some()), ("seed", create.seed.is_some()), ("opening", create.opening.is_some())];
        if let Some((field, _)) = fixed.into_iter().find(|&(_, chosen)| chosen && game.version().is_some()) {
            return Err(bad_message(format!("{field} cannot be chosen in {game}, whose file sets the game up")));
        }
        let layout = game.layout(create.size, create.seed.unwrap_or(seed));
        let settings = Settings {
            game: game.game_id(),
            clock: check_clock(game, create.clock)?,
            rated,
            public: create.public.unwrap_or(false),
            origin: Origin::Invite { host },
            layout: layout.map_err(|error| bad_message(error.to_string()))?,
            layout_is_chosen: create.size.is_some() || create.seed.is_some(),
            opening,
            opening_rule: check_opening_rule(game, create.opening_rule)?,
            version: game.version().map(Into::into),
            seed: None,
            key: None,
        };
        if !settings.opening.is_empty() {
            settings.first_position(game)?;
        }
        Ok(settings)
    }

    /// `game` is the current version of the game.
    pub(crate) fn for_rematch(&self, game: GameKind, seed: u64) -> Settings {
        let layout = if self.layout_is_chosen { self.layout.clone() } else { default_layout(game, seed) };
        Settings { layout, version: game.version().map(Into::into), seed: None, key: None, ..self.clone() }
    }

    pub(crate) fn is_of_a_file(&self) -> bool {
        self.version.is_some()
    }

    /// It runs a game file's code, as the next two do.
    pub(crate) fn set_up(&self, game: GameKind, has_started: bool) -> Result<Setup, Error> {
        let needs_preview = self.is_of_a_file() && !has_started;
        let preview =
            self.seed.as_deref().filter(|_| needs_preview).map(|seed| self.position_from(game, seed.unrelated()));
        Ok(Setup { position: self.first_position(game)?, preview: preview.transpose()?.map(Box::new) })
    }

    /// The position before any opening, on which every turn of the game can be played as an ordinary one.
    pub(crate) fn empty_position(&self, game: GameKind) -> Result<Position, Error> {
        let position =
            self.position_from(game, self.seed.as_deref().copied().unwrap_or_else(|| Seed::from([0; 32])))?;
        Ok(if self.opening_rule.is_some() { position.with_passes() } else { position })
    }

    fn position_from(&self, game: GameKind, seed: Seed) -> Result<Position, Error> {
        Position::with_seed(game, self.layout.clone(), seed).map_err(|error| bad_message(error.to_string()))
    }

    /// The position after a fixed opening, or before the first step of an opening rule.
    fn first_position(&self, game: GameKind) -> Result<Position, Error> {
        if game.is_simultaneous() && !self.opening.is_empty() {
            return Err(bad_message(format!("opening: {} has no openings", self.game)));
        }
        let mut position = self.empty_position(game)?;
        match self.opening_rule {
            Some(_) if !self.opening.is_empty() => {
                return Err(bad_message("opening cannot be chosen with opening_rule"));
            }
            Some(rule) => return position.with_opening_rule(rule).map_err(|error| bad_message(error.to_string())),
            None => {}
        }
        for (index, &chosen) in self.opening.iter().enumerate() {
            position.play_next(chosen).map_err(|illegal| bad_message(format!("opening[{index}]: {illegal}")))?;
            if position.outcome().is_some() {
                return Err(bad_message(format!("opening[{index}]: {chosen} would end the game")));
            }
        }
        Ok(position)
    }

    pub(super) fn host(&self) -> Option<Seat> {
        match self.origin {
            Origin::Invite { host } => Some(host),
            Origin::Queue | Origin::Service | Origin::Tournament { .. } => None,
        }
    }

    /// The tournament, and the game's index in it.
    pub(crate) fn tournament(&self) -> Option<(RoomId, u32)> {
        if let Origin::Tournament { id, game, .. } = self.origin { Some((id, game)) } else { None }
    }

    /// What a hosted bot gets for a move.
    pub(crate) fn cpu_ms(&self) -> u32 {
        if let Origin::Tournament { cpu_ms, .. } = self.origin { cpu_ms } else { CPU_MS }
    }

    pub(super) fn first_move_limit_ms(&self) -> u32 {
        match self.origin {
            Origin::Queue | Origin::Tournament { .. } if self.opening_rule.is_none() => 30_000,
            _ => 120_000,
        }
    }
}

pub(crate) fn default_layout(game: GameKind, seed: u64) -> Layout {
    game.layout(None, seed).expect("every game has a default size")
}
