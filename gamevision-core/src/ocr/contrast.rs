//! What the networks are shown of a cell or a line: its pixels, whatever their shade and contrast.

use ndarray::Array3;

use crate::network::PADDING;

/// Added to the contrast before dividing by it, so that the grain of blank paper stays faint.
const CONTRAST_FLOOR: f32 = 3.0;
/// A network's input for one standard deviation.
const DEVIATION: f32 = 32.0;

/// For each pixel: lightness, red against green, and blue against yellow. Each is measured from the
/// middle's mean, with the sign that makes ink positive if the ink is the lesser part. The middle leaves
/// out so many rows and columns at the rim, which show rules and neighbours.
pub(super) fn normalized(mut patch: Array3<u8>, [rim_rows, rim_columns]: [usize; 2]) -> Array3<u8> {
    let (height, width, _) = patch.dim();
    let (colors, _) = patch.as_slice_mut().unwrap_or_default().as_chunks_mut::<3>();
    let pixels: Vec<[f32; 3]> = colors.iter().map(|&color| opponents(color)).collect();
    let middle = || {
        let rows = pixels.chunks(width).skip(rim_rows).take(height - 2 * rim_rows);
        rows.flat_map(|row| &row[rim_columns..width - rim_columns])
    };
    let count = ((height - 2 * rim_rows) * (width - 2 * rim_columns)) as f32;
    let sums = middle().fold([0.0; 3], |sums, pixel| [0, 1, 2].map(|c| sums[c] + pixel[c]));
    let mean = sums.map(|sum| sum / count);
    let (mut variance, mut skew) = (0.0, 0.0);
    for pixel in middle() {
        let [light, red, blue] = [0, 1, 2].map(|c| pixel[c] - mean[c]);
        variance += light * light + red * red + blue * blue;
        skew += light * light * light;
    }
    let gain = DEVIATION.copysign(skew) / ((variance / count).sqrt() + CONTRAST_FLOOR);
    for (out, pixel) in colors.iter_mut().zip(&pixels) {
        *out = [0, 1, 2].map(|c| (f32::from(PADDING + 1) + (pixel[c] - mean[c]) * gain) as u8);
    }
    patch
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

    #[test]
    fn dark_ink_and_light_ink_look_the_same() {
        let [dark, light] = [(230, 30), (30, 230)].map(|(paper, ink)| {
            let mut page = Array3::from_elem((32, 32, 3), paper);
            page.slice_mut(s![8..24, 14..18, ..]).fill(ink);
            normalized(page, [7, 7])
        });
        assert!(dark.iter().zip(&light).all(|(a, b)| a.abs_diff(*b) <= 1));
        assert!(dark[(16, 16, 0)] > PADDING + 32);
    }
}
