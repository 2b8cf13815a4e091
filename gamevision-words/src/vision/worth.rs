//! Reads the values and the bonuses that are printed in the corners of a game's tiles.
//!
//! All tiles are laid out alike. So the small print that the detector finds on some says where to read
//! on every one.

use std::ops::Range;

use gamevision_core::geometry::{Point, Quad, Vector};
use gamevision_core::grid::{self, Lattice};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, Scan};
use gamevision_core::statistics::median;
use gamevision_core::{Doubt, DoubtKind};

use super::Place;
use crate::{Bonus, Cell, Puzzle, Result};

/// The board is seen straight, with so many pixels to a cell, and half a cell around it.
const PITCH: usize = 144;
/// Small print is lower than this part of a cell, and lies between these distances from its middle each way.
const SMALL: f32 = 0.2;
const ASIDE: Range<f32> = 0.15..0.62;
/// Lines of one kind lie within this part of a cell of the same spot on their tiles.
const SCATTER: f32 = 0.11;
/// Tiles have values if numbers are found on this share of them.
const NUMBERED: f32 = 0.4;
const MOST_VALUE: u32 = 99;
const BONUSES: [&str; 11] = ["", "2L", "3L", "4L", "2W", "3W", "4W", "DL", "TL", "DW", "TW"];
/// What has less weight than this may well be something else.
const LEGIBLE: f32 = 0.1;
/// An outline that lies a little off reads as nothing, so that counts only this much.
const NOTHING: f32 = 0.2;
/// A character is about this wide, in heights.
const ADVANCE: f32 = 0.8;
/// The detector takes some of a badge's rim for its text, so a line is read at these shares of its height.
const HEIGHTS: [f32; 3] = [1.0, 0.85, 0.7];

/// The puzzle with its tiles' values and bonuses if it has any, and the doubts about them.
pub(super) fn read(
    rgb: ArrayView3<'_, u8>,
    lattice: &Lattice,
    mut puzzle: Puzzle,
    sure: f32,
) -> Result<(Puzzle, Vec<Doubt<Place>>)> {
    let [across, down] = [lattice.columns() + 1, lattice.rows() + 1];
    let around = lattice.span(-0.5, -0.5, across as f32, down as f32);
    let board = grid::sample(rgb, &around, PITCH * across, PITCH * down)?;
    let (board, tiles) = (board.view(), lattice.cells().count() as f32);
    let mut prints = small_print(board, lattice)?;
    let numbered = take_commonest(&mut prints);
    if numbered.len() as f32 <= NUMBERED * tiles {
        return Ok((puzzle, Vec::new()));
    }
    let numbers = Vec::from_iter((1..=MOST_VALUE).map(|value| (value.to_string(), value)));
    let values = read_each(board, lattice, &numbered, 1.0, &numbers)?;
    if 2 * values.iter().filter(|it| it.legibility > 0.5).count() <= values.len() {
        return Ok((puzzle, Vec::new()));
    }
    let mut doubts = Vec::new();
    let mut doubt = |cell: Cell, what: String| {
        doubts.push(Doubt::new(DoubtKind::Uncertain, Place::Cell(cell), format!("{cell} {what}")));
    };
    for (cell, read) in lattice.cells().zip(&values) {
        if read.confidence < sure || read.legibility < LEGIBLE {
            doubt(cell, format!("may not have the value {}", read.meaning));
        }
    }
    puzzle = puzzle.with_values(values.iter().map(|read| read.meaning))?;
    let names = BONUSES.map(|name| (name.to_owned(), name.parse::<Bonus>().ok()));
    let bonuses = read_each(board, lattice, &take_commonest(&mut prints), 2.4, &names)?;
    // Other print may stand around a board, where badges could.
    if bonuses.iter().any(|read| read.meaning.is_some() && read.legibility > LEGIBLE) {
        for (cell, read) in lattice.cells().zip(bonuses) {
            if read.confidence < sure {
                let what = read.meaning.map(|it| format!("may not have the bonus {it}"));
                doubt(cell, what.unwrap_or("may have a bonus".to_owned()));
            }
            puzzle = puzzle.with_bonus(cell, read.meaning)?;
        }
    }
    Ok((before_bonuses(puzzle)?, doubts))
}

/// A line of small print on a tile, in cells from its middle.
#[derive(Clone, Copy)]
struct Print {
    cell: Cell,
    offset: Vector,
    width: f32,
    height: f32,
}

impl Print {
    /// Where it lies on the straight board, in cells.
    fn center(&self) -> Point {
        Point::new(self.cell.column as f32 + 1.0, self.cell.row as f32 + 1.0) + self.offset
    }
}

/// Each line of small print, once for each tile that it may belong to.
fn small_print(board: ArrayView3<'_, u8>, lattice: &Lattice) -> Result<Vec<Print>> {
    let (mut prints, pitch) = (Vec::new(), PITCH as f32);
    for line in Scan::whole(board)?.lines() {
        let [width, height] = [line.across(), line.down()].map(|side| side.norm() / pitch);
        for cell in lattice.cells().filter(|_| height < SMALL) {
            let middle = Print { cell, offset: Vector::zeros(), width, height };
            let offset = line.center() / pitch - middle.center();
            if offset.iter().all(|way| ASIDE.contains(&way.abs())) {
                prints.push(Print { offset, ..middle });
            }
        }
    }
    Ok(prints)
}

/// Takes out the lines at the spot where most tiles have one. Of equal spots, that nearest the middle.
fn take_commonest(prints: &mut Vec<Print>) -> Vec<Print> {
    let around = |spot: &Print| {
        let is_near = |it: &Print| (it.offset - spot.offset).amax() < SCATTER;
        Vec::from_iter(prints.iter().copied().filter(is_near))
    };
    let merit = |spot: &Print| around(spot).len() as f32 - spot.offset.norm();
    let best = prints.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)));
    let taken = best.map(around).unwrap_or_default();
    prints.retain(|it| taken.iter().all(|own| (own.center() - it.center()).amax() > SCATTER));
    taken
}

/// The likeliest of the texts that a tile may have in one corner.
struct Choice<T> {
    meaning: T,
    /// Its share of those texts' weights.
    confidence: f32,
    /// Its own weight: 1 if every look at it is certain.
    legibility: f32,
}

/// Which of `texts`, of some `length` characters, each tile has in the corner where `found` lies. It is read
/// where its own line was found, or else where those of the nearest tiles were.
fn read_each<T: Copy + Default>(
    board: ArrayView3<'_, u8>,
    lattice: &Lattice,
    found: &[Print],
    length: f32,
    texts: &[(String, T)],
) -> Result<Vec<Choice<T>>> {
    let height = median(found.iter().map(|it| it.height)).unwrap_or(SMALL);
    let alphabet = String::from_iter(texts.iter().map(|it| it.0.as_str()));
    let outline = |print: &Print, height: f32| {
        let center = print.center();
        let half = Vector::new(print.width.max(length * ADVANCE * height), height) / 2.0;
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        Quad::new(
            corners.map(|(x, y)| (center + Vector::new(x * half.x, y * half.y)) * PITCH as f32),
        )
    };
    let choose = |cell: Cell| {
        let distance =
            |it: &&Print| it.cell.row.abs_diff(cell.row) + it.cell.column.abs_diff(cell.column);
        let mut lines = Vec::new();
        let least = found.iter().map(|it| distance(&it)).min();
        for nearest in found.iter().filter(|it| Some(distance(it)) == least) {
            let width = if nearest.cell == cell { nearest.width } else { 0.0 };
            for share in HEIGHTS {
                let outline = outline(&Print { cell, width, ..*nearest }, share * height);
                lines.push(ocr::read_line(board, &outline, &alphabet)?);
            }
        }
        // Squared, so that a clear reading counts for more than a muddled one.
        let chance = |text| {
            lines.iter().map(|line| line.probability(text).powi(2)).sum::<f32>()
                / lines.len().max(1) as f32
        };
        let chances = Vec::from_iter(
            texts
                .iter()
                .map(|(text, _)| chance(text) * if text.is_empty() { NOTHING } else { 1.0 }),
        );
        let total = chances.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let meanings = texts.iter().map(|it| it.1).zip(chances);
        let (meaning, legibility) = meanings.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Ok(Choice { meaning, confidence: legibility / total, legibility })
    };
    lattice.cells().map(choose).collect()
}

/// Some games print a value with its letter bonus counted in. Then each such value is a multiple of its
/// bonus, and no plain tile of that letter has the same.
fn before_bonuses(puzzle: Puzzle) -> Result<Puzzle> {
    let factor =
        |cell| if let Some(Bonus::Letter(factor)) = puzzle.bonus(cell) { factor.into() } else { 1 };
    let value = |cell| puzzle.value(cell).unwrap_or_default();
    let is_counted_in = |cell| {
        let is_twin = |other| {
            factor(other) == 1
                && (puzzle.tile(other), value(other)) == (puzzle.tile(cell), value(cell))
        };
        value(cell) % factor(cell) == 0 && !puzzle.cells().any(is_twin)
    };
    if !puzzle.cells().filter(|&cell| factor(cell) > 1).all(is_counted_in) {
        return Ok(puzzle);
    }
    let values = Vec::from_iter(puzzle.cells().map(|cell| value(cell) / factor(cell)));
    puzzle.with_values(values)
}
