//! Tells a word search from other letters in rows and columns: text, a keyboard, a crossword, a
//! covered board.

use std::collections::BTreeMap;

use gamevision_core::components::{self, Connectivity};
use gamevision_core::ndarray::Array2;

use super::alphabet::Script;
use super::board::Board;

/// The least share of all cells, and of the inked ones, that hold a letter.
const FILLED_SHARE: f32 = 0.5;
const LETTER_SHARE: f32 = 0.7;
/// Noughts and crosses have fewer kinds of letter. Rows of icons read as one letter, if any, and a few
/// strays, so a board that is mostly one letter needs a kind more.
const LEAST_KINDS: usize = 3;
/// So many letters of which none repeats are an alphabet, as on a keyboard. By chance that happens to
/// fewer than one board in a thousand.
const ALPHABET: usize = 18;
/// Letters that stand as close as in words are a grid only if there are so many, and they are this
/// near their places on average, in heights. Those of prose have their own widths, and fall anywhere.
pub(super) const TEXT_CELLS: usize = 25;
pub(super) const TEXT_SCATTER: f32 = 0.08;
/// With more than this share of its cells covered, a board is under a dialog; and with so many under
/// large lettering, a banner says that its game is over.
const MOST_COVERED: f32 = 1.0 / 3.0;
const BANNER_CELLS: usize = 4;
/// A crossword has at least so many patches without letters, and letters in at most this share.
const CROSSWORD_PATCHES: usize = 6;
const CROSSWORD_LETTERS: f32 = 0.85;

pub(super) fn is_word_search(board: &Board) -> bool {
    board.letters() >= FILLED_SHARE * board.tiles.len() as f32
        && board.letters() >= LETTER_SHARE * board.inked() as f32
        && board.alphabet.script != Script::Digits
        && (board.is_foreign() || is_varied(board))
        && !is_text(board)
}

/// Whether there is nothing left to play. Less cover is a doubt for each cell instead.
pub(super) fn is_covered(board: &Board) -> bool {
    let covered: f32 = board.tiles.iter().map(|tile| tile.covered).sum();
    covered > MOST_COVERED * board.tiles.len() as f32
        || board.tiles.iter().filter(|tile| tile.is_under_a_banner()).count() >= BANNER_CELLS
}

/// Whether its cells without a letter are many and scattered, as a crossword's are. A cover hides
/// cells that lie together, and a shape lacks only its corners.
pub(super) fn is_crossword(board: &Board) -> bool {
    let (rows, columns) = (board.lattice.rows(), board.lattice.columns());
    let is_gap = |(row, column): (usize, usize)| {
        u8::from(board.tiles[row * columns + column].lettered() < 0.5)
    };
    let gaps = Array2::from_shape_fn((rows, columns), is_gap);
    let patches = components::label(gaps.view(), Connectivity::Four).map_or(0, |labels| labels.1);
    patches >= CROSSWORD_PATCHES
        && board.letters() < CROSSWORD_LETTERS * board.tiles.len() as f32
        && !board.is_shaped()
}

fn is_varied(board: &Board) -> bool {
    let mut counts = BTreeMap::new();
    let plain = board.tiles.iter().filter(|tile| tile.guess.confidence() > 0.5);
    plain.for_each(|tile| *counts.entry(tile.text()).or_insert(0) += 1);
    let (total, kinds) = (counts.values().sum::<usize>(), counts.len());
    let is_mostly_one = counts.values().any(|&count| 3 * count > 2 * total);
    kinds >= LEAST_KINDS + usize::from(is_mostly_one) && (total < ALPHABET || kinds < total)
}

/// Lines of text make a lattice too, but with spaces and ragged ends.
fn is_text(board: &Board) -> bool {
    let is_a_block = board.tiles.len() >= TEXT_CELLS
        && board.inked() == board.tiles.len()
        && board.open_sides.is_empty()
        && board.mean(|tile| tile.offset.x.abs()) <= TEXT_SCATTER;
    board.is_crowded() && !is_a_block
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alphabet_one_sign_and_spaced_text_are_no_word_search() {
        assert!(is_word_search(&Board::fake(&["QWERTYU", "ASDFGHA", "ZXCVBNM"])));
        assert!(is_word_search(&Board::fake(&["XXXXX", "XCATX", "XXXXX"])));
        for rows in [
            ["AZERTYU", "QSDFGHJ", "WXCVBNM"],
            ["OOOO", "OOAO", "OBOO"],
            ["the.cat", "sat.ona", "mat.too"],
        ] {
            assert!(!is_word_search(&Board::fake(&rows)), "{rows:?}");
        }
    }

    #[test]
    fn a_block_of_close_letters_is_one() {
        assert!(is_word_search(&Board::fake(&["snxiq", "ksnzi", "sowmh", "zmxeu", "ityrt"])));
    }

    #[test]
    fn scattered_gaps_make_a_crossword_and_a_strip_does_not() {
        assert!(is_crossword(&Board::fake(&["#ABC#", "DE#FG", "H#IJ#", "KL#MN"])));
        assert!(!is_crossword(&Board::fake(&["ABCDE", "#####", "FGHIA", "JKLMN"])));
    }

    #[test]
    fn a_banner_covers_a_board_and_a_strip_does_not() {
        assert!(is_covered(&Board::fake(&["A###E", "#####", "FGHIA"])));
        assert!(is_covered(&Board::fake(&["ABCDE", "!!!!K", "FGHIA"])));
        assert!(!is_covered(&Board::fake(&["ABCDE", "#####", "FGHIA", "JKLMN"])));
    }
}
