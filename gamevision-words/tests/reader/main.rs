//! The reader, on pictures that the project draws itself.
#![cfg(feature = "vision")]

mod alphabets;
mod boards;
mod conditions;
mod dice;
mod list;
mod partial;
mod reading;
mod refusals;
mod worth;

use gamevision_scenes::words::Board;
use gamevision_words::image::RgbImage;
use gamevision_words::{Cell, Doubt, Place, Reading};

const BIRDS: [&str; 5] = ["HERON", "FINCH", "SWIFT", "PLOVER", "WREN"];

/// The text of each cell, row by row.
fn tiles(reading: &Reading) -> Vec<Vec<String>> {
    let puzzle = reading.puzzle();
    let tile = |row, column| puzzle.tile(Cell::new(row, column)).unwrap().to_owned();
    (0..puzzle.rows())
        .map(|row| (0..puzzle.columns()).map(|column| tile(row, column)).collect())
        .collect()
}

/// Reads `picture`, which must give the grid of `board`, and no doubt about it.
#[track_caller]
fn assert_reads(picture: &RgbImage, board: &Board, what: impl std::fmt::Debug) -> Reading {
    let reading =
        gamevision_words::read(picture).unwrap_or_else(|error| panic!("{what:?}: {error}"));
    let text = |tiles: &[Vec<String>]| tiles.iter().map(|row| row.join(" ")).collect::<Vec<_>>();
    assert_eq!(text(&tiles(&reading)), text(&board.tiles), "{what:?}");
    let about_the_grid = |doubt: &&Doubt<Place>| !matches!(doubt.place(), Place::Word(_));
    let doubts: Vec<_> =
        reading.doubts().iter().filter(about_the_grid).map(Doubt::message).collect();
    assert_eq!(doubts, [""; 0], "{what:?}");
    reading
}
