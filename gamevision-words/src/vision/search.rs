//! Finds the boards: in each part of the picture, the lattice whose cells hold most letters.
//!
//! The picture is seen at the size that suits most boards, and then, only while no board is clear,
//! finer, coarser and in other tones.

use gamevision_core::geometry::Rect;
use gamevision_core::grid::Lattice;
use gamevision_core::{Cell, Stages, pixels};

use super::board::Board;
use super::classify::TileReader;
use super::extent::{self, Extent};
use super::locate::{self, Candidate};
use super::source::Source;
use super::{rows, seam, verdict};
use crate::{Error, Result};

/// A board with letters in this share of its cells needs no further search.
const CLEAR_SHARE: f32 = 0.9;
/// Beside a clear board, a lattice of fewer cells is taken for a scrap of its list or its buttons.
const LEAST_BESIDE: usize = 12;

/// Every board, in reading order.
pub(super) fn find(source: &Source, stages: &mut Stages) -> Result<Vec<Board>> {
    let (mut boards, mut tried) = (Vec::<Board>::new(), Vec::<Candidate>::new());
    for view in locate::views(source) {
        for candidate in locate::find(source, view, stages)? {
            let cells = candidate.lattice.cells().count();
            let may_beat = |rival: &Board| {
                cells > rival.tiles.len() || !is_clear(rival) && 3 * cells > rival.tiles.len()
            };
            let mut rivals = boards.iter().filter(|b| overlap(&b.lattice, &candidate.lattice));
            let is_scrap = cells < LEAST_BESIDE && boards.iter().any(is_clear);
            if !is_scrap
                && rivals.all(may_beat)
                && !tried.iter().any(|other| other.repeats(&candidate))
            {
                match read(source, &candidate) {
                    Ok(Some(board)) if verdict::is_word_search(&board) => enter(board, &mut boards),
                    // A pattern that passed for a grid may fold over on itself.
                    Ok(_) | Err(Error::Core(gamevision_core::Error::Degenerate { .. })) => {}
                    Err(error) => return Err(error),
                }
                tried.push(candidate);
            }
        }
        if likeliest(&boards).is_some_and(is_clear) {
            break;
        }
    }
    if !likeliest(&boards).is_some_and(is_clear) {
        let blocks = rows::find(pixels::rgb_view(source.picture()))?
            .into_iter()
            .filter(verdict::is_word_search);
        blocks.for_each(|board| enter(board, &mut boards));
    }
    // Beside a better board, an unclear or crowded one is more likely its list, or a keyboard.
    let Some(best) = likeliest(&boards) else { return Ok(boards) };
    let (most, is_crowded) = (merit(best), best.is_crowded());
    boards.retain(|board| {
        merit(board) >= most || is_full(board) && (is_crowded || !board.is_crowded())
    });
    boards.retain(|board| !verdict::is_covered(board) && !verdict::is_crossword(board));
    let parts = boards.into_iter().map(seam::split).collect::<Result<Vec<_>>>()?;
    Ok(in_reading_order(parts.into_iter().flatten().collect()))
}

/// The letters on and around a candidate, if it holds any.
fn read(source: &Source, candidate: &Candidate) -> Result<Option<Board>> {
    let Some(reader) = TileReader::new(pixels::rgb_view(source.picture()), candidate)? else {
        return Ok(None);
    };
    let windows = &reader.windows;
    let size = [windows.lattice.rows(), windows.lattice.columns()];
    let Some(Extent { spans: [rows, columns], tiles, open_sides }) =
        extent::decide(size, &|site| reader.read(site))?
    else {
        return Ok(None);
    };
    let corner = |node: Cell| {
        windows.at(columns.start as f32 + node.column as f32, rows.start as f32 + node.row as f32)
    };
    let lattice = Lattice::from_fn(rows.len(), columns.len(), corner)?;
    Ok(Some(Board { open_sides, is_shaken: reader.is_shaken, ..Board::new(lattice, tiles) }))
}

/// Adds a board in place of those that it overlaps, if it is better than they are.
fn enter(mut board: Board, boards: &mut Vec<Board>) {
    let (own, lattice) = (merit(&board), board.lattice.clone());
    let is_rival = |other: &Board| overlap(&other.lattice, &lattice);
    if boards.iter().filter(|other| is_rival(other)).all(|rival| merit(rival) < own) {
        for rival in boards.extract_if(.., |other| is_rival(other)) {
            // A better look at the same cells says nothing of what lies beyond them.
            if rival.tiles.len() == board.tiles.len() && board.open_sides.is_empty() {
                board.open_sides = rival.open_sides;
            }
        }
        boards.push(board);
    }
}

fn overlap(a: &Lattice, b: &Lattice) -> bool {
    let holds = |outer: &Lattice, inner: &Lattice| {
        let outline = outer.outline();
        inner.cells().any(|cell| outline.contains(inner.center(cell)))
    };
    !a.bounds().intersection(b.bounds()).is_empty() && (holds(a, b) || holds(b, a))
}

fn likeliest(boards: &[Board]) -> Option<&Board> {
    boards.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))
}

/// How many of its letters are expected to be right, less a little for each gap.
pub(super) fn merit(board: &Board) -> f32 {
    let gaps = places(board) - board.inked();
    board.tiles.iter().map(|tile| tile.guess.confidence()).sum::<f32>() - gaps as f32 / 4.0
}

fn is_clear(board: &Board) -> bool {
    board.open_sides.is_empty() && is_full(board)
}

fn is_full(board: &Board) -> bool {
    board.letters() >= CLEAR_SHARE * places(board) as f32
}

/// How many of its cells should hold a letter.
fn places(board: &Board) -> usize {
    if board.is_shaped() { board.inked() } else { board.tiles.len() }
}

/// Band by band from the top, and in each band from the left.
fn in_reading_order(mut boards: Vec<Board>) -> Vec<Board> {
    boards.sort_by_key(|board| board.lattice.bounds().y());
    let is_level = |a: Rect, b: Rect| b.center().y < a.bottom() as f32;
    for band in boards.chunk_by_mut(|a, b| is_level(a.lattice.bounds(), b.lattice.bounds())) {
        band.sort_by_key(|board| board.lattice.bounds().x());
    }
    boards
}
