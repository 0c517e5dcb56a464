//! The director is the task that plays one tournament out: it reads the results, asks the rules for the next steps, and
//! performs them.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::{OpeningRule, Outcome, Reason};
use boardwire_protocol::message::TournamentNews;
use boardwire_protocol::{Error, ErrorCode, Player, RoomId};

use super::cache::{CachedTournament, TournamentCache};
use crate::bots::openings;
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
const POLL_EVERY: Duration = Duration::from_millis(250);
/// Reminders are repeated so that a page that has just loaded gets one, on whichever node it is.
const REMIND_EVERY_MS: u32 = 2_000;
/// A longer gap between two polls means that the store was down, so no entrant is charged for more than this.
const LONGEST_GAP_MS: u32 = 1_000;

/// What the director remembers between polls.
#[derive(Default)]
struct Timers {
    waits: Waits,
    /// The clock that waits are timed by. It leaves out outages of the store.
    running_time: Timestamp,
    polled_at: Timestamp,
    reminded_at: Timestamp,
}

/// The director writes through the room manager's store, whose lease fences it off once another node has the
/// tournament.
pub(super) fn spawn(cache: Arc<TournamentCache>, manager: Arc<RoomManager>) {
    manager.clone().spawn(async move {
        let (mut results, mut timers) = (manager.tournament_results.subscribe(), Timers::default());
        loop {
            match advance(&cache, &manager.store, &mut timers).await {
                Ok(Progress::Done) => return cache.services.coordinator.release_director(cache.id),
                Ok(Progress::Made) => continue,
                Ok(Progress::Waiting) => {}
                Err(error) => tracing::debug!(tournament = %cache.id, %error, "a step failed, and will be tried again"),
            }
            tokio::time::timeout(POLL_EVERY, results.changed()).await.ok();
        }
    });
}

enum Progress {
    Made,
    Waiting,
    Done,
}

async fn advance(cache: &TournamentCache, store: &Store, timers: &mut Timers) -> Result<Progress, Error> {
    let (coordinator, mut cached) = (&cache.services.coordinator, cache.open().await?);
    // A room stores its verdict before it leaves memory. So if it is gone now and no verdict is read below, it is lost.
    let live_rooms = cached.state().games.iter().filter_map(Game::live_room);
    let gone = coordinator.abandoned_among(live_rooms.collect()).await?;
    if let Some(first_live) = cached.state().games.iter().position(|game| game.live_room().is_some()) {
        for (index, verdict) in store.verdicts(cache.id, first_live).await? {
            if cached.state().games.get(index).is_some_and(|game| game.verdict.is_none()) {
                cached.state_mut().games[index].verdict = Some(verdict);
            }
        }
    }
    if let Some(room) = cached.state().games.iter().filter_map(Game::live_room).find(|room| gone.contains(room)) {
        cached.mark_stale();
        let verdict = Verdict::new(&Outcome::new(None, Reason::Aborted), Some(Cause::Lost));
        store.write_off_game(cache.id, room, verdict).await?.then_some(()).ok_or_else(unavailable)?;
        tracing::error!(tournament = %cache.id, %room, "a game could not be resumed, and counts as drawn");
        return Ok(Progress::Made);
    }
    if cached.state().needs_no_director() {
        return Ok(Progress::Done);
    }
    let entrants = Vec::from_iter(cached.state().entrants.iter().map(|entrant| entrant.player.id));
    let whereabouts = coordinator.whereabouts(&entrants).await?;
    let now = Timestamp::now();
    timers.running_time = timers.running_time + now.ms_since(timers.polled_at).min(LONGEST_GAP_MS);
    timers.polled_at = now;
    let bot_games = 2 * cache.services.host.workers() * coordinator.process_count();
    let rule = cached.state().rules().opening_rule;
    let attendance = |player: &Player| attendance(player, whereabouts.get(&player.id), rule);
    let steps = cached.state().steps(&mut timers.waits, timers.running_time, bot_games, attendance);
    let mut progress = Progress::Waiting;
    for step in steps {
        if matches!(step, Step::NextRound | Step::Settle(..)) {
            progress = Progress::Made;
        }
        run(step, cache, store, &mut cached).await.inspect_err(|_| cached.mark_stale())?;
    }
    announce_delays(cache, store, &mut cached, timers).await?;
    Ok(progress)
}

fn attendance(player: &Player, whereabouts: Option<&Whereabouts>, rule: Option<OpeningRule>) -> Attendance {
    let can_play = whereabouts.is_some_and(|it| it.is_connected && it.supports.covers(rule));
    let rooms = whereabouts.map_or(&[][..], |it| &it.rooms);
    match check_may_sit(rooms.iter().copied(), player.bot) {
        _ if player.owner.is_none() && !can_play => Attendance::Away,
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
    timers: &mut Timers,
) -> Result<(), Error> {
    let (waits, now) = (&timers.waits, timers.running_time);
    let changed = waits.changed_delays(&cached.state().delays, now, UnixMs::now());
    if changed.is_some() || now.ms_since(timers.reminded_at) >= REMIND_EVERY_MS {
        timers.reminded_at = now;
        tell_entrants(cache, cached.state().reminders(waits, now));
    }
    if let Some(delays) = changed {
        store.set_delays(cache.id, &delays).await.inspect_err(|_| cached.mark_stale())?;
        let state = cached.state_mut();
        state.delays = delays;
        state.header.edits += 1;
    }
    Ok(())
}

async fn run(step: Step, cache: &TournamentCache, store: &Store, cached: &mut CachedTournament) -> Result<(), Error> {
    match step {
        Step::NextRound => next_round(cache, store, cached).await?,
        Step::Open(index) => match open_game(cache, cached.state(), index).await {
            Ok(room) => cached.state_mut().games[index].room = Some(room),
            // The player has just sat down elsewhere, and will be found busy next time.
            Err(error) if error.code == ErrorCode::AlreadyPlaying => {}
            Err(error) => return Err(error),
        },
        Step::Settle(index, verdict) => {
            store.settle_game(cache.id, index, verdict).await?.then_some(()).ok_or_else(unavailable)?;
            cached.state_mut().games[index].verdict = Some(verdict);
            tell_entrants(cache, cached.state().news_of_forfeit(index, verdict));
        }
        Step::Dismiss(room, seat) => cache.services.coordinator.signal(room, Signal::Withdrew(seat)).await?,
        Step::CallOff(room) => cache.services.coordinator.signal(room, Signal::CalledOff).await?,
    }
    Ok(())
}

async fn next_round(cache: &TournamentCache, store: &Store, cached: &mut CachedTournament) -> Result<(), Error> {
    let state = cached.state().clone();
    let pairing = tokio::task::spawn_blocking(move || {
        let (pairing, rules) = (state.pair_next_round()?, state.rules());
        let with_openings = rules.game.built_in().filter(|_| rules.openings);
        let opening = with_openings.map(|game| openings::balanced(game, rand::random())).unwrap_or_default();
        Some((Round { bye: pairing.bye, opening }, pairing))
    });
    let Some((round, pairing)) = pairing.await.map_err(|_| unavailable())? else {
        cached.mark_stale();
        store.edit_tournament(cache.id, None, Edit::Finish, UnixMs::now()).await?;
        return Ok(());
    };
    store.add_round(cached.state(), &round, &pairing).await?.then_some(()).ok_or_else(unavailable)?;
    let state = cached.state_mut();
    state.rounds.push(round);
    state.games.extend(pairing.games);
    Ok(())
}

async fn open_game(cache: &TournamentCache, state: &TournamentState, index: usize) -> Result<RoomId, Error> {
    let (rules, game) = (state.rules(), &state.games[index]);
    let mut seats = game.seats.map(|entrant| Occupant::new(&state.entrants[entrant].player, None));
    let rated = rules.rated && seats[0].account() != seats[1].account();
    for seat in &mut seats {
        let rating = cache.services.store.history(seat.id).await?.stats(rules.game).rating;
        *seat = Occupant::sitting_down(&seat.player(), rating, rated);
    }
    let settings = Settings {
        public: rules.public,
        origin: Origin::Tournament { id: state.header.id, game: index as u32, cpu_ms: rules.cpu_ms },
        opening: state.rounds[game.round].opening.clone(),
        opening_rule: rules.opening_rule,
        ..Settings::for_queue(
            cache.services.games.current_or_last(rules.game).await?,
            rules.clock,
            rated,
            rand::random(),
        )
    };
    cache.services.coordinator.open_arranged(settings, seats).await
}
