//! Saves and loads templates.
//!
//! A file is a signature, a version and a count, and then so many examples: each a Unicode code
//! point and 24 by 24 bytes of ink. Numbers are little-endian `u32`.

use std::path::Path;

use super::{Example, Templates, check_count};
use crate::Result;
use crate::ocr::glyph::AREA;
use crate::statistics::sort_by_number;
use crate::stored::Format;

const FORMAT: Format = Format {
    name: "glyph template",
    newer: "newer glyph template",
    signature: b"GVGLYPHS",
    version: 1,
    enough_bytes: (Templates::MAX_EXAMPLES + 1) * (4 + AREA),
};
const _: () = assert!(AREA == 24 * 24, "version 1's examples must be resampled to the new size");

impl Templates {
    /// The templates as the content of a file, which later releases will read too.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = FORMAT.header(self.examples.len());
        for example in &self.examples {
            bytes.extend(u32::from(example.character).to_le_bytes());
            bytes.extend(example.pixels);
        }
        bytes
    }

    /// Loads a file of templates.
    ///
    /// # Errors
    /// When the file can't be read, or as for [`Templates::from_bytes`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&FORMAT.read(path.as_ref())?)
    }

    /// The templates that [`Templates::to_bytes`] saved.
    ///
    /// # Errors
    /// When the bytes are something else, cut off, damaged, or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (count, mut content) = FORMAT.open(bytes)?;
        if count == 0 {
            return Err(FORMAT.damaged("it holds no example"));
        }
        check_count(count)?;
        let examples = (1..=count).map(|number| {
            let character = char::from_u32(content.number()?)
                .ok_or_else(|| FORMAT.damaged(format!("example {number} is of no character")))?;
            Ok(Example::new(character, content.array()?))
        });
        let mut examples = examples.collect::<Result<Vec<_>>>()?;
        sort_by_number(&mut examples, |example| u32::from(example.character));
        content.end().map(|()| Self { examples })
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::ocr::tests::printed;
    use crate::ocr::{DIGITS, GlyphReader};
    use crate::{Error, testing};
    use gamevision_scenes::fonts::Face;

    /// The digits 4 and 7 of DejaVu Sans, as the first release saved them.
    const VERSION_1: &[u8] = include_bytes!("version-1.glyphs");

    #[test]
    fn a_file_of_version_1_still_reads_glyphs() {
        let mut templates = Templates::from_bytes(VERSION_1).unwrap();
        let guesses = templates.read(&printed("74", Face::Sans, 30.0), DIGITS).unwrap();
        assert_eq!([guesses[0].best(), guesses[1].best()], [Some('7'), Some('4')]);
        assert!(guesses.iter().all(|guess| guess.confidence() > 0.99));
        assert_eq!(templates.to_bytes(), VERSION_1);
    }

    #[test]
    fn a_file_cut_anywhere_says_so() {
        assert!(matches!(Templates::from_bytes(&[]), Err(Error::Empty)));
        for length in 1..VERSION_1.len() {
            assert!(matches!(
                Templates::from_bytes(&VERSION_1[..length]),
                Err(Error::Truncated { .. })
            ));
        }
    }

    #[test]
    fn a_saved_file_opens_and_a_missing_one_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("digits.glyphs");
        assert!(Templates::open(&path).unwrap_err().to_string().contains("digits.glyphs"));
        std::fs::write(&path, VERSION_1).unwrap();
        assert_eq!(Templates::open(&path).unwrap().alphabet(), "47");
    }

    #[test]
    fn each_fault_is_named() {
        let changed = |at: usize, value: u8| {
            let mut bytes = VERSION_1.to_vec();
            bytes[at] = value;
            Templates::from_bytes(&bytes).unwrap_err().to_string()
        };
        assert!(changed(0, b'x').contains("doesn't start as"));
        assert!(changed(8, 2).contains("upgrade"));
        assert!(changed(12, 0).contains("no example"));
        assert!(changed(12, 1).contains("more follows"));
        assert!(changed(15, 1).contains("too many templates"));
        assert!(changed(19, 1).contains("example 1 is of no character"));
    }

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn a_damaged_file_is_refused_or_usable(
            edits in vec((prop_oneof![0..24_usize, 0..VERSION_1.len()], vec(any::<u8>(), 0..3), 0..3_usize), 1..4),
        ) {
            let mut bytes = VERSION_1.to_vec();
            for (at, inserted, removed) in edits {
                bytes.splice(at.min(bytes.len())..(at + removed).min(bytes.len()), inserted);
            }
            if let Ok(mut templates) = Templates::from_bytes(&bytes) {
                prop_assert_eq!(&Templates::from_bytes(&templates.to_bytes()).unwrap(), &templates);
                let guesses = templates.read(&printed("4", Face::Sans, 12.0), &templates.alphabet()).unwrap();
                prop_assert!((0.0..=1.0).contains(&guesses[0].confidence()));
            }
        }
    }
}
