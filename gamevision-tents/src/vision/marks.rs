//! Tells the player's tents and grass from empty cells, once the trees are known.
//!
//! Looks and the solution both have a say. Players are mostly right, so a kind of cell that lies where
//! the tents belong is tents, or is still empty; but looks can still show a mistake.

use gamevision_core::network::softmax;
use gamevision_core::statistics::sort_by_number;

use super::cells::Kind;
use crate::{Cell, Solution, Tile};

/// How often grass, and a tent, lies where a tent belongs and how often not, before this board is seen:
/// the parameters of a beta distribution.
const GRASS: [f32; 2] = [1.0, 22.0];
const TENT: [f32; 2] = [4.0, 1.0];
/// For empty cells that depends on how many tents are still to come. It is trusted as if so many cells
/// had shown it.
const EMPTY_WEIGHT: f32 = 8.0;

/// What is known of a board's marks.
pub(super) struct Marks<'a> {
    solution: Option<&'a Solution>,
    empty: [f32; 2],
    /// How empty the board's commonest empty cell looks.
    bare: f32,
}

impl<'a> Marks<'a> {
    /// `solution` is the board's only one, if it has that.
    pub(super) fn new(kinds: &[Kind], solution: Option<&'a Solution>) -> Self {
        let (mut awaited, mut plain) = (0.0, 1.0);
        for kind in kinds {
            let is_awaited =
                |&&cell: &&Cell| solution.is_some_and(|solution| solution.has_tent(cell));
            awaited +=
                (1.0 - kind.pictured()) * kind.cells.iter().filter(is_awaited).count() as f32;
            plain += (1.0 - kind.pictured()) * kind.cells.len() as f32;
        }
        let empties = |kind: &&Kind| kind.chance(Tile::Empty) * kind.cells.len() as f32;
        let barest = kinds.iter().max_by(|a, b| empties(a).total_cmp(&empties(b)));
        let empty = [GRASS[0] + EMPTY_WEIGHT * awaited / plain, EMPTY_WEIGHT];
        Self { solution, empty, bare: barest.map_or(1.0, |kind| kind.chance(Tile::Empty)) }
    }

    /// Each mark that a kind may be, if it is no tree, with its probability. The likeliest is first.
    pub(super) fn weigh(&self, kind: &Kind) -> [(Tile, f32); 3] {
        let priors = [(Tile::Empty, self.empty), (Tile::Grass, GRASS), (Tile::Tent, TENT)];
        let mut chances = priors.map(|(tile, mut counts)| {
            let mut logit = kind.chance(tile).ln();
            for (solution, &cell) in self.solution.iter().cycle().zip(&kind.cells) {
                let case = usize::from(!solution.has_tent(cell));
                logit += (counts[case] / (counts[0] + counts[1])).ln();
                counts[case] += 1.0;
            }
            logit
        });
        // A board's empty cells look alike, so one that looks less empty than the rest is marked.
        chances[0] += ((kind.chance(Tile::Empty) + kind.foreign()) / self.bare).min(1.0).ln();
        softmax(&mut chances);
        let mut marks = [0, 1, 2].map(|index| (priors[index].0, chances[index]));
        sort_by_number(&mut marks, |mark| -mark.1);
        marks
    }
}

#[cfg(test)]
mod tests {
    use super::super::cells::fakes::kinds;
    use super::*;
    use crate::Puzzle;

    /// The likeliest mark of the cells that `rows` shows as `x`, on a board whose tents belong in the
    /// second column of the first, third and fifth rows.
    fn mark(rows: [&str; 5], look: [f32; 5]) -> Tile {
        let (clues, tree) = ([1, 0, 1, 0, 1].map(Some), |cell: Cell| {
            cell.column == 0 && cell.row.is_multiple_of(2)
        });
        let tile = |cell| if tree(cell) { Tile::Tree } else { Tile::Empty };
        let outcome =
            Puzzle::new(clues.to_vec(), [0, 3, 0].map(Some).to_vec(), tile).unwrap().solve();
        let kinds = kinds(&rows, &[('x', look)]);
        Marks::new(&kinds, outcome.solution()).weigh(kinds.last().unwrap())[0].0
    }

    #[test]
    fn green_is_grass_unless_tents_belong_on_it() {
        let green = [0.2, 0.8, 0.0, 0.0, 0.0];
        assert_eq!(mark(["T.x", "xxx", "T.x", "xxx", "T.x"], green), Tile::Grass);
        assert_eq!(mark(["Txx", "xxx", "Txx", "xxx", "Txx"], green), Tile::Empty);
    }

    #[test]
    fn a_lone_green_cell_is_grass_even_where_a_tent_belongs() {
        let green = [0.07, 0.93, 0.0, 0.0, 0.0];
        assert_eq!(mark(["T..", "...", "Tx.", "...", "T.."], green), Tile::Grass);
        assert_eq!(mark(["T..", "...", "T.x", "...", "T.."], green), Tile::Grass);
    }

    #[test]
    fn a_strange_look_is_no_sign_of_a_mark() {
        let strange = [0.4, 0.0, 0.0, 0.0, 0.6];
        assert_eq!(mark(["Tx.", "...", "T..", "...", "T.."], strange), Tile::Empty);
    }

    #[test]
    fn a_plain_tent_stays_one_in_the_wrong_place_and_an_odd_one_needs_the_right_place() {
        let (right, wrong) =
            (["Tx.", "...", "Tx.", "...", "T.."], ["T.x", "...", "T.x", "...", "T.."]);
        assert_eq!(mark(wrong, [0.0, 0.01, 0.0, 0.99, 0.0]), Tile::Tent);
        let odd = [0.0, 0.5, 0.0, 0.5, 0.0];
        assert_eq!([mark(right, odd), mark(wrong, odd)], [Tile::Tent, Tile::Grass]);
    }
}
