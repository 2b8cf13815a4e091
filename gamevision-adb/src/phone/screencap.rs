//! Decodes what `screencap` writes: a PNG, or a short header and unpadded rows.

use image::RgbImage;

use crate::{Error, Result, png};

/// Width, height and format, and on newer builds a colour space. Only the length tells which.
const HEADER_LENGTHS: [usize; 2] = [12, 16];

const RGBA_8888: u32 = 1;
const RGBX_8888: u32 = 2;
const RGB_888: u32 = 3;
const RGB_565: u32 = 4;
const BGRA_8888: u32 = 5;

/// Skips the warnings that old shells mix in before the picture. No picture starts like a line of
/// text: a raw width has zero bytes, and a PNG's first byte is not ASCII.
pub(super) fn without_warnings(mut output: &[u8]) -> &[u8] {
    loop {
        let text = output.iter().take_while(|&&b| b.is_ascii_graphic() || b" \t\r".contains(&b));
        match output.split_at(text.count()) {
            // A shorter line could be the low bytes of a width.
            ([_, _, ..], [b'\n', rest @ ..]) => output = rest,
            _ => return output,
        }
    }
}

pub(super) fn decode_png(bytes: &[u8]) -> Result<RgbImage> {
    png::decode(bytes).map_err(Error::bad_reply)
}

/// The picture, or `None` if its format or layout is not known.
pub(super) fn decode_raw(bytes: &[u8]) -> Option<RgbImage> {
    let [width, height, format] = bytes.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
    let count = (width as usize).checked_mul(height as usize).filter(|&count| count > 0)?;
    let rgb = match format {
        RGBA_8888 | RGBX_8888 => convert(bytes, count, |[r, g, b, _]| [r, g, b]),
        RGB_888 => convert(bytes, count, |rgb| rgb),
        RGB_565 => convert(bytes, count, from_565),
        BGRA_8888 => convert(bytes, count, |[b, g, r, _]| [r, g, b]),
        _ => None,
    };
    RgbImage::from_raw(width, height, rgb?)
}

fn convert<const N: usize>(
    bytes: &[u8],
    count: usize,
    to_rgb: impl Fn([u8; N]) -> [u8; 3],
) -> Option<Vec<u8>> {
    let header = bytes.len().checked_sub(count.checked_mul(N)?)?;
    let (pixels, _) = bytes[header..].as_chunks();
    let rgb = || pixels.iter().copied().map(to_rgb).collect::<Vec<_>>().into_flattened();
    HEADER_LENGTHS.contains(&header).then(rgb)
}

/// Repeats each channel's top bits below it, so that full stays full.
fn from_565(bytes: [u8; 2]) -> [u8; 3] {
    let pixel = u16::from_le_bytes(bytes);
    let [r, g, b] = [pixel >> 11, (pixel >> 5) & 0x3f, pixel & 0x1f].map(|channel| channel as u8);
    [(r << 3) | (r >> 2), (g << 2) | (g >> 4), (b << 3) | (b >> 2)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raw(header: &[u32], pixels: &[u8]) -> Vec<u8> {
        header.iter().flat_map(|field| field.to_le_bytes()).chain(pixels.iter().copied()).collect()
    }

    #[test]
    fn channels_come_out_in_order() {
        let first =
            |format, pixel: &[u8]| decode_raw(&raw(&[1, 1, format], pixel)).unwrap()[(0, 0)].0;
        assert_eq!(first(BGRA_8888, &[1, 2, 3, 4]), [3, 2, 1]);
        assert_eq!(first(RGB_565, &[0x00, 0xf8]), [255, 0, 0]);
        assert_eq!(first(RGB_565, &[0xff, 0x07]), [0, 255, 255]);
    }

    #[test]
    fn no_width_is_taken_for_a_warning() {
        for width in 1..=16_384 {
            let picture = raw(&[width, 10, RGB_888], &[]);
            assert_eq!(
                without_warnings(&[&b"[Warning] a\r\nbc\n"[..], &picture].concat()),
                picture
            );
        }
    }

    #[test]
    fn a_damaged_picture_takes_no_more_memory_than_its_bytes_allow() {
        assert!(decode_raw(&raw(&[u32::MAX, u32::MAX, RGBA_8888], &[0; 4])).is_none());
        for bytes in crate::fuzz::damaged(&raw(&[2, 2, RGB_565, 1], &[9; 8])) {
            let picture = decode_raw(without_warnings(&bytes));
            assert!(picture.is_none_or(|picture| picture.len() < 2 * bytes.len()));
        }
    }

    #[test]
    fn a_damaged_png_is_refused_or_right() {
        let picture = RgbImage::from_fn(3, 2, |x, y| [x as u8, y as u8, 9].into());
        for bytes in crate::fuzz::damaged(&png::encode(&picture).unwrap()) {
            assert!(decode_png(&bytes).ok().is_none_or(|p| p.dimensions() == picture.dimensions()));
        }
    }
}
