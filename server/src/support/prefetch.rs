//! Asks the processor to load memory before it is needed.
//!
//! By the time a player moves, their socket and room have left the cache, and waiting for them one line after another
//! is much of what the move costs. Lines that are asked for together arrive together.

use std::ops::Range;
use std::pin::Pin;

const CACHE_LINE: usize = 64;

/// Where a value is. It may outlive the value, since a prefetch is only a hint and never faults.
#[derive(Clone)]
pub(crate) struct Extent(Range<usize>);

impl Extent {
    pub(crate) fn of<T: ?Sized>(value: &T) -> Extent {
        let start = std::ptr::from_ref(value).addr();
        Extent(start - start % CACHE_LINE..start + size_of_val(value))
    }

    pub(crate) fn prefetch(&self) {
        self.0.clone().step_by(CACHE_LINE).for_each(prefetch_line);
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn prefetch_line(address: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has the instruction, and it is valid for any address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address)) };
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_address: usize) {}

/// Each time that the future is woken, prefetches it and the values that it will use.
pub(crate) fn prefetching<F: Future, const N: usize>(
    mut future: Pin<&mut F>,
    uses: [Extent; N],
) -> impl Future<Output = F::Output> {
    std::future::poll_fn(move |context| {
        uses.iter().for_each(Extent::prefetch);
        Extent::of(&*future).prefetch();
        future.as_mut().poll(context)
    })
}
