//! Settles where the grid ends, by reading along its sides.
//!
//! Blobs miss a row under a highlight, and take in a row of icons or the first letters of a list.
//! So a line on the rim goes if it holds too few letters standing alone, and the line beyond joins
//! if it holds enough.

use std::collections::BTreeMap;
use std::ops::Range;

use gamevision_core::Cell;

use gamevision_core::grid::Lattice;

use super::Board;
use super::census::Census;
use crate::Result;
use crate::vision::blobs::Blob;
use crate::vision::cell::{GAME_CELLS, Site, Tile, TileReader};

/// The numbers of rows and of columns that a board may have.
const SIDES: Range<usize> = 3..65;

/// The most lines in a row that a banner or a stain may hide.
const MAX_HIDDEN: i32 = 2;

/// A side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vision) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    fn axis(self) -> usize {
        usize::from(matches!(self, Self::Left | Self::Right))
    }
}

/// The rows and columns taken for the grid so far, and every cell that has been read.
pub(super) struct Extent<'a> {
    reader: TileReader<'a>,
    /// The blobs of about a letter's size.
    blobs: Vec<Blob>,
    spans: [Range<i32>; 2],
    tiles: BTreeMap<Site, Tile>,
}

impl<'a> Extent<'a> {
    /// The board on and around the reader's lattice, if enough of it is left.
    pub(super) fn settle(reader: TileReader<'a>, blobs: &[Blob]) -> Result<Option<Board>> {
        let sized = |blob: &&Blob| reader.font.allows(blob.height / reader.font.height);
        let blobs = blobs.iter().filter(sized).copied().collect();
        let spans = [reader.lattice.rows(), reader.lattice.columns()].map(|side| 0..side as i32);
        let mut extent = Self { reader, blobs, spans, tiles: BTreeMap::new() };
        if !extent.has_a_boards_size() {
            return Ok(None);
        }
        let grid = extent.census(&extent.sites())?;
        while let Some(side) = extent.side_to_drop(&grid)? {
            extent.shift(side, -1);
            if !extent.has_a_boards_size() {
                return Ok(None);
            }
        }
        let (grid, seen) = (extent.count(&extent.sites()), extent.spans.clone());
        while let Some((side, lines)) = extent.side_to_extend(&grid)? {
            extent.shift(side, lines);
            if !extent.has_a_boards_size() {
                return Ok(None);
            }
        }
        let extended = extent.spans != seen;
        extent.into_board(&grid, extended).map(Some)
    }

    /// Whether lines may have blanks: on a game's board, from which tiles go, or on a grid that is
    /// cut to a shape, and so has them on both sides.
    fn is_shaped(&mut self, grid: &Census) -> Result<bool> {
        let is_game = self.sites().len() <= GAME_CELLS;
        Ok(is_game && grid.has_blanks()
            || self.line(Side::Left, 0)?.has_blanks() && self.line(Side::Right, 0)?.has_blanks())
    }

    /// The side with the worst line that is no part of the grid.
    fn side_to_drop(&mut self, grid: &Census) -> Result<Option<Side>> {
        let shaped = self.is_shaped(grid)?;
        let mut failing = Vec::new();
        for side in Side::ALL {
            let line = self.line(side, 0)?;
            failing.extend((!line.stays_in(grid, shaped)).then(|| (line.worth(grid), side)));
        }
        Ok(failing.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|worst| worst.1))
    }

    /// A side with a line of the grid beyond it, perhaps past hidden ones, and how far that is.
    fn side_to_extend(&mut self, grid: &Census) -> Result<Option<(Side, i32)>> {
        let shaped = self.is_shaped(grid)?;
        for side in Side::ALL {
            for outwards in 1..=MAX_HIDDEN + 1 {
                let line = self.line(side, outwards)?;
                if line.joins(grid, shaped) && (outwards == 1 || line.is_inked()) {
                    return Ok(Some((side, outwards)));
                } else if !line.may_be_hidden(grid) {
                    break;
                }
            }
        }
        Ok(None)
    }

    fn into_board(mut self, grid: &Census, extended: bool) -> Result<Board> {
        let mut open_sides = Vec::new();
        for side in Side::ALL {
            open_sides.extend(self.line(side, 1)?.may_join(grid).then_some(side));
        }
        let [rows, columns] = self.spans.clone();
        let corner = |node: Cell| {
            let across = columns.start as f32 + node.column as f32;
            self.reader.lattice.at(across, rows.start as f32 + node.row as f32)
        };
        let lattice = Lattice::from_fn(rows.len(), columns.len(), corner)?;
        let tiles = self.sites().iter().filter_map(|site| self.tiles.remove(site)).collect();
        Ok(Board { lattice, font: self.reader.font, tiles, open_sides, extended })
    }

    fn has_a_boards_size(&self) -> bool {
        self.spans.iter().all(|span| SIDES.contains(&span.len()))
    }

    fn sites(&self) -> Vec<Site> {
        sites(self.spans.clone())
    }

    fn shift(&mut self, side: Side, outwards: i32) {
        let span = &mut self.spans[side.axis()];
        match side {
            Side::Top | Side::Left => span.start -= outwards,
            Side::Bottom | Side::Right => span.end += outwards,
        }
    }

    /// Counts the line that is `outwards` steps beyond the last one on `side`.
    fn line(&mut self, side: Side, outwards: i32) -> Result<Census> {
        let mut spans = self.spans.clone();
        let span = &mut spans[side.axis()];
        let at = match side {
            Side::Top | Side::Left => span.start - outwards,
            Side::Bottom | Side::Right => span.end - 1 + outwards,
        };
        *span = at..at + 1;
        self.census(&sites(spans))
    }

    /// Counts `sites`, reading those that are new. Unclear ones are studied only among clear ones.
    fn census(&mut self, sites: &[Site]) -> Result<Census> {
        let new: Vec<_> =
            sites.iter().copied().filter(|site| !self.tiles.contains_key(site)).collect();
        let tiles = self.reader.glance(&new, self.reader.font.alphabet())?;
        self.tiles.extend(new.iter().copied().zip(tiles));
        let census = self.count(sites);
        if new.is_empty() || !census.is_promising() {
            return Ok(census);
        }
        for (site, tile) in
            self.tiles.iter_mut().filter(|(site, _)| new.binary_search(site).is_ok())
        {
            self.reader.study(*site, tile)?;
        }
        Ok(self.count(sites))
    }

    fn count(&self, sites: &[Site]) -> Census {
        // Words crowd only the lines at the rim, and looking for them takes time.
        let is_line = sites.len() <= self.spans[0].len().max(self.spans[1].len());
        let blobs = if is_line { &self.blobs[..] } else { &[] };
        let mut census = Census::default();
        for &site in sites {
            census.count(&self.tiles[&site], &self.reader.spot(site), self.reader.font, blobs);
        }
        census
    }
}

fn sites([rows, columns]: [Range<i32>; 2]) -> Vec<Site> {
    rows.flat_map(|row| columns.clone().map(move |column| [row, column])).collect()
}
