//! Saves and loads a legend.
//!
//! After the header come the examples: each the length of its name, that name in UTF-8, and 24 by 24
//! pixels of RGB.

use std::path::Path;

use super::Legend;
use super::appearance::{AREA, Appearance};
use crate::Result;
use crate::stored::Format;

const FORMAT: Format = Format {
    name: "legend",
    newer: "newer legend",
    signature: b"GVLEGEND",
    version: 1,
    enough_bytes: (Legend::MAX_EXAMPLES + 2) * (4 + Legend::MAX_NAME + 3 * AREA),
};
const _: () = assert!(AREA == 24 * 24, "version 1's examples must be resampled to the new size");

impl Legend {
    /// The legend as the content of a file, which later releases will read too.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = FORMAT.header(self.examples.len());
        for (name, example) in &self.examples {
            bytes.extend((name.len() as u32).to_le_bytes());
            bytes.extend(name.as_bytes());
            bytes.extend(example.colors().as_flattened());
        }
        bytes
    }

    /// Loads a legend's file.
    ///
    /// # Errors
    /// When the file can't be read, or as for [`Self::from_bytes`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&FORMAT.read(path.as_ref())?)
    }

    /// The legend that [`Self::to_bytes`] saved.
    ///
    /// # Errors
    /// When the bytes are something else, cut off, damaged, or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let ((count, mut content), mut legend) = (FORMAT.open(bytes)?, Self::new());
        for number in 1..=count {
            let length = content.number()? as usize;
            let name = str::from_utf8(content.take(length)?)
                .map_err(|_| FORMAT.damaged(format!("the name of example {number} is not text")))?;
            legend.add(name, Appearance::new(content.take(3 * AREA)?.as_chunks().0.to_vec()))?;
        }
        content.end().map(|()| legend)
    }
}
