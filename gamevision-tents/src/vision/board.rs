//! Reads one grid as a board: pairs a line of row clues with one of column clues, and settles each
//! pairing until one leaves no doubt.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::Rect;
use gamevision_core::grid::{Lattice, RuledLattice};
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::ArrayView2;
use gamevision_core::ocr::GlyphReader;

use super::Reading;
use super::cells::Kinds;
use super::clues::{Axis, Clue, ClueLine, Margins, Side};
use super::doubts::Doubts;
use super::parts::{cropped, used_part, without_clue_cells};
use super::settle::{Verdict, settle};
use crate::{Cell, Doubt, DoubtKind, Outcome, Puzzle, Result, Stages, Tile};

/// Pairings that are settled for one grid, with the clues outside it, and again with them inside.
const MOST_PAIRINGS: usize = 3;
/// The clues of the rows and of the columns differ in height by at most this factor.
const UNLIKE_HEIGHTS: f32 = 1.6;
/// A board that breaks the rules is still a board if this part of each side's clues is legible.
const CONVINCING: f32 = 0.5;
/// The same if the rules hold only after changes, or loosely.
const PLAUSIBLE: f32 = 0.15;
/// The same for clues in the grid's own cells, if anything is in doubt.
const CONVINCING_INSIDE: f32 = 0.35;
/// The same for one side's clues in the grid's own cells, when the other side's are lost.
const PLAIN_INSIDE: f32 = 0.9;
/// So many legible clues are no accident: on the two sides together, and on each of any length.
const FEW: f32 = 2.8;
const MANY: f32 = 4.0;
/// Clues need this much room beside a board, in cells.
const CLUE_ROOM: f32 = 0.7;

/// With less room than this, the grid finder can't tell whether the lines run on.
const AT_THE_FRAME: f32 = 0.3;
/// With less room than this, the picture ends on the board's last line.
const NO_MARGIN: f32 = 0.08;

/// What a grid came to.
pub(super) enum Finding {
    Board(Box<Board>),
    CutOff,
    Nothing,
}

/// One reading of a grid.
pub(super) struct Board {
    pub(super) reading: Reading,
    /// How much it explains, against other readings of the picture.
    merit: f32,
    sides: [Side; 2],
    /// By how much the clues of the rows, and of the columns, exceeded the trees as they were seen.
    shortfalls: [usize; 2],
}

impl Board {
    /// Keeps the better of this and `best`, and says whether that ends the search. A part of a
    /// doubted board may be free of doubt, but explains less.
    pub(super) fn challenge(self, best: &mut Option<Self>) -> bool {
        let is_sure = self.reading.doubts().is_empty();
        let wins = best.as_ref().is_none_or(|best| {
            let center = self.reading.layout().outline().center();
            self.merit > best.merit || is_sure && !best.reading.layout().outline().contains(center)
        });
        if wins {
            *best = Some(self);
        }
        wins && is_sure
    }
}

/// A grid in its picture.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) picture: &'a RgbImage,
    /// The picture in grey, reduced by `reduction`.
    pub(super) gray: ArrayView2<'a, u8>,
    pub(super) reduction: f32,
    pub(super) grid: &'a RuledLattice,
}

impl Candidate<'_> {
    pub(super) fn read(self, glyphs: &mut dyn GlyphReader, stages: &mut Stages) -> Result<Finding> {
        let whole = self.grid.lattice();
        let (mut best, lines) = self.read_part(whole, &[false, true], glyphs, stages)?;
        if best.is_none()
            && let Some(used) = used_part(self.picture, self.grid)?
        {
            best = self.read_part(&used, &[true], glyphs, stages)?.0;
        }
        Ok(match best {
            Some(board) if !self.is_cut_off(&board) => Finding::Board(Box::new(board)),
            None if !self.has_lost_a_side(&lines) => Finding::Nothing,
            _ => Finding::CutOff,
        })
    }

    /// The best board in a part of the grid, and the lines of clues that were found on the way.
    /// `insides` says in turn whether to look for them in the part's own cells.
    fn read_part(
        self,
        part: &Lattice,
        insides: &[bool],
        glyphs: &mut dyn GlyphReader,
        stages: &mut Stages,
    ) -> Result<(Option<Board>, [Vec<ClueLine>; 2])> {
        let reduced = |Cell { row, column }| {
            part.at(column as f32, row as f32).map(|at| (at + 0.5) / self.reduction - 0.5)
        };
        let lattice = &Lattice::from_fn(part.rows(), part.columns(), reduced)?;
        let margins = Margins { gray: self.gray.reborrow(), lattice };
        let (mut best, mut lines) = (None, [Vec::new(), Vec::new()]);
        for &is_inside in insides {
            for (axis, lines) in Axis::BOTH.into_iter().zip(&mut lines) {
                lines.extend(margins.read(axis, is_inside, glyphs, stages)?);
            }
            for pair in pairings(&lines, is_inside) {
                if self
                    .read_with(part, pair, &lines, stages)?
                    .is_some_and(|board| board.challenge(&mut best))
                {
                    return Ok((best, lines));
                }
            }
        }
        Ok((best, lines))
    }

    fn read_with(
        &self,
        part: &Lattice,
        pair: [&ClueLine; 2],
        lines: &[Vec<ClueLine>; 2],
        stages: &mut Stages,
    ) -> Result<Option<Board>> {
        let rows = without_clue_cells(part.rows(), pair[1], &lines[1]);
        let columns = without_clue_cells(part.columns(), pair[0], &lines[0]);
        let Some(lattice) = cropped(part, rows.clone(), columns.clone())? else { return Ok(None) };
        let clues = [&pair[0].clues[rows], &pair[1].clues[columns]];
        let kinds = Kinds::new(self.picture, &lattice, self.grid.gap());
        stages.show("kinds", || self.show_kinds(&lattice, &kinds));
        let Some(verdict) = settle(&kinds, clues)? else { return Ok(None) };
        let doubts: Vec<_> = Doubts::new(&verdict, &kinds, clues).into_list().collect();
        let sides = pair.map(|line| line.side);
        let Some(likeness) = likeness(&verdict, clues, sides, doubts.is_empty()) else {
            return Ok(None);
        };

        let Verdict { best, plainest, .. } = verdict;
        let sum = |side: &[Clue]| side.iter().filter_map(Clue::best).sum::<usize>();
        let shortfalls = clues.map(|side| sum(side).saturating_sub(plainest.trees));
        let mut puzzle = best.puzzle;
        for (cell, tile) in
            kinds.tiles(best.forest, best.outcome.as_ref().and_then(Outcome::solution))
        {
            puzzle.set_tile(cell, tile)?;
        }
        let merit =
            clues.iter().copied().flatten().map(Clue::evidence).sum::<f32>() - best.cost / 2.0;
        let reading =
            Reading::new(puzzle, lattice, sides.map(|side| side.is_after), doubts, likeness);
        Ok(Some(Board { reading, merit, sides, shortfalls }))
    }

    /// A board is cut off where its lines run out of the picture on a side without clues. If the
    /// picture ends just at a line, only the rules can tell.
    fn is_cut_off(&self, Board { reading, sides, shortfalls, .. }: &Board) -> bool {
        let mut kinds = reading.doubts().iter().map(Doubt::kind);
        let breaks_rules =
            kinds.any(|kind| matches!(kind, DoubtKind::Overridden | DoubtKind::Inconsistent));
        sides.iter().zip(shortfalls).any(|(side, &shortfall)| {
            let is_tight = |room| !self.has_room(reading.layout(), side.axis, !side.is_after, room);
            // One tree short may be a misreading, unless there is no margin at all.
            let lacks_trees = shortfall > 1 && is_tight(AT_THE_FRAME) || is_tight(NO_MARGIN);
            self.grid.is_cut_off() && is_tight(1.0) || breaks_rules && lacks_trees
        })
    }

    /// Whether one side has plain clues, and the picture ends where the other's would be.
    fn has_lost_a_side(&self, lines: &[Vec<ClueLine>; 2]) -> bool {
        let is_plain = |line: &ClueLine| {
            let part = if line.side.is_inside { PLAIN_INSIDE } else { CONVINCING };
            line.score() >= (part * line.clues.len() as f32).max(FEW)
        };
        [(0, Axis::Columns), (1, Axis::Rows)].into_iter().any(|(seen, lost)| {
            lines[seen].iter().any(is_plain)
                && [false, true]
                    .into_iter()
                    .any(|is_after| !self.has_room(self.grid.lattice(), lost, is_after, CLUE_ROOM))
        })
    }

    /// Whether the picture reaches `room` cells past the ends of the rows or of the columns.
    fn has_room(&self, lattice: &Lattice, axis: Axis, is_after: bool, room: f32) -> bool {
        let (lines, length) = axis.extent(lattice);
        let [x, y] =
            axis.pair(lines as f32 / 2.0, if is_after { length as f32 + room } else { -room });
        let frame = Rect::new(0, 0, self.picture.width(), self.picture.height());
        frame.contains(lattice.at(x, y))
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

/// How much a reading looks like this game, unless it is too little to call it a board. It is
/// above 0.9 if sure, and below 0.5 if it breaks the rules.
fn likeness(
    verdict: &Verdict,
    clues: [&[Clue]; 2],
    sides: [Side; 2],
    is_sure: bool,
) -> Option<f32> {
    let legible = clues.map(|side| side.iter().map(Clue::evidence).sum::<f32>());
    let parts = [0, 1].map(|axis| legible[axis] / clues[axis].len() as f32);
    let (least, mean) = (parts[0].min(parts[1]), (parts[0] + parts[1]) / 2.0);
    // Any grid of letters has some that pass for digits in its outer cells.
    if sides.iter().any(|side| side.is_inside) && !is_sure && least < CONVINCING_INSIDE {
        return None;
    }
    match verdict.best.outcome {
        Some(_) if is_sure => Some(0.92 + 0.08 * mean.max(0.0)),
        Some(_) if mean >= PLAUSIBLE && legible[0] + legible[1] >= FEW => Some(0.45 + 0.45 * mean),
        None if (least >= CONVINCING || legible[0].min(legible[1]) >= MANY)
            && nearly_adds_up(&verdict.best.puzzle) =>
        {
            Some(0.2 + 0.28 * mean)
        }
        _ => None,
    }
}

/// Whether the clues of either side are within a factor of two of the trees, or may be.
fn nearly_adds_up(puzzle: &Puzzle) -> bool {
    let trees = puzzle.cells_with(Tile::Tree).count();
    [puzzle.row_clues(), puzzle.column_clues()].into_iter().any(|side| {
        let sum: usize = side.iter().flatten().sum();
        sum <= 2 * trees && (trees <= 2 * sum || side.contains(&None))
    })
}
