//! Reads one grid as a board: decides each pairing of its row and column clues until one is firm.

use gamevision_core::geometry::{Point, Quad};
use gamevision_core::grid::Lattice;
use gamevision_core::pixels;

use super::clues::{ClueLine, Margins};
use super::decide::decide;
use super::doubts::{Assessment, doubt};
use super::frame::Frame;
use super::sighting::Sighting;
use super::{Place, Reading, likeness};
use crate::{Cell, DoubtKind, Error, Result, Stages};

/// A grid to be read.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub(super) lattice: &'a Lattice,
    /// The middle of each cell whose sides are missing.
    pub(super) hidden: &'a [Point],
    /// Whether its lines go on to the picture's edge.
    pub(super) runs_on: bool,
}

/// What a grid came to.
pub(super) enum Finding {
    Board(Box<Board>),
    /// With its merit, as a board has.
    CutOff(f32),
    Nothing,
}

/// One reading of a grid.
pub(super) struct Board {
    pub(super) reading: Reading,
    /// Whether another look would add nothing.
    pub(super) is_firm: bool,
    pub(super) is_solvable: bool,
    /// Whether it names hidden cells.
    pub(super) is_covered: bool,
    /// How much it explains, against other readings of the same place. A part of a doubted board may
    /// be firm, but explains less.
    pub(super) merit: f32,
}

impl Board {
    pub(super) fn outline(&self) -> Quad {
        self.reading.layout().outline()
    }
}

/// Reads the board in a grid, or in its mirror image, which is what a front camera takes.
pub(super) fn read(
    margins: &mut Margins,
    grid: Grid,
    least_confidence: f32,
    stages: &mut Stages,
) -> Result<Finding> {
    let mut read = |lattice| {
        let Some(sighting) = Sighting::new(margins, lattice, grid.hidden, stages)? else {
            return Ok((Finding::Nothing, false));
        };
        let bounds = pixels::bounds(&margins.rgb);
        let frame = Frame { bounds, lattice: &sighting.lattice, runs_on: grid.runs_on };
        let finding = best_pairing(&sighting, frame, least_confidence)?;
        Ok::<_, Error>((finding, likeness::has_trees(&sighting.kinds) && !sighting.is_legible()))
    };
    let (finding, may_be_mirrored) = read(grid.lattice)?;
    let mirror_image = mirrored(grid.lattice)?;
    if may_be_mirrored
        && !matches!(&finding, Finding::Board(board) if board.is_firm)
        && let (Finding::Board(board), _) = read(&mirror_image)?
        && board.is_firm
    {
        return Ok(Finding::Board(board));
    }
    Ok(finding)
}

fn best_pairing(sighting: &Sighting, frame: Frame, least_confidence: f32) -> Result<Finding> {
    let mut best = Finding::Nothing;
    for pair in sighting.pairings() {
        best = match (best, with_clues(sighting, pair, frame, least_confidence)?) {
            (_, Finding::Board(new)) if new.is_firm => return Ok(Finding::Board(new)),
            (Finding::Board(old), Finding::Board(new)) if new.merit > old.merit => {
                Finding::Board(new)
            }
            (Finding::Nothing, new) => new,
            (old, _) => old,
        };
    }
    Ok(best)
}

/// The board with these clues, unless it explains too little to be one.
fn with_clues(
    sighting: &Sighting,
    pair: [&ClueLine; 2],
    frame: Frame,
    least_confidence: f32,
) -> Result<Finding> {
    if !likeness::has_clues(pair) {
        return Ok(Finding::Nothing);
    }
    let clues = pair.map(|line| &line.clues[..]);
    let verdict = decide(&sighting.kinds, clues)?;
    let mut assessment = Assessment::new(&verdict, &sighting.kinds, clues, least_confidence)?;
    if likeness::has_stray_tents(&assessment.puzzle, pair) {
        return Ok(Finding::Nothing);
    }
    let is_cut_off = frame.cuts(&assessment, pair);
    if frame.may_cut() {
        let why = "ends at the edge of the picture and is not square, so it may be cut off";
        assessment.add(doubt(DoubtKind::Uncertain, Place::Board, why));
    }
    let (best, is_firm) = (verdict.best(), assessment.is_firm);
    let merit = likeness::merit(best, &sighting.kinds, pair);
    let board = likeness::of(best, &sighting.kinds, pair, is_firm).map(|likeness| {
        let sides = pair.map(|line| line.side.is_after);
        let reading = Reading::new(assessment, sighting.lattice.clone(), sides, likeness);
        let is_covered = sighting.kinds.iter().any(|kind| kind.is_hidden);
        Board { reading, is_firm, is_solvable: best.outcome.is_some(), is_covered, merit }
    });
    let is_this_game = board.is_some() || likeness::may_be_part(best, &sighting.kinds, pair);
    Ok(match board {
        _ if is_cut_off && is_this_game => Finding::CutOff(merit),
        Some(board) => Finding::Board(Box::new(board)),
        None => Finding::Nothing,
    })
}

/// The same cells, numbered from the right.
fn mirrored(lattice: &Lattice) -> Result<Lattice> {
    let corner = |Cell { row, column }| lattice.at((lattice.columns() - column) as f32, row as f32);
    Ok(Lattice::from_fn(lattice.rows(), lattice.columns(), corner)?)
}
