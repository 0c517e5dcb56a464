//! A semaphore of which each holder, such as an account or an address, can have only a share.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use uuid::Uuid;

pub(crate) struct FairSemaphore<K = Uuid> {
    total: Arc<Semaphore>,
    size: usize,
    share: usize,
    /// A semaphore for each holder that has or awaits permits.
    shares: Mutex<HashMap<K, Weak<Semaphore>>>,
}

pub(crate) struct FairPermit([OwnedSemaphorePermit; 2]);

impl<K: Hash + Eq> FairSemaphore<K> {
    pub(crate) fn new(size: usize, share: usize) -> FairSemaphore<K> {
        FairSemaphore { total: Arc::new(Semaphore::new(size)), size, share: share.min(size), shares: Mutex::default() }
    }

    /// `count` must not exceed a share. A holder that has used its share waits for that first, so it delays no one
    /// else.
    pub(crate) async fn take(&self, holder: K, count: u32) -> FairPermit {
        let take = async |from: Arc<Semaphore>| from.acquire_many_owned(count).await.expect("it is never closed");
        FairPermit([take(self.share_of(holder)).await, take(self.total.clone()).await])
    }

    pub(crate) fn try_take(&self, holder: K, count: u32) -> Option<FairPermit> {
        let take = |from: Arc<Semaphore>| from.try_acquire_many_owned(count).ok();
        Some(FairPermit([take(self.share_of(holder))?, take(self.total.clone())?]))
    }

    pub(crate) fn free(&self) -> usize {
        self.total.available_permits()
    }

    pub(crate) fn taken(&self) -> usize {
        self.size - self.free()
    }

    fn share_of(&self, holder: K) -> Arc<Semaphore> {
        let mut shares = self.shares.lock();
        shares.get(&holder).and_then(Weak::upgrade).unwrap_or_else(|| {
            let share = Arc::new(Semaphore::new(self.share));
            shares.retain(|_, share| share.strong_count() > 0);
            shares.insert(holder, Arc::downgrade(&share));
            share
        })
    }
}

impl FairPermit {
    pub(crate) fn shrink_to(&mut self, count: usize) {
        for permit in &mut self.0 {
            drop(permit.split(permit.num_permits().saturating_sub(count)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures::FutureExt;

    use super::*;

    #[test]
    fn an_account_beyond_its_share_holds_up_only_itself() {
        let (semaphore, [ada, bob, eve]) = (FairSemaphore::new(4, 2), [1, 2, 3].map(Uuid::from_u128));
        let mut held = semaphore.take(eve, 2).now_or_never().unwrap();
        let mut more = pin!(semaphore.take(eve, 1));
        assert!(more.as_mut().now_or_never().is_none());
        let _others = semaphore.take(ada, 2).now_or_never().unwrap();
        assert!(semaphore.take(bob, 1).now_or_never().is_none());
        held.shrink_to(1);
        assert!(more.now_or_never().is_some());
    }
}
