//! Scores word searches: every letter of the grid, and the printed list.

use std::collections::BTreeSet;

use anyhow::Result;
use gamevision_benches::manifest::Entry;
use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use gamevision_words::{Cell, Reader, Reading};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::scorer::{Scorer, Tally};

#[derive(Default)]
pub(crate) struct Words(Reader);

#[derive(Deserialize)]
pub(crate) struct Truth {
    /// One letter a cell, without accents.
    grid: Vec<String>,
    #[serde(default)]
    words: Vec<String>,
    #[serde(default)]
    special_cells: Vec<SpecialCell>,
}

/// A tile of several letters, or a letter with an accent.
#[derive(Deserialize)]
struct SpecialCell {
    row: usize,
    col: usize,
    shows: String,
}

impl Truth {
    fn size(&self) -> (usize, usize) {
        (self.grid.len(), self.grid.first().map_or(0, |row| row.chars().count()))
    }

    fn tile(&self, cell: Cell) -> String {
        let special = self.special_cells.iter().find(|own| Cell::new(own.row, own.col) == cell);
        let letter = || self.grid[cell.row].chars().skip(cell.column).take(1).collect();
        special.map_or_else(letter, |special| special.shows.clone()).to_uppercase()
    }
}

impl Scorer for Words {
    type Truth = Truth;
    type Reading = Reading;

    fn read(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        Ok(self.0.read_with_stages(picture, stages)?)
    }

    fn doubts(reading: &Reading) -> Vec<String> {
        reading.doubts().iter().map(ToString::to_string).collect()
    }

    fn mistakes(reading: &Reading, truth: &Truth) -> Vec<String> {
        let (puzzle, (rows, columns)) = (reading.puzzle(), truth.size());
        if (puzzle.rows(), puzzle.columns()) != (rows, columns) {
            return vec![format!("{}x{}, not {rows}x{columns}", puzzle.rows(), puzzle.columns())];
        }
        let mistake = |cell| {
            let (read, right) = (puzzle.tile(cell)?, truth.tile(cell));
            (read != right).then(|| format!("{cell}: {read}, not {right}"))
        };
        Cell::all(rows, columns).filter_map(mistake).collect()
    }

    fn tallies(reading: Option<&Reading>, entry: &Entry<Truth>) -> Vec<Tally> {
        let Some(truth) = &entry.truth else { return Vec::new() };
        let mut tallies = vec![letters_right(reading, truth)];
        let listed = reading.map_or(&[][..], |reading| reading.puzzle().words());
        if entry.has_tag("path") {
            tallies.push(Tally::whether("lists on path boards", !listed.is_empty()));
        }
        // The labels of a played board may list the words that are crossed out, or not.
        if !entry.has_tag("played") {
            let [printed, listed] = [&truth.words, listed]
                .map(|words| words.iter().map(|w| letters_of(w)).collect::<BTreeSet<_>>());
            let [lost, extra] =
                [printed.difference(&listed), listed.difference(&printed)].map(Iterator::count);
            let (out_of, is_exact) = (printed.len(), printed == listed);
            tallies.push(Tally { name: "list words read", count: out_of - lost, out_of });
            tallies.push(Tally { name: "list words extra", count: extra, out_of });
            if !printed.is_empty() || !listed.is_empty() {
                let is_doubted = reading.is_none_or(|reading| !reading.doubts().is_empty());
                tallies.push(Tally::whether("lists exact", is_exact));
                tallies.push(Tally::whether("lists silently wrong", !is_exact && !is_doubted));
                if !is_exact {
                    let differing: Vec<_> = printed.symmetric_difference(&listed).collect();
                    println!("inexact list   {} {differing:?}", entry.file);
                }
            }
        }
        tallies
    }

    fn draw(reading: &Reading, picture: &mut RgbImage) {
        reading.draw(picture, &reading.puzzle().solve());
    }
}

/// A grid of the wrong size has no letter right.
fn letters_right(reading: Option<&Reading>, truth: &Truth) -> Tally {
    let (rows, columns) = truth.size();
    let fitting = reading.filter(|r| (r.puzzle().rows(), r.puzzle().columns()) == (rows, columns));
    let count = fitting.map_or(0, |reading| rows * columns - Words::mistakes(reading, truth).len());
    Tally { name: "letters right", count, out_of: rows * columns }
}

/// A word as the labels have it: capitals without accents.
fn letters_of(word: &str) -> String {
    word.nfd().filter(|c| c.is_alphabetic()).flat_map(char::to_uppercase).collect()
}
