//! The pages of a picture's file: several for a scanner's TIFF, and one for any other.
//!
//! `image` decodes only the page that a TIFF file's header points to. So to get another, the header
//! is pointed at that one.

use std::borrow::Cow;
use std::io::Cursor;

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::format::Format;
use super::{Encoded, check_limit};
use crate::{Error, Result};

/// The bits of a TIFF image's `NewSubfileType` that mark a thumbnail or a mask.
const NO_PAGE: u32 = 0b101;

/// The pages of a picture's file.
///
/// ```no_run
/// let mut pages = gamevision_core::picture::Pages::new(std::fs::read("scan.tif")?)?;
/// for index in 0..pages.count() {
///     let picture = pages.get(index)?.decode()?.into_upright();
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Pages<'a> {
    bytes: Cow<'a, [u8]>,
    /// Where the directory of each page lies, if there are several.
    directories: Vec<u64>,
}

impl<'a> Pages<'a> {
    /// The most pages that a file may have: more than a puzzle book has.
    pub const MAX: usize = 500;

    /// Finds the pages, and decodes none.
    ///
    /// # Errors
    /// When the bytes are no picture, or have more than [`Self::MAX`] pages.
    pub fn new(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        let (format, _) = Format::of(&bytes)?;
        let directories = if format == Format::Tiff { directories(&bytes)? } else { Vec::new() };
        Ok(Self { bytes, directories })
    }

    /// How many there are: at least one.
    pub fn count(&self) -> usize {
        self.directories.len().max(1)
    }

    /// The page at `index`, counted from zero.
    ///
    /// # Errors
    /// When there is no such page, or as [`Encoded::new`].
    pub fn get(&mut self, index: usize) -> Result<Encoded<'_>> {
        if index >= self.count() {
            return Err(Error::parameter("index", format!("must be below {}", self.count())));
        }
        if self.count() > 1 {
            point_at(self.bytes.to_mut(), self.directories[index]);
        }
        Encoded::new(&self.bytes)
    }
}

/// A directory that can't be read counts as the last page, so that decoding it says why.
fn directories(file: &[u8]) -> Result<Vec<u64>> {
    let Ok(mut decoder) = Decoder::new(Cursor::new(file)) else { return Ok(Vec::new()) };
    let (mut seen, mut pages, mut next) = (Vec::new(), Vec::new(), decoder.ifd_pointer());
    while let Some(pointer) = next.filter(|pointer| !seen.contains(pointer)) {
        seen.push(pointer);
        check_limit("pages", seen.len() as u64, Pages::MAX as u64)?;
        let directory = decoder.read_directory(pointer).ok();
        let kind = directory.as_ref().and_then(|directory| {
            decoder.read_directory_tags(directory).find_tag_unsigned(Tag::NewSubfileType).ok()?
        });
        if pages.is_empty() || kind.unwrap_or(0_u32) & NO_PAGE == 0 {
            pages.push(pointer.0);
        }
        next = directory.and_then(|directory| directory.next());
    }
    Ok(pages)
}

/// The pointer has four bytes, or eight in the format for large files, and lies as far into the file as it is long.
fn point_at(file: &mut [u8], directory: u64) {
    let (is_big_endian, is_big_tiff) = (file[0] == b'M', file[2..4].contains(&b'+'));
    let length = if is_big_tiff { 8 } else { 4 };
    let pointer = &mut file[length..2 * length];
    pointer.copy_from_slice(&directory.to_le_bytes()[..length]);
    if is_big_endian {
        pointer.reverse();
    }
}
