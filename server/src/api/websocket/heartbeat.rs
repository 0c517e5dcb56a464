//! Pings that detect a dead connection and measure its lag.

use boardwire_protocol::close;
use parking_lot::Mutex;
use tokio::time::sleep_until;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Control};

use super::stream::control_frame;
use crate::net::connection::Connection;
use crate::net::limits::Times;
use crate::support::metrics::count_limited;
use crate::support::time::Timestamp;
use crate::support::units::ms;

/// The lag is the shortest of this many round trips, since a busy client or server can only lengthen one.
const SAMPLES: usize = 4;
const NO_SAMPLE: u16 = u16::MAX;
const HELLO_RECHECK_MS: u32 = 250;

/// Only the connection's own task takes the lock.
pub(super) struct Heartbeat(Mutex<HeartbeatState>);

struct HeartbeatState {
    /// `None` while the server is not reading.
    heard_at: Option<Timestamp>,
    /// The latest ping, until it is answered. Its payload is random, so no one can answer before it arrives.
    ping: Option<([u8; 8], Timestamp)>,
    /// The newest first.
    round_trips_ms: [u16; SAMPLES],
}

/// Suspends the silence timeout until it is dropped.
pub(super) struct NotReading<'a>(&'a Heartbeat);

impl Heartbeat {
    pub(super) fn new() -> Heartbeat {
        Heartbeat(Mutex::new(HeartbeatState {
            heard_at: Some(Timestamp::now()),
            ping: None,
            round_trips_ms: [NO_SAMPLE; SAMPLES],
        }))
    }

    pub(super) fn note_heard(&self, at: Timestamp) {
        self.0.lock().heard_at = Some(at);
    }

    pub(super) fn stop_reading(&self) -> NotReading<'_> {
        self.0.lock().heard_at = None;
        NotReading(self)
    }

    pub(super) fn ping(&self, connection: &Connection) {
        let payload = rand::random();
        self.0.lock().ping = Some((payload, Timestamp::now()));
        connection.outbox().send_frames(&control_frame(Control::Ping, &payload));
    }

    /// Returns whether it answers the latest ping.
    pub(super) fn note_pong(&self, payload: &[u8], at: Timestamp, connection: &Connection) -> bool {
        let mut state = self.0.lock();
        let Some((_, sent_at)) = state.ping.take_if(|(sent, _)| sent == payload) else { return false };
        let is_the_first = state.round_trips_ms[0] == NO_SAMPLE;
        state.round_trips_ms.rotate_right(1);
        state.round_trips_ms[0] = at.ms_since(sent_at).min(u32::from(NO_SAMPLE - 1)) as u16;
        connection.set_lag(state.round_trips_ms.into_iter().min().unwrap_or(0).into());
        drop(state);
        // The first sample is taken while the client is busy with `welcome` and its rooms, so take another at once.
        if is_the_first {
            self.ping(connection);
        }
        true
    }

    /// Pings until the client is silent or its `hello` is overdue, and returns the code to close with.
    pub(super) async fn watch(&self, connection: &Connection, times: &Times) -> u16 {
        let mut now = Timestamp::now();
        let (mut next_ping, mut hello_due) = (now + ms(times.ping_interval), now + ms(times.hello_timeout));
        loop {
            let given_up_at = self.0.lock().heard_at.unwrap_or(now) + ms(times.silence_timeout);
            if now >= given_up_at {
                count_limited("silence_timeout");
                return CloseCode::Away.into();
            }
            // Read in this order, so that a `hello` answered between the two readings is not missed.
            let (is_being_answered, needs_hello) = (connection.unanswered() > 0, connection.identity().is_none());
            if needs_hello && now >= hello_due {
                if !is_being_answered {
                    count_limited("hello_timeout");
                    return close::NO_HELLO;
                }
                hello_due = now + HELLO_RECHECK_MS;
            }
            if now >= next_ping {
                self.ping(connection);
                next_ping = now + ms(times.ping_interval);
            }
            let wake_at = next_ping.min(given_up_at);
            sleep_until(if needs_hello { wake_at.min(hello_due) } else { wake_at }.instant()).await;
            now = Timestamp::now();
        }
    }
}

impl Drop for NotReading<'_> {
    fn drop(&mut self) {
        let mut state = self.0.0.lock();
        // Forgets the ping: its pong has been waiting unread, and would measure the delay of the server.
        (state.heard_at, state.ping) = (Some(Timestamp::now()), None);
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::time::Duration;

    use tokio::net::{TcpListener, TcpStream};
    use tokio::time::timeout;

    use super::*;
    use crate::net::connection::{Outbox, Reply};
    use crate::net::limits::Limits;

    #[tokio::test(start_paused = true)]
    async fn the_servers_own_delay_is_neither_silence_nor_a_late_hello() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (_, writing) = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap().into_split();
        let (connection, heartbeat, limits) =
            (Connection::new(Outbox::new(writing)), Heartbeat::new(), Limits::by_default());
        let _slow_hello = Reply::new(&connection, None, None);
        let mut watching = pin!(heartbeat.watch(&connection, &limits.settings.times));
        let mut closes_within = async |seconds| timeout(Duration::from_secs(seconds), &mut watching).await.ok();

        let not_reading = heartbeat.stop_reading();
        assert_eq!(closes_within(600).await, None);
        drop(not_reading);
        assert_eq!([closes_within(34).await, closes_within(2).await], [None, Some(1001)]);
    }
}
