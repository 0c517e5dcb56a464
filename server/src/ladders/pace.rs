//! Keeps the ladders' work within its share of the processor, and out of the way of other bots.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::time::sleep;

use crate::domain::ladder::{Budget, Payment};
use crate::sessions::Services;
use crate::support::metrics::time_ladder_work;
use crate::support::time::Timestamp;

const LOOK_FOR_A_CORE_EVERY: Duration = Duration::from_millis(50);

pub(super) struct Pace {
    services: Arc<Services>,
    budget: Mutex<Budget>,
    cores: usize,
    /// How many cores the share comes to, rounded up.
    pub workers: usize,
    working: AtomicUsize,
}

/// Work under way, which is charged by the clock when this is dropped. That is never less than its CPU time, and
/// includes what a bot spends on starting.
pub(super) struct Work<'a> {
    pace: &'a Pace,
    payment: Payment,
    began: Instant,
    /// This part is not charged, or a bot that sleeps would spend everyone's share.
    pub slept: Duration,
}

impl Pace {
    pub(super) fn new(services: Arc<Services>, share: f64) -> Pace {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let allowed = share * cores as f64;
        let budget = Mutex::new(Budget::new(allowed, Timestamp::now()));
        Pace { services, budget, cores, workers: allowed.ceil() as usize, working: AtomicUsize::new(0) }
    }

    /// Waits until there is time in the budget, and a core that no other game's bot wants.
    pub(super) async fn admit(&self, is_placement: bool) -> Work<'_> {
        loop {
            let admitted = self.budget.lock().admit(is_placement, Timestamp::now());
            let others = self.services.host.capacity.thinking() + self.services.bots.searches();
            let has_a_core = others == 0 || others + self.working.load(Ordering::Relaxed) < self.cores;
            match admitted {
                Ok(payment) if has_a_core => return self.begin(payment),
                Ok(_) => sleep(LOOK_FOR_A_CORE_EVERY).await,
                Err(wait) => sleep(wait).await,
            }
        }
    }

    /// For work that must not wait.
    pub(super) fn begin(&self, payment: Payment) -> Work<'_> {
        self.working.fetch_add(1, Ordering::Relaxed);
        Work { pace: self, payment, began: Instant::now(), slept: Duration::ZERO }
    }
}

impl Drop for Work<'_> {
    fn drop(&mut self) {
        let took = self.began.elapsed().saturating_sub(self.slept);
        self.pace.working.fetch_sub(1, Ordering::Relaxed);
        self.pace.budget.lock().charge(took, self.payment, Timestamp::now());
        time_ladder_work(took);
    }
}
