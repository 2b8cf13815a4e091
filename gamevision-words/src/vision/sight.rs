//! What the networks see in each cell of a lattice, once that is turned upright.
//!
//! A shaken die may lie any way up. Each way counts by how upright its letter then looks, so an N
//! that may be a Z on its side stays in doubt, and a line under it settles that.

use gamevision_core::geometry::{Quad, Rect};
use gamevision_core::ndarray::{Array2, ArrayView3};
use gamevision_core::network::{log_odds, sigmoid, softmax};
use gamevision_core::ocr::{self, CellGuess, Content, GridLetter, UPPERCASE};
use gamevision_core::statistics::{median, sort_by_number};

use super::locate::{Candidate, GAME_CELLS, square};
use crate::Result;

/// The log odds of a lattice that isn't upright, of a mirror image and of shaken dice, before any cell is seen.
const TURNED: f32 = -2.0;
const MIRRORED: f32 = -5.0;
const SHAKEN: f32 = -4.0;
/// The probability of a letter where the detector found none.
const MISSED: f32 = 0.05;
/// The cell reader sees no surroundings, so it moves the detector's log odds by at most this.
const SECOND_OPINION: f32 = 2.0;
/// The part of its window that holds a letter's print.
const PRINT: f32 = 0.64;

/// One cell.
#[derive(Clone, Debug)]
pub(super) struct Sight {
    /// The cell from each side that may be its foot, with the probability of that, the likeliest first.
    pub(super) views: Vec<(f32, CellGuess)>,
    /// A square around its ink, upright, that is as large for every letter.
    pub(super) print: Quad,
    /// The detector's probabilities that the grid has a letter here, and that this is hidden.
    pub(super) found: f32,
    pub(super) hidden: f32,
    /// Whether the picture's edge runs through its letter, or leaves it out.
    pub(super) is_cut: bool,
    /// The probability that its letter is a part of a word, where the grid's stand alone.
    in_a_word: f32,
}

/// A lattice with its letters upright, unless each lies its own way.
pub(super) struct Survey {
    pub(super) candidate: Candidate,
    pub(super) sights: Array2<Sight>,
    pub(super) is_shaken: bool,
}

impl Survey {
    /// One letter seldom tells how a lattice lies, since an N on its side is a Z. Together they do.
    pub(super) fn new(rgb: ArrayView3<'_, u8>, candidate: Candidate) -> Result<Self> {
        let survey = Self::as_it_lies(rgb, candidate, false)?;
        let letters: Vec<_> = survey.sights.iter().filter(|sight| sight.found > 0.5).collect();
        let score = |(quarters, is_mirrored, is_shaken): (usize, bool, bool)| {
            let odds = |view: &CellGuess| match is_shaken {
                true => (0..4).map(|quarters| view.pose_odds(quarters, is_mirrored) / 4.0).sum(),
                false => view.pose_odds(quarters, is_mirrored),
            };
            letters.iter().map(|sight| odds(sight.view()).ln()).sum::<f32>()
                + TURNED * f32::from(quarters > 0)
                + MIRRORED * f32::from(is_mirrored)
                + SHAKEN * f32::from(is_shaken)
        };
        let rigid = (0..8).map(|pose| (pose % 4, pose >= 4, false));
        let poses = rigid.chain((letters.len() <= GAME_CELLS).then_some((0, false, true)));
        match poses.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or_default() {
            (0, false, false) => Ok(survey),
            (quarters, is_mirrored, is_shaken) => {
                let turned = survey.candidate.turned(quarters);
                Self::as_it_lies(
                    rgb,
                    if is_mirrored { turned.mirrored()? } else { turned },
                    is_shaken,
                )
            }
        }
    }

    fn as_it_lies(rgb: ArrayView3<'_, u8>, candidate: Candidate, is_shaken: bool) -> Result<Self> {
        let cells = candidate.lattice.cells().zip(&candidate.letters);
        let look = |(cell, &letter)| Sight::new(rgb, candidate.window(cell), letter, is_shaken);
        let sights = cells.map(look).collect::<Result<Vec<_>>>()?;
        let mut sights =
            Array2::from_shape_vec(candidate.letters.dim(), sights).expect("each cell has one");
        let found = sights.iter().filter(|sight| sight.found > 0.5);
        let usual = median(found.map(|sight| sight.in_a_word)).unwrap_or(0.0);
        // A wide letter crowds its neighbours too, but words fill a row, or start all down a column.
        let crowding = sights.map(|sight| sight.in_a_word);
        for ((row, column), sight) in sights.indexed_iter_mut() {
            let [along, down] = [crowding.row(row), crowding.column(column)]
                .map(|line| line.sum() / (line.len() - 2) as f32);
            sight.in_a_word *= (1.0 - usual) * (2.0 * along.max(down)).min(1.0);
        }
        Ok(Self { candidate, sights, is_shaken })
    }
}

impl Sight {
    fn new(
        rgb: ArrayView3<'_, u8>,
        window: Quad,
        letter: Option<GridLetter>,
        is_shaken: bool,
    ) -> Result<Self> {
        let read = |quarters| {
            let mut corners = window.corners();
            corners.rotate_left(quarters);
            ocr::read_cell(rgb, &Quad::new(corners), UPPERCASE)
        };
        let guesses =
            (0..if is_shaken { 4 } else { 1 }).map(read).collect::<Result<Vec<_>, _>>()?;
        // Every view has its say on which way is up. They see the same ink, so each counts for half.
        let weight = |up: usize| {
            let says = guesses.iter().zip(0..).map(|(view, own)| view.upright_after(4 + up - own));
            says.map(f32::ln).sum::<f32>() / 2.0
        };
        let mut weights: Vec<f32> = (0..guesses.len()).map(weight).collect();
        softmax(&mut weights);
        let mut views: Vec<_> = weights.into_iter().zip(guesses).collect();
        sort_by_number(&mut views, |view| -view.0);

        let picture = Rect::new(0, 0, rgb.dim().1 as u32, rgb.dim().0 as u32);
        let is_cut = !window.scaled(0.3).corners().iter().all(|&corner| picture.contains(corner));
        let (found, hidden) = letter.map_or((MISSED, 0.0), |letter| (letter.chance, letter.hidden));
        let in_a_word = views[0].1.crowding() * (1.0 - views[0].1.probability(Content::Blank));
        let ink = views[0].1.bounds();
        let [across, down] = [ink.across(), ink.down()]
            .map(|way| way.normalize() * PRINT * window.down().norm() / 2.0);
        let print = square(ink.center(), across, down);
        Ok(Self { print, in_a_word, views, found, hidden, is_cut })
    }

    /// The cell as it most likely stands.
    pub(super) fn view(&self) -> &CellGuess {
        &self.views[0].1
    }

    /// The probability that a letter which it shows is whole and the grid's own, and no part of a word.
    pub(super) fn standing(&self) -> f32 {
        (1.0 - self.in_a_word) * f32::from(!self.is_cut)
    }

    /// The probability that it shows such letters.
    pub(super) fn lettered(&self) -> f32 {
        let text = [Content::Character, Content::Several].map(|own| self.view().probability(own));
        (text[0] + text[1]) * self.standing()
    }

    /// The probability that the grid has a letter here, whether that shows or not.
    pub(super) fn presence(&self) -> f32 {
        let seen = log_odds(self.lettered() + self.view().remnant());
        let say = if self.is_cut { 0.0 } else { SECOND_OPINION };
        sigmoid(log_odds(self.found) + seen.clamp(-say * (1.0 - self.hidden), say))
    }
}
