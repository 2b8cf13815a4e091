//! What the network is shown of a cell. Colours stay as they are, since green says much here.

use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::Array3;
use gamevision_core::network::PADDING;
use gamevision_core::{grid, pixels};

use crate::Result;

const SIDE: usize = 24;

/// The network's input for a cell. For each pixel: lightness, red against green, and blue against
/// yellow.
///
/// # Errors
/// When three of its corners lie on one line.
pub fn tile_input(picture: &RgbImage, cell: &Quad) -> Result<Array3<u8>> {
    let opponents = |color: &[u8; 3]| {
        let [red, green, blue] = color.map(i16::from);
        [(red + 2 * green + blue) / 8 - 64, (red - green) / 2, (2 * blue - red - green) / 4]
    };
    let mut sample = grid::sample(pixels::rgb_view(picture), cell, SIDE, SIDE)?;
    for color in sample.as_slice_mut().unwrap_or_default().as_chunks_mut().0 {
        *color = opponents(color).map(|value| PADDING.saturating_add_signed(value as i8));
    }
    Ok(sample)
}
