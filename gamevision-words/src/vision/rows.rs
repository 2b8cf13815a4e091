//! Reads a grid that was typed in a proportional font, so that its columns don't line up. It is a
//! paragraph whose lines have equally many letters, and no words.

use gamevision_core::geometry::{Point, Quad, Vector};
use gamevision_core::grid::{self, Lattice};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, Glyph, Guess, LETTERS, LOWERCASE, Line, UPPERCASE};
use gamevision_core::statistics::sort_by_number;

use super::alphabet::Alphabet;
use super::board::Board;
use super::print::{self, Spot};
use super::tile::Tile;
use crate::puzzle::usual_width;
use crate::{Cell, Result};

/// Fewer lines, or shorter ones, may be a list whose words have one length by chance.
const LEAST_SIDE: usize = 6;
/// A line whose length differs by more from the others' is a title or an entry, and no misread row.
const MOST_MISCOUNT: usize = 2;
const GLYPH_SIDE: usize = 32;

pub(super) fn find(rgb: ArrayView3<'_, u8>, mut lines: Vec<Quad>) -> Result<Vec<Board>> {
    let down: Vector = lines.iter().map(|line| line.down() * line.across().norm()).sum();
    sort_by_number(&mut lines, |line| line.center().coords.dot(&down));
    let mut boards = Vec::new();
    let paragraphs = print::columns(lines, |&spot| spot);
    for spots in paragraphs.iter().filter(|spots| spots.len() >= LEAST_SIDE) {
        let lines_in = |alphabet| -> Result<Vec<Line>> {
            spots.iter().filter_map(|&spot| print::read(rgb, spot, alphabet).transpose()).collect()
        };
        let Some(lines) = rows(lines_in(LETTERS)?) else { continue };
        // A grid is all in one case, which tells an I from an l.
        let text: String = lines.iter().map(Line::text).collect();
        let is_small =
            text.matches(char::is_lowercase).count() > text.matches(char::is_uppercase).count();
        if let Some(lines) = rows(lines_in(if is_small { LOWERCASE } else { UPPERCASE })?) {
            boards.push(board(rgb, &lines, Alphabet::latin(is_small))?);
        }
    }
    Ok(boards)
}

/// The lines of a paragraph that are a grid's, if nearly all of those have one length.
fn rows(mut lines: Vec<Line>) -> Option<Vec<Line>> {
    let columns = usual_length(&lines);
    let is_near = |line: &Line| length(line).abs_diff(columns) <= MOST_MISCOUNT;
    lines.truncate(lines.iter().rposition(is_near)? + 1);
    lines.drain(..lines.iter().position(is_near)?);
    // Its letters stand all together or all apart, where those of prose make words.
    let is_row = |line: &&Line| {
        length(line) == columns && (line.words().len() <= 2 || 2 * line.words().len() > columns)
    };
    let is_sized =
        [lines.len(), columns].iter().all(|side| (LEAST_SIDE..=Lattice::MAX_SIDE).contains(side));
    (is_sized && 7 * lines.iter().filter(is_row).count() >= 6 * lines.len()).then_some(lines)
}

/// A row that was read with another length is left unread.
fn board(rgb: ArrayView3<'_, u8>, lines: &[Line], alphabet: Alphabet) -> Result<Board> {
    let (rows, columns) = (lines.len(), usual_length(lines));
    let mut tiles = Vec::new();
    for line in lines {
        let outlines = line.characters().into_iter().chain(std::iter::repeat(line.outline()));
        for (guess, outline) in spell(line, columns).into_iter().zip(outlines) {
            tiles.push(Tile { glyph: glyph(rgb, &outline)?, ..Tile::new(guess) });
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
    Ok(Board::new(Lattice::from_fn(rows, columns, corner)?, alphabet, tiles))
}

/// A guess for each letter of a line that has `count` of them.
fn spell(line: &Line, count: usize) -> Vec<Guess> {
    let readings = line.alternatives().iter().map(|(text, chance)| (letters(text), *chance));
    let fitting: Vec<_> = readings.filter(|(letters, _)| letters.len() == count).collect();
    let rest = 1.0 - fitting.iter().map(|(_, chance)| chance).sum::<f32>();
    let guess =
        |at| Guess::new(fitting.iter().map(|(letters, chance)| (letters[at], *chance)), rest);
    (0..count).map(guess).collect()
}

/// The ink of a character, with what lies above and below its line's capitals.
fn glyph(rgb: ArrayView3<'_, u8>, outline: &Quad) -> Result<Glyph> {
    let around = outline.part([0.0, 1.0], [-0.3, 1.3]);
    let width = GLYPH_SIDE as f32 * around.across().norm() / around.height();
    let crop = grid::sample(rgb, &around, (width as usize).clamp(1, 2 * GLYPH_SIDE), GLYPH_SIDE)?;
    Ok(Glyph::from_ink(ocr::ink_from_rgb(crop.view())?.view()))
}

fn usual_length(lines: &[Line]) -> usize {
    usual_width(&lines.iter().map(length).collect::<Vec<_>>())
}

fn length(line: &Line) -> usize {
    letters(&line.text()).len()
}

fn letters(text: &str) -> Vec<char> {
    text.chars()
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_uppercase())
        .collect()
}
