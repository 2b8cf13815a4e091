//! Pictures with a border: any rectangle of a picture that is thought to go on for ever.
//!
//! ```
//! use gamevision_core::border::{self, Outside};
//! use gamevision_core::{geometry::Rect, ndarray::array};
//!
//! let (picture, wider) = (array![[1, 2, 3]], Rect::new(-2, 0, 6, 1));
//! assert_eq!(border::pad(picture.view(), wider, Outside::Mirror)?, array![[3, 2, 1, 2, 3, 2]]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use crate::geometry::Rect;
use crate::rows::{self, Border, Rows};
use crate::simd::memory::prefetch_at;
use crate::{Error, Result, color};

/// What lies outside a row `abcd`, and likewise above and below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outside {
    /// This colour, or for a grey picture its grey.
    Color([u8; 3]),
    /// `aa abcd dd`.
    Repeat,
    /// `cb abcd cb`.
    Mirror,
}

/// The pixels in `area`, which may reach outside the picture on any side. For a border of `n`
/// pixels all round, it is the picture's own rectangle [`grown`](Rect::grown) by `n`.
///
/// # Errors
/// When the result would be over 2²⁹ pixels, or an empty picture is to be repeated or mirrored.
pub fn pad(gray: ArrayView2<'_, u8>, area: Rect, outside: Outside) -> Result<Array2<u8>> {
    rows::try_written(size(area)?, |out| pad_into(gray, area, outside, out))
}

/// Like [`pad`], into `out`.
///
/// # Errors
/// As for [`pad`], and when `out` is not the size of `area`.
pub fn pad_into(
    gray: ArrayView2<'_, u8>,
    area: Rect,
    outside: Outside,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    Error::check_shape("out", &size(area)?, out.shape())?;
    let (border, color) = outside.rule("gray", gray.is_empty())?;
    extend(&Rows::new(gray), area, border, [color::gray_of(color)], out);
    Ok(())
}

/// Like [`pad`], for a colour picture.
///
/// # Errors
/// As for [`pad`], and when `rgb` doesn't have three channels.
pub fn pad_rgb(rgb: ArrayView3<'_, u8>, area: Rect, outside: Outside) -> Result<Array3<u8>> {
    let [height, width] = size(area)?;
    rows::try_written((height, width, 3), |out| pad_rgb_into(rgb, area, outside, out))
}

/// Like [`pad_rgb`], into `out`.
///
/// # Errors
/// As for [`pad_rgb`], and when `out` is not the shape of the result.
pub fn pad_rgb_into(
    rgb: ArrayView3<'_, u8>,
    area: Rect,
    outside: Outside,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    rows::rgb_size("rgb", rgb.shape())?;
    let [height, width] = size(area)?;
    Error::check_shape("out", &[height, width, 3], out.shape())?;
    let (border, color) = outside.rule("rgb", rgb.is_empty())?;
    rows::with_interleaved(out, |out| extend(&Rows::interleaved(rgb), area, border, color, out));
    Ok(())
}

impl Outside {
    /// Where in the picture to look instead, or else the colour.
    fn rule(self, name: &'static str, is_empty: bool) -> Result<(Option<Border>, [u8; 3])> {
        match self {
            Self::Color(color) => Ok((None, color)),
            _ if is_empty => {
                Err(Error::parameter(name, "is empty, so it has no edge to go on from"))
            }
            Self::Repeat => Ok((Some(Border::Repeat), [0; 3])),
            Self::Mirror => Ok((Some(Border::Mirror), [0; 3])),
        }
    }
}

fn size(area: Rect) -> Result<[usize; 2]> {
    let (width, height) = (area.width() as usize, area.height() as usize);
    rows::check_output_size(width, height).map(|()| [height, width])
}

fn extend<const CHANNELS: usize>(
    source: &Rows<'_>,
    area: Rect,
    border: Option<Border>,
    color: [u8; CHANNELS],
    out: ArrayViewMut2<'_, u8>,
) {
    let (left, width) = (area.x() as isize, source.width() / CHANNELS);
    let column = |x: isize| x.saturating_sub(left).clamp(0, area.width() as isize) as usize;
    let inside = column(0)..column(width as isize);
    let plain = color.repeat(area.width() as usize);
    // On each side, the columns that those outside the picture show.
    let margins = [0..inside.start, inside.end..area.width() as usize].map(|margin| {
        let shown =
            |border: Border| margin.clone().map(move |x| border.resolve(left + x as isize, width));
        (Vec::from_iter(border.into_iter().flat_map(shown)), margin)
    });
    rows::fill(out, |band| {
        for (y, out) in band {
            let y = y as isize + area.y() as isize;
            let row = match border {
                Some(border) => source.row_or(y, border),
                None if (0..source.height() as isize).contains(&y) => source.row(y as usize),
                None => {
                    out.copy_from_slice(&plain);
                    continue;
                }
            };
            // The lines of the cache that hold the next margins, which the copy doesn't fetch ahead.
            prefetch_at(out, (2 * out.len()).saturating_sub(32));
            prefetch_at(out, 2 * out.len() + 32);
            let (row, out) = (row.as_chunks::<CHANNELS>().0, out.as_chunks_mut::<CHANNELS>().0);
            out[inside.clone()]
                .copy_from_slice(&row[(left.max(0) as usize).min(width)..][..inside.len()]);
            for (shown, margin) in &margins {
                let out = &mut out[margin.clone()];
                match border {
                    Some(_) => out.iter_mut().zip(shown).for_each(|(out, &x)| *out = row[x]),
                    None => out.fill(color),
                }
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use ndarray::Axis;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, assert_writes, mirrored, per_pixel, repeated};

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn borders_match_their_twins(
            rgb in testing::rgb(20),
            (x, y, width, height) in (-30..25, -30..25, 0..70_u32, 0..70_u32),
            layout in testing::layout(),
        ) {
            let (area, gray) = (Rect::new(x, y, width, height), rgb.index_axis(Axis(2), 1).to_owned());
            let plain = |gray: &Array2<u8>, y, x| *gray.get((y as usize, x as usize)).unwrap_or(&9);
            let twins = [plain, repeated, mirrored];
            for (outside, twin) in [Outside::Color([9; 3]), Outside::Repeat, Outside::Mirror].into_iter().zip(twins) {
                if gray.is_empty() && outside != Outside::Color([9; 3]) {
                    assert!(pad(gray.view(), area, outside).is_err());
                    continue;
                }
                let shape = (height as usize, width as usize);
                let expected = per_pixel(shape, |row, column| twin(&gray, row + y as isize, column + x as isize));
                assert_writes(&expected, layout, |out| pad_into(gray.view(), area, outside, out));
                assert_eq!(pad_rgb(rgb.view(), area, outside).unwrap().index_axis(Axis(2), 1), expected);
            }
        }
    }
}
