//! Tells the player's tents and grass from empty cells, once the trees are known.
//!
//! Looks and the solution both have a say. Players are mostly right, so a kind of cell that lies
//! where the tents belong is tents, or is still empty; but looks must be able to show a mistake.

use super::color::{Tint, greenness, warmth};
use super::figure::Traits;
use super::{Forest, Kind, Kinds};
use crate::{Cell, Solution, Tile};

/// Grounds nearer than this in tint are the same, in another light.
const SHADED: f32 = 0.13;
/// A ground with less hue than this is grey.
const GRAY: f32 = 0.3;
/// A figure that covers less of its cell's height than this is a dot or a small cross.
const LEAST_TENT: f32 = 0.55;
/// A cross covers less of its cell than this. A tent under a warning sign covers more.
const BULKY: f32 = 0.33;
/// Not being green says as much for a colour being that of empty cells as this many missing tents.
const NOT_GREEN: f32 = 2.5;
/// One tent missing from a green board is more likely a mistake than a cell left untouched.
const LEAST_BLANK: f32 = 1.5;

impl Kinds {
    /// What each cell holds, given the trees and, if there is one, a solution.
    pub(in crate::vision) fn tiles(
        &self,
        forest: Forest,
        solution: Option<&Solution>,
    ) -> impl Iterator<Item = (Cell, Tile)> {
        let are_squares = self.taken(forest).all(|kind| kind.traits.is_none());
        let tile = |(number, kind): (usize, &Kind)| match &kind.traits {
            _ if forest.has(number) => Tile::Tree,
            Some(traits) if tent_odds(traits, kind, solution) > 0.0 => Tile::Tent,
            Some(_) => Tile::Grass,
            None if are_squares && kind.is_tent_colored(forest, solution) => Tile::Tent,
            None => Tile::Empty,
        };
        let mut tiles: Vec<Tile> = self.kinds.iter().enumerate().map(tile).collect();

        let holding = |wanted: Tile| {
            self.kinds.iter().zip(&tiles).filter(move |kind| *kind.1 == wanted).map(|kind| kind.0)
        };
        let count = |tile| holding(tile).map(|kind| kind.cells.len()).sum::<usize>();
        let ground = Ground {
            solution,
            // The player may be on the way to another solution, or have made one mistake.
            missing: (forest.trees + 1).saturating_sub(count(Tile::Tent)).max(1) as f32,
            lawn: holding(Tile::Tree).max_by_key(|kind| kind.cells.len()).map(|kind| kind.ground),
        };
        let blank = ground.blank(holding(Tile::Empty));
        // Where grass is a figure, a plain cell is empty whatever its colour.
        if count(Tile::Grass) <= forest.trees / 2 {
            for (kind, tile) in self.kinds.iter().zip(&mut tiles) {
                if *tile == Tile::Empty && !blank.is_some_and(|blank| ground.is_like(kind, blank)) {
                    *tile = Tile::Grass;
                }
            }
        }
        self.numbered().map(move |(cell, number)| (cell, tiles[number]))
    }
}

impl Kind {
    /// How many tents of the solution belong on these cells.
    fn tents(&self, solution: Option<&Solution>) -> f32 {
        let has_tent = |&&cell: &&Cell| solution.is_some_and(|solution| solution.has_tent(cell));
        self.cells.iter().filter(has_tent).count() as f32
    }

    /// Whether these plain cells are tents, in an app that draws nothing but coloured squares.
    fn is_tent_colored(&self, forest: Forest, solution: Option<&Solution>) -> bool {
        let is_bright = self.ground.yz().norm() > GRAY;
        let is_placed = 2.0 * self.tents(solution) > self.cells.len() as f32;
        is_bright && (is_placed || warmth(&self.ground) > 0.5 && self.cells.len() <= forest.trees)
    }

    /// Whether the cells all have one colour of a chessboard, and are too many for chance.
    fn is_checkered(&self) -> bool {
        let odd = self.cells.iter().filter(|cell| (cell.row + cell.column) % 2 == 1).count();
        self.cells.len() >= 6 && (odd == 0 || odd == self.cells.len())
    }

    /// Whether the cells lie in one row and one column, like those that a cursor lights up.
    fn is_crosshair(&self) -> bool {
        let fits = |on_row: &Cell| {
            let mut others = self.cells.iter().filter(|cell| cell.row != on_row.row);
            others.next().is_none_or(|first| others.all(|cell| cell.column == first.column))
        };
        self.cells.iter().any(fits)
    }
}

/// The logarithm of the odds that a figure is a tent, and not a dot, a cross or a tuft.
fn tent_odds(traits: &Traits, kind: &Kind, solution: Option<&Solution>) -> f32 {
    let size = (10.0 * (traits.height - LEAST_TENT)).clamp(-3.0, 1.5);
    let gable = (8.0 * (traits.foot - traits.head - 0.15)).clamp(-1.5, 2.5);
    let cross = (10.0 * (traits.head - 0.7)).clamp(0.0, 2.0);
    let count = kind.cells.len() as f32;
    let placed = solution.map_or(0.0, |_| (2.0 * kind.tents(solution) - count) / (count + 1.0));
    let bulk = (12.0 * (traits.mass - BULKY)).clamp(0.0, 4.0) * (1.0 - traits.green);
    size + bulk + gable - cross + traits.warm + 3.0 * placed
}

/// What tells empty cells from those that are coloured as grass.
struct Ground<'a> {
    solution: Option<&'a Solution>,
    /// The most tents that may still be awaited.
    missing: f32,
    /// What the trees stand on, which in most apps is the colour of grass.
    lawn: Option<Tint>,
}

impl Ground<'_> {
    fn awaited(&self, kind: &Kind) -> f32 {
        kind.tents(self.solution).min(self.missing)
    }

    fn off_lawn(&self, kind: &Kind) -> f32 {
        self.lawn.map_or(0.0, |lawn| (kind.ground - lawn).norm())
    }

    /// The plain kind that is likeliest to be the untouched cells, unless all are grass.
    fn blank<'a>(&self, plain: impl Iterator<Item = &'a Kind>) -> Option<&'a Kind> {
        let merit = |kind: &Kind| {
            let size = kind.cells.len() as f32;
            let color =
                NOT_GREEN * (1.0 - greenness(&kind.ground)) + (2.0 * self.off_lawn(kind)).min(0.8);
            let awaited =
                if kind.is_crosshair() { self.awaited(kind).min(1.0) } else { self.awaited(kind) };
            awaited + color + 0.4 * size / (size + 20.0)
        };
        let likely = plain.map(|kind| (merit(kind), kind)).filter(|kind| kind.0 > LEAST_BLANK);
        likely.max_by(|a, b| a.0.total_cmp(&b.0)).map(|kind| kind.1)
    }

    /// Whether a plain kind is as empty as `blank`.
    fn is_like(&self, kind: &Kind, blank: &Kind) -> bool {
        let from_blank = (kind.ground - blank.ground).norm();
        let is_lawn = self.off_lawn(kind) < from_blank / 2.0;
        let is_greener = greenness(&kind.ground) > greenness(&blank.ground) + 0.4;
        let rate = |kind: &Kind| self.awaited(kind) / kind.cells.len() as f32;
        let awaits_tents = self.awaited(kind) >= 2.0 && rate(kind) >= rate(blank) / 2.0;
        let is_lit = kind.is_crosshair() && greenness(&kind.ground) < 0.5;
        let is_unmarked = from_blank < SHADED || awaits_tents || is_lit;
        kind.is_checkered() && blank.is_checkered() || !is_lawn && !is_greener && is_unmarked
    }
}
