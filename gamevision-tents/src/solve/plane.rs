//! A set of cells as one machine word a row, so that a rule is applied to a whole board at once.
//!
//! The sizes are fixed, which lets the compiler unroll every loop here into vector instructions.

use std::array;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use crate::{Cell, Puzzle, Tile};

/// A row of cells: bit `c` is column `c`.
pub(super) trait Word:
    Copy
    + Eq
    + From<u8>
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const ZERO: Self;
    fn count(self) -> u8;
    fn lowest(self) -> usize;
    fn without_lowest(self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;

            fn count(self) -> u8 {
                self.count_ones() as u8
            }

            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }

            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
words!(u16, u32, u64, u128);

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

/// A set of cells on a board of at most `N` by `N`, where `W` has `N` bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Plane<W, const N: usize>([W; N]);

impl<W: Word, const N: usize> Plane<W, N> {
    pub(super) const EMPTY: Self = Self([W::ZERO; N]);

    /// Every cell of the board.
    pub(super) fn board(puzzle: &Puzzle) -> Self {
        let row = !W::ZERO >> (N - puzzle.columns());
        Self(array::from_fn(|index| if index < puzzle.rows() { row } else { W::ZERO }))
    }

    /// The cells that show `tile`.
    pub(super) fn showing(puzzle: &Puzzle, tile: Tile) -> Self {
        let push = |word: W, &shown: &Tile| word << 1 | W::from(u8::from(shown == tile));
        let mut cells = Self::EMPTY;
        for (word, tiles) in cells.0.iter_mut().zip(puzzle.tile_rows()) {
            *word = tiles.iter().rfold(W::ZERO, push);
        }
        cells
    }

    pub(super) fn only(cell: Cell) -> Self {
        let bit = W::from(1) << cell.column;
        Self(array::from_fn(|row| if row == cell.row { bit } else { W::ZERO }))
    }

    /// The whole of each row that is `chosen`.
    #[inline]
    pub(super) fn rows_where(chosen: impl Fn(usize) -> bool) -> Self {
        Self(array::from_fn(|row| if chosen(row) { !W::ZERO } else { W::ZERO }))
    }

    /// The whole of each column that is `chosen`.
    #[inline]
    pub(super) fn columns_where(chosen: impl Fn(usize) -> bool) -> Self {
        let bit = |column| W::from(u8::from(chosen(column))) << column;
        Self([(0..N).map(bit).fold(W::ZERO, W::bitor); N])
    }

    #[inline]
    pub(super) fn row_counts(self) -> [u8; N] {
        array::from_fn(|row| self.0[row].count())
    }

    #[inline]
    pub(super) fn column_counts(self) -> [u8; N] {
        let mut counts = [0; N];
        for (byte, eight) in counts.as_chunks_mut().0.iter_mut().enumerate() {
            let spread = |&row: &W| SPREAD[usize::from((row >> (8 * byte)).into() as u8)];
            *eight = self.0.iter().map(spread).sum::<u64>().to_le_bytes();
        }
        counts
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.into_iter().fold(W::ZERO, W::bitor) == W::ZERO
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row] >> cell.column & W::from(1) != W::ZERO
    }

    /// The cells, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().enumerate().flat_map(|(row, &word)| {
            std::iter::successors(Some(word), |word| Some(word.without_lowest()))
                .take_while(|&word| word != W::ZERO)
                .map(move |word| Cell::new(row, word.lowest()))
        })
    }

    /// Every cell moved one up.
    #[inline]
    pub(super) fn up(self) -> Self {
        Self(array::from_fn(|row| if row + 1 < N { self.0[row + 1] } else { W::ZERO }))
    }

    #[inline]
    pub(super) fn down(self) -> Self {
        Self(array::from_fn(|row| if row > 0 { self.0[row - 1] } else { W::ZERO }))
    }

    #[inline]
    pub(super) fn left(self) -> Self {
        Self(array::from_fn(|row| self.0[row] >> 1))
    }

    #[inline]
    pub(super) fn right(self) -> Self {
        Self(array::from_fn(|row| self.0[row] << 1))
    }
}

impl<W: Word, const N: usize> BitAnd for Plane<W, N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl<W: Word, const N: usize> BitOr for Plane<W, N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl<W: Word, const N: usize> Not for Plane<W, N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(array::from_fn(|row| !self.0[row]))
    }
}
