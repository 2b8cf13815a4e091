//! Large pictures, and those with several boards.

use gamevision_scenes::degrade;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::tents::{Board, Look, render};
use gamevision_tents::image::{RgbImage, imageops};
use gamevision_tents::{Cell, Puzzle, Reader, read};

use crate::{assert_reads, puzzle_of};

/// Boards of these sides, so many abreast, each in a square of 330 pixels.
fn worksheet(sides: &[usize], abreast: usize) -> (RgbImage, Vec<Puzzle>) {
    let [width, height] = [abreast, sides.len().div_ceil(abreast)].map(|count| 330 * count as u32);
    let (mut page, mut puzzles) =
        (RgbImage::from_pixel(width, height, [255; 3].into()), Vec::new());
    for ((&side, seed), place) in sides.iter().zip(0..).zip(Cell::all(sides.len(), abreast)) {
        let board = Board::planted(side, side, seed);
        let picture = render(&board, &Look { pitch: 32.0, ..Look::printable() }).picture;
        imageops::replace(&mut page, &picture, 330 * place.column as i64, 330 * place.row as i64);
        puzzles.push(puzzle_of(&board));
    }
    (page, puzzles)
}

fn read_all(picture: &RgbImage) -> Vec<Puzzle> {
    let readings = Reader::new().read_all(picture).unwrap();
    readings.iter().map(|reading| reading.puzzle().clone()).collect()
}

#[test]
fn every_board_is_read_in_reading_order() {
    for (sides, abreast) in [(&[7][..], 1), (&[6, 8, 5, 7], 2), (&[8; 12], 3)] {
        let (page, puzzles) = worksheet(sides, abreast);
        assert_eq!(read_all(&page), puzzles, "{sides:?}");
        assert_eq!(read_all(&degrade::slanted(&page, -6.0, 0.1)), puzzles, "{sides:?}, slanted");
    }
}

#[test]
fn the_largest_board_is_read_or_the_first_of_its_equals() {
    let (page, puzzles) = worksheet(&[6, 8, 8, 7], 2);
    assert_eq!(read(&page).unwrap().puzzle(), &puzzles[1]);
}

#[test]
fn a_board_that_is_cut_off_is_left_out() {
    let (page, puzzles) = worksheet(&[8; 4], 2);
    let top = imageops::crop_imm(&page, 0, 0, page.width(), 530).to_image();
    assert_eq!(read_all(&top), puzzles[..2]);
}

#[test]
fn small_cells_are_found_in_a_very_large_picture() {
    let board = Board::planted(8, 8, 0);
    let picture = render(&board, &Look { pitch: 24.0, ..Look::printable() }).picture;
    for (width, height) in [(1080, 20_000), (5000, 4000)] {
        let mut page = RgbImage::from_pixel(width, height, [255; 3].into());
        imageops::replace(&mut page, &picture, 300, i64::from(height) - 1500);
        assert_reads(&page, &board, (width, height));
    }
}

#[test]
fn a_board_with_many_cells_is_read() {
    for side in [63, 70] {
        let board = Board::planted(side, side, 0);
        let picture = render(&board, &Look { pitch: 32.0, ..Look::printable() }).picture;
        assert_eq!(read(&picture).unwrap().puzzle(), &puzzle_of(&board), "{side}");
    }
}

#[test]
fn column_clues_of_one_and_of_two_digits_are_read_side_by_side() {
    for (face, seed) in [Face::Sans, Face::Mono, Face::SansBold].into_iter().cycle().zip(0..6) {
        let board = Board::planted(60, 16, seed);
        let look = Look { pitch: 36.0, face, clue_height: 0.34, ..Look::printable() };
        assert_reads(&render(&board, &look).picture, &board, (face, seed));
    }
}
