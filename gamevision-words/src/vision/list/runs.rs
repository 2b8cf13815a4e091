//! Finds the straight runs of a grid that nearly spell a word.

use gamevision_core::ocr::Guess;
use gamevision_core::statistics::sort_by_number;

use crate::Direction;
use crate::letters::base;
use crate::vision::board::{Board, ray};

/// The probability that a cell has a given letter by chance.
pub(super) const COINCIDENCE: f32 = 0.055;
/// A word has at most so many letters, one for each bit of a mask but the first.
pub(super) const LONGEST: usize = 31;
/// A cell may be any letter that is more likely than this, and any at all if it is so likely hidden.
const POSSIBLE: f32 = 0.01;
const HIDDEN: f32 = 0.2;
const MOST_EDITS: usize = 3;
const MOST_RUNS: usize = 8;

/// A board, prepared for looking words up.
pub(super) struct Grid {
    /// What each cell may hold, in capitals.
    pub(super) cells: Vec<Guess>,
    size: [usize; 2],
}

impl Grid {
    pub(super) fn new(board: &Board) -> Self {
        let cells = board.tiles.iter().map(|tile| tile.guess.clone()).collect();
        Self { cells, size: [board.lattice.rows(), board.lattice.columns()] }
    }

    /// How much likelier a cell is to have a letter than by chance. A hidden one may have any.
    pub(super) fn odds(&self, cell: usize, letter: char) -> f32 {
        let (guess, hidden) = (&self.cells[cell], self.cells[cell].no_character());
        (1.0 - hidden) * guess.probability(letter) / COINCIDENCE + hidden
    }

    /// How many runs have so many cells.
    pub(super) fn run_count(&self, length: usize) -> f32 {
        let [rows, columns] = self.size;
        let [down, across] = [rows, columns].map(|side| (side + 1).saturating_sub(length));
        (2 * (rows * across + columns * down + 2 * down * across)).max(1) as f32
    }

    /// The cells of the runs that are fewest edits from `word`, by Wu and Manber's bit-parallel search.
    pub(super) fn near(&self, word: &[char]) -> Vec<Vec<usize>> {
        let edits = if word.len() < 3 { 0 } else { (1 + word.len() / 5).min(MOST_EDITS) };
        let mask = |guess: &Guess| {
            let likely = || guess.alternatives().iter().take_while(|seen| seen.1 > POSSIBLE);
            let may_be = |letter: char| {
                guess.no_character() > HIDDEN || likely().any(|seen| base(seen.0) == base(letter))
            };
            word.iter().rev().fold(0_u32, |mask, &letter| (mask | u32::from(may_be(letter))) << 1)
        };
        let masks: Vec<u32> = self.cells.iter().map(mask).collect();
        let mut found = Vec::new();
        for (start, direction) in
            (0..masks.len()).flat_map(|start| Direction::ALL.map(|direction| (start, direction)))
        {
            // For each number of edits, bit n says that the cells so far can be the word's first n letters.
            let mut states: [u32; MOST_EDITS + 1] = std::array::from_fn(|edits| (2 << edits) - 1);
            for (length, cell) in (1..).zip(ray(self.size, start, direction.step())) {
                let mut with_fewer = 0;
                for state in &mut states[..=edits] {
                    let next = (*state << 1) & masks[cell] | with_fewer;
                    (with_fewer, *state) = (*state | (*state | next) << 1, next);
                }
                let needed = states[..=edits].iter().position(|state| state >> word.len() & 1 == 1);
                found.extend(
                    needed.filter(|_| length > 1).map(|needed| (needed, start, direction, length)),
                );
                if states[edits] == 0 {
                    break;
                }
            }
        }
        sort_by_number(&mut found, |&(needed, .., length)| {
            2.0 * needed as f64 + f64::from(length != word.len())
        });
        let nearest = found.iter().take(MOST_RUNS).take_while(|run| run.0 <= found[0].0 + 1);
        let mut runs: Vec<Vec<usize>> = Vec::new();
        for &(_, start, direction, length) in nearest {
            let (down, across) = direction.step();
            let before = ray(self.size, start, (-down, -across)).nth(1).unwrap_or(start);
            // A word's end may be misread, as rn for m, so each run is tried a cell longer too.
            for (start, length) in [(start, length), (start, length + 1), (before, length + 1)] {
                runs.push(ray(self.size, start, (down, across)).take(length).collect());
            }
        }
        runs.sort_unstable();
        runs.dedup();
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_found_through_a_hidden_cell_and_despite_any_one_slip() {
        let board = Board::fake(&["QXZJKV", "NO#EHW", "BDFGMP"]);
        for word in ["HERON", "HEROM", "HEERON", "HRON", "IHERON"] {
            let runs = Grid::new(&board).near(&word.chars().collect::<Vec<_>>());
            assert!(runs.contains(&vec![10, 9, 8, 7, 6]), "{word}");
        }
        assert!(Grid::new(&board).near(&['S', 'W', 'I', 'F', 'T']).is_empty());
    }
}
