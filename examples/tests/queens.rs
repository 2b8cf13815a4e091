//! The Queens example reads and solves its sample, and generated boards.

#![expect(dead_code, reason = "the example has a `main` of its own")]

#[path = "../examples/queens.rs"]
mod example;

use std::collections::HashSet;

use gamevision_core::image::RgbImage;
use gamevision_core::pixels::rgb_view;
use gamevision_scenes::degrade::subsampled;
use gamevision_scenes::queens::{Look, board};

#[test]
fn boards_are_read_and_solved_by_the_rules() {
    // Some boards of `Look::Night` have no thin lines, and so no lattice to find.
    for (look, seed) in [Look::Tiles].into_iter().chain(Look::TUNED).cycle().zip(1000..1016) {
        let board = board(look, 6 + seed as usize % 5, 48.0, seed);
        let regions = example::read(rgb_view(&subsampled(&board.picture, 85)));
        let regions = regions.unwrap_or_else(|error| panic!("{look:?} {seed}: {error}"));
        let queens = example::solve(regions.labels(), Vec::new()).unwrap();
        let held = queens
            .iter()
            .enumerate()
            .map(|(row, column)| board.groups[row * board.columns + column]);
        assert_eq!(held.collect::<HashSet<_>>().len(), board.rows, "{look:?} {seed}");
        assert_eq!(HashSet::<_>::from_iter(&queens).len(), board.rows);
        assert!(queens.array_windows().all(|&[a, b]| a.abs_diff(b) > 1));
    }
}

#[test]
fn the_sample_has_a_board_and_a_blank_picture_has_none() {
    let sample =
        gamevision_core::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/queens.png"));
    assert_eq!(example::read(rgb_view(&sample.unwrap())).unwrap().count(), 8);
    assert!(example::read(rgb_view(&RgbImage::new(60, 40))).is_err());
}
