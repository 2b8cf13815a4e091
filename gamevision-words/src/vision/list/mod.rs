//! Reads the list of words that is printed beside a grid.
//!
//! The page is levelled (`page`), its lines of text are found (`phrases`) and read, and each word is
//! looked for in the grid (`alignment`, `entry`). The grid is what tells a list from other text
//! (`block`), and where a listed word lies in it, the two settle each other's close calls. What it
//! may lack is looked for on the page (`gaps`) and in the grid (`unlisted`).

mod alignment;
mod block;
mod entry;
mod gaps;
mod spelling;
mod unlisted;

use std::collections::{BTreeMap, BTreeSet};

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::{Quad, Vector};
use gamevision_core::grid::Lattice;
use gamevision_core::image::{DynamicImage, RgbImage};
use gamevision_core::ocr::{self, Classifier, Guess};
use gamevision_core::{Cell, Stages, pixels};

use self::alignment::{Grid, Letters};
use self::entry::Entry;
pub(super) use self::gaps::Gap;
use self::spelling::Spelling;
use super::alphabet::{Script, capital, in_both_cases};
use super::board::Board;
use super::page::Page;
use super::phrases;
use super::source::Source;
use super::tile::Tile;
use crate::Result;

/// A smaller grid hides too little for a list: words beside it are ones already found.
const MIN_CELLS: usize = 17;
/// With less evidence a word may lie where it seems to by chance, and says nothing of those cells.
const PLACED: f32 = 3.0;
/// Letters that are fewer pixels high run together, and are looked at again, magnified.
const SMALL_PRINT: f32 = 9.0;
/// A cell that was read with this confidence isn't changed without a word.
const SURE: f32 = 0.98;

/// A printed list, which is empty if there is none.
#[derive(Debug, Default)]
pub(super) struct PrintedList {
    /// The words that aren't crossed out, each once, in the order printed.
    pub(super) words: Vec<Spelling>,
    /// Cells that the list changed although they had been read with confidence, and what as.
    pub(super) overridden: Vec<(Cell, char)>,
    pub(super) gaps: Vec<Gap>,
}

/// Reads the list beside `board`, which is one of `boards`, and revises the cells that its words lie on.
pub(super) fn read(
    source: &Source,
    board: &mut Board,
    boards: &[Lattice],
    stages: &mut Stages,
) -> Result<PrintedList> {
    if board.tiles.len() < MIN_CELLS || board.is_shaken || board.alphabet.script == Script::Other {
        return Ok(PrintedList::default());
    }
    let alphabet = board.shown_alphabet();
    let guesses = board.tiles.iter().map(|tile| &tile.guess);
    let grid = Grid::new(guesses, board.lattice.columns(), &alphabet);
    let mut page = Page::new(source, &board.lattice, boards)?;
    let mut entries = entries_on(&page, &grid, &alphabet)?;
    if block::usual_size(&entries).is_some_and(|size| size < SMALL_PRINT)
        && let Some(larger) = page.magnified()?
    {
        (entries, page) = (entries_on(&larger, &grid, &alphabet)?, larger);
    }
    let block = block::choose(&entries, page.grid).unwrap_or_default();
    stages.show("list", || stage(&page, &entries, &block.members));
    let mut seen = BTreeSet::new();
    let is_open = |entry: &&Entry| !entry.is_struck && seen.insert(entry.spelling.text.clone());
    let listed: Vec<&Entry> = block.members.iter().copied().filter(is_open).collect();
    let title = block::doubtful_title(&entries, &block, page.grid);
    let mut gaps = Vec::from_iter(title.map(|it| Gap::Title { word: it.spelling.text.clone() }));
    if listed.is_empty() {
        return Ok(PrintedList { gaps, ..PrintedList::default() });
    }
    let words = listed.iter().map(|entry| entry.spelling.clone()).collect();
    let overridden = revise(board, &grid, &listed);
    gaps.extend(gaps::find(&page, &block, &entries));
    // Found words may be crossed out past reading, or taken off the list.
    if gaps.is_empty() && listed.len() == block.members.len() {
        gaps.extend(unlisted::find(board, &entries)?);
    }
    Ok(PrintedList { words, overridden, gaps })
}

/// All the text on a page, each word with its place in the grid if it has one.
fn entries_on(page: &Page, grid: &Grid, alphabet: &str) -> Result<Vec<Entry>> {
    let phrases = phrases::find(page)?;
    let inks: Vec<_> = phrases.iter().map(|phrase| phrase.ink.view()).collect();
    let lines = ocr::read_lines(&mut Classifier::new(), &inks, &in_both_cases(alphabet))?;
    let split = |(phrase, line)| entry::split(phrase, line, grid);
    Ok(phrases.iter().zip(&lines).flat_map(split).collect())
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
        let Tile { guess, blank, .. } = &mut board.tiles[index];
        *blank = 0.0;
        let before =
            std::mem::replace(guess, Guess::new(grid.capitals.iter().copied().zip(odds), 0.0));
        let seen = capital(before.best()?);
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
