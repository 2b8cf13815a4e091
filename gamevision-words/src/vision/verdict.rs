//! Tells a word search from other letters in rows and columns: text, a keyboard, a covered board.

use super::board::Board;

/// The least share of all cells, and of the inked ones, that hold a letter.
const FILLED_SHARE: f32 = 0.5;
const LETTER_SHARE: f32 = 0.7;
/// The most of a board that one letter may be. Rows of icons read as one letter, if any.
const SAME_SHARE: f32 = 0.6;
/// So many letters of which none repeats are an alphabet, as on a keyboard. By chance that happens to
/// fewer than one board in a thousand.
const ALPHABET: usize = 18;
/// Letters that stand as close as in words are a grid only if there are so many, and they are this
/// near their places on average, in heights. Those of prose have their own widths, and fall anywhere.
const TEXT_CELLS: usize = 25;
const TEXT_SCATTER: f32 = 0.08;
/// With more than this share of its cells covered, a board is under a banner or a dialog.
const MOST_COVERED: f32 = 0.06;

pub(super) fn is_word_search(board: &Board) -> bool {
    board.letters() >= FILLED_SHARE * board.tiles.len() as f32
        && board.letters() >= LETTER_SHARE * board.inked() as f32
        && is_varied(board)
        && !is_text(board)
}

/// Whether too much is hidden to play. A cell or two is a doubt instead.
pub(super) fn is_covered(board: &Board) -> bool {
    let covered: f32 = board.tiles.iter().map(|tile| tile.covered).sum();
    covered > (MOST_COVERED * board.tiles.len() as f32).max(3.0)
}

fn is_varied(board: &Board) -> bool {
    let mut counts = [0_usize; 26];
    for letter in
        board.tiles.iter().filter(|tile| tile.lettered() > 0.5).filter_map(|tile| tile.guess.best())
    {
        counts[letter.to_ascii_uppercase() as usize % counts.len()] += 1;
    }
    let (total, kinds) =
        (counts.iter().sum::<usize>(), counts.iter().filter(|&&count| count > 0).count());
    kinds >= 3
        && counts.iter().all(|&count| count as f32 <= SAME_SHARE * total as f32)
        && (total < ALPHABET || kinds < total)
}

/// Lines of text make a lattice too, but with spaces and ragged ends.
fn is_text(board: &Board) -> bool {
    let mean = |part: fn(&super::tile::Tile) -> f32| {
        board.tiles.iter().map(|tile| part(tile) * tile.lettered()).sum::<f32>() / board.letters()
    };
    let is_a_block = board.tiles.len() >= TEXT_CELLS
        && board.inked() == board.tiles.len()
        && board.open_sides.is_empty()
        && mean(|tile| tile.offset.x.abs()) <= TEXT_SCATTER;
    mean(|tile| tile.crowding) > 0.5 && !is_a_block
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alphabet_one_sign_and_spaced_text_are_no_word_search() {
        assert!(is_word_search(&Board::fake(&["QWERTYU", "ASDFGHA", "ZXCVBNM"])));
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
    fn a_banner_covers_a_board_and_a_blot_does_not() {
        assert!(is_covered(&Board::fake(&["ABCDE", "#####", "FGHIA"])));
        assert!(!is_covered(&Board::fake(&["ABCDE", "KL#MN", "FGHIA"])));
    }
}
