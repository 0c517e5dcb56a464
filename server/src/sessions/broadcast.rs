//! Rare news that every process must hear, and what each does about it.

use std::sync::atomic::Ordering;

use boardwire_protocol::Message;
use boardwire_protocol::message::TournamentNews;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Revoked, SessionRegistry};
use crate::rooms::{News, RoomManager};
use crate::support::time::Timestamp;

/// Its JSON passes between nodes, which may be of different releases, so it may only gain.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Broadcast {
    /// Follows the write that revoked the tokens. Their sockets are closed with `code`.
    Revoked {
        player: Uuid,
        revoked: Revoked,
        code: u16,
    },
    AccountDeleted {
        account: Uuid,
        bots: Vec<Uuid>,
    },
    BotDeleted(Uuid),
    BotChanged,
    FromRoom(News),
    /// A room, queue or tournament of a cluster has no owner, or a queue has a new one.
    Orphans,
    Tournament {
        player: Uuid,
        news: Box<TournamentNews>,
    },
    /// A node of a cluster has stored which game files it has.
    GameFilesChanged,
    /// This player has blocked or unblocked someone.
    BlocksChanged(Uuid),
}

impl Broadcast {
    /// For an entrant, or for a hosted bot's owner.
    pub(crate) fn to_entrant(news: TournamentNews) -> Broadcast {
        Broadcast::Tournament { player: news.entrant.owner.unwrap_or(news.entrant.id), news: Box::new(news) }
    }

    /// The hosted bots that it says are gone.
    pub(crate) fn deleted_bots(&self) -> &[Uuid] {
        match self {
            Broadcast::AccountDeleted { bots, .. } => bots,
            Broadcast::BotDeleted(bot) => std::slice::from_ref(bot),
            _ => &[],
        }
    }

    /// A node has no room manager while it is rejoining its cluster.
    pub(crate) fn deliver(&self, registry: &SessionRegistry, manager: Option<&RoomManager>) {
        let aborts = || registry.aborts.as_ref().map(|aborts| aborts.lock());
        match *self {
            Broadcast::Revoked { player, revoked, code } => registry.revoke(player, revoked, code),
            Broadcast::Tournament { player, ref news } => {
                registry.tell(player, &Message::Tournament(news.clone()), None)
            }
            Broadcast::FromRoom(News::InvitationsChanged(player)) => registry.refresh_invitations([player]),
            Broadcast::FromRoom(News::WastedAMatch(player)) if let Some(mut aborts) = aborts() => {
                aborts.strike(player, Timestamp::now());
            }
            Broadcast::FromRoom(News::PlayedOut(player)) if let Some(mut aborts) = aborts() => {
                aborts.forgive_one(player)
            }
            Broadcast::AccountDeleted { .. }
            | Broadcast::BotDeleted(_)
            | Broadcast::BotChanged
            | Broadcast::FromRoom(News::PairingReopened) => _ = registry.player_changes.fetch_add(1, Ordering::SeqCst),
            Broadcast::FromRoom(_) | Broadcast::Orphans | Broadcast::GameFilesChanged | Broadcast::BlocksChanged(_) => {
            }
        }
        if matches!(self, Broadcast::AccountDeleted { .. } | Broadcast::BotDeleted(_) | Broadcast::BotChanged) {
            registry.bot_changes.send_modify(|count| *count += 1);
        }
        let Some(manager) = manager else { return };
        match self {
            Broadcast::AccountDeleted { account, bots } => manager.forget_account(*account, bots),
            Broadcast::FromRoom(News::TournamentResult) => manager.tournament_results.send_replace(()),
            _ => {}
        }
        self.deleted_bots().iter().for_each(|&bot| manager.dismiss_bot(bot));
    }
}

impl SessionRegistry {
    /// Keeps the end of an ordinary game from being sent to every node.
    pub(crate) fn is_of_interest(&self, news: News) -> bool {
        match news {
            News::WastedAMatch(_) => self.aborts.is_some(),
            News::PlayedOut(player) => self.aborts.as_ref().is_some_and(|aborts| aborts.lock().has_struck(player)),
            _ => true,
        }
    }
}
