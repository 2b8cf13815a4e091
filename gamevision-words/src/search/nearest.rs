//! Finds the run of tiles with the least edit distance to a word.
//!
//! The walk carries Levenshtein's table, a row for each letter walked, and turns back once a whole
//! row is above the edits allowed. Those are raised one at a time, so close misses are cheap.

use gamevision_core::{Exhausted, Meter};

use super::trail::{Step, Trail};
use crate::puzzle::{GAP, OR, REST, WILDCARD};
use crate::{NearMiss, letters};

/// With more edits than this, or than half the word, any grid has a match.
const MAX_EDITS: usize = 3;

pub(super) fn find(
    word: &str,
    trail: Trail<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<NearMiss>, Exhausted> {
    let word: Vec<_> = word.chars().map(letters::base).collect();
    let table = (0..=word.len()).collect();
    let mut walk = Walk { word: &word, trail, table, text: String::new(), allowed: 0, best: None };
    while walk.best.is_none() && walk.allowed <= MAX_EDITS.min(word.len() / 2) {
        walk.trail.starts().try_for_each(|start| walk.enter(start, meter))?;
        walk.allowed += 1;
    }
    Ok(walk.best)
}

struct Walk<'a> {
    /// Without accents, which the search forgives too.
    word: &'a [char],
    trail: Trail<'a>,
    /// Rows of `word.len() + 1` distances, from what was walked to each start of the word.
    table: Vec<usize>,
    text: String,
    allowed: usize,
    best: Option<NearMiss>,
}

impl<'a> Walk<'a> {
    fn enter(&mut self, step: Step<'a>, meter: &mut Meter<'_>) -> Result<(), Exhausted> {
        meter.spend(self.word.len() as u64)?;
        let Some(tile) = self.trail.puzzle().tile(step.cell).filter(|&tile| tile != GAP) else {
            return Ok(());
        };
        tile.trim_matches(REST).split(OR).try_for_each(|reading| self.read(reading, step, meter))
    }

    fn read(&mut self, tile: &str, step: Step<'a>, meter: &mut Meter<'_>) -> Result<(), Exhausted> {
        let (table_length, text_length) = (self.table.len(), self.text.len());
        self.trail.push(step.cell);
        self.text.push_str(tile);
        tile.chars().for_each(|letter| self.add_row(letters::base(letter)));
        self.consider();
        if self.last_row().iter().any(|&edits| edits <= self.allowed) {
            for way in 0..self.trail.ways(step) {
                if let Some(next) = self.trail.next(step, way) {
                    self.enter(next, meter)?;
                }
            }
        }
        self.table.truncate(table_length);
        self.text.truncate(text_length);
        self.trail.pop();
        Ok(())
    }

    fn last_row(&self) -> &[usize] {
        &self.table[self.table.len() - self.word.len() - 1..]
    }

    fn add_row(&mut self, letter: char) {
        let above = self.table.len() - self.word.len() - 1;
        let mut left = self.table[above] + 1;
        self.table.push(left);
        for (at, &wanted) in (above..).zip(self.word) {
            let differs = letter != wanted && !WILDCARD.contains(letter);
            left = (self.table[at] + usize::from(differs)).min(self.table[at + 1].min(left) + 1);
            self.table.push(left);
        }
    }

    /// Of equally close runs, prefers one of the word's length: a misread letter is the usual cause.
    fn consider(&mut self) {
        let edits = self.last_row()[self.word.len()];
        let misfit = |text: &str| text.chars().count().abs_diff(self.word.len());
        if edits <= self.allowed
            && self.best.as_ref().is_none_or(|best| misfit(&self.text) < misfit(best.text()))
        {
            let (text, cells) = (self.text.clone(), self.trail.cells().to_vec());
            self.best = Some(NearMiss { text, cells, edits });
        }
    }
}
