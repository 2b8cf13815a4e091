//! Lets a close call lean towards the letter that completes a long word.

use super::board::Board;
use super::tile::Tile;
use crate::{Commonness, Dictionary, Direction};

/// A cell that is read more surely is left alone, and a less likely letter isn't tried.
const SURE: f32 = 0.99;
const WORTH_TRYING: f32 = 0.005;
/// Shorter words turn up in any grid, and longer ones have a shorter one in them.
const LENGTHS: std::ops::RangeInclusive<usize> = 5..=12;
/// The probability that a given common word was hidden at a given place: half the cells lie on a word,
/// in one of 8 directions and about 7 positions, and there are some 30,000 such words.
const HIDDEN_THERE: f32 = 0.5 / (8.0 * 7.0 * 30_000.0);
/// That of any other word is lower by this factor.
const RARER: f32 = 0.1;

pub(super) fn lean(board: &mut Board) {
    let (share, mut texts) = (board.shares(), board.texts());
    for index in 0..board.tiles.len() {
        let Some(guess) = board.tiles[index].guess().filter(|guess| guess.confidence() < SURE)
        else {
            continue;
        };
        let weight = |&(letter, chance): &(char, f32)| {
            texts[index] = letter.to_string();
            (
                letter,
                if chance < WORTH_TRYING {
                    chance
                } else {
                    chance * odds(board, &texts, index, &share)
                },
            )
        };
        board.tiles[index] =
            Tile::Letter(guess.with_alternatives(guess.alternatives().iter().map(weight)));
        texts[index] = board.tiles[index].text();
    }
}

/// How much likelier `texts` are for the words that pass through one cell.
fn odds(board: &Board, texts: &[String], cell: usize, share: &impl Fn(char) -> f32) -> f32 {
    let along = |(direction, back): (Direction, Direction)| {
        let starts = board.ray(cell, back).take(*LENGTHS.end()).enumerate();
        let runs = starts.flat_map(|(before, start)| {
            LENGTHS.filter(move |&length| length > before).map(move |length| (start, length))
        });
        let word = |(start, length)| {
            board
                .ray(start, direction)
                .take(length)
                .map(|cell| texts[cell].as_str())
                .collect::<String>()
        };
        runs.map(|run| evidence(&word(run), share)).fold(0.0, f32::max)
    };
    let opposites = Direction::ALL.into_iter().cycle().skip(Direction::ALL.len() / 2);
    1.0 + Direction::ALL.into_iter().zip(opposites).map(along).sum::<f32>()
}

/// The odds that these letters were put there as a word, and not by chance.
pub(super) fn evidence(letters: &str, share: impl Fn(char) -> f32) -> f32 {
    let hidden = match Dictionary::english().commonness(letters).filter(|_| !letters.contains('.'))
    {
        Some(Commonness::Common) => HIDDEN_THERE,
        Some(_) => RARER * HIDDEN_THERE,
        None => return 0.0,
    };
    letters.chars().fold(hidden, |odds, letter| odds / share(letter))
}

#[cfg(test)]
mod tests {
    use gamevision_core::ocr::Guess;

    use super::*;

    #[test]
    fn a_long_word_settles_a_close_call_and_a_short_one_does_not() {
        for (row, is_settled) in [("KXWINDBWS", true), ("KXQZJCBWV", false)] {
            let mut board = Board::fake(&["QJVZHUFGY", row, "PMLTRYAEC"]);
            board.tiles[15] = Tile::Letter(Guess::new([('Q', 0.6), ('O', 0.4)], 0.0));
            lean(&mut board);
            assert_eq!(
                board.tiles[15].guess().unwrap().probability('O') > 0.8,
                is_settled,
                "{row}"
            );
        }
    }
}
