use std::time::Duration;

use gamevision_scenes::degrade;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{self, Sheet};
use image::RgbImage;
use ndarray::{Array2, s};
use proptest::prelude::*;

use super::*;
use crate::geometry::{Point, Rect};
use crate::ocr::read_lines;
use crate::ocr::tests::{BLACK, WHITE, gray, written};
use crate::ocr::{Classifier, DIGITS, LETTERS, ink_from_gray};
use crate::pixels::rgb_view;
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

/// A light label on a dark panel, and the whole of that as an area.
fn panel(text: &str, face: Face) -> (Sheet, Quad) {
    let width = face.width(text, 18.0) as u32 + 30;
    let mut sheet = Sheet::new(width, 40, [30, 50, 110]);
    sheet.text(text, face, [width as f32 / 2.0, 20.0], 18.0, [255, 230, 120]);
    (sheet, Rect::new(0, 0, width, 40).into())
}

/// Lines of many sizes, from the top, and a button.
const SCREEN: [(&str, [f32; 2], f32); 6] = [
    ("Score: -800", [110.0, 30.0], 14.0),
    ("2:18", [420.0, 30.0], 14.0),
    ("Level 12", [250.0, 150.0], 56.0),
    ("The next puzzle opens at noon", [250.0, 250.0], 12.0),
    ("NEXT", [250.0, 340.0], 22.0),
    ("Made with care in 2026", [250.0, 440.0], 7.0),
];

fn screen() -> RgbImage {
    let mut sheet = Sheet::new(500, 480, [235, 240, 250]);
    sheet.fill(&paint::rectangle([160.0, 310.0], [180.0, 60.0], 14.0), [20, 130, 60]);
    for (text, center, height) in SCREEN {
        sheet.text(text, Face::Sans, center, height, if text == "NEXT" { WHITE } else { BLACK });
    }
    sheet.into_picture()
}

fn texts(picture: &RgbImage) -> Vec<String> {
    read_text(rgb_view(picture), PRINTABLE).unwrap().iter().map(Line::text).collect()
}

#[test]
fn every_line_of_a_screen_is_found_in_order_and_in_its_place() {
    let lines = read_text(rgb_view(&screen()), PRINTABLE).unwrap();
    assert_eq!(lines.iter().map(Line::text).collect::<Vec<_>>(), SCREEN.map(|line| line.0));
    for (line, (text, center, height)) in lines.iter().zip(SCREEN) {
        assert!((line.outline().center() - Point::from(center)).norm() < 0.5 * height, "{text}");
    }
}

#[test]
fn a_line_may_have_any_tilt() {
    let mut sheet = Sheet::new(260, 260, WHITE);
    sheet.text("Bonus round 7", Face::SansBold, [130.0; 2], 16.0, BLACK);
    let level = sheet.into_picture();
    for degrees in [-90.0, -45.0, -10.0, 25.0, 60.0, 180.0] {
        assert_eq!(texts(&degrade::slanted(&level, degrees, 0.0)), ["Bonus round 7"], "{degrees}");
    }
}

#[test]
fn a_label_is_found_on_its_button_and_not_in_a_sentence() {
    let picture = screen();
    let find =
        |label| find_label(rgb_view(&picture), label).map(|found| found.map(|found| found.value));
    assert!(find("Next").unwrap().unwrap().contains(Point::new(250.0, 340.0)));
    assert!(find("next puzzle").unwrap().unwrap().center().y < 260.0);
    assert_eq!([find("Text").unwrap(), find("Nextt").unwrap()], [None; 2]);
    assert!(find("次へ").is_err() && find(" > ").is_err());
}

#[test]
fn signs_points_and_spaces_are_read_or_else_lower_the_confidence() {
    for face in [Face::Sans, Face::SerifBold, Face::Mono] {
        for text in ["-250", "0.36", "2:18", "1 1 1 1 2", "AWAY,"] {
            let crop = written(text, face, 18.0);
            assert_eq!(read(&crop, PRINTABLE).text(), text, "{face:?}");
            let digits = read(&crop, DIGITS);
            assert!(digits.text() == text || digits.confidence() < 0.5, "{face:?} {text}");
        }
    }
}

#[test]
fn numbers_and_times_are_read_as_values() {
    let number = |text| {
        let (sheet, area) = panel(text, Face::SansBold);
        read_number(rgb_view(&sheet.into_picture()), &area).unwrap().map(|number| number.value)
    };
    assert_eq!(
        ["-250", "0.36", "Score: 1,250", "45%"].map(number),
        [-250.0, 0.36, 1250.0, 45.0].map(Some)
    );
    assert_eq!(["2:18", "1 1 1 1 2", "Pause"].map(number), [None; 3]);
    let (sheet, area) = panel("2:18", Face::Mono);
    let time = read_time(rgb_view(&sheet.into_picture()), &area).unwrap().unwrap();
    assert!(time.value == Duration::from_secs(138) && time.confidence > 0.9);
}

#[test]
fn a_border_in_the_crop_changes_nothing() {
    let plain = written("198196", Face::SansBold, 16.0);
    let (height, width) = plain.dim();
    for border in [s![..1, ..], s![height - 1.., ..], s![..3, ..], s![.., ..1], s![.., width - 2..]]
    {
        let mut crop = plain.clone();
        crop.slice_mut(border).fill(0);
        assert_eq!(read(&crop, DIGITS).text(), "198196", "{border:?}");
    }
}

#[test]
fn each_script_is_read_with_its_accents() {
    for text in ["Größe ändern", "Níveis: 30", "Новая игра", "Επόμενο"] {
        assert_eq!(texts(&panel(text, Face::Sans).0.into_picture()), [text]);
    }
}

#[test]
fn a_word_may_be_struck_through_covered_or_cut() {
    let marks = |change: fn(&mut Sheet)| {
        let mut sheet = Sheet::new(260, 60, WHITE);
        sheet.text("HERON PLOVER", Face::Sans, [130.0, 30.0], 16.0, BLACK);
        change(&mut sheet);
        let lines = read_text(rgb_view(&sheet.into_picture()), PRINTABLE).unwrap();
        lines
            .iter()
            .flat_map(Line::words)
            .map(|word| (word.is_struck(), word.is_cut()))
            .collect::<Vec<_>>()
    };
    assert_eq!(marks(|_| {}), [(false, false); 2]);
    assert_eq!(
        marks(|sheet| sheet.fill(&paint::rectangle([42.0, 29.0], [82.0, 2.0], 0.0), BLACK)),
        [(true, false), (false, false)]
    );
    assert_eq!(
        marks(
            |sheet| sheet.fill(&paint::rectangle([192.0, 0.0], [70.0, 60.0], 0.0), [240, 200, 60])
        ),
        [(false, false), (false, true)]
    );
    let cut =
        image::imageops::crop_imm(&panel("PLOVER", Face::Sans).0.into_picture(), 0, 0, 84, 40)
            .to_image();
    assert!(read_text(rgb_view(&cut), PRINTABLE).unwrap()[0].words()[0].is_cut());
}

#[test]
fn a_text_can_be_asked_for() {
    let line = read(&written("Away,", Face::Serif, 14.0), PRINTABLE);
    assert!(line.probability("Away,") > 0.8 && line.spells(0..1, "AWAY") > 0.9);
    assert!(line.spells(0..1, "AWAYS") < 0.001);
    let numbered = read(&written("do9", Face::Sans, 14.0), PRINTABLE);
    assert!(numbered.spells(0..1, "DOG") > 0.01, "a digit may be a misread letter");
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
fn numbers_are_read_from_six_pixels_high() {
    for face in Face::ALL {
        for (text, height) in
            [("425", 6.0), ("7", 8.0), ("10", 8.0), ("11", 9.0), ("23", 12.0), ("48065", 40.0)]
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

#[test]
fn a_picture_of_any_size_is_searched() {
    for (width, height) in [(0, 0), (1, 1), (3, 5000), (5000, 5), (13, 13)] {
        assert_eq!(texts(&RgbImage::new(width, height)), [""; 0], "{width} {height}");
    }
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn any_ink_gives_a_consistent_line(ink in testing::gray(24)) {
        let line = read_lines(&mut Classifier::new(), &[ink.view()], DIGITS).unwrap().remove(0);
        prop_assert!(line.characters().is_sorted_by_key(|outline| outline.center().x));
        prop_assert!(line.alternatives().iter().map(|text| text.1).sum::<f32>() <= 1.001);
        prop_assert!((0.0..=1.0).contains(&line.confidence()));
    }
}
