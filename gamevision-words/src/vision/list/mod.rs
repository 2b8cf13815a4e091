//! Reads the list of words that is printed beside a grid.
//!
//! The page is seen straight on (`page`). Each word near the grid is looked for in it (`runs`, `entry`), since the grid is what tells a list from
//! other text (`layout`). Where a listed word lies, the two settle each other's close calls. What the
//! list may lack is looked for on the page (`slots`) and in the grid (`unlisted`).

mod entry;
mod gap;
mod layout;
mod page;
mod runs;
mod slots;
mod unlisted;

use std::collections::BTreeSet;

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::Quad;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{Guess, Line, Scan};
use gamevision_core::statistics::sort_by_number;
use gamevision_core::{Cell, Stages};

use self::entry::Entry;
pub(super) use self::gap::Gap;
use self::layout::{Layout, Row};
use self::runs::Grid;
use self::slots::Slots;
use super::alphabet::in_both_cases;
use super::board::Board;
use super::print::{self, Spot};
use crate::Result;

/// A smaller grid hides too little for a list: words beside it are ones already found.
const MIN_CELLS: usize = 17;
/// What may stand among a list's words. A 0 there is more likely an O.
const SIGNS: &str = "123456789!\"#$%&'()*+,-./:;<=>?@[]_";
/// A second look at a line takes this part of its height for the whole.
const CLOSE_UP: f32 = 0.8;
/// No more lines are looked for on a page that has so many.
const MOST_ROWS: usize = 500;
/// A cell that was read with this confidence isn't changed without a word.
const SURE: f32 = 0.98;

/// A printed list, which is empty if there is none.
#[derive(Debug, Default)]
pub(super) struct PrintedList {
    /// The entries that aren't crossed out, each once, in the order printed.
    pub(super) words: Vec<Entry>,
    /// Cells that the list changed although they had been read with confidence, and what as.
    pub(super) overridden: Vec<(Cell, char)>,
    pub(super) gaps: Vec<Gap>,
}

/// Reads the list beside `board`, and revises the cells that its words lie on. `boards` has the outline of
/// each in the picture.
pub(super) fn read(
    rgb: ArrayView3<u8>,
    scan: &mut Scan,
    board: &mut Board,
    boards: &[Quad],
    stages: &mut Stages,
) -> Result<PrintedList> {
    if board.tiles.len() < MIN_CELLS || board.is_shaken || board.is_foreign() {
        return Ok(PrintedList::default());
    }
    let outline = board.lattice.outline();
    let Some((straight, map)) = page::straightened(rgb, &outline)? else {
        return read_beside(rgb, scan, board, outline, boards, stages);
    };
    let mapped = |quad: &Quad| map.apply_to_quad(quad);
    let (mut scan, boards) =
        (Scan::new(straight.view())?, Vec::from_iter(boards.iter().map(mapped)));
    read_beside(straight.view(), &mut scan, board, mapped(&outline), &boards, stages)
}

/// Like [`read`], in a picture that is straight, and has the board at `page`.
fn read_beside(
    rgb: ArrayView3<u8>,
    scan: &mut Scan,
    board: &mut Board,
    page: Quad,
    boards: &[Quad],
    stages: &mut Stages,
) -> Result<PrintedList> {
    let grid = Grid::new(board);
    // A grid that shows one accent may have others, which its list tells apart.
    let has_accents = board.shown_alphabet() != board.alphabet.narrowed(|_| false);
    let alphabet = in_both_cases(&board.alphabet.narrowed(|_| has_accents)) + SIGNS;
    let lines = print::around(rgb, scan, &page, board.lattice.pitch(), boards, &alphabet)?;
    let mut rows =
        lines.iter().map(|line| row(rgb, line, &alphabet, &grid)).collect::<Result<Vec<_>>>()?;
    let others: Vec<_> = boards.iter().filter(|other| **other != page).collect();
    let slots = Slots { rgb, page, alphabet: &alphabet, grid: &grid };
    let unread = loop {
        sort_by_number(&mut rows, |row| row.spot.center().coords.dot(&page.down()));
        let (found, unread) = slots.read(&Layout::new(&rows, &page, &others), &rows)?;
        if found.is_empty() || rows.len() > MOST_ROWS {
            break unread;
        }
        rows.extend(found);
    };
    let layout = Layout::new(&rows, &page, &others);
    stages.show_over("list", rgb, |canvas| stage(canvas, &rows, &layout));

    let entries = layout.entries(&page);
    let open = || entries.iter().copied().filter(|entry| !entry.is_struck);
    let mut gaps = layout.gaps.clone();
    gaps.extend(
        open().filter(|entry| entry.is_cut).map(|entry| Gap::Cut { at: entry.text.clone() }),
    );
    gaps.extend(unread);
    let overridden = open().flat_map(|entry| &entry.cells);
    let overridden = overridden.filter_map(|(cell, said)| revise(board, *cell, said)).collect();
    // Found words may be crossed out past reading, or taken off the list.
    if gaps.is_empty() && !entries.is_empty() && open().count() == entries.len() {
        let all: Vec<_> = rows.iter().flat_map(|row| &row.entries).collect();
        gaps.extend(unlisted::find(board, &all)?);
    }
    let mut seen = BTreeSet::new();
    let words = open().filter(|entry| seen.insert(&entry.text)).cloned().collect();
    Ok(PrintedList { words, overridden, gaps })
}

/// A line's entries. If it is unsure it is read once more from close by, which parts letters that run together.
fn row(rgb: ArrayView3<'_, u8>, line: &Line, alphabet: &str, grid: &Grid) -> Result<Row> {
    let first = Row::new(line, grid);
    if first.entries.iter().all(Entry::is_settled) {
        return Ok(first);
    }
    let second = print::read(rgb, first.spot.band(0.0, CLOSE_UP), alphabet)?
        .map(|line| Row::new(&line, grid));
    let evidence = |row: &Row| row.entries.iter().map(|entry| entry.evidence).sum::<f32>();
    Ok(match second {
        Some(mut second) if second.is_in_grid() && evidence(&second) > evidence(&first) => {
            second.spot = second.spot.band(0.0, 1.0 / CLOSE_UP);
            second
        }
        _ => first,
    })
}

/// Gives a cell the letters that a listed word says it has, as far as the word lies there. If that
/// changes a sure letter, it returns the cell and that letter.
fn revise(board: &mut Board, index: usize, said: &Guess) -> Option<(Cell, char)> {
    let (columns, tile) = (board.lattice.columns(), &mut board.tiles[index]);
    let (before, elsewhere) = (tile.guess.clone(), said.no_character());
    let after =
        Guess::mean([(elsewhere, before.clone()), (1.0 - elsewhere, said.with_no_character(0.0))]);
    let is_changed = before.best() != after.best();
    if is_changed || after.confidence() > before.confidence() {
        (tile.guess, tile.blank) = (after, 0.0);
    }
    let seen = before.best().filter(|_| is_changed && before.confidence() >= SURE)?;
    Some((Cell::new(index / columns, index % columns), seen))
}

/// The picture with each entry's text and evidence, those of the list in a colour of their own.
fn stage(canvas: &mut Canvas, rows: &[Row], layout: &Layout) {
    for row in rows {
        let is_listed = layout.rows().any(|other| std::ptr::eq(other, row));
        let color = Color::distinct(usize::from(is_listed));
        for Entry { spot, text, evidence, .. } in &row.entries {
            canvas.outline(&spot.corners(), 1.0, color);
            let label = format!("{text} {:.0}", evidence.max(1.0).ln());
            canvas.text(&label, spot.at(0.5, -0.4), (0.5 * spot.height()).max(7.0), color);
        }
    }
}
