//! A grid of letters, as it was read.

use std::ops::Range;

use gamevision_core::grid::Lattice;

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
    pub(super) alphabet: &'static str,
    /// Row by row.
    pub(super) tiles: Vec<Tile>,
    /// The sides beyond which the grid may go on.
    pub(super) open_sides: Vec<Side>,
}

impl Board {
    /// How many cells are expected to hold letters.
    pub(super) fn letters(&self) -> f32 {
        self.tiles.iter().map(Tile::lettered).sum()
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
        let tiles = rows.concat().chars().map(Tile::fake).collect();
        Self { lattice, alphabet: gamevision_core::ocr::UPPERCASE, tiles, open_sides: Vec::new() }
    }
}
