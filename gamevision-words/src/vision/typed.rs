//! Reads a grid that was typed in a proportional font, so that its columns don't line up.
//!
//! It is a paragraph whose lines are single words of one length.

use gamevision_core::geometry::{Point, Rect};
use gamevision_core::grid::Lattice;
use gamevision_core::ocr::{self, Classifier, Glyph, Guess, LETTERS, Line};
use gamevision_core::{Cell, pixels};

use super::alphabet::capital;
use super::board::Board;
use super::page::Page;
use super::phrases::{self, Phrase};
use super::source::Source;
use super::tile::Tile;
use crate::Result;

/// Fewer lines, or shorter ones, may be a list whose words have one length by chance.
const LEAST_SIDE: usize = 6;
/// The most from one line to the next, in their heights.
const MOST_LEADING: i32 = 4;

pub(super) fn find(source: &Source) -> Result<Vec<Board>> {
    let (page, factor) = Page::whole(source)?;
    let mut phrases = phrases::find(&page)?;
    phrases.sort_by_key(|phrase| phrase.area.y());
    let mut paragraphs: Vec<Vec<&Phrase>> = Vec::new();
    for phrase in &phrases {
        match paragraphs.iter_mut().find(|lines| follows(lines[lines.len() - 1].area, phrase.area))
        {
            Some(lines) => lines.push(phrase),
            None => paragraphs.push(vec![phrase]),
        }
    }
    paragraphs.retain(|lines| lines.len() >= LEAST_SIDE);
    paragraphs.iter().filter_map(|lines| read(lines, factor).transpose()).collect()
}

/// Whether `next` is the line below, and about as long.
fn follows(line: Rect, next: Rect) -> bool {
    let shared = line.right().min(next.right()) - line.x().max(next.x());
    (line.bottom() - line.height() as i32 / 4..line.y() + MOST_LEADING * line.height() as i32)
        .contains(&next.y())
        && 3 * shared >= 2 * line.width().max(next.width()) as i32
}

/// The paragraph as a board, if nearly all its lines have one length. The others are left unread.
fn read(phrases: &[&Phrase], factor: f32) -> Result<Option<Board>> {
    let inks: Vec<_> = phrases.iter().map(|phrase| phrase.ink.view()).collect();
    let lines = ocr::read_lines(&mut Classifier::new(), &inks, LETTERS)?;
    let length = |line: &Line| {
        let spaces = line.characters().iter().filter(|letter| letter.follows_space()).count();
        Some(line.characters().len()).filter(|&letters| spaces <= 1 || 2 * spaces > letters)
    };
    let count = |wanted: &usize| lines.iter().filter(|line| length(line) == Some(*wanted)).count();
    let columns = lines.iter().filter_map(length).max_by_key(count).unwrap_or(0);
    let (rows, sides) = (lines.len(), LEAST_SIDE..=Lattice::MAX_SIDE);
    if !sides.contains(&columns) || !sides.contains(&rows) || 7 * count(&columns) < 6 * rows {
        return Ok(None);
    }
    let mut tiles = Vec::new();
    for (line, ink) in lines.iter().zip(&inks) {
        let tile = |letter: &ocr::Character| Tile {
            glyph: Glyph::from_ink(pixels::crop(ink.view(), letter.bounds())),
            ..Tile::new(letter.guess().map(capital))
        };
        match length(line) == Some(columns) {
            true => tiles.extend(line.characters().iter().map(tile)),
            false => tiles.extend(vec![Tile::new(Guess::new([], 1.0)); columns]),
        }
    }
    // A corner is shared by the lines above and below it, so it lies between their letters' edges.
    let corner = |node: Cell| {
        let [above, below] =
            [node.row.max(1) - 1, node.row.min(rows - 1)].map(|row| phrases[row].area);
        let along =
            |area: Rect| area.x() as f32 + (area.width() as usize * node.column / columns) as f32;
        let y = match node.row {
            0 => above.y(),
            row if row == rows => below.bottom(),
            _ => above.bottom().midpoint(below.y()),
        };
        Point::new(along(above).midpoint(along(below)), y as f32) * factor
    };
    Ok(Some(Board::new(Lattice::from_fn(rows, columns, corner)?, tiles)))
}
