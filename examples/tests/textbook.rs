//! The textbook examples solve the README's samples.

#![expect(dead_code, reason = "each example has a `main` of its own")]
#![expect(clippy::duplicate_mod, reason = "two of the examples share their glyph reader")]

#[path = "../examples/textbook_set.rs"]
mod set;
#[path = "../examples/textbook_tents.rs"]
mod tents;
#[path = "../examples/textbook_words.rs"]
mod words;

use std::collections::HashSet;

use gamevision_core::image::RgbImage;
use gamevision_core::pixels::rgb_view;

fn sample(name: &str) -> RgbImage {
    gamevision_core::open(format!("{}/../samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn tents_is_read_as_the_library_reads_it() {
    let picture = sample("tents.png");
    let puzzle = tents::read(rgb_view(&picture)).unwrap();
    assert_eq!(&puzzle, gamevision_tents::read(&picture).unwrap().puzzle());
    assert!(puzzle.solve().is_unique());
}

#[test]
fn set_is_read_as_the_library_reads_it() {
    let picture = sample("set.jpg");
    let (puzzle, reading) =
        (set::read(rgb_view(&picture)).unwrap(), gamevision_set::read(&picture).unwrap());
    let cards = |puzzle: &gamevision_set::Puzzle| HashSet::<_>::from_iter(puzzle.cards().to_vec());
    assert_eq!(cards(&puzzle), cards(reading.puzzle()));
    assert_eq!(puzzle.solve().sets().len(), 6);
}

#[test]
fn words_is_read_as_the_library_reads_it() {
    let picture = sample("words.png");
    let puzzle = words::read(rgb_view(&picture)).unwrap();
    assert_eq!(puzzle.to_string(), gamevision_words::read(&picture).unwrap().puzzle().to_string());
    assert_eq!(puzzle.solve().words().len(), 10);
}

#[test]
fn a_blank_picture_has_no_puzzle() {
    let blank = RgbImage::new(60, 40);
    assert!(tents::read(rgb_view(&blank)).is_err());
    assert!(words::read(rgb_view(&blank)).is_err());
    assert!(!set::read(rgb_view(&blank)).is_ok_and(|puzzle| !puzzle.cards().is_empty()));
}
