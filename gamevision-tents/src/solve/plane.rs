//! A set of cells as bits in reading order, so that a rule is applied to a whole board at once.
//!
//! A word holds one or more whole rows. The sizes are fixed, so for a small board every loop here
//! unrolls into a few instructions.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use crate::{Cell, Puzzle, Tile};

const BITS: usize = u128::BITS as usize;

/// Each bit of a byte moved to a byte of its own: adding these counts eight columns at once.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | (byte & 1) as u64;
        byte += 1;
    }
    table
};

/// `pattern` once in every `period` bits.
const fn repeated(pattern: u128, period: usize) -> u128 {
    u128::MAX / (u128::MAX >> (BITS - period)) * pattern
}

/// A set of cells on a board of at most `SIDE` by `SIDE`, which fill `WORDS` words.
///
/// Some methods take each row as a small number instead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Plane<const SIDE: usize, const WORDS: usize>([u128; WORDS]);

impl<const SIDE: usize, const WORDS: usize> Plane<SIDE, WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);
    const FIRST_COLUMN: u128 = repeated(1, SIDE);
    const LAST_COLUMN: u128 = Self::FIRST_COLUMN << (SIDE - 1);

    pub(super) fn from_rows(rows: impl Iterator<Item = u128>) -> Self {
        let mut words = [0; WORDS];
        for (start, row) in (0..).step_by(SIDE).zip(rows) {
            words[start / BITS] |= row << (start % BITS);
        }
        Self(words)
    }

    /// Every cell of the board.
    pub(super) fn board(puzzle: &Puzzle) -> Self {
        Self::from_rows(std::iter::repeat_n(u128::MAX >> (BITS - puzzle.columns()), puzzle.rows()))
    }

    /// The cells that show `tile`.
    pub(super) fn showing(puzzle: &Puzzle, tile: Tile) -> Self {
        let push = |bits: u64, &shown: &Tile| bits << 1 | u64::from(shown == tile);
        let half =
            |bits: u128, tiles: &[Tile]| bits << 64 | u128::from(tiles.iter().rfold(0, push));
        Self::from_rows(puzzle.tile_rows().map(|row| row.chunks(64).rfold(0, half)))
    }

    /// The whole of each column that is `chosen`.
    #[inline]
    pub(super) fn columns_where(chosen: impl Fn(usize) -> bool) -> Self {
        let row = (0..SIDE).fold(0, |row, column| row | u128::from(chosen(column)) << column);
        Self([row * Self::FIRST_COLUMN; WORDS])
    }

    /// The first cell alone, if there is one.
    pub(super) fn first(self) -> Self {
        let mut first = Self::EMPTY;
        if let Some(index) = self.0.iter().position(|&word| word != 0) {
            first.0[index] = self.0[index] & self.0[index].wrapping_neg();
        }
        first
    }

    /// Each row becomes the number of its cells.
    #[inline]
    pub(super) fn row_counts(self) -> Self {
        self.map(|mut word| {
            word -= word >> 1 & repeated(0x55, 8);
            word = (word & repeated(0x33, 8)) + (word >> 2 & repeated(0x33, 8));
            word = (word + (word >> 4)) & repeated(0x0f, 8);
            for shift in [8, 16, 32, 64].into_iter().filter(|&shift| shift < SIDE) {
                word += word >> shift;
            }
            word & repeated(0xff, SIDE)
        })
    }

    /// The whole of each row whose number is at least that in `other`.
    #[inline]
    pub(super) fn rows_at_least(self, other: Self) -> Self {
        Self(from_fn(|index| {
            // The top bit of a row outlives the subtraction unless it is borrowed from.
            let tops = ((self.0[index] | Self::LAST_COLUMN) - other.0[index]) & Self::LAST_COLUMN;
            tops | (tops - (tops >> (SIDE - 1)))
        }))
    }

    /// The number in `row`, or its first eight cells after `byte` times as many.
    #[inline]
    pub(super) fn byte(&self, row: usize, byte: usize) -> u8 {
        let start = row * SIDE + 8 * byte;
        self.0[start / BITS].to_le_bytes()[start % BITS / 8]
    }

    #[inline]
    pub(super) fn column_counts(&self) -> [u8; SIDE] {
        let mut counts = [0; SIDE];
        for (byte, eight) in counts.as_chunks_mut().0.iter_mut().enumerate() {
            let spread = |row| SPREAD[usize::from(self.byte(row, byte))];
            *eight = (0..SIDE).map(spread).sum::<u64>().to_le_bytes();
        }
        counts
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u128::bitor) == 0
    }

    pub(super) fn count(self) -> u32 {
        self.0.into_iter().map(u128::count_ones).sum()
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.byte(cell.row, cell.column / 8) >> (cell.column % 8) & 1 == 1
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        let index = cell.row * SIDE + cell.column;
        self.0[index / BITS] &= !(1 << (index % BITS));
    }

    /// The cells, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let indices = self.0.iter().enumerate().flat_map(|(index, &word)| {
            std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)))
                .take_while(|&word| word != 0)
                .map(move |word| index * BITS + word.trailing_zeros() as usize)
        });
        indices.map(|index| Cell::new(index / SIDE, index % SIDE))
    }

    /// Every cell moved one up. Those that leave the plane are lost.
    #[inline]
    pub(super) fn up(self) -> Self {
        let next = |index: usize| self.0.get(index + 1).map_or(0, |word| word << (BITS - SIDE));
        Self(from_fn(|index| self.0[index].unbounded_shr(SIDE as u32) | next(index)))
    }

    #[inline]
    pub(super) fn down(self) -> Self {
        let last = |index: usize| index.checked_sub(1).map_or(0, |it| self.0[it] >> (BITS - SIDE));
        Self(from_fn(|index| self.0[index].unbounded_shl(SIDE as u32) | last(index)))
    }

    #[inline]
    pub(super) fn left(self) -> Self {
        self.map(|word| word >> 1 & !Self::LAST_COLUMN)
    }

    #[inline]
    pub(super) fn right(self) -> Self {
        self.map(|word| word << 1 & !Self::FIRST_COLUMN)
    }

    #[inline]
    fn map(self, change: impl Fn(u128) -> u128) -> Self {
        Self(from_fn(|index| change(self.0[index])))
    }
}

impl<const SIDE: usize, const WORDS: usize> BitAnd for Plane<SIDE, WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const SIDE: usize, const WORDS: usize> BitOr for Plane<SIDE, WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const SIDE: usize, const WORDS: usize> Not for Plane<SIDE, WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.map(u128::not)
    }
}
