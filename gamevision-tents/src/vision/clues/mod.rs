//! Finds and reads the clues along a board's sides.
//!
//! Clues are told from other marks by standing in a line, one to a row or column, at one size. Such
//! lines are found by shape alone (`bands`). Then each of their places is read (`clue`), so that a dim
//! clue is looked for just where the plain ones say it would be.

mod bands;
mod clue;
mod side;

use gamevision_core::Stages;
use gamevision_core::grid::Lattice;
use gamevision_core::ndarray::ArrayView2;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{CellGuess, GlyphReader};
use gamevision_core::statistics::sort_by_number;

pub(super) use self::clue::Clue;
use self::clue::NumberReader;
pub(super) use self::side::{Axis, Side};
use crate::{Cell, Result};

/// A clue is read in a square of so many times its height.
const WINDOW: f32 = 2.1;
/// Two digits lie within so many heights of the middle of either.
const SLOT: f32 = 1.6;
/// The board's border, which would be read as a 1, reaches out by this part of a cell.
const BORDER: f32 = 0.12;
/// A band is read only if one of this many of its marks is a number.
const SAMPLE: usize = 3;
/// A band is not read once another has proved this good, against the best that it could be.
const GOOD_ENOUGH: f32 = 0.8;

/// The clues along one side, one for each row or column.
#[derive(Debug)]
pub(super) struct ClueLine {
    pub(super) side: Side,
    pub(super) clues: Vec<Clue>,
    /// Whether any clue was found there.
    pub(super) is_shown: bool,
}

impl ClueLine {
    /// The clues that were found along a side.
    pub(super) fn new(side: Side, mut clues: Vec<Clue>) -> Self {
        let missing: f32 = clues.iter().map(|clue| 1.0 - clue.legibility()).sum();
        let count = clues.len() as f32;
        for clue in &mut clues {
            // The other places tell how likely this one is to have no clue.
            clue.spread_garbled((missing - (1.0 - clue.legibility()) + 0.5) / count);
        }
        Self { side, clues, is_shown: true }
    }

    /// A side that shows no clue.
    pub(super) fn hidden(axis: Axis, lattice: &Lattice) -> Self {
        let clues = vec![Clue::hidden(); axis.extent(lattice).0];
        Self { side: Side { axis, is_after: false }, clues, is_shown: false }
    }

    /// Clear clues before the rows and before the columns, a digit each.
    #[cfg(test)]
    pub(super) fn fakes([rows, columns]: [&str; 2]) -> [Self; 2] {
        [(Axis::Rows, rows), (Axis::Columns, columns)].map(|(axis, digits)| {
            let clue = |digit: u8| Clue::new(&b"012345".map(|own| f32::from(own == digit)), 0.0);
            Self::new(Side { axis, is_after: false }, digits.bytes().map(clue).collect())
        })
    }

    /// How many of its places hold a number that could be a clue, less those with other marks.
    pub(super) fn evidence(&self) -> f32 {
        self.clues.iter().map(Clue::evidence).sum()
    }

    /// Whether at least half of its places hold a number.
    pub(super) fn is_plain(&self) -> bool {
        2.0 * self.evidence() >= self.clues.len() as f32
    }

    /// Whether it starts by counting up, as the numbers of the rows do and their clues can't.
    fn counts_up(&self) -> bool {
        let follows = |[a, b]: &[Clue; 2]| a.best().is_some_and(|a| b.best() == Some(a + 1));
        self.clues.array_windows().take(4).filter(|pair| follows(pair)).count() == 4
    }
}

/// Reads the margins of lattices in one picture.
pub(super) struct Margins<'a, 'r> {
    pub(super) rgb: ArrayView3<'a, u8>,
    pub(super) gray: ArrayView2<'a, u8>,
    pub(super) glyphs: Option<&'a mut (dyn GlyphReader + 'r)>,
}

impl Margins<'_, '_> {
    /// The lines of numbers that could be the clues of `axis`, the best first. All that is read on the
    /// way is added to `seen`, which tells which way is up. What lies over the `covered` cells may reach
    /// on over their clues.
    pub(super) fn read(
        &mut self,
        lattice: &Lattice,
        axis: Axis,
        covered: &[Cell],
        seen: &mut Vec<CellGuess>,
        stages: &mut Stages,
    ) -> Result<Vec<ClueLine>> {
        let (count, length) = axis.extent(lattice);
        // Tents don't touch, so at most every other cell holds one.
        let most = length.div_ceil(2);
        let mut reader = NumberReader { rgb: self.rgb, glyphs: self.glyphs.as_deref_mut(), most };
        let mut lines: Vec<ClueLine> = Vec::new();
        let is_beaten = |lines: &[ClueLine], marks: usize| {
            lines.iter().any(|line| line.evidence() >= GOOD_ENOUGH * marks as f32)
        };
        for side in [false, true].map(|is_after| Side { axis, is_after }) {
            if is_beaten(&lines, count) {
                break;
            }
            for band in bands::find(self.gray, lattice, side, stages)? {
                if is_beaten(&lines, band.lines.len()) {
                    continue;
                }
                let (out, height) = (band.usual.at[1], band.usual.height);
                let mut read = |line: usize| {
                    let (along, size) = (line as f32 + band.along(line), WINDOW * height);
                    // Two digits have the width of their column, or else the room beside their row.
                    let (near, far) = ((out - SLOT * height).max(BORDER), out + SLOT * height);
                    let slot = match axis {
                        Axis::Rows => side.area(
                            lattice,
                            [along, near.midpoint(far)],
                            [far - near, size.min(1.0)],
                        ),
                        Axis::Columns => side.area(lattice, [along, out], [1.0, size]),
                    };
                    reader.read(&side.area(lattice, [along, out], [size; 2]), &slot)
                };
                let mut clues = vec![None; count];
                for &line in band.lines.iter().step_by(band.lines.len().div_ceil(SAMPLE)) {
                    let (clue, guess) = read(line)?;
                    clues[line] = Some(clue);
                    seen.push(guess);
                }
                if !clues.iter().flatten().any(|clue| clue.evidence() > 0.5) {
                    continue;
                }
                for (line, clue) in clues.iter_mut().enumerate().filter(|place| place.1.is_none()) {
                    let (own, guess) = read(line)?;
                    *clue = Some(own);
                    seen.push(guess);
                }
                let mut clues = Vec::from_iter(clues.into_iter().flatten());
                for (line, clue) in clues.iter_mut().enumerate() {
                    if band.lines.contains(&line) || covered.contains(&side.cell(lattice, line)) {
                        clue.rule_out_a_blank();
                    }
                }
                let line = ClueLine::new(side, clues);
                lines.extend((line.evidence() > 0.5 && !line.counts_up()).then_some(line));
            }
        }
        sort_by_number(&mut lines, |line| -line.evidence());
        Ok(lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_of_the_rows_are_no_clues() {
        let lines = ClueLine::fakes(["012345", "012301"]);
        assert_eq!(lines.map(|line| line.counts_up()), [true, false]);
    }

    #[test]
    fn a_smudge_is_a_number_among_numbers_and_none_among_blanks() {
        let smudge_among = |others: Clue| {
            let mut clues = vec![others; 8];
            clues[0] = Clue::new(&[0.0; 3], 0.0);
            ClueLine::new(Side { axis: Axis::Rows, is_after: false }, clues).clues[0].best()
        };
        assert!(smudge_among(Clue::new(&[0.0, 1.0, 0.0], 0.0)).is_some());
        assert!(smudge_among(Clue::new(&[0.0; 3], 1.0)).is_none());
    }
}
