//! Tells a list from the other text on its page. Each line is an entry, a title, or a doubt.
//!
//! A column is a list's if the grid holds its words more than by chance. Text of another size, a heading
//! and a sentence are titles. Any other line that stands by the list is a doubt.

use gamevision_core::geometry::Quad;
use gamevision_core::grid;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::Line;
use gamevision_core::statistics::{median, sort_by_number};

use super::entry::{Entry, MISSING};
use crate::Result;
use crate::vision::print::{self, Spot};

/// The logarithm of the evidence that a list needs, and what it needs more if the grid lacks this share of
/// its words: some games hide one at a time.
const LEAST_SCORE: f32 = 3.0;
const MOSTLY_MISSING: (f32, f32) = (1.0, 0.8);
/// Fewer words above a grid are its title.
const LEAST_ABOVE: usize = 3;
/// A line of so many words, most of which the grid lacks, is a sentence.
const SENTENCE: usize = 4;
/// Text stands by a list within so many heights beside an entry, and so many above or below.
const NEAR: [f32; 2] = [8.0, 2.5];
/// A step from one entry to the next that is so many times the usual one has room for another.
const ROOM: f32 = 1.7;
/// Paper differs from a cover by more than so many levels.
const OTHER_COLOR: u8 = 40;

/// A line, with the entries that it has if it is a list's.
pub(super) struct Row<'a> {
    pub(super) line: &'a Line,
    pub(super) entries: Vec<Entry>,
}

/// Why a list may have more words.
#[derive(Debug)]
pub(in crate::vision) enum Gap {
    /// Something beside this entry could not be read.
    Unread(String),
    /// This text stands by the list, but isn't in the grid.
    Stray(String),
    /// The grid also holds these.
    Unlisted(Vec<String>),
}

/// A list's columns from the left, and the lines that are neither in them nor titles.
#[derive(Default)]
pub(super) struct Layout<'a> {
    columns: Vec<Vec<&'a Row<'a>>>,
    strays: Vec<&'a Row<'a>>,
}

/// Finds the list among the `rows` around the grid whose outline is `page`.
pub(super) fn choose<'a>(rows: &'a [Row<'a>], page: &Quad) -> Layout<'a> {
    let mut columns =
        print::columns(rows.iter().filter(|row| !row.is_sentence()), |row| row.spot());
    for column in columns.iter_mut().filter(|column| column.len() > 1 && column[0].is_heading()) {
        column.remove(0);
    }
    let best = columns.iter().max_by(|a, b| score(a).total_cmp(&score(b)));
    let Some(height) = best.and_then(|column| size(column)) else { return Layout::default() };
    columns.retain(|column| column.iter().any(|row| row.spot().has_size(height)));
    let (mut columns, rest): (Vec<_>, Vec<_>) =
        columns.into_iter().partition(|column| score(column) > 0.0);
    sort_by_number(&mut columns, |column| {
        column[0].spot().0.center().coords.dot(&(page.at(1.0, 0.5) - page.at(0.0, 0.5)))
    });
    let mut layout = Layout { columns, strays: Vec::new() };
    let is_title = layout.entries().count() < LEAST_ABOVE
        && layout.entries().all(|entry| Spot(*page).way_to(&entry.spot)[1] < -0.5);
    if is_title || layout.columns.iter().map(|column| score(column)).sum::<f32>() < LEAST_SCORE {
        return Layout::default();
    }
    let is_near = |row: &&Row| {
        let mut ways = layout.entries().map(|entry| entry.spot.way_to(&row.spot()));
        ways.any(|[room, below]| room < NEAR[0] && below.abs() < NEAR[1])
    };
    layout.strays =
        rest.into_iter().flatten().filter(|row| !row.is_heading()).filter(is_near).collect();
    layout
}

/// The logarithm of the evidence that a column is a list's.
fn score(column: &[&Row]) -> f32 {
    let with = |missing: f32| {
        column.iter().flat_map(|row| &row.entries).map(|entry| entry.score(missing)).sum::<f32>()
    };
    with(MISSING).max(with(MOSTLY_MISSING.1) - MOSTLY_MISSING.0)
}

fn size(column: &[&Row]) -> Option<f32> {
    median(column.iter().map(|row| row.spot().height()))
}

/// How far each line of a column lies below the last, in heights.
fn steps(column: &[&Row]) -> Vec<f32> {
    column.array_windows().map(|[above, below]| above.spot().way_to(&below.spot())[1]).collect()
}

impl Row<'_> {
    fn spot(&self) -> Spot {
        Spot(self.line.outline())
    }

    fn is_sentence(&self) -> bool {
        let letters = |is_in_grid| {
            self.entries
                .iter()
                .filter(|entry| entry.is_in_grid() == is_in_grid)
                .map(|entry| entry.text.len())
                .sum::<usize>()
        };
        self.line.words().len() >= SENTENCE && letters(false) > letters(true)
    }

    /// Whether it is like "Word list" or "Find:".
    fn is_heading(&self) -> bool {
        let words =
            self.line.words().iter().filter(|word| word.text().contains(char::is_alphabetic));
        (words.count() > 1 || self.line.text().contains(':'))
            && !self.entries.iter().all(Entry::is_in_grid)
    }
}

impl<'a> Layout<'a> {
    pub(super) fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        self.columns
            .iter()
            .flatten()
            .flat_map(|row| &row.entries)
            .filter(|entry| entry.text.chars().count() > 1)
    }

    pub(super) fn gaps(&self) -> Vec<Gap> {
        let mut gaps: Vec<Gap> =
            self.strays.iter().map(|row| Gap::Stray(row.line.text())).take(1).collect();
        for column in &self.columns {
            let steps = steps(column);
            let usual = median(steps.iter().copied()).unwrap_or(0.0);
            let before_room =
                column.iter().zip(&steps).filter(|step| *step.1 > ROOM * usual).map(|step| step.0);
            // What is crossed out and not in the grid may be a scribble over another word.
            let is_unread = |row: &&&Row| {
                row.entries.iter().all(|entry| {
                    entry.text.chars().count() < 2 || entry.is_struck && !entry.is_in_grid()
                })
            };
            gaps.extend(
                before_room
                    .chain(column.iter().filter(is_unread))
                    .map(|row| Gap::Unread(row.line.text())),
            );
        }
        gaps
    }

    /// Whether a column ends at the picture's edge, or at something of another colour than its paper.
    pub(super) fn meets_a_cover(&self, rgb: ArrayView3<'_, u8>) -> Result<bool> {
        for column in &self.columns {
            let (Some(step), Some(last)) = (median(steps(column)), column.last()) else { continue };
            let [paper, next] =
                [0.5 - step / 2.0, 0.5 + step].map(|down| last.spot().0.at(0.5, down));
            let color = |at| {
                grid::sample(
                    rgb,
                    &Quad::new(
                        last.spot()
                            .0
                            .scaled(0.2)
                            .corners()
                            .map(|corner| at + (corner - last.spot().0.center())),
                    ),
                    1,
                    1,
                )
            };
            let is_outside = next.x < 0.0
                || next.y < 0.0
                || next.x >= rgb.dim().1 as f32
                || next.y >= rgb.dim().0 as f32;
            if is_outside
                || color(paper)?
                    .iter()
                    .zip(&color(next)?)
                    .any(|(a, b)| a.abs_diff(*b) > OTHER_COLOR)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
