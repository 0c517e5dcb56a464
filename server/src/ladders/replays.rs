//! Listing and replaying the games that a ladder has kept.

use std::cmp::Ordering;

use boardwire_games::{GameKind, Position, Seat};
use boardwire_protocol::Error;
use boardwire_protocol::api::{LadderGame, LadderReplay};
use uuid::Uuid;

use super::Ladders;
use crate::bots::roomless::RoomlessGame;
use crate::domain::ladder::{Entry, LadderState};
use crate::store::{GameSummary, KeptGame};

const MOST_LISTED: usize = 100;

pub(crate) struct GameFilter {
    pub bot: Uuid,
    pub version: Option<u32>,
    /// How the bot's points compare with its opponent's.
    pub result: Option<Ordering>,
}

impl Ladders {
    /// Newest first. `None` unless such an entry is listed.
    pub(crate) async fn games(&self, game: GameKind, filter: GameFilter) -> Result<Option<Vec<LadderGame>>, Error> {
        let state = self.state(game).await?;
        let is_meant = |Entry { player, is_listed, .. }: &&Entry| {
            *is_listed && player.id == filter.bot && (filter.version.is_none() || player.version == filter.version)
        };
        let entries = Vec::from_iter(state.entries.iter().filter(is_meant).map(|entry| entry.id));
        if entries.is_empty() {
            return Ok(None);
        }
        let is_wanted = |summary: &GameSummary, seat: Seat| {
            let has_won = |seat| summary.ending.outcome.winner == Some(seat);
            entries.contains(&summary.entries[seat])
                && filter.result.is_none_or(|result| result == has_won(seat).cmp(&has_won(seat.other())))
        };
        let kept = self.services.store.ladder_games(game, &entries).await?.into_iter();
        let wanted = kept.filter(|(_, summary)| Seat::BOTH.into_iter().any(|seat| is_wanted(summary, seat)));
        Ok(Some(wanted.filter_map(|(id, summary)| describe(&state, id, summary)).take(MOST_LISTED).collect()))
    }

    /// With the final position. It has the logs of the `viewer`'s bots, and by default the views of one of them.
    pub(crate) async fn replay(
        &self,
        game: GameKind,
        id: i64,
        viewer: Option<Uuid>,
        seat: Option<Seat>,
    ) -> Result<Option<(LadderReplay, Position)>, Error> {
        let Some(KeptGame { summary, start, history, mut logs }) = self.services.store.ladder_game(game, id).await?
        else {
            return Ok(None);
        };
        let Some(summary) = describe(&*self.state(game).await?, id, summary) else { return Ok(None) };
        logs.retain(|log| viewer.is_some() && summary.players[log.seat].owner == viewer);
        let seat = seat.or(logs.first().map(|log| log.seat));

        let first = RoomlessGame::start(game, start.layout, start.seed).await?;
        let mut end = first.keeping_views(seat).play(history.clone()).await?;
        let mut replay =
            LadderReplay::new(summary, game.id().into(), end.position.board(), history, start.opening_turns);
        (replay.views, replay.seat, replay.logs) = (end.take_views(), seat, logs);
        Ok(Some((replay, end.position)))
    }
}

/// `None` if `state` lacks one of its entries.
fn describe(
    state: &LadderState,
    id: i64,
    GameSummary { entries, ending, ended_at }: GameSummary,
) -> Option<LadderGame> {
    let [first, second] = entries.map(|entry| state.entry(entry).map(|entry| entry.player.clone()));
    let mut game = LadderGame::new(id as u64, [first?, second?], ending.outcome, ending.turns, ended_at.rfc3339());
    game.forfeit_code = ending.forfeit;
    Some(game)
}
