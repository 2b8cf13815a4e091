//! Reads a board from a picture.
//!
//! Core finds the grids. Beside each, `clues` looks for lines of numbers, and in it `cells` groups
//! what looks alike. `settle` lets the rules choose among the close readings, and `doubts` says what
//! is left open. The first grid that reads without doubt is the board.

mod board;
mod cells;
mod clues;
mod doubts;
mod moves;
mod overlay;
mod reading;
mod settle;

use gamevision_core::grid;
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::Array2;
use gamevision_core::ocr::{Classifier, GlyphReader};
use gamevision_core::{color, pixels, resize};

pub use gamevision_core::geometry::Point;
pub use gamevision_core::grid::Lattice;

use self::board::{Candidate, Finding};
use self::clues::Margins;
pub use self::moves::{Move, TapCycle};
pub use self::reading::{Place, Reading};
use crate::{Cell, Error, Result, Stages};

/// Grids that are tried in one picture.
const MOST_GRIDS: usize = 8;
/// Larger grids are graph paper, or a pattern.
const MAX_SIDE: usize = 64;
/// Around cells of more pixels than this, the picture is reduced before clues are sampled from it.
const LARGEST_PITCH: f32 = 180.0;

/// Reads the board in a picture, with a default [`Reader`].
///
/// # Errors
/// As [`Reader::read`].
pub fn read(picture: &RgbImage) -> Result<Reading> {
    Reader::new().read(picture)
}

/// Reads boards from screenshots, scans and photos. It keeps its buffers between pictures.
///
/// ```no_run
/// let picture = gamevision_tents::open("level.png")?;
/// let reading = gamevision_tents::Reader::new().read(&picture)?;
/// for doubt in reading.doubts() {
///     eprintln!("{doubt}");
/// }
/// print!("{}", reading.puzzle());
/// # Ok::<(), gamevision_tents::Error>(())
/// ```
#[derive(Debug)]
pub struct Reader {
    glyphs: Box<dyn GlyphReader>,
    gray: Array2<u8>,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that reads clues with the embedded classifier.
    pub fn new() -> Self {
        Self { glyphs: Box::new(Classifier::new()), gray: Array2::default((0, 0)) }
    }

    /// Reads clues with `glyphs` instead, such as templates of one app's digits.
    #[must_use]
    pub fn with_glyph_reader(self, glyphs: impl GlyphReader + 'static) -> Self {
        Self { glyphs: Box::new(glyphs), ..self }
    }

    /// Reads the board in a picture. Of several, it is the largest that reads without doubt.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when there is none, [`Error::CutOff`] when the picture shows only part of
    /// one, and [`Error::Core`] when the glyph reader fails.
    pub fn read(&mut self, picture: &RgbImage) -> Result<Reading> {
        self.read_with_stages(picture, &mut Stages::none())
    }

    /// Like [`Self::read`], and shows each step to `stages`.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_with_stages(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        let size = (picture.height() as usize, picture.width() as usize);
        if self.gray.dim() != size {
            let mut buffer = std::mem::take(&mut self.gray).into_raw_vec_and_offset().0;
            buffer.resize(size.0 * size.1, 0);
            self.gray = Array2::from_shape_vec(size, buffer).expect("it was resized to fit");
        }
        color::gray_into(pixels::rgb_view(picture), self.gray.view_mut())?;

        let (mut best, mut refusal) = (None::<(Reading, f32)>, Error::NoBoard);
        for grid in grid::find_ruled(self.gray.view()).take(MOST_GRIDS) {
            let whole = grid.lattice();
            stages.show("lattice", || overlay::lattice(picture, whole));
            if whole.rows().max(whole.columns()) > MAX_SIDE {
                continue;
            }
            let reduced = reduce(&self.gray, whole)?;
            let margins = match &reduced {
                Some((gray, lattice)) => Margins { gray: gray.view(), lattice },
                None => Margins { gray: self.gray.view(), lattice: whole },
            };
            match (Candidate { picture, grid: &grid, margins }).read(&mut *self.glyphs, stages)? {
                Finding::Board(reading, _) if reading.doubts().is_empty() => return Ok(*reading),
                Finding::Board(reading, merit)
                    if best.as_ref().is_none_or(|best| merit > best.1) =>
                {
                    best = Some((*reading, merit));
                }
                Finding::CutOff => refusal = Error::CutOff,
                Finding::Board(..) | Finding::Nothing => {}
            }
        }
        best.map(|(reading, _)| reading).ok_or(refusal)
    }
}

/// The picture and the lattice at a scale where sampling doesn't skip thin strokes, unless they are.
fn reduce(gray: &Array2<u8>, lattice: &Lattice) -> Result<Option<(Array2<u8>, Lattice)>> {
    let factor = (lattice.pitch() / LARGEST_PITCH).ceil();
    if factor <= 1.0 {
        return Ok(None);
    }
    let corner = |Cell { row, column }| {
        lattice.at(column as f32, row as f32).map(|at| (at + 0.5) / factor - 0.5)
    };
    let lattice = Lattice::from_fn(lattice.rows(), lattice.columns(), corner)?;
    Ok(Some((resize::shrink(gray.view(), factor as usize)?, lattice)))
}
