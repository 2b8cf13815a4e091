//! Tells a list from the other text on its page. Each line is an entry, a title, or a doubt.
//!
//! A column is a list's if the grid holds its words more than by chance. Text of another size or far
//! off, a heading and a sentence are titles. Any other line that stands by the list is a doubt.

use std::ptr;

use gamevision_core::geometry::Quad;
use gamevision_core::ocr::{Line, Word};
use gamevision_core::statistics::{median, sort_by_number};

use super::entry::{self, Entry, MISSING};
use super::gap::Gap;
use super::runs::Grid;
use crate::vision::print::{self, Spot};

/// The logarithm of the evidence that a list needs.
const LEAST_SCORE: f32 = 1.0;
/// The share of its list that a grid lacks if it shows a word or two at a time.
const MOSTLY_MISSING: f32 = 0.8;
/// Fewer entries don't vouch for each other: above a grid they are its title.
const SEVERAL: usize = 3;
/// A line of so many words, most of which the grid lacks, is a sentence.
const SENTENCE: usize = 3;
/// How a list's heading, which may be set like its entries, starts or ends.
const HEADINGS: [&str; 3] = ["WORD", "WORDS", "FIND"];
/// Text stands by a list within so many heights beside an entry, or so many above or below.
const NEAR: [f32; 2] = [12.0, 2.5];
/// A line that is so many times the usual step from its column is no part of it.
const DETACHED: f32 = 1.3;
/// Lines whose middles differ by less are level with each other, in heights.
const LEVEL: f32 = 0.6;
/// Lines whose directions differ by less are parallel, in radians.
const PARALLEL: f32 = 0.1;

/// A line, with the entries that it has if it is a list's.
pub(super) struct Row {
    pub(super) spot: Quad,
    pub(super) entries: Vec<Entry>,
    pub(super) is_legible: bool,
    text: String,
    words: usize,
}

type Column<'a> = Vec<&'a Row>;

/// A list's columns, and the doubts about the lines that are neither in them nor titles.
#[derive(Default)]
pub(super) struct Layout<'a> {
    pub(super) columns: Vec<Column<'a>>,
    pub(super) gaps: Vec<Gap>,
}

impl Row {
    /// What ends in a colon is a label, and no entry.
    pub(super) fn new(line: &Line, grid: &Grid) -> Self {
        let (words, text) = (line.words(), line.text());
        let label = words.iter().rposition(|word| word.text().ends_with(':'));
        let entries = entry::split(line, label.map_or(0, |last| last + 1)..words.len(), grid);
        let is_legible = match entries.is_empty() {
            true => label.is_some() || line.confidence() > 0.5,
            false => entries.iter().any(Entry::is_legible),
        };
        let is_word =
            |word: &&Word| word.text().chars().filter(|own| own.is_alphabetic()).count() > 1;
        let words = words.iter().filter(is_word).count();
        Self { spot: line.outline(), entries, is_legible, text, words }
    }

    pub(super) fn is_in_grid(&self) -> bool {
        self.entries.iter().any(Entry::is_in_grid)
    }

    fn is_level_with(&self, other: &Self) -> bool {
        self.spot.way_to(&other.spot)[1].abs() < LEVEL
    }

    /// Whether both were set on one baseline.
    fn is_in_line_with(&self, other: &Self) -> bool {
        self.is_level_with(other) && self.spot.across().angle(&other.spot.across()) < PARALLEL
    }

    /// Whether it is a sentence or a heading, or has no entry, wherever it stands.
    fn is_title(&self) -> bool {
        let missing = || self.entries.iter().filter(|entry| !entry.is_in_grid());
        let letters = |entry: &Entry| entry.text.len();
        let is_heading = |Entry { text, .. }: &Entry| {
            HEADINGS.iter().any(|word| text.starts_with(word) || text.ends_with(word))
        };
        let is_sentence = self.words >= SENTENCE
            && 2 * missing().map(letters).sum::<usize>() > self.entries.iter().map(letters).sum();
        self.entries.is_empty() || is_sentence || missing().any(is_heading)
    }
}

impl<'a> Layout<'a> {
    /// Finds the list among the `rows` around the grid at `page`. There may be `others` on the page.
    pub(super) fn new(rows: &'a [Row], page: &Quad, others: &[&Quad]) -> Self {
        let mut columns = columns(rows);
        let titles = take_titles(&mut columns, page);
        let (mut layout, rest) = Self::likeliest(columns);
        if layout.rows().count() < SEVERAL {
            let is_listed =
                |word: &Entry| layout.rows().any(|row| row.entries[0].text == word.text);
            let whole = titles.iter().filter(|row| row.entries.iter().all(Entry::is_in_grid));
            let mut words = whole.flat_map(|row| &row.entries);
            let word = words.find(|word| word.score(MISSING) > LEAST_SCORE && !is_listed(word));
            layout.gaps.extend(word.map(|entry| Gap::Title { word: entry.text.clone() }));
        }
        let distance = |row: &Row, to: &Quad| (row.spot.center() - to.center()).norm();
        let is_ours =
            |row: &Row| others.iter().all(|other| distance(row, page) < distance(row, other));
        for column in rest {
            let Some(near) = column.iter().find(|row| layout.is_near(row) && is_ours(row)) else {
                continue;
            };
            let is_level = |row: &&Row| layout.rows().any(|own| own.is_level_with(row));
            let has_a_word = column.iter().flat_map(|row| &row.entries).any(|own| !own.is_short());
            // A longer column that the grid lacks may be another puzzle's.
            let goes_on = column.len() < SEVERAL && has_a_word && column.iter().all(is_level);
            if goes_on && layout.is_in_columns() {
                layout.columns.push(column);
            } else {
                layout.gaps.push(Gap::Stray { text: near.text.clone() });
            }
        }
        if rows.iter().any(|row| layout.may_lack(row) && is_ours(row)) {
            layout.gaps.push(Gap::Illegible);
        }
        layout
    }

    /// The columns that the grid holds, in the size of print that has most evidence; and the others of
    /// that size.
    fn likeliest(mut columns: Vec<Column<'a>>) -> (Self, Vec<Column<'a>>) {
        let has_size = |column: &Column, height| column.iter().any(|row| row.spot.has_size(height));
        // A list that the grid mostly lacks is believed only if there is no other.
        for (missing, fewest) in [(MISSING, 1), (MOSTLY_MISSING, SEVERAL)] {
            let evidence = |column: &Column| {
                let entries = || column.iter().flat_map(|row| &row.entries);
                let score: f32 = entries()
                    .filter(|entry| !entry.is_short())
                    .map(|entry| entry.score(missing))
                    .sum();
                if entries().count() >= fewest { score.max(0.0) } else { 0.0 }
            };
            let total = |height: f32| -> f32 {
                columns.iter().filter(|column| has_size(column, height)).map(evidence).sum()
            };
            let heights = columns.iter().filter(|column| evidence(column) > 0.0);
            let heights =
                heights.filter_map(|rows| median(rows.iter().map(|row| row.spot.height())));
            let best = heights.max_by(|a, b| total(*a).total_cmp(&total(*b)));
            if let Some(height) = best.filter(|&height| total(height) > LEAST_SCORE) {
                columns.retain(|column| has_size(column, height));
                let (columns, rest) = columns.into_iter().partition(|own| evidence(own) > 0.0);
                return (Self { columns, gaps: Vec::new() }, rest);
            }
        }
        Default::default()
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.columns.iter().flatten().copied()
    }

    /// Whether its lines are set in columns or rows, rather than scattered or alone.
    pub(super) fn is_in_columns(&self) -> bool {
        let is_set = |row: &&Row| {
            self.rows().any(|other| !ptr::eq(*row, other) && row.is_in_line_with(other))
        };
        let set = |column: &Column| match column.len() {
            ..SEVERAL => column.iter().copied().filter(is_set).count(),
            all => all,
        };
        2 * self.columns.iter().map(set).sum::<usize>() > self.rows().count()
    }

    fn is_scattered(&self) -> bool {
        self.rows().count() >= SEVERAL && !self.is_in_columns()
    }

    /// Whether a line that gave no entry may be one: a scattered list's may have any size and tilt.
    fn may_lack(&self, row: &Row) -> bool {
        let is_same = |own: &Row| own.is_level_with(row) && own.spot.way_to(&row.spot)[0] < 0.0;
        if self.rows().any(is_same) {
            return false;
        }
        if self.is_scattered() {
            return !row.is_legible || row.entries.is_empty();
        }
        let is_like = |own: &Row| row.spot.has_size(own.spot.height()) && own.is_in_line_with(row);
        let has_a_word = row.entries.iter().any(|entry| !entry.is_short());
        !row.is_legible && has_a_word && self.is_near(row) && self.rows().any(is_like)
    }

    /// A scattered list may have an entry anywhere.
    fn is_near(&self, row: &Row) -> bool {
        let is_near = |[room, below]: [f32; 2]| {
            room < NEAR[0] && below.abs() < LEVEL || room < 0.0 && below.abs() < NEAR[1]
        };
        self.rows().any(|own| is_near(own.spot.way_to(&row.spot))) || self.is_scattered()
    }

    /// Column by column if the list is higher than wide, and else line by line.
    pub(super) fn entries(&self, page: &Quad) -> Vec<&'a Entry> {
        let along = |row: &Row| row.spot.center().coords.dot(&page.across());
        let mut columns = self.columns.clone();
        sort_by_number(&mut columns, |column| along(column[0]));
        let mut rows = columns.concat();
        if columns.iter().all(|column| column.len() < columns.len()) {
            sort_by_number(&mut rows, |row| row.spot.center().coords.dot(&page.down()));
            let lines = rows.chunk_by_mut(|a, b| a.is_level_with(b));
            lines.for_each(|line| sort_by_number(line, |row| along(row)));
        }
        rows.iter().flat_map(|row| &row.entries).collect()
    }
}

/// The lines that may be entries, in columns. One that the grid lacks must keep its column's spacing.
fn columns(rows: &[Row]) -> Vec<Column<'_>> {
    let mut columns = Vec::new();
    let entries = rows.iter().filter(|row| row.is_legible && !row.is_title());
    for column in print::columns(entries, |row| row.spot) {
        let usual = leading(std::slice::from_ref(&column)).unwrap_or(0.0);
        let goes_on = |above: &&Row, below: &&Row| {
            step(above, below) < DETACHED * usual || above.is_in_grid() && below.is_in_grid()
        };
        columns.extend(column.chunk_by(goes_on).map(<[_]>::to_vec));
    }
    columns
}

/// Takes out the one or two lines that the grid holds and that stand above it.
fn take_titles<'a>(columns: &mut Vec<Column<'a>>, page: &Quad) -> Vec<&'a Row> {
    let is_above = |column: &Column| {
        let mut ways = column.iter().map(|row| page.way_to(&row.spot));
        ways.all(|[room, below]| room < 0.0 && below < 0.0)
    };
    let above = columns.iter().filter(|column| is_above(column)).flatten();
    let held = above.flat_map(|row| &row.entries).filter(|entry| entry.is_in_grid());
    if held.count() >= SEVERAL {
        return Vec::new();
    }
    columns.extract_if(.., |column| is_above(column)).flatten().collect()
}

/// The usual distance from a line of some columns to the next, in pixels.
pub(super) fn leading(columns: &[Column]) -> Option<f32> {
    let pairs = columns.iter().flat_map(|column| column.array_windows());
    let mut steps: Vec<f32> = pairs.map(|[above, below]| step(above, below)).collect();
    sort_by_number(&mut steps, |&step| step);
    // Of two in the middle it is the shorter, since a line may be missing.
    steps.get(steps.len().saturating_sub(1) / 2).copied()
}

/// How far a line lies below another, in pixels.
pub(super) fn step(above: &Row, below: &Row) -> f32 {
    above.spot.way_to(&below.spot)[1] * above.spot.height()
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::{Point, Vector};

    use super::*;

    /// A line of print of 80 by 20 pixels.
    fn row([x, y]: [f32; 2], degrees: f32) -> Row {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let corner = |[across, down]: [f32; 2]| {
            Point::new(x, y) + Vector::new(cos, sin) * across + Vector::new(-sin, cos) * down
        };
        let spot =
            Quad::new([[-40.0, -10.0], [40.0, -10.0], [40.0, 10.0], [-40.0, 10.0]].map(corner));
        let entries = vec![Entry::illegible(spot)];
        Row { spot, entries, is_legible: false, text: String::new(), words: 1 }
    }

    #[test]
    fn marks_beside_a_column_may_be_an_entry_only_if_they_run_its_way() {
        let column = [0.0, 30.0, 60.0].map(|y| row([0.0, y], 0.0));
        let layout = Layout { columns: vec![column.iter().collect()], gaps: Vec::new() };
        for (degrees, may_be) in
            [(0.0, true), (-3.0, true), (30.0, false), (-60.0, false), (90.0, false)]
        {
            assert_eq!(layout.may_lack(&row([150.0, 30.0], degrees)), may_be, "{degrees}");
        }
    }
}
