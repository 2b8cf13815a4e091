//! Lets a close call lean towards the letter that completes a long word.

use std::ops::RangeInclusive;

use super::board::{Board, ray};
use crate::{Commonness, Dictionary, Direction};

/// A cell that is read more surely is left alone, and a less likely letter isn't tried.
const SURE: f32 = 0.99;
const WORTH_TRYING: f32 = 0.005;
/// Shorter words turn up in any grid, and longer ones have a shorter one in them.
const LENGTHS: RangeInclusive<usize> = 5..=12;
/// The probability that a given common word was hidden at a given place: half the cells lie on a word,
/// in one of 8 directions and about 7 positions, and there are some 30,000 such words.
const HIDDEN_THERE: f32 = 0.5 / (8.0 * 7.0 * 30_000.0);
/// That of any other word is lower by this factor.
const RARER: f32 = 0.1;

/// Weighs each unsure tile's letters by the English words that they would complete.
pub(super) fn lean(board: &mut Board) {
    let mut letters = Letters::new(board);
    for (cell, tile) in board.tiles.iter_mut().enumerate() {
        if tile.rest.is_empty() && tile.confidence() < SURE {
            let odds = |letter| match tile.guess.probability(letter) {
                ..WORTH_TRYING => 1.0,
                _ => letters.with(cell, letter).odds(cell),
            };
            tile.guess = tile.guess.weighed(odds);
            letters.cells[cell] = tile.guess.best().unwrap_or('.');
        }
    }
}

/// How likely a puzzle is to have a word, beside a common one, if it is English at all.
pub(super) fn usualness(word: &[char]) -> Option<f32> {
    let known = Dictionary::english().index().get(&String::from_iter(word))?;
    Some(if Commonness::from_value(known) == Commonness::Common { 1.0 } else { RARER })
}

/// A board's likeliest letters.
struct Letters {
    /// Row by row, in capitals.
    cells: Vec<char>,
    size: [usize; 2],
}

impl Letters {
    fn new(board: &Board) -> Self {
        let cells = board.tiles.iter().map(|tile| tile.guess.best().unwrap_or('.')).collect();
        Self { cells, size: [board.lattice.rows(), board.lattice.columns()] }
    }

    fn with(&self, cell: usize, letter: char) -> Self {
        let mut cells = self.cells.clone();
        cells[cell] = letter;
        Self { cells, size: self.size }
    }

    /// How much likelier the board is for the words that pass through `cell`.
    fn odds(&self, cell: usize) -> f32 {
        let along = |direction: Direction| {
            let beyond = |step| ray(self.size, cell, step).take(*LENGTHS.end()).skip(1);
            let (down, across) = direction.step();
            let mut line: Vec<_> = beyond((-down, -across)).map(|at| self.cells[at]).collect();
            let own = line.len();
            line.reverse();
            line.push(self.cells[cell]);
            line.extend(beyond((down, across)).map(|at| self.cells[at]));
            let runs = (0..=own).flat_map(|start| LENGTHS.map(move |length| start..start + length));
            let words = runs.filter(|run| run.contains(&own)).filter_map(|run| line.get(run));
            words.map(|word| self.evidence(word)).fold(0.0, f32::max)
        };
        1.0 + Direction::ALL.map(along).iter().sum::<f32>()
    }

    /// The odds that these letters were put there as a word, and not by chance.
    fn evidence(&self, word: &[char]) -> f32 {
        let hidden = HIDDEN_THERE * usualness(word).unwrap_or(0.0);
        word.iter().fold(hidden, |odds, &letter| odds / self.share(letter, word))
    }

    /// The probability that a cell has `letter` by chance: its share of the cells outside `word`, as
    /// if those had one more of each.
    fn share(&self, letter: char, word: &[char]) -> f32 {
        let count = |cells: &[char]| cells.iter().filter(|&&own| own == letter).count();
        (count(&self.cells) - count(word) + 1) as f32 / (self.cells.len() - word.len() + 26) as f32
    }
}

#[cfg(test)]
mod tests {
    use gamevision_core::ocr::Guess;

    use super::*;

    /// The probability of the second letter in the middle row's seventh cell, which looks more like the first.
    fn leant(row: &str, [first, second]: [char; 2]) -> f32 {
        let mut board = Board::fake(&["QJVZHUFGY", row, "PMLTRYAEC"]);
        board.tiles[15].guess = Guess::new([(first, 0.6), (second, 0.4)], 0.0);
        lean(&mut board);
        board.tiles[15].guess.probability(second)
    }

    #[test]
    fn a_long_word_settles_a_close_call_either_way_round() {
        assert!(leant("KXWINDQWS", ['Q', 'O']) > 0.95);
        assert!(leant("KLOOHCQJX", ['Q', 'S']) > 0.95);
    }

    #[test]
    fn a_short_word_a_broken_one_or_two_words_leave_it_close() {
        assert!(leant("KXQZJCQWV", ['Q', 'O']) < 0.41);
        assert!(leant("KXWI.DQWS", ['Q', 'O']) < 0.41);
        assert!((0.2..0.8).contains(&leant("KXQSTRQNG", ['I', 'O'])));
    }
}
