//! Many files at once: results come out in order, and the pixels in flight are bounded.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

/// Five photos of 12 MP. A larger picture goes alone.
const PIXELS_IN_FLIGHT: u64 = 64_000_000;

/// Gives each index below `count` to one of `threads` workers, and all that they send to `take`, in
/// the order of the indices and as soon as that allows. It ends early when `take` fails.
pub(super) fn in_order<T: Send, E, Worker: FnMut(usize, &mut Output<T>)>(
    count: usize,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
    mut take: impl FnMut(usize, T) -> Result<(), E>,
) -> Result<(), E> {
    let threads = threads.min(count);
    let (next, new_worker) = (&AtomicUsize::new(0), &new_worker);
    thread::scope(|scope| {
        let (sender, items) = mpsc::sync_channel(threads);
        for sender in std::iter::repeat_n(sender, threads) {
            scope.spawn(move || {
                let mut work = new_worker();
                let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&i| i < count);
                for index in std::iter::from_fn(claim) {
                    let mut output = Output { index, sender: &sender, is_closed: false };
                    work(index, &mut output);
                    if sender.send((index, None)).is_err() {
                        break;
                    }
                }
            });
        }
        let (mut early, mut due) = (HashMap::<_, VecDeque<_>>::new(), 0);
        for (index, item) in items {
            early.entry(index).or_default().push_back(item);
            while let Some(item) = early.get_mut(&due).and_then(VecDeque::pop_front) {
                match item {
                    Some(item) => take(due, item)?,
                    None => {
                        early.remove(&due);
                        due += 1;
                    }
                }
            }
        }
        Ok(())
    })
}

/// Where a worker sends what comes of one index.
pub(super) struct Output<'a, T> {
    index: usize,
    /// `None` ends an index.
    sender: &'a SyncSender<(usize, Option<T>)>,
    is_closed: bool,
}

impl<T> Output<'_, T> {
    pub(super) fn send(&mut self, item: T) {
        self.is_closed = self.sender.send((self.index, Some(item))).is_err();
    }

    /// Whether the last item found nobody to take it.
    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }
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
        let work = move |index, output: &mut Output<_>| {
            output.send((index, 0));
            let _room = gate.wait_for(PIXELS_IN_FLIGHT * 2 / 3);
            let others = inside.fetch_add(1, Ordering::SeqCst);
            thread::yield_now();
            inside.fetch_sub(1, Ordering::SeqCst);
            output.send((index, others));
        };
        let mut seen = Vec::new();
        let keep = |_, result| {
            seen.push(result);
            Ok::<(), ()>(())
        };
        assert_eq!(in_order(50, 4, || work, keep), Ok(()));
        assert!(seen.into_iter().eq((0..50).flat_map(|index| [(index, 0); 2])));
    }

    #[test]
    fn a_failure_to_take_a_result_ends_the_work() {
        let done = &AtomicUsize::new(0);
        let work =
            move |_, output: &mut Output<_>| output.send(done.fetch_add(1, Ordering::SeqCst));
        assert_eq!(in_order(1000, 1, || work, |index, _| Err(index)), Err(0));
        assert!(done.load(Ordering::SeqCst) <= 3);
    }
}
