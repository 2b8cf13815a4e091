//! Finds the straight runs of a grid that nearly spell a word.

use crate::Direction;
use crate::letters::base;
use crate::vision::board::Board;
use crate::vision::tile::Tile;

/// A word has at most so many letters, one for each bit of a mask but the first.
pub(super) const LONGEST: usize = 31;
/// A cell may be any letter that is more likely than this.
const POSSIBLE: f32 = 0.01;
const MOST_EDITS: usize = 3;
const MOST_RUNS: usize = 8;

/// A board, prepared for looking words up.
pub(super) struct Grid<'a> {
    pub(super) board: &'a Board,
    /// The letters that each cell may be, without their accents.
    possible: Vec<Vec<char>>,
    pub(super) share: Box<dyn Fn(char) -> f32>,
}

impl<'a> Grid<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let mut grid = Self { board, possible: Vec::new(), share: Box::new(board.shares()) };
        let possible = |cell| {
            board
                .alphabet
                .capitals()
                .filter(|&letter| grid.chance(cell, letter) > POSSIBLE)
                .map(base)
                .collect()
        };
        grid.possible = (0..board.tiles.len()).map(possible).collect();
        grid
    }

    /// The probability that a cell has a letter. A hidden one may be any.
    pub(super) fn chance(&self, cell: usize, letter: char) -> f32 {
        let (seen, hidden) = match &self.board.tiles[cell] {
            Tile::Letter(guess) => (guess.probability(letter), guess.no_character()),
            tile => (0.0, 1.0 - tile.confidence()),
        };
        (1.0 - hidden) * seen + hidden.max(1e-5) * (self.share)(letter)
    }

    /// How many runs have so many cells.
    pub(super) fn run_count(&self, length: usize) -> f32 {
        let [rows, columns] = [self.board.lattice.rows(), self.board.lattice.columns()];
        let [down, across] = [rows, columns].map(|side| (side + 1).saturating_sub(length));
        (2 * (rows * across + columns * down + 2 * down * across)).max(1) as f32
    }

    /// The cells of the runs that are fewest edits from `word`, by Wu and Manber's bit-parallel search.
    pub(super) fn near(&self, word: &[char]) -> Vec<Vec<usize>> {
        let edits = if word.len() < 3 { 0 } else { (1 + word.len() / 5).min(MOST_EDITS) };
        let mask = |possible: &Vec<char>| {
            word.iter().rev().fold(0_u32, |mask, &letter| {
                (mask | u32::from(possible.contains(&base(letter)))) << 1
            })
        };
        let masks: Vec<u32> = self.possible.iter().map(mask).collect();
        let mut found = Vec::new();
        for (start, direction) in
            (0..masks.len()).flat_map(|start| Direction::ALL.map(|direction| (start, direction)))
        {
            // For each number of edits, bit n says that the cells so far can be the word's first n letters.
            let mut states: [u32; MOST_EDITS + 1] = std::array::from_fn(|edits| (2 << edits) - 1);
            for (length, cell) in (1..).zip(self.board.ray(start, direction)) {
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
        found.sort_by_key(|&(needed, .., length)| (needed, length != word.len()));
        let cells = |&(_, start, direction, length): &(_, _, _, usize)| {
            self.board.ray(start, direction).take(length).collect()
        };
        found.iter().take(MOST_RUNS).take_while(|run| run.0 <= found[0].0 + 1).map(cells).collect()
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
