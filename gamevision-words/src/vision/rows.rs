//! Reads a grid that was typed in a proportional font, so that its columns don't line up. It is a
//! paragraph whose lines have equally many letters, and no words.

use gamevision_core::geometry::{Point, Quad, Rect};
use gamevision_core::grid::{self, Lattice};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, Glyph, Guess, LETTERS, Line};

use super::alphabet::Alphabet;
use super::board::Board;
use super::print::{self, Spot};
use super::tile::Tile;
use crate::puzzle::usual_width;
use crate::{Cell, Puzzle, Result};

/// Fewer lines, or shorter ones, may be a list whose words have one length by chance.
const LEAST_SIDE: usize = 6;
/// A line whose length differs by more from the others' is a title or an entry, and no misread row.
const MOST_MISCOUNT: usize = 2;
const GLYPH_SIDE: usize = 32;

pub(super) fn find(rgb: ArrayView3<'_, u8>, outlines: &[Quad]) -> Result<Vec<Board>> {
    let paragraphs = print::columns(outlines, |&&outline| Spot(outline));
    let outlines: Vec<Quad> = paragraphs
        .into_iter()
        .filter(|lines| lines.len() >= LEAST_SIDE)
        .flatten()
        .copied()
        .collect();
    let lines = print::read(rgb, &outlines, &Rect::new(0, 0, 1, 1).into(), LETTERS)?;
    let paragraphs = print::columns(&lines, |line| Spot(line.outline()));
    paragraphs.iter().filter_map(|lines| read(rgb, lines).transpose()).collect()
}

/// The paragraph as a board, if nearly all its lines have one length. The others are left unread.
fn read(rgb: ArrayView3<'_, u8>, lines: &[&Line]) -> Result<Option<Board>> {
    let length = |line: &Line| letters(&line.text()).len();
    let columns = usual_width(&lines.iter().map(|line| length(line)).collect::<Vec<_>>());
    let is_near = |line: &&Line| length(line).abs_diff(columns) <= MOST_MISCOUNT;
    let lines = &lines[lines.iter().position(is_near).unwrap_or(0)
        ..=lines.iter().rposition(is_near).unwrap_or(0)];
    // Its letters stand all together or all apart, where those of prose make words.
    let is_row = |line: &Line| {
        length(line) == columns && (line.words().len() <= 2 || 2 * line.words().len() > columns)
    };
    let (rows, sides) = (lines.len(), LEAST_SIDE..=Puzzle::MAX_SIDE);
    if !sides.contains(&columns)
        || !sides.contains(&rows)
        || 7 * lines.iter().filter(|line| is_row(line)).count() < 6 * rows
    {
        return Ok(None);
    }
    let (mut tiles, mut glyphs) = (Vec::new(), Vec::new());
    for line in lines {
        let readings: Vec<_> = line
            .alternatives()
            .iter()
            .map(|(text, chance)| (letters(text), *chance))
            .filter(|reading| reading.0.len() == columns)
            .collect();
        let rest = 1.0 - readings.iter().map(|reading| reading.1).sum::<f32>();
        tiles.extend((0..columns).map(|at| {
            Tile::Letter(Guess::new(
                readings.iter().map(|(letters, chance)| (letters[at], *chance)),
                rest,
            ))
        }));
        let outlines = line.characters().into_iter().chain(std::iter::repeat(line.outline()));
        for outline in outlines.take(columns) {
            let around = Quad::new(
                [(0.0, -0.3), (1.0, -0.3), (1.0, 1.3), (0.0, 1.3)].map(|(x, y)| outline.at(x, y)),
            );
            let width = GLYPH_SIDE as f32 * around.area() / Spot(around).height().powi(2);
            let crop =
                grid::sample(rgb, &around, (width as usize).clamp(1, 2 * GLYPH_SIDE), GLYPH_SIDE)?;
            glyphs.push(Glyph::from_ink(ocr::ink_from_rgb(crop.view())?.view()));
        }
    }
    // A corner is shared by the lines above and below it, so it lies between their letters.
    let corner = |node: Cell| {
        let on = |row: usize, down: f32| {
            lines[row].outline().at(node.column as f32 / columns as f32, down).coords
        };
        let (above, below) = (
            node.row.checked_sub(1).map(|row| on(row, 1.0)),
            (node.row < rows).then(|| on(node.row, 0.0)),
        );
        Point::from(above.or(below).unwrap_or_default() + below.or(above).unwrap_or_default()) / 2.0
    };
    let (lattice, height) =
        (Lattice::from_fn(rows, columns, corner)?, Spot(lines[0].outline()).height());
    Ok(Some(Board {
        lattice,
        height,
        alphabet: Alphabet::LATIN,
        is_shaken: false,
        tiles,
        glyphs,
        open_sides: Vec::new(),
    }))
}

fn letters(text: &str) -> Vec<char> {
    text.chars()
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_uppercase())
        .collect()
}
