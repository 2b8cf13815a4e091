//! What all glyph readers can do.

use std::fmt::Debug;

use ndarray::ArrayView2;

use super::text::glyphs;
use super::{Glyph, Groups, Guess, Line};
use crate::Result;

/// Something that tells which character a glyph is.
pub trait GlyphReader: Debug + Send {
    /// One guess for each glyph, in order, among the characters of `alphabet`.
    ///
    /// # Errors
    /// When the reader depends on a program that is missing or fails.
    fn read(&mut self, glyphs: &[Glyph], alphabet: &str) -> Result<Vec<Guess>>;

    /// Like [`GlyphReader::read`], for the glyphs of one grid: in one font, row after row of
    /// `columns` each. Unless a reader knows better, look-alikes are read together and only once.
    ///
    /// # Errors
    /// As for [`GlyphReader::read`].
    fn read_rows(
        &mut self,
        glyphs: &[Glyph],
        columns: usize,
        alphabet: &str,
    ) -> Result<Vec<Guess>> {
        let _ = columns;
        Groups::new(glyphs).read(|means| self.read(means, alphabet))
    }

    /// Reads some ink as one level line of text. Unless a reader knows better, it is cut into glyphs, and
    /// each is read alone.
    ///
    /// # Errors
    /// As for [`GlyphReader::read`].
    fn read_line(&mut self, ink: ArrayView2<'_, u8>, alphabet: &str) -> Result<Line> {
        glyphs::read(ink, alphabet, |glyphs| self.read(glyphs, alphabet))
    }

    /// The characters that its user has taught it, which may be of any script.
    fn taught(&self) -> String {
        String::new()
    }
}

impl<R: GlyphReader + ?Sized> GlyphReader for Box<R> {
    fn read(&mut self, glyphs: &[Glyph], alphabet: &str) -> Result<Vec<Guess>> {
        (**self).read(glyphs, alphabet)
    }

    fn read_rows(
        &mut self,
        glyphs: &[Glyph],
        columns: usize,
        alphabet: &str,
    ) -> Result<Vec<Guess>> {
        (**self).read_rows(glyphs, columns, alphabet)
    }

    fn read_line(&mut self, ink: ArrayView2<'_, u8>, alphabet: &str) -> Result<Line> {
        (**self).read_line(ink, alphabet)
    }

    fn taught(&self) -> String {
        (**self).taught()
    }
}

/// Like [`read_crop`](super::read_crop) for each of `inks`, with any reader.
///
/// # Errors
/// When `reader` fails. The [`Classifier`](super::Classifier) does if `alphabet` has a character that
/// isn't [`PRINTABLE`](super::PRINTABLE).
pub fn read_lines<R: GlyphReader + ?Sized>(
    reader: &mut R,
    inks: &[ArrayView2<u8>],
    alphabet: &str,
) -> Result<Vec<Line>> {
    inks.iter().map(|ink| reader.read_line(ink.view(), alphabet)).collect()
}
