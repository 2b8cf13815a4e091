//! What the network is shown of a cell: its upright pixels, whatever their shade and contrast.

use ndarray::{Array3, ArrayView3};

use crate::geometry::Quad;
use crate::network::PADDING;
use crate::{Result, grid};

/// The patch's side in pixels.
const SIDE: usize = 32;
/// The patch reaches a little past the cell, since a lattice is never exact.
const REACH: f32 = 1.1;
/// The pixels this near the rim don't count towards the mean and the contrast: they show rules
/// and neighbours.
const RIM: usize = 7;
/// Added to the contrast before dividing by it, so that the grain of blank paper stays faint.
const CONTRAST_FLOOR: f32 = 3.0;
/// The network's input for one standard deviation.
const DEVIATION: f32 = 32.0;

/// For each pixel: lightness, red against green, and blue against yellow. Each is measured from the
/// middle's mean, with the sign that makes ink positive if the ink is the lesser part.
///
/// # Errors
/// As for [`read_cell`](super::read_cell).
pub fn cell_input(rgb: ArrayView3<'_, u8>, cell: &Quad) -> Result<Array3<u8>> {
    let mut patch = grid::sample(rgb, &cell.scaled(REACH), SIDE, SIDE)?;
    let (colors, _) = patch.as_slice().unwrap_or_default().as_chunks::<3>();
    let pixels: Vec<[f32; 3]> = colors.iter().map(|&color| opponents(color)).collect();
    let middle = || {
        let rows = pixels.chunks(SIDE).skip(RIM).take(SIDE - 2 * RIM);
        rows.flat_map(|row| &row[RIM..SIDE - RIM])
    };
    let count = (SIDE - 2 * RIM).pow(2) as f32;
    let sums = middle().fold([0.0; 3], |sums, pixel| [0, 1, 2].map(|c| sums[c] + pixel[c]));
    let mean = sums.map(|sum| sum / count);
    let (mut variance, mut skew) = (0.0, 0.0);
    for pixel in middle() {
        let [light, red, blue] = [0, 1, 2].map(|c| pixel[c] - mean[c]);
        variance += light * light + red * red + blue * blue;
        skew += light * light * light;
    }
    let gain = DEVIATION.copysign(skew) / ((variance / count).sqrt() + CONTRAST_FLOOR);
    for (out, pixel) in
        patch.as_slice_mut().unwrap_or_default().as_chunks_mut().0.iter_mut().zip(&pixels)
    {
        *out = [0, 1, 2].map(|c| (f32::from(PADDING + 1) + (pixel[c] - mean[c]) * gain) as u8);
    }
    Ok(patch)
}

/// Hue counts for less than lightness, since cameras and JPEG blur it.
fn opponents(color: [u8; 3]) -> [f32; 3] {
    let [red, green, blue] = color.map(f32::from);
    [0.3 * red + 0.59 * green + 0.11 * blue, 0.3 * (red - green), 0.15 * (2.0 * blue - red - green)]
}

#[cfg(test)]
mod tests {
    use ndarray::s;

    use super::*;
    use crate::geometry::Rect;

    #[test]
    fn dark_ink_and_light_ink_look_the_same() {
        let [dark, light] = [(230, 30), (30, 230)].map(|(paper, ink)| {
            let mut page = Array3::from_elem((40, 40, 3), paper);
            page.slice_mut(s![12..28, 18..22, ..]).fill(ink);
            cell_input(page.view(), &Rect::new(5, 5, 30, 30).into()).unwrap()
        });
        assert!(dark.iter().zip(&light).all(|(a, b)| a.abs_diff(*b) <= 1));
        assert!(dark[(16, 16, 0)] > PADDING + 32);
    }
}
