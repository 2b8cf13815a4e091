//! Reads glyphs with the `tesseract` program.
//!
//! Tesseract reads lines of text far better than lone letters. So each row of glyphs is set as a
//! line (`page`), the program is run once (`program`), and the characters that it reports (`hocr`)
//! are matched to the glyphs by their positions.

mod hocr;
mod page;
mod program;

use std::path::PathBuf;
use std::time::Duration;

use self::hocr::Symbol;
use self::page::Page;
use super::form::Form;
use super::{Classifier, Glyph, GlyphReader, Guess};
use crate::Result;

/// How many glyphs make a line when they don't come in rows.
const LINE_LENGTH: usize = 16;
/// The longest line and the most lines on a page, which keep it within Tesseract's limits.
const MAX_LINE_LENGTH: usize = 256;
const MAX_LINES: usize = 128;
/// Neither reader is ever surer than this that a character is wrong, or right.
const LEAST: f32 = 1e-3;
/// Characters that differ by their context, which a row of random letters doesn't give.
const LOOK_ALIKES: [&str; 7] = ["Il1|i![]", "O0o", "S5s$", "Z2z", "B8", "g9", "Cc€("];

/// Reads with the `tesseract` program, version 4.1 or later, which must be installed.
#[derive(Clone, Debug)]
pub struct Tesseract {
    program: PathBuf,
    timeout: Duration,
}

impl Default for Tesseract {
    fn default() -> Self {
        Self { program: "tesseract".into(), timeout: Duration::from_secs(30) }
    }
}

impl Tesseract {
    /// A reader that finds `tesseract` on `PATH`, and gives each run of it 30 seconds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this program instead.
    #[must_use]
    pub fn with_program(self, program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..self }
    }

    /// Stops a run, with an error, after this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }
}

impl GlyphReader for Tesseract {
    fn read(&mut self, glyphs: &[Glyph], alphabet: &str) -> Result<Vec<Guess>> {
        self.read_rows(glyphs, LINE_LENGTH, alphabet)
    }

    fn read_rows(
        &mut self,
        glyphs: &[Glyph],
        columns: usize,
        alphabet: &str,
    ) -> Result<Vec<Guess>> {
        let columns = columns.clamp(1, MAX_LINE_LENGTH);
        let mut guesses = Vec::with_capacity(glyphs.len());
        for glyphs in glyphs.chunks(columns * MAX_LINES) {
            let page = Page::set(glyphs, columns);
            let output =
                program::run(&self.program, &hocr::ARGUMENTS, page.to_pgm(), self.timeout)?;
            let symbols = hocr::symbols(&String::from_utf8_lossy(&output));
            let opinions = Classifier::new().read(glyphs, alphabet)?;
            let read = page.assign(&symbols).into_iter().zip(&opinions);
            guesses.extend(read.map(|(symbol, opinion)| guess(symbol, alphabet, opinion)));
        }
        Ok(guesses)
    }
}

/// Tesseract names one character. The probability that it is wrong goes to "no character".
///
/// Its own figure is no probability: it hardly falls below 0.88, right or wrong. So it only weighs the
/// odds that the embedded classifier's `opinion` gives the same character, or even odds if that is one
/// that the classifier doesn't know.
fn guess(symbol: Option<&Symbol>, alphabet: &str, opinion: &Guess) -> Guess {
    let Some(&Symbol { character, confidence, .. }) = symbol else { return Guess::nothing() };
    let cases = character.to_uppercase().chain(character.to_lowercase());
    let look_alikes =
        LOOK_ALIKES.iter().filter(|set| set.contains(character)).flat_map(|set| set.chars());
    let meant =
        [character].into_iter().chain(cases).chain(look_alikes).find(|&c| alphabet.contains(c));
    let Some(meant) = meant else { return Guess::nothing() };
    let prior = if Form::of(meant).is_some() { opinion.probability(meant) } else { 0.5 };
    let (prior, confidence) =
        (prior.clamp(LEAST, 1.0 - LEAST), confidence.clamp(LEAST, 1.0 - LEAST));
    Guess::new([(meant, prior * confidence)], (1.0 - prior) * (1.0 - confidence))
}

#[cfg(test)]
mod tests {
    use gamevision_scenes::fonts::Face;

    use super::*;
    use crate::Error;
    use crate::ocr::tests::{printed, spelling};
    use crate::ocr::{DIGITS, UPPERCASE};

    #[test]
    fn a_missing_program_is_named() {
        let mut reader = Tesseract::new().with_program("no-such-tesseract");
        let refusal = reader.read(&printed("A", Face::Sans, 20.0), UPPERCASE).unwrap_err();
        assert!(
            matches!(refusal, Error::ProgramMissing { program } if program == "no-such-tesseract")
        );
    }

    #[test]
    fn a_character_outside_the_alphabet_becomes_its_look_alike() {
        let read = |character, alphabet| {
            guess(
                Some(&Symbol { character, confidence: 0.9, x: 0, y: 0 }),
                alphabet,
                &Guess::nothing(),
            )
            .best()
        };
        assert_eq!([read('x', UPPERCASE), read('|', UPPERCASE)], [Some('X'), Some('I')]);
        assert_eq!([read('O', DIGITS), read('K', DIGITS)], [Some('0'), None]);
    }

    #[test]
    fn a_high_figure_is_doubted_if_the_classifier_sees_another_letter() {
        let symbol = Symbol { character: 'O', confidence: 0.93, x: 0, y: 0 };
        let confidence =
            |seen| guess(Some(&symbol), UPPERCASE, &Guess::new([(seen, 1.0)], 0.0)).confidence();
        assert!(confidence('O') > 0.99 && confidence('Q') < 0.1);
    }

    #[test]
    #[ignore = "needs tesseract"]
    fn rows_of_letters_are_read_and_blanks_keep_their_place() {
        let glyphs = printed("BGZNPAWEDK XFRLM", Face::Sans, 30.0);
        let guesses = Tesseract::new().read_rows(&glyphs, 4, UPPERCASE).unwrap();
        assert_eq!(spelling(&guesses), "BGZNPAWEDK XFRLM");
    }
}
