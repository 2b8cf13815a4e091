//! A grid of letters, as it was read.

use std::ops::Range;

use gamevision_core::grid::Lattice;
use gamevision_core::ocr::UPPERCASE;

use super::alphabet::{Alphabet, Script};
use super::tile::Tile;

/// A side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// The rows and the columns of a grid, with this side moved outwards.
    pub(super) fn moved(self, mut spans: [Range<i32>; 2], by: i32) -> [Range<i32>; 2] {
        match self {
            Self::Top => spans[0].start -= by,
            Self::Bottom => spans[0].end += by,
            Self::Left => spans[1].start -= by,
            Self::Right => spans[1].end += by,
        }
        spans
    }

    /// The grid's last row or column on this side.
    pub(super) fn rim(self, mut spans: [Range<i32>; 2]) -> [Range<i32>; 2] {
        match self {
            Self::Top => spans[0].end = spans[0].start + 1,
            Self::Bottom => spans[0].start = spans[0].end - 1,
            Self::Left => spans[1].end = spans[1].start + 1,
            Self::Right => spans[1].start = spans[1].end - 1,
        }
        spans
    }
}

#[derive(Debug)]
pub(super) struct Board {
    pub(super) lattice: Lattice,
    pub(super) alphabet: Alphabet,
    /// Whether the user has taught a script that the networks can't read.
    pub(super) is_taught: bool,
    /// Whether each letter lies its own way up.
    pub(super) is_shaken: bool,
    /// Row by row.
    pub(super) tiles: Vec<Tile>,
    /// The sides beyond which the grid may go on.
    pub(super) open_sides: Vec<Side>,
}

impl Board {
    /// A board whose tiles are read in the alphabet that suits them all.
    pub(super) fn new(lattice: Lattice, mut tiles: Vec<Tile>) -> Self {
        let sights = tiles.iter().filter_map(|tile| tile.sight.as_ref());
        let alphabet = Alphabet::of(&sights.map(|sight| sight.best()).collect::<Vec<_>>());
        for tile in &mut tiles {
            if let Some(sight) = &tile.sight {
                tile.guess = sight.among(alphabet.letters());
            }
        }
        Self {
            lattice,
            alphabet,
            is_taught: false,
            is_shaken: false,
            tiles,
            open_sides: Vec::new(),
        }
    }

    /// Whether its script is one that can't be read.
    pub(super) fn is_foreign(&self) -> bool {
        self.alphabet.script == Script::Other && !self.is_taught
    }

    /// The plain letters of its alphabet, and the rarer ones that it shows.
    pub(super) fn shown_alphabet(&self) -> String {
        let shown: String = self.tiles.iter().filter_map(|tile| tile.guess.best()).collect();
        self.alphabet.narrowed(&shown)
    }

    /// Each cell's text. A letter of an unknown script is given as the Latin one that is most like it.
    pub(super) fn texts(&self) -> Vec<String> {
        let text = |tile: &Tile| match (tile.guess.best(), &tile.sight) {
            (Some(char::REPLACEMENT_CHARACTER), Some(sight)) => {
                Tile::new(sight.among(UPPERCASE)).text()
            }
            _ => tile.text(),
        };
        self.tiles.iter().map(text).collect()
    }

    /// The probability that each cell was read right.
    pub(super) fn confidences(&self) -> Vec<f32> {
        self.tiles
            .iter()
            .map(|tile| if self.is_foreign() { 0.0 } else { tile.confidence() })
            .collect()
    }

    /// How many cells are expected to hold letters.
    pub(super) fn letters(&self) -> f32 {
        self.tiles.iter().map(Tile::lettered).sum()
    }

    /// The mean of something over its letters.
    pub(super) fn mean(&self, part: fn(&Tile) -> f32) -> f32 {
        self.tiles.iter().map(|tile| part(tile) * tile.lettered()).sum::<f32>() / self.letters()
    }

    /// Whether its letters stand as close as those of words.
    pub(super) fn is_crowded(&self) -> bool {
        self.mean(|tile| tile.crowding) > 0.5
    }

    /// How many cells aren't blank.
    pub(super) fn inked(&self) -> usize {
        self.tiles.iter().filter(|tile| !tile.is_blank()).count()
    }

    /// Whether its blank cells are the corners of a symmetrical shape, such as a heart, rather than
    /// letters that went unseen.
    pub(super) fn is_shaped(&self) -> bool {
        let rows = || self.tiles.chunks(self.lattice.columns());
        rows().any(|row| row[0].is_blank())
            && self.tiles.len() - self.inked() >= 6
            && rows().all(|row| !row.iter().all(Tile::is_blank))
            && rows()
                .all(|row| row.iter().map(Tile::is_blank).eq(row.iter().rev().map(Tile::is_blank)))
    }

    /// A board of [`Tile::fake`]s.
    #[cfg(test)]
    pub(super) fn fake(rows: &[&str]) -> Self {
        let corner = |node: crate::Cell| [node.column as f32, node.row as f32].into();
        let lattice = Lattice::from_fn(rows.len(), rows[0].len(), corner).unwrap();
        Self::new(lattice, rows.concat().chars().map(Tile::fake).collect())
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
