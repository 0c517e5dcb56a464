//! A limit on concurrent use, in all and per address, that refuses instead of waiting.

use std::collections::HashMap;
use std::sync::Arc;

use boardwire_protocol::Error;
use parking_lot::Mutex;

use super::Address;
use crate::support::errors::{busy, too_often};

pub(crate) struct Slots {
    in_all: usize,
    per_address: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    in_all: usize,
    by_address: HashMap<Address, usize>,
}

/// Given back when it is dropped.
pub(crate) struct Slot {
    slots: Arc<Slots>,
    holder: Address,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SlotsFull {
    InAll,
    AtAddress,
}

impl SlotsFull {
    /// [`busy`] with the message `in_all`, or [`too_often`] with `at_address`.
    pub(crate) fn error(self, limit: &'static str, in_all: &str, at_address: &str, wait_ms: u32) -> Error {
        match self {
            SlotsFull::InAll => busy(limit, in_all, wait_ms),
            SlotsFull::AtAddress => too_often(limit, at_address, wait_ms),
        }
    }
}

impl Slots {
    pub(crate) fn new(in_all: usize, per_address: usize) -> Arc<Slots> {
        Arc::new(Slots { in_all, per_address, held: Mutex::default() })
    }

    pub(crate) fn take(self: &Arc<Slots>, holder: Address) -> Result<Slot, SlotsFull> {
        let mut held = self.held.lock();
        let own = held.by_address.get(&holder).copied().unwrap_or(0);
        if own >= self.per_address {
            return Err(SlotsFull::AtAddress);
        } else if held.in_all >= self.in_all {
            return Err(SlotsFull::InAll);
        }
        held.in_all += 1;
        held.by_address.insert(holder, own + 1);
        Ok(Slot { slots: self.clone(), holder })
    }
}

impl Slot {
    pub(crate) fn holder(&self) -> Address {
        self.holder
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut held = self.slots.held.lock();
        held.in_all -= 1;
        if let Some(own @ 2..) = held.by_address.remove(&self.holder) {
            held.by_address.insert(self.holder, own - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_are_counted_both_ways_and_leave_nothing_behind() {
        let slots = Slots::new(3, 2);
        let take = |host| slots.take(Address::example(host));
        let held = [1, 1, 2].map(|host| take(host).unwrap());
        assert_eq!([1, 2].map(|host| take(host).err()), [Some(SlotsFull::AtAddress), Some(SlotsFull::InAll)]);
        drop(held);
        assert!(take(1).is_ok() && slots.held.lock().by_address.is_empty());
    }
}
