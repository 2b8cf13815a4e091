//! The text detector: one network finds lines of text, and the lone letters of grids.
//!
//! It knows letters from 5 to 20 pixels high, and sees the picture at every half of its size, the
//! smallest first. Each place near a line points to that line's spine, much as in the detector of
//! Liao and others (2020), and each place near a grid's letter gives that letter's cell.

use std::sync::LazyLock;

use ndarray::{Array3, ArrayView3, Ix3, s};

use super::spines::{self, STRIDE, USUAL_HEIGHT, place};
use crate::Result;
use crate::geometry::Quad;
use crate::network::{Frame, Network, PADDING, sigmoid};
use crate::resize::{Level, Pyramid};
use crate::statistics::sort_by_number;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../data/text.model")).expect("it is embedded whole")
});

/// A cell looks the same after each quarter turn.
pub const CELL_SYMMETRY: f32 = 4.0;
/// After the outputs for lines come a letter's log odds, those that it is hidden, its cell, and the
/// logarithm of its height.
const LETTER: usize = spines::OUTPUTS;
/// No level is searched that has more pixels, or a shorter side.
const MOST_PIXELS: usize = 9_000_000;
const SHORTEST_SIDE: usize = 12;
/// A small level is padded to this side, since the network has learnt on nothing smaller.
const PADDED_SIDE: usize = 64;
/// A place with lower log odds has no letter.
const LEAST_LOG_ODDS: f32 = -1.5;

/// A letter that stands in a grid, as those of a word search do.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GridLetter {
    /// Its cell, whose axes reach halfway to its neighbours. Any of its sides may be the top.
    pub cell: Frame,
    /// The height of its grid's capitals, in pixels.
    pub height: f32,
    /// The probability that there is such a letter, whether it shows or not.
    pub chance: f32,
    /// The probability that it is cut or covered.
    pub hidden: f32,
}

/// A search of one picture for text, from large letters to small ones.
///
/// ```no_run
/// use gamevision_core::{ocr, pixels};
///
/// let picture = gamevision_core::open("page.png")?;
/// let mut scan = ocr::Scan::new(pixels::rgb_view(&picture))?;
/// while scan.letters().len() < 16 && scan.look_closer()? {}
/// println!("{} lines are as large as those letters", scan.lines().len());
/// # Ok::<(), gamevision_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Scan<'a> {
    pyramid: Pyramid<'a, Ix3>,
    /// The network's outputs for each level that it has seen, from the last of the pyramid.
    maps: Vec<Array3<f32>>,
}

impl<'a> Scan<'a> {
    /// The height of the lowest capitals that it finds at all, in pixels.
    pub const LEAST_HEIGHT: f32 = 5.0;

    /// A scan that has seen nothing yet.
    ///
    /// # Errors
    /// When `rgb` hasn't three channels.
    pub fn new(rgb: ArrayView3<'a, u8>) -> Result<Self> {
        Ok(Self { pyramid: Pyramid::of_rgb(rgb, 2, SHORTEST_SIDE)?, maps: Vec::new() })
    }

    /// A scan that has looked as closely as it can.
    ///
    /// # Errors
    /// As for [`Scan::new`].
    pub fn whole(rgb: ArrayView3<'a, u8>) -> Result<Self> {
        let mut scan = Self::new(rgb)?;
        while scan.look_closer()? {}
        Ok(scan)
    }

    /// Searches at twice the size of the last time, and says whether it could. It stops at the picture's
    /// own size, or before 9 megapixels.
    ///
    /// # Errors
    /// None for a picture that [`Scan::new`] took.
    pub fn look_closer(&mut self) -> Result<bool> {
        let level = self.pyramid.levels().iter().rev().nth(self.maps.len()).map(Level::pixels);
        let Some(rgb) = level
            .filter(|rgb| rgb.len() / 3 <= MOST_PIXELS && rgb.dim().0.min(rgb.dim().1) >= STRIDE)
        else {
            return Ok(false);
        };
        let (height, width, _) = rgb.dim();
        self.maps.push(if height.min(width) < PADDED_SIDE {
            let mut padded =
                Array3::from_elem((height.max(PADDED_SIDE), width.max(PADDED_SIDE), 3), PADDING);
            padded.slice_mut(s![..height, ..width, ..]).assign(&rgb);
            NETWORK.run(padded.view())?.slice_move(s![..height / STRIDE, ..width / STRIDE, ..])
        } else {
            NETWORK.run(rgb)?
        });
        Ok(true)
    }

    /// The height of the lowest capitals that it can have found so far, in pixels.
    pub fn least_height(&self) -> f32 {
        self.levels().last().map_or(f32::INFINITY, |(level, _)| Self::LEAST_HEIGHT * level.scale())
    }

    /// The outline of each line so far: from the top of its capitals to their foot, clockwise from its
    /// start. [`read_found`](super::read_found) reads them.
    pub fn lines(&self) -> Vec<Quad> {
        self.lines_from(0.0)
    }

    /// Like [`Self::lines`], from only as many sizes as find capitals that are `height` pixels high.
    pub fn lines_from(&self, height: f32) -> Vec<Quad> {
        let needed =
            self.levels().filter(|(level, _)| 2.0 * Self::LEAST_HEIGHT * level.scale() > height);
        spines::merged(needed.flat_map(|(level, map)| spines::find(level, map)).collect())
    }

    /// The letters of grids so far, the surest first.
    pub fn letters(&self) -> Vec<GridLetter> {
        let mut peaks: Vec<GridLetter> =
            self.levels().flat_map(|(level, map)| peaks(level, map)).collect();
        sort_by_number(&mut peaks, |letter| -letter.chance);
        let mut letters: Vec<GridLetter> = Vec::new();
        // By their x, so that a large grid takes no quadratic time.
        let mut kept = std::collections::BTreeSet::new();
        for peak in peaks {
            let (Frame { center, axes }, reach) = (peak.cell, peak.cell.axes.abs().sum());
            let near = kept
                .range(((center.x - reach) as i64, 0)..=((center.x + reach) as i64, usize::MAX));
            let is_same = |&(_, index): &(i64, usize)| {
                let other: &GridLetter = &letters[index];
                (other.cell.center.y - center.y).abs() < reach
                    && Frame { center, axes }
                        .distance(other.cell.center)
                        .max(other.cell.distance(center))
                        < 1.0
            };
            if !near.into_iter().any(is_same) {
                kept.insert((center.x as i64, letters.len()));
                letters.push(peak);
            }
        }
        letters
    }

    fn levels(&self) -> impl Iterator<Item = (&Level<'a, Ix3>, &Array3<f32>)> {
        self.pyramid.levels().iter().rev().zip(&self.maps)
    }
}

/// The letter of each place whose odds none of its neighbours beat.
fn peaks(level: &Level<'_, Ix3>, map: &Array3<f32>) -> Vec<GridLetter> {
    let odds = map.slice(s![.., .., LETTER]);
    let is_peak = |&((row, column), &own): &((usize, usize), &f32)| {
        let around = |at: usize| at.saturating_sub(1)..=at + 1;
        own > LEAST_LOG_ODDS
            && around(row)
                .all(|y| around(column).all(|x| odds.get((y, x)).is_none_or(|&other| other <= own)))
    };
    let letter = |((row, column), &log_odds): ((usize, usize), &f32)| {
        let [_, hidden, cell @ .., log_height] =
            std::array::from_fn::<_, 10, _>(|at| map[(row, column, LETTER + at)]);
        let Frame { center, axes } = Frame::decode(cell, place(row, column), CELL_SYMMETRY);
        let cell = Frame { center: level.to_picture(center), axes: axes * level.scale() };
        GridLetter {
            cell,
            height: USUAL_HEIGHT * log_height.exp() * level.scale(),
            chance: sigmoid(log_odds),
            hidden: sigmoid(hidden),
        }
    };
    odds.indexed_iter().filter(is_peak).map(letter).collect()
}
