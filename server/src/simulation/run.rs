//! Runs one seed. Each run of the server has a runtime of its own, which is dropped to simulate a crash.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::Seat;
use boardwire_protocol::{Player, RoomId};
use parking_lot::Mutex;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use tokio::task::yield_now;
use tokio::time::{sleep, sleep_until};

use super::audit::Audit;
use super::coverage::Situation;
use super::disk::Disk;
use super::players::{Scenario, fair_move};
use super::tab::Tab;
use crate::coordinator::Local;
use crate::net::connection::Reply;
use crate::rooms::RoomDependencies;
use crate::sessions::{Arrival, Services, SessionRegistry};
use crate::support::time::Timestamp;

const STEPS: u32 = 60;
/// Longer than any clock in the simulation, and than a waiting room lasts.
const UNTIL_ALL_IS_OVER: Duration = Duration::from_secs(3_000);

struct ServerRun<'a> {
    scenario: &'a Scenario,
    rng: &'a mut StdRng,
    audit: &'a Arc<Mutex<Audit>>,
    disk: Arc<Disk>,
    local: Arc<Local>,
    services: Arc<Services>,
    tabs: Vec<Tab>,
}

/// Returns the audit, with its findings.
pub(super) fn run(dependencies: &RoomDependencies, seed: u64, keeps_transcript: bool) -> Audit {
    // Fixes the clock's origin before any runtime starts.
    Timestamp::now();
    let rng = &mut StdRng::seed_from_u64(seed);
    let (scenario, audit) = (&Scenario::new(rng), &Arc::new(Mutex::new(Audit::new(keeps_transcript))));
    let mut steps_left = STEPS;
    while steps_left > 0 {
        let steps = rng.random_range(1..=STEPS * 3 / 2).min(steps_left);
        steps_left -= steps;
        // The interval is how many tasks run before the simulated players act again.
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_time().start_paused(true).event_interval(*[1, 2, 61].choose(rng).unwrap());
        runtime.build().unwrap().block_on(async {
            let mut server = ServerRun::begin(dependencies, scenario, rng, audit).await;
            for _ in 0..steps {
                server.step().await;
            }
            if steps_left == 0 {
                server.wait_until_all_is_over().await;
            }
            audit.lock().crash(server.disk.has_unconfirmed_writes());
        });
    }
    std::mem::take(&mut audit.lock())
}

impl<'a> ServerRun<'a> {
    async fn begin(
        dependencies: &RoomDependencies,
        scenario: &'a Scenario,
        rng: &'a mut StdRng,
        audit: &'a Arc<Mutex<Audit>>,
    ) -> ServerRun<'a> {
        let disk = Arc::new(Disk::new(audit.clone(), StdRng::from_rng(rng), *[0, 2, 10, 60].choose(rng).unwrap()));
        let (registry, (directors, _)) = (SessionRegistry::new(true), tokio::sync::mpsc::unbounded_channel());
        let local = Local::new(dependencies.clone(), disk.clone(), StdRng::from_rng(rng), registry.clone(), directors);
        let services = Arc::new(Services::new(dependencies.clone(), registry, local.clone()));
        let logs = audit.lock().start();
        local.manager.restore_rooms(logs).await;
        let mut server = ServerRun { scenario, rng, audit, disk, local, services, tabs: Vec::new() };
        for player in &scenario.players {
            (0..*[0, 1, 1, 1, 1, 1, 2, 2].choose(server.rng).unwrap()).for_each(|_| server.connect(player));
        }
        server
    }

    async fn step(&mut self) {
        match self.rng.random_range(0..100) {
            0..4 => {
                let player = self.scenario.players.choose(self.rng).unwrap();
                self.connect(player);
            }
            4..8 => self.disconnect(),
            8..11 => self.disk.fail_the_next(self.rng.random_range(1..=3)),
            11..15 => self.local.sweep_queues(),
            15..16 => sleep(Duration::from_secs(*[1, 10, 30, 60, 900].choose(self.rng).unwrap())).await,
            16..20 => self.act_at_a_deadline().await,
            20..65 if !self.awaited().is_empty() => {
                let awaited = *self.awaited().choose(self.rng).unwrap();
                self.play(awaited).await;
            }
            _ => self.ask_for_something().await,
        }
        // Without a pause, the next step races this one.
        match self.rng.random_range(0..10) {
            0..2 => {}
            2..4 => yield_now().await,
            _ => sleep(Duration::from_millis(self.rng.random_range(1..80))).await,
        }
    }

    fn connect(&mut self, player: &Player) {
        let lag_ms = *[0, 0, 0, 40].choose(self.rng).unwrap();
        let tab = Tab::open(&self.services, self.audit, player, lag_ms);
        let reply = Reply::new(&tab.connection, None, None);
        let supports = self.scenario.supports(self.rng);
        let arrival = Arrival { reply, player: player.clone(), token: String::new(), supports, is_new: false };
        self.local.admit(arrival, self.scenario.history_of(player));
        self.tabs.push(tab);
    }

    /// The player may come back, even before the old connection has gone.
    fn disconnect(&mut self) {
        let Some(index) = (0..self.tabs.len()).choose(self.rng) else { return };
        let tab = self.tabs.swap_remove(index);
        let (player, comeback) = (tab.player.clone(), self.rng.random_range(0..3));
        if comeback == 0 {
            self.connect(&player);
        }
        tab.close();
        if comeback == 1 {
            self.connect(&player);
        }
    }

    async fn ask_for_something(&mut self) {
        let Some(index) = (0..self.tabs.len()).choose(self.rng) else { return };
        let request = {
            let audit = self.audit.lock();
            self.scenario.request(&audit, &audit.clients[&self.tabs[index].number], self.rng)
        };
        self.tabs[index].send(request).await;
    }

    /// The tabs, by index, that have been told that it is their move.
    fn awaited(&self) -> Vec<(usize, RoomId, Seat)> {
        let (audit, mut awaited) = (self.audit.lock(), Vec::new());
        for (index, tab) in self.tabs.iter().enumerate() {
            for (&room, view) in &audit.clients[&tab.number].views {
                awaited.extend(view.seat.filter(|seat| view.to_move.contains(seat)).map(|seat| (index, room, seat)));
            }
        }
        awaited
    }

    async fn play(&mut self, (index, room, seat): (usize, RoomId, Seat)) -> bool {
        let request = {
            let audit = self.audit.lock();
            fair_move(&audit, &audit.clients[&self.tabs[index].number], room, seat, self.rng)
        };
        self.tabs[index].send(request).await
    }

    /// Moves a millisecond before a deadline that a player was told of, exactly on it, or a millisecond after.
    async fn act_at_a_deadline(&mut self) {
        let Some(&awaited @ (index, room, _)) = self.awaited().choose(self.rng) else { return };
        let deadline = self.audit.lock().clients[&self.tabs[index].number].views[&room].deadline;
        let Some(deadline) = deadline else { return };
        sleep_until((deadline + self.rng.random_range(0..=2)).instant() - Duration::from_millis(1)).await;
        if self.rng.random() {
            yield_now().await;
        }
        let is_on_it = self.play(awaited).await && Timestamp::now() == deadline;
        self.audit.lock().coverage.note_if(is_on_it, Situation::MoveAtTheDeadline);
    }

    async fn wait_until_all_is_over(&mut self) {
        sleep(UNTIL_ALL_IS_OVER).await;
        let roster = self.local.manager.roster.lock();
        let seated = self.scenario.players.iter().find(|player| roster.rooms(player.id).len() > 0);
        self.audit.lock().conclude(seated);
    }
}
