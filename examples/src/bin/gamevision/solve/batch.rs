//! Many files at once: results come out in order, and the pixels in flight are bounded.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError, mpsc};
use std::thread;

/// Five photos of 12 MP. A larger picture goes alone.
const PIXELS_IN_FLIGHT: u64 = 64_000_000;

/// Gives each index below `count` to one of `threads` workers, and their results to `take` in the
/// order of the indices. It ends early when `take` fails.
pub(super) fn in_order<T: Send, E, Worker: FnMut(usize) -> T>(
    count: usize,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
    mut take: impl FnMut(usize, T) -> Result<(), E>,
) -> Result<(), E> {
    let threads = threads.min(count);
    let (next, new_worker) = (&AtomicUsize::new(0), &new_worker);
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads);
        for sender in std::iter::repeat_n(sender, threads) {
            scope.spawn(move || {
                let mut work = new_worker();
                let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&i| i < count);
                std::iter::from_fn(claim).all(|index| sender.send((index, work(index))).is_ok())
            });
        }
        let (mut early, mut due) = (HashMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(due, result)?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// Makes a worker wait with its picture until there is room for the pixels.
#[derive(Default)]
pub(super) struct PixelGate {
    in_flight: Mutex<u64>,
    freed: Condvar,
}

/// Room for one picture, until it is dropped.
pub(super) struct Room<'a> {
    gate: &'a PixelGate,
    pixels: u64,
}

impl PixelGate {
    pub(super) fn wait_for(&self, pixels: u64) -> Room<'_> {
        let is_full = |taken: &mut u64| *taken > 0 && *taken + pixels > PIXELS_IN_FLIGHT;
        let taken = self.in_flight.lock().unwrap_or_else(PoisonError::into_inner);
        *self.freed.wait_while(taken, is_full).unwrap_or_else(PoisonError::into_inner) += pixels;
        Room { gate: self, pixels }
    }
}

impl Drop for Room<'_> {
    fn drop(&mut self) {
        *self.gate.in_flight.lock().unwrap_or_else(PoisonError::into_inner) -= self.pixels;
        self.gate.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_large_pictures_go_one_at_a_time() {
        let (gate, inside) = (&PixelGate::default(), &AtomicUsize::new(0));
        let work = move |index| {
            let _room = gate.wait_for(PIXELS_IN_FLIGHT * 2 / 3);
            let others = inside.fetch_add(1, Ordering::SeqCst);
            thread::yield_now();
            inside.fetch_sub(1, Ordering::SeqCst);
            (index, others)
        };
        let mut seen = Vec::new();
        let keep = |_, result| {
            seen.push(result);
            Ok::<(), ()>(())
        };
        assert_eq!(in_order(50, 4, || work, keep), Ok(()));
        assert!(seen.into_iter().eq((0..50).map(|index| (index, 0))));
    }

    #[test]
    fn a_failure_to_take_a_result_ends_the_work() {
        let done = &AtomicUsize::new(0);
        let work = move |_| done.fetch_add(1, Ordering::SeqCst);
        assert_eq!(in_order(1000, 1, || work, |index, _| Err(index)), Err(0));
        assert!(done.load(Ordering::SeqCst) <= 3);
    }
}
