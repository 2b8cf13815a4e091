//! Goes through the grids of a picture, and keeps the best reading of each place.
//!
//! A board that is firm, or plainly cut off, settles its place. Any other grid is read again as if something lay over it, and the
//! search goes on there, since the next lattice may fit better.

use gamevision_core::filter;
use gamevision_core::game::sort_for_reading;
use gamevision_core::geometry::Quad;
use gamevision_core::grid::{self, CoveredLattice, RuledLattices};
use gamevision_core::ndarray::{Array2, ArrayView2};

use super::Reading;
use super::board::{self, Board, Finding, Grid};
use super::clues::Margins;
use crate::{Error, Puzzle, Result, Stages};

/// The search ends after so many grids in a row have shown no new board.
const MOST_MISSES: usize = 8;
/// A board is as good as the largest if it has this part of its area.
const NEAR_EQUAL: f32 = 0.8;
/// Shading changes little over so many pixels.
const SOFT: usize = 9;

/// Which boards of a picture are asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    Largest,
}

/// The boards that are wanted, in reading order. There is at least one.
pub(super) fn boards(
    margins: &mut Margins,
    wanted: Wanted,
    least_confidence: f32,
    stages: &mut Stages,
) -> Result<Vec<Reading>> {
    let gray = margins.gray;
    let mut search = Search { least_confidence, boards: Vec::new(), cut_off: Vec::new() };
    search.ruled(margins, grid::find_ruled(gray), stages)?;
    if !search.boards.iter().any(|board| board.is_firm)
        && let Some(lattice) = &grid::find_straight(gray, stages)?
    {
        search.read(margins, Grid { lattice, hidden: &[], runs_on: false }, stages)?;
    }
    let has_found = !search.cut_off.is_empty() || !search.boards.is_empty();
    if has_found && !search.boards.iter().any(|board| board.is_firm || is_borne_out(board)) {
        let known = search.cut_off.len();
        search.ruled(margins, grid::find_ruled(without_shading(gray)?.view()), stages)?;
        // This look may only add boards.
        search.cut_off.truncate(known);
    }
    let Search { mut boards, cut_off, .. } = search;
    // A part of a board that is cut off may pass for a doubtful board. But a whole one may have passed
    // for cut off, with lines that aren't its own, or before its hidden cells were known.
    boards.retain(|board| {
        let may_be_whole = board.is_covered || is_borne_out(board);
        let mut cuts = cut_off.iter().filter(|(cut, _)| overlap(cut, &board.outline()));
        board.is_firm || cuts.all(|&(_, merit)| may_be_whole && board.merit > merit)
    });
    if boards.is_empty() {
        return Err(if cut_off.is_empty() { Error::NoBoard } else { Error::CutOff });
    }
    sort_for_reading(&mut boards, |board| board.outline().bounds());
    if wanted == Wanted::Largest {
        let largest = boards.iter().fold(0.0, |most, board| board.outline().area().max(most));
        boards.retain(|board| board.outline().area() >= NEAR_EQUAL * largest);
        boards.truncate(1);
    }
    Ok(boards.into_iter().map(|board| board.reading).collect())
}

/// The picture's edges on an even grey. The soft bands of a screen's flicker pass for lines that run on.
fn without_shading(gray: ArrayView2<'_, u8>) -> Result<Array2<u8>> {
    let mut detail = filter::box_blur(gray, SOFT, SOFT)?;
    detail.zip_mut_with(&gray, |mean, &own| {
        *mean = (128 + i16::from(own) - i16::from(*mean)).clamp(0, 255) as u8;
    });
    Ok(detail)
}

/// What has been found so far.
struct Search {
    least_confidence: f32,
    /// No two overlap.
    boards: Vec<Board>,
    /// Each with its merit.
    cut_off: Vec<(Quad, f32)>,
}

impl Search {
    fn ruled(
        &mut self,
        margins: &mut Margins,
        mut grids: RuledLattices,
        stages: &mut Stages,
    ) -> Result<()> {
        let mut misses = 0;
        while misses < MOST_MISSES {
            // Coarser scales cost much, and seldom add to a picture with just one firm board.
            let is_plain = self.boards.iter().filter(|board| board.is_firm).count() == 1;
            let Some(grid) = (if is_plain { grids.next_alike() } else { grids.next() }) else {
                break;
            };
            let (known, runs_on) = (self.boards.len(), grid.is_cut_off());
            let plain = Grid { lattice: grid.lattice(), hidden: &[], runs_on };
            if let Some(settled) = self.read(margins, plain, stages)? {
                grids.skip_over(settled);
            } else if let Some(covered) = grids.behind_covers().filter(is_one_board) {
                let lattice = covered.lattice();
                let hidden = Vec::from_iter(covered.hidden().iter().map(|&at| lattice.center(at)));
                self.read(margins, Grid { lattice, hidden: &hidden, runs_on }, stages)?;
            }
            // Another lattice would fit no better than one that the rules bear out.
            if let Some(board) = self.boards.get(known).filter(|board| is_borne_out(board)) {
                grids.skip_over(board.outline());
            }
            misses = if self.boards.len() > known { 0 } else { misses + 1 };
        }
        Ok(())
    }

    /// Reads a grid, and gives the outline of the place that this settles.
    fn read(
        &mut self,
        margins: &mut Margins,
        grid: Grid,
        stages: &mut Stages,
    ) -> Result<Option<Quad>> {
        if grid.lattice.rows().max(grid.lattice.columns()) > Puzzle::MAX_SIDE {
            return Ok(None);
        }
        match board::read(margins, grid, self.least_confidence, stages) {
            Ok(Finding::Board(board)) => return Ok(self.challenge(*board)),
            Ok(Finding::CutOff(merit)) => {
                self.cut_off.push((grid.lattice.outline(), merit));
                // A grid that is not square may be a piece, whose board goes on behind a cover.
                let is_plain = grid.runs_on || grid.lattice.rows() == grid.lattice.columns();
                return Ok(is_plain.then(|| grid.lattice.outline()));
            }
            // A pattern that passed for a grid may fold over on itself.
            Ok(Finding::Nothing) | Err(Error::Core(gamevision_core::Error::Degenerate { .. })) => {}
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    /// Keeps a board if it explains more than those that it overlaps. One that names hidden cells
    /// need only explain as much.
    fn challenge(&mut self, board: Board) -> Option<Quad> {
        let (outline, is_firm) = (board.outline(), board.is_firm);
        let is_rival = |other: &Board| overlap(&outline, &other.outline());
        let merit = board.merit + if board.is_covered { 0.5 } else { 0.0 };
        if self
            .boards
            .iter()
            .any(|other| is_rival(other) && (other.is_firm || other.merit >= merit))
        {
            return None;
        }
        self.boards.retain(|other| !is_rival(other));
        self.boards.push(Board { merit, ..board });
        is_firm.then_some(outline)
    }
}

/// Two boards side by side, with their lines in step, look like one under a strip.
fn is_one_board(covered: &CoveredLattice) -> bool {
    let (rows, columns) = (covered.lattice().rows(), covered.lattice().columns());
    rows.max(columns) < 2 * rows.min(columns)
}

/// Whether a board in doubt is square, and has a solution.
fn is_borne_out(board: &Board) -> bool {
    let layout = board.reading.layout();
    !board.is_firm && board.is_solvable && layout.rows() == layout.columns()
}

fn overlap(one: &Quad, other: &Quad) -> bool {
    one.contains(other.center()) || other.contains(one.center())
}
