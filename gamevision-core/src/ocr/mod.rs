//! Reads characters, whatever their font, size and colour.
//!
//! [`read_cells`] and [`read_cell`] read a board's cells from their own pixels, and need nothing else.
//!
//! For lines of text, and for other readers, a crop becomes *ink* ([`ink_from_gray`], [`ink_from_rgb`]), one character's ink a [`Glyph`], and
//! a [`GlyphReader`] makes a [`Guess`] of each glyph. [`read_lines`] cuts a word or a number into
//! glyphs first.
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
mod form;
mod glyph;
mod groups;
mod guess;
mod ink;
mod line;
mod marks;
mod reader;
mod templates;
#[cfg(feature = "tesseract")]
mod tesseract;
#[cfg(test)]
mod tests;

pub use cell::{CellGuess, Content, quarter_turns, read_cell, read_cells};
pub use classifier::Classifier;
pub use glyph::Glyph;
pub use groups::Groups;
pub use guess::Guess;
pub use ink::{ink_from_gray, ink_from_rgb};
pub use line::{Character, Line, read_lines};
pub use reader::GlyphReader;
pub use templates::Templates;
#[cfg(feature = "tesseract")]
pub use tesseract::Tesseract;

/// What the trainer shares with the readers. It is no part of the API, and may change at any time.
#[doc(hidden)]
pub mod training {
    pub use super::cell::patch::cell_input;
    pub use super::classifier::glyph_input;
    pub use super::form::{Form, SHAPE_COUNT};
}

/// The alphabet of 0 to 9.
pub const DIGITS: &str = "0123456789";
/// The alphabet of A to Z.
pub const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The alphabet of a to z.
pub const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
/// The alphabet of A to Z and a to z.
pub const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
