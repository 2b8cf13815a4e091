//! Pictures without a whole board are errors.

use gamevision_scenes::tents::{Look, render};
use gamevision_scenes::{others, set, words};
use gamevision_tents::image::{RgbImage, imageops};
use gamevision_tents::{Error, Reader, read};

use crate::unique;

#[test]
fn patterns_and_odd_shapes_are_no_board() {
    let mut rng = fastrand::Rng::with_seed(1);
    let checkered = |side: u32| {
        RgbImage::from_fn(600, 600, |x, y| [((x / side + y / side) % 2 * 255) as u8; 3].into())
    };
    let pictures = [
        RgbImage::new(0, 0),
        RgbImage::new(1, 50_000),
        RgbImage::new(50_000, 1),
        RgbImage::from_fn(500, 500, |_, _| [rng.u8(..), rng.u8(..), rng.u8(..)].into()),
        checkered(1),
        checkered(12),
        checkered(75),
    ];
    let mut reader = Reader::new();
    for (number, picture) in pictures.iter().enumerate() {
        assert!(matches!(reader.read(picture), Err(Error::NoBoard)), "picture {number}");
    }
}

#[test]
fn trees_without_clues_are_no_board() {
    let mut board = unique(6, 6, 0.0);
    board.row_clues.fill(None);
    board.column_clues.fill(None);
    assert!(matches!(read(&render(&board, &Look::phone()).picture), Err(Error::NoBoard)));
}

#[test]
fn word_searches_are_no_board() {
    for seed in 0..12 {
        let scene = words::render(&words::Board::random(8, 8, seed), &words::Look::random(seed));
        let result = read(&scene.picture).map(|reading| reading.puzzle().to_string());
        assert!(matches!(result, Err(Error::NoBoard)), "seed {seed}: {result:?}");
    }
}

#[test]
fn grids_of_numbers_are_no_board() {
    let mines =
        words::Board::new(&["1  1221", "1 12  1", "111 221", "   1 1 ", "1221111", "1  1   "]);
    for backing in [words::Backing::Ruled, words::Backing::Tiles] {
        let scene = words::render(&mines, &words::Look { backing, ..words::Look::printable() });
        assert!(matches!(read(&scene.picture), Err(Error::NoBoard)), "{backing:?}");
    }
}

#[test]
fn other_puzzles_are_no_board() {
    for (kind, seed) in others::Kind::ALL.into_iter().cycle().zip(0..60) {
        let result = read(&others::render(kind, seed)).map(|reading| reading.puzzle().to_string());
        assert!(matches!(result, Err(Error::NoBoard)), "{kind:?} {seed}: {result:?}");
    }
}

#[test]
fn set_cards_are_no_board() {
    for (cards, seed) in [8, 9, 12, 15].into_iter().zip(0..) {
        let picture = set::render(&set::deal(cards, seed), &set::Look::screen(seed)).picture;
        assert!(matches!(read(&picture), Err(Error::NoBoard)), "{cards} cards");
    }
}

#[test]
fn a_board_that_the_frame_cuts_on_any_side_is_an_error() {
    for look in [Look::printable(), Look::phone()] {
        let scene = render(&unique(8, 8, 0.0), &look);
        let (width, height) = scene.picture.dimensions();
        for into_cell in [0.0, 0.25, 0.5] {
            let at = |line: usize| {
                scene.centers[line][line].map(|at| (at + into_cell * scene.pitch) as u32)
            };
            let ([left, top], [right, bottom]) = (at(1), at(5));
            let frames = [
                (0, 0, right, height),
                (0, 0, width, bottom),
                (left, 0, width - left, height),
                (0, top, width, height - top),
            ];
            for frame @ (x, y, width, height) in frames {
                let part = imageops::crop_imm(&scene.picture, x, y, width, height).to_image();
                let result = read(&part)
                    .map(|reading| (reading.doubts().to_vec(), reading.layout().outline()));
                assert!(
                    matches!(result, Err(Error::CutOff)),
                    "{frame:?} of {:?}: {result:?}",
                    look.page
                );
            }
        }
    }
}
