use boardwire_games::Level;
use boardwire_protocol::Player;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// The built-in bots. The first migration gives each a row in `players` under the same id.
const BUILT_IN: [(Level, Uuid, &str); 3] = [
    (Level::Easy, Uuid::from_u128(0xb0a2d000_0000_4000_8000_000000000001), "Easy bot"),
    (Level::Medium, Uuid::from_u128(0xb0a2d000_0000_4000_8000_000000000002), "Medium bot"),
    (Level::Hard, Uuid::from_u128(0xb0a2d000_0000_4000_8000_000000000003), "Hard bot"),
];

/// A player as a room knows and stores them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Occupant {
    pub id: Uuid,
    pub name: String,
    pub guest: bool,
    pub bot: bool,
    /// In this room's game, on sitting down.
    pub rating: Option<i32>,
}

impl Occupant {
    pub(crate) fn new(player: &Player, rating: Option<i32>) -> Occupant {
        Occupant { id: player.id, name: player.name.clone(), guest: player.guest, bot: player.bot, rating }
    }

    pub(crate) fn built_in(level: Level) -> Option<Occupant> {
        let (_, id, name) = BUILT_IN.into_iter().find(|bot| bot.0 == level)?;
        Some(Occupant { id, name: name.into(), guest: false, bot: true, rating: None })
    }

    /// As the store gives a deleted account.
    pub(super) fn anonymous(&self) -> Occupant {
        Occupant { id: Uuid::nil(), name: "Anonymous".into(), guest: true, bot: self.bot, rating: self.rating }
    }

    /// The level, if this is a built-in bot.
    pub(crate) fn level(&self) -> Option<Level> {
        BUILT_IN.into_iter().find(|bot| bot.1 == self.id).map(|bot| bot.0)
    }

    pub(crate) fn player(&self) -> Player {
        let mut player = Player::new(self.id, self.name.clone(), self.guest, self.bot);
        player.rating = self.rating;
        player
    }
}
