//! A fifth game, on `gamevision-core` alone: reads a board of Queens, and solves it.
//!
//! `cargo run --release --example queens -- samples/queens.png`
//!
//! Each row, column and region takes one queen, and no two queens touch.

use std::error::Error;

use gamevision_core::grid::{self, Partition};
use gamevision_core::ndarray::{ArrayView2, ArrayView3};
use gamevision_core::{color, pixels};

/// A larger board could keep this plain search busy for hours.
const MAX_SIDE: usize = 14;

fn main() -> Result<(), Box<dyn Error>> {
    let picture = gamevision_core::open(std::env::args_os().nth(1).ok_or("name a picture")?)?;
    let regions = read(pixels::rgb_view(&picture))?;
    let queens = solve(regions.labels(), Vec::new()).ok_or("the board has no solution")?;
    for (row, queen) in regions.labels().outer_iter().zip(queens) {
        let sign =
            |column| if column == queen { '♛' } else { char::from(b'a' + row[column] as u8) };
        println!(
            "{}",
            String::from_iter((0..row.len()).flat_map(|column| [sign(column), ' '])).trim()
        );
    }
    if regions.confidences().iter().any(|&confidence| confidence < 0.8) {
        return Err("some regions are unclear: check them".into());
    }
    Ok(())
}

/// The first square grid that has as many regions as rows, by colour or else by walls.
pub(crate) fn read(rgb: ArrayView3<u8>) -> Result<Partition, Box<dyn Error>> {
    for found in grid::find_ruled(color::gray(rgb)?.view()) {
        let (lattice, side) = (found.lattice(), found.lattice().rows());
        if lattice.columns() == side && side <= MAX_SIDE && !found.is_cut_off() {
            for find in [grid::find_regions_by_color, grid::find_regions_by_walls] {
                let regions = find(rgb, lattice)?;
                if regions.count() == side {
                    return Ok(regions);
                }
            }
        }
    }
    Err(format!("no board of Queens of up to {MAX_SIDE} rows was found").into())
}

/// The column of each row's queen, going on from those that are `placed`.
pub(crate) fn solve(regions: ArrayView2<usize>, placed: Vec<usize>) -> Option<Vec<usize>> {
    let row = placed.len();
    if row == regions.nrows() {
        return Some(placed);
    }
    let is_free = |&column: &usize| {
        placed.iter().enumerate().all(|(above, &other)| {
            let touches = above + 1 == row && other.abs_diff(column) == 1;
            other != column && !touches && regions[(above, other)] != regions[(row, column)]
        })
    };
    (0..regions.ncols())
        .filter(is_free)
        .find_map(|column| solve(regions, [&placed[..], &[column]].concat()))
}
