//! Watches for an entrant's result. A tournament's games arrive on the socket, but its end is reported only over HTTP.

use std::thread;

use anyhow::{Result, ensure};
use boardwire_protocol::api::{Tournament, TournamentStatus};
use boardwire_protocol::{Player, RoomId, printable};
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;

use super::{entries, fetch, follow, terms, title};
use crate::api_client::ApiClient;
use crate::online::Attendance;

/// Fails unless the account is an entrant of a tournament that is still on.
pub(crate) async fn attend(client: ApiClient, id: RoomId) -> Result<Attendance> {
    spawn_blocking(move || {
        let (tournament, me) = (fetch(&client, id)?, entries::me(&client)?);
        let (title, name, flag) = (title(&tournament), printable(&me.name), if me.bot { " --bot" } else { "" });
        ensure!(!terms::is_over(&tournament), "{title} is over; `boardwire tournament show {id}` has the results");
        let is_removed = tournament.removed.iter().any(|account| account.id == me.id);
        let is_entered = tournament.standings.iter().any(|entrant| entrant.player.id == me.id);
        ensure!(is_entered || !is_removed, "the organiser removed {name} from {title}");
        let advice = format!("; run `boardwire tournament enter {id}{flag}` first");
        let advice = if tournament.summary.status == TournamentStatus::Open { advice.as_str() } else { "" };
        ensure!(final_message(&tournament, &me).is_none(), "{name} is not an entrant of {title}{advice}");
        let (game, (sender, final_message)) = (tournament.summary.game.clone(), oneshot::channel());
        thread::spawn(move || sender.send(wait_for_result(&client, tournament, &me)));
        Ok(Attendance { game, final_message })
    })
    .await?
}

fn wait_for_result(client: &ApiClient, mut tournament: Tournament, me: &Player) -> Result<String> {
    loop {
        // The game loop already reports outages.
        tournament = follow::next(client, &tournament, |_| {})?;
        if let Some(final_message) = final_message(&tournament, me) {
            return Ok(final_message);
        }
    }
}

/// `None` while there may be more games for `me`.
fn final_message(tournament: &Tournament, me: &Player) -> Option<String> {
    let (title, name, count) = (title(tournament), printable(&me.name), tournament.standings.len());
    let entry = tournament.standings.iter().find(|entrant| entrant.player.id == me.id && !entrant.withdrawn);
    match (entry, tournament.summary.status) {
        (_, TournamentStatus::Cancelled) => Some(format!("{title} was cancelled.")),
        (None, _) if tournament.removed.iter().any(|account| account.id == me.id) => {
            Some(format!("The organiser removed {name} from {title}."))
        }
        (None, _) => Some(format!("{name} is no longer in {title}.")),
        (Some(entry), TournamentStatus::Finished) => {
            Some(format!("{title} is over. {name} is number {} of {count}, scoring {}.", entry.rank, entry.points))
        }
        _ => None,
    }
}
