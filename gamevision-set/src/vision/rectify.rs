//! Cuts a card out of the full picture, level and at one size.

use gamevision_core::geometry::{Point, Rect, Vector};
use gamevision_core::grid;
use gamevision_core::ndarray::{Array3, ArrayView3};
use gamevision_core::network::Frame;
use gamevision_core::network::PADDING;
use gamevision_core::statistics::median;

use crate::Result;

const WIDTH: usize = 96;
const HEIGHT: usize = 64;
/// The patch is longer and wider than the card by these factors, since no frame is exact.
const REACH: [f32; 2] = [1.16, 1.2];
/// Between these parts of its half sides a card is mostly bare paper.
const MARGIN: [f32; 2] = [0.7, 0.92];
/// What the patch has outside the picture. No colour gives this.
const OUTSIDE: [u8; 6] = [0, 0, 0, 255, 255, 255];

/// What the card network is shown. Each pixel is there twice: against the card's own paper, which
/// takes the lamp's colour out and brings faint stripes up; and as it is.
///
/// # Errors
/// When the frame has no area.
pub fn patch(rgb: ArrayView3<'_, u8>, frame: &Frame) -> Result<Array3<u8>> {
    let sample = grid::sample(rgb, &frame.quad(REACH), WIDTH, HEIGHT)?;
    let (colors, _) = sample.as_slice().unwrap_or_default().as_chunks::<3>();
    let picture = Rect::new(0, 0, rgb.dim().1 as u32, rgb.dim().0 as u32);
    let place = |index: usize| on_card(Point::new((index % WIDTH) as f32, (index / WIDTH) as f32));
    let shows = |at: Vector| picture.contains(frame.at(at.x, at.y));
    let is_margin = |&index: &usize| {
        (MARGIN[0]..MARGIN[1]).contains(&place(index).amax()) && shows(place(index))
    };
    let margin: Vec<usize> = (0..colors.len()).step_by(5).filter(is_margin).collect();
    let curves = [0, 1, 2].map(|channel| {
        let paper = median(margin.iter().map(|&index| f32::from(colors[index][channel])));
        std::array::from_fn::<_, 256, _>(|level| against(level as f32, paper.unwrap_or_default()))
    });
    let mut patch = Array3::zeros((HEIGHT, WIDTH, OUTSIDE.len()));
    let pixels = patch.as_slice_mut().unwrap_or_default().as_chunks_mut().0.iter_mut().zip(colors);
    for (index, (out, &color @ [red, green, blue])) in pixels.enumerate() {
        let [r, g, b] = [0, 1, 2].map(|channel| curves[channel][usize::from(color[channel])]);
        *out = if shows(place(index)) { [r, g, b, red, green, blue] } else { OUTSIDE };
    }
    Ok(patch)
}

/// How many half sides a point of the patch lies from the card's middle.
pub(super) fn on_card(point: Point) -> Vector {
    let part = |at: f32, side: usize| (2.0 * at + 1.0) / side as f32 - 1.0;
    Vector::new(REACH[0] * part(point.x, WIDTH), REACH[1] * part(point.y, HEIGHT))
}

/// A level's contrast with the paper, on a curve that is steepest for faint ink.
fn against(level: f32, paper: f32) -> u8 {
    // Without it, the noise of dark paper would be strong contrast.
    const FLOOR: f32 = 32.0;
    const KNEE: f32 = 0.3;
    let contrast = (level - paper) / (level + paper + FLOOR);
    let curved = contrast / (KNEE + (1.0 - KNEE) * contrast.abs());
    (f32::from(PADDING) * (1.0 + curved) + 1.0) as u8
}
