//! A child's use of time, as its parent sees it. Only Linux tells CPU from waiting; elsewhere all time counts as CPU.

use std::time::{Duration, Instant};

use crate::limits::{GRACE, SLEEP};
use crate::{Fault, FaultKind};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Debug)]
pub(crate) struct Meter {
    pid: u32,
    /// The process's CPU clock at the last sample. What it uses after an answer is thus charged to its next turn.
    clock: Duration,
    began: Instant,
    sampled: Instant,
    budget: Duration,
    used: Duration,
    slept: Duration,
}

impl Meter {
    pub(crate) fn new(pid: u32) -> Meter {
        let (zero, now) = (Duration::ZERO, Instant::now());
        Meter { pid, clock: zero, began: now, sampled: now, budget: zero, used: zero, slept: zero }
    }

    pub(crate) fn begin(&mut self, budget: Duration) {
        *self = Meter { clock: self.clock, budget, ..Meter::new(self.pid) };
    }

    pub(crate) fn used(&self) -> Duration {
        self.used
    }

    /// It is found by sampling, so it is kept within the time in which the child cannot have been running.
    pub(crate) fn slept(&self) -> Duration {
        self.slept.min(self.began.elapsed().saturating_sub(self.used))
    }

    /// Returns only when a limit is broken.
    pub(crate) async fn overrun(&mut self) -> Fault {
        loop {
            tokio::time::sleep(SAMPLE_INTERVAL).await;
            // If this sample is late, the child may have been waiting for the parent.
            if is_asleep(self.pid) {
                self.slept += self.sampled.elapsed().min(2 * SAMPLE_INTERVAL);
            }
            if let Err(fault) = self.sample() {
                return fault;
            }
        }
    }

    pub(crate) fn sample(&mut self) -> Result<(), Fault> {
        let clock = cpu_clock(self.pid).unwrap_or_else(|| self.clock + self.sampled.elapsed());
        self.used += clock.saturating_sub(self.clock);
        (self.clock, self.sampled) = (clock, Instant::now());
        if self.used > self.budget + GRACE {
            let message = format!("it used more than its {} ms of CPU time", self.budget.as_millis());
            return Err(Fault::new(FaultKind::Cpu, message));
        }
        if self.slept > self.budget + SLEEP {
            let message = format!("it slept or waited for more than {} ms", (self.budget + SLEEP).as_millis());
            return Err(Fault::new(FaultKind::Sleep, message));
        }
        Ok(())
    }
}

#[cfg(target_os = "linux")]
pub(crate) use crate::sys::cpu_clock;

#[cfg(not(target_os = "linux"))]
pub(crate) fn cpu_clock(_: u32) -> Option<Duration> {
    None
}

/// A process that is waiting for a core or for the disk is not asleep.
fn is_asleep(pid: u32) -> bool {
    let stat = std::fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
    let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    matches!(after_name.get(1), Some(b'S' | b'T' | b't'))
}
