//! Many short lists in one allocation.

use std::ops::{Index, Range};

pub(super) struct Lists<T> {
    items: Vec<T>,
    bounds: Vec<u32>,
}

impl<T: Copy + Default> Lists<T> {
    pub(super) fn new() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }

    /// Sorts `(list, item)` entries into `count` lists.
    pub(super) fn gather(count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Shifted by one, each bound is first where its list starts, and then where it ends.
        let mut bounds = vec![0; count + 2];
        entries.clone().for_each(|(list, _)| bounds[list + 2] += 1);
        (2..bounds.len()).for_each(|list| bounds[list] += bounds[list - 1]);
        let mut items = vec![T::default(); bounds.pop().unwrap_or(0) as usize];
        entries.for_each(|(list, item)| {
            items[bounds[list + 1] as usize] = item;
            bounds[list + 1] += 1;
        });
        Self { items, bounds }
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
    }

    /// The items of all the lists in turn.
    pub(super) fn all(&self) -> &[T] {
        &self.items
    }

    /// Where `list` is among [`all`](Self::all).
    pub(super) fn range(&self, list: usize) -> Range<usize> {
        self.bounds[list] as usize..self.bounds[list + 1] as usize
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len() - 1
    }
}

impl<T: Copy + Default> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }
}
