//! Decides which entries make the list.
//!
//! A list is what the grid contains, set alike and together. Entries that lie in the grid and have
//! such a neighbour are its core; a title or a button has none. Other words belong if they keep the
//! core's columns and spacing, and are the ones to report as missing.

use super::entry::{Entry, MIN_LETTERS};
use gamevision_core::statistics::median;
use gamevision_core::statistics::sort_by_number;

/// The least evidence of a whole list: what two words of four letters give.
const MIN_EVIDENCE: f32 = 9.0;
/// The fewest entries, crossed-out ones included.
const MIN_ENTRIES: usize = 3;
/// How much taller one entry's letters may be than another's, as capitals are than a, c and e.
const MAX_SIZE_RATIO: f32 = 1.6;
/// Distances in letter heights: the most from one line to the next but one, between two columns,
/// between two entries of a running line, and between edges that count as aligned.
const MAX_LEADING: f32 = 6.0;
const MAX_GUTTER: f32 = 25.0;
const MAX_SPACING: f32 = 3.0;
const ALIGNED: f32 = 0.6;
/// How much more than the usual distance between lines still continues a column.
const LEADING_SLACK: f32 = 1.2;
/// Less likely than this, a reading is of a drawing rather than of a word.
const LEGIBLE: f32 = 0.02;
/// How a list's heading, which may be set like its entries, starts or ends.
const HEADINGS: [&str; 3] = ["WORD", "WORDS", "FIND"];

/// The entries of the list that are still to be found, if there is a list.
pub(super) fn choose(entries: &[Entry]) -> Option<Vec<&Entry>> {
    let size = usual_size(entries)?;
    let is_sized = |entry: &&Entry| entry.size.max(size) <= MAX_SIZE_RATIO * entry.size.min(size);
    let is_hidden = |entry: &Entry| entries.iter().any(|other| hides(other, entry));
    let (likely, mut others): (Vec<&Entry>, Vec<&Entry>) = entries
        .iter()
        .filter(is_sized)
        .filter(|entry| !is_hidden(entry))
        .partition(|entry| entry.evidence > 0.0 || entry.is_struck);
    let has_neighbor = |entry: &&Entry| likely.iter().any(|other| are_neighbors(entry, other));
    let mut list: Vec<&Entry> = likely.iter().copied().filter(has_neighbor).collect();
    let core = list.len();
    let leading = usual_leading(&list);
    others.retain(|entry| could_be_listed(entry));
    while let Some(next) =
        others.iter().position(|entry| list.iter().any(|member| continues(member, entry, leading)))
    {
        list.push(others.swap_remove(next));
    }
    let evidence: f32 = list.iter().map(|entry| entry.evidence).sum();
    let is_list = evidence >= MIN_EVIDENCE && list.len() >= MIN_ENTRIES && 2 * core > list.len();
    list.retain(|entry| !entry.is_struck);
    (is_list && !list.is_empty()).then(|| in_reading_order(list))
}

/// The median size of the entries that lie in the grid.
fn usual_size(entries: &[Entry]) -> Option<f32> {
    median(entries.iter().filter(|entry| entry.evidence > 0.0).map(|entry| entry.size))
}

/// The median distance from an entry to the next below it.
fn usual_leading(list: &[&Entry]) -> f32 {
    let to_next = |entry: &&Entry| {
        let column = list.iter().filter(|other| share_column(entry, other));
        column.map(|other| drop(entry, other)).filter(|&drop| drop > 0.0).reduce(f32::min)
    };
    median(list.iter().filter_map(to_next)).unwrap_or(0.0)
}

/// Whether `entry` is a chance reading of a part of `other`, such as the paper inside its letters.
fn hides(other: &Entry, entry: &Entry) -> bool {
    other.evidence > entry.evidence
        && 2 * other.bounds.intersection(entry.bounds).area() > entry.bounds.area()
}

fn are_neighbors(a: &Entry, b: &Entry) -> bool {
    let in_row = share_row(a, b) && (0.0..MAX_GUTTER * a.size).contains(&gap(a, b));
    let in_column =
        share_column(a, b) && !share_row(a, b) && drop(a, b).abs() <= MAX_LEADING * a.size;
    in_row || in_column
}

fn could_be_listed(entry: &Entry) -> bool {
    let text = &entry.spelling.text;
    let is_heading = HEADINGS.iter().any(|word| text.starts_with(word) || text.ends_with(word));
    text.len() >= MIN_LETTERS
        && entry.spelling.confidence >= LEGIBLE
        && entry.words <= 2
        && !is_heading
}

/// Whether `entry` stands where the list would go on from `member`.
fn continues(member: &Entry, entry: &Entry, leading: f32) -> bool {
    let (a, b) = (member.bounds, entry.bounds);
    let offsets =
        [(a.x() - b.x()) as f32, a.center().x - b.center().x, (a.right() - b.right()) as f32];
    let is_aligned = offsets.iter().any(|offset| offset.abs() <= ALIGNED * member.size);
    let in_column = is_aligned
        && !share_row(member, entry)
        && drop(member, entry).abs() <= LEADING_SLACK * leading;
    let in_row =
        share_row(member, entry) && (0.0..MAX_SPACING * member.size).contains(&gap(member, entry));
    member.polarity == entry.polarity && (in_column || in_row)
}

fn share_row(a: &Entry, b: &Entry) -> bool {
    drop(a, b).abs() < 0.6 * a.size.max(b.size)
}

fn share_column(a: &Entry, b: &Entry) -> bool {
    gap(a, b) < 0.0
}

/// The room between two entries from side to side, or less than 0 if they overlap.
fn gap(a: &Entry, b: &Entry) -> f32 {
    (a.bounds.x().max(b.bounds.x()) - a.bounds.right().min(b.bounds.right())) as f32
}

/// How far `b` is below `a`.
fn drop(a: &Entry, b: &Entry) -> f32 {
    b.bounds.center().y - a.bounds.center().y
}

/// Column by column if the list is set in columns and is higher than wide; else line by line.
fn in_reading_order(mut list: Vec<&Entry>) -> Vec<&Entry> {
    sort_by_number(&mut list, |entry| entry.bounds.x());
    let columns: Vec<_> = list.chunk_by(|a, b| share_column(a, b)).map(<[_]>::to_vec).collect();
    sort_by_number(&mut list, |entry| entry.bounds.y() + entry.bounds.bottom());
    let rows: Vec<_> = list.chunk_by(|a, b| share_row(a, b)).map(<[_]>::to_vec).collect();
    let by_column =
        columns.len() <= rows.len() && columns.iter().all(|column| column.len() <= rows.len());
    let mut groups = if by_column { columns } else { rows };
    for group in &mut groups {
        group.sort_by_key(|entry| if by_column { entry.bounds.y() } else { entry.bounds.x() });
    }
    groups.concat()
}
