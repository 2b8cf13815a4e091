//! Finds the blobs that may be letters, dark and light alike.
//!
//! Each pixel is compared with the level midway between the darkest and the lightest near it
//! (Bernsen's threshold). Beside a letter that level is set by the letter itself, so fainter things,
//! such as ruled lines and the edges of highlights, don't join it.

use gamevision_core::components::{self, Component, Connectivity};
use gamevision_core::geometry::{Point, Rect, Vector};
use gamevision_core::ndarray::{ArrayView2, s};
use gamevision_core::pixels;
use gamevision_core::threshold::{Bernsen, bernsen};

use crate::Result;

/// The side of a pixel's neighbourhood. A stroke that is thicker comes out hollow, with the same
/// bounds.
const WINDOW: usize = 9;
/// A neighbourhood with a smaller range of levels is plain paper.
const MIN_RANGE: u8 = 24;
/// Ink is outshone by any in a window this wide that is this many times as strong. So go grain, and
/// the stretches of a faint rule between letters.
const GLARE_WINDOW: usize = 25;
const GLARE_RATIO: u8 = 3;
/// Nothing lower can be told from a speck.
const MIN_HEIGHT: u32 = 5;
/// The widest letter or pair of letters, in heights.
const MAX_ASPECT: f32 = 2.4;
/// How much a blob must differ from what surrounds it. The paper around a letter is a blob too,
/// but doesn't.
const MIN_CONTRAST: f32 = 12.0;

/// A patch of ink, in the picture's pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    pub(super) center: Point,
    pub(super) width: f32,
    pub(super) height: f32,
}

/// The blobs of a picture that was shrunk by `factor`. With `faint`, no ink outshines another.
pub(super) fn find(gray: ArrayView2<u8>, factor: usize, faint: bool) -> Result<Vec<Blob>> {
    let options = Bernsen::new(WINDOW, MIN_RANGE);
    let options =
        if faint { options } else { options.with_relative_contrast(GLARE_WINDOW, GLARE_RATIO) };
    let ((dark, light), scale) = (bernsen(gray, options)?, factor as f32);
    let mut blobs = Vec::new();
    for (mask, sign) in [(dark, 1.0), (light, -1.0)] {
        for blob in components::find(mask.view(), Connectivity::Eight)?.iter() {
            let bounds = blob.bounds();
            let (width, height) = (bounds.width() as f32, bounds.height() as f32);
            if (MIN_HEIGHT..=gray.nrows() as u32 / 2).contains(&bounds.height())
                && width <= MAX_ASPECT * height
                && sign * darkness(gray, blob) >= MIN_CONTRAST
            {
                let center = bounds.center() * scale + Vector::repeat((scale - 1.0) / 2.0);
                blobs.push(Blob { center, width: width * scale, height: height * scale });
            }
        }
    }
    Ok(blobs)
}

/// How much darker a blob is than what surrounds it.
fn darkness(gray: ArrayView2<u8>, blob: Component) -> f32 {
    let levels = blob.runs().flat_map(|run| run.xs().map(move |x| gray[[run.y(), x]]));
    rim_level(gray, blob.bounds().grown(1)) - mean(levels)
}

/// The mean level along the outline of `area`.
fn rim_level(gray: ArrayView2<u8>, area: Rect) -> f32 {
    let area = pixels::crop(gray, area);
    let sides = [s![0, ..], s![-1, ..], s![.., 0], s![.., -1]].map(|side| area.slice(side));
    mean(sides.iter().flatten().copied())
}

fn mean(levels: impl Iterator<Item = u8>) -> f32 {
    let (sum, count) =
        levels.fold((0, 0), |(sum, count), level| (sum + u64::from(level), count + 1));
    sum as f32 / count as f32
}
