//! Reads a board from a picture.
//!
//! | step | module |
//! |---|---|
//! | locate grids, and the lines of marks beside them | core's `grid`, `extent`, `clues` |
//! | classify cells and clues | `cells`, `clues` |
//! | pool cells that look alike | `cells` |
//! | decide on the likeliest board that the rules allow | `decide`, `marks`, `board` |
//! | doubt each place that is less than sure | `doubts` |
//!
//! The first grid that reads without doubt is the board.

mod board;
mod cells;
mod clues;
mod decide;
mod doubts;
mod extent;
mod marks;
mod moves;
mod overlay;
mod place;
mod reading;
mod stages;

use gamevision_core::grid;
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::Array2;
use gamevision_core::ocr::GlyphReader;
use gamevision_core::{color, pixels};

pub use gamevision_core::geometry::Point;
pub use gamevision_core::grid::Lattice;

use self::board::Finding;
use self::clues::Margins;

pub use self::moves::{Move, TapCycle};
pub use self::place::Place;
pub use self::reading::Reading;
use crate::{Error, Result, Stages};

/// What the trainer shares with the reader. It is no part of the API, and may change at any time.
#[doc(hidden)]
pub mod training {
    pub use super::cells::patch::tile_input;
}

/// Grids that are tried in one picture.
const MOST_GRIDS: usize = 8;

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
    glyphs: Option<Box<dyn GlyphReader>>,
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
        Self { glyphs: None, gray: Array2::default((0, 0)) }
    }

    /// Reads clues with `glyphs` instead, such as templates of one app's digits.
    #[must_use]
    pub fn with_glyph_reader(self, glyphs: impl GlyphReader + 'static) -> Self {
        Self { glyphs: Some(Box::new(glyphs)), ..self }
    }

    /// Reads the board in a picture. Of several, it is the largest that reads without doubt.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when there is none, [`Error::CutOff`] when the picture shows only part of
    /// one, and [`Error::Core`] when the glyph reader fails.
    pub fn read(&mut self, picture: &RgbImage) -> Result<Reading> {
        self.read_with_stages(picture, &mut Stages::none())
    }

    /// Reads every board in a picture, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Reading>> {
        Ok(vec![self.read(picture)?])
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

        let (gray, glyphs) = (self.gray.view(), self.glyphs.as_deref_mut());
        let mut margins = Margins { rgb: pixels::rgb_view(picture), gray, glyphs };
        let (mut best, mut cut_off) = (None, Vec::new());
        let mut is_settled = |lattice: &Lattice, runs_on: bool, stages: &mut Stages| {
            match board::read(picture, &mut margins, lattice, runs_on, stages) {
                Ok(Finding::Board(board)) => return Ok(board.challenge(&mut best)),
                Ok(Finding::CutOff) => cut_off.push(lattice.outline()),
                // A pattern that passed for a grid may fold over on itself.
                Ok(Finding::Nothing)
                | Err(Error::Core(gamevision_core::Error::Degenerate { .. })) => {}
                Err(error) => return Err(error),
            }
            Ok(false)
        };
        let mut is_done = false;
        for grid in grid::find_ruled(gray).take(MOST_GRIDS) {
            is_done = is_settled(grid.lattice(), grid.is_cut_off(), stages)?;
            if is_done {
                break;
            }
        }
        if !is_done && let Some(lattice) = grid::find_straight(gray, stages)? {
            is_settled(&lattice, false, stages)?;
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
