//! One character's ink at a standard size.
//!
//! The ink's bounds are found to a fraction of a pixel, so that two prints of a small letter agree
//! wherever they fall on the pixel grid. They are then scaled, keeping their proportions, to fill a
//! small square.

use std::fmt;

use ndarray::ArrayView2;

use crate::geometry::Rect;

pub(super) const SIDE: usize = 24;
pub(super) const AREA: usize = SIDE * SIDE;
/// The length of the ink's longer side in the square. The rest is room for its blurred fringe.
pub(super) const FILLED: f32 = 21.0;
/// Ink weaker than this share of the strongest is fringe, and lies outside the bounds.
const FRINGE: f32 = 0.4;

/// One character's ink, whatever its size and colour were in the picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Glyph {
    pub(super) pixels: [u8; AREA],
    pub(super) bounds: Rect,
}

impl Glyph {
    pub(super) const BLANK: Self = Self { pixels: [0; AREA], bounds: Rect::new(0, 0, 0, 0) };

    /// The glyph made of all the ink in `ink`: a mask, or better, coverage with grey edges as
    /// [`ink_from_gray`](super::ink_from_gray) gives it.
    pub fn from_ink(ink: ArrayView2<u8>) -> Self {
        if ink.is_empty() {
            return Self::BLANK;
        }
        let ink = ink.as_standard_layout();
        let rows: Vec<&[u8]> = ink.as_slice().unwrap_or_default().chunks(ink.ncols()).collect();
        let Some((across, down)) = extents(&rows) else { return Self::BLANK };
        let step = across.length().max(down.length()) / FILLED;
        let squared = resample(&rows, across.middle(), down.middle(), step);
        let [x, right, y, bottom] =
            [across.start, across.end, down.start, down.end].map(|edge| edge.round() as i32);
        Self::from_levels(&squared, Rect::from_edges(x, y, right.max(x + 1), bottom.max(y + 1)))
    }

    /// Stretches `levels` so that the strongest is 255, since thin strokes fade as they shrink.
    pub(super) fn from_levels(levels: &[f32; AREA], bounds: Rect) -> Self {
        // Floats that aren't negative are ordered as their bits are, which vectorises.
        let strongest = levels.iter().map(|level| level.to_bits()).max().unwrap_or(0);
        let gain = 255.0 / f32::from_bits(strongest).max(f32::EPSILON);
        Self { pixels: levels.map(|level| (level * gain + 0.5) as u8), bounds }
    }

    /// Whether there was no ink.
    pub fn is_blank(&self) -> bool {
        self.bounds.is_empty()
    }

    /// Where the ink lay in the array that the glyph was made from.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The ink as readers see it: a small square, whose size may change between releases.
    pub fn pixels(&self) -> ArrayView2<'_, u8> {
        ArrayView2::from_shape((SIDE, SIDE), &self.pixels).expect("the square has its own area")
    }
}

impl fmt::Debug for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Glyph").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

/// Where ink starts and ends along one axis, pixel `i` reaching from `i` to `i + 1`.
#[derive(Clone, Copy)]
struct Extent {
    start: f32,
    end: f32,
}

impl Extent {
    /// `profile` holds the strongest ink of each row or column.
    fn of(profile: &[u8], level: f32) -> Option<Self> {
        let is_ink = |&ink: &u8| f32::from(ink) > level;
        let (first, last) = (profile.iter().position(is_ink)?, profile.iter().rposition(is_ink)?);
        // How far past the centre of pixel `inside` the profile falls to the level.
        let overhang = |inside: usize, outside: usize| {
            let (inside, outside) = (profile[inside], profile.get(outside).copied().unwrap_or(0));
            (f32::from(inside) - level) / f32::from(inside - outside)
        };
        let start = first as f32 + 0.5 - overhang(first, first.wrapping_sub(1));
        Some(Self { start, end: last as f32 + 0.5 + overhang(last, last + 1) })
    }

    fn length(self) -> f32 {
        (self.end - self.start).max(1.0)
    }

    fn middle(self) -> f32 {
        (self.start + self.end) / 2.0
    }
}

/// The ink's extents across and down, if there is any.
fn extents(rows: &[&[u8]]) -> Option<(Extent, Extent)> {
    let mut across = vec![0; rows.first()?.len()];
    for row in rows {
        across.iter_mut().zip(*row).for_each(|(strongest, &ink)| *strongest = ink.max(*strongest));
    }
    let down: Vec<u8> = rows.iter().map(|row| row.iter().copied().fold(0, u8::max)).collect();
    let level = FRINGE * f32::from(*down.iter().max()?);
    Some((Extent::of(&across, level)?, Extent::of(&down, level)?))
}

/// The square around `x`, `y` whose pixels are `step` source pixels apart.
fn resample(rows: &[&[u8]], x: f32, y: f32, step: f32) -> [f32; AREA] {
    let width = rows[0].len();
    let mut blended = vec![0.0; width];
    let mut columns = vec![[0.0; SIDE]; width];
    for line in 0..SIDE {
        blended.fill(0.0);
        for (source, weight) in taps(y, step, line, rows.len()) {
            for (sum, &ink) in blended.iter_mut().zip(rows[source]) {
                *sum += weight * f32::from(ink);
            }
        }
        columns.iter_mut().zip(&blended).for_each(|(column, &sum)| column[line] = sum);
    }
    let mut square = [0.0; AREA];
    for line in 0..SIDE {
        let mut sums = [0.0; SIDE];
        for (source, weight) in taps(x, step, line, width) {
            sums.iter_mut().zip(columns[source]).for_each(|(sum, ink)| *sum += weight * ink);
        }
        square[line..].iter_mut().step_by(SIDE).zip(sums).for_each(|(out, sum)| *out = sum);
    }
    square
}

/// The source pixels under one line of the square, and how much of each. A window at least one
/// pixel wide averages when shrinking, and interpolates when enlarging.
fn taps(middle: f32, step: f32, line: usize, length: usize) -> impl Iterator<Item = (usize, f32)> {
    let center = middle + (line as f32 + 0.5 - SIDE as f32 / 2.0) * step;
    let (start, end) = (center - step.max(1.0) / 2.0, center + step.max(1.0) / 2.0);
    (start as usize..length.min((end + 1.0) as usize)).map(move |source| {
        (source, (end.min(source as f32 + 1.0) - start.max(source as f32)).max(0.0))
    })
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, s};

    use super::*;

    /// An L, `scale` pixels thick, with its corner at `left`.
    fn ell(scale: usize, left: usize) -> Array2<u8> {
        let mut ink = Array2::zeros((9 * scale, left + 6 * scale));
        ink.slice_mut(s![scale..8 * scale, left..left + scale]).fill(255);
        ink.slice_mut(s![7 * scale..8 * scale, left..left + 5 * scale]).fill(255);
        ink
    }

    #[test]
    fn size_and_place_hardly_matter() {
        let (small, large) =
            (Glyph::from_ink(ell(3, 0).view()), Glyph::from_ink(ell(20, 57).view()));
        assert_eq!(small.bounds(), Rect::new(0, 3, 15, 21));
        assert_eq!(large.bounds(), Rect::new(57, 20, 100, 140));
        let differences = small.pixels.iter().zip(large.pixels).map(|(a, b)| a.abs_diff(b));
        assert!(differences.max() < Some(48));
    }

    #[test]
    fn the_layout_and_level_of_a_mask_do_not_matter() {
        let ink = ell(2, 1);
        let columns_first = ink.t().as_standard_layout().into_owned();
        assert_eq!(Glyph::from_ink(columns_first.t()), Glyph::from_ink(ink.view()));
        assert_eq!(
            Glyph::from_ink((&ink / 255).view()).bounds(),
            Glyph::from_ink(ink.view()).bounds()
        );
    }

    #[test]
    fn no_ink_is_a_blank_and_any_ink_is_not() {
        for shape in [(0, 0), (0, 5), (5, 0), (1, 1), (1, 5000), (5000, 1)] {
            assert!(Glyph::from_ink(Array2::zeros(shape).view()).is_blank());
            let full = Array2::from_elem(shape, 255);
            assert_eq!(Glyph::from_ink(full.view()).is_blank(), full.is_empty());
        }
    }
}
