//! The reader, on pictures that the project draws itself.
#![cfg(feature = "vision")]

mod conditions;
mod covers;
mod doubts;
mod looks;
mod pages;
mod playing;
mod refusals;

use gamevision_scenes::tents::Board;
use gamevision_tents::{Cell, Puzzle, Tile};

/// The puzzle that a board shows, with its marks.
fn puzzle_of(board: &Board) -> Puzzle {
    let tile = |cell: Cell| match board.grid[cell.row][cell.column] {
        'T' => Tile::Tree,
        'A' => Tile::Tent,
        '-' => Tile::Grass,
        _ => Tile::Empty,
    };
    Puzzle::new(board.row_clues.clone(), board.column_clues.clone(), tile).unwrap()
}

/// The first board of this size that has one solution, with this part of its clues hidden.
fn unique(rows: usize, columns: usize, hidden: f32) -> Board {
    let mut boards = (0..).map(|seed| Board::planted(rows, columns, seed).hiding(hidden, seed));
    boards.find(|board| puzzle_of(board).solve().is_unique()).unwrap()
}

/// Checks that a picture is read as `board`, marks and all, without doubt.
#[track_caller]
fn assert_reads(
    picture: &gamevision_tents::image::RgbImage,
    board: &Board,
    case: impl std::fmt::Debug,
) {
    let reading =
        gamevision_tents::read(picture).unwrap_or_else(|error| panic!("{case:?}: {error}"));
    assert_eq!(reading.puzzle().to_string(), puzzle_of(board).to_string(), "{case:?}");
    assert_eq!(reading.doubts(), [], "{case:?}");
    assert!(reading.likeness() > 0.9, "{case:?}");
}
