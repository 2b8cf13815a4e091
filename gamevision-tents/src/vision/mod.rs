//! Reads a board from a picture.
//!
//! | step | module |
//! |---|---|
//! | locate grids, and the lines of marks beside them | `search`, `sighting`, `extent`, `clues` |
//! | classify cells and clues | `cells`, `clues` |
//! | pool cells that look alike | `cells` |
//! | decide on the likeliest board that the rules allow | `decide`, `marks`, `board` |
//! | refuse what is some other puzzle, or only part of a board | `likeness`, `frame` |
//! | doubt each place that is less than sure | `doubts` |

mod board;
mod cells;
mod clues;
mod decide;
mod doubts;
mod extent;
mod frame;
mod likeness;
mod marks;
mod moves;
mod overlay;
mod parts;
mod place;
mod reading;
mod search;
mod sighting;
mod stages;

use gamevision_core::color;
use gamevision_core::ndarray::{Array2, ArrayView3};
use gamevision_core::ocr::GlyphReader;
use gamevision_core::pixels::ToRgb;

pub use gamevision_core::geometry::Point;
pub use gamevision_core::grid::Lattice;

use self::clues::Margins;
use self::search::Wanted;

pub use self::moves::{Move, TapCycle};
pub use self::place::Place;
pub use self::reading::Reading;
#[cfg(doc)]
use crate::Error;
use crate::{Result, Stages};

/// What the trainer shares with the reader. It is no part of the API, and may change at any time.
#[doc(hidden)]
pub mod training {
    pub use super::cells::patch::tile_input;
}

/// Reads the board in a picture, with a default [`Reader`].
///
/// # Errors
/// As [`Reader::read`].
pub fn read(picture: &impl ToRgb) -> Result<Reading> {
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
    least_confidence: f32,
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
        Self { glyphs: None, least_confidence: doubts::SURE, gray: Array2::default((0, 0)) }
    }

    /// Reads clues with `glyphs` instead, such as templates of one app's digits.
    #[must_use]
    pub fn with_glyph_reader(self, glyphs: impl GlyphReader + 'static) -> Self {
        Self { glyphs: Some(Box::new(glyphs)), ..self }
    }

    /// Sets the confidence, from 0 to 1, below which a clue or a cell is in doubt. The default is
    /// 0.8. What is covered, or breaks the rules, is in doubt whatever this is.
    #[must_use]
    pub fn with_least_confidence(self, least_confidence: f32) -> Self {
        Self { least_confidence, ..self }
    }

    /// Reads the board in a picture. Of several it is the largest, or the first among near equals.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when there is none, [`Error::CutOff`] when the picture shows only part of
    /// one, and [`Error::Core`] when the glyph reader fails.
    pub fn read(&mut self, picture: &impl ToRgb) -> Result<Reading> {
        self.read_with_stages(picture, &mut Stages::none())
    }

    /// Reads every whole board in a picture, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &impl ToRgb) -> Result<Vec<Reading>> {
        self.search(picture.to_rgb()?.view(), Wanted::All, &mut Stages::none())
    }

    /// Like [`Self::read`], and shows each step to `stages`.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_with_stages(
        &mut self,
        picture: &impl ToRgb,
        stages: &mut Stages,
    ) -> Result<Reading> {
        Ok(self.search(picture.to_rgb()?.view(), Wanted::Largest, stages)?.remove(0))
    }

    fn search(
        &mut self,
        rgb: ArrayView3<u8>,
        wanted: Wanted,
        stages: &mut Stages,
    ) -> Result<Vec<Reading>> {
        let size = (rgb.dim().0, rgb.dim().1);
        if self.gray.dim() != size {
            let mut buffer = std::mem::take(&mut self.gray).into_raw_vec_and_offset().0;
            buffer.resize(size.0 * size.1, 0);
            self.gray = Array2::from_shape_vec(size, buffer).expect("it was resized to fit");
        }
        color::gray_into(rgb, self.gray.view_mut())?;

        let (gray, glyphs) = (self.gray.view(), self.glyphs.as_deref_mut());
        search::boards(
            &mut Margins { rgb: rgb.view(), gray, glyphs },
            wanted,
            self.least_confidence,
            stages,
        )
    }
}
