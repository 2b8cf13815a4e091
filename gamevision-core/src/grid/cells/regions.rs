//! Neighbouring cells that belong together, as in Queens, Parks and Star Battle.

use std::ops::RangeInclusive;

use ndarray::{ArrayView3, Axis};

use super::Partition;
use super::appearance::{self, SIDE};
use crate::geometry::Quad;
use crate::grid::Lattice;
use crate::statistics::{median, quantile};
use crate::{Cell, Result, color, warp};

/// Colours this near, in Lab, are surely the same, and colours this far surely not.
const UNCLEAR_COLORS: RangeInclusive<f32> = 2.0..=14.0;
/// Likewise for a line's width over that of a thin one.
const UNCLEAR_WIDTHS: RangeInclusive<f32> = 1.25..=1.8;
/// Where walls are wider still, a sure one has this part of their width: rounding can double a thin line.
const THINNEST_WALL: f32 = 0.7;
/// A cell's ground shows between its walls and its piece: so many samples in from its edge.
const GROUND: RangeInclusive<usize> = 3..=5;
/// How far to each side of a line is looked at, in cells.
const REACH: f32 = 0.2;
/// So many sections across a side are averaged.
const SECTIONS: usize = 16;

/// Finds the regions of a board whose cells are coloured by region. Pieces and marks in the middle of
/// a cell don't matter. A region is in one piece: two of one colour that don't touch are two.
///
/// # Errors
/// As for [`find_kinds`](super::find_kinds).
pub fn find_regions_by_color(rgb: ArrayView3<'_, u8>, lattice: &Lattice) -> Result<Partition> {
    Partition::check_size(lattice)?;
    let grounds = lattice.cells().map(|cell| ground(rgb, &lattice.quad(cell)));
    let grounds = grounds.collect::<Result<Vec<_>>>()?;
    let distance = |a: usize, b: usize| match side_between(a, b, lattice) {
        Some(_) => (0..3).map(|at| (grounds[a][at] - grounds[b][at]).powi(2)).sum::<f32>().sqrt(),
        None => f32::INFINITY,
    };
    Ok(Partition::new(lattice, &distance, UNCLEAR_COLORS))
}

/// Finds the regions of a board that are bounded by walls: lines that are thicker or stronger than the
/// others. They may be dark or light.
///
/// # Errors
/// As for [`find_kinds`](super::find_kinds).
pub fn find_regions_by_walls(rgb: ArrayView3<'_, u8>, lattice: &Lattice) -> Result<Partition> {
    Partition::check_size(lattice)?;
    let sides = lattice
        .cells()
        .flat_map(|cell| [false, true].map(|is_level| section(rgb, lattice, cell, is_level)));
    let widths = widths(&sides.collect::<Result<Vec<_>>>()?);
    let known = || widths.iter().flatten().copied();
    let (thin, thick) =
        (quantile(known(), 0.1).unwrap_or(0.0), quantile(known(), 0.95).unwrap_or(0.0));
    // Within a region there may be no line at all, and a ratio to nothing would be all noise.
    let least = 0.15 * thick + 0.002;
    let distance = |a: usize, b: usize| {
        let width = side_between(a, b, lattice).and_then(|side| widths[side]);
        width.map_or(f32::INFINITY, |width| (width + least) / (thin + least))
    };
    let surely_wall = (THINNEST_WALL * (thick + least) / (thin + least)).max(*UNCLEAR_WIDTHS.end());
    Ok(Partition::new(lattice, &distance, *UNCLEAR_WIDTHS.start()..=surely_wall))
}

/// The number of the side that two cells share. Each cell has two: its right one, and its lower one.
fn side_between(a: usize, b: usize, lattice: &Lattice) -> Option<usize> {
    let (first, step, columns) = (a.min(b), a.abs_diff(b), lattice.columns());
    let is_level = step == columns;
    (is_level || step == 1 && first % columns + 1 < columns)
        .then_some(2 * first + usize::from(is_level))
}

/// The median colour of a cell's ground, in Lab's own units.
fn ground(rgb: ArrayView3<'_, u8>, cell: &Quad) -> Result<[f32; 3]> {
    let depth = |at: Cell| at.row.min(at.column).min(SIDE - 1 - at.row.max(at.column));
    let ring = Cell::all(SIDE, SIDE)
        .zip(appearance::sample(rgb, cell)?)
        .filter(|&(at, _)| GROUND.contains(&depth(at)));
    let colors: Vec<_> = ring.map(|(_, color)| color::lab_of(color)).collect();
    let [light, a, b] =
        [0, 1, 2].map(|at| median(colors.iter().map(|color| color[at].into())).unwrap_or(0.0));
    Ok([light / 2.55, a, b])
}

/// The mean brightness across a cell's right or lower side, unless that is the board's edge.
fn section(
    rgb: ArrayView3<'_, u8>,
    lattice: &Lattice,
    cell: Cell,
    is_level: bool,
) -> Result<Option<Vec<f32>>> {
    let (is_inner, [a, b, c, d]) = if is_level {
        let [a, b, c, d] =
            lattice.quad(cell).part([0.2, 0.8], [1.0 - REACH, 1.0 + REACH]).corners();
        (cell.row + 1 < lattice.rows(), [a, d, c, b])
    } else {
        (
            cell.column + 1 < lattice.columns(),
            lattice.quad(cell).part([1.0 - REACH, 1.0 + REACH], [0.2, 0.8]).corners(),
        )
    };
    if !is_inner {
        return Ok(None);
    }
    // Two samples a pixel, so that a line's ink is the same wherever it lies.
    let half = (2.0 * REACH * lattice.pitch()).clamp(8.0, 256.0) as usize;
    let strip =
        color::gray(warp::rectify_rgb(rgb, &Quad::new([a, b, c, d]), 2 * half, SECTIONS)?.view())?;
    let columns = strip.axis_iter(Axis(1));
    Ok(Some(columns.map(|column| mean(column.into_iter().map(|&level| level.into()))).collect()))
}

/// How wide each line would be, in cells, if all its ink were as strong as the strongest line's.
fn widths(sections: &[Option<Vec<f32>>]) -> Vec<Option<f32>> {
    /// Each half of a section, with the level at its outer end.
    fn halves(section: &[f32]) -> [(&[f32], f32); 2] {
        let ((first, second), end) = (section.split_at(section.len() / 2), section.len() / 8);
        let level = |part: &[f32]| mean(part.iter().copied());
        [(first, level(&first[..end])), (second, level(&section[section.len() - end..]))]
    }
    let all = || sections.iter().flatten().flat_map(|section| halves(section));
    let sign =
        all().map(|(half, ground)| mean(half.iter().copied()) - ground).sum::<f32>().signum();
    let wall =
        all().flat_map(|(half, _)| half).fold(f32::MIN, |most, level| most.max(sign * level));
    // On a cell as dark as the walls, noise would pass for ink.
    let least =
        (median(all().map(|(_, ground)| wall - sign * ground)).unwrap_or(0.0) / 4.0).max(8.0);
    let ink = |(half, ground): (&[f32], f32)| {
        sign * (mean(half.iter().copied()) - ground) / (wall - sign * ground).max(least)
    };
    let width =
        |section: &Vec<f32>| (REACH * halves(section).map(ink).iter().sum::<f32>()).max(0.0);
    sections.iter().map(|section| section.as_ref().map(width)).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}
