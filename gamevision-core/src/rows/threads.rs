//! Parts of a job on several threads, with the `rayon` feature.

/// Does `work` on each part, with the caller's instruction set. The results keep their order.
#[cfg(not(feature = "rayon"))]
pub(crate) fn in_parallel<P: Send, R: Send>(
    parts: impl IntoIterator<Item = P>,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    parts.into_iter().map(work).collect()
}

/// Does `work` on each part, with the caller's instruction set. The results keep their order.
#[cfg(feature = "rayon")]
pub(crate) fn in_parallel<P: Send, R: Send>(
    parts: impl IntoIterator<Item = P>,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    use std::sync::Mutex;

    let slots: Vec<_> = parts.into_iter().map(|part| Mutex::new((Some(part), None))).collect();
    share(slots.len(), &|index| {
        if let Ok(mut slot) = slots[index].lock() {
            slot.1 = slot.0.take().map(&work);
        }
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

/// Calls `work` once with each index. The calling thread takes its share: to hand all of it to the
/// pool and be woken at the end takes as long as a small primitive does.
#[cfg(feature = "rayon")]
fn share(count: usize, work: &(dyn Fn(usize) + Sync)) {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    /// How often the caller looks whether the others are done, before it goes to sleep.
    const LOOKS: usize = 1000;

    if count < 2 || rayon::current_num_threads() < 2 {
        return (0..count).for_each(work);
    }
    let helpers = count.min(rayon::current_num_threads()) - 1;
    let (next, busy) = (AtomicUsize::new(0), AtomicUsize::new(helpers));
    let indices =
        || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&at| at < count);
    let set = crate::simd::InstructionSet::current();
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| {
                set.run(|| indices().for_each(work));
                busy.fetch_sub(1, Relaxed);
            });
        }
        indices().for_each(work);
        // A thread of the pool has other work to go on with meanwhile.
        if rayon::current_thread_index().is_none() {
            (0..LOOKS)
                .take_while(|_| busy.load(Relaxed) > 0)
                .for_each(|_| std::thread::yield_now());
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_done_once_and_in_order_even_within_a_part() {
        for count in 0..9 {
            let sums =
                in_parallel(0..count, |end| in_parallel(0..end, |at| at + 1).iter().sum::<usize>());
            assert_eq!(sums, Vec::from_iter((0..count).map(|end| end * (end + 1) / 2)));
        }
    }
}
