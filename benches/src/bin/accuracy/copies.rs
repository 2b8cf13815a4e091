//! Changed copies of a picture, to see how general a reader is.
//!
//! Making one takes far longer than reading it, so each is kept beside the program, in `target`.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;
use gamevision_core::image::imageops;
use gamevision_core::picture;
use gamevision_scenes::degrade;

/// The JPEG quality of copies whose point is not the compression.
const GOOD_QUALITY: u8 = 92;

#[derive(Clone, Copy, Hash, ValueEnum)]
pub(crate) enum Change {
    /// Scaled to 70% and saved as JPEG at quality 60
    Shrunk,
    /// Tilted by 5 degrees, keystoned, blurred and unevenly lit
    Photographed,
    /// Turned by 90 degrees, and halved where over 2,000 pixels
    Turned,
    /// With red and blue swapped
    Recolored,
}

impl Change {
    /// The bytes of this copy of the picture in a file.
    pub(crate) fn of(self, original: &Path) -> Result<Vec<u8>> {
        let bytes = fs::read(original)?;
        let mut hasher = DefaultHasher::new();
        (self, &bytes).hash(&mut hasher);
        let folder = std::env::current_exe()?.with_file_name("copies");
        let kept = folder.join(format!("{:016x}.jpg", hasher.finish()));
        if !kept.exists() {
            fs::create_dir_all(&folder)?;
            let unfinished = kept.with_extension(std::process::id().to_string());
            fs::write(&unfinished, self.make(&bytes)?)?;
            fs::rename(&unfinished, &kept)?;
        }
        Ok(fs::read(kept)?)
    }

    fn make(self, bytes: &[u8]) -> Result<Vec<u8>> {
        let mut picture = picture::from_bytes(bytes)?;
        let (copy, quality) = match self {
            Self::Shrunk => (degrade::scaled(&picture, 0.7), 60),
            Self::Photographed => {
                (degrade::photographed(&picture, bytes.len() as u64), GOOD_QUALITY)
            }
            Self::Turned => {
                if picture.width().max(picture.height()) > 2000 {
                    picture = degrade::scaled(&picture, 0.5);
                }
                (imageops::rotate90(&picture), GOOD_QUALITY)
            }
            Self::Recolored => {
                picture.pixels_mut().for_each(|pixel| pixel.0.reverse());
                (picture, GOOD_QUALITY)
            }
        };
        Ok(degrade::jpeg_file(&copy, quality))
    }
}
