//! Connecting: as the player that a killed copy left in a game, or else as a new guest.

use std::time::Duration;

use anyhow::{Result, anyhow};
use boardwire_client::{Client, Error, Event, Identity, Invite, ServerAddress};
use boardwire_protocol::{Name, RoomId};
use tokio::time::timeout;

use super::saved::{Saved, Slots, Whereabouts};
use super::table::OnlineTable;
use super::wish::Wish;
use crate::args::Options;
use crate::view::{Game, Remark};
use crate::words;

const LOOKUP_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct Guest {
    server: ServerAddress,
    name: Name,
    /// Whether only a player of this very name may be returned to.
    insists_on_name: bool,
    bot: bool,
}

impl Guest {
    pub(crate) fn person(options: &Options, invite: Option<&Invite>) -> Guest {
        let insists_on_name = options.name.is_some();
        Guest { server: options.server(invite), name: options.name_or_default(), insists_on_name, bot: false }
    }

    pub(crate) fn bot(options: &Options, invite: Option<&Invite>, default_name: Name) -> Guest {
        let name = options.name.clone().unwrap_or(default_name);
        Guest { server: options.server(invite), name, insists_on_name: true, bot: true }
    }

    fn could_be(&self, saved: &Saved) -> bool {
        saved.bot == self.bot && (!self.insists_on_name || saved.name == self.name.as_str())
    }

    fn explain(&self, error: Error) -> anyhow::Error {
        let server = &self.server;
        match error {
            Error::Network(cause) if server.is_loopback() => anyhow!(
                "no server at {server}: {cause}. Start one with `boardwire-server` (or `cargo run --release`), \
                 name another with --server, or play without one with `boardwire local gomoku`"
            ),
            Error::Network(cause) => {
                anyhow!("no server at {server}: {cause}. Check the address and that it is running")
            }
            other => anyhow!("cannot play at {server}: {other}"),
        }
    }
}

pub(crate) async fn arrive(guest: &Guest, wish: Wish) -> Result<OnlineTable> {
    let mut remarks = Vec::new();
    if let Some(table) = find_game(guest, Some(&wish), &mut remarks).await? {
        return Ok(table);
    }
    let identity = if guest.bot { Identity::bot } else { Identity::guest }(guest.name.clone());
    let mut client = Client::connect(guest.server.clone(), identity).await.map_err(|error| guest.explain(error))?;
    client.send(wish.request())?;
    let slot = match wish {
        Wish::Watch(_) => None,
        _ => Slots::of(&guest.server)
            .and_then(|slots| slots.vacant())
            .map_err(|error| remarks.push(unsaved(&error)))
            .ok(),
    };
    Ok(OnlineTable::new(client, wish.whereabouts(), wish, slot, remarks))
}

/// The game that a killed copy left, whichever it is.
pub(crate) async fn find_any_game(guest: &Guest) -> Result<Option<OnlineTable>> {
    find_game(guest, None, &mut Vec::new()).await
}

pub(super) fn unsaved(error: &std::io::Error) -> Remark {
    Remark::Notice(format!("If this program is killed it cannot return to its game, because saving failed: {error}."))
}

/// Adds to `remarks` how any game that it comes across ended.
async fn find_game(guest: &Guest, wish: Option<&Wish>, remarks: &mut Vec<Remark>) -> Result<Option<OnlineTable>> {
    let Ok(slots) = Slots::of(&guest.server) else { return Ok(None) };
    let is_wanted = |earlier: &Whereabouts| wish.map_or(earlier.room.is_some(), |wish| wish.is_met_by(earlier));
    for (slot, saved) in slots.left_behind(|saved| guest.could_be(saved) && is_wanted(&saved.whereabouts)) {
        let mut client = match Client::connect(guest.server.clone(), Identity::token(saved.token)).await {
            Err(error) if error.is_bad_token() => {
                slot.vacate();
                continue;
            }
            connected => connected.map_err(|error| guest.explain(error))?,
        };
        let open_room = client.welcome().rooms.first().copied();
        let ended = match saved.whereabouts.room {
            Some(room) if open_room.is_none() => look_up(&mut client, room).await,
            _ => None,
        };
        // Someone who asked for this very room gets it even though it is over.
        let shows_the_end = matches!(wish, Some(Wish::Join(_)));
        if let Some(room) = open_room.or(ended.as_ref().filter(|_| shows_the_end).map(|game| game.state().room)) {
            let wish = wish.cloned().unwrap_or(Wish::Join(room));
            let remarks = vec![Remark::Notice("Back in your game.".into())];
            return Ok(Some(OnlineTable::new(client, saved.whereabouts, wish, Some(slot), remarks).in_room(room)));
        }
        remarks.extend(ended.map(|game| Remark::Notice(format!("Your last game is over. {}", words::result(&game)))));
        slot.vacate();
        client.close().await;
    }
    Ok(None)
}

/// A finished game in which the client's player sat.
async fn look_up(client: &mut Client, room: RoomId) -> Option<Game> {
    client.send(Wish::Watch(room).request()).ok()?;
    while !client.is_settled() {
        if let Event::Refused { .. } = timeout(LOOKUP_TIMEOUT, client.next()).await.ok()?.ok()? {
            return None;
        }
    }
    Game::new(client.room(room)?.clone()).ok().filter(|game| !game.is_spectator())
}
