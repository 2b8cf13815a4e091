//! Reads the list of words that is printed beside a grid.
//!
//! The page is levelled (`page`), its lines of text are found (`phrases`) and read, and each word is
//! looked for in the grid (`alignment`, `entry`). The grid is what tells a list from other text
//! (`block`), and where a listed word lies in it, the two settle each other's close calls.

mod alignment;
mod block;
mod entry;
mod page;
mod phrases;
mod spelling;

use std::collections::{BTreeMap, BTreeSet};

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::{Quad, Vector};

use gamevision_core::image::{DynamicImage, RgbImage};
use gamevision_core::ocr::{self, Classifier, Guess, LETTERS};
use gamevision_core::{Cell, Stages, pixels};

use self::alignment::{Grid, Letters};
use self::entry::Entry;
use self::page::Page;
use self::spelling::Spelling;
use super::board::Board;
use super::source::Source;
use crate::Result;

/// A smaller grid hides too little for a list: words beside it are ones already found.
const MIN_CELLS: usize = 17;
/// With less evidence a word may lie where it seems to by chance, and says nothing of those cells.
const PLACED: f32 = 3.0;

/// A cell that was read with this confidence isn't changed without a word.
const SURE: f32 = 0.98;

/// A printed list, which is empty if there is none.
#[derive(Debug, Default)]
pub(super) struct PrintedList {
    /// The words that aren't crossed out, each once, in the order printed.
    pub(super) words: Vec<Spelling>,
    /// Cells that the list changed although they had been read with confidence, and what as.
    pub(super) overridden: Vec<(Cell, char)>,
}

/// Reads the list beside `board`, and revises the cells that its words lie on.
pub(super) fn read(source: &Source, board: &mut Board, stages: &mut Stages) -> Result<PrintedList> {
    if board.tiles.len() < MIN_CELLS {
        return Ok(PrintedList::default());
    }
    let page = Page::new(source, &board.lattice)?;
    let phrases = phrases::find(&page)?;
    let inks: Vec<_> = phrases.iter().map(|phrase| phrase.ink.view()).collect();
    let lines = ocr::read_lines(&mut Classifier::new(), &inks, LETTERS)?;
    let grid = Grid::new(board.tiles.iter().map(|tile| &tile.guess), board.lattice.columns());
    let entries: Vec<Entry> = phrases
        .iter()
        .zip(&lines)
        .flat_map(|(phrase, line)| entry::split(phrase, line, &grid))
        .collect();
    let mut listed = block::choose(&entries).unwrap_or_default();
    stages.show("list", || stage(&page, &entries, &listed));
    let mut seen = BTreeSet::new();
    listed.retain(|entry| seen.insert(&entry.spelling.text));
    let words = listed.iter().map(|entry| entry.spelling.clone()).collect();
    Ok(PrintedList { words, overridden: revise(board, &grid, &listed) })
}

/// Weighs each cell's letters by the listed words that lie on it. Gives the sure ones that changed.
fn revise(board: &mut Board, grid: &Grid, listed: &[&Entry]) -> Vec<(Cell, char)> {
    let mut revised: BTreeMap<usize, Letters> = BTreeMap::new();
    for (cell, printed) in
        listed.iter().filter(|entry| entry.evidence >= PLACED).flat_map(|entry| &entry.cells)
    {
        let odds = revised.entry(*cell).or_insert(grid.cells[*cell]);
        odds.iter_mut().zip(printed).for_each(|(odds, printed)| *odds *= printed);
    }
    let columns = board.lattice.columns();
    let overridden = revised.into_iter().filter_map(|(index, odds)| {
        let guess = &mut board.tiles[index].guess;
        let before = std::mem::replace(guess, Guess::new(('A'..='Z').zip(odds), 0.0));
        let seen = before.best()?.to_ascii_uppercase();
        let cell = Cell::new(index / columns, index % columns);
        (before.confidence() >= SURE && guess.best() != Some(seen)).then_some((cell, seen))
    });
    overridden.collect()
}

/// The page with each entry's text and evidence, those of the list in a colour of their own.
fn stage(page: &Page, entries: &[Entry], chosen: &[&Entry]) -> RgbImage {
    let mut picture = DynamicImage::from(pixels::into_gray_image(page.gray.clone())).into_rgb8();
    let mut canvas = Canvas::new(&mut picture);
    for entry in entries {
        let color =
            Color::distinct(usize::from(chosen.iter().any(|other| std::ptr::eq(*other, entry))));
        canvas.outline(&Quad::from(entry.bounds.grown(1)).corners(), 1.0, color);
        let above =
            entry.bounds.center() - Vector::new(0.0, entry.bounds.height() as f32 / 2.0 + 4.0);
        canvas.text(&format!("{} {:.0}", entry.spelling.text, entry.evidence), above, 7.0, color);
    }
    picture
}
