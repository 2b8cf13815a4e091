//! Tents and Trees the textbook way, on core's primitives alone: Canny's edges, Hough's lines,
//! cells by their colour and clues by templates.
//!
//! `cargo run --release --example textbook_tents -- samples/tents.png`
//!
//! It knows one look: an upright board, green trees, light clues above and to the left.

mod textbook_glyphs;

use std::f32::consts::FRAC_PI_2;

use anyhow::{Context, Result, ensure};
use gamevision_core::contours::{self, Retrieval};
use gamevision_core::edges::{self, Norm};
use gamevision_core::geometry::Rect;
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::{Array2, ArrayView2, ArrayView3};
use gamevision_core::threshold::{self, Polarity};
use gamevision_core::{Cell, color, hough, mask, pixels, statistics};
use gamevision_tents::{Puzzle, Tile};
use textbook_glyphs::Alphabet;

/// Lines nearer than this many pixels are the two sides of one gap between cells.
const SAME_LINE: f32 = 12.0;
/// The least and the most hue, saturation and value of a tree.
const GREEN: [[u8; 3]; 2] = [[35, 60, 50], [90, 255, 255]];

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("usage: textbook_tents PICTURE")?;
    let puzzle = read(pixels::rgb_view(&gamevision_core::open(path)?))?;
    print!("{puzzle}");
    for cell in puzzle.solve().solution().context("the board has no solution")?.tents() {
        println!("tent at {cell}");
    }
    Ok(())
}

pub(crate) fn read(rgb: ArrayView3<'_, u8>) -> Result<Puzzle> {
    let gray = color::gray(rgb)?;
    let (board, edges) = find_board(gray.view())?;
    let edges = pixels::crop(edges.view(), board);
    let xs = find_lines(edges, 0.0, board.x(), board.height())?;
    let ys = find_lines(edges, FRAC_PI_2, board.y(), board.width())?;
    // The clues are a row and a column of cells of their own, before the board's.
    let cell = |row: usize, column: usize| {
        Rect::from_edges(xs[column], ys[row], xs[column + 1], ys[row + 1]).grown(-5)
    };

    let digits = Alphabet::new('0'..='9')?;
    let clue = |area: Rect| -> Result<Option<usize>> {
        let (ink, _) = threshold::otsu(pixels::crop(gray.view(), area), Polarity::Bright);
        Ok(digits.read(ink.view())?.and_then(|digit| digit.to_string().parse().ok()))
    };
    let rows = (1..ys.len() - 1).map(|row| clue(cell(row, 0))).collect::<Result<_>>()?;
    let columns = (1..xs.len() - 1).map(|column| clue(cell(0, column))).collect::<Result<_>>()?;

    let green = color::in_range(color::hsv(rgb)?.view(), GREEN[0], GREEN[1])?;
    let tile = |Cell { row, column }| {
        let patch = pixels::crop(green.view(), cell(row + 1, column + 1));
        if mask::count(patch) > patch.len() / 4 { Tile::Tree } else { Tile::Empty }
    };
    Ok(Puzzle::new(rows, columns, tile)?)
}

/// The board's bounds, and the picture's edges.
fn find_board(gray: ArrayView2<'_, u8>) -> Result<(Rect, Array2<u8>)> {
    let edges = edges::canny(gray, 30.0, 90.0, Norm::L1)?;
    // Dilating joins the cells' outlines into one net, and eroding thins it again.
    let joined = morphology::dilate(edges.view(), &Element::rectangle(7, 7)?);
    let edges = morphology::erode(joined.view(), &Element::rectangle(5, 5)?);
    let outlines = contours::find(edges.view(), Retrieval::External)?;
    let bounds = outlines.iter().map(|outline| contours::bounding_rect(outline.points()));
    Ok((bounds.max_by_key(|bounds| bounds.area()).context("the picture is blank")?, edges))
}

/// Where the lines at one angle cross the picture, and before them one more, for the clues.
fn find_lines(edges: ArrayView2<'_, u8>, angle: f32, start: i32, length: u32) -> Result<Vec<i32>> {
    let options = hough::Options::new(length * 3 / 5).with_angles(angle..=angle);
    let mut found: Vec<_> =
        hough::lines(edges, &options)?.iter().map(|line| line.distance()).collect();
    found.sort_by(f32::total_cmp);

    // Merge the lines that lie close together.
    let groups = found.chunk_by(|line, next| next - line < SAME_LINE);
    let merged: Vec<_> =
        groups.map(|group| group.iter().sum::<f32>() / group.len() as f32).collect();
    ensure!(merged.len() >= 3, "the picture shows no grid");

    // Fill in those that were missed: most gaps are one cell wide, and all cells are alike.
    let gaps = merged.windows(2).map(|pair| pair[1] - pair[0]);
    let usual_gap = statistics::median(gaps).context("there are no gaps")?;
    let span = merged[merged.len() - 1] - merged[0];
    let cells = (span / usual_gap).round();
    let line = |index: i32| start + (merged[0] + index as f32 * span / cells).round() as i32;
    Ok((-1..=cells as i32).map(line).collect())
}
