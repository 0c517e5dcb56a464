//! Connecting: with a login, as the guest that an earlier copy left, or else as a new guest.

use std::time::Duration;

use anyhow::{Result, ensure};
use boardwire_client::{Client, Event, Identity};
use boardwire_protocol::RoomId;
use tokio::time::timeout;

use super::logged_in;
use super::saved::{Saved, Slot, Slots, Whereabouts};
use super::table::OnlineTable;
use super::visitor::Visitor;
use super::wish::Wish;
use crate::advice::{GET_AN_ACCOUNT, explain};
use crate::view::{Game, Remark};
use crate::words;

pub(super) const BACK: &str = "Back in your game.";
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) async fn arrive(visitor: &Visitor, wish: Wish) -> Result<OnlineTable> {
    if visitor.token.is_some() {
        return logged_in::arrive(visitor, wish).await;
    }
    let advice = if visitor.bot { "run `boardwire register --bot` first, or give its --token" } else { GET_AN_ACCOUNT };
    ensure!(!wish.is_rated(), "rated games need an account; {advice}");
    let mut remarks = Vec::new();
    if let Some(table) = find_game(visitor, Some(&wish), &mut remarks).await? {
        return Ok(table);
    }
    let (mut client, slot) = match wish {
        Wish::Watch(_) => (visitor.connect().await?, None),
        _ => connect_with_slot(visitor, &mut remarks).await?,
    };
    client.send(wish.request())?;
    Ok(OnlineTable::new(client, wish.whereabouts(), wish, slot, remarks))
}

/// A person is the guest that they were last time, so that registering keeps all their games.
async fn connect_with_slot(visitor: &Visitor, remarks: &mut Vec<Remark>) -> Result<(Client, Option<Slot>)> {
    let slots = Slots::of(&visitor.server);
    let is_earlier_self = |saved: &Saved| saved.is_idle() && !visitor.bot && saved.name == visitor.name.as_str();
    if let Ok(slots) = &slots {
        for (slot, saved) in slots.left_behind(is_earlier_self) {
            match resume_guest(visitor, saved.token).await? {
                Some(client) if client.welcome().rooms.is_empty() => return Ok((client, Some(slot))),
                Some(seated_elsewhere) => seated_elsewhere.close().await,
                None => slot.erase(),
            }
        }
    }
    let client = visitor.connect().await?;
    Ok((client, slots.and_then(|slots| slots.vacant()).map_err(|error| remarks.push(unsaved(&error))).ok()))
}

/// `None` if the token has expired, or the guest has registered.
async fn resume_guest(visitor: &Visitor, token: String) -> Result<Option<Client>> {
    match Client::connect(visitor.server.clone(), Identity::token(token)).await {
        Ok(client) => Ok(client.welcome().player.guest.then_some(client)),
        Err(error) if error.is_bad_token() => Ok(None),
        Err(error) => Err(explain(&visitor.server, error)),
    }
}

/// The game that a killed copy left, whichever it is.
pub(crate) async fn find_any_game(visitor: &Visitor) -> Result<Option<OnlineTable>> {
    if visitor.token.is_some() {
        return logged_in::find_any_game(visitor).await;
    }
    find_game(visitor, None, &mut Vec::new()).await
}

pub(super) fn unsaved(error: &std::io::Error) -> Remark {
    Remark::Notice(format!("If this program is killed it cannot return to its game, because saving failed: {error}."))
}

/// Adds to `remarks` how any game that it comes across ended.
async fn find_game(visitor: &Visitor, wish: Option<&Wish>, remarks: &mut Vec<Remark>) -> Result<Option<OnlineTable>> {
    let Ok(slots) = Slots::of(&visitor.server) else { return Ok(None) };
    let is_wanted = |earlier: &Whereabouts| wish.map_or(earlier.room.is_some(), |wish| wish.is_met_by(earlier));
    for (slot, saved) in slots.left_behind(|saved| visitor.could_be(saved) && is_wanted(&saved.whereabouts)) {
        let Some(mut client) = resume_guest(visitor, saved.token).await? else {
            slot.erase();
            continue;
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
            let remarks = vec![Remark::Notice(BACK.into())];
            return Ok(Some(OnlineTable::new(client, saved.whereabouts, wish, Some(slot), remarks).in_room(room)));
        }
        remarks.extend(ended.map(|game| Remark::Notice(format!("Your last game is over. {}", words::result(&game)))));
        slot.vacate();
        client.close().await;
    }
    Ok(None)
}

/// A game in which the client's player has a seat.
pub(super) async fn look_up(client: &mut Client, room: RoomId) -> Option<Game> {
    client.send(Wish::Watch(room).request()).ok()?;
    while !client.is_settled() {
        if let Event::Refused { .. } = timeout(LOOKUP_TIMEOUT, client.next()).await.ok()?.ok()? {
            return None;
        }
    }
    Game::new(client.room(room)?.clone()).ok().filter(|game| !game.is_spectator())
}
