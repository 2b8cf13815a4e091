//! Template matching: where a small picture lies in a large one, grey or colour.
//!
//! [`Search`] does the whole job, at one size and angle or over ranges of them. Beneath it, [`scores`]
//! rates every position, and [`best`] and [`peaks`] pick positions out.
//!
//! All six measures, masked or not, come from one correlation with the template less its mean,
//! and from exact sums of the pixels under it. So a flat area is known to be flat, and never
//! passes for a match. The correlation is direct or by Fourier transforms of tiles, whichever is
//! reckoned cheaper.
//!
//! Scratch memory is set by the tile, which is a few times the template's width and height: 8
//! bytes a pixel of it for each channel of each template, and for each thread 8 more a channel,
//! and a row of tiles at a byte a value. A colour picture is copied once, channel by channel.
//!
//! ```
//! use gamevision_core::ndarray::{Array2, s};
//! use gamevision_core::template::{Search, Template};
//!
//! let screen = Array2::from_shape_fn((90, 120), |(y, x)| (x * x / 7 + y * y / 3 + x * y) as u8);
//! let button = Template::new(screen.slice(s![40..56, 30..62]))?;
//!
//! let found = Search::new(0.9).find(screen.view(), &[button])?;
//! assert_eq!((found[0].bounds().x(), found[0].bounds().y()), (30, 40));
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod coarse_to_fine;
mod corners;
mod direct;
mod fourier;
mod matches;
mod measure;
mod pattern;
mod peaks;
mod plan;
mod planes;
mod pose;
mod scoring;
mod search;
mod strip;
#[cfg(test)]
mod tests;
mod tiles;
mod windows;

pub use matches::Match;
pub use measure::Measure;
use ndarray::{Array2, ArrayView, ArrayViewMut2, Dimension};
pub use pattern::Template;
pub use peaks::{Peak, best, peaks};
pub use search::Search;

use self::planes::planes;
use self::scoring::{score_planes, score_planes_into};
use crate::Result;

/// The score at each position of the template's top left corner at which it fits.
///
/// `picture` is grey, `(height, width)`, or colour, `(height, width, 3)`, as the template is.
///
/// # Errors
/// When the template is wider or taller than the picture, or their channels differ.
pub fn scores<D: Dimension>(
    picture: ArrayView<'_, u8, D>,
    template: &Template,
    measure: Measure,
) -> Result<Array2<f32>> {
    Ok(scores_of_each(picture, std::slice::from_ref(template), measure)?.remove(0))
}

/// Like [`scores`], into `out`.
///
/// # Errors
/// As for [`scores`], and when `out` hasn't a value for each position.
pub fn scores_into<D: Dimension>(
    picture: ArrayView<'_, u8, D>,
    template: &Template,
    measure: Measure,
    out: ArrayViewMut2<'_, f32>,
) -> Result<()> {
    score_planes_into(&planes("picture", picture.into_dyn())?, template, measure, out)
}

/// [`scores`] for each template. The picture is transformed once for them all, which is quickest
/// when they are of about one size.
///
/// # Errors
/// As for [`scores`], for any of them.
pub fn scores_of_each<D: Dimension>(
    picture: ArrayView<'_, u8, D>,
    templates: &[Template],
    measure: Measure,
) -> Result<Vec<Array2<f32>>> {
    score_planes(&planes("picture", picture.into_dyn())?, templates, measure)
}
