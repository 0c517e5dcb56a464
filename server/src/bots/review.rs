//! Reviews of whole games: one at a time, from a short queue, on a low-priority thread so that play comes first.

use std::sync::Arc;
use std::time::{Duration, Instant};

use boardwire_games::{Board, GameKind, Position, Seat, Turn};
use boardwire_protocol::Error;
use boardwire_protocol::api::{Fault, Review, Severity};
use hashlink::LruCache;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::net::limits::{Address, Limits, Slots};
use crate::support::errors::unavailable;

/// Includes the review in progress. At `TIME_PER_REVIEW` each, the wait stays under a proxy's usual one-minute timeout.
const QUEUE_LENGTH: usize = 6;
const QUEUED_PER_ADDRESS: usize = 3;
const CACHED_REVIEWS: usize = 128;
const TIME_PER_REVIEW: Duration = Duration::from_secs(8);
const TIME_PER_TURN: Duration = Duration::from_millis(250);
/// A thread that gets little of the processor overruns each turn's time.
const GIVE_UP_AFTER: Duration = TIME_PER_REVIEW.saturating_mul(3);
const RETRY_MS: u32 = TIME_PER_REVIEW.as_millis() as u32;

/// The board is in the key for its size and map.
type Key = (GameKind, Board, Vec<Turn>);

pub(crate) struct Reviews {
    slots: Arc<Slots>,
    /// One permit, given out in order of arrival.
    worker: Arc<Semaphore>,
    recent: Mutex<LruCache<Key, Arc<Review>>>,
}

impl Reviews {
    pub(crate) fn new(limits: &Limits) -> Reviews {
        let recent = Mutex::new(LruCache::new(CACHED_REVIEWS));
        Reviews { slots: limits.slots(QUEUE_LENGTH, QUEUED_PER_ADDRESS), worker: Arc::new(Semaphore::new(1)), recent }
    }

    /// Dropping the future, as a closed connection does, leaves the queue and stops the work.
    pub(crate) async fn review(&self, position: Position, client: Address) -> Result<Arc<Review>, Error> {
        let key = (position.kind(), position.board(), position.history().to_vec());
        if let Some(review) = self.cached(&key) {
            return Ok(review);
        }
        let _slot = self.slots.take(client).map_err(|full| {
            full.error("reviews", "too many reviews are waiting", "reviews waiting for your address", RETRY_MS)
        })?;
        let permit = self.worker.clone().acquire_owned().await.map_err(|_| unavailable())?;
        // The review just before may have been of this game, since both players often ask at once.
        if let Some(review) = self.cached(&key) {
            return Ok(review);
        }
        let (review, _permit) = review_on_thread(position, permit).await.ok_or_else(unavailable)?;
        let review = Arc::new(review);
        self.recent.lock().insert(key, review.clone());
        Ok(review)
    }

    fn cached(&self, key: &Key) -> Option<Arc<Review>> {
        self.recent.lock().get(key).cloned()
    }
}

/// `None` if it could not be finished. The thread holds `permit` while it runs, even after the caller has gone.
async fn review_on_thread(position: Position, permit: OwnedSemaphorePermit) -> Option<(Review, OwnedSemaphorePermit)> {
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
    use boardwire_protocol::ErrorCode;
    use futures::FutureExt;

    use super::*;

    fn after(moves: &[&str]) -> Position {
        let game = GameKind::TIC_TAC_TOE;
        let mut position = Position::new(game, game.layout(None, 0).unwrap()).unwrap();
        moves.iter().for_each(|typed| position.play_next(game.parse_move(typed).unwrap()).unwrap());
        position
    }

    #[tokio::test]
    async fn the_queue_is_bounded_and_whoever_stops_waiting_leaves_it() {
        let reviews = Reviews::new(&Limits::by_default());
        let kept = reviews.review(after(&["a1"]), Address::example(1)).await.unwrap();
        let busy = reviews.worker.acquire().await.unwrap();
        let ask = |host| Box::pin(reviews.review(after(&["b2"]), Address::example(host)));
        let refusal = |host| ask(host).now_or_never().map(|answer| answer.unwrap_err().code);

        let mut waiting = Vec::from([1, 1, 1, 2, 2, 3].map(ask));
        assert!(waiting.iter_mut().all(|review| review.now_or_never().is_none()));
        assert_eq!([1, 4].map(refusal), [Some(ErrorCode::RateLimited), Some(ErrorCode::Unavailable)]);
        assert_eq!(reviews.review(after(&["a1"]), Address::example(1)).now_or_never(), Some(Ok(kept)));
        waiting.pop();
        assert_eq!(refusal(4), None);

        drop(busy);
        let answers = futures::future::try_join_all(waiting).await.unwrap();
        assert!(answers.iter().all(|review| Arc::ptr_eq(review, &answers[0])));
    }

    #[test]
    fn work_stops_at_the_first_turn_after_no_one_waits() {
        let position = import::game(b"h8i9h9i8h7", &Options::default()).unwrap().position;
        let asked = Cell::new(0);
        assert_eq!(review_while(&position, || asked.replace(asked.get() + 1) == 0), None);
        assert_eq!(asked.get(), 2);
    }
}
