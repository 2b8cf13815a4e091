//! Slurs and obscenities, which nobody should come upon unasked.

use std::sync::LazyLock;

use gamevision_core::Cell;

use crate::Puzzle;
use crate::dictionary::Index;

/// A tile that is in none of the words.
pub(crate) const HARMLESS: &str = "V";

/// Maps each word to its paragraph: the first is for answers and grids, and the second for grids.
static WORDS: LazyLock<Index> = LazyLock::new(|| {
    let (mut words, mut paragraph) = (Vec::new(), 0);
    for line in include_str!("offensive.txt").lines().filter(|it| !it.starts_with('#')) {
        paragraph += u64::from(line.is_empty());
        words.extend(line.split_whitespace().map(|word| (word.to_uppercase(), paragraph)));
    }
    Index::new(words)
});

/// Whether a word in capitals is no answer to give.
pub(crate) fn is_offensive(word: &str) -> bool {
    WORDS.get(word) == Some(0)
}

/// The cells of each word in the grid that doesn't belong in a puzzle for a child.
pub(crate) fn find(grid: &Puzzle) -> Vec<Vec<Cell>> {
    grid.occurrences(&WORDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_harmless_tile_is_in_no_word() {
        assert!(WORDS.words().all(|(word, _)| !word.contains(HARMLESS)));
    }
}
