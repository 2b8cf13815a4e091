//! Finds and reads the clues along a board's sides.
//!
//! Clues are told from other marks by standing in a line, one to a row or column, at one size.
//! Such lines are found by shape alone (`bands`), and then each of their places is read (`digits`),
//! so that a dim clue is looked for just where the plain ones say it would be.

mod bands;
mod digits;
mod numbers;

use gamevision_core::Stages;
use gamevision_core::grid::Lattice;

use gamevision_core::ndarray::{Array2, ArrayView2, s};
use gamevision_core::ocr::GlyphReader;
use gamevision_core::warp;

pub(super) use self::digits::Clue;
use crate::Result;

/// Over this many cells, even a curled page is flat.
const STRAIGHT: f32 = 4.0;
/// A band is not read once another has proved this good, against the best that it could be.
const GOOD_ENOUGH: f32 = 0.85;

/// Which lines of a board some clues count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    pub(super) const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    /// How many such lines a lattice has, and how long each is.
    pub(super) fn extent(self, lattice: &Lattice) -> (usize, usize) {
        match self {
            Self::Rows => (lattice.rows(), lattice.columns()),
            Self::Columns => (lattice.columns(), lattice.rows()),
        }
    }

    /// `[x, y]` from a distance along a line of such clues, and one across it.
    pub(super) fn pair(self, along: f32, across: f32) -> [f32; 2] {
        match self {
            Self::Rows => [across, along],
            Self::Columns => [along, across],
        }
    }
}

/// Where clues may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub(super) axis: Axis,
    /// To the right or below, rather than to the left or above.
    pub(super) is_after: bool,
    /// In the lattice's own outermost cells, rather than beside them.
    pub(super) is_inside: bool,
}

/// An upright box in a lattice's coordinates, where a cell is 1 wide.
#[derive(Clone, Copy, Debug)]
struct Area {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl Area {
    fn width(self) -> f32 {
        self.right - self.left
    }

    fn height(self) -> f32 {
        self.bottom - self.top
    }

    fn center(self) -> [f32; 2] {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    fn moved(self, [x, y]: [f32; 2]) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
    }
}

/// The clues along one side, one for each row or column of the lattice.
#[derive(Debug)]
pub(super) struct ClueLine {
    pub(super) side: Side,
    pub(super) clues: Vec<Clue>,
    /// The height of a digit, in cells.
    pub(super) height: f32,
}

impl ClueLine {
    /// How many of its places hold a number that could be a clue, less those with other marks.
    pub(super) fn score(&self) -> f32 {
        self.clues.iter().map(Clue::evidence).sum()
    }

    /// Whether it is a row of rings, such as the discs that clues stand on.
    fn is_all_zeros(&self) -> bool {
        let zeros = self.clues.iter().filter(|clue| clue.best() == Some(0)).count();
        zeros >= 3 && 4 * zeros > 3 * self.clues.len()
    }

    /// Whether it starts by counting up, as the numbers of the rows do and their clues can't.
    fn counts_up(&self) -> bool {
        let follows = |[a, b]: &[Clue; 2]| a.best().is_some_and(|a| b.best() == Some(a + 1));
        self.clues.array_windows().take(5).filter(|pair| follows(pair)).count() >= 4
    }
}

/// A lattice, and the grey picture in which it lies.
#[derive(Clone, Copy)]
pub(super) struct Margins<'a> {
    pub(super) gray: ArrayView2<'a, u8>,
    pub(super) lattice: &'a Lattice,
}

impl Margins<'_> {
    /// The lines of numbers that could be the clues of `axis`.
    pub(super) fn read(
        self,
        axis: Axis,
        is_inside: bool,
        glyphs: &mut dyn GlyphReader,
        stages: &mut Stages,
    ) -> Result<Vec<ClueLine>> {
        let mut lines: Vec<ClueLine> = Vec::new();
        for is_after in [false, true] {
            let side = Side { axis, is_after, is_inside };
            // Clues that are repeated in the lattice's far cells must be known, to take those off.
            let beats = |votes: usize| {
                move |line: &ClueLine| {
                    line.score() >= GOOD_ENOUGH * votes as f32 && (!is_inside || line.side == side)
                }
            };
            if lines.iter().any(beats(axis.extent(self.lattice).0)) {
                break;
            }
            for band in bands::find(self, side, stages)? {
                if !lines.iter().any(beats(band.votes())) {
                    let clues = digits::read(self, &band, glyphs, stages)?;
                    let line = ClueLine { side, clues, height: band.usual.height() };
                    lines.extend(
                        (line.score() > 0.5 && !line.counts_up() && !line.is_all_zeros())
                            .then_some(line),
                    );
                }
            }
        }

        Ok(lines)
    }

    /// The picture of `area`, upright, with about `scale` pixels to a cell.
    fn view(self, area: Area, scale: f32) -> Result<Array2<u8>> {
        let pixels = |cells: f32| (cells * scale).round().max(1.0) as usize;
        let (width, height) = (pixels(area.width()), pixels(area.height()));
        let (wide, high) = (area.width() / width as f32, area.height() / height as f32);
        let mut view = Array2::zeros((height, width));
        let piece = pixels(STRAIGHT);
        for (y, x) in
            (0..height).step_by(piece).flat_map(|y| (0..width).step_by(piece).map(move |x| (y, x)))
        {
            let out = view.slice_mut(s![y..height.min(y + piece), x..width.min(x + piece)]);
            let (left, top) = (area.left + x as f32 * wide, area.top + y as f32 * high);
            let quad =
                self.lattice.span(left, top, out.ncols() as f32 * wide, out.nrows() as f32 * high);
            warp::rectify_into(self.gray, &quad, out)?;
        }
        Ok(view)
    }
}

/// The median of an even sample of a picture's pixels, or zero.
fn usual_level(gray: ArrayView2<u8>) -> u8 {
    const SAMPLES: f32 = 150.0;
    let step = (gray.len() as f32 / SAMPLES).sqrt().max(1.0) as usize;
    let mut levels = Vec::new();
    gray.slice(s![..;step, ..;step]).for_each(|&level| levels.push(level));
    let middle = levels.len() / 2;
    if levels.is_empty() { 0 } else { *levels.select_nth_unstable(middle).1 }
}
