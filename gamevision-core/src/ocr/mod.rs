//! Finds and reads text, whatever its font, size and colour.
//!
//! | to read | call |
//! |---|---|
//! | all the text in a picture | [`read_text`] |
//! | where a button's label is | [`find_label`] |
//! | a crop or a cell that holds one line | [`read_crop`], [`read_number`], [`read_time`] |
//! | a board's cells, a character each | [`read_cells`], [`read_cell`] |
//!
//! For other readers, a crop becomes *ink* ([`ink_from_gray`], [`ink_from_rgb`]), one character's ink a
//! [`Glyph`], and a [`GlyphReader`] makes a [`Guess`] of each glyph, or [`read_lines`] a [`Line`] of a row
//! of them.
//!
//! | reader | reads | needs |
//! |---|---|---|
//! | [`Classifier`] | digits, and Latin, Greek and Cyrillic letters, in any font | nothing |
//! | [`Templates`] | one font, in any script | a picture with its transcription |
//! | `Tesseract` | what that program does | the `tesseract` feature and program |
//!
//! An *alphabet* is a string of the characters that may occur, such as [`DIGITS`]. The narrower it
//! is, the surer the reading. A letter keeps its accent only if the alphabet has it so. To the embedded
//! networks, [`char::REPLACEMENT_CHARACTER`] in an alphabet stands for a letter of any other script.
//!
//! ```
//! use gamevision_core::ndarray::{Array2, s};
//! use gamevision_core::ocr::{Classifier, Glyph, GlyphReader, UPPERCASE};
//!
//! let mut cell = Array2::from_elem((30, 30), 240);
//! cell.slice_mut(s![5..8, 7..22]).fill(20);
//! cell.slice_mut(s![5..25, 13..16]).fill(20);
//!
//! let guesses = Classifier::new().read(&[Glyph::from_gray(cell.view())], UPPERCASE)?;
//! assert_eq!(guesses[0].best(), Some('T'));
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod cell;
mod classifier;
mod contrast;
mod form;
mod glyph;
mod groups;
mod guess;
mod ink;
mod marks;
mod reader;
mod templates;
#[cfg(feature = "tesseract")]
mod tesseract;
#[cfg(test)]
mod tests;
mod text;

pub use cell::{CellGuess, Content, quarter_turns, read_cell, read_cells};
pub use classifier::Classifier;
pub use glyph::Glyph;
pub use groups::Groups;
pub use guess::Guess;
pub use ink::{ink_from_gray, ink_from_rgb};
pub use reader::{GlyphReader, read_lines};
pub use templates::Templates;
#[cfg(feature = "tesseract")]
pub use tesseract::Tesseract;
pub(crate) use text::check_label;
pub use text::{
    GridLetter, Line, PRINTABLE, Scan, Value, Word, find_label, read_crop, read_found, read_line,
    read_number, read_text, read_time,
};

/// What the trainer shares with the readers. It is no part of the API, and may change at any time.
#[doc(hidden)]
pub mod training {
    pub use super::cell::cell_input;
    pub use super::classifier::glyph_input;
    pub use super::form::Form;
    pub use super::text::recognize::{COLUMN_WIDTH, line_input};
    pub use super::text::scan::CELL_SYMMETRY;
    pub use super::text::spines::{STRIDE, USUAL_HEIGHT};
    pub use super::text::tokens::indices as tokens;
}

/// The alphabet of 0 to 9.
pub const DIGITS: &str = "0123456789";
/// The alphabet of A to Z.
pub const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The alphabet of a to z.
pub const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
/// The alphabet of A to Z and a to z.
pub const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
