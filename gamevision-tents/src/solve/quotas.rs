//! How many cells of some set each row and each column must have, and where that leaves no choice.
//!
//! The clues are such quotas, and so are *cuts*. The clues give the number of tents before a
//! boundary between two lines, and the board gives the number of trees. The difference is the number
//! of pairs that cross the boundary forwards, less those that cross it backwards.

use std::array::from_fn;

use super::plane::Plane;
use crate::Puzzle;

/// Stands for a quota that is not known. No line is this long.
const UNKNOWN: u8 = u8::MAX;

pub(super) struct Quotas<const SIDE: usize, const WORDS: usize> {
    /// A number in each row.
    rows: Plane<SIDE, WORDS>,
    known_rows: Plane<SIDE, WORDS>,
    columns: [u8; SIDE],
}

/// The lines in which a quota leaves no choice.
pub(super) struct Tight<const SIDE: usize, const WORDS: usize> {
    /// Those whose certain cells already meet it.
    pub(super) full: Plane<SIDE, WORDS>,
    /// Those that need every possible cell to meet it.
    pub(super) scarce: Plane<SIDE, WORDS>,
}

impl<const SIDE: usize, const WORDS: usize> Quotas<SIDE, WORDS> {
    /// The clues, and the cuts. Returns `None` if either is out of reach.
    ///
    /// The cut after a line counts the pairs that cross forwards, and the trees of the next line that
    /// don't cross backwards. No two of these share a place along the boundary.
    pub(super) fn clues_and_cuts(puzzle: &Puzzle, trees: Plane<SIDE, WORDS>) -> Option<[Self; 2]> {
        let (rows, columns) = (clues(puzzle.row_clues())?, clues(puzzle.column_clues())?);
        let row_counts = trees.row_counts();
        let row_cuts = cuts(&rows[..puzzle.rows()], &from_fn(|row| row_counts.byte(row, 0)))?;
        let column_cuts = cuts(&columns[..puzzle.columns()], &trees.column_counts())?;
        Some([Self::new(rows, columns), Self::new(row_cuts, column_cuts)])
    }

    fn new(rows: [u8; SIDE], columns: [u8; SIDE]) -> Self {
        let unknown = Plane::from_rows([UNKNOWN.into(); SIDE].into_iter());
        let rows = Plane::from_rows(rows.into_iter().map(u128::from));
        Self { rows, known_rows: !rows.rows_at_least(unknown), columns }
    }

    /// Returns `None` if some row has too many `certain` cells, or too few `possible` ones.
    #[inline]
    pub(super) fn tight_rows(
        &self,
        certain: Plane<SIDE, WORDS>,
        possible: Plane<SIDE, WORDS>,
    ) -> Option<Tight<SIDE, WORDS>> {
        let (least, most) = (certain.row_counts(), possible.row_counts());
        let fits = self.rows.rows_at_least(least) & most.rows_at_least(self.rows);
        (self.known_rows & !fits).is_empty().then(|| Tight {
            full: least.rows_at_least(self.rows),
            scarce: self.rows.rows_at_least(most) & self.known_rows,
        })
    }

    #[inline]
    pub(super) fn tight_columns(
        &self,
        certain: Plane<SIDE, WORDS>,
        possible: Plane<SIDE, WORDS>,
    ) -> Option<Tight<SIDE, WORDS>> {
        let (least, quotas, most) =
            (certain.column_counts(), &self.columns, possible.column_counts());
        // Without short circuits, all the columns are compared at once.
        let fits =
            |i: usize| (least[i] <= quotas[i]) & (quotas[i] <= most[i]) | (quotas[i] == UNKNOWN);
        (0..SIDE).fold(true, |all, column| all & fits(column)).then(|| Tight {
            full: Plane::columns_where(|column| least[column] == quotas[column]),
            scarce: Plane::columns_where(|column| most[column] == quotas[column]),
        })
    }
}

/// Returns `None` if a clue is more than a line can hold.
fn clues<const SIDE: usize>(clues: &[Option<usize>]) -> Option<[u8; SIDE]> {
    let mut quotas = [UNKNOWN; SIDE];
    for (quota, clue) in quotas.iter_mut().zip(clues) {
        if let Some(clue) = *clue {
            *quota = (clue <= SIDE).then_some(clue as u8)?;
        }
    }
    Some(quotas)
}

/// The quota of each boundary that has no hidden clue on one of its sides, given the `trees` in
/// each line. Returns `None` if one is out of reach.
fn cuts<const SIDE: usize>(clues: &[u8], trees: &[u8; SIDE]) -> Option<[u8; SIDE]> {
    let mut quotas = [UNKNOWN; SIDE];
    let surplus = |line: usize| i32::from(trees[line]) - i32::from(clues[line]);
    let mut set = |line: usize, crossing: i32| {
        let quota = crossing + trees.get(line + 1).map_or(0, |&trees| i32::from(trees));
        quotas[line] = (0..=SIDE as i32).contains(&quota).then_some(quota as u8)?;
        Some(())
    };
    let visible = |&line: &usize| clues[line] != UNKNOWN;
    let mut crossing = 0;
    for line in (0..clues.len()).take_while(visible) {
        crossing += surplus(line);
        set(line, crossing)?;
    }
    if clues.contains(&UNKNOWN) {
        crossing = 0;
        for line in (0..clues.len()).rev().take_while(visible) {
            crossing -= surplus(line);
            set(line - 1, crossing)?;
        }
    }
    Some(quotas)
}
