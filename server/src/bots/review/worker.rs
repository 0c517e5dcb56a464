//! The thread that makes one review. It is none of the runtime's, and none of the built-in bots'.

use std::time::{Duration, Instant};

use boardwire_games::{Position, Seat};
use boardwire_protocol::api::{Fault, Review, Severity};
use tokio::sync::{OwnedSemaphorePermit, oneshot};

pub(super) const TIME_PER_REVIEW: Duration = Duration::from_secs(8);
const TIME_PER_TURN: Duration = Duration::from_millis(250);
/// A thread that gets little of the processor overruns each turn's time.
const GIVE_UP_AFTER: Duration = TIME_PER_REVIEW.saturating_mul(3);

/// `None` if it could not be finished. The thread holds `permit` for as long as it runs, even once no one waits.
pub(super) async fn review(position: Position, permit: OwnedSemaphorePermit) -> Option<(Review, OwnedSemaphorePermit)> {
    let (answer, answered) = oneshot::channel();
    let work = move || {
        lower_priority();
        let began = Instant::now();
        if let Some(review) = review_while(&position, || !answer.is_closed() && began.elapsed() < GIVE_UP_AFTER) {
            answer.send((review, permit)).ok();
        }
    };
    std::thread::Builder::new().name("review".into()).spawn(work).ok()?;
    answered.await.ok()
}

fn review_while(position: &Position, is_wanted: impl Fn() -> bool) -> Option<Review> {
    let time_per_turn = TIME_PER_TURN.min(TIME_PER_REVIEW / position.turn().max(1));
    let mut review = Review::new(vec![0.5], Vec::new());
    for verdict in boardwire_bot::review(position, time_per_turn) {
        if !is_wanted() {
            return None;
        }
        review.chances.pop();
        review.chances.extend([verdict.chance_before, verdict.chance_after].map(rounded));
        review.faults.extend(Seat::BOTH.into_iter().filter_map(|seat| {
            let fault = verdict.faults[seat]?;
            let is_blunder = fault.severity == boardwire_bot::Severity::Blunder;
            let severity = if is_blunder { Severity::Blunder } else { Severity::Mistake };
            Some(Fault::new(verdict.turn, seat, severity, fault.better, rounded(fault.cost)))
        }));
    }
    Some(review)
}

fn rounded(chance: f32) -> f32 {
    (chance * 1000.0).round() / 1000.0
}

/// Only on Linux does this apply to one thread and not to the whole process.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(10) {
        tracing::warn!(%error, "cannot lower the priority of a review");
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use boardwire_games::import::{self, Options};

    use super::*;

    #[test]
    fn work_stops_at_the_first_turn_after_no_one_waits() {
        let position = import::game(b"h8i9h9i8h7", &Options::default()).unwrap().position;
        let asked = Cell::new(0);
        assert_eq!(review_while(&position, || asked.replace(asked.get() + 1) == 0), None);
        assert_eq!(asked.get(), 2);
    }
}
