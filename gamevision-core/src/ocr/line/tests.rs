use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{self, Sheet};
use ndarray::{Array2, s};
use proptest::prelude::*;

use super::*;
use crate::ocr::tests::{BLACK, WHITE, gray, written};
use crate::ocr::{Classifier, DIGITS, LETTERS, ink_from_gray};
use crate::testing;

fn read(crop: &Array2<u8>, alphabet: &str) -> Line {
    read_lines(&mut Classifier::new(), &[ink_from_gray(crop.view()).view()], alphabet)
        .unwrap()
        .remove(0)
}

/// `text` with each character pushed against the one before.
fn crowded(text: &str, face: Face, height: f32) -> Array2<u8> {
    let mut sheet = Sheet::new((height * (text.len() + 2) as f32) as u32, 2 * height as u32, WHITE);
    let mut pen = height / 2.0;
    for character in text.chars().map(String::from) {
        let ink = face.path(&character, height).unwrap().compute_tight_bounds().unwrap();
        sheet.text(&character, face, [pen - ink.left(), height], height, BLACK);
        pen += ink.width() - 0.02 * height;
    }
    gray(sheet)
}

#[test]
fn words_keep_their_case_and_spaces() {
    for face in [Face::Sans, Face::Serif, Face::Mono] {
        for text in ["SIDESHOW BOB", "Illinois", "cows in snow", "Swiss Alps"] {
            assert_eq!(read(&written(text, face, 20.0), LETTERS).text(), text, "{face:?}");
        }
    }
}

#[test]
fn numbers_are_read_from_eight_pixels_high() {
    for face in Face::ALL {
        for (text, height) in [("7", 8.0), ("10", 8.0), ("11", 9.0), ("23", 12.0), ("48065", 40.0)]
        {
            let line = read(&written(text, face, height), DIGITS);
            assert_eq!(line.text(), text, "{face:?}");
            assert_eq!(line.alternatives()[0].0, text);
        }
    }
}

#[test]
fn characters_that_touch_are_parted() {
    for (text, alphabet) in [("20", DIGITS), ("365", DIGITS), ("48", DIGITS), ("WOMEN", LETTERS)] {
        for face in [Face::Sans, Face::SansBold] {
            assert_eq!(read(&crowded(text, face, 18.0), alphabet).text(), text, "{face:?}");
        }
    }
}

#[test]
fn a_broken_character_is_joined() {
    let mut crop = written("6", Face::Sans, 30.0);
    let middle = crop.ncols() / 2;
    crop.slice_mut(s![.., middle..=middle]).fill(255);
    assert_eq!(read(&crop, DIGITS).text(), "6");
}

#[test]
fn a_small_tick_is_skipped_and_an_icon_is_no_text() {
    let mut sheet = Sheet::new(60, 44, WHITE);
    sheet.text("3", Face::Sans, [20.0, 22.0], 28.0, BLACK);
    sheet.stroke(&paint::polyline(&[[38.0, 22.0], [42.0, 26.0], [49.0, 18.0]]), 2.0, BLACK);
    let ticked = read(&gray(sheet.clone()), DIGITS);
    assert_eq!(ticked.text(), "3");
    assert!(ticked.confidence() > 0.95);
    sheet.fill(&paint::circle([22.0, 22.0], 18.0), BLACK);
    assert!(read(&gray(sheet), DIGITS).no_text() > 0.9);
}

#[test]
fn a_texture_is_read_as_nothing() {
    let stripes = Array2::from_shape_fn((8, 50_000), |(_, x)| if x % 2 == 0 { 255 } else { 0 });
    let lines = read_lines(&mut Classifier::new(), &[stripes.view(), stripes.t()], DIGITS).unwrap();
    assert!(lines.iter().all(|line| line.no_text() > 0.9));
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn any_ink_gives_a_consistent_line(ink in testing::gray(24)) {
        let line = read_lines(&mut Classifier::new(), &[ink.view()], DIGITS).unwrap().remove(0);
        prop_assert!(line.characters().windows(2).all(|pair| pair[0].slices().end <= pair[1].slices().start));
        prop_assert!(line.alternatives().iter().map(|text| text.1).sum::<f32>() <= 1.001);
        prop_assert!((0.0..=1.0).contains(&line.confidence()));
    }
}
