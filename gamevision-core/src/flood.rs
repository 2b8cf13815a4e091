//! Flood fill: the region that spreads from one pixel over those like it.
//!
//! It spreads a span of a row at a time. A row is compared with the seed only once the flood comes
//! beside it, so a small region costs little more than clearing the mask.
//!
//! ```
//! use gamevision_core::{components::Connectivity, contours::Vertex, flood, ndarray::array};
//!
//! let picture = array![[50, 52, 90, 50], [90, 49, 90, 50]];
//! let region = flood::fill(picture.view(), Vertex::new(0, 0), 5, Connectivity::Four)?;
//! assert_eq!(region, array![[255, 255, 0, 0], [0, 255, 0, 0]]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

use memchr::{memchr, memrchr};
use ndarray::{Array2, ArrayView2, ArrayView3, ArrayViewMut2};

use crate::components::Connectivity;
use crate::contours::Vertex;
use crate::rows::{self, Rows};
use crate::simd::dispatch;
use crate::{Error, Result, color, threshold};

/// What a pixel holds while the flood is spreading.
const UNLIKE: u8 = 0;
const FLOODED: u8 = 1;
const DRY: u8 = u8::MAX;

/// A mask of the pixels that are joined to `seed` and differ from it by `tolerance` at most.
///
/// # Errors
/// When `seed` is outside the picture.
pub fn fill(
    gray: ArrayView2<'_, u8>,
    seed: Vertex,
    tolerance: u8,
    connectivity: Connectivity,
) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| fill_into(gray, seed, tolerance, connectivity, out))
}

/// Like [`fill`], into `out`.
///
/// # Errors
/// As for [`fill`], and when `out` differs in size.
pub fn fill_into(
    gray: ArrayView2<'_, u8>,
    seed: Vertex,
    tolerance: u8,
    connectivity: Connectivity,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let seed = checked(seed, gray.dim(), out.shape())?;
    let low = gray[seed].saturating_sub(tolerance);
    let span = gray[seed].saturating_add(tolerance) - low;
    let source = Rows::new(gray);
    spread(seed, connectivity, &|y, out| threshold::select_run(source.row(y), low, span, out), out);
    Ok(())
}

/// Like [`fill`], for a colour picture. The tolerance holds for each channel.
///
/// # Errors
/// As for [`fill`], and when `rgb` doesn't have three channels.
pub fn fill_rgb(
    rgb: ArrayView3<'_, u8>,
    seed: Vertex,
    tolerance: u8,
    connectivity: Connectivity,
) -> Result<Array2<u8>> {
    rows::try_written(rows::rgb_size("rgb", rgb.shape())?, |out| {
        fill_rgb_into(rgb, seed, tolerance, connectivity, out)
    })
}

/// Like [`fill_rgb`], into `out`.
///
/// # Errors
/// As for [`fill_rgb`], and when `out` differs in size.
pub fn fill_rgb_into(
    rgb: ArrayView3<'_, u8>,
    seed: Vertex,
    tolerance: u8,
    connectivity: Connectivity,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let (y, x) = checked(seed, rows::rgb_size("rgb", rgb.shape())?, out.shape())?;
    let (mut low, mut high) = ([0; 3], [0; 3]);
    for channel in 0..3 {
        let value = rgb[(y, x, channel)];
        (low[channel], high[channel]) =
            (value.saturating_sub(tolerance), value.saturating_add(tolerance));
    }
    let source = Rows::interleaved(rgb);
    spread((y, x), connectivity, &|y, out| color::select_run(source.row(y), low, high, out), out);
    Ok(())
}

/// The seed as an index.
fn checked(seed: Vertex, (height, width): (usize, usize), out: &[usize]) -> Result<(usize, usize)> {
    Error::check_shape("out", &[height, width], out)?;
    match (usize::try_from(seed.y), usize::try_from(seed.x)) {
        (Ok(y), Ok(x)) if y < height && x < width => Ok((y, x)),
        _ => Err(Error::parameter("seed", format!("must lie in the {width}x{height} picture"))),
    }
}

/// `select` writes the mask of a row's pixels that are like the seed.
fn spread(
    (seed_y, seed_x): (usize, usize),
    connectivity: Connectivity,
    select: &dyn Fn(usize, &mut [u8]),
    out: ArrayViewMut2<'_, u8>,
) {
    let (width, reach) = (out.ncols(), usize::from(connectivity == Connectivity::Eight));
    rows::with_band(out, &mut |band| {
        let mut rows: Vec<_> = band.map(|(_, row)| row).collect();
        let mut seen = seed_y..seed_y;
        // Stretches of a row that lie beside the flood.
        let mut shores = vec![(seed_y, seed_x..seed_x + 1)];
        while let Some((y, mut shore)) = shores.pop() {
            let Some(row) = rows.get_mut(y) else { continue };
            if !seen.contains(&y) {
                select(y, row);
                seen = seen.start.min(y)..seen.end.max(y + 1);
            }
            while let Some(offset) = row.get(shore.clone()).and_then(|shore| memchr(DRY, shore)) {
                let x = shore.start + offset;
                let start = memrchr(UNLIKE, &row[..x]).map_or(0, |wall| wall + 1);
                let end = memchr(UNLIKE, &row[x..]).map_or(width, |wall| x + wall);
                row[start..end].fill(FLOODED);
                let beside = start.saturating_sub(reach)..width.min(end + reach);
                shores.extend([(y.wrapping_sub(1), beside.clone()), (y + 1, beside)]);
                shore.start = end;
            }
        }
        for (y, row) in rows.into_iter().enumerate() {
            if seen.contains(&y) {
                dispatch!(_ => for pixel in row {
                    *pixel = 255 * u8::from(*pixel == FLOODED);
                });
            } else {
                row.fill(0);
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use ndarray::Axis;
    use proptest::prelude::*;

    use super::*;
    use crate::components;
    use crate::testing::{self, assert_writes};

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn a_flood_is_the_seeds_component(
            rgb in testing::rgb(70),
            (y, x) in (0..70_usize, 0..70_usize),
            tolerance: u8,
            by in prop_oneof![Just(Connectivity::Four), Just(Connectivity::Eight)],
            layout in testing::layout(),
        ) {
            let gray = rgb.index_axis(Axis(2), 0);
            let (y, x) = (y % gray.nrows().max(1), x % gray.ncols().max(1));
            let seed = Vertex::new(x as i32, y as i32);
            if gray.is_empty() {
                assert!(fill(gray, seed, tolerance, by).is_err());
                return Ok(());
            }
            let plain = |channels: usize| {
                let alike = Array2::from_shape_fn(gray.dim(), |(row, column)| {
                    let gap = |c| rgb[(row, column, c)].abs_diff(rgb[(y, x, c)]);
                    u8::from((0..channels).all(|channel| gap(channel) <= tolerance))
                });
                let (labels, _) = components::label(alike.view(), by).unwrap();
                labels.mapv(|label| 255 * u8::from(label == labels[(y, x)]))
            };
            assert_writes(&plain(1), layout, |out| fill_into(gray, seed, tolerance, by, out));
            assert_writes(&plain(3), layout, |out| fill_rgb_into(rgb.view(), seed, tolerance, by, out));
        }
    }
}
