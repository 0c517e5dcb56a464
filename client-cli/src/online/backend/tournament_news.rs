//! Handles notices from a tournament that the player has entered, whichever command they are running.

use std::time::{Duration, Instant};

use boardwire_protocol::message::{TournamentEvent, TournamentNews};
use boardwire_protocol::{State, Status, printable};

use super::OnlineBackend;
use crate::view::Countdown;

/// The server repeats a reminder every 2 s for as long as it holds.
const REMINDER_HOLDS_FOR: Duration = Duration::from_secs(6);
/// A reminder is put into words when it first comes, and again as the time left passes each of these.
const REPEATED_AT_SECONDS: [u64; 2] = [30, 10];

impl OnlineBackend {
    pub(super) fn handle_tournament_news(&mut self, news: &TournamentNews) {
        let opponent = news.opponent.as_ref().map(|player| printable(&player.name)).unwrap_or_default();
        let (before, left) = (self.countdown.take(), Duration::from_millis(news.forfeit_in_ms.unwrap_or(0).into()));
        let seconds = left.as_millis().div_ceil(1000);
        let text = match news.event {
            TournamentEvent::Due => {
                format!(
                    "your game against {opponent} is due, and you forfeit it in {seconds} s. {}",
                    self.how_to_join(news)
                )
            }
            TournamentEvent::Waiting => format!("waiting for {opponent}, who forfeits in {seconds} s."),
            TournamentEvent::Forfeited => format!("you forfeited your game against {opponent} by not coming in time."),
            TournamentEvent::Walkover => format!("{opponent} forfeited, so you win that game."),
            TournamentEvent::Removed => format!("the organiser removed {}.", printable(&news.entrant.name)),
            _ => return,
        };
        if news.forfeit_in_ms.is_some() {
            let (now, is_own) = (Instant::now(), news.event == TournamentEvent::Due);
            let stage = REPEATED_AT_SECONDS.iter().filter(|&&mark| left <= Duration::from_secs(mark)).count();
            self.countdown = Some(Countdown {
                tournament: news.tournament,
                is_own,
                stage,
                forfeit_at: now + left,
                holds_until: now + REMINDER_HOLDS_FOR,
            });
            if before.is_some_and(|told| (told.is_own, told.stage) == (is_own, stage) && now < told.holds_until) {
                return;
            }
        }
        self.notice(format!("{}: {text}", printable(&news.title)));
    }

    pub(super) fn warn_of_game_left_due(&mut self) {
        if let Some(Countdown { tournament, .. }) = self.countdown.filter(Countdown::is_due) {
            self.notice(format!(
                "Your tournament game is still due. Run `boardwire tournament play {tournament}` now."
            ));
        }
    }

    fn how_to_join(&self, news: &TournamentNews) -> String {
        match self.status() {
            Some(Status::Playing) => "Finish or resign this game, and it begins here.".into(),
            Some(Status::Waiting) => {
                format!("Leave this room, and run `boardwire tournament play {}`.", news.tournament)
            }
            _ => "It begins when you finish or leave the game that you have open elsewhere.".into(),
        }
    }

    /// Whether this is a person's own tournament game, in which they have only so long to make a first move.
    pub(super) fn is_own_tournament_game(&self, state: &State) -> bool {
        let is_seated = state.seat.is_some() && state.status != Status::Finished;
        state.tournament.is_some() && is_seated && !self.client.welcome().player.bot
    }
}
