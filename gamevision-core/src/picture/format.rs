//! Telling a file's format from its first bytes.

use memchr::memmem;

use crate::{Error, Result, sheet};

pub(super) const EXPORT: &str = "export it as JPEG or PNG, or take a screenshot of it";
const EXPORT_PHOTO: &str =
    "export it as JPEG, or on an iPhone choose Settings > Camera > Formats > Most Compatible";
const SCREENSHOT_PAGE: &str = "take a screenshot of the page, or export the page as PNG";

const PNG_MARK: &[u8] = b"\x89PNG\r\n\x1a\n";
const MANGLED_PNG: &str = "it was passed on as text, as `>` does in Windows PowerShell and `adb shell` \
    on old phones: use `gamevision screenshot`, or save it on the phone and fetch it with `adb pull`";

/// A format that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Jpeg,
    WebP,
    Gif,
    Bmp,
    Tiff,
}

impl Format {
    /// How much of a file tells its format, with room for a program's warning in front.
    pub(super) const MARK_BYTES: usize = 2048;

    /// The format, and the file from where it starts.
    pub(super) fn of(bytes: &[u8]) -> Result<(Self, &[u8])> {
        let head = &bytes[..bytes.len().min(Self::MARK_BYTES)];
        let has = |offset: usize, marks: &[&[u8]]| {
            marks.iter().any(|mark| head.get(offset..).is_some_and(|rest| rest.starts_with(mark)))
        };
        let refuse = |format, advice| Err(Error::UnsupportedFormat { format, advice });
        if let Some(start) = after_text(head, PNG_MARK) {
            return Ok((Self::Png, &bytes[start..]));
        }
        let format = match head {
            [] => Err(Error::Empty),
            [0xff, 0xd8, 0xff, ..] => Ok(Self::Jpeg),
            _ if has(0, &[b"GIF87a", b"GIF89a"]) => Ok(Self::Gif),
            _ if has(0, &[b"RIFF"]) && has(8, &[b"WEBP"]) => Ok(Self::WebP),
            // A letter grid can start with BM too, but not with the zeros of a header's length.
            _ if has(0, &[b"BM"]) && has(15, &[b"\0\0\0"]) => Ok(Self::Bmp),
            _ if has(0, &[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"]) => Ok(Self::Tiff),
            _ if has(4, &[b"ftypavi"]) => refuse("AVIF", EXPORT),
            _ if has(4, &[b"ftyphe", b"ftypmif1", b"ftypmsf1"]) => refuse("HEIC", EXPORT_PHOTO),
            _ if has(0, &[b"\xff\x0a", b"\0\0\0\x0cJXL "]) => refuse("JPEG XL", EXPORT),
            _ if is_mangled_png(head) => {
                Err(Error::Damaged { format: "PNG", reason: MANGLED_PNG.to_owned() })
            }
            _ if has(0, &[b"\x89PNG"]) => Ok(Self::Png),
            _ if after_text(head, b"%PDF-").is_some() => refuse("PDF", SCREENSHOT_PAGE),
            // A sheet holds its puzzle as text.
            _ if memmem::find(head, sheet::SOURCE[0].as_bytes()).is_some() => {
                Err(Error::NotAPicture)
            }
            _ if is_svg(head) => refuse("SVG", EXPORT),
            _ => Err(Error::NotAPicture),
        };
        Ok((format?, bytes))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Tiff => "TIFF",
        }
    }
}

/// Where `mark` is, if only text stands before it. `screencap` warns in front of its picture.
fn after_text(head: &[u8], mark: &[u8]) -> Option<usize> {
    let is_text = |before: &[u8]| {
        str::from_utf8(before)
            .is_ok_and(|text| text.chars().all(|c| c.is_whitespace() || !c.is_control()))
    };
    memmem::find(head, mark).filter(|&start| is_text(&head[..start]))
}

/// Whether a PNG's first names are there, but its line endings or its encoding have been changed.
fn is_mangled_png(head: &[u8]) -> bool {
    let narrow: Vec<_> = head.iter().copied().filter(|&byte| !b"\0\r\n".contains(&byte)).collect();
    memmem::find(&narrow, b"PNG\x1aIHDR").is_some()
}

fn is_svg(head: &[u8]) -> bool {
    let text = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    text.starts_with(b"<")
        && memmem::find(text, b"<svg").is_some()
        && !text.starts_with(b"<!DOCTYPE html")
}
