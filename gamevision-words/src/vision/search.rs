//! Finds the board: the lattice whose cells hold most letters.
//!
//! The picture is seen at the size that suits most boards, and then, only while no board is clear,
//! finer, coarser and in other tones.

use gamevision_core::grid::Lattice;
use gamevision_core::{Cell, Stages, pixels};

use super::board::Board;
use super::classify::TileReader;
use super::extent::{self, Extent};
use super::locate::{self, Candidate};
use super::source::Source;
use super::verdict;
use crate::{Error, Result};

/// A board with letters in this share of its cells needs no further search.
const CLEAR_SHARE: f32 = 0.9;

/// The board with the most letters, if the picture shows any.
pub(super) fn find(source: &Source, stages: &mut Stages) -> Result<Option<Board>> {
    let mut best: Option<Board> = None;
    let mut tried: Vec<Candidate> = Vec::new();
    for view in locate::views(source) {
        for candidate in locate::find(source, view, stages)? {
            let cells = candidate.lattice.cells().count();
            let may_beat = |best: &Board| {
                cells > best.tiles.len() || !is_clear(best) && 3 * cells > best.tiles.len()
            };
            if best.as_ref().is_none_or(may_beat)
                && !tried.iter().any(|other| other.repeats(&candidate))
            {
                let board = match read(source, &candidate) {
                    // A pattern that passed for a grid may fold over on itself.
                    Err(Error::Core(gamevision_core::Error::Degenerate { .. })) => None,
                    board => board?.filter(verdict::is_word_search),
                };
                best = board.into_iter().chain(best).max_by(|a, b| merit(a).total_cmp(&merit(b)));
                tried.push(candidate);
            }
        }
        if best.as_ref().is_some_and(is_clear) {
            break;
        }
    }
    Ok(best.filter(|board| !verdict::is_covered(board)))
}

/// The letters on and around a candidate, if it holds any.
fn read(source: &Source, candidate: &Candidate) -> Result<Option<Board>> {
    let Some(reader) = TileReader::new(pixels::rgb_view(source.picture()), candidate)? else {
        return Ok(None);
    };
    let size = [reader.lattice.rows(), reader.lattice.columns()];
    let Some(Extent { spans: [rows, columns], tiles, open_sides }) =
        extent::decide(size, &|site| reader.read(site))?
    else {
        return Ok(None);
    };
    let corner = |node: Cell| {
        reader.at(columns.start as f32 + node.column as f32, rows.start as f32 + node.row as f32)
    };
    let lattice = Lattice::from_fn(rows.len(), columns.len(), corner)?;
    Ok(Some(Board { lattice, alphabet: reader.alphabet, tiles, open_sides }))
}

/// How many of its letters are expected to be right, less a little for each gap.
fn merit(board: &Board) -> f32 {
    let gaps = places(board) - board.inked();
    board.tiles.iter().map(|tile| tile.guess.confidence()).sum::<f32>() - gaps as f32 / 4.0
}

fn is_clear(board: &Board) -> bool {
    board.open_sides.is_empty() && board.letters() >= CLEAR_SHARE * places(board) as f32
}

/// How many of its cells should hold a letter.
fn places(board: &Board) -> usize {
    if board.is_shaped() { board.inked() } else { board.tiles.len() }
}
