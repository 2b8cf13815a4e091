//! A grid of letters as it was read, and whether it is a word search.

use std::collections::BTreeMap;

use gamevision_core::components::{self, Connectivity};
use gamevision_core::grid::Lattice;
use gamevision_core::ndarray::{Array2, ArrayView3, s};
use gamevision_core::ocr::{Glyph, Guess};

use super::alphabet::{Alphabet, Script};
use super::peers;
use super::rim::{self, Chances, Extent, Side};
use super::sight::{Sight, Survey};
use super::tile::Tile;
use crate::{Cell, Direction, Result};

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
    /// The height of its capitals, in pixels.
    pub(super) height: f32,
    /// Where its script is unknown, its tiles hold the Latin letters that are most like its own.
    pub(super) alphabet: Alphabet,
    /// Whether each letter lies its own way up.
    pub(super) is_shaken: bool,
    /// Row by row.
    pub(super) tiles: Vec<Tile>,
    pub(super) glyphs: Vec<Glyph>,
    /// The sides beyond which the grid may go on.
    pub(super) open_sides: Vec<Side>,
}

impl Board {
    /// The boards of a lattice.
    pub(super) fn all(rgb: ArrayView3<'_, u8>, survey: &Survey) -> Result<Vec<Self>> {
        let chances = survey.sights.map(|sight| Chances {
            presence: sight.presence,
            shown: sight.shown(),
            absence: sight.absence(),
        });
        rim::extents(chances.view())
            .into_iter()
            .map(|extent| Self::new(rgb, survey, extent))
            .collect()
    }

    fn new(
        rgb: ArrayView3<'_, u8>,
        survey: &Survey,
        Extent { spans: [rows, columns], is_shaped, open_sides }: Extent,
    ) -> Result<Self> {
        let corner = |node: Cell| {
            survey.lattice.at((columns.start + node.column) as f32, (rows.start + node.row) as f32)
        };
        let lattice = Lattice::from_fn(rows.len(), columns.len(), corner)?;
        let sights: Vec<&Sight> = survey.sights.slice(s![rows, columns]).into_iter().collect();
        let alphabet = Alphabet::of(&sights);
        let read_as = if alphabet.script == Script::Other { Alphabet::LATIN } else { alphabet };
        let tile = |((cell, sight), guess): ((Cell, &&Sight), Guess)| match is_shaped
            && sight.presence <= 0.5
        {
            true => Ok(Tile::Blank(1.0 - sight.shown())),
            false => Tile::new(rgb, &lattice.quad(cell), sight, &guess, read_as),
        };
        let mut tiles = lattice
            .cells()
            .zip(&sights)
            .zip(read_as.guesses(&sights))
            .map(tile)
            .collect::<Result<Vec<_>>>()?;
        // A die that may be an N or a Z looks like neither's peers.
        if !survey.is_shaken {
            let letters: Vec<_> = tiles
                .iter()
                .zip(&sights)
                .filter_map(|(tile, sight)| Some((tile.guess()?, sight.view().embedding())))
                .collect();
            let weighed = peers::weigh(&letters);
            tiles
                .iter_mut()
                .filter(|tile| tile.guess().is_some())
                .zip(weighed)
                .for_each(|(tile, guess)| *tile = Tile::Letter(guess));
        }
        let glyph = |(sight, tile): (&&Sight, &Tile)| {
            Ok(Glyph::from_ink(
                if tile.lettered() > 0.1 { sight.view().ink(rgb)? } else { Array2::zeros((0, 0)) }
                    .view(),
            ))
        };
        let glyphs = sights.iter().zip(&tiles).map(glyph).collect::<Result<_>>()?;
        Ok(Self {
            height: survey.height * lattice.pitch(),
            lattice,
            alphabet,
            is_shaken: survey.is_shaken,
            tiles,
            glyphs,
            open_sides,
        })
    }

    /// The plain letters of its alphabet, and the rarer ones that it shows.
    pub(super) fn shown_alphabet(&self) -> String {
        self.alphabet.narrowed(
            &self.tiles.iter().filter_map(|tile| tile.guess()?.best()).collect::<String>(),
        )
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
        self.letters()
            / self.tiles.iter().filter(|tile| !matches!(tile, Tile::Blank(_))).count() as f32
    }

    /// The cells from `start` to the grid's edge, by their indices.
    pub(super) fn ray(
        &self,
        start: usize,
        direction: Direction,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let (rows, columns, (down, across)) =
            (self.lattice.rows(), self.lattice.columns(), direction.step());
        let next = move |&(row, column): &(usize, usize)| {
            Some((row.checked_add_signed(down)?, column.checked_add_signed(across)?))
        };
        let cells = std::iter::successors(Some((start / columns, start % columns)), next);
        cells.map_while(move |(row, column)| {
            (row < rows && column < columns).then_some(row * columns + column)
        })
    }

    /// How often each letter is to be expected in a cell by chance: about as often as this board has it.
    pub(super) fn shares(&self) -> impl Fn(char) -> f32 + use<> {
        let (counts, kinds) = (self.counts(), self.alphabet.narrowed("").chars().count());
        let total: usize = counts.values().sum();
        move |letter| (counts.get(&letter).unwrap_or(&0) + 2) as f32 / (total + 2 * kinds) as f32
    }

    fn counts(&self) -> BTreeMap<char, usize> {
        let mut counts = BTreeMap::new();
        let plain = self
            .tiles
            .iter()
            .filter_map(|tile| tile.guess().filter(|guess| guess.confidence() > 0.5)?.best());
        plain.for_each(|letter| *counts.entry(letter).or_insert(0) += 1);
        counts
    }

    /// Other things have letters in rows and columns too: a keyboard, a crossword, a board under a dialog.
    pub(super) fn is_word_search(&self) -> bool {
        let counts = self.counts();
        let (total, kinds) = (counts.values().sum::<usize>(), counts.len());
        let is_varied = kinds >= LEAST_KINDS && (total < ALPHABET || kinds < total);
        let script = self.alphabet.script;
        script != Script::Digits
            && (is_varied || script == Script::Other)
            && self.likeness() >= 1.0 - MOST_HIDDEN
            && !self.is_crossword()
    }

    /// A cover hides cells that lie together, and a shape lacks only its corners.
    fn is_crossword(&self) -> bool {
        let (rows, columns) = (self.lattice.rows(), self.lattice.columns());
        let gaps = Array2::from_shape_fn((rows, columns), |(row, column)| {
            u8::from(self.tiles[row * columns + column].lettered() < 0.5)
        });
        let patches =
            components::label(gaps.view(), Connectivity::Four).map_or(0, |labels| labels.1);
        patches >= CROSSWORD_PATCHES && self.letters() < CROSSWORD_LETTERS * self.tiles.len() as f32
    }

    /// A board of sure capitals, with a blank for `.` and a hidden letter for `#`.
    #[cfg(test)]
    pub(super) fn fake(rows: &[&str]) -> Self {
        let corner = |node: Cell| [node.column as f32, node.row as f32].into();
        let lattice = Lattice::from_fn(rows.len(), rows[0].len(), corner).unwrap();
        let tile = |sign| match sign {
            '.' => Tile::Blank(1.0),
            '#' => Tile::Letter(Guess::new([('X', 0.01)], 0.99)),
            letter => Tile::Letter(Guess::new([(letter, 1.0)], 0.0)),
        };
        let tiles = rows.concat().chars().map(tile).collect();
        Self {
            lattice,
            height: 0.5,
            alphabet: Alphabet::LATIN,
            is_shaken: false,
            tiles,
            glyphs: Vec::new(),
            open_sides: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            &[".ABC.", "DE.FG", "H.IJ.", "KL.MN"],
            &["A###E", "#####", "FGHIA"],
        ];
        for rows in others {
            assert!(!Board::fake(rows).is_word_search(), "{rows:?}");
        }
    }
}
