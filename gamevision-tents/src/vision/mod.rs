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
mod parts;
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

pub use self::moves::{Move, TapCycle};
pub use self::reading::{Place, Reading};
use crate::{Error, Result, Stages};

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

        let (mut best, mut cut_off) = (None, Vec::new());
        for grid in grid::find_ruled(self.gray.view()).take(MOST_GRIDS) {
            let lattice = grid.lattice();
            stages.show("lattice", || overlay::lattice(picture, lattice));
            if lattice.rows().max(lattice.columns()) > MAX_SIDE {
                continue;
            }
            let reduction = (lattice.pitch() / LARGEST_PITCH).ceil();
            let reduced = (reduction > 1.0)
                .then(|| resize::shrink(self.gray.view(), reduction as usize))
                .transpose()?;
            let gray = reduced.as_ref().unwrap_or(&self.gray).view();
            let finding = match (Candidate { picture, gray, reduction, grid: &grid })
                .read(&mut *self.glyphs, stages)
            {
                // A pattern that passed for a grid may fold over on itself.
                Err(Error::Core(gamevision_core::Error::Degenerate { .. })) => continue,
                finding => finding?,
            };
            match finding {
                Finding::Board(board) => {
                    if board.challenge(&mut best) {
                        break;
                    }
                }
                Finding::CutOff => cut_off.push(lattice.outline()),
                Finding::Nothing => {}
            }
        }
        // A part of a board that is cut off may pass for a doubtful board.
        let is_whole = |reading: &Reading| {
            let center = reading.layout().outline().center();
            reading.doubts().is_empty() || !cut_off.iter().any(|outline| outline.contains(center))
        };
        let refusal = if cut_off.is_empty() { Error::NoBoard } else { Error::CutOff };
        best.map(|board| board.reading).filter(is_whole).ok_or(refusal)
    }
}
