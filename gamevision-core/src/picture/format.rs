//! Telling a file's format from its first bytes.

use image::ImageFormat;

use crate::{Error, Result};

const EXPORT: &str = "export it as JPEG or PNG, or take a screenshot of it";
const EXPORT_PHOTO: &str =
    "export it as JPEG, or on an iPhone choose Settings > Camera > Formats > Most Compatible";
const SCREENSHOT_PAGE: &str = "take a screenshot of the page, or export the page as PNG";

/// A format that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Jpeg,
    WebP,
    Gif,
    Bmp,
}

impl Format {
    /// How much of a file tells its format.
    pub(super) const MARK_BYTES: u64 = 32;

    pub(super) fn of(bytes: &[u8]) -> Result<Self> {
        let has = |offset: usize, marks: &[&[u8]]| {
            marks.iter().any(|mark| bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark)))
        };
        let refuse = |format, advice| Err(Error::UnsupportedFormat { format, advice });
        match bytes {
            [] => Err(Error::Empty),
            [0xff, 0xd8, 0xff, ..] => Ok(Self::Jpeg),
            _ if has(0, &[b"\x89PNG"]) => Ok(Self::Png),
            _ if has(0, &[b"GIF87a", b"GIF89a"]) => Ok(Self::Gif),
            _ if has(0, &[b"RIFF"]) && has(8, &[b"WEBP"]) => Ok(Self::WebP),
            // A letter grid can start with BM too, but not with the zeros of a header's length.
            _ if has(0, &[b"BM"]) && has(15, &[b"\0\0\0"]) => Ok(Self::Bmp),
            _ if has(4, &[b"ftypavi"]) => refuse("AVIF", EXPORT),
            _ if has(4, &[b"ftyphe", b"ftypmif1", b"ftypmsf1"]) => refuse("HEIC", EXPORT_PHOTO),
            _ if has(0, &[b"%PDF-"]) => refuse("PDF", SCREENSHOT_PAGE),
            _ if has(0, &[b"II*\0", b"MM\0*"]) => refuse("TIFF", EXPORT),
            _ if has(0, &[b"\xff\x0a", b"\0\0\0\x0cJXL "]) => refuse("JPEG XL", EXPORT),
            _ => Err(Error::NotAPicture),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
        }
    }
}

impl From<Format> for ImageFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Png => Self::Png,
            Format::Jpeg => Self::Jpeg,
            Format::WebP => Self::WebP,
            Format::Gif => Self::Gif,
            Format::Bmp => Self::Bmp,
        }
    }
}
