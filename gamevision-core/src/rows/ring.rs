//! The latest few rows of a picture that is never stored whole.

use std::collections::VecDeque;

use super::Line;

/// Consecutive rows, known by their `y`. Each new one takes the oldest one's memory.
pub(crate) struct Ring {
    lines: VecDeque<Line<u8>>,
    end: isize,
}

impl Ring {
    /// Room for `count` rows of `length` values, the first of which will be row `first`.
    pub(crate) fn new(count: usize, length: usize, first: isize) -> Self {
        Self { lines: (0..count).map(|_| Line::new(length, 0)).collect(), end: first }
    }

    /// The `y` of the next row.
    pub(crate) fn end(&self) -> isize {
        self.end
    }

    /// Drops the oldest row, and lends the next to be written, with a [`Line`]'s spare room.
    #[inline]
    pub(crate) fn push(&mut self) -> &mut [u8] {
        self.end += 1;
        self.lines.rotate_left(1);
        self.lines.back_mut().expect("a ring has a row")
    }

    /// Row `y`, which must be among the latest.
    #[inline]
    pub(crate) fn row(&self, y: isize) -> &[u8] {
        &self.lines[self.lines.len() - (self.end - y) as usize]
    }
}
