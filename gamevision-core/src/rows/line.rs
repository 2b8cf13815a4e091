//! A row of scratch space, laid out for vectors.

use std::ops::{Deref, DerefMut};

/// Values that start on a cache line, since a store across two lines costs double. Spare ones
/// follow the length asked for, so that a vector that starts inside needs no special case.
#[derive(Default)]
pub(crate) struct Line<T> {
    values: Vec<T>,
    start: usize,
}

impl<T: Copy> Line<T> {
    pub(crate) fn new(length: usize, value: T) -> Self {
        const CACHE_LINE: usize = 64;
        const SPARE: usize = 128;
        let values = vec![value; CACHE_LINE + length + SPARE];
        let start = values.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        Self { values, start }
    }
}

impl<T> Deref for Line<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.values[self.start..]
    }
}

impl<T> DerefMut for Line<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[self.start..]
    }
}
