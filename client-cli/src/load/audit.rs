//! After the games: checks that what the server has stored is what it announced.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use boardwire_games::{GameId, Reason, Seat};
use boardwire_protocol::api::{Profile, Record, Session};
use boardwire_protocol::{RatingChange, RoomId, printable};
use uuid::Uuid;

use super::game_end::GameEnd;
use super::http::{self, Http};
use super::stats::Stats;

/// A game as its players heard it.
pub(super) struct FinishedGame {
    pub room: RoomId,
    pub players: [Option<Uuid>; 2],
    pub finish: GameEnd,
}

pub(super) fn check_records(played: &[FinishedGame], http: &Http, stats: &mut Stats) -> Result<()> {
    let verdicts = http::for_each(played, |game| {
        let record = http.ask(|api| api.get::<Record>(&format!("records/{}", game.room), &[]))?;
        Ok(match record {
            Ok(record) => check_record(&record, game),
            Err(refusal) => Err(anyhow::anyhow!("there is no record: {}", printable(&refusal.message))),
        })
    });
    for (game, verdict) in played.iter().zip(verdicts.context("cannot fetch the records")?) {
        stats.records_checked += 1;
        verdict.unwrap_or_else(|fault| stats.bad_record(format_args!("room {}: {fault:#}", game.room)));
    }
    Ok(())
}

fn check_record(Record { state, .. }: &Record, game: &FinishedGame) -> Result<()> {
    let players = state.players.each_ref().map(|player| player.as_ref().map(|player| player.id));
    ensure!(players == game.players, "the record has other players");
    let result = state.result.as_ref().context("the record has no result")?;
    match GameEnd::new(state.history.iter().copied(), [true; 2], result, state.ratings).agrees_with(&game.finish) {
        Ok(()) => Ok(()),
        Err(difference) => bail!("the record has {difference}"),
    }
}

pub(super) fn check_ratings(
    accounts: &[Session],
    game: GameId,
    played: &[FinishedGame],
    http: &Http,
    stats: &mut Stats,
) -> Result<()> {
    let mut changes: HashMap<Option<Uuid>, Vec<RatingChange>> = HashMap::new();
    for FinishedGame { room, players, finish } in played {
        match (finish.ratings, finish.result.reason == Reason::Aborted) {
            (Some(ratings), false) => {
                Seat::BOTH.into_iter().for_each(|seat| changes.entry(players[seat]).or_default().push(ratings[seat]));
            }
            (None, true) => {}
            (None, false) => stats.bad_rating(format_args!("room {room}: the game was not rated")),
            (Some(_), true) => stats.bad_rating(format_args!("room {room}: an aborted game was rated")),
        }
    }
    let verdicts = http::for_each(accounts, |Session { player, .. }| {
        let profile = http.ask(|api| api.get::<Profile>(&format!("players/{}", player.id), &[]))?;
        let Ok(profile) = profile else { return Ok(Err(anyhow::anyhow!("the account is gone"))) };
        let standing = profile.games.iter().find(|totals| totals.game == game.as_str()).and_then(|totals| totals.rated);
        let changes = changes.get(&Some(player.id)).map_or(&[][..], Vec::as_slice);
        Ok(check_chain(changes, standing.map_or((0, 0), |standing| (standing.games, standing.rating))))
    });
    for (account, verdict) in accounts.iter().zip(verdicts.context("cannot fetch the ratings")?) {
        stats.accounts_checked += 1;
        let name = printable(&account.player.name);
        verdict.unwrap_or_else(|fault| stats.bad_rating(format_args!("{name}: {fault:#}")));
    }
    Ok(())
}

/// Each game must start from the rating that the one before it left. Games that overlapped may be heard of in either
/// order, so the links are paired off by value: every `after` is some `before`, or else the rating now.
fn check_chain(changes: &[RatingChange], (games, rating): (u32, i32)) -> Result<()> {
    ensure!(games as usize == changes.len(), "{games} rated games are counted, but {} were played", changes.len());
    let is_earned = changes.is_empty() || changes.iter().any(|change| change.after == rating);
    ensure!(is_earned, "the rating is {rating}, but no game left it there");
    let mut continuations: HashMap<i32, u32> = HashMap::from([(rating, 1)]);
    changes.iter().for_each(|change| *continuations.entry(change.before).or_default() += 1);
    for RatingChange { after, .. } in changes {
        let left = continuations.get_mut(after).filter(|left| **left > 0);
        *left.with_context(|| format!("a game left the rating at {after}, but nothing went on from there"))? -= 1;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_must_form_one_chain_that_ends_at_the_present_rating() {
        let check = |links: &[(i32, i32)], standing| {
            let changes: Vec<_> = links.iter().map(|&(before, after)| RatingChange::new(before, after)).collect();
            check_chain(&changes, standing).map_err(|fault| fault.to_string())
        };
        assert_eq!(check(&[], (0, 0)), Ok(()));
        assert_eq!(check(&[(1500, 1662), (1500, 1400), (1662, 1500)], (3, 1400)), Ok(()));
        for (links, standing, phrase) in [
            ([(1500, 1662), (1662, 1700)], (3, 1700), "3 rated games"),
            ([(1500, 1662), (1720, 1750)], (2, 1750), "at 1662"),
            ([(1500, 1662), (1500, 1662)], (2, 1662), "at 1662"),
            ([(1500, 1662), (1662, 1700)], (2, 1662), "at 1700"),
            ([(1500, 1500), (1500, 1500)], (2, 1730), "is 1730"),
        ] {
            assert!(check(&links, standing).unwrap_err().contains(phrase), "{links:?}");
        }
    }
}
