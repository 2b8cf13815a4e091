//! Reads one grid as a board: finds its extent and its turn, pairs a line of row clues with one of
//! column clues, and decides each pairing until one leaves no doubt.

use gamevision_core::geometry::Rect;
use gamevision_core::grid::Lattice;
use gamevision_core::image::RgbImage;
use gamevision_core::ocr;
use gamevision_core::statistics::sort_by_number;

use super::cells::{self, Kind};
use super::clues::{Axis, ClueLine, Margins, Side};
use super::decide::decide;
use super::doubts::Assessment;
use super::{Reading, extent, stages};
use crate::{Cell, Doubt, DoubtKind, Puzzle, Result, Stages, Tile};

/// Larger grids are graph paper, or a pattern.
const MAX_SIDE: usize = 64;
/// A grid with more than this part of its cells foreign is some other puzzle.
const MOST_FOREIGN: f32 = 0.2;
/// Pairings that are decided for one grid.
const MOST_PAIRINGS: usize = 3;
/// So many legible clues are no accident.
const FEW: f32 = 2.5;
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

/// A lattice with what its cells look like, and the lines of numbers beside it.
struct Sighting {
    lattice: Lattice,
    kinds: Vec<Kind>,
    lines: [Vec<ClueLine>; 2],
}

/// Reads the board in a grid. `runs_on` says that its lines go on to the picture's edge.
pub(super) fn read(
    picture: &RgbImage,
    margins: &mut Margins,
    grid: &Lattice,
    runs_on: bool,
    stages: &mut Stages,
) -> Result<Finding> {
    if grid.rows().max(grid.columns()) > MAX_SIDE {
        return Ok(Finding::Nothing);
    }
    let Some(sighting) = Sighting::new(picture, margins, grid, true, stages)? else {
        return Ok(Finding::Nothing);
    };
    let frame = Rect::new(0, 0, picture.width(), picture.height());
    let mut best = None;
    for pair in pairings(&sighting.lines) {
        if sighting.decide(pair)?.is_some_and(|board| board.challenge(&mut best)) {
            break;
        }
    }
    Ok(match best {
        Some(board) if !sighting.is_cut_off(&board.reading, frame, runs_on) => {
            Finding::Board(Box::new(board))
        }
        None if !sighting.has_lost_a_side(frame) => Finding::Nothing,
        _ => Finding::CutOff,
    })
}

impl Sighting {
    /// Looks at the part of `grid` that can be a board, if any can.
    fn new(
        picture: &RgbImage,
        margins: &mut Margins,
        grid: &Lattice,
        may_turn: bool,
        stages: &mut Stages,
    ) -> Result<Option<Self>> {
        let mut kinds = cells::classify(picture, grid)?;
        stages.show("kinds", || stages::kinds(picture, grid, &kinds));
        let Some([rows, columns]) = extent::find(&kinds, [grid.rows(), grid.columns()]) else {
            return Ok(None);
        };
        for kind in &mut kinds {
            kind.cells.retain(|cell| rows.contains(&cell.row) && columns.contains(&cell.column));
            let shift = |cell: &Cell| Cell::new(cell.row - rows.start, cell.column - columns.start);
            kind.cells.iter_mut().for_each(|cell| *cell = shift(cell));
        }
        kinds.retain(|kind| !kind.cells.is_empty());
        let foreign: f32 = kinds.iter().map(|kind| kind.foreign() * kind.cells.len() as f32).sum();
        if kinds.len() < 2 || foreign > MOST_FOREIGN * (rows.len() * columns.len()) as f32 {
            return Ok(None);
        }
        let corner = |node: Cell| {
            grid.at((columns.start + node.column) as f32, (rows.start + node.row) as f32)
        };
        let lattice = Lattice::from_fn(rows.len(), columns.len(), corner)?;

        let (mut lines, mut seen) = ([Vec::new(), Vec::new()], Vec::new());
        for (axis, lines) in Axis::BOTH.into_iter().zip(&mut lines) {
            *lines = margins.read(&lattice, axis, &mut seen, stages)?;
            lines.push(ClueLine::hidden(axis, &lattice));
        }
        stages.show("clues", || stages::clues(picture, &seen));
        match ocr::quarter_turns(&seen) {
            quarters @ 1.. if may_turn => {
                Self::new(picture, margins, &grid.turned(quarters), false, stages)
            }
            _ => Ok(Some(Self { lattice, kinds, lines })),
        }
    }

    /// The board with these clues, unless it explains too little to be one.
    fn decide(&self, pair: [&ClueLine; 2]) -> Result<Option<Board>> {
        let clues = pair.map(|line| &line.clues[..]);
        let verdict = decide(&self.kinds, clues)?;
        let assessment = Assessment::new(&verdict, &self.kinds, clues)?;
        let (best, evidence) = (verdict.best(), pair[0].evidence() + pair[1].evidence());
        let shown = evidence / (clues[0].len() + clues[1].len()) as f32;
        let is_half_shown = |line: &ClueLine| 2.0 * line.evidence() >= line.clues.len() as f32;
        // Above 0.9 if it is sure, and below 0.5 if it breaks the rules.
        let likeness = match best.outcome {
            _ if evidence < FEW => return Ok(None),
            Some(_) if assessment.doubts.is_empty() => 0.9 + 0.1 * shown,
            Some(_) if adds_up(&best.puzzle) || pair.iter().all(|line| line.is_shown) => {
                0.5 + 0.4 * shown
            }
            None if pair.into_iter().all(is_half_shown) && nearly_adds_up(&best.puzzle) => {
                0.5 * shown
            }
            _ => return Ok(None),
        };
        let sides = pair.map(|line| line.side.is_after);
        let reading = Reading::new(assessment, self.lattice.clone(), sides, likeness);
        Ok(Some(Board { reading, merit: evidence - best.cost / 2.0 }))
    }

    /// A board is cut off where its lines run out of the picture on a side without clues. If the
    /// picture ends just at a line, only the rules can tell.
    fn is_cut_off(&self, reading: &Reading, frame: Rect, runs_on: bool) -> bool {
        let mut kinds = reading.doubts().iter().map(Doubt::kind);
        let breaks_rules =
            kinds.any(|kind| matches!(kind, DoubtKind::Overridden | DoubtKind::Inconsistent));
        let puzzle = reading.puzzle();
        let sides = Axis::BOTH.into_iter().zip(reading.clues_after);
        sides.zip([puzzle.row_clues(), puzzle.column_clues()]).any(|((axis, is_after), clues)| {
            let is_tight = |is_after, room| !self.has_room(frame, Side { axis, is_after }, room);
            if clues.iter().all(Option::is_none) {
                let [before, after] = [false, true].map(|is_after| is_tight(is_after, CLUE_ROOM));
                return before && after || (before || after) && (runs_on || !adds_up(puzzle));
            }
            let trees = puzzle.cells_with(Tile::Tree).count();
            // One tree short may be a misprint, unless there is no margin at all.
            let is_short = clues.iter().flatten().sum::<usize>() > trees + 1;
            let least_room = if is_short { AT_THE_FRAME } else { NO_MARGIN };
            runs_on && is_tight(!is_after, 1.0) || breaks_rules && is_tight(!is_after, least_room)
        })
    }

    /// Whether one side has plain clues, and the picture ends where the other's would be.
    fn has_lost_a_side(&self, frame: Rect) -> bool {
        let is_plain = |line: &ClueLine| line.evidence() >= FEW.max(line.clues.len() as f32 / 2.0);
        self.lines.iter().zip([Axis::Columns, Axis::Rows]).any(|(seen, axis)| {
            let is_tight = |is_after| !self.has_room(frame, Side { axis, is_after }, CLUE_ROOM);
            seen.iter().any(is_plain) && (is_tight(false) || is_tight(true))
        })
    }

    /// Whether the picture reaches `room` cells past the middle of a side.
    fn has_room(&self, frame: Rect, side: Side, room: f32) -> bool {
        let middle = side.axis.extent(&self.lattice).0 as f32 / 2.0;
        frame.contains(side.area(&self.lattice, [middle, room], [0.0; 2]).corners()[0])
    }
}

/// The best pairings of row and column clues.
fn pairings(lines: &[Vec<ClueLine>; 2]) -> Vec<[&ClueLine; 2]> {
    let mut pairs = Vec::new();
    for rows in &lines[0] {
        pairs.extend(lines[1].iter().map(|columns| [rows, columns]));
    }
    sort_by_number(&mut pairs, |[rows, columns]| -rows.evidence() - columns.evidence());
    // A side is taken for hidden only if no numbers stand there.
    let shows_both = |pair: &[&ClueLine; 2]| pair.iter().all(|line| line.is_shown);
    if pairs.iter().any(shows_both) {
        pairs.retain(shows_both);
    }
    pairs.truncate(MOST_PAIRINGS);
    pairs
}

/// Whether a side shows all its clues, and they add up to the trees.
fn adds_up(puzzle: &Puzzle) -> bool {
    let trees = Some(puzzle.cells_with(Tile::Tree).count());
    [puzzle.row_clues(), puzzle.column_clues()]
        .iter()
        .any(|side| side.iter().copied().sum::<Option<_>>() == trees)
}

/// Whether the clues of either side are within a factor of two of the trees, or may be.
fn nearly_adds_up(puzzle: &Puzzle) -> bool {
    let trees = puzzle.cells_with(Tile::Tree).count();
    [puzzle.row_clues(), puzzle.column_clues()].into_iter().any(|side| {
        let sum: usize = side.iter().flatten().sum();
        trees > 0 && sum <= 2 * trees && (trees <= 2 * sum || side.contains(&None))
    })
}
