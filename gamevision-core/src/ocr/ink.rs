//! Tells ink from paper in a crop.
//!
//! The paper's colour is the median of the crop's rim, and the ink's is that of the pixels
//! farthest from it. Each pixel is placed on the line between the two, so neither the polarity nor
//! the colours matter, and the grey edges that carry a small glyph's shape are kept.

use ndarray::{Array2, ArrayView2, ArrayView3, Axis};

use crate::geometry::Rect;
use crate::histogram::Histogram;
use crate::{Error, Result, pixels};

/// A crop with less contrast than this, in grey levels, holds nothing but compression noise.
const MIN_CONTRAST: i32 = 12;
/// One pixel for every so many along a crop's side may be stronger than the ink: a glint, or
/// overshoot. The smallest character that is worth reading has more.
const SIDE_PER_OUTLIER: usize = 6;
/// How many median deviations of the rim count as the paper's own grain.
const GRAIN_DEVIATIONS: i32 = 2;
/// Red, green and blue as the eye and JPEG weigh them, in eighths.
const CHANNEL_WEIGHTS: [i32; 3] = [2, 5, 1];

/// How much ink covers each pixel of a grey crop, from 0 to 255.
///
/// The ink may be darker or lighter than the paper, but most of the crop's rim must be paper.
/// A crop without contrast has no ink.
pub fn ink_from_gray(crop: ArrayView2<u8>) -> Array2<u8> {
    let paper = i16::from(median(rim(crop)));
    coverage(crop.mapv(|level| i16::from(level) - paper))
}

/// How much ink covers each pixel of a colour crop, like [`ink_from_gray`]. The ink may differ from
/// the paper in hue alone.
///
/// # Errors
/// When the crop doesn't have three channels.
pub fn ink_from_rgb(crop: ArrayView3<u8>) -> Result<Array2<u8>> {
    let (height, width, _) = crop.dim();
    Error::check_shape("crop", &[height, width, 3], crop.shape())?;
    let paper = [0, 1, 2].map(|channel| median(rim(crop.index_axis(Axis(2), channel))));
    let offsets = offsets(crop, paper);
    Ok(coverage(departures(&offsets, ink_direction(&offsets), (height, width))))
}

/// The ink of a colour crop whose characters lie inside a `margin`. A tile may end within that, so
/// both colours are taken from inside it, and what departs from the paper the other way is no ink.
pub(super) fn ink_inside(crop: ArrayView3<u8>, margin: usize) -> Array2<u8> {
    let (height, width, _) = crop.dim();
    let inset = |by: usize| {
        pixels::crop(crop, Rect::new(0, 0, width as u32, height as u32).grown(-(by as i32)))
    };
    let paper = [0, 1, 2].map(|c| median(inset(margin / 2).index_axis(Axis(2), c).iter().copied()));
    let direction = ink_direction(&offsets(inset(margin), paper));
    coverage(departures(&offsets(crop, paper), direction, (height, width)).mapv_into(|d| d.max(0)))
}

/// Each pixel's offset from the paper's colour.
fn offsets(crop: ArrayView3<u8>, paper: [u8; 3]) -> Vec<[i32; 3]> {
    let mut pixels = Vec::with_capacity(crop.len());
    for row in crop.outer_iter() {
        match row.as_slice() {
            Some(values) => pixels.extend_from_slice(values),
            None => pixels.extend(row),
        }
    }
    let offset = |pixel: &[u8; 3]| [0, 1, 2].map(|c| i32::from(pixel[c]) - i32::from(paper[c]));
    pixels.as_chunks().0.iter().map(offset).collect()
}

/// How far each offset goes towards the ink.
fn departures(
    offsets: &[[i32; 3]],
    [red, green, blue]: [i32; 3],
    shape: (usize, usize),
) -> Array2<i16> {
    let along = |&[r, g, b]: &[i32; 3]| ((r * red + g * green + b * blue) >> 8) as i16;
    Array2::from_shape_vec(shape, offsets.iter().map(along).collect()).unwrap_or_default()
}

/// Weights, in 256ths, that measure how far a pixel's offset from the paper goes towards the ink.
fn ink_direction(offsets: &[[i32; 3]]) -> [i32; 3] {
    let mut sum = [0_i64; 3];
    // An odd step, so that it doesn't keep to the same columns of an even-sized crop.
    let step = (offsets.len() / 1024) | 1;
    for &offset in offsets.iter().step_by(step) {
        let distance: i32 = (0..3).map(|c| CHANNEL_WEIGHTS[c] * offset[c] * offset[c]).sum();
        for (sum, offset) in sum.iter_mut().zip(offset) {
            *sum += i64::from(distance) * i64::from(offset);
        }
    }
    let weighted = [0, 1, 2].map(|c| sum[c] * i64::from(CHANNEL_WEIGHTS[c]));
    let length = weighted.iter().map(|weight| weight.abs()).sum::<i64>().max(1);
    weighted.map(|weight| (weight * 256 / length) as i32)
}

/// Scales signed departures from the paper so that its grain is 0 and full ink is 255.
fn coverage(departures: Array2<i16>) -> Array2<u8> {
    let mut counts = [0_usize; 511];
    departures.for_each(|&departure| counts[(departure.clamp(-255, 255) + 255) as usize] += 1);
    let outliers = departures.len().isqrt() / SIDE_PER_OUTLIER;
    let darker = reach(counts[..=255].iter().copied(), outliers);
    let lighter = reach(counts[255..].iter().rev().copied(), outliers);
    let (sign, full) = if darker > lighter { (-1, darker) } else { (1, lighter) };
    if full < MIN_CONTRAST {
        return Array2::zeros(departures.dim());
    }
    let deviation = median(rim(departures.view()).map(|d| d.unsigned_abs().min(255) as u8));
    let grain = (GRAIN_DEVIATIONS * i32::from(deviation)).min(full / 3);
    let gain = (255_u32 << 8).div_ceil((full - grain) as u32) as i32;
    departures.mapv(|d| (((sign * i32::from(d) - grain) * gain) >> 8).clamp(0, 255) as u8)
}

/// The largest departure but for `outliers`, given the counts of departures from 255 down to 0.
fn reach(counts: impl Iterator<Item = usize>, outliers: usize) -> i32 {
    let mut seen = 0;
    let beyond = counts.take_while(|count| {
        seen += count;
        seen <= outliers
    });
    255 - beyond.count().min(255) as i32
}

fn rim<T: Copy>(pixels: ArrayView2<'_, T>) -> impl Iterator<Item = T> {
    let sides = if pixels.is_empty() { 0 } else { 2 };
    (0..sides).map(Axis).flat_map(move |axis| {
        [0, pixels.len_of(axis) - 1]
            .into_iter()
            .flat_map(move |at| pixels.index_axis_move(axis, at).into_iter().copied())
    })
}

fn median(levels: impl Iterator<Item = u8>) -> u8 {
    levels.collect::<Histogram>().quantile(0.5).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use ndarray::{Array3, array};

    use super::*;

    fn stroke() -> Array2<u8> {
        array![[0, 0, 0, 0], [0, 255, 0, 0], [0, 255, 255, 0], [0, 0, 0, 0]]
    }

    #[test]
    fn polarity_and_contrast_do_not_matter() {
        for (paper, ink) in [(255, 0), (0, 255), (140, 110), (30, 60)] {
            let crop = stroke().mapv(|covered| if covered > 0 { ink } else { paper });
            assert_eq!(ink_from_gray(crop.view()), stroke());
        }
    }

    #[test]
    fn ink_may_differ_from_paper_in_hue_alone() {
        let (paper, ink) = ([90, 150, 90], [230, 80, 90]);
        let color =
            |(y, x, c): (usize, usize, usize)| [paper, ink][stroke()[[y, x]] as usize / 255][c];
        let crop = Array3::from_shape_fn((4, 4, 3), color);
        assert_eq!(ink_from_rgb(crop.view()).unwrap(), stroke());
    }

    #[test]
    fn the_page_around_a_tile_is_not_its_ink() {
        let level = |y: usize, x: usize| match (y, x) {
            (4..12, 7..9) => 255,
            (1..15, 1..15) => 180,
            _ => 0,
        };
        let crop = Array3::from_shape_fn((16, 16, 3), |(y, x, _)| level(y, x));
        let expected =
            Array2::from_shape_fn((16, 16), |(y, x)| if level(y, x) == 255 { 255 } else { 0 });
        assert_eq!(ink_inside(crop.view(), 3), expected);
    }

    #[test]
    fn flat_and_empty_crops_have_no_ink() {
        let faint = stroke().mapv(|covered| 200 + covered / 64);
        assert_eq!(ink_from_gray(faint.view()), Array2::<u8>::zeros((4, 4)));
        assert_eq!(ink_from_gray(Array2::zeros((0, 7)).view()).dim(), (0, 7));
        assert_eq!(ink_from_rgb(Array3::zeros((7, 0, 3)).view()).unwrap().dim(), (7, 0));
    }

    #[test]
    fn a_crop_needs_three_channels() {
        let refusal = ink_from_rgb(Array3::zeros((2, 2, 4)).view());
        assert!(matches!(refusal, Err(Error::ShapeMismatch { .. })));
    }
}
