//! What the networks see in each cell of a lattice, once that is turned upright.

use gamevision_core::geometry::{Quad, Rect, Vector};
use gamevision_core::grid::Lattice;
use gamevision_core::ndarray::{Array2, ArrayView3};
use gamevision_core::network::{log_odds, sigmoid, softmax};
use gamevision_core::ocr::{self, CellGuess, Content, Pose, Scan};

use super::locate::Candidate;
use crate::{Cell, Result};

/// Any of these makes the cell reader sure enough to spare its second look.
const USUAL_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabdefghijmnqrt";
/// So many cells, spread over the lattice, say how it lies.
const SAMPLE: usize = 25;
/// The log odds of a mirror image and of shaken dice, before any cell is seen.
const MIRRORED: f32 = -4.0;
const SHAKEN: f32 = -3.0;
const MOST_DICE: usize = 49;
/// The cell reader sees no surroundings, so it moves the detector's log odds by at most this.
const SECOND_OPINION: f32 = 2.5;

/// One cell.
#[derive(Clone, Debug)]
pub(super) struct Sight {
    /// The cell from each side that may be its foot, with the probability of that, the likeliest first.
    views: Vec<(f32, CellGuess)>,
    /// The probability that the grid has a letter here, whether that shows or not.
    pub(super) presence: f32,
    /// Whether the picture's edge runs through its letter, or leaves it out.
    pub(super) is_cut: bool,
}

/// A lattice with its letters upright, and a ring of cells around it.
#[derive(Debug)]
pub(super) struct Survey {
    pub(super) lattice: Lattice,
    pub(super) sights: Array2<Sight>,
    /// The height of its capitals, in pitches.
    pub(super) height: f32,
    /// Whether each letter lies its own way up.
    pub(super) is_shaken: bool,
}

impl Survey {
    pub(super) fn new(rgb: ArrayView3<'_, u8>, scan: &Scan, candidate: &Candidate) -> Result<Self> {
        let (pose, is_shaken) = pose(rgb, candidate)?;
        let (turned, height) = (candidate.lattice.turned(pose.quarters), candidate.height);
        let (rows, columns) = (turned.rows() + 2, turned.columns() + 2);
        let lattice = Lattice::from_fn(rows, columns, |Cell { row, column }| {
            let column = if pose.is_mirrored { columns - column } else { column };
            turned.at(column as f32 - 1.0, row as f32 - 1.0)
        })?;
        let look = |cell| Sight::new(rgb, scan, &window(&lattice.quad(cell), height), is_shaken);
        let sights = lattice.cells().map(look).collect::<Result<_>>()?;
        let sights =
            Array2::from_shape_vec((rows, columns), sights).expect("there is one for each cell");
        Ok(Self { lattice, sights, height, is_shaken })
    }
}

/// How the lattice lies, and whether its letters are shaken dice. One letter seldom tells, since an N on
/// its side is a Z. Together they do.
fn pose(
    rgb: ArrayView3<'_, u8>,
    Candidate { lattice, height }: &Candidate,
) -> Result<(Pose, bool)> {
    let count = lattice.rows() * lattice.columns();
    let sample = (0..count.min(SAMPLE))
        .filter_map(|index| lattice.cells().nth(index * count / count.min(SAMPLE)));
    let read = |cell| ocr::read_cell(rgb, &window(&lattice.quad(cell), *height), USUAL_LETTERS);
    let guesses = sample.map(read).collect::<Result<Vec<_>, _>>()?;
    // Where the letters can't tell, the rows are those that lie most nearly level.
    let levelness = |pose: Pose| {
        let [a, b, _, d] = pose.apply(&lattice.outline()).corners();
        (b - a).normalize().x + (d - a).normalize().y
    };
    let score = |(pose, is_shaken): (Pose, bool)| {
        let any_turn = |guess: &CellGuess| {
            (0..4)
                .map(|quarters| guess.evidence(Pose { quarters, ..pose }).exp() / 4.0)
                .sum::<f32>()
                .ln()
        };
        let evidence = guesses
            .iter()
            .map(|guess| if is_shaken { any_turn(guess) } else { guess.evidence(pose) });
        evidence.sum::<f32>()
            + levelness(pose)
            + MIRRORED * f32::from(pose.is_mirrored)
            + SHAKEN * f32::from(is_shaken)
    };
    let ways = Pose::ALL.into_iter().flat_map(|pose| [(pose, false), (pose, count <= MOST_DICE)]);
    Ok(ways.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or((Pose::ALL[0], false)))
}

/// What the cell reader is shown: twice the height of a capital, each way from the cell's middle. A letter
/// is no wider for standing in a wide cell.
fn window(cell: &Quad, height: f32) -> Quad {
    let [across, down] =
        [cell.at(1.0, 0.5), cell.at(0.5, 1.0)].map(|side| (side - cell.center()).normalize());
    let [across, down]: [Vector; 2] = [across, down].map(|way| way * height * cell.area().sqrt());
    Quad::new(
        [-across - down, across - down, across + down, down - across]
            .map(|way| cell.center() + way),
    )
}

impl Sight {
    fn new(rgb: ArrayView3<'_, u8>, scan: &Scan, window: &Quad, is_shaken: bool) -> Result<Self> {
        let turns = if is_shaken { 4 } else { 1 };
        let read = |quarters| {
            ocr::read_cell(rgb, &Pose { quarters, is_mirrored: false }.apply(window), USUAL_LETTERS)
        };
        let guesses = (0..turns).map(read).collect::<Result<Vec<_>, _>>()?;
        // Each view has an opinion on which of them is upright.
        let opinion = |turn: usize, (own, guess): (usize, &CellGuess)| {
            guess.upright_after(4 + turn - own).ln() / 4.0
        };
        let mut weights: Vec<f32> = (0..turns)
            .map(|turn| guesses.iter().enumerate().map(|view| opinion(turn, view)).sum())
            .collect();
        softmax(&mut weights);
        let mut views: Vec<_> = weights.into_iter().zip(guesses).collect();
        views.sort_by(|a, b| b.0.total_cmp(&a.0));

        let picture = Rect::new(0, 0, rgb.dim().1 as u32, rgb.dim().0 as u32);
        let is_cut = !window.scaled(0.3).corners().iter().all(|&corner| picture.contains(corner));
        let nothing =
            views[0].1.probability(Content::Blank) + views[0].1.probability(Content::Other);
        let seen =
            if is_cut { 0.0 } else { (-log_odds(nothing)).clamp(-SECOND_OPINION, SECOND_OPINION) };
        let found = scan.letter_chance(window.center(), window.area().sqrt() / 2.0);
        Ok(Self { views, presence: sigmoid(log_odds(found) + seen), is_cut })
    }

    /// The cell as it most likely stands.
    pub(super) fn view(&self) -> &CellGuess {
        &self.views[0].1
    }

    /// The mean of something over its views.
    pub(super) fn mean(&self, part: impl Fn(&CellGuess) -> f32) -> f32 {
        self.views.iter().map(|(weight, view)| weight * part(view)).sum()
    }

    /// The probability that it shows whole letters, whichever they are and whoever's.
    pub(super) fn lettered(&self) -> f32 {
        let text = |view: &CellGuess| {
            view.probability(Content::Character) + view.probability(Content::Several)
        };
        self.mean(|view| text(view) * (1.0 - view.remnant())) * f32::from(!self.is_cut)
    }

    /// The probability that it shows a letter of the grid.
    pub(super) fn shown(&self) -> f32 {
        self.presence * self.lettered()
    }

    /// The probability that it is plainly no cell of the grid, or an empty one.
    pub(super) fn absence(&self) -> f32 {
        (1.0 - self.presence) * f32::from(!self.is_cut)
    }
}
