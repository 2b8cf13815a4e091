//! Reads one grid as a board: pairs a line of row clues with one of column clues, and settles each
//! pairing until one leaves no doubt.

use std::ops::Range;

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::Rect;
use gamevision_core::grid::{Lattice, RuledGrid};
use gamevision_core::image::RgbImage;
use gamevision_core::ocr::GlyphReader;

use super::Reading;
use super::cells::Kinds;
use super::clues::{Axis, Clue, ClueLine, Margins, Side};
use super::doubts::Doubts;
use super::settle::{Verdict, settle};
use crate::{Cell, Outcome, Result, Stages};

/// Pairings that are settled for one grid, with the clues outside it, and again with them inside.
const MOST_PAIRINGS: usize = 3;
/// The clues of the rows and of the columns differ in height by at most this factor.
const UNLIKE_HEIGHTS: f32 = 1.6;
/// A board that breaks the rules is still a board if this part of each side's clues is legible.
const CONVINCING: f32 = 0.5;
/// The same if the rules hold only after changes, or loosely.
const PLAUSIBLE: f32 = 0.15;
/// Clues need this much room beside a board, in cells.
const CLUE_ROOM: f32 = 0.7;

/// What a grid came to.
pub(super) enum Finding {
    /// A board, and its merit against others in the picture.
    Board(Box<Reading>, f32),
    CutOff,
    Nothing,
}

/// A grid in its picture.
pub(super) struct Candidate<'a> {
    pub(super) picture: &'a RgbImage,
    pub(super) grid: &'a RuledGrid,
    pub(super) margins: Margins<'a>,
}

impl Candidate<'_> {
    pub(super) fn read(
        &self,
        glyphs: &mut dyn GlyphReader,
        stages: &mut Stages,
    ) -> Result<Finding> {
        let mut lines: [Vec<ClueLine>; 2] = Default::default();
        let mut best: Option<(Reading, f32, [Side; 2])> = None;
        for is_inside in [false, true] {
            for (axis, lines) in Axis::BOTH.into_iter().zip(&mut lines) {
                lines.extend(self.margins.read(axis, is_inside, glyphs, stages)?);
            }
            for pair in pairings(&lines, is_inside) {
                let Some((reading, merit)) = self.read_with(pair, &lines, stages)? else {
                    continue;
                };
                let (is_sure, sides) = (reading.doubts().is_empty(), pair.map(|line| line.side));
                if is_sure {
                    return Ok(self.unless_cut_off(reading, merit, sides));
                } else if best.as_ref().is_none_or(|best| merit > best.1) {
                    best = Some((reading, merit, sides));
                }
            }
        }
        Ok(match best {
            Some((reading, merit, sides)) => self.unless_cut_off(reading, merit, sides),
            None if self.has_lost_a_side(&lines) => Finding::CutOff,
            None => Finding::Nothing,
        })
    }

    fn read_with(
        &self,
        pair: [&ClueLine; 2],
        lines: &[Vec<ClueLine>; 2],
        stages: &mut Stages,
    ) -> Result<Option<(Reading, f32)>> {
        let whole = self.grid.lattice();
        let rows = without_clue_cells(whole.rows(), pair[1], &lines[1]);
        let columns = without_clue_cells(whole.columns(), pair[0], &lines[0]);
        if rows.len().min(columns.len()) < 3 {
            return Ok(None);
        }
        let corner = |cell: Cell| {
            whole.at((columns.start + cell.column) as f32, (rows.start + cell.row) as f32)
        };
        let lattice = Lattice::from_fn(rows.len(), columns.len(), corner)?;
        let clues = [&pair[0].clues[rows], &pair[1].clues[columns]];
        let kinds = Kinds::new(self.picture, &lattice, self.grid.gap());
        stages.show("kinds", || self.show_kinds(&lattice, &kinds));
        let Some(verdict) = settle(&kinds, clues)? else { return Ok(None) };
        let doubts: Vec<_> = Doubts::new(&verdict, &kinds, clues).into_list().collect();
        let Some(likeness) = likeness(&verdict, clues, doubts.is_empty()) else { return Ok(None) };

        let Verdict { best, .. } = verdict;
        let mut puzzle = best.puzzle;
        for (cell, tile) in
            kinds.tiles(best.forest, best.outcome.as_ref().and_then(Outcome::solution))
        {
            puzzle.set_tile(cell, tile)?;
        }
        let merit =
            clues.iter().copied().flatten().map(Clue::evidence).sum::<f32>() - best.cost / 2.0;
        let after = pair.map(|line| line.side.is_after);
        Ok(Some((Reading::new(puzzle, lattice, after, doubts, likeness), merit)))
    }

    /// A board is cut off where its lines run out of the picture on a side without clues. If the
    /// picture ends just at a line, only the rules can tell.
    fn unless_cut_off(&self, reading: Reading, merit: f32, sides: [Side; 2]) -> Finding {
        let is_tight =
            |room| sides.iter().any(|side| !self.has_room(side.axis, !side.is_after, room));
        let puzzle = reading.puzzle();
        let trees = puzzle.cells_with(crate::Tile::Tree).count();
        let sums = [puzzle.row_clues(), puzzle.column_clues()]
            .map(|side| side.iter().flatten().sum::<usize>());
        let lacks_trees = sums.iter().any(|&sum| sum > trees);
        let is_mended =
            reading.doubts().iter().any(|doubt| doubt.kind() == crate::DoubtKind::Overridden);
        if self.grid.is_cut_off() && is_tight(1.0) || (lacks_trees || is_mended) && is_tight(0.15) {
            Finding::CutOff
        } else {
            Finding::Board(Box::new(reading), merit)
        }
    }

    /// Whether one side has plain clues, and the picture ends where the other's would be.
    fn has_lost_a_side(&self, lines: &[Vec<ClueLine>; 2]) -> bool {
        let is_plain =
            |line: &ClueLine| line.score() >= (CONVINCING * line.clues.len() as f32).max(2.5);
        [(0, Axis::Columns), (1, Axis::Rows)].into_iter().any(|(seen, lost)| {
            lines[seen].iter().any(is_plain)
                && [false, true]
                    .into_iter()
                    .any(|is_after| !self.has_room(lost, is_after, CLUE_ROOM))
        })
    }

    /// Whether the picture reaches `room` cells past the ends of the rows or of the columns.
    fn has_room(&self, axis: Axis, is_after: bool, room: f32) -> bool {
        let (lines, length) = axis.extent(self.grid.lattice());
        let [x, y] =
            axis.pair(lines as f32 / 2.0, if is_after { length as f32 + room } else { -room });
        let frame = Rect::new(0, 0, self.picture.width(), self.picture.height());
        frame.contains(self.grid.lattice().at(x, y))
    }

    fn show_kinds(&self, lattice: &Lattice, kinds: &Kinds) -> RgbImage {
        let mut picture = self.picture.clone();
        let mut canvas = Canvas::new(&mut picture);
        for (cell, number) in kinds.numbered() {
            let at = lattice.quad(cell).at(0.25, 0.25);
            canvas.label(&number.to_string(), at, 0.2 * lattice.pitch(), Color::distinct(number));
        }
        picture
    }
}

/// The best pairings of row and column clues, of those that have a line inside the grid or haven't.
fn pairings(lines: &[Vec<ClueLine>; 2], any_inside: bool) -> Vec<[&ClueLine; 2]> {
    let all = lines[0].iter().flat_map(|rows| lines[1].iter().map(move |columns| [rows, columns]));
    let mut pairs: Vec<_> = all
        .filter(|[a, b]| (a.side.is_inside || b.side.is_inside) == any_inside)
        .filter(|[a, b]| a.height.max(b.height) <= UNLIKE_HEIGHTS * a.height.min(b.height))
        .collect();
    let score = |[rows, columns]: &[&ClueLine; 2]| rows.score() + columns.score();
    pairs.sort_by(|a, b| score(b).total_cmp(&score(a)));
    pairs.truncate(MOST_PAIRINGS);
    pairs
}

/// Which of `count` rows or columns are left when those that hold `chosen`, or a repeat of it
/// among `others`, are taken off.
fn without_clue_cells(count: usize, chosen: &ClueLine, others: &[ClueLine]) -> Range<usize> {
    let repeats = |other: &ClueLine| {
        let same = chosen.clues.iter().zip(&other.clues).filter(|(a, b)| a.best() == b.best());
        other.side.is_inside
            && 4 * same.count() >= 3 * chosen.clues.len()
            && 2.0 * other.score() > chosen.score()
    };
    let holds = |is_after| {
        usize::from(others.iter().any(|other| other.side.is_after == is_after && repeats(other)))
    };
    holds(false)..count - holds(true)
}

/// How much a reading looks like this game, unless it is too little to call it a board.
fn likeness(verdict: &Verdict, clues: [&[Clue]; 2], is_sure: bool) -> Option<f32> {
    let legible = clues.map(|side| side.iter().map(Clue::evidence).sum::<f32>());
    let parts = [0, 1].map(|axis| legible[axis] / clues[axis].len() as f32);
    let (least, mean) = (parts[0].min(parts[1]), (parts[0] + parts[1]) / 2.0);
    match verdict.best.outcome {
        Some(_) if is_sure => Some(0.92 + 0.08 * mean.max(0.0)),
        Some(_) if mean >= PLAUSIBLE && legible[0] + legible[1] >= 3.0 => Some(0.45 + 0.45 * mean),
        None if least >= CONVINCING || legible[0].min(legible[1]) >= 4.0 => Some(0.3 + 0.4 * mean),
        _ => None,
    }
}
