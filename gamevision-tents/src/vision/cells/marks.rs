//! Tells the player's tents and grass from empty cells, once the trees are known.
//!
//! Looks and the solution both have a say. Players are mostly right, so a kind of cell that lies
//! where the tents belong is tents, or is still empty; but looks must be able to show a mistake.

use super::color::{Tint, greenness, warmth};
use super::figure::Traits;
use super::{Forest, Kind, Kinds};
use crate::{Cell, Solution, Tile};

/// Plain cells nearer than this in tint to the empty ones are empty too, in another light.
const SHADED: f32 = 0.13;
/// A figure that covers less of its cell's height than this is a dot or a small cross.
const LEAST_TENT: f32 = 0.55;
/// Not being green says as much for a colour being that of empty cells as this many missing tents.
const NOT_GREEN: f32 = 2.5;

impl Kinds {
    /// What each cell holds, given the trees and, if there is one, a solution.
    pub(in crate::vision) fn tiles(
        &self,
        forest: Forest,
        solution: Option<&Solution>,
    ) -> impl Iterator<Item = (Cell, Tile)> {
        let others = (0..).zip(&self.kinds).filter(|&(number, _)| !forest.has(number));
        let are_squares = self.taken(forest).all(|kind| kind.traits.is_none());
        let lawn = self.taken(forest).max_by_key(|kind| kind.cells.len()).map(|kind| kind.ground);
        let is_tent = |kind: &Kind| match &kind.traits {
            Some(traits) => tent_odds(traits, kind, solution) > 0.0,
            None => are_squares && warmth(&kind.ground) > 0.5 && kind.cells.len() <= forest.trees,
        };
        let plain =
            others.map(|(_, kind)| kind).filter(|kind| kind.traits.is_none() && !is_tent(kind));
        let blank = blank(plain, solution);
        let tile = |(number, kind): (usize, &Kind)| match kind.traits {
            _ if forest.has(number) => Tile::Tree,
            _ if is_tent(kind) => Tile::Tent,
            None if blank.is_some_and(|blank| is_empty(kind, blank, lawn, solution)) => Tile::Empty,
            _ => Tile::Grass,
        };
        let tiles: Vec<Tile> = self.kinds.iter().enumerate().map(tile).collect();
        self.numbered().map(move |(cell, number)| (cell, tiles[number]))
    }
}

impl Kind {
    /// How many tents of the solution belong on these cells.
    fn tents(&self, solution: Option<&Solution>) -> f32 {
        let has_tent = |&&cell: &&Cell| solution.is_some_and(|solution| solution.has_tent(cell));
        self.cells.iter().filter(has_tent).count() as f32
    }

    /// Whether the cells all have one colour of a chessboard, and are too many for chance.
    fn is_checkered(&self) -> bool {
        let odd = self.cells.iter().filter(|cell| (cell.row + cell.column) % 2 == 1).count();
        self.cells.len() >= 6 && (odd == 0 || odd == self.cells.len())
    }
}

/// The logarithm of the odds that a figure is a tent, and not a dot, a cross or a tuft.
fn tent_odds(traits: &Traits, kind: &Kind, solution: Option<&Solution>) -> f32 {
    let size = (10.0 * (traits.height - LEAST_TENT)).clamp(-3.0, 1.5);
    let gable = (8.0 * (traits.foot - traits.head - 0.15)).clamp(-1.5, 2.5);
    let cross = (10.0 * (traits.head - 0.7)).clamp(0.0, 2.0);
    let count = kind.cells.len() as f32;
    let placed = solution.map_or(0.0, |_| (2.0 * kind.tents(solution) - count) / (count + 1.0));
    size + gable - cross + traits.warm + 3.0 * placed
}

/// The kind that is likeliest to be the untouched cells, unless all are grass.
fn blank<'a>(
    plain: impl Iterator<Item = &'a Kind>,
    solution: Option<&Solution>,
) -> Option<&'a Kind> {
    let merit = |kind: &Kind| {
        let size = kind.cells.len() as f32;
        kind.tents(solution)
            + NOT_GREEN * (1.0 - greenness(&kind.ground))
            + size / (size + 20.0) / 2.0
    };
    // One tent missing from a green board is more likely a mistake than a cell left untouched.
    plain
        .map(|kind| (merit(kind), kind))
        .filter(|kind| kind.0 > 1.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|kind| kind.1)
}

/// `lawn` is the ground that the trees stand on, which in most apps is the colour of grass.
fn is_empty(kind: &Kind, blank: &Kind, lawn: Option<Tint>, solution: Option<&Solution>) -> bool {
    let from_blank = (kind.ground - blank.ground).norm();
    let is_lawn = lawn.is_some_and(|lawn| (kind.ground - lawn).norm() < from_blank / 2.0);
    let is_greener = greenness(&kind.ground) > greenness(&blank.ground) + 0.4;
    let rate = |kind: &Kind| kind.tents(solution) / kind.cells.len() as f32;
    let awaits_tents = kind.tents(solution) >= 2.0 && rate(kind) >= rate(blank) / 2.0;
    let is_chessboard = kind.is_checkered() && blank.is_checkered();
    is_chessboard || !is_lawn && !is_greener && (from_blank < SHADED || awaits_tents)
}
