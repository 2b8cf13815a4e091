//! Tests of the readers on printed characters, and the means to print them.

use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{self, Color, Sheet};
use ndarray::{Array2, Axis};
use proptest::prelude::*;

use super::*;
use crate::{Error, Result, pixels, testing};

pub(super) const WHITE: Color = [255; 3];
pub(super) const BLACK: Color = [0; 3];

pub(super) fn gray(sheet: Sheet) -> Array2<u8> {
    pixels::rgb_view(&sheet.into_picture()).index_axis(Axis(2), 1).to_owned()
}

/// `text` in black on white, with capitals `height` high.
pub(super) fn written(text: &str, face: Face, height: f32) -> Array2<u8> {
    let size = [face.width(text, height) + height, 2.0 * height];
    let mut sheet = Sheet::new(size[0] as u32, size[1] as u32, WHITE);
    sheet.text(text, face, size.map(|side| side / 2.0), height, BLACK);
    gray(sheet)
}

/// A glyph for each character of `text`.
pub(super) fn printed(text: &str, face: Face, height: f32) -> Vec<Glyph> {
    text.chars()
        .map(|character| Glyph::from_gray(written(&character.to_string(), face, height).view()))
        .collect()
}

pub(super) fn spelling(guesses: &[Guess]) -> String {
    guesses.iter().map(|guess| guess.best().unwrap_or(' ')).collect()
}

fn classified(glyph: Glyph, alphabet: &str) -> Guess {
    Classifier::new().read(&[glyph], alphabet).unwrap().remove(0)
}

#[test]
fn the_classifier_reads_each_alphabet_small_and_large() {
    for face in Face::ALL {
        for (alphabet, height) in
            [(DIGITS, 8.0), (UPPERCASE, 11.0), (LOWERCASE, 16.0), (UPPERCASE, 90.0)]
        {
            let guesses =
                Classifier::new().read(&printed(alphabet, face, height), alphabet).unwrap();
            assert_eq!(spelling(&guesses), alphabet, "{face:?} at {height}");
        }
    }
}

#[test]
fn accents_are_read_through() {
    let guesses = Classifier::new().read(&printed("ÉÑÜÇÀ", Face::Sans, 24.0), UPPERCASE).unwrap();
    assert_eq!(spelling(&guesses), "ENUCA");
}

#[test]
fn shapes_pairs_and_other_alphabets_are_no_characters() {
    let shapes = [
        paint::circle([20.0, 20.0], 14.0),
        paint::rectangle([6.0, 6.0], [28.0, 28.0], 3.0),
        paint::polygon(&[[20.0, 5.0], [35.0, 34.0], [5.0, 34.0]]),
    ];
    let crops = shapes.map(|shape| {
        let mut sheet = Sheet::new(40, 40, WHITE);
        sheet.fill(&shape, BLACK);
        gray(sheet)
    });
    for crop in
        crops.into_iter().chain(["?", "25", "K"].map(|text| written(text, Face::Sans, 24.0)))
    {
        assert!(classified(Glyph::from_gray(crop.view()), DIGITS).no_character() > 0.8);
    }
}

#[test]
fn a_cell_is_read_in_any_colours_despite_rules_and_specks() {
    for (paper, ink) in
        [(WHITE, [200; 3]), ([20, 30, 90], [250, 220, 40]), ([40, 170, 60], [220, 40, 40])]
    {
        let mut sheet = Sheet::new(48, 48, paper);
        sheet.text("F", Face::Sans, [24.0, 24.0], 22.0, ink);
        sheet.fill(&paint::rectangle([0.0, 44.0], [48.0, 2.0], 0.0), ink);
        sheet.fill(&paint::rectangle([40.0, 8.0], [2.0, 2.0], 0.0), ink);
        let guess = classified(
            Glyph::from_rgb(pixels::rgb_view(&sheet.into_picture())).unwrap(),
            UPPERCASE,
        );
        assert!(guess.best() == Some('F') && guess.confidence() > 0.99, "{guess:?}");
    }
}

#[test]
fn a_small_digit_in_a_large_cell_is_found() {
    let mut sheet = Sheet::new(120, 120, WHITE);
    sheet.text("1", Face::Sans, [60.0, 60.0], 12.0, BLACK);
    assert_eq!(classified(Glyph::from_gray(gray(sheet).view()), DIGITS).best(), Some('1'));
}

#[test]
fn different_characters_never_share_a_group() {
    for face in Face::ALL {
        for (alphabet, height) in [(DIGITS, 8.0), (UPPERCASE, 10.0), (UPPERCASE, 60.0)] {
            let groups = Groups::new(&printed(alphabet, face, height));
            assert_eq!(groups.means().len(), alphabet.len(), "{face:?} at {height}");
        }
    }
}

#[test]
fn a_grid_has_each_look_read_once() {
    #[derive(Debug)]
    struct Counting(usize);
    impl GlyphReader for Counting {
        fn read(&mut self, glyphs: &[Glyph], alphabet: &str) -> Result<Vec<Guess>> {
            self.0 += glyphs.len();
            Classifier::new().read(glyphs, alphabet)
        }
    }
    let glyphs = [30.0, 31.5, 34.0].map(|height| printed("EFOQ", Face::Sans, height)).concat();
    let mut reader = Counting(0);
    assert_eq!(spelling(&reader.read_rows(&glyphs, 4, UPPERCASE).unwrap()), "EFOQ".repeat(3));
    assert_eq!(reader.0, 4);
}

#[test]
fn templates_read_their_font_at_another_size_and_doubt_what_they_never_saw() {
    let taught = "ABCDEGHIJKLMNOPQRSTUVXYZЖЯ";
    let mut templates = Templates::learn(&printed(taught, Face::Serif, 40.0), taught).unwrap();
    assert_eq!(templates.alphabet(), taught);
    let guesses = templates.read(&printed(taught, Face::Serif, 23.0), taught).unwrap();
    assert_eq!(spelling(&guesses), taught);
    assert!(guesses.iter().all(|guess| guess.confidence() > 0.9));
    let unseen = templates.read(&printed("W4", Face::Serif, 23.0), taught).unwrap();
    assert!(unseen.iter().all(|guess| guess.no_character() > 0.5));
}

#[test]
fn a_transcription_must_fit_its_glyphs() {
    let refusal = Templates::learn(&printed("ABC", Face::Sans, 12.0), "A B\n").unwrap_err();
    assert_eq!(refusal.to_string(), "`transcription` has 2 characters for 3 glyphs");
    let blank = Templates::learn(&printed(" ", Face::Sans, 12.0), "A");
    assert!(matches!(blank, Err(Error::InvalidParameter { name: "glyphs", .. })));
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn any_crop_gives_probabilities(crop in testing::rgb(40)) {
        let guess = classified(Glyph::from_rgb(crop.view()).unwrap(), LETTERS);
        let total: f32 = guess.alternatives().iter().map(|alternative| alternative.1).sum();
        prop_assert!(guess.best().is_none() || (total - 1.0).abs() < 1e-3);
        prop_assert!((0.0..=1.0).contains(&guess.no_character()));
    }
}
