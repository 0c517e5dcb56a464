//! Something that only so many may hold at once, in all and from one address.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Address;

pub(crate) struct Places {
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
pub(crate) struct Place {
    places: Arc<Places>,
    holder: Address,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Crowded {
    InAll,
    AtAddress,
}

impl Places {
    pub(crate) fn new(in_all: usize, per_address: usize) -> Arc<Places> {
        Arc::new(Places { in_all, per_address, held: Mutex::default() })
    }

    pub(crate) fn take(self: &Arc<Places>, holder: Address) -> Result<Place, Crowded> {
        let mut held = self.held.lock();
        let own = held.by_address.get(&holder).copied().unwrap_or(0);
        if own >= self.per_address {
            return Err(Crowded::AtAddress);
        } else if held.in_all >= self.in_all {
            return Err(Crowded::InAll);
        }
        held.in_all += 1;
        held.by_address.insert(holder, own + 1);
        Ok(Place { places: self.clone(), holder })
    }
}

impl Place {
    pub(crate) fn holder(&self) -> Address {
        self.holder
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut held = self.places.held.lock();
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
        let places = Places::new(3, 2);
        let take = |host| places.take(IpAddr::from([192, 0, 2, host]).into());
        let held = [1, 1, 2].map(|host| take(host).unwrap());
        assert_eq!([1, 2].map(|host| take(host).err()), [Some(Crowded::AtAddress), Some(Crowded::InAll)]);
        drop(held);
        assert!(take(1).is_ok() && places.held.lock().by_address.is_empty());
    }
}
