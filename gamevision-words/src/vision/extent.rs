//! Decides where the grid ends, by reading along its sides.
//!
//! Blobs miss a row under a highlight, and take in a row of icons or the first letters of a list. So
//! a line on the rim goes, and one beyond it joins, by how likely its cells are to be the grid's.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use super::board::Side;
use super::classify::GAME_CELLS;
use super::tile::Tile;
use super::window::Site;
use crate::Result;

/// The numbers of rows and of columns that a board may have.
const SIDES: Range<usize> = 3..65;
/// The most lines in a row that a banner or a stain may hide.
const MOST_HIDDEN: i32 = 2;
/// A line belongs if its cells do this well, against the grid's own.
const BELONGS: f32 = 0.55;
/// A line that is left out is a doubt if this share of it is letters, or their remnants.
const TRACE: f32 = 1.0 / 3.0;
/// Nothing is looked for past a line with more than this share of blank cells.
const BARE: f32 = 0.9;

/// Rows and columns.
type Spans = [Range<i32>; 2];

/// The cells of a grid.
pub(super) struct Extent {
    pub(super) spans: Spans,
    pub(super) tiles: Vec<Tile>,
    pub(super) open_sides: Vec<Side>,
}

/// Every cell that has been read.
struct Cells<'a> {
    read: &'a dyn Fn(Site) -> Result<Tile>,
    tiles: HashMap<Site, Tile>,
    /// Whether the grid's own letters stand as close as those of words.
    is_crowded: bool,
}

/// What some cells hold, as parts of their number.
#[derive(Default)]
struct Shares {
    /// Letters that stand as the grid's do.
    members: f32,
    remnants: f32,
    blank: f32,
    covered: f32,
    crowded: f32,
}

/// The grid on and around so many rows and columns, if enough of it is left.
pub(super) fn decide(
    size: [usize; 2],
    read: &dyn Fn(Site) -> Result<Tile>,
) -> Result<Option<Extent>> {
    let fits = |spans: &Spans| spans.iter().all(|span| SIDES.contains(&span.len()));
    let mut spans = size.map(|side| 0..side as i32);
    if !fits(&spans) {
        return Ok(None);
    }
    let mut cells = Cells { read, tiles: HashMap::new(), is_crowded: false };
    cells.is_crowded = cells.shares(spans.clone())?.crowded > 0.5;
    let grid = cells.shares(spans.clone())?;
    let [left, right] = [Side::Left, Side::Right].map(|side| cells.shares(side.rim(spans.clone())));
    let has_gaps = size[0] * size[1] <= GAME_CELLS && grid.blank > 0.0
        || left?.blank > 0.0 && right?.blank > 0.0;
    // Where the grid has gaps, a line is judged by the cells that hold something.
    let worth = |line: &Shares| {
        let inked = if has_gaps { 1.0 - line.blank } else { 1.0 };
        line.members / inked.max(f32::EPSILON) / (grid.members / (1.0 - grid.blank)).max(0.5)
    };

    loop {
        let mut worst = (BELONGS, None);
        for side in Side::ALL {
            let own = worth(&cells.shares(side.rim(spans.clone()))?);
            worst = if own < worst.0 { (own, Some(side)) } else { worst };
        }
        let Some(side) = worst.1 else { break };
        spans = side.moved(spans, -1);
        if !fits(&spans) {
            return Ok(None);
        }
    }
    let (mut open_sides, mut sides) = (Vec::new(), Side::ALL.to_vec());
    while let Some(side) = sides.pop() {
        for step in 1..=MOST_HIDDEN + 1 {
            let grown = side.moved(spans.clone(), step);
            let line = cells.shares(side.rim(grown.clone()))?;
            if worth(&line) >= BELONGS && (step == 1 || line.blank == 0.0) && fits(&grown) {
                (spans, open_sides, sides) = (grown, Vec::new(), Side::ALL.to_vec());
                break;
            }
            let is_traced = line.members + line.remnants >= TRACE;
            open_sides.extend((step == 1 && is_traced).then_some(side));
            if line.blank > BARE {
                break;
            }
        }
    }
    // A line inside the grid that is unlike it lies under something, whose own print is no part of it.
    let mut hidden = Vec::new();
    for (axis, index) in (0..2).flat_map(|axis| spans[axis].clone().map(move |index| (axis, index)))
    {
        let mut line = spans.clone();
        line[axis] = index..index + 1;
        if worth(&cells.shares(line.clone())?) < BELONGS / 2.0 {
            hidden.extend(sites(line));
        }
    }
    cells
        .tiles
        .iter_mut()
        .filter(|(site, tile)| hidden.contains(site) && !tile.is_under_a_banner())
        .for_each(|(_, tile)| tile.hide());
    let tiles = sites(spans.clone()).filter_map(|site| cells.tiles.remove(&site)).collect();
    Ok(Some(Extent { spans, tiles, open_sides }))
}

impl Cells<'_> {
    fn shares(&mut self, spans: Spans) -> Result<Shares> {
        let (mut shares, each) =
            (Shares::default(), 1.0 / (spans[0].len() * spans[1].len()) as f32);
        for site in sites(spans) {
            let tile = match self.tiles.entry(site) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert((self.read)(site)?),
            };
            shares.members += each * tile.belonging(self.is_crowded);
            shares.remnants += each * tile.remnant;
            shares.blank += each * f32::from(tile.is_blank());
            shares.covered += each * tile.covered;
            shares.crowded += each * tile.lettered() * tile.crowding;
        }
        Ok(shares)
    }
}

fn sites([rows, columns]: Spans) -> impl Iterator<Item = Site> {
    rows.flat_map(move |row| columns.clone().map(move |column| [row, column]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The extent on a page of [`Tile::fake`]s, when the blobs gave a grid of `size` at its top left.
    fn extent(page: &[&str], size: [usize; 2]) -> Option<(Spans, Vec<Side>)> {
        let symbol = |[row, column]: Site| page.get(row as usize)?.chars().nth(column as usize);
        let extent = decide(size, &|site| Ok(Tile::fake(symbol(site).unwrap_or('.')))).unwrap()?;
        assert_eq!(extent.tiles.len(), extent.spans[0].len() * extent.spans[1].len());
        Some((extent.spans, extent.open_sides))
    }

    #[test]
    fn icons_and_the_first_letters_of_a_list_go() {
        let page = ["ABCDh", "EFGHw", "IJKLf", "?????"];
        assert_eq!(extent(&page, [4, 5]), Some(([0..3, 0..4], vec![])));
    }

    #[test]
    fn lines_that_the_blobs_missed_join_even_past_a_cover() {
        let page = ["ABCD", "EFGH", "IJKL", "####", "MNOP"];
        assert_eq!(extent(&page, [3, 3]), Some(([0..5, 0..4], vec![])));
    }

    #[test]
    fn a_line_that_half_belongs_is_a_doubt() {
        let page = ["ABCDE", "FGHIJ", "KLMNO", "P?Q??"];
        assert_eq!(extent(&page, [3, 5]), Some(([0..3, 0..5], vec![Side::Bottom])));
    }

    #[test]
    fn a_line_of_half_letters_is_a_doubt() {
        assert_eq!(
            extent(&["ABC^", "DEF^", "GHI."], [3, 4]),
            Some(([0..3, 0..3], vec![Side::Right]))
        );
    }

    #[test]
    fn the_print_on_a_strip_across_the_grid_is_none_of_its_letters() {
        let page = ["ABCD", "EFGH", "IJKL", "save", "MNOP"];
        let tile = |[row, column]: Site| page.get(row as usize)?.chars().nth(column as usize);
        let extent = decide([3, 4], &|site| Ok(Tile::fake(tile(site).unwrap_or('.')))).unwrap();
        let text: String = extent.unwrap().tiles.iter().map(Tile::text).collect();
        assert_eq!(text, "ABCDEFGHIJKL....MNOP");
    }

    #[test]
    fn too_little_is_no_grid() {
        assert_eq!(extent(&["ABC", "DEF", "???"], [3, 3]), None);
    }
}
