//! Reviews of whole games and analyses of positions: one at a time, from a short queue, on a low-priority thread so that
//! play comes first.

use std::sync::Arc;
use std::time::{Duration, Instant};

use boardwire_games::{Board, GameKind, Position, Seat, Turn};
use boardwire_protocol::Error;
use boardwire_protocol::api::{AnalysedMove, Analysis, Fault, ForcedWin, Review, Severity};
use hashlink::LruCache;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::net::limits::{Address, Limits, Slots};
use crate::support::errors::unavailable;

/// Includes the review in progress. At `TIME_PER_REVIEW` each, the wait stays under a proxy's usual one-minute timeout.
const QUEUE_LENGTH: usize = 6;
const QUEUED_PER_ADDRESS: usize = 3;
/// For reviews, and as many for analyses.
const CACHED_ANSWERS: usize = 128;
const TIME_PER_REVIEW: Duration = Duration::from_secs(8);
const TIME_PER_TURN: Duration = Duration::from_millis(250);
const TIME_PER_ANALYSIS: Duration = Duration::from_secs(1);
/// A thread that gets little of the processor overruns each turn's time.
const GIVE_UP_AFTER: Duration = TIME_PER_REVIEW.saturating_mul(3);
const RETRY_MS: u32 = TIME_PER_REVIEW.as_millis() as u32;

/// The board is in the key for its size and map. The number is of an opening rule's stones, which are no one's fault.
type Key = (GameKind, Board, Vec<Turn>, usize);
type Cache<T> = Mutex<LruCache<Key, Arc<T>>>;

pub(crate) struct Reviews {
    slots: Arc<Slots>,
    /// One permit, given out in order of arrival.
    worker: Arc<Semaphore>,
    reviews: Cache<Review>,
    analyses: Cache<Analysis>,
}

impl Reviews {
    pub(crate) fn new(limits: &Limits) -> Reviews {
        Reviews {
            slots: limits.slots(QUEUE_LENGTH, QUEUED_PER_ADDRESS),
            worker: Arc::new(Semaphore::new(1)),
            reviews: Mutex::new(LruCache::new(CACHED_ANSWERS)),
            analyses: Mutex::new(LruCache::new(CACHED_ANSWERS)),
        }
    }

    /// Dropping the future, as a closed connection does, leaves the queue and stops the work.
    pub(crate) async fn review(&self, position: Position, client: Address) -> Result<Arc<Review>, Error> {
        self.work_out(position, client, &self.reviews, |position, is_wanted| review_while(position, is_wanted)).await
    }

    /// `position` is of the gomoku family. Dropping the future leaves the queue, but work that has begun is finished.
    pub(crate) async fn analyse(&self, position: Position, client: Address) -> Result<Arc<Analysis>, Error> {
        self.work_out(position, client, &self.analyses, |position, _| analyse(position)).await
    }

    async fn work_out<T: Send + 'static>(
        &self,
        position: Position,
        client: Address,
        cache: &Cache<T>,
        work: Work<T>,
    ) -> Result<Arc<T>, Error> {
        let key = (position.kind(), position.board(), position.history().to_vec(), position.opening_stones());
        let cached = || cache.lock().get(&key).cloned();
        if let Some(answer) = cached() {
            return Ok(answer);
        }
        let _slot = self.slots.take(client).map_err(|full| {
            let (all, own) =
                ("too many reviews and analyses are waiting", "reviews and analyses waiting for your address");
            full.error("reviews", all, own, RETRY_MS)
        })?;
        let permit = self.worker.clone().acquire_owned().await.map_err(|_| unavailable())?;
        // The review just before may have been of this game, since both players often ask at once.
        if let Some(answer) = cached() {
            return Ok(answer);
        }
        let (answer, _permit) = on_thread(position, permit, work).await.ok_or_else(unavailable)?;
        let answer = Arc::new(answer);
        cache.lock().insert(key, answer.clone());
        Ok(answer)
    }
}

/// Its second argument says whether the answer is still wanted.
type Work<T> = fn(&Position, &dyn Fn() -> bool) -> Option<T>;

/// `None` if it could not be finished. The thread holds `permit` while it runs, even after the caller has gone.
async fn on_thread<T: Send + 'static>(
    position: Position,
    permit: OwnedSemaphorePermit,
    work: Work<T>,
) -> Option<(T, OwnedSemaphorePermit)> {
    let (answer, answered) = oneshot::channel();
    let run = move || {
        lower_priority();
        let began = Instant::now();
        if let Some(found) = work(&position, &|| !answer.is_closed() && began.elapsed() < GIVE_UP_AFTER) {
            answer.send((found, permit)).ok();
        }
    };
    std::thread::Builder::new().name("review".into()).spawn(run).ok()?;
    answered.await.ok()
}

fn analyse(position: &Position) -> Option<Analysis> {
    let found = boardwire_bot::analyse(position, TIME_PER_ANALYSIS)?;
    let moves = found.moves.into_iter().map(|(chosen, chance)| AnalysedMove::new(chosen, rounded(chance))).collect();
    let to_move = Seat::BOTH.into_iter().find(|&seat| position.awaits(seat));
    let mut analysis = Analysis::new(to_move, rounded(found.chance), moves);
    analysis.forced_win = found.forced_win.map(|win| ForcedWin::new(win.seat, win.moves));
    (analysis.forbidden, analysis.result) = (position.forbidden(), position.outcome().cloned());
    Some(analysis)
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
