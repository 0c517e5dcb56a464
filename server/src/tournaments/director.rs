//! The task that plays one tournament out: it reads the results, asks what is to be done, and does it.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::{Outcome, Reason};
use boardwire_protocol::message::TournamentNews;
use boardwire_protocol::{Error, ErrorCode, Player, RoomId};

use super::cache::{CachedTournament, TournamentCache};
use super::openings;
use crate::domain::matchmaking::check_may_sit;
use crate::domain::room::{Cause, Occupant, Origin, Settings};
use crate::domain::tournament::{Attendance, Game, Round, Step, TournamentState, Verdict, Waits};
use crate::net::connection::Signal;
use crate::rooms::RoomManager;
use crate::sessions::{Broadcast, Whereabouts};
use crate::store::{Edit, Store};
use crate::support::errors::unavailable;
use crate::support::time::{Timestamp, UnixMs};

/// How soon a player's arrival or an organiser's order is noticed. The end of a game is noticed at once.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// Reminders are repeated so that a page that has just loaded gets one, on whichever node it is.
const REMIND_EVERY_MS: u32 = 2_000;
/// The most that the time between two looks counts for. Any more is an outage of the store, and is charged to no one.
const LONGEST_STEP_MS: u32 = 1_000;

/// What the director remembers between looks.
#[derive(Default)]
struct DirectorState {
    waits: Waits,
    /// The clock that waits are timed by.
    running_time: Timestamp,
    looked_at: Timestamp,
    reminded_at: Timestamp,
}

/// The director writes through the room manager's store, which in a cluster refuses once another node has the tournament.
pub(super) fn spawn(cache: Arc<TournamentCache>, manager: Arc<RoomManager>) {
    manager.clone().spawn(async move {
        let (mut results, mut memory) = (manager.tournament_results.subscribe(), DirectorState::default());
        loop {
            match advance(&cache, &manager.store, &mut memory).await {
                Ok(Progress::Done) => return cache.services.coordinator.release_director(cache.id),
                Ok(Progress::Made) => continue,
                Ok(Progress::Waiting) => {}
                Err(error) => tracing::debug!(tournament = %cache.id, %error, "a step failed, and will be tried again"),
            }
            tokio::time::timeout(LOOK_EVERY, results.changed()).await.ok();
        }
    });
}

enum Progress {
    Made,
    Waiting,
    Done,
}

async fn advance(cache: &TournamentCache, store: &Store, memory: &mut DirectorState) -> Result<Progress, Error> {
    let (coordinator, mut cached) = (&cache.services.coordinator, cache.open().await?);
    // A room leaves memory only after its verdict is stored, so one that is gone now and has none below is lost.
    let live_rooms = cached.contest().games.iter().filter_map(Game::live_room);
    let gone = coordinator.abandoned_among(live_rooms.collect()).await?;
    if let Some(first_live) = cached.contest().games.iter().position(|game| game.live_room().is_some()) {
        for (index, verdict) in store.verdicts(cache.id, first_live).await? {
            if cached.contest().games.get(index).is_some_and(|game| game.verdict.is_none()) {
                cached.contest_mut().games[index].verdict = Some(verdict);
            }
        }
    }
    if let Some(room) = cached.contest().games.iter().filter_map(Game::live_room).find(|room| gone.contains(room)) {
        cached.mark_stale();
        let verdict = Verdict::new(&Outcome::new(None, Reason::Aborted), Some(Cause::Lost));
        store.write_off_game(cache.id, room, verdict).await?.then_some(()).ok_or_else(unavailable)?;
        tracing::error!(tournament = %cache.id, %room, "a game could not be resumed, and counts as drawn");
        return Ok(Progress::Made);
    }
    if cached.contest().is_at_rest() {
        return Ok(Progress::Done);
    }
    let entrants = Vec::from_iter(cached.contest().entrants.iter().map(|entrant| entrant.player.id));
    let whereabouts = coordinator.whereabouts(&entrants).await?;
    let now = Timestamp::now();
    memory.running_time = memory.running_time + now.ms_since(memory.looked_at).min(LONGEST_STEP_MS);
    memory.looked_at = now;
    let bot_games = 2 * cache.services.host.workers() * coordinator.process_count();
    let attendance = |player: &Player| attendance(player, whereabouts.get(&player.id));
    let steps = cached.contest().steps(&mut memory.waits, memory.running_time, bot_games, attendance);
    let mut progress = Progress::Waiting;
    for step in steps {
        if matches!(step, Step::NextRound | Step::Settle(..)) {
            progress = Progress::Made;
        }
        take(step, cache, store, &mut cached).await.inspect_err(|_| cached.mark_stale())?;
    }
    announce_delays(cache, store, &mut cached, memory).await?;
    Ok(progress)
}

fn attendance(player: &Player, whereabouts: Option<&Whereabouts>) -> Attendance {
    let (is_connected, rooms) = whereabouts.map_or((false, &[][..]), |it| (it.is_connected, &it.rooms));
    match check_may_sit(rooms.iter().copied(), player.bot) {
        _ if player.owner.is_none() && !is_connected => Attendance::Away,
        Ok(()) => Attendance::Ready,
        Err(_) => Attendance::Busy,
    }
}

fn tell_entrants(cache: &TournamentCache, news: impl IntoIterator<Item = TournamentNews>) {
    news.into_iter().for_each(|news| cache.services.coordinator.broadcast(Broadcast::to_entrant(news)));
}

async fn announce_delays(
    cache: &TournamentCache,
    store: &Store,
    cached: &mut CachedTournament,
    memory: &mut DirectorState,
) -> Result<(), Error> {
    let (waits, now) = (&memory.waits, memory.running_time);
    let changed = waits.changed_delays(&cached.contest().delays, now, UnixMs::now());
    if changed.is_some() || now.ms_since(memory.reminded_at) >= REMIND_EVERY_MS {
        memory.reminded_at = now;
        tell_entrants(cache, cached.contest().reminders(waits, now));
    }
    if let Some(delays) = changed {
        store.set_delays(cache.id, &delays).await.inspect_err(|_| cached.mark_stale())?;
        let contest = cached.contest_mut();
        contest.delays = delays;
        contest.heading.edits += 1;
    }
    Ok(())
}

async fn take(step: Step, cache: &TournamentCache, store: &Store, cached: &mut CachedTournament) -> Result<(), Error> {
    match step {
        Step::NextRound => next_round(cache, store, cached).await?,
        Step::Open(index) => match open(cache, cached.contest(), index).await {
            Ok(room) => cached.contest_mut().games[index].room = Some(room),
            // The player has just sat down elsewhere, and will be found busy next time.
            Err(error) if error.code == ErrorCode::AlreadyPlaying => {}
            Err(error) => return Err(error),
        },
        Step::Settle(index, verdict) => {
            store.settle_game(cache.id, index, verdict).await?.then_some(()).ok_or_else(unavailable)?;
            cached.contest_mut().games[index].verdict = Some(verdict);
            tell_entrants(cache, cached.contest().news_of_forfeit(index, verdict));
        }
        Step::Dismiss(room, seat) => cache.services.coordinator.signal(room, Signal::Withdrew(seat)).await?,
        Step::CallOff(room) => cache.services.coordinator.signal(room, Signal::CalledOff).await?,
    }
    Ok(())
}

async fn next_round(cache: &TournamentCache, store: &Store, cached: &mut CachedTournament) -> Result<(), Error> {
    let contest = cached.contest().clone();
    let pairing = tokio::task::spawn_blocking(move || {
        let (pairing, rules) = (contest.pair_next_round()?, contest.rules());
        let opening = if rules.openings { openings::balanced(rules.game, rand::random()) } else { Vec::new() };
        Some((Round { bye: pairing.bye, opening }, pairing))
    });
    let Some((round, pairing)) = pairing.await.map_err(|_| unavailable())? else {
        cached.mark_stale();
        store.edit_tournament(cache.id, None, Edit::Finish, UnixMs::now()).await?;
        return Ok(());
    };
    store.add_round(cached.contest(), &round, &pairing).await?.then_some(()).ok_or_else(unavailable)?;
    let contest = cached.contest_mut();
    contest.rounds.push(round);
    contest.games.extend(pairing.games);
    Ok(())
}

async fn open(cache: &TournamentCache, contest: &TournamentState, index: usize) -> Result<RoomId, Error> {
    let (rules, game) = (contest.rules(), &contest.games[index]);
    let mut seats = game.seats.map(|entrant| Occupant::new(&contest.entrants[entrant].player, None));
    let rated = rules.rated && seats[0].account() != seats[1].account();
    for seat in &mut seats {
        let rating = cache.services.store.history(seat.id).await?.stats(rules.game).rating;
        *seat = Occupant::sitting_down(&seat.player(), rating, rated);
    }
    let settings = Settings {
        public: rules.public,
        origin: Origin::Tournament { id: contest.heading.id, game: index as u32, cpu_ms: rules.cpu_ms },
        opening: contest.rounds[game.round].opening.clone(),
        ..Settings::for_queue(rules.game, rules.clock, rated, rand::random())
    };
    cache.services.coordinator.open_arranged(settings, seats).await
}
