//! Finds a picture's boards, from large letters to small ones.

use gamevision_core::game::sort_for_reading;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{GridLetter, Scan};
use gamevision_core::statistics::sort_by_number;
use gamevision_core::{Stages, pixels};

use super::board::Board;
use super::print::Spot;
use super::rim::{self, Chances};
use super::sight::Survey;
use super::{locate, rows, stages};
use crate::{Error, Result};

/// Letters are seen well once they are so many times as high as the lowest that can be found.
const WELL_SEEN: f32 = 2.0;
/// Boards are read as soon as there are so many such letters.
const ENOUGH_LETTERS: usize = 9;
/// A clear board shows more than this share of its letters.
const CLEAR: f32 = 0.9;
/// Text that is higher than a cell, and hides more letters than this, says that the game is over.
const BANNER: f32 = 3.0;

/// Every board, in reading order. `scan` goes only as far as it must.
pub(super) fn find(
    rgb: ArrayView3<u8>,
    scan: &mut Scan,
    stages: &mut Stages,
) -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    let mut is_tried = false;
    while boards.is_empty() && scan.look_closer()? {
        let (letters, least) = (scan.letters(), WELL_SEEN * scan.least_height());
        let is_plain = |letter: &&GridLetter| letter.chance > 0.9 && letter.height >= least;
        is_tried = letters.iter().filter(is_plain).count() >= ENOUGH_LETTERS;
        if is_tried {
            boards = among(rgb, &letters, stages)?;
        }
    }
    if !is_tried {
        boards = among(rgb, &scan.letters(), stages)?;
    }
    let lines = scan.lines();
    // Letters that stand as close as in words are found better as lines.
    let is_typed = |board: &Board| {
        2 * lines.iter().filter(|line| holds(board, line.center())).count() > board.lattice.rows()
    };
    if boards.iter().all(is_typed) {
        boards.extend(rows::find(rgb, lines.clone())?.into_iter().filter(Board::is_word_search));
    }
    // Beside a better board, a crowded or an unclear one is more likely its list.
    sort_by_number(&mut boards, |board| -board.letters());
    for other in boards.split_off(boards.len().min(1)) {
        let is_apart = !boards.iter().any(|board| holds(board, other.lattice.outline().center()));
        boards.extend((is_apart && !is_typed(&other) && other.likeness() > CLEAR).then_some(other));
    }
    let is_banner = |line: &Quad, board: &Board| {
        let cells = board.lattice.cells().zip(&board.tiles);
        let is_level = |cell| line.way_to(&board.lattice.quad(cell))[1].abs() < 0.75;
        let under = cells.filter(|(cell, _)| is_level(*cell));
        line.height() > board.lattice.pitch()
            && holds(board, line.center())
            && under.map(|(_, tile)| 1.0 - tile.confidence()).sum::<f32>() > BANNER
    };
    boards.retain(|board| !lines.iter().any(|line| is_banner(line, board)));
    sort_for_reading(&mut boards, |board| board.lattice.bounds());
    Ok(boards)
}

/// The word searches that `letters` make.
fn among(rgb: ArrayView3<u8>, letters: &[GridLetter], stages: &mut Stages) -> Result<Vec<Board>> {
    let candidates = locate::candidates(letters);
    stages.show_over("lattices", rgb, |canvas| {
        stages::lattices(canvas, pixels::bounds(&rgb), letters, &candidates);
    });
    let mut boards: Vec<Board> = Vec::new();
    for candidate in candidates {
        let is_taken = |point| boards.iter().any(|board| holds(board, point));
        if candidate.letters.iter().flatten().any(|letter| is_taken(letter.cell.center)) {
            continue;
        }
        let survey = match Survey::new(rgb, candidate) {
            // A pattern that passed for a grid may fold over on itself.
            Err(Error::Core(gamevision_core::Error::Degenerate { .. })) => continue,
            survey => survey?,
        };
        for extent in rim::extents(survey.sights.map(Chances::of).view()) {
            boards.extend(Some(Board::read(rgb, &survey, extent)?).filter(Board::is_word_search));
        }
    }
    Ok(boards)
}

fn holds(board: &Board, point: Point) -> bool {
    board.lattice.outline().contains(point)
}
