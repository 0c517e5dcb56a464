//! Staying at a table for a whole tournament. Its games come on the socket, but its end is told only over HTTP.

use std::thread;

use anyhow::{Context, Result, ensure};
use boardwire_protocol::api::{Tournament, TournamentStatus};
use boardwire_protocol::{Player, RoomId, printable};
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;

use super::{entries, fetch, follow, terms, title};
use crate::driver::{self, Action, Controls, Table};
use crate::site::Site;
use crate::view::{Game, Remark, View};

pub(crate) struct Attendance {
    /// The id of the tournament's game.
    pub game: String,
    farewell: oneshot::Receiver<Result<String>>,
}

/// Ends the game loop, with what there is to say.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Over(String);

struct Attended<T> {
    table: T,
    attendance: Attendance,
}

impl Attendance {
    /// Fails unless the account is an entrant of a tournament that is still on.
    pub(crate) async fn begin(site: Site, id: RoomId) -> Result<Attendance> {
        spawn_blocking(move || {
            let (tournament, me) = (fetch(&site, id)?, entries::me(&site)?);
            let (title, name, flag) = (title(&tournament), printable(&me.name), if me.bot { " --bot" } else { "" });
            ensure!(!terms::is_over(&tournament), "{title} is over; `boardwire tournament show {id}` has the results");
            let is_removed = tournament.removed.iter().any(|account| account.id == me.id);
            let is_entered = tournament.standings.iter().any(|entrant| entrant.player.id == me.id);
            ensure!(is_entered || !is_removed, "the organiser removed {name} from {title}");
            let advice = format!("; run `boardwire tournament enter {id}{flag}` first");
            let advice = if tournament.summary.status == TournamentStatus::Open { advice.as_str() } else { "" };
            ensure!(farewell(&tournament, &me).is_none(), "{name} is not an entrant of {title}{advice}");
            let (game, (sender, farewell)) = (tournament.summary.game.clone(), oneshot::channel());
            thread::spawn(move || sender.send(see_out(&site, tournament, &me)));
            Ok(Attendance { game, farewell })
        })
        .await?
    }

    /// Plays until the controls leave, or until there are no more games, and then returns the entrant's result.
    pub(crate) async fn play(self, table: impl Table, controls: &mut impl Controls) -> Result<Option<String>> {
        match driver::run(Attended { table, attendance: self }, controls).await {
            Ok(()) => Ok(None),
            Err(error) => error.downcast().map(|Over(farewell)| Some(farewell)),
        }
    }
}

fn see_out(site: &Site, mut tournament: Tournament, me: &Player) -> Result<String> {
    loop {
        // The table tells of an outage.
        tournament = follow::next(site, &tournament, |_| {})?;
        if let Some(farewell) = farewell(&tournament, me) {
            return Ok(farewell);
        }
    }
}

/// `None` while there may be more games for `me`.
fn farewell(tournament: &Tournament, me: &Player) -> Option<String> {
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

impl<T: Table> Table for Attended<T> {
    fn view(&self) -> Result<View> {
        self.table.view()
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        self.table.take_remarks()
    }

    async fn changed(&mut self) -> Result<()> {
        // The last game's result is shown first.
        let is_between_games = self.table.view()?.game().is_none_or(Game::is_finished);
        tokio::select! {
            biased;
            changed = self.table.changed() => changed,
            farewell = &mut self.attendance.farewell, if is_between_games => {
                Err(Over(farewell.context("the tournament could not be followed")??).into())
            }
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        self.table.act(action)
    }

    async fn leave(&mut self) {
        self.table.leave().await;
    }
}
