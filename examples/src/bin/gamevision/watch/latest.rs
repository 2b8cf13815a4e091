//! Keeps up with a stream by dropping the frames that there is no time for.
//!
//! A frame is dropped only when the next has come and is due by the stream's own rate. So a camera
//! never waits, and a video that is piped in faster than it plays loses no more than if it played.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{iter, thread};

/// The item that is waiting to be taken.
struct Slot<T> {
    item: Option<T>,
    has_ended: bool,
}

/// The `items`, of which one is due after each `interval`, without those that are taken too late.
/// An error replaces nothing, so the last good item before it is kept.
pub(super) fn of<T: Send + 'static, E: Send + 'static>(
    items: impl Iterator<Item = Result<T, E>> + Send + 'static,
    interval: Duration,
) -> impl Iterator<Item = Result<T, E>> {
    let shared = Arc::new((Mutex::new(Slot { item: None, has_ended: false }), Condvar::new()));
    let theirs = Arc::clone(&shared);
    let mut feeder = Some(thread::spawn(move || {
        let (slot, changed) = &*theirs;
        let lock = || slot.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut start, mut due) = (None, Duration::ZERO);
        let ending = items.into_iter().try_for_each(|item| {
            let early = due.saturating_sub(start.get_or_insert_with(Instant::now).elapsed());
            let item = Some(item?);
            let waited = changed.wait_timeout_while(lock(), early, |slot| slot.item.is_some());
            waited.unwrap_or_else(PoisonError::into_inner).0.item = item;
            changed.notify_all();
            due = due.saturating_add(interval);
            Ok(())
        });
        lock().has_ended = true;
        changed.notify_all();
        ending
    }));
    iter::from_fn(move || {
        let (slot, changed) = &*shared;
        let is_awaited = |slot: &mut Slot<T>| slot.item.is_none() && !slot.has_ended;
        let item = changed.wait_while(slot.lock().ok()?, is_awaited).ok()?.item.take();
        changed.notify_all();
        item.map(Ok).or_else(|| feeder.take()?.join().ok()?.err().map(Err))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn items_that_are_due_replace_those_that_nobody_has_taken() {
        let (sender, fed) = mpsc::channel();
        let end = iter::once_with(move || Err(sender.send(()).is_ok()));
        let items = of((0..100).map(Ok).chain(end), Duration::ZERO);
        fed.recv().unwrap();
        assert_eq!(Vec::from_iter(items), [Ok(99), Err(true)]);
    }

    #[test]
    fn items_that_come_early_wait() {
        let items = of((0..100).map(Ok::<_, ()>), Duration::from_secs(3600));
        assert!(items.eq((0..100).map(Ok)));
    }
}
