//! Timers on [`Timestamp`]'s clock, so that a pause of the server does not time a client out.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use super::Timestamp;
use crate::support::units::ms;

pub(crate) struct Sleep {
    deadline: Timestamp,
    timer: Pin<Box<tokio::time::Sleep>>,
}

pub(crate) fn sleep(duration: Duration) -> Sleep {
    let deadline = Timestamp::now() + ms(duration);
    Sleep { deadline, timer: Box::pin(tokio::time::sleep_until(deadline.instant())) }
}

pub(crate) struct TimedOut;

pub(crate) async fn timeout<T>(limit: Duration, work: impl Future<Output = T>) -> Result<T, TimedOut> {
    tokio::select! {
        biased;
        done = work => Ok(done),
        () = sleep(limit) => Err(TimedOut),
    }
}

impl Future for Sleep {
    type Output = ();

    fn poll(mut self: Pin<&mut Sleep>, context: &mut Context) -> Poll<()> {
        let Sleep { deadline, timer } = &mut *self;
        loop {
            ready!(timer.as_mut().poll(context));
            if Timestamp::now() >= *deadline {
                return Poll::Ready(());
            }
            timer.as_mut().reset(deadline.instant());
        }
    }
}

/// Gives hyper these timers for its limit on a request's headers.
pub(crate) struct HttpTimer;

impl hyper::rt::Sleep for Sleep {}

impl hyper::rt::Timer for HttpTimer {
    fn sleep(&self, duration: Duration) -> Pin<Box<dyn hyper::rt::Sleep>> {
        Box::pin(sleep(duration))
    }

    fn sleep_until(&self, deadline: Instant) -> Pin<Box<dyn hyper::rt::Sleep>> {
        self.sleep(deadline.saturating_duration_since(Instant::now()))
    }
}
