//! Tests of the cell reader on drawn cells.

use fastrand::Rng;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{self, Color, Sheet};
use gamevision_scenes::wear;
use image::{RgbImage, imageops};
use ndarray::Axis;

use super::*;
use crate::geometry::{Point, Rect};
use crate::ocr::{Classifier, DIGITS, Glyph, GlyphReader, UPPERCASE, read_lines};
use crate::{Cell, pixels};

const PITCH: f32 = 48.0;

/// One ruled cell, which fills the picture.
fn cell(text: &str, [paper, ink]: [Color; 2]) -> RgbImage {
    let mut sheet = Sheet::new(PITCH as u32, PITCH as u32, paper);
    sheet.stroke(&paint::rectangle([0.0; 2], [PITCH; 2], 0.0), 6.0, ink);
    sheet.text(text, Face::Sans, [PITCH / 2.0; 2], 0.42 * PITCH, ink);
    sheet.into_picture()
}

fn read(picture: &RgbImage, alphabet: &str) -> CellGuess {
    let whole = Rect::new(0, 0, picture.width(), picture.height());
    read_cell(pixels::rgb_view(picture), &whole.into(), alphabet).unwrap()
}

fn glyph(picture: &RgbImage) -> Glyph {
    Glyph::from_gray(pixels::rgb_view(picture).index_axis(Axis(2), 1))
}

#[test]
fn a_character_is_read_in_any_ink_and_found_where_it_lies() {
    for colors in [[[255; 3], [0; 3]], [[20; 3], [230; 3]], [[40, 170, 60], [220, 40, 40]]] {
        let guess = read(&cell("R", colors), UPPERCASE);
        assert_eq!((guess.content(), guess.character().best()), (Content::Character, Some('R')));
        assert!(guess.confidence() > 0.95 && guess.crowding() < 0.5, "{guess:?}");
        assert!(guess.bounds().bounds().height().abs_diff(21) <= 3, "{guess:?}");
    }
}

#[test]
fn grainy_paper_is_blank() {
    for seed in 0..8 {
        let mut paper = cell("", [[190; 3], [60; 3]]);
        wear::grain(&mut paper, 22.0, 1.0 + seed as f32 / 3.0, &mut Rng::with_seed(seed));
        assert_eq!(read(&paper, DIGITS).content(), Content::Blank, "{seed}");
        assert!(glyph(&paper).is_blank(), "{seed}");
    }
}

#[test]
fn a_blurred_rule_on_the_rim_does_not_invert_a_glyph() {
    for digit in "23456789".chars() {
        let picture = imageops::blur(&cell(&digit.to_string(), [[200; 3], [70; 3]]), 1.3);
        let guesses = Classifier::new().read(&[glyph(&picture)], DIGITS).unwrap();
        assert_eq!(guesses[0].best(), Some(digit));
    }
}

#[test]
fn a_picture_is_no_character_and_a_number_is_several() {
    let colors = [[255; 3], [0; 3]];
    assert_eq!(read(&cell("♣", colors), UPPERCASE).content(), Content::Other);
    let picture = cell("12", colors);
    let guess = read(&picture, DIGITS);
    assert_eq!(guess.content(), Content::Several);
    let ink = guess.ink(pixels::rgb_view(&picture)).unwrap();
    assert_eq!(read_lines(&mut Classifier::new(), &[ink.view()], DIGITS).unwrap()[0].text(), "12");
}

#[test]
fn a_lattice_is_turned_upright() {
    let mut page = RgbImage::new(3 * PITCH as u32, 2 * PITCH as u32);
    for (Cell { row, column }, text) in Cell::all(2, 3).zip(["4", "", "7", "2", "5", "3"]) {
        let [x, y] = [column, row].map(|index| index as i64 * PITCH as i64);
        imageops::replace(&mut page, &cell(text, [[255; 3], [0; 3]]), x, y);
    }
    for _ in 0..4 {
        page = imageops::rotate90(&page);
        let [rows, columns] =
            [page.height(), page.width()].map(|side| side as usize / PITCH as usize);
        let corner = |node: Cell| Point::new(node.column as f32, node.row as f32) * PITCH;
        let lattice = Lattice::from_fn(rows, columns, corner).unwrap();
        let (upright, cells) = read_cells(pixels::rgb_view(&page), &lattice, DIGITS).unwrap();
        let shown = |guess: &CellGuess| {
            guess.character().best().filter(|_| guess.content() != Content::Blank)
        };
        let text: String = cells.iter().map(|guess| shown(guess).unwrap_or('.')).collect();
        assert_eq!((upright.columns(), text.as_str()), (3, "4.7253"));
    }
}
