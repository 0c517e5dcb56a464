//! Connecting: with a login, as the guest that an earlier process left, or else as a new guest.

use anyhow::{Result, ensure};
use boardwire_client::{Client, Identity};

use super::backend::OnlineBackend;
use super::goal::Goal;
use super::logged_in;
use super::profile::Profile;
use super::resume::{RESUMED_NOTICE, look_up, save_failed_notice};
use super::saved::{Location, SavedGuest, Slot, Slots};
use crate::errors::{GET_AN_ACCOUNT, explain};
use crate::view::Notification;
use crate::wording;

pub(crate) async fn connect_for(profile: &Profile, goal: Goal) -> Result<OnlineBackend> {
    if profile.token.is_some() {
        return logged_in::connect_for(profile, goal).await;
    }
    let advice = if profile.bot { "run `boardwire register --bot` first, or give its --token" } else { GET_AN_ACCOUNT };
    ensure!(!goal.is_rated(), "rated games need an account; {advice}");
    let mut notifications = Vec::new();
    if let Some(backend) = find_game(profile, Some(&goal), &mut notifications).await? {
        return Ok(backend);
    }
    let (mut client, slot) = match goal {
        Goal::Watch(_) => (profile.connect().await?, None),
        _ => connect_with_slot(profile, &mut notifications).await?,
    };
    client.send(goal.request())?;
    Ok(OnlineBackend::new(client, goal.location(), goal, slot, notifications))
}

/// A person is the guest that they were last time, so that registering keeps all their games.
async fn connect_with_slot(profile: &Profile, notifications: &mut Vec<Notification>) -> Result<(Client, Option<Slot>)> {
    let slots = Slots::of(&profile.server);
    let is_earlier_self = |saved: &SavedGuest| saved.is_idle() && !profile.bot && saved.name == profile.name.as_str();
    if let Ok(slots) = &slots {
        for (slot, saved) in slots.unused(is_earlier_self) {
            match resume_guest(profile, saved.token).await? {
                Some(client) if client.welcome().rooms.is_empty() => return Ok((client, Some(slot))),
                Some(seated_elsewhere) => seated_elsewhere.close().await,
                None => slot.erase(),
            }
        }
    }
    let client = profile.connect().await?;
    Ok((
        client,
        slots.and_then(|slots| slots.vacant()).map_err(|error| notifications.push(save_failed_notice(&error))).ok(),
    ))
}

/// `None` if the token has expired, or the guest has registered.
async fn resume_guest(profile: &Profile, token: String) -> Result<Option<Client>> {
    match profile.connect_as(Identity::token(token)).await {
        Ok(client) => Ok(client.welcome().player.guest.then_some(client)),
        Err(error) if error.is_bad_token() => Ok(None),
        Err(error) => Err(explain(&profile.server, error)),
    }
}

/// The game that a killed process left, whichever it is.
pub(crate) async fn find_any_game(profile: &Profile) -> Result<Option<OnlineBackend>> {
    if profile.token.is_some() {
        return logged_in::find_any_game(profile).await;
    }
    find_game(profile, None, &mut Vec::new()).await
}

/// If a saved game turns out to be over, its result is added to `notifications`.
async fn find_game(
    profile: &Profile,
    goal: Option<&Goal>,
    notifications: &mut Vec<Notification>,
) -> Result<Option<OnlineBackend>> {
    let Ok(slots) = Slots::of(&profile.server) else { return Ok(None) };
    let is_wanted = |earlier: &Location| goal.map_or(earlier.room.is_some(), |goal| goal.matches_location(earlier));
    for (slot, saved) in slots.unused(|saved| profile.matches_guest(saved) && is_wanted(&saved.location)) {
        let Some(mut client) = resume_guest(profile, saved.token).await? else {
            slot.erase();
            continue;
        };
        let open_room = client.welcome().rooms.first().copied();
        let ended = match saved.location.room {
            Some(room) if open_room.is_none() => look_up(&mut client, room).await,
            _ => None,
        };
        // Someone who asked for this very room gets it even though it is over.
        let shows_the_end = matches!(goal, Some(Goal::Join(_)));
        if let Some(room) = open_room.or(ended.as_ref().filter(|_| shows_the_end).map(|game| game.state().room)) {
            let goal = goal.cloned().unwrap_or(Goal::Join(room));
            let notifications = vec![Notification::Notice(RESUMED_NOTICE.into())];
            return Ok(Some(OnlineBackend::new(client, saved.location, goal, Some(slot), notifications).in_room(room)));
        }
        notifications.extend(ended.map(|game| {
            Notification::naming_cells(&game, |game| format!("Your last game is over. {}", wording::result(game)))
        }));
        slot.vacate();
        client.close().await;
    }
    Ok(None)
}
