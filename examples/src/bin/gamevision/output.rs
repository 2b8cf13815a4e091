//! Writing files: never over an input, and whole or not at all.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gamevision_core::image::codecs::{bmp::BmpEncoder, jpeg::JpegEncoder};
use gamevision_core::image::codecs::{png::PngEncoder, webp::WebPEncoder};
use gamevision_core::image::{ImageFormat, RgbImage};
use gamevision_core::sheet::Sheet;

use crate::input::STANDARD_INPUT;

const JPEG_QUALITY: u8 = 90;

/// Writes files, and refuses to write over those that the command reads.
#[derive(Default)]
pub(crate) struct Writer {
    inputs: HashSet<PathBuf>,
    /// Whether others may not read what it writes.
    is_private: bool,
}

impl Writer {
    /// For a phone's screens, which may show anything. On Unix only their owner can read them.
    pub(crate) fn private() -> Self {
        Self { is_private: true, ..Self::default() }
    }

    pub(crate) fn sparing(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let resolve = |path: &Path| {
            // Standard input may be redirected from a file.
            if path == STANDARD_INPUT { Path::new("/dev/stdin") } else { path }.canonicalize().ok()
        };
        let inputs = inputs.into_iter().filter_map(|path| resolve(path.as_ref())).collect();
        Self { inputs, is_private: false }
    }

    /// Where writing to `path` would land, if that is allowed.
    pub(crate) fn check(&self, path: &Path) -> Result<PathBuf> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let is_input = self.inputs.contains(&target) && target.is_file();
        ensure!(!is_input, "{} is an input, and is not written over", path.display());
        Ok(target)
    }

    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let context = || format!("can't write {}", path.display());
        if let Some(folder) = path.parent() {
            // First, since a path that leads through a missing folder can't be resolved.
            fs::create_dir_all(folder).with_context(context)?;
        }
        replace(&self.check(path)?, bytes, self.is_private).with_context(context)
    }

    /// Writes a sheet as SVG or as a picture, by the path's extension.
    pub(crate) fn write_sheet(&self, path: &Path, sheet: &Sheet) -> Result<()> {
        match is_svg(path) {
            true => self.write(path, sheet.to_svg().as_bytes()),
            false => self.write_picture(path, &sheet.to_picture()?),
        }
    }

    /// Writes a picture in the format that the path's extension names.
    pub(crate) fn write_picture(&self, path: &Path, picture: &RgbImage) -> Result<()> {
        let mut file = Vec::new();
        match picture_format(path)? {
            Format::Png => picture.write_with_encoder(PngEncoder::new(&mut file)),
            Format::Jpeg => {
                picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))
            }
            Format::WebP => picture.write_with_encoder(WebPEncoder::new_lossless(&mut file)),
            Format::Bmp => picture.write_with_encoder(BmpEncoder::new(&mut file)),
        }
        .with_context(|| format!("can't write {}", path.display()))?;
        self.write(path, &file)
    }
}

pub(crate) fn is_svg(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}

/// A format in which pictures are written.
pub(crate) enum Format {
    Png,
    Jpeg,
    WebP,
    Bmp,
}

/// The format that the path's extension names; PNG if it has none.
pub(crate) fn picture_format(path: &Path) -> Result<Format> {
    match path.extension().map_or(Some(ImageFormat::Png), ImageFormat::from_extension) {
        Some(ImageFormat::Png) => Ok(Format::Png),
        Some(ImageFormat::Jpeg) => Ok(Format::Jpeg),
        Some(ImageFormat::WebP) => Ok(Format::WebP),
        Some(ImageFormat::Bmp) => Ok(Format::Bmp),
        _ => bail!("{}: a picture is written as .png, .jpg, .webp or .bmp", path.display()),
    }
}

/// Writes beside the target and renames, so that a failure leaves what was there.
fn replace(target: &Path, bytes: &[u8], is_private: bool) -> io::Result<()> {
    if target.exists() && !target.is_file() {
        // A rename would put a file in the place of a pipe or a device.
        return fs::write(target, bytes);
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    // A temporary file is private. Any other is created as usual.
    let mut file = if is_private {
        tempfile::NamedTempFile::new_in(folder)?
    } else {
        tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?
    };
    if !is_private && let Ok(existing) = target.metadata() {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(target)?;
    Ok(())
}
