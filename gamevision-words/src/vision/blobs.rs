//! Finds the blobs that may be letters, dark and light alike.
//!
//! Each pixel is compared with the level midway between the darkest and the lightest near it
//! (Bernsen's threshold). Beside a letter that level is set by the letter itself, so fainter things,
//! such as ruled lines and the edges of highlights, don't join it.

use gamevision_core::components::{self, Component, Connectivity};
use gamevision_core::geometry::{Point, Rect, Vector};
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::{Array2, ArrayView2, s};
use gamevision_core::pixels;
use gamevision_core::threshold::Polarity;

use super::source::{Source, Tone};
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
    pub(super) polarity: Polarity,
    /// How much its mean level differs from that around it.
    pub(super) contrast: f32,
}

/// One way to look for blobs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    pub(super) tone: Tone,
    /// How many times the picture is shrunk.
    pub(super) factor: usize,
    /// Whether faint ink counts even close to strong ink.
    pub(super) faint: bool,
}

pub(super) fn find(source: &Source, search: Search) -> Result<Vec<Blob>> {
    let gray = source.gray(source.bounds(), search.tone, search.factor)?;
    let [dark, light] = masks(gray.view(), search.faint)?;
    let scale = search.factor as f32;
    let mut blobs = Vec::new();
    for (mask, polarity) in [(dark, Polarity::Dark), (light, Polarity::Bright)] {
        let components = components::find(mask.view(), Connectivity::Eight)?;
        let ink = |blob: Component| Some((blob.bounds(), contrast(gray.view(), blob, polarity)?));
        blobs.extend(components.iter().filter_map(ink).map(|(bounds, contrast)| Blob {
            contrast,
            center: bounds.center() * scale + Vector::repeat((scale - 1.0) / 2.0),
            width: bounds.width() as f32 * scale,
            height: bounds.height() as f32 * scale,
            polarity,
        }));
    }
    Ok(blobs)
}

/// The pixels that are darker than their surroundings, and those that are lighter.
pub(super) fn masks(gray: ArrayView2<u8>, faint: bool) -> Result<[Array2<u8>; 2]> {
    let window = Element::rectangle(WINDOW, WINDOW)?;
    let mut dark = morphology::erode(gray, &window);
    let mut light = morphology::dilate(gray, &window);
    let reach = if faint { 1 } else { GLARE_WINDOW };
    let strongest = morphology::dilate((&light - &dark).view(), &Element::rectangle(reach, reach)?);
    let gray = gray.as_standard_layout();
    if let (Some(gray), Some(strongest), Some(lows), Some(highs)) =
        (gray.as_slice(), strongest.as_slice(), dark.as_slice_mut(), light.as_slice_mut())
    {
        split(gray, strongest, lows, highs);
    }
    Ok([dark, light])
}

/// Turns the lowest and the highest levels near each pixel into the dark mask and the light one.
fn split(gray: &[u8], strongest: &[u8], lows: &mut [u8], highs: &mut [u8]) {
    for ((&level, &strongest), (low, high)) in
        gray.iter().zip(strongest).zip(lows.iter_mut().zip(highs))
    {
        let (above, below) = (level.wrapping_sub(*low), high.wrapping_sub(level));
        let inked = high.wrapping_sub(*low) >= MIN_RANGE.max(strongest / GLARE_RATIO);
        (*low, *high) = (u8::from(inked & (above < below)), u8::from(inked & (above > below)));
    }
}

/// The blob's contrast, if that and its shape could be a letter's.
fn contrast(gray: ArrayView2<u8>, blob: Component, polarity: Polarity) -> Option<f32> {
    let bounds = blob.bounds();
    if !(MIN_HEIGHT..=gray.nrows() as u32 / 2).contains(&bounds.height())
        || bounds.width() as f32 > MAX_ASPECT * bounds.height() as f32
    {
        return None;
    }
    let levels = blob.runs().flat_map(|run| run.xs().map(move |x| gray[[run.y(), x]]));
    let darkness = rim_level(gray, bounds.grown(1)) - mean(levels);
    let contrast = if polarity == Polarity::Dark { darkness } else { -darkness };
    (contrast >= MIN_CONTRAST).then_some(contrast)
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
