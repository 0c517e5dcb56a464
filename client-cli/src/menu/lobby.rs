//! The games that only need this player: waiting rooms, queues and invitations.

use anyhow::Result;
use boardwire_games::GameId;
use boardwire_protocol::api::{Invitations, QueueSummary, RoomSummary, Rooms};
use boardwire_protocol::message::Invitation;
use boardwire_protocol::{RoomId, Status};
use tokio::task::spawn_blocking;

use crate::api_client::ApiClient;
use crate::args::{Command, Options, Setup};
use crate::dialog::Dialog;
use crate::online::{Profile, invitations};
use crate::wording;

/// A line of the list: who, on what terms, and the command that meets them.
type Entry = (String, String, Command);

pub(super) async fn choose_opponent(dialog: &mut impl Dialog, options: &Options) -> Result<Option<Command>> {
    loop {
        let client = ApiClient::new(options.server(None), None);
        let listing = async { spawn_blocking(move || client.get::<Rooms>("rooms", &[])).await? };
        let Some(Rooms { rooms, queues, .. }) = ask_server(dialog, listing).await? else { return Ok(None) };
        let entries: Vec<Entry> =
            rooms.iter().filter_map(room_entry).chain(queues.iter().filter_map(queue_entry)).collect();
        let mut lines: Vec<_> = entries.iter().map(|(who, terms, _)| (who.as_str(), terms.as_str())).collect();
        lines.push(("Look again", ""));
        let question = if entries.is_empty() { "No one is waiting just now." } else { "Whom would you like to play?" };
        let Some(index) = dialog.choose(question, &lines).await? else { return Ok(None) };
        if let Some((.., command)) = entries.into_iter().nth(index) {
            return Ok(Some(command));
        }
    }
}

pub(super) async fn answer_invitation(dialog: &mut impl Dialog, options: &Options) -> Result<Option<Command>> {
    let list = || async { invitations::list(&Profile::person(options, None)?).await };
    while let Some(Invitations { invitations: open, .. }) = ask_server(dialog, list()).await? {
        let describe = |it: &Invitation| {
            (wording::label(&it.opponent), wording::terms(&it.game, it.opening_rule, it.clock, it.rated))
        };
        let entries: Vec<_> = open.iter().map(describe).collect();
        let mut lines: Vec<_> = entries.iter().map(|(who, terms)| (who.as_str(), terms.as_str())).collect();
        lines.push(("Look again", ""));
        let question = if open.is_empty() { "You have no invitations." } else { "Which invitation?" };
        let Some(index) = dialog.choose(question, &lines).await? else { break };
        let Some(invitation) = open.get(index) else { continue };
        match dialog.choose(&wording::invitation(invitation), &[("Accept", ""), ("Decline", "")]).await? {
            Some(0) => return Ok(join(invitation.room)),
            Some(_) => {
                let declining = async { invitations::decline(&Profile::person(options, None)?, invitation.room).await };
                ask_server(dialog, declining).await?;
            }
            None => {}
        }
    }
    Ok(None)
}

/// `None` if the user gave up waiting, or has been told what went wrong.
async fn ask_server<T>(dialog: &mut impl Dialog, asking: impl Future<Output = Result<T>>) -> Result<Option<T>> {
    let answer = dialog.while_connecting(asking).await?.transpose();
    answer.or_else(|error| dialog.complain(&format!("{error:#}")).map(|()| None))
}

fn room_entry(room: &RoomSummary) -> Option<Entry> {
    let has_free_seat = room.status == Status::Waiting && room.players.contains(&None);
    let host = room.players.iter().flatten().next().filter(|_| has_free_seat)?;
    Some((
        wording::label(host),
        wording::terms(&room.game, room.opening_rule, room.clock, room.rated),
        join(room.room)?,
    ))
}

fn queue_entry(queue: &QueueSummary) -> Option<Entry> {
    let QueueSummary { game, clock, rated, waiting, opening_rule, .. } = queue.clone();
    let setup = Setup { opening_rule, ..Setup::new(game.parse::<GameId>().ok()?.into(), Some(clock)) };
    let command = Command::Play { setup, bot: None, rated, people_only: false };
    Some((format!("{waiting} in the queue"), wording::terms(&game, opening_rule, clock, rated), command))
}

fn join(room: RoomId) -> Option<Command> {
    Some(Command::Join { room: room.as_str().parse().ok()? })
}
