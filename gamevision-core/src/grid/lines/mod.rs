//! A lattice from ruled lines or the edges of tiles.
//!
//! Long edges are followed through the picture (`segments`). Where some cross another at even
//! steps, they suggest a few cells (`seeds`). Those are grown for as long as their lines run on
//! (`growth`), by measuring each side of each cell (`gauge`) where a fitted map expects it
//! (`projection`). All of it is local, so clutter around a board doesn't matter.

mod gauge;
mod growth;
mod projection;
mod seeds;
mod segments;
#[cfg(test)]
mod tests;

use ndarray::{ArrayView2, CowArray, Ix2};

use self::gauge::Gauge;
use self::growth::Growth;
use self::seeds::Seed;
use self::segments::Segments;
use super::Lattice;
use crate::geometry::{Point, Quad};
use crate::{Cell, resize};

/// The smallest cell, in pixels of the scale at which it is looked for.
const MIN_PITCH: f32 = 10.0;
/// The fewest rows, and columns.
const MIN_SIDE: usize = 3;
/// The most rows, and columns.
const MAX_SIDE: usize = 128;
/// A larger picture is first reduced to this many pixels.
const MOST_PIXELS: usize = 4_500_000;
/// Edges that are tried for a seed at each scale, longest first, on each page.
const MOST_PROBES: usize = 400;
/// A long screenshot counts as up to so many pages, each twice as long as it is wide.
const MOST_PAGES: usize = 8;
/// Lattices that are grown over one place at each scale, in case the first seed was a poor one.
const ATTEMPTS: usize = 2;
/// Lattices that are grown at each scale.
const MOST_GRIDS: usize = 20;

/// Finds the grids of a picture that are drawn with lines or as tiles, those with longer lines
/// first. The search goes only as far as the iterator is asked.
///
/// Lines may be faint, dotted, of either shade, or missing around the board. A grid has from 3 to
/// 128 roughly square cells each way, of at least 10 pixels (more, in a picture above 40
/// megapixels), and may be seen in perspective, on a gently curled page, and turned by up to
/// about 20 degrees.
///
/// ```
/// use gamevision_core::{grid::find_ruled, ndarray::Array2};
///
/// let ruled = |at: usize, cells: usize| (20..=20 + 30 * cells).contains(&at);
/// let page = Array2::from_shape_fn((200, 300), |(y, x)| {
///     let on_a_line = x % 30 == 20 || y % 30 == 20;
///     if ruled(y, 4) && ruled(x, 7) && on_a_line { 0 } else { 255 }
/// });
/// let grid = find_ruled(page.view()).next().unwrap();
/// assert_eq!((grid.lattice().rows(), grid.lattice().columns()), (4, 7));
/// ```
pub fn find_ruled(gray: ArrayView2<'_, u8>) -> RuledLattices<'_> {
    let first = (gray.len() as f64 / MOST_PIXELS as f64).sqrt().ceil().max(1.0) as usize;
    // Blurred and wide lines need the coarser scales, and small cells in a large picture the finer one.
    let mut factors = vec![first, 2 * first, 4 * first];
    factors.extend((first > 1).then_some(first / 2));
    let (found, skipped) = Default::default();
    RuledLattices { gray, factors: factors.into_iter(), search: None, found, skipped }
}

/// A grid that [`find_ruled`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct RuledLattice {
    lattice: Lattice,
    gap: f32,
    support: f32,
    is_cut_off: bool,
}

impl RuledLattice {
    /// Where its cells lie. Their corners are in the middle of the lines or gaps.
    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// The lattice alone.
    pub fn into_lattice(self) -> Lattice {
        self.lattice
    }

    /// The width of its lines, or of the gaps between its tiles, as a part of a cell.
    pub fn gap(&self) -> f32 {
        self.gap
    }

    /// How much of its inner lines was seen, from 0 to 1.
    pub fn support(&self) -> f32 {
        self.support
    }

    /// Whether its lines run on, through cells that are only partly there, to the picture's edge.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    fn covers(&self, point: Point, pitch: f32) -> bool {
        (0.75..1.33).contains(&(pitch / self.lattice.pitch()))
            && self.lattice.outline().contains(point)
    }

    fn repeats(&self, other: &Self) -> bool {
        let (this, other) = (&self.lattice, &other.lattice);
        (this.rows(), this.columns()) == (other.rows(), other.columns())
            && (this.outline().center() - other.outline().center()).norm() < this.pitch() / 4.0
    }
}

/// A grid that something lies over, from [`RuledLattices::behind_covers`].
#[derive(Clone, Debug, PartialEq)]
pub struct CoveredLattice {
    lattice: Lattice,
    hidden: Vec<Cell>,
}

impl CoveredLattice {
    /// Where its cells lie, seen or not.
    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// The cells whose sides are mostly missing, in reading order.
    pub fn hidden(&self) -> &[Cell] {
        &self.hidden
    }
}

/// The iterator of [`find_ruled`].
#[derive(Debug)]
pub struct RuledLattices<'a> {
    gray: ArrayView2<'a, u8>,
    /// By how much the picture is reduced at each scale that is still to come.
    factors: std::vec::IntoIter<usize>,
    search: Option<Scale<'a>>,
    found: Vec<RuledLattice>,
    skipped: Vec<Quad>,
}

impl RuledLattices<'_> {
    /// Looks no further at the grid inside `outline`, which makes the search for others quick.
    pub fn skip_over(&mut self, outline: Quad) {
        /// An edge may seem to run a little past its grid.
        const SLACK: f32 = 1.1;
        let area = outline.scaled(SLACK);
        self.search.iter_mut().for_each(|search| search.skip_over(area));
        self.skipped.push(area);
    }

    /// Like [`Iterator::next`], but only among grids whose lines are about as sharp as the last
    /// one's, as those of one page are.
    pub fn next_alike(&mut self) -> Option<RuledLattice> {
        let search = self.search.as_mut()?;
        let is_new = |grid: &RuledLattice| !self.found.iter().any(|known| known.repeats(grid));
        let grid = std::iter::from_fn(|| search.next_grid()).find(is_new)?;
        self.found.push(grid.clone());
        Some(grid)
    }

    /// The last grid once more, on the guess that a finger or a banner lies over it: it goes on past
    /// up to three hidden rows or columns, and takes in a last one that is half hidden. `None` if no
    /// cell seems hidden.
    ///
    /// It is only a guess, since two boards side by side may look like one with a strip over it.
    pub fn behind_covers(&self) -> Option<CoveredLattice> {
        let search = self.search.as_ref()?;
        search.growth(search.last_seed.as_ref()?)?.finish_behind_covers(|at| search.to_picture(at))
    }
}

impl Iterator for RuledLattices<'_> {
    type Item = RuledLattice;

    fn next(&mut self) -> Option<RuledLattice> {
        loop {
            if let Some(grid) = self.next_alike() {
                return Some(grid);
            }
            self.search = Scale::new(self.gray, self.factors.next()?);
            if let Some(search) = &mut self.search {
                self.skipped.iter().for_each(|&area| search.skip_over(area));
            }
        }
    }
}

impl std::iter::FusedIterator for RuledLattices<'_> {}

/// The search at one scale.
#[derive(Debug)]
struct Scale<'a> {
    gray: CowArray<'a, u8, Ix2>,
    /// The side of one of these pixels in the caller's picture.
    scale: f32,
    segments: Segments,
    probes: std::ops::Range<usize>,
    grown: Vec<RuledLattice>,
    last_seed: Option<Seed>,
    /// In these pixels.
    skipped: Vec<Quad>,
}

impl<'a> Scale<'a> {
    /// Begins on the picture reduced by `factor`, if that leaves room for a grid.
    fn new(picture: ArrayView2<'a, u8>, factor: usize) -> Option<Self> {
        let (height, width) = (picture.nrows() / factor, picture.ncols() / factor);
        if (height.min(width) as f32) < MIN_PITCH * MIN_SIDE as f32 {
            return None;
        }
        let gray = match factor {
            1 if picture.is_standard_layout() => CowArray::from(picture),
            1 => CowArray::from(picture.as_standard_layout().into_owned()),
            _ => CowArray::from(resize::shrink(picture, factor).ok()?),
        };
        let pages = (height.max(width) / (2 * height.min(width))).clamp(1, MOST_PAGES);
        let segments = Segments::find(gray.view(), pages);
        let probes = 0..segments.level.len().min(pages * MOST_PROBES);
        let (grown, last_seed, skipped) = Default::default();
        Some(Self { gray, scale: factor as f32, segments, probes, grown, last_seed, skipped })
    }

    fn to_picture(&self, point: Point) -> Point {
        point.map(|at| (at + 0.5) * self.scale - 0.5)
    }

    fn skip_over(&mut self, area: Quad) {
        let area = Quad::new(area.corners().map(|corner| corner / self.scale));
        // The last edge may run on into the next board.
        self.probes.start = self.probes.start.saturating_sub(1);
        self.skipped.push(area);
    }

    fn growth(&self, seed: &Seed) -> Option<Growth<'_>> {
        Growth::new(seed, Gauge::new(self.gray.view(), self.segments.threshold))
    }

    fn next_grid(&mut self) -> Option<RuledLattice> {
        while self.grown.len() < MOST_GRIDS {
            let probe = self.probes.next()?;
            if let Some((grid, seed)) = self.grid_on(probe) {
                self.grown.push(grid.clone());
                self.last_seed = Some(seed);
                return Some(grid);
            }
        }
        None
    }

    fn grid_on(&self, probe: usize) -> Option<(RuledLattice, Seed)> {
        let seed = Seed::on(probe, &self.segments, &self.skipped)?;
        let (center, pitch) = (self.to_picture(seed.center()), seed.pitch * self.scale);
        if self.grown.iter().filter(|grid| grid.covers(center, pitch)).count() >= ATTEMPTS {
            return None;
        }
        Some((self.growth(&seed)?.finish(|at| self.to_picture(at))?, seed))
    }
}

/// The way that a line runs, give or take its slant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Level,
    Upright,
}

impl Direction {
    const BOTH: [Self; 2] = [Self::Level, Self::Upright];

    /// Which of `x` and `y` changes along such a line.
    fn index(self) -> usize {
        self as usize
    }

    fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// `[x, y]` from distances along and across such a line.
    fn pair(self, along: f32, across: f32) -> [f32; 2] {
        match self {
            Self::Level => [along, across],
            Self::Upright => [across, along],
        }
    }
}

/// The smoothed change of brightness at the middle one of five pixels, or sums of pixels.
fn slope([a, b, _, d, e]: [i16; 5]) -> i16 {
    // It can't overflow, and a check for that would keep it from being vectorised.
    d.wrapping_sub(b).wrapping_mul(2).wrapping_add(e.wrapping_sub(a))
}
