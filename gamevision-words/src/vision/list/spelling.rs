//! Spells a listed word from its print, the cells that it lies on, and the dictionary.

use gamevision_core::ocr::Character;

use super::alignment::{Grid, Letters};
use crate::Dictionary;
use crate::letters::without_accents;

/// A printed word read with this confidence keeps its spelling, though the grid has another.
pub(super) const SURE: f32 = 0.9;

/// How a listed word was read.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Spelling {
    /// In capitals, without spaces.
    pub(in crate::vision) text: String,
    pub(in crate::vision) confidence: f32,
    pub(in crate::vision) is_in_grid: bool,
    /// What the grid has instead, if it nearly has the word.
    pub(in crate::vision) rival: Option<String>,
}

impl Spelling {
    /// The spelling that print and grid give together, unless the list plainly prints another.
    /// `cells` is where the word lies, if anywhere, with the odds that its print gives each letter.
    pub(super) fn new(characters: &[Character], cells: &[(usize, Letters)], grid: &Grid) -> Self {
        let mut printed = Self::likeliest(
            characters.iter().map(|character| grid.letters(character.guess())),
            grid,
        );
        printed.confidence *= characters
            .iter()
            .map(|character| 1.0 - character.guess().no_character())
            .product::<f32>();
        if cells.is_empty() {
            return Self { is_in_grid: grid.holds(&printed.text), ..printed };
        }
        let together = |(cell, printed): &(usize, Letters)| {
            std::array::from_fn(|i| printed[i] * grid.cells[*cell][i])
        };
        let joint = Self { is_in_grid: true, ..Self::likeliest(cells.iter().map(together), grid) };
        let is_word = |spelling: &Self| Dictionary::english().commonness(&spelling.text).is_some();
        let stands = match (is_word(&printed), is_word(&joint)) {
            // Letters that run together are the usual cause of another length.
            (false, false) => characters.len() == cells.len(),
            (is_word, _) => is_word,
        };
        if stands
            && printed.confidence >= SURE
            && without_accents(&joint.text) != without_accents(&printed.text)
        {
            Self { rival: Some(joint.text), ..printed }
        } else {
            joint
        }
    }

    fn likeliest(letters: impl Iterator<Item = Letters>, grid: &Grid) -> Self {
        let mut spelling =
            Self { text: String::new(), confidence: 1.0, rival: None, is_in_grid: false };
        for odds in letters {
            let (letter, best) = grid
                .capitals
                .iter()
                .copied()
                .zip(odds)
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap_or_default();
            spelling.text.push(letter);
            spelling.confidence *= best / odds.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        }
        spelling
    }
}
