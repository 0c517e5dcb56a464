//! Token buckets. Unlike the usual libraries' they can be charged after the fact, which a refused move and a failed
//! login need, and their table has a fixed size.

use std::hash::Hash;
use std::str::FromStr;

use boardwire_protocol::Error;
use hashlink::LruCache;
use parking_lot::Mutex;

use crate::support::errors::too_often;
use crate::support::time::Timestamp;
use crate::support::units;

/// Beyond this, the least recently used bucket is forgotten.
pub(super) const KEYS_REMEMBERED: usize = 50_000;

/// Allows a burst of `count`, and refills by `count` over each period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rate {
    count: u32,
    period_ms: u32,
}

impl Rate {
    fn per_ms(self) -> f64 {
        f64::from(self.count) / f64::from(self.period_ms)
    }
}

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Rate, &'static str> {
        let rate = text.split_once('/').and_then(|(count, period)| {
            let is_a_bare_unit = period.trim_start().starts_with(char::is_alphabetic);
            let period = units::time(&format!("{}{period}", if is_a_bare_unit { "1" } else { "" }));
            let count = count.trim().parse().ok().filter(|&count| count > 0)?;
            Some(Rate { count, period_ms: units::ms(period.ok()?) })
        });
        rate.ok_or("expected COUNT/TIME, such as 20/s or 500/10m")
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Bucket {
    spent: f64,
    as_of: Timestamp,
}

impl Bucket {
    /// The error is how many milliseconds remain until there is room for one more.
    pub(crate) fn check(&self, rate: Rate, now: Timestamp) -> Result<(), u32> {
        self.check_against(rate.count.into(), rate, now)
    }

    /// Like [`Bucket::check`], but allows twice the burst.
    pub(crate) fn check_overdraft(&self, rate: Rate, now: Timestamp) -> Result<(), u32> {
        self.check_against(2.0 * f64::from(rate.count), rate, now)
    }

    pub(crate) fn charge(&mut self, amount: u32, rate: Rate, now: Timestamp) {
        *self = Bucket { spent: self.spent_at(rate, now) + f64::from(amount), as_of: self.as_of.max(now) };
    }

    fn check_against(&self, ceiling: f64, rate: Rate, now: Timestamp) -> Result<(), u32> {
        let excess = self.spent_at(rate, now) + 1.0 - ceiling;
        if excess > 1e-9 { Err((excess / rate.per_ms()).ceil() as u32) } else { Ok(()) }
    }

    fn spent_at(&self, rate: Rate, now: Timestamp) -> f64 {
        (self.spent - f64::from(now.ms_since(self.as_of)) * rate.per_ms()).max(0.0)
    }
}

/// A bucket for each key.
pub(crate) struct Limiter<K> {
    /// `None` when rate limits are off.
    rate: Option<Rate>,
    setting: &'static str,
    /// Completes the error message "too many …".
    what: &'static str,
    buckets: Mutex<LruCache<K, Bucket>>,
}

impl<K: Hash + Eq + Copy> Limiter<K> {
    pub(super) fn new(rate: Option<Rate>, setting: &'static str, what: &'static str) -> Limiter<K> {
        Limiter { rate, setting, what, buckets: Mutex::new(LruCache::new(KEYS_REMEMBERED)) }
    }

    /// Charges for one more, if there is room.
    pub(crate) fn take(&self, key: K) -> Result<(), Error> {
        self.admit(key, 1)
    }

    pub(crate) fn check(&self, key: K) -> Result<(), Error> {
        self.admit(key, 0)
    }

    fn admit(&self, key: K, cost: u32) -> Result<(), Error> {
        let Some(rate) = self.rate else { return Ok(()) };
        let (mut buckets, now) = (self.buckets.lock(), Timestamp::now());
        let mut bucket = buckets.get(&key).copied().unwrap_or_default();
        bucket.check(rate, now).map_err(|wait_ms| too_often(self.setting, self.what, wait_ms))?;
        // A mere check stores no bucket, so free requests cannot evict a key from the table.
        if cost > 0 {
            bucket.charge(cost, rate, now);
            buckets.insert(key, bucket);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_read_as_people_write_them() {
        let rates = ["20/s", "5 / min", "500/10m", "0/s", "20", "20/0s", "20/5", "20/"].map(|text| text.parse().ok());
        let rate = |count, period_ms| Some(Rate { count, period_ms });
        assert_eq!(rates, [rate(20, 1_000), rate(5, 60_000), rate(500, 600_000), None, None, None, None, None]);
    }

    #[test]
    fn a_bucket_says_how_long_to_wait_and_saves_up_no_more_than_its_count() {
        let (rate, mut bucket, at) = ("4/s".parse().unwrap(), Bucket::default(), |ms| Timestamp::default() + ms);
        bucket.charge(4, rate, at(60_000));
        assert_eq!([60_000, 60_249, 60_250].map(|ms| bucket.check(rate, at(ms)).is_ok()), [false, false, true]);
        assert_eq!((bucket.check(rate, at(60_000)), bucket.check_overdraft(rate, at(60_000))), (Err(250), Ok(())));
        bucket.charge(4, rate, at(60_000));
        assert_eq!(bucket.check_overdraft(rate, at(60_000)), Err(250));
    }

    #[test]
    fn a_limiter_keeps_keys_apart_and_only_so_many() {
        let limiter = Limiter::new("1/h".parse().ok(), "test", "tests");
        assert!((0..=KEYS_REMEMBERED).all(|key| limiter.take(key).is_ok()));
        assert!(limiter.take(1).is_err() && limiter.check(0).is_ok());
        assert_eq!(limiter.buckets.lock().len(), KEYS_REMEMBERED);
    }
}
