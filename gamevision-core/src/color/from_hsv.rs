//! HSV back to RGB. Each channel is the value, less a share of the chroma that rises and falls with
//! the hue's distance from that channel's own.

use fearless_simd::prelude::*;
use ndarray::{Array3, ArrayView3, ArrayViewMut3};

use crate::rows::{self, Rows};
use crate::simd::native::{every_fourth, round};
use crate::simd::{dispatch_wide, rgb};
use crate::{Error, Result};

const FULL_CIRCLE: u8 = 180;
const SECTOR: u8 = FULL_CIRCLE / 6;
/// The hues of red, green and blue.
const PRIMARIES: [u8; 3] = [0, 2 * SECTOR, 4 * SECTOR];
/// What turns a value times a saturation times a number of hues into levels.
const SCALE: f32 = 1.0 / (255.0 * SECTOR as f32);

/// The colour whose [`hsv_of`](super::hsv_of) this is. A hue of 180 or more goes round again.
pub fn from_hsv_of([hue, saturation, value]: [u8; 3]) -> [u8; 3] {
    PRIMARIES.map(|primary| {
        let gap = (hue % FULL_CIRCLE).abs_diff(primary);
        let fading = gap.min(FULL_CIRCLE - gap).saturating_sub(SECTOR).min(SECTOR);
        let loss = f32::from(value) * f32::from(saturation) * SCALE * f32::from(fading);
        value - loss.round_ties_even() as u8
    })
}

/// Each pixel as by [`from_hsv_of`].
///
/// # Errors
/// When `hsv` doesn't have three channels.
pub fn from_hsv(hsv: ArrayView3<'_, u8>) -> Result<Array3<u8>> {
    rows::try_written(hsv.dim(), |out| from_hsv_into(hsv, out))
}

/// Like [`from_hsv`], into `out`.
///
/// # Errors
/// When `hsv` doesn't have three channels, or `out` differs in shape.
pub fn from_hsv_into(hsv: ArrayView3<'_, u8>, out: ArrayViewMut3<'_, u8>) -> Result<()> {
    rows::rgb_size("hsv", hsv.shape())?;
    Error::check_shape("out", hsv.shape(), out.shape())?;
    rows::convert_rgb(&Rows::interleaved(hsv), out, &|row, out| {
        dispatch_wide!(row.len(), simd => rgb::map_planes(simd, row, out, #[inline(always)] |hsv| {
            convert(simd, hsv)
        }));
    });
    Ok(())
}

/// One channel loses nothing, one the whole chroma, and only the third needs its own share.
#[inline(always)]
fn convert<S: Simd>(simd: S, [hue, saturation, value]: [S::u8s; 3]) -> [S::u8s; 3] {
    // A hue that is within the circle wraps round to a greater one.
    let hue = hue.min(hue - FULL_CIRCLE);
    let mut fadings = [hue; 3];
    for (fading, primary) in fadings.iter_mut().zip(PRIMARIES) {
        let gap = hue.max(primary) - hue.min(primary);
        *fading =
            gap.min(S::u8s::splat(simd, FULL_CIRCLE) - gap).saturating_sub(SECTOR).min(SECTOR);
    }
    let middle = fadings[0] + fadings[1] + fadings[2] - SECTOR;
    let (mut whole, mut part) = (S::i32s::splat(simd, 0), S::i32s::splat(simd, 0));
    for index in 0..4 {
        let step = every_fourth::<S>(value, index) * every_fourth::<S>(saturation, index) * SCALE;
        whole |= round::<S>(step * f32::from(SECTOR)) << (8 * index);
        part |= round::<S>(step * every_fourth::<S>(middle, index)) << (8 * index);
    }
    let (least, between) = (value - whole.bitcast::<S::u8s>(), value - part.bitcast::<S::u8s>());
    for channel in &mut fadings {
        *channel = channel.simd_eq(0).select(value, channel.simd_eq(SECTOR).select(least, between));
    }
    fadings
}
