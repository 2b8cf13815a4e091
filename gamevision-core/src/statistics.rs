//! Medians, quantiles and sorting of floating-point numbers, which the standard library won't
//! order. All go by [`f64::total_cmp`], so NaN is no cause for a panic.
//!
//! The work is compiled once, here. Each call of `sort_by` instead compiles a sort of its own.
//!
//! ```
//! use gamevision_core::statistics;
//!
//! assert_eq!(statistics::median([9.0, 1.0, 4.0]), Some(4.0));
//!
//! let mut guesses = [('a', 0.2), ('b', 0.7), ('c', 0.1)];
//! statistics::sort_by_number(&mut guesses, |&(_, odds)| -odds);
//! assert_eq!(guesses.map(|(letter, _)| letter), ['b', 'a', 'c']);
//! ```

/// The middle value, or the greater of the two in the middle, unless there are none.
pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}

/// The value that has `share` of the others before it, rounded down, unless there are none.
/// A share of 0 gives the least, and 1 the greatest.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    select(&mut Vec::from_iter(values), share)
}

/// Sorts from the least key to the greatest, keeping equals in their order. Each key is worked
/// out once.
pub fn sort_by_number<T, K: Into<f64>>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    let swaps = sorting_swaps(items.len(), &mut |index| key(&items[index]).into());
    for (place, &(_, other)) in swaps.iter().enumerate() {
        items.swap(place, other);
    }
}

fn select(values: &mut [f32], share: f32) -> Option<f32> {
    let rank = ((share * values.len() as f32) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

/// For each place in turn, its key and the place to swap it with.
fn sorting_swaps(count: usize, key: &mut dyn FnMut(usize) -> f64) -> Vec<(f64, usize)> {
    let mut order: Vec<_> = (0..count).map(|index| (key(index), index)).collect();
    order.sort_by(|one, other| one.0.total_cmp(&other.0));
    for place in 0..count {
        // An item from an earlier place has been swapped away since, perhaps more than once.
        while order[place].1 < place {
            order[place].1 = order[order[place].1].1;
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_values_of_the_list() {
        let values = [4.0, f32::NAN, 1.0, 3.0, 2.0, 5.0];
        assert_eq!(
            [-1.0, 0.0, 0.5, 0.7].map(|share| quantile(values, share)),
            [1.0, 1.0, 4.0, 5.0].map(Some)
        );
        assert_eq!(quantile([1.0, 2.0], 1.0), Some(2.0));
        assert_eq!(median([]), None);
    }

    #[test]
    fn sorting_is_the_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut items: Vec<_> = (0..count).map(|index| (rng.i8(-9..9), index)).collect();
            let mut expected = items.clone();
            expected.sort();
            sort_by_number(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
