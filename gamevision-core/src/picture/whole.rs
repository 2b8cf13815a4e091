//! Noticing a cut-off file in the formats whose decoder would fill it in, or call it damaged.

use super::format::Format;

const GIF_EXTENSION: u8 = b'!';
const GIF_FRAME: u8 = b',';

/// Whether the file holds all of its picture. Bytes after the picture, such as the video of a
/// motion photo, are allowed.
pub(super) fn is_whole(format: Format, bytes: &[u8]) -> bool {
    match format {
        Format::WebP => riff_has_its_length(bytes),
        Format::Gif => after_first_gif_frame(bytes).is_some(),
        // Decoding says so when these run out of bytes.
        Format::Png | Format::Bmp | Format::Tiff | Format::Jpeg => true,
    }
}

fn riff_has_its_length(bytes: &[u8]) -> bool {
    match *bytes {
        [_, _, _, _, a, b, c, d, ref content @ ..] => {
            content.len() as u64 >= u64::from(u32::from_le_bytes([a, b, c, d]))
        }
        _ => false,
    }
}

/// What follows the first frame, or the first block that is unknown.
fn after_first_gif_frame(bytes: &[u8]) -> Option<&[u8]> {
    let palette = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut rest = bytes.get(13 + palette(*bytes.get(10)?)..)?;
    loop {
        rest = match *rest.first()? {
            GIF_EXTENSION => after_gif_data(rest.get(2..)?)?,
            GIF_FRAME => return after_gif_data(rest.get(11 + palette(*rest.get(9)?)..)?),
            _ => return Some(rest),
        };
    }
}

/// Skips pieces that each begin with their length, up to an empty one.
fn after_gif_data(mut rest: &[u8]) -> Option<&[u8]> {
    while let length @ 1.. = *rest.first()? {
        rest = rest.get(1 + usize::from(length)..)?;
    }
    rest.get(1..)
}
