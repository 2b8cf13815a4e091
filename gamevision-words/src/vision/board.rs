//! A grid of letters as it was read, and whether it is a word search.

use std::collections::BTreeMap;

use gamevision_core::components::{self, Connectivity};
use gamevision_core::geometry::Quad;
use gamevision_core::grid::Lattice;
use gamevision_core::ndarray::{Array2, ArrayView3, s};

use super::alphabet::{Alphabet, Script};
use super::locate::GAME_CELLS;
use super::rim::{Extent, Side};
use super::sight::{Sight, Survey};
use super::tile::{self, Tile};
use super::{language, several};
use crate::{Cell, Result};

/// With a greater share of its letters hidden, a board is under a dialog.
const MOST_HIDDEN: f32 = 1.0 / 3.0;
/// Noughts and crosses have fewer kinds of letter.
const LEAST_KINDS: usize = 3;
/// So many letters of which none repeats are an alphabet, as on a keyboard. By chance that happens to
/// fewer than one board in a thousand.
const ALPHABET: usize = 18;
/// A crossword has at least so many patches without letters, and letters in at most this share.
const CROSSWORD_PATCHES: usize = 6;
const CROSSWORD_LETTERS: f32 = 0.85;

#[derive(Debug)]
pub(super) struct Board {
    pub(super) lattice: Lattice,
    /// Where its script is unknown, its tiles hold the Latin letters that are most like its own.
    pub(super) alphabet: Alphabet,
    /// Whether each letter lies its own way up.
    pub(super) is_shaken: bool,
    /// Row by row.
    pub(super) tiles: Vec<Tile>,
    /// Where each tile's ink lies, if tiles of one letter look alike there.
    pub(super) prints: Vec<Quad>,
    /// The sides beyond which the grid may go on.
    pub(super) open_sides: Vec<Side>,
}

impl Board {
    /// Reads a part of a lattice.
    pub(super) fn read(rgb: ArrayView3<'_, u8>, survey: &Survey, extent: Extent) -> Result<Self> {
        let Extent { spans: [rows, columns], is_shaped, open_sides } = extent;
        let corner = |Cell { row, column }| {
            survey.candidate.lattice.at((columns.start + column) as f32, (rows.start + row) as f32)
        };
        let lattice = Lattice::from_fn(rows.len(), columns.len(), corner)?;
        let sights: Vec<&Sight> = survey.sights.slice(s![rows, columns]).into_iter().collect();
        let alphabet = Alphabet::of(&sights.iter().map(|sight| sight.view()).collect::<Vec<_>>());
        let (letters, is_game) = (alphabet.letters(), sights.len() <= GAME_CELLS);
        let tile = |(cell, sight): (Cell, &&Sight)| {
            if is_shaped && sight.presence() * sight.lettered() <= 0.5 {
                return Ok(Tile::blank(1.0 - sight.presence() * sight.lettered()));
            }
            let mut tile = Tile::of(rgb, sight, &letters)?;
            if tile.is_blank() && !tile::is_empty_like_others(rgb, &lattice, cell)? {
                tile.blank = 0.0;
            }
            if survey.is_shaken {
                tile.guess = language::or_marked_at_its_foot(&tile.guess);
            }
            if is_game && !tile.is_blank() {
                several::read(rgb, sight.view(), lattice.pitch(), alphabet, &mut tile)?;
            }
            Ok(tile)
        };
        let mut tiles = lattice.cells().zip(&sights).map(tile).collect::<Result<Vec<_>>>()?;
        language::weigh(&mut tiles);
        // Each die lies at its own angle, so their prints don't match.
        let prints = sights.iter().filter(|_| !survey.is_shaken).map(|sight| sight.print).collect();
        Ok(Self { lattice, alphabet, is_shaken: survey.is_shaken, tiles, prints, open_sides })
    }

    /// A board of upright letters, which ends where they do.
    pub(super) fn new(lattice: Lattice, alphabet: Alphabet, tiles: Vec<Tile>) -> Self {
        Self {
            lattice,
            alphabet,
            is_shaken: false,
            tiles,
            prints: Vec::new(),
            open_sides: Vec::new(),
        }
    }

    /// Whether its script is one that can't be read.
    pub(super) fn is_foreign(&self) -> bool {
        self.alphabet.script == Script::Other
    }

    /// The plain letters of its alphabet, and the rarer ones that it shows.
    pub(super) fn shown_alphabet(&self) -> String {
        self.alphabet
            .narrowed(|letter| self.tiles.iter().any(|tile| tile.guess.best() == Some(letter)))
    }

    pub(super) fn texts(&self) -> Vec<String> {
        self.tiles.iter().map(Tile::text).collect()
    }

    /// How many cells are expected to show letters.
    pub(super) fn letters(&self) -> f32 {
        self.tiles.iter().map(Tile::lettered).sum()
    }

    /// The share of its letters that show.
    pub(super) fn likeness(&self) -> f32 {
        self.letters() / self.tiles.iter().filter(|tile| !tile.is_blank()).count() as f32
    }

    /// Other things have letters in rows and columns too: a keyboard, a crossword, a board under a dialog.
    pub(super) fn is_word_search(&self) -> bool {
        let mut counts = BTreeMap::new();
        let plain = self.tiles.iter().filter(|tile| tile.guess.confidence() > 0.5);
        plain.for_each(|tile| *counts.entry(tile.text()).or_insert(0) += 1);
        let (total, kinds) = (counts.values().sum::<usize>(), counts.len());
        let is_varied = kinds >= LEAST_KINDS && (total < ALPHABET || kinds < total);
        self.alphabet.script != Script::Digits
            && (self.is_foreign() || is_varied && self.likeness() >= 1.0 - MOST_HIDDEN)
            && !self.is_crossword()
    }

    /// A cover hides cells that lie together, and a shape lacks only its corners.
    fn is_crossword(&self) -> bool {
        let (rows, columns) = (self.lattice.rows(), self.lattice.columns());
        let is_gap =
            |(y, x): (usize, usize)| u8::from(self.tiles[y * columns + x].lettered() < 0.5);
        let gaps = Array2::from_shape_fn((rows, columns), is_gap);
        let patches = components::label(gaps.view(), Connectivity::Four).map_or(0, |found| found.1);
        patches >= CROSSWORD_PATCHES && self.letters() < CROSSWORD_LETTERS * self.tiles.len() as f32
    }
}

/// The cells from `start` to the edge of a grid, which are numbered row by row.
pub(super) fn ray(
    [rows, columns]: [usize; 2],
    start: usize,
    (down, across): (isize, isize),
) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(start), move |cell| {
        let row = (cell / columns).checked_add_signed(down).filter(|&y| y < rows)?;
        let column = (cell % columns).checked_add_signed(across).filter(|&x| x < columns)?;
        Some(row * columns + column)
    })
}

#[cfg(test)]
mod tests {
    use gamevision_core::ocr::Guess;

    use super::*;

    impl Board {
        /// A board of sure capitals, with a blank for `.` and a hidden letter for `#`.
        pub(in crate::vision) fn fake(rows: &[&str]) -> Self {
            let corner = |node: Cell| [node.column as f32, node.row as f32].into();
            let lattice = Lattice::from_fn(rows.len(), rows[0].len(), corner).unwrap();
            let tile = |sign| match sign {
                '.' => Tile::blank(1.0),
                '#' => Tile::new(Guess::new([('X', 0.01)], 0.99)),
                letter => Tile::new(Guess::new([(letter, 1.0)], 0.001)),
            };
            Self::new(lattice, Alphabet::latin(false), rows.concat().chars().map(tile).collect())
        }
    }

    #[test]
    fn a_keyboard_noughts_a_crossword_and_a_covered_board_are_no_word_search() {
        let boards: [&[&str]; 3] = [
            &["QWERTYU", "ASDFGHA", "ZXCVBNM"],
            &["XXXXX", "XCATX", "XXXXX"],
            &["ABCDE", "#####", "FGHIA", "JKLMN"],
        ];
        assert!(boards.iter().all(|rows| Board::fake(rows).is_word_search()));
        let others: [&[&str]; 4] = [
            &["AZERTYU", "QSDFGHJ", "WXCVBNM"],
            &["XOX", "OXO", "XXO"],
            &["#ABC#", "DE#FG", "H#IJ#", "KL#MN"],
            &["A###E", "#####", "FGHIA"],
        ];
        for rows in others {
            assert!(!Board::fake(rows).is_word_search(), "{rows:?}");
        }
    }
}
