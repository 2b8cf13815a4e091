//! Canny's non-maximum suppression: a pixel is on a ridge if its gradient is stronger than at
//! both neighbours along it. Only three rows of gradient exist at a time, and flat stretches are
//! passed over after one comparison.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, i32x16, mask16x16};

use super::hysteresis::Word;
use super::sobel::sobel_row;
use crate::rows::{Band, Border, Line, Rows};
use crate::simd::memory::{load, store};
use crate::simd::{dispatch, ops};

/// Zeros before each row of strengths, so that the first pixel has a neighbour.
const MARGIN: usize = 16;

/// A measure of gradients, for sixteen pixels at a time.
pub(super) trait Strength {
    type Value: Copy + Default;
    type Vector<S: Simd>: SimdBase<S, Element = Self::Value>;

    /// The greatest value that doesn't exceed `threshold`.
    fn level(threshold: f32) -> Self::Value;
    fn measure<S: Simd>(dx: i16x16<S>, dy: i16x16<S>) -> Self::Vector<S>;
    fn exceeds<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> mask16x16<S>;
}

pub(super) struct Taxicab;

impl Strength for Taxicab {
    type Value = i16;
    type Vector<S: Simd> = i16x16<S>;

    fn level(threshold: f32) -> i16 {
        threshold as i16
    }

    #[inline(always)]
    fn measure<S: Simd>(dx: i16x16<S>, dy: i16x16<S>) -> i16x16<S> {
        dx.abs() + dy.abs()
    }

    #[inline(always)]
    fn exceeds<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> mask16x16<S> {
        a.simd_gt(b)
    }
}

/// The length of a gradient, left squared.
pub(super) struct Euclidean;

impl Strength for Euclidean {
    type Value = i32;
    type Vector<S: Simd> = i32x16<S>;

    fn level(threshold: f32) -> i32 {
        f64::from(threshold).powi(2) as i32
    }

    #[inline(always)]
    fn measure<S: Simd>(dx: i16x16<S>, dy: i16x16<S>) -> i32x16<S> {
        let (low, high) = dx.interleave(dy);
        let low: i32x8<S> = low.pairwise_dot_product(low);
        low.combine(high.pairwise_dot_product(high))
    }

    #[inline(always)]
    fn exceeds<S: Simd>(a: i32x16<S>, b: i32x16<S>) -> mask16x16<S> {
        let (a, b) = (a.split(), b.split());
        a.0.simd_gt(b.0).narrow(a.1.simd_gt(b.1))
    }
}

/// The gradient of one row. Past the row's ends it is zero.
struct Gradient<N: Strength> {
    dx: Line<i16>,
    dy: Line<i16>,
    strength: Line<N::Value>,
}

impl<N: Strength> Gradient<N> {
    fn new(width: usize) -> Self {
        let strength = Line::new(MARGIN + width, N::Value::default());
        Self { dx: Line::new(width, 0), dy: Line::new(width, 0), strength }
    }

    fn read(&mut self, source: &Rows<'_>, y: usize) {
        if y == source.height() {
            return self.strength.fill(N::Value::default());
        }
        sobel_row(source, y, Border::Repeat, &mut self.dx, &mut self.dy);
        let length = source.width().next_multiple_of(16);
        let (dx, dy) = (self.dx[..length].as_chunks::<16>().0, self.dy.as_chunks::<16>().0);
        let strength = self.strength[MARGIN..].as_chunks_mut::<16>().0;
        dispatch!(simd => for ((&dx, &dy), out) in dx.iter().zip(dy).zip(strength) {
            store(N::measure(dx.simd_into(simd), dy.simd_into(simd)), out, 0);
        });
    }
}

/// Marks the ridges in a band of rows.
pub(super) fn mark<N: Strength>(source: &Rows<'_>, low: f32, high: f32, band: Band<'_, Word>) {
    let levels = [N::level(low), N::level(high)];
    let mut rows = [(); 3].map(|()| Gradient::<N>::new(source.width()));
    let first = band.rows().start;
    if first > 0 {
        rows[1].read(source, first - 1);
    }
    rows[2].read(source, first);
    for (y, words) in band {
        rows.rotate_left(1);
        rows[2].read(source, y + 1);
        dispatch!(simd => mark_row(simd, &rows, levels, words));
    }
}

#[inline(always)]
fn mark_row<S: Simd, N: Strength>(
    simd: S,
    rows: &[Gradient<N>; 3],
    [low, high]: [N::Value; 2],
    words: &mut [Word],
) {
    let (low, high) = (N::Vector::splat(simd, low), N::Vector::splat(simd, high));
    let [above, level, below] = [0, 1, 2].map(|row| &rows[row].strength[MARGIN - 1..]);
    let (dx, dy) = (&*rows[1].dx, &*rows[1].dy);
    for (index, word) in words.iter_mut().enumerate() {
        let x = 64 * index;
        let level = &level[x..x + 66];
        let mut strongest = low;
        for at in [1, 17, 33, 49] {
            strongest = strongest.max(load::<S, N::Vector<S>>(simd, level, at));
        }
        if N::exceeds(strongest, low).all_false() {
            continue;
        }
        let around = [&above[x..x + 66], level, &below[x..x + 66]];
        let (dx, dy) = (&dx[x..x + 64], &dy[x..x + 64]);
        for half in (0..2).map(|half| 32 * half) {
            let (mut ridges, mut strong) =
                ([mask16x16::splat(simd, false); 2], [mask16x16::splat(simd, false); 2]);
            for (part, at) in [half, half + 16].into_iter().enumerate() {
                let strength = load(simd, level, at + 1);
                let peaks = peaks::<S, N>(around, at, load(simd, dx, at), load(simd, dy, at));
                ridges[part] = peaks & N::exceeds(strength, low);
                strong[part] = peaks & N::exceeds(strength, high);
            }
            word.ridges |= ridges[0].narrow(ridges[1]).to_bitmask() << half;
            word.edges |= strong[0].narrow(strong[1]).to_bitmask() << half;
        }
    }
}

/// Which of the sixteen pixels after `at` are stronger than both neighbours along their gradient.
/// Of two equals side by side, or one above the other, the first wins.
#[inline(always)]
fn peaks<S: Simd, N: Strength>(
    [above, level, below]: [&[N::Value]; 3],
    at: usize,
    dx: i16x16<S>,
    dy: i16x16<S>,
) -> mask16x16<S> {
    /// tan 22.5° in 16-bit fixed point, to OpenCV's precision. tan 67.5° is exactly 2 more.
    const TAN_22_5: i16 = 2 * 13573;
    let simd = dx.token();
    let (run, rise) = (dx.abs(), dy.abs());
    let shallow_rise = ops::mul_high(run, i16x16::splat(simd, TAN_22_5));
    let (is_sloped, is_steep) =
        (rise.simd_gt(shallow_rise), rise.simd_gt(shallow_rise + run + run));

    let here = load(simd, level, at + 1);
    let across =
        N::exceeds(here, load(simd, level, at)) & !N::exceeds(load(simd, level, at + 2), here);
    let down =
        N::exceeds(here, load(simd, above, at + 1)) & !N::exceeds(load(simd, below, at + 1), here);
    let falling =
        load::<S, N::Vector<S>>(simd, above, at).max(load::<S, N::Vector<S>>(simd, below, at + 2));
    let rising =
        load::<S, N::Vector<S>>(simd, above, at + 2).max(load::<S, N::Vector<S>>(simd, below, at));
    let (falling, rising) = (N::exceeds(here, falling), N::exceeds(here, rising));
    let diagonal = (dx ^ dy).simd_lt(0).select(rising, falling);
    is_steep.select(down, is_sloped.select(diagonal, across))
}
