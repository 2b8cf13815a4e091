//! Settles where the grid ends, by reading along its sides.
//!
//! Blobs miss a row under a highlight, and take in a row of icons or the first letters of a list.
//! So a line on the rim goes if it holds too few letters standing alone, and the line beyond joins
//! if it holds enough.

use std::collections::BTreeMap;
use std::ops::Range;

use gamevision_core::Cell;
use gamevision_core::geometry::Vector;
use gamevision_core::grid::Lattice;

use super::Board;
use crate::Result;
use crate::vision::blobs::Blob;
use crate::vision::cell::{Site, Tile, TileReader};

const SIDES: Range<usize> = 3..65;
/// How far a letter may be from its cell's centre, in cells.
const SLACK: f32 = 0.3;
/// Other letters this many cells to the side make a letter part of a word.
const WORD_SPACING: Range<f32> = 0.2..0.66;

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

/// What a row or a column holds.
#[derive(Default)]
struct Census {
    cells: usize,
    /// Letters that stand alone in the middle of their cells.
    letters: usize,
    /// Other ink that does, with a letter's size.
    marks: usize,
    blanks: usize,
}

impl Census {
    /// Whether it is a line of the grid: mostly letters or, in a shaped grid, nothing else.
    fn belongs(&self) -> bool {
        2 * self.letters > self.cells
            || self.letters >= 3 && self.letters + self.blanks == self.cells
            || 3 * self.letters >= self.cells && 5 * (self.letters + self.marks) >= 4 * self.cells
    }

    fn may_belong(&self) -> bool {
        self.letters >= 2 && 5 * (self.letters + self.marks) >= 2 * self.cells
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
        extent.read(&extent.sites())?;
        while let Some(side) = extent.first_side(0, |line| !line.belongs())? {
            extent.shift(side, -1);
            if !extent.has_a_boards_size() {
                return Ok(None);
            }
        }
        while let Some(side) = extent.first_side(1, Census::belongs)? {
            extent.shift(side, 1);
            if !extent.has_a_boards_size() {
                return Ok(None);
            }
        }
        extent.into_board().map(Some)
    }

    fn into_board(mut self) -> Result<Board> {
        let mut open_sides = Vec::new();
        for side in Side::ALL {
            open_sides.extend(self.census(side, 1)?.may_belong().then_some(side));
        }
        let [rows, columns] = self.spans.clone();
        let corner = |node: Cell| {
            let across = columns.start as f32 + node.column as f32;
            self.reader.lattice.at(across, rows.start as f32 + node.row as f32)
        };
        let lattice = Lattice::from_fn(rows.len(), columns.len(), corner)?;
        let tiles = self.sites().iter().filter_map(|site| self.tiles.remove(site)).collect();
        Ok(Board { lattice, font: self.reader.font, tiles, open_sides })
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

    fn first_side(
        &mut self,
        outwards: i32,
        test: impl Fn(&Census) -> bool,
    ) -> Result<Option<Side>> {
        for side in Side::ALL {
            if test(&self.census(side, outwards)?) {
                return Ok(Some(side));
            }
        }
        Ok(None)
    }

    /// Counts the line that is `outwards` steps beyond the last one on `side`.
    fn census(&mut self, side: Side, outwards: i32) -> Result<Census> {
        let mut spans = self.spans.clone();
        let span = &mut spans[side.axis()];
        let at = match side {
            Side::Top | Side::Left => span.start - outwards,
            Side::Bottom | Side::Right => span.end - 1 + outwards,
        };
        *span = at..at + 1;
        let line = sites(spans);
        self.read(&line)?;
        let mut census = Census { cells: line.len(), ..Census::default() };
        for site in line {
            let tile = &self.tiles[&site];
            if tile.cut.is_none() {
                census.blanks += 1;
            } else if self.stands_alone(site, tile) {
                let is_letter = tile.is_letter(self.reader.font);
                census.letters += usize::from(is_letter);
                census.marks += usize::from(!is_letter);
            }
        }
        Ok(census)
    }

    /// Reads those of `sites` that are new. They get a closer look only if a third show a letter.
    fn read(&mut self, sites: &[Site]) -> Result<()> {
        let new: Vec<_> =
            sites.iter().copied().filter(|site| !self.tiles.contains_key(site)).collect();
        let font = self.reader.font;
        let tiles = self.reader.glance(&new, font.alphabet())?;
        let promising = 4 * tiles.iter().filter(|tile| tile.is_letter(font)).count() >= tiles.len();
        for (site, mut tile) in new.into_iter().zip(tiles) {
            if promising {
                self.reader.study(site, &mut tile)?;
            }
            self.tiles.insert(site, tile);
        }
        Ok(())
    }

    /// Whether the tile's ink has a letter's size and place, and no other letter right beside it.
    fn stands_alone(&self, site: Site, tile: &Tile) -> bool {
        let Some(cut) = tile.cut.as_ref().filter(|_| tile.is_sized(self.reader.font)) else {
            return false;
        };
        let spot = self.reader.spot(site);
        let pitch = Vector::new(spot.across.norm(), spot.down.norm());
        let own = (cut.offset * spot.height).component_div(&pitch);
        let own_reach = cut.size.x * spot.height / 2.0 / pitch.x;
        let is_next_letter = |blob: &Blob| {
            let gap = (spot.steps_to(blob.center) - own).abs();
            blob.polarity == cut.polarity
                && gap.y < WORD_SPACING.start
                && gap.x > own_reach
                && WORD_SPACING.contains(&gap.x)
        };
        own.amax() <= SLACK && !self.blobs.iter().any(is_next_letter)
    }
}

fn sites([rows, columns]: [Range<i32>; 2]) -> Vec<Site> {
    rows.flat_map(|row| columns.clone().map(move |column| [row, column])).collect()
}
