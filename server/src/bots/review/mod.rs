//! Reviews of whole games: one at a time, from a short queue, on a thread that yields to play.

mod worker;

use std::sync::Arc;

use boardwire_games::{Board, GameKind, Position, Turn};
use boardwire_protocol::Error;
use boardwire_protocol::api::Review;
use hashlink::LruCache;
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::net::limits::{Address, Crowded, Limits, Slots};
use crate::support::errors::{busy, too_often, unavailable};

/// The one being worked on counts too. With the time for each, this keeps a wait under a proxy's usual minute.
const QUEUE_LENGTH: usize = 6;
const PLACES_PER_ADDRESS: usize = 3;
const REVIEWS_KEPT: usize = 128;
const RETRY_MS: u32 = worker::TIME_PER_REVIEW.as_millis() as u32;

/// The board stands for the size and the map.
type Key = (GameKind, Board, Vec<Turn>);

pub(crate) struct Reviews {
    slots: Arc<Slots>,
    /// One permit, given out in order of arrival.
    worker: Arc<Semaphore>,
    recent: Mutex<LruCache<Key, Arc<Review>>>,
}

impl Reviews {
    pub(crate) fn new(limits: &Limits) -> Reviews {
        let recent = Mutex::new(LruCache::new(REVIEWS_KEPT));
        Reviews { slots: limits.slots(QUEUE_LENGTH, PLACES_PER_ADDRESS), worker: Arc::new(Semaphore::new(1)), recent }
    }

    /// Dropping the future, as a closed connection does, leaves the queue and stops the work.
    pub(crate) async fn review(&self, position: Position, asker: Address) -> Result<Arc<Review>, Error> {
        let key = (position.kind(), position.board(), position.history().to_vec());
        if let Some(review) = self.recall(&key) {
            return Ok(review);
        }
        let _place = self.slots.take(asker).map_err(|crowded| match crowded {
            Crowded::InAll => busy("reviews", "too many reviews are waiting", RETRY_MS),
            Crowded::AtAddress => too_often("reviews", "reviews waiting for your address", RETRY_MS),
        })?;
        let permit = self.worker.clone().acquire_owned().await.map_err(|_| unavailable())?;
        // Both players of a game are apt to ask at once.
        if let Some(review) = self.recall(&key) {
            return Ok(review);
        }
        let (review, _permit) = worker::review(position, permit).await.ok_or_else(unavailable)?;
        let review = Arc::new(review);
        self.recent.lock().insert(key, review.clone());
        Ok(review)
    }

    fn recall(&self, key: &Key) -> Option<Arc<Review>> {
        self.recent.lock().get(key).cloned()
    }
}

#[cfg(test)]
mod tests {
    use boardwire_protocol::ErrorCode;
    use futures::FutureExt;

    use super::*;

    fn after(moves: &[&str]) -> Position {
        let game = GameKind::TIC_TAC_TOE;
        let mut position = Position::new(game, game.layout(None, 0).unwrap()).unwrap();
        moves.iter().for_each(|typed| position.play_next(game.parse_move(typed).unwrap()).unwrap());
        position
    }

    fn address(host: u8) -> Address {
        std::net::IpAddr::from([192, 0, 2, host]).into()
    }

    #[tokio::test]
    async fn the_queue_is_bounded_and_whoever_stops_waiting_leaves_it() {
        let reviews = Reviews::new(&Limits::by_default());
        let kept = reviews.review(after(&["a1"]), address(1)).await.unwrap();
        let busy = reviews.worker.acquire().await.unwrap();
        let ask = |host| Box::pin(reviews.review(after(&["b2"]), address(host)));
        let refusal = |host| ask(host).now_or_never().map(|answer| answer.unwrap_err().code);

        let mut waiting = Vec::from([1, 1, 1, 2, 2, 3].map(ask));
        assert!(waiting.iter_mut().all(|review| review.now_or_never().is_none()));
        assert_eq!([1, 4].map(refusal), [Some(ErrorCode::RateLimited), Some(ErrorCode::Unavailable)]);
        assert_eq!(reviews.review(after(&["a1"]), address(1)).now_or_never(), Some(Ok(kept)));
        waiting.pop();
        assert_eq!(refusal(4), None);

        drop(busy);
        let answers = futures::future::try_join_all(waiting).await.unwrap();
        assert!(answers.iter().all(|review| Arc::ptr_eq(review, &answers[0])));
    }
}
