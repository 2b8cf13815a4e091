//! Sorts a board's cells into kinds that look alike, without knowing any app's pictures.
//!
//! Looks only suggest which kinds are the trees (`trees`), and the rules then choose. With the
//! trees and a solution known, the other kinds become the player's marks (`marks`).

mod color;
mod figure;
mod groups;
mod marks;
mod patch;
mod trees;

use gamevision_core::grid::Lattice;
use gamevision_core::image::RgbImage;

use self::color::Tint;
use self::figure::Traits;
use self::patch::Patch;
pub(super) use self::trees::Forest;
use crate::Cell;

/// What is left out of a cell on each side besides its line, in cells and in pixels.
const MARGIN: (f32, f32) = (0.05, 1.0);
/// Figures nearer than this are the same picture.
const SAME_FIGURE: f32 = 0.2;
/// Tints of plain cells nearer than this are the same colour.
const SAME_GROUND: f32 = 0.06;
/// Every set of the kinds of figure is weighed as the trees, so there can't be many.
const MOST_KINDS: usize = 11;

/// Cells that look alike.
#[derive(Debug)]
struct Kind {
    cells: Vec<Cell>,
    /// The mean tint of their ground.
    ground: Tint,
    /// The mean traits of their figure. Plain cells have none.
    traits: Option<Traits>,
}

/// The kinds of a board's cells.
#[derive(Debug)]
pub(super) struct Kinds {
    /// Those with a figure come first.
    kinds: Vec<Kind>,
    /// The shortest links that join the kinds with a figure.
    links: Vec<(usize, usize, f32)>,
}

impl Kinds {
    /// Sorts the cells of a lattice whose lines are `gap` cells wide.
    pub(super) fn new(picture: &RgbImage, lattice: &Lattice, gap: f32) -> Self {
        let inside = 1.0 - gap - 2.0 * (MARGIN.0 + MARGIN.1 / lattice.pitch());
        let (mut figures, mut plain) = (Vec::new(), Vec::new());
        for cell in lattice.cells() {
            let Patch { ground, figure } = Patch::new(picture, &lattice.quad(cell).scaled(inside));
            match figure {
                Some(figure) => figures.push(((cell, ground.tint()), figure)),
                None => plain.push((cell, ground.tint())),
            }
        }
        let by_figure = groups::group(figures.len(), SAME_FIGURE, MOST_KINDS, |a, b| {
            figures[a].1.distance(&figures[b].1)
        });
        let by_ground = groups::group(plain.len(), SAME_GROUND, MOST_KINDS, |a, b| {
            (plain[a].1 - plain[b].1).norm()
        });

        let with_figure = by_figure.members.iter().map(|members| {
            let traits: Vec<_> = members.iter().map(|&member| figures[member].1.traits).collect();
            Kind::new(members.iter().map(|&member| figures[member].0), Some(Traits::mean(&traits)))
        });
        let without = (by_ground.members.iter())
            .map(|members| Kind::new(members.iter().map(|&member| plain[member]), None));
        Self { kinds: with_figure.chain(without).collect(), links: by_figure.links }
    }

    /// The cells that hold a figure.
    pub(super) fn figures(&self) -> impl Iterator<Item = Cell> + Clone {
        self.kinds
            .iter()
            .filter(|kind| kind.traits.is_some())
            .flat_map(|kind| kind.cells.iter().copied())
    }

    /// Each cell with the number of its kind.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (Cell, usize)> {
        (0..)
            .zip(&self.kinds)
            .flat_map(|(number, kind)| kind.cells.iter().map(move |&cell| (cell, number)))
    }
}

impl Kind {
    fn new(members: impl Iterator<Item = (Cell, Tint)>, traits: Option<Traits>) -> Self {
        let (cells, grounds): (Vec<_>, Vec<_>) = members.unzip();
        Self { ground: grounds.iter().sum::<Tint>() / cells.len() as f32, cells, traits }
    }
}
