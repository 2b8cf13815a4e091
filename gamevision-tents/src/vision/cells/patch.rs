//! What the network is shown of a cell. Colours stay as they are, since green says much here.

use gamevision_core::geometry::Quad;
use gamevision_core::grid;
use gamevision_core::ndarray::Array3;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::network::PADDING;

use crate::Result;

const SIDE: usize = 24;

/// The network's input for a cell. For each pixel: lightness, red against green, and blue against
/// yellow.
///
/// # Errors
/// When three of its corners lie on one line.
pub fn tile_input(rgb: ArrayView3<u8>, cell: &Quad) -> Result<Array3<u8>> {
    let opponents = |color: &[u8; 3]| {
        let [red, green, blue] = color.map(i16::from);
        [(red + 2 * green + blue) / 8 - 64, (red - green) / 2, (2 * blue - red - green) / 4]
    };
    let mut sample = grid::sample(rgb, cell, SIDE, SIDE)?;
    for color in sample.as_slice_mut().unwrap_or_default().as_chunks_mut().0 {
        *color = opponents(color).map(|value| PADDING.saturating_add_signed(value as i8));
    }
    Ok(sample)
}
