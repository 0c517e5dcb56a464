//! A token bucket for one connection's bytes, since fragments and padding would get past the limit on messages.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::time::{Sleep, sleep_until};

use crate::support::metrics::count_limited;
use crate::support::time::Timestamp;

/// The bucket holds this many messages of the largest size, and regains one in each `REFILL_MS`.
const BURST_MESSAGES: i64 = 4;
const REFILL_MS: i64 = 4_000;
const MIN_REFILL_BYTES: usize = 64 << 10;
/// Refunded for each accepted message. It is several times a move's size, so the meter never delays ordinary messages.
const BYTES_PER_MESSAGE: i64 = 512;
const PAUSE_MS: u32 = 100;

pub(super) struct ByteMeter {
    largest: i64,
    left: i64,
    /// Only an empty meter is refilled, so most reads need no clock.
    refilled_at: Timestamp,
    pause: Option<Pin<Box<Sleep>>>,
}

impl ByteMeter {
    pub(super) fn new(max_message_size: usize) -> ByteMeter {
        let largest = max_message_size.max(MIN_REFILL_BYTES) as i64;
        ByteMeter { largest, left: BURST_MESSAGES * largest, refilled_at: Timestamp::now(), pause: None }
    }

    pub(super) fn charge(&mut self, bytes: usize) {
        self.left -= bytes as i64;
    }

    pub(super) fn note_message(&mut self) {
        self.add(BYTES_PER_MESSAGE);
    }

    fn add(&mut self, bytes: i64) {
        self.left = (self.left + bytes).min(BURST_MESSAGES * self.largest);
    }

    /// Ready when more may be read.
    pub(super) fn poll_ready(&mut self, context: &mut Context) -> Poll<()> {
        while self.left <= 0 {
            if let Some(pause) = &mut self.pause {
                ready!(pause.as_mut().poll(context));
            }
            let now = Timestamp::now();
            self.add(i64::from(now.ms_since(self.refilled_at)) * self.largest / REFILL_MS);
            self.refilled_at = now;
            self.pause = (self.left <= 0).then(|| {
                count_limited("socket_bytes");
                Box::pin(sleep_until((now + PAUSE_MS).instant()))
            });
        }
        Poll::Ready(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn bytes_wait_their_turn_unless_messages_pay_for_them() {
        for (has_messages, seconds) in [(true, 0), (false, 10)] {
            let (mut meter, began) = (ByteMeter::new(1_024), tokio::time::Instant::now());
            for _ in 0..2 * (256 + 168) {
                std::future::poll_fn(|context| meter.poll_ready(context)).await;
                meter.charge(512);
                if has_messages {
                    meter.note_message();
                }
            }
            assert_eq!(began.elapsed().as_secs(), seconds);
        }
    }
}
