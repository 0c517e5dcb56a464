//! The one task, in a whole cluster, that plays the games of all ladders. What it plays follows from what is stored, so a
//! pair that is lost in a crash is simply asked for again.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use boardwire_games::GameKind;
use boardwire_protocol::Error;
use tokio::sync::oneshot;
use tokio::task::{self, JoinSet};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::Ladders;
use super::cache::REST_FACTOR;
use super::pace::Pace;
use super::pair::{Pair, PairPlayer, Unplayed};
use crate::domain::ladder::{Demand, EntryId, LadderState, Pairing, Payment, SLOW_AFTER, Usage};
use crate::store::Store;
use crate::support::metrics::count_ladder_pair;
use crate::support::time::Timestamp;

/// How often to look for what nothing announces: a ban and its end, a changed game file, or a director that has died.
const LOOK_EVERY: Duration = Duration::from_secs(2);
/// After a failure an entry rests, twice as long each time.
const FIRST_REST: Duration = Duration::from_secs(1);
const LONGEST_REST: Duration = Duration::from_secs(600);

/// Directs the ladders whenever a bot has entered one and no other process does. Never returns.
pub(super) async fn keep_directing(ladders: Arc<Ladders>) {
    let services = ladders.services.clone();
    let mut bot_changes = services.registry.bot_changes.subscribe();
    loop {
        if services.store.entered_ladders().await.is_ok_and(|games| !games.is_empty())
            && let Ok(Some(manager)) = services.coordinator.claim_ladders().await
        {
            let (running, stopped) = oneshot::channel::<()>();
            let director = Director::new(ladders.clone(), manager.store.clone());
            manager.spawn(async move {
                let _running = running;
                director.run().await;
            });
            drop(manager);
            stopped.await.ok();
        }
        timeout(LOOK_EVERY, bot_changes.changed()).await.ok();
    }
}

/// An entry of one version of a game. The levels have the same ids in every game.
type EntryKey = (GameKind, EntryId);

struct Director {
    ladders: Arc<Ladders>,
    player: Arc<PairPlayer>,
    /// The pairings that have not been started since the ladders were last read.
    wanted: Vec<Wanted>,
    /// Until then, a result is not worth reading the ladders again for while there are other pairings to play.
    fresh_until: Instant,
    tasks: JoinSet<Report>,
    running: HashMap<task::Id, Running>,
    usage: Usage,
    /// When each entry may play again, and how long it has had to rest.
    resting: HashMap<EntryKey, (Instant, Duration)>,
    /// The versions of games whose earlier versions' results have been dropped.
    current_rules: HashSet<GameKind>,
}

struct Wanted {
    game: GameKind,
    state: Arc<LadderState>,
    pairing: Pairing,
}

struct Running {
    /// The entry that needed the pair, and its opponent.
    entries: [EntryKey; 2],
    demand: Demand,
    began: Instant,
    /// Dropping it gives the pair up.
    still_wanted: Option<oneshot::Sender<()>>,
}

/// The entry that is to rest, if the pair failed.
type Report = Option<EntryId>;

impl Wanted {
    fn entries(&self) -> [EntryKey; 2] {
        [self.pairing.entry, self.pairing.opponent].map(|index| (self.game, self.state.entries[index].id))
    }
}

impl Director {
    /// On a cluster, writes to `store` fail once this node has lost its lease.
    fn new(ladders: Arc<Ladders>, store: Arc<Store>) -> Director {
        let (services, settings) = (&ladders.services, ladders.settings);
        let pace = Pace::new(services.clone(), settings.share);
        let player = Arc::new(PairPlayer::new(store, services.host.clone(), pace, settings.cpu_ms));
        let (wanted, tasks, running, usage, resting, current_rules) = Default::default();
        Director { ladders, player, wanted, fresh_until: Instant::now(), tasks, running, usage, resting, current_rules }
    }

    async fn run(mut self) {
        let mut bot_changes = self.ladders.services.registry.bot_changes.subscribe();
        let mut has_news = true;
        loop {
            if (has_news || Instant::now() >= self.fresh_until || self.next().is_none())
                && let Err(error) = self.read_ladders().await
            {
                tracing::debug!(%error, "cannot read the ladders");
                sleep(LOOK_EVERY).await;
                continue;
            }
            while let Some(index) = self.next() {
                let wanted = self.wanted.swap_remove(index);
                self.start(&wanted);
            }
            let now = Instant::now();
            let turning_slow = self.running.values().map(|it| it.began + SLOW_AFTER).filter(|&at| at > now);
            let look_at = turning_slow.fold(now + LOOK_EVERY, Instant::min);
            has_news = tokio::select! {
                Some(ended) = self.tasks.join_next_with_id() => {
                    match ended {
                        Ok((task, report)) => self.finish(task, report),
                        Err(panic) => self.finish(panic.id(), self.running.get(&panic.id()).map(|it| it.entries[0].1)),
                    }
                    false
                }
                _ = bot_changes.changed() => true,
                () = sleep_until(look_at) => true,
            };
        }
    }

    async fn read_ladders(&mut self) -> Result<(), Error> {
        let (began, player, mut wanted) = (Instant::now(), self.player.clone(), Vec::new());
        let (_work, mut listed) = (player.pace.begin(Payment::Share), HashSet::new());
        for id in player.store.entered_ladders().await? {
            let Ok(game) = self.ladders.services.games.current(id) else { continue };
            if game.version().is_some() && !self.current_rules.contains(&game) {
                player.store.drop_outdated_ladder_results(game).await?;
                self.current_rules.retain(|other| other.game_id() != id);
                self.current_rules.insert(game);
            }
            let state = self.ladders.cache.up_to_date(game).await?;
            listed.extend(state.entries.iter().filter(|entry| entry.is_listed).map(|entry| (game, entry.id)));
            wanted.extend(state.pairings.iter().map(|&pairing| Wanted { game, state: state.clone(), pairing }));
        }
        for running in self.running.values_mut().filter(|it| !it.entries.iter().all(|entry| listed.contains(entry))) {
            running.still_wanted.take();
        }
        self.resting.retain(|_, (until, _)| *until + LONGEST_REST > began);
        (self.wanted, self.fresh_until) = (wanted, Instant::now() + began.elapsed() * REST_FACTOR);
        Ok(())
    }

    /// The index in `wanted` of the pairing to play next.
    fn next(&self) -> Option<usize> {
        let (now, workers) = (Timestamp::now(), self.player.pace.workers);
        let running = Vec::from_iter(self.running.values().map(|it| (it.demand, it.began.elapsed())));
        let may_start = |wanted: &Wanted| {
            let [entry, opponent] = wanted.entries();
            // Two pairs of one matchup at once would have the same opening.
            !self.running.values().any(|it| it.entries[0] == entry || it.entries == [opponent, entry])
                && self.usage.has_room(wanted.pairing.demand, &running, workers, now)
                && self.resting.get(&entry).is_none_or(|&(until, _)| until <= Instant::now())
        };
        let rank = |Pairing { demand, patience, .. }| self.usage.rank(demand.account, patience, now);
        let ready = self.wanted.iter().enumerate().filter(|(_, wanted)| may_start(wanted));
        let ranked = ready.map(|(index, wanted)| (rank(wanted.pairing), index));
        ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }

    fn start(&mut self, wanted: &Wanted) {
        let (Pairing { entry, opponent, earlier_pairs, demand, .. }, entries) = (wanted.pairing, wanted.entries());
        let mut sides = [entry, opponent].map(|index| wanted.state.entries[index].clone());
        sides.sort_by_key(|side| side.id);
        let pair = Pair { game: wanted.game, sides, earlier_pairs, is_placement: demand.is_placement };
        let (still_wanted, given_up) = oneshot::channel();
        let task = self.tasks.spawn(play_and_record(self.player.clone(), pair, entries[0].1, given_up));
        self.running
            .insert(task.id(), Running { entries, demand, began: Instant::now(), still_wanted: Some(still_wanted) });
    }

    fn finish(&mut self, task: task::Id, report: Report) {
        let Some(Running { entries: [entry, opponent], demand, began, .. }) = self.running.remove(&task) else {
            return;
        };
        self.usage.charge(demand.account, began.elapsed(), Timestamp::now());
        // These were planned without this pair's result.
        self.wanted.retain(|it| it.entries()[0] != entry && it.entries() != [opponent, entry]);
        if let Some(failed) = report.map(|failed| (entry.0, failed)) {
            let rest = self.resting.get(&failed).map_or(FIRST_REST, |&(_, last)| (2 * last).min(LONGEST_REST));
            self.resting.insert(failed, (Instant::now() + rest, rest));
            self.fresh_until = Instant::now();
        }
    }
}

/// `wanted_by` is the entry that needed the pair.
async fn play_and_record(
    player: Arc<PairPlayer>,
    pair: Pair,
    wanted_by: EntryId,
    given_up: oneshot::Receiver<()>,
) -> Report {
    let (game, sides) = (pair.game, pair.sides.each_ref().map(|side| side.id));
    let played = tokio::select! {
        played = player.play(&pair) => played,
        _ = given_up => Err(Unplayed::Interrupted),
    };
    match played {
        // A write that fails is not tried again, since it may have happened all the same.
        Ok((result, games)) => match player.store.record_ladder_pair(game, sides, result, games).await {
            Ok(()) => {
                count_ladder_pair("recorded");
                None
            }
            Err(error) => {
                count_ladder_pair("failed");
                tracing::warn!(%game, %error, "cannot store a pair of a ladder's games");
                Some(wanted_by)
            }
        },
        Err(Unplayed::Interrupted) => {
            count_ladder_pair("interrupted");
            None
        }
        Err(Unplayed::Failed(entry, problem)) => {
            count_ladder_pair("failed");
            tracing::warn!(%game, problem, "cannot play a pair of a ladder's games");
            let entry = entry.unwrap_or(wanted_by);
            player.store.note_ladder_problem(entry, &problem).await.ok();
            Some(entry)
        }
    }
}
