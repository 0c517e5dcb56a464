//! Something that only so many may hold at once, in all and from one address.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Address;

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
pub(crate) enum Crowded {
    InAll,
    AtAddress,
}

impl Slots {
    pub(crate) fn new(in_all: usize, per_address: usize) -> Arc<Slots> {
        Arc::new(Slots { in_all, per_address, held: Mutex::default() })
    }

    pub(crate) fn take(self: &Arc<Slots>, holder: Address) -> Result<Slot, Crowded> {
        let mut held = self.held.lock();
        let own = held.by_address.get(&holder).copied().unwrap_or(0);
        if own >= self.per_address {
            return Err(Crowded::AtAddress);
        } else if held.in_all >= self.in_all {
            return Err(Crowded::InAll);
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
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn places_are_counted_both_ways_and_leave_nothing_behind() {
        let slots = Slots::new(3, 2);
        let take = |host| slots.take(IpAddr::from([192, 0, 2, host]).into());
        let held = [1, 1, 2].map(|host| take(host).unwrap());
        assert_eq!([1, 2].map(|host| take(host).err()), [Some(Crowded::AtAddress), Some(Crowded::InAll)]);
        drop(held);
        assert!(take(1).is_ok() && slots.held.lock().by_address.is_empty());
    }
}
