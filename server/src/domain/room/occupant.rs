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
    /// The rating in this room's game when the player sat down.
    pub rating: Option<i32>,
    /// A hosted bot has both of these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<Uuid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
}

impl Occupant {
    pub(crate) fn new(player: &Player, rating: Option<i32>) -> Occupant {
        let &Player { id, guest, bot, owner, version, .. } = player;
        Occupant { id, name: player.name.clone(), guest, bot, rating, owner, version }
    }

    /// In a rated game, a player who has no rating yet shows the initial one.
    pub(crate) fn sitting_down(player: &Player, rating: Option<i32>, rated: bool) -> Occupant {
        Occupant::new(player, rating.or(rated.then_some(crate::domain::rating::INITIAL)))
    }

    pub(crate) fn built_in(level: Level) -> Option<Occupant> {
        let (_, id, name) = BUILT_IN.into_iter().find(|bot| bot.0 == level)?;
        Some(Occupant::new(&Player::new(id, name.into(), false, true), None))
    }

    /// The occupant as the store would return it once the account is deleted.
    pub(super) fn anonymous(&self) -> Occupant {
        Occupant::new(&Player::new(Uuid::nil(), "Anonymous".into(), true, self.bot), self.rating)
    }

    /// The level, if this is a built-in bot.
    pub(crate) fn level(&self) -> Option<Level> {
        BUILT_IN.into_iter().find(|bot| bot.1 == self.id).map(|bot| bot.0)
    }

    pub(crate) fn is_server_bot(&self) -> bool {
        self.owner.is_some() || self.level().is_some()
    }

    /// The player's own id, or a hosted bot's owner. No game between players of one account is rated.
    pub(crate) fn account(&self) -> Uuid {
        self.owner.unwrap_or(self.id)
    }

    /// For record files, which have only a name.
    pub(crate) fn name_and_version(&self) -> String {
        self.version.map_or_else(|| self.name.clone(), |version| format!("{} v{version}", self.name))
    }

    pub(crate) fn player(&self) -> Player {
        let mut player = Player::new(self.id, self.name.clone(), self.guest, self.bot);
        (player.rating, player.owner, player.version) = (self.rating, self.owner, self.version);
        player
    }
}
