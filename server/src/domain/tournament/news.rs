//! What entrants are told on their sockets, apart from their games.

use boardwire_games::Seat;
use boardwire_protocol::message::{TournamentEvent, TournamentNews};
use boardwire_protocol::{Error, Player};
use uuid::Uuid;

use super::{Attendance, TournamentState, Verdict, Waits};
use crate::support::time::Timestamp;

impl TournamentState {
    /// A reminder for each connected entrant whose game is delayed.
    pub(crate) fn reminders(&self, waits: &Waits, now: Timestamp) -> Vec<TournamentNews> {
        let mut reminders = Vec::new();
        for (game, wait) in waits.lasting(now) {
            for seat in Seat::BOTH {
                let event = match wait.attendance[seat] {
                    Attendance::Busy => TournamentEvent::Due,
                    Attendance::Ready => TournamentEvent::Waiting,
                    Attendance::Away => continue,
                };
                if let Some(mut news) = self.news_of_game(game, seat, event) {
                    news.forfeit_in_ms = Some(wait.left_ms);
                    reminders.push(news);
                }
            }
        }
        reminders
    }

    /// For the entrants of a game that was decided without being played.
    pub(crate) fn news_of_forfeit(&self, game: usize, verdict: Verdict) -> Vec<TournamentNews> {
        let event =
            |seat| if verdict.winner == Some(seat) { TournamentEvent::Walkover } else { TournamentEvent::Forfeited };
        Seat::BOTH.into_iter().filter_map(|seat| self.news_of_game(game, seat, event(seat))).collect()
    }

    pub(crate) fn news_of_removal(&self, player: Uuid) -> Result<TournamentNews, Error> {
        Ok(self.news(&self.entrant(player)?.player, TournamentEvent::Removed))
    }

    /// `None` for one who has left, and for a hosted bot, whose owner need not attend.
    fn news_of_game(&self, game: usize, seat: Seat, event: TournamentEvent) -> Option<TournamentNews> {
        let [entrant, opponent] = [seat, seat.other()].map(|seat| &self.entrants[self.games[game].seats[seat]]);
        if entrant.withdrawn || entrant.player.owner.is_some() {
            return None;
        }
        let mut news = self.news(&entrant.player, event);
        news.opponent = Some(opponent.player.clone());
        Some(news)
    }

    fn news(&self, entrant: &Player, event: TournamentEvent) -> TournamentNews {
        TournamentNews::new(self.header.id, self.rules().title.clone(), event, entrant.clone())
    }
}
