//! How many bots may be alive and how many may think, shared out so that no account or kind of work stops the rest.

use tokio::sync::{Notify, Semaphore, SemaphorePermit};
use uuid::Uuid;

use crate::support::fair_semaphore::{FairPermit, FairSemaphore};

/// Why a bot runs, and whose share it uses: the organiser's in a tournament, and otherwise its owner's.
#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub account: Uuid,
    pub purpose: Purpose,
    /// A game against a person or a remote bot can keep its process for hours.
    pub may_idle: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Tournament,
    /// Any other game, or a trial.
    Game,
    Saving,
    /// It has spare processes only, and no workers, since the ladders pace themselves.
    Ladder,
}

impl Job {
    pub(crate) fn brief(account: Uuid, purpose: Purpose) -> Job {
        Job { account, purpose, may_idle: false }
    }
}

pub(crate) struct Capacity {
    /// Nested limits: idle processes also count as ordinary ones, and all count in `processes`. Tournament games
    /// between hosted bots count only in the last, so other work cannot crowd them out.
    idle_processes: FairSemaphore,
    ordinary_processes: FairSemaphore,
    processes: FairSemaphore,
    /// Tells those who hold spare processes to give them back.
    processes_are_short: Notify,
    /// A worker is a permit to think. Each purpose has its own, so a quick move never waits for another's slow one.
    tournament_workers: FairSemaphore,
    game_workers: FairSemaphore,
    saving_workers: FairSemaphore,
    /// `Some` on systems that charge a bot for elapsed time rather than CPU time, where bots must not share a core.
    cores: Option<Semaphore>,
    workers: usize,
}

/// Permits to keep child processes alive.
pub(crate) struct ProcessPermits {
    _held: [Option<FairPermit>; 3],
}

impl Capacity {
    /// `processes` is at least 4.
    pub(crate) fn new(processes: usize, cores: usize) -> Capacity {
        let workers = cores.min(processes / 4);
        let ordinary = processes - processes / 4;
        // However small the share, it has room for a game between two bots beside an idle one.
        let half_each = |size: usize| FairSemaphore::new(size, (size / 2).max(3));
        Capacity {
            idle_processes: half_each((processes * 5 / 8).min(ordinary - 2)),
            ordinary_processes: half_each(ordinary),
            processes: half_each(processes),
            processes_are_short: Notify::new(),
            tournament_workers: FairSemaphore::new(2 * workers, workers),
            game_workers: FairSemaphore::new(workers, workers.div_ceil(2)),
            saving_workers: FairSemaphore::new(workers, 1),
            cores: (!cfg!(target_os = "linux")).then(|| Semaphore::new(cores)),
            workers,
        }
    }

    /// How many of one organiser's bots can think at once.
    pub(crate) fn workers(&self) -> usize {
        self.workers
    }

    /// A game takes all its process permits at once, and before any worker, so two games cannot deadlock.
    pub(crate) async fn process_permits(&self, job: Job, count: u32) -> ProcessPermits {
        let is_ordinary = job.may_idle || job.purpose != Purpose::Tournament;
        let idle = if job.may_idle { Some(self.idle_processes.take(job.account, count).await) } else { None };
        let ordinary = if is_ordinary { Some(self.ordinary_processes.take(job.account, count).await) } else { None };
        if self.processes.free() < count as usize {
            self.processes_are_short.notify_waiters();
        }
        ProcessPermits { _held: [idle, ordinary, Some(self.processes.take(job.account, count).await)] }
    }

    /// Permits that no one is waiting for, and a future that says when someone is. They must then be dropped.
    pub(crate) fn spare_process_permits(&self, count: u32) -> Option<(ProcessPermits, impl Future<Output = ()>)> {
        let wanted_back = self.processes_are_short.notified();
        Some((ProcessPermits { _held: [None, None, Some(self.processes.try_take(Uuid::nil(), count)?)] }, wanted_back))
    }

    /// How many bots are thinking, the ladders' aside.
    pub(crate) fn thinking(&self) -> usize {
        self.tournament_workers.taken() + self.game_workers.taken() + self.saving_workers.taken()
    }

    pub(super) async fn worker(&self, job: Job) -> (Option<FairPermit>, Option<SemaphorePermit<'_>>) {
        let worker = match job.purpose {
            Purpose::Tournament => Some(self.tournament_workers.take(job.account, 1).await),
            Purpose::Game => Some(self.game_workers.take(job.account, 1).await),
            Purpose::Saving => Some(self.saving_workers.take(job.account, 1).await),
            Purpose::Ladder => None,
        };
        match &self.cores {
            Some(cores) => (worker, cores.acquire().await.ok()),
            None => (worker, None),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    const TEACHER: Uuid = Uuid::max();

    fn all_that_is_free<F: Future>(take: impl Fn() -> F) -> Vec<F::Output> {
        std::iter::from_fn(|| take().now_or_never()).collect()
    }

    #[test]
    fn one_account_cannot_take_all_the_processes() {
        for processes in 8..=128 {
            let capacity = &Capacity::new(processes, 2);
            let jobs = [(Purpose::Game, true), (Purpose::Game, false), (Purpose::Tournament, false)];
            let _taken = jobs.map(|(purpose, may_idle)| {
                all_that_is_free(|| capacity.process_permits(Job { account: Uuid::nil(), purpose, may_idle }, 1))
            });
            for (purpose, may_idle) in jobs {
                let job = Job { account: TEACHER, purpose, may_idle };
                assert!(
                    capacity.process_permits(job, if may_idle { 1 } else { 2 }).now_or_never().is_some(),
                    "{processes}"
                );
            }
        }
    }

    #[test]
    fn idle_games_leave_room_for_a_game_between_bots() {
        for (processes, purpose) in (4..=128).flat_map(|it| [(it, Purpose::Game), (it, Purpose::Tournament)]) {
            let capacity = Capacity::new(processes, 2);
            let idle = all_that_is_free(|| {
                capacity.process_permits(Job { account: Uuid::new_v4(), purpose, may_idle: true }, 1)
            });
            assert!(
                !idle.is_empty() && capacity.process_permits(Job::brief(TEACHER, purpose), 2).now_or_never().is_some()
            );
        }
    }

    #[test]
    fn spare_processes_are_wanted_back_only_when_another_game_would_wait() {
        let capacity = Capacity::new(4, 2);
        let (spare, wanted_back) = capacity.spare_process_permits(2).unwrap();
        let mut wanted_back = Box::pin(wanted_back);
        let game = || capacity.process_permits(Job::brief(Uuid::new_v4(), Purpose::Tournament), 2);
        let _first = game().now_or_never().unwrap();
        assert!(wanted_back.as_mut().now_or_never().is_none());

        let mut second = Box::pin(game());
        assert!(second.as_mut().now_or_never().is_none() && wanted_back.now_or_never().is_some());
        drop(spare);
        assert!(capacity.spare_process_permits(2).is_none() && second.now_or_never().is_some());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_tournament_has_all_its_workers_beside_a_rival_and_a_class_of_trials() {
        let capacity = Capacity::new(64, 4);
        let trial = || Job::brief(Uuid::new_v4(), Purpose::Game);
        let _trials =
            (all_that_is_free(|| capacity.process_permits(trial(), 1)), all_that_is_free(|| capacity.worker(trial())));
        let _rival = all_that_is_free(|| capacity.worker(Job::brief(Uuid::nil(), Purpose::Tournament)));
        let class = Job::brief(TEACHER, Purpose::Tournament);
        assert_eq!(all_that_is_free(|| capacity.process_permits(class, 2)).len(), 8);
        assert_eq!(all_that_is_free(|| capacity.worker(class)).len(), 4);
        assert!(capacity.worker(Job::brief(TEACHER, Purpose::Saving)).now_or_never().is_some());
    }
}
