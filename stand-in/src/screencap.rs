//! Encodes a picture as `screencap` would.

use image::codecs::png::PngEncoder;
use image::{RgbImage, imageops};

use crate::Model;

pub(crate) fn encode(upright: RgbImage, model: Model, as_png: bool) -> Vec<u8> {
    // Before Android 7.1 a capture doesn't turn with the screen.
    let picture = match model.rotation {
        1 if model.sdk < 25 => imageops::rotate90(&upright),
        2 if model.sdk < 25 => imageops::rotate180(&upright),
        3 if model.sdk < 25 => imageops::rotate270(&upright),
        _ => upright,
    };
    let mut bytes = Vec::new();
    if as_png {
        picture.write_with_encoder(PngEncoder::new(&mut bytes)).unwrap();
        return bytes;
    }
    let color_space = (model.sdk >= 28).then_some(1);
    let header = [picture.width(), picture.height(), model.format].into_iter().chain(color_space);
    bytes.extend(header.flat_map(u32::to_le_bytes));
    for &[r, g, b] in picture.as_chunks().0 {
        let top = |channel: u8, bits: u8| u16::from(channel >> (8 - bits));
        match model.format {
            1 => bytes.extend([r, g, b, 255]),
            2 => bytes.extend([r, g, b, 0]),
            3 => bytes.extend([r, g, b]),
            4 => bytes.extend(((top(r, 5) << 11) | (top(g, 6) << 5) | top(b, 5)).to_le_bytes()),
            5 => bytes.extend([b, g, r, 255]),
            // The wide formats have the right length and no content: clients must ask for PNG.
            22 => bytes.extend([0x55; 8]),
            _ => bytes.extend([0x55; 4]),
        }
    }
    bytes
}
