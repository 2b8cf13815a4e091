//! Contrast-limited adaptive histogram equalisation (Zuiderveld, 1994).
//!
//! Each tile is equalised by itself, and a pixel blends what the four nearest tiles make of it.
//! Their four answers are packed into one word, so that a pixel takes one look-up.

use fearless_simd::prelude::*;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::count::count_into;
use super::equalize::ranks;
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, starts};
use crate::simd::native::{self, every_fourth, lanes, store_clipped};
use crate::{Error, Result};

const MAX_TILES: usize = 256;

type Table = [u8; 256];

/// The options of [`clahe`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clahe {
    clip_limit: f64,
    /// Across and down.
    tiles: [usize; 2],
}

impl Clahe {
    /// In 8 by 8 tiles, with no value counting for more than `clip_limit` times an even share.
    /// That bounds how much contrast and noise grow: 2 to 4 is usual, and infinity sets no limit.
    pub fn new(clip_limit: f64) -> Self {
        Self { clip_limit, tiles: [8, 8] }
    }

    /// Cuts the picture into this many tiles.
    #[must_use]
    pub fn with_tiles(self, across: usize, down: usize) -> Self {
        Self { tiles: [across, down], ..self }
    }
}

/// The picture with its contrast evened out place by place, as for a photo half in shadow.
///
/// # Errors
/// When the clip limit is not above 0, or the tiles are not from 1 to 256 each way.
pub fn clahe(gray: ArrayView2<'_, u8>, options: Clahe) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| clahe_into(gray, options, out))
}

/// Like [`clahe`], into `out`.
///
/// # Errors
/// As for [`clahe`], and when `out` differs in size.
pub fn clahe_into(
    gray: ArrayView2<'_, u8>,
    options: Clahe,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let Clahe { clip_limit, tiles: [across, down] } = options;
    if clip_limit.is_nan() || clip_limit <= 0.0 {
        return Err(Error::parameter("clip_limit", format!("must be above 0, not {clip_limit}")));
    } else if !options.tiles.iter().all(|count| (1..=MAX_TILES).contains(count)) {
        return Err(Error::parameter("tiles", format!("must be from 1 to {MAX_TILES} each way")));
    }
    Error::check_shape("out", gray.shape(), out.shape())?;
    if gray.is_empty() {
        return Ok(());
    }
    // As in OpenCV, if either side doesn't divide, the tiles grow both ways.
    let extra =
        usize::from(!gray.ncols().is_multiple_of(across) || !gray.nrows().is_multiple_of(down));
    let columns = Tiling { count: across, side: gray.ncols() / across + extra };
    let lines = Tiling { count: down, side: gray.nrows() / down + extra };
    let source = Rows::new(gray);
    let tables = rows::in_parallel(0..down, |row| {
        equalize_tiles(&source, row * lines.side..(row + 1) * lines.side, columns, clip_limit)
    });
    rows::fill(out, |band| blend_band(&source, &tables, columns, lines, band));
    Ok(())
}

/// The tiles along one side.
#[derive(Clone, Copy)]
struct Tiling {
    count: usize,
    side: usize,
}

impl Tiling {
    /// How many tiles' middles lie before a pixel, and how far it is from the last to the next.
    fn locate(self, at: usize) -> (usize, f32) {
        let place = at as f32 * (1.0 / self.side as f32) - 0.5;
        (((place.floor() + 1.0) as usize).min(self.count), place - place.floor())
    }

    /// The tiles on either side of a pixel that has `before` middles before it.
    fn around(self, before: usize) -> [usize; 2] {
        [before.saturating_sub(1), before.min(self.count - 1)]
    }
}

/// The table of each tile in a row of them. The picture is mirrored to fill the last ones.
fn equalize_tiles(
    source: &Rows<'_>,
    rows: std::ops::Range<usize>,
    columns: Tiling,
    clip_limit: f64,
) -> Vec<Table> {
    let limit = ((clip_limit * (rows.len() * columns.side) as f64 / 256.0) as u64).max(1);
    let mut histograms = vec![[0; 256]; columns.count];
    for y in rows {
        let row = source.row_or(y as isize, Border::Mirror);
        for (piece, counts) in row.chunks(columns.side).zip(&mut histograms) {
            count_into(piece, counts);
        }
        for x in row.len()..columns.count * columns.side {
            let value = row[Border::Mirror.resolve(x as isize, row.len())];
            histograms[x / columns.side][usize::from(value)] += 1;
        }
    }
    histograms.iter_mut().map(|counts| ranks(clip(counts, limit))).collect()
}

/// Cuts the counts down to `limit`, and shares what was cut off among all the values.
fn clip(counts: &mut [u64; 256], limit: u64) -> &[u64; 256] {
    let excess: u64 = counts.iter().map(|count| count.saturating_sub(limit)).sum();
    counts.iter_mut().for_each(|count| *count = limit.min(*count) + excess / 256);
    let rest = (excess % 256) as usize;
    counts.iter_mut().step_by(256 / rest.max(1)).take(rest).for_each(|count| *count += 1);
    counts
}

fn blend_band(
    source: &Rows<'_>,
    tables: &[Vec<Table>],
    columns: Tiling,
    lines: Tiling,
    band: Band<'_>,
) {
    let (mut shares, mut answers) = (Line::new(source.width(), 0.0), Line::new(source.width(), 0));
    // The number of pixels between each two tiles' middles, and the four tables there.
    let mut stretches = vec![(0, [0_u32; 256]); columns.count + 1];
    for x in 0..source.width() {
        let (before, share) = columns.locate(x);
        shares[x] = share;
        stretches[before].0 += 1;
    }
    let mut packed_for = None;
    for (y, out) in band {
        let (before, share) = lines.locate(y);
        if packed_for.replace(before) != Some(before) {
            let [above, below] = lines.around(before);
            for (before, (_, packed)) in stretches.iter_mut().enumerate() {
                let [left, right] = columns.around(before);
                let [a, b] = [&tables[above][left], &tables[above][right]];
                let [c, d] = [&tables[below][left], &tables[below][right]];
                (0..256)
                    .for_each(|at| packed[at] = u32::from_le_bytes([a[at], b[at], c[at], d[at]]));
            }
        }
        let (row, mut x) = (source.row(y), 0);
        for (length, packed) in &stretches {
            for (answer, &value) in answers[x..].iter_mut().zip(&row[x..x + length]) {
                *answer = packed[usize::from(value)];
            }
            x += length;
        }
        dispatch_wide!(out.len(), simd => blend_row(simd, &answers, &shares, share, out));
    }
}

#[inline(always)]
fn blend_row<S: Simd>(simd: S, answers: &[u32], shares: &[f32], down: f32, out: &mut [u8]) {
    let lanes = lanes::<S>();
    for x in starts(out.len(), lanes) {
        prefetch(out, x);
        let (answers, shares) = (&answers[x..x + lanes], &shares[x..x + lanes]);
        let mut blends = [S::i32s::splat(simd, 0); 4];
        for (part, blend) in blends.iter_mut().enumerate() {
            let four: S::u8s = load::<S, S::u32s>(simd, answers, part * lanes / 4).bitcast();
            let right: S::f32s = load(simd, shares, part * lanes / 4);
            let left = S::f32s::splat(simd, 1.0) - right;
            let above = every_fourth::<S>(four, 0) * left + every_fourth::<S>(four, 1) * right;
            let below = every_fourth::<S>(four, 2) * left + every_fourth::<S>(four, 3) * right;
            *blend = native::round::<S>(above * (1.0 - down) + below * down);
        }
        store_clipped::<S>(native::pack_four_to_bytes::<S>(blends), out, x);
    }
}
