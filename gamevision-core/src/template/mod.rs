//! Template matching: where a small picture lies in a large one, grey or colour.
//!
//! [`Search`] does the whole job, at one size or over a range of them. Beneath it, [`scores`]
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

mod direct;
mod fourier;
mod matches;
mod measure;
mod pattern;
mod peaks;
mod plan;
mod scales;
mod scoring;
mod search;
mod strip;
#[cfg(test)]
mod tests;
mod tiles;
mod windows;

pub use matches::Match;
pub use measure::Measure;
use ndarray::{Array2, ArrayView, ArrayView2, ArrayViewD, ArrayViewMut2, Axis, Dimension};
pub use pattern::Template;
pub use peaks::{Peak, best, peaks};
pub use search::Search;

use crate::simd::blank;
use crate::{Error, Result};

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

/// One channel of a picture.
type Plane<'a> = ArrayView2<'a, u8>;

fn planes<'a>(name: &'static str, pixels: ArrayViewD<'a, u8>) -> Result<Vec<Plane<'a>>> {
    let plane = |view: ArrayViewD<'a, u8>| view.into_dimensionality().expect("two axes are left");
    match pixels.shape() {
        [_, _] => Ok(vec![plane(pixels)]),
        [_, _, 3] => {
            Ok((0..3).map(|c| plane(pixels.clone().index_axis_move(Axis(2), c))).collect())
        }
        shape => {
            let reason = format!("must be (height, width) or (height, width, 3), not {shape:?}");
            Err(Error::parameter(name, reason))
        }
    }
}

fn score_planes(
    picture: &[Plane<'_>],
    templates: &[Template],
    measure: Measure,
) -> Result<Vec<Array2<f32>>> {
    let room = |template: &Template| Ok(blank(template.positions_in(picture)?));
    let mut outs = templates.iter().map(room).collect::<Result<Vec<_>>>()?;
    scoring::score(
        picture,
        templates,
        measure,
        outs.iter_mut().map(|out| out.view_mut()).collect(),
    );
    Ok(outs)
}

fn score_planes_into(
    picture: &[Plane<'_>],
    template: &Template,
    measure: Measure,
    mut out: ArrayViewMut2<'_, f32>,
) -> Result<()> {
    Error::check_shape("out", &template.positions_in(picture)?, out.shape())?;
    let templates = std::slice::from_ref(template);
    if out.row(0).is_standard_layout() {
        scoring::score(picture, templates, measure, vec![out]);
    } else {
        out.assign(&score_planes(picture, templates, measure)?[0]);
    }
    Ok(())
}
