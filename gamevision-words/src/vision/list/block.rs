//! Decides which entries make the list.
//!
//! A list is what the grid contains, set alike and together. Entries that lie in the grid and have
//! such a neighbour are its core; a title or a button has none. Other words belong if they keep the
//! core's columns and spacing, and are the ones to report as missing.

use gamevision_core::geometry::Rect;
use gamevision_core::statistics::{median, sort_by_number};

use super::PLACED;
use super::entry::{Entry, MIN_LETTERS};
use super::spelling::{SURE, Spelling};

/// The least evidence of a whole list: what two words of four letters give.
const MIN_EVIDENCE: f32 = 9.0;
/// The fewest entries that vouch for each other, crossed-out ones included.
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
/// The fewest letters of an entry that is read surely, and lies in the grid.
const SHORTEST_ENTRY: usize = 2;
/// More words that the grid lacks are a sentence.
const MOST_WORDS: usize = 2;
/// How a list's heading, which may be set like its entries, starts or ends.
const HEADINGS: [&str; 3] = ["WORD", "WORDS", "FIND"];

/// A list as it is printed.
#[derive(Default)]
pub(super) struct Block<'a> {
    /// In reading order, with those that are crossed out.
    pub(super) members: Vec<&'a Entry>,
    /// Print that stands where an entry would, and couldn't be read.
    pub(super) illegible: Vec<&'a Entry>,
    /// The usual distance from a line to the next, or 0.
    pub(super) leading: f32,
}

/// The list beside the grid in `grid`, if there is one.
pub(super) fn choose(entries: &[Entry], grid: Rect) -> Option<Block<'_>> {
    let size = usual_size(entries)?;
    let is_sized = |entry: &&Entry| entry.size.max(size) <= MAX_SIZE_RATIO * entry.size.min(size);
    let is_hidden = |entry: &Entry| entries.iter().any(|other| hides(other, entry));
    let (likely, mut others): (Vec<&Entry>, Vec<&Entry>) = entries
        .iter()
        .filter(is_sized)
        .filter(|entry| !is_hidden(entry))
        .partition(|entry| entry.evidence > 0.0 || entry.is_struck);
    others.retain(|entry| !is_heading(entry));
    let has_neighbor = |entry: &&Entry| likely.iter().any(|other| are_neighbors(entry, other));
    let mut list: Vec<&Entry> = likely.iter().copied().filter(has_neighbor).collect();
    let leading = usual_leading(&list);
    let goes_on =
        |list: &[&Entry], entry: &Entry| list.iter().any(|own| continues(own, entry, leading));
    while let Some(next) =
        others.iter().position(|entry| is_legible(entry) && goes_on(&list, entry))
    {
        list.push(others.swap_remove(next));
    }
    // A column that the grid mostly lacks is the list of another puzzle. Words of a sentence lie in the
    // grid by chance, far from any that surely do.
    let is_ours = |entry: &&Entry| {
        let near =
            || list.iter().filter(|other| drop(entry, other).abs() <= MAX_LEADING * entry.size);
        let unlisted =
            others.iter().filter(|other| is_legible(other) && are_neighbors(entry, other));
        let column = || near().chain(unlisted.clone()).filter(|other| share_column(entry, other));
        let found = column().filter(|other| other.spelling.is_in_grid || other.is_struck).count();
        let is_vouched_for = near().any(|other| other.is_struck)
            || near().map(|other| other.evidence).sum::<f32>() >= MIN_EVIDENCE;
        is_vouched_for && 2 * found >= column().count() || entry.evidence >= MIN_EVIDENCE
    };
    let mut list: Vec<&Entry> = list.iter().copied().filter(is_ours).collect();
    let evidence: f32 = list.iter().map(|entry| entry.evidence).sum();
    if evidence < MIN_EVIDENCE || list.len() < MIN_ENTRIES {
        list = short_list(&likely, &others, grid)?;
    }
    others.retain(|entry| entry.words <= MOST_WORDS && goes_on(&list, entry));
    Some(Block { members: in_reading_order(list), illegible: others, leading })
}

/// One or two words that are a list by themselves. Unlike a title they don't stand above the grid,
/// and unlike a menu's they have no neighbour that the grid lacks.
fn short_list<'a>(likely: &[&'a Entry], others: &[&Entry], grid: Rect) -> Option<Vec<&'a Entry>> {
    let stands_alone = |entry: &&Entry| {
        entry.bounds.bottom() > grid.y()
            && entry.spelling.confidence >= SURE
            && !others.iter().any(|other| is_legible(other) && are_neighbors(entry, other))
    };
    let list: Vec<&Entry> = likely.iter().copied().filter(stands_alone).collect();
    (1..MIN_ENTRIES).contains(&list.len()).then_some(list)
}

/// A word above the grid that lies in it too, and that no proper list shows to be a title.
pub(super) fn doubtful_title<'a>(
    entries: &'a [Entry],
    block: &Block,
    grid: Rect,
) -> Option<&'a Entry> {
    let may_be_listed = |entry: &&Entry| {
        entry.bounds.bottom() <= grid.y()
            && entry.evidence >= PLACED
            && entry.spelling.confidence >= SURE
    };
    entries.iter().find(may_be_listed).filter(|_| block.members.len() < MIN_ENTRIES)
}

/// The median size of the entries that lie in the grid.
pub(super) fn usual_size(entries: &[Entry]) -> Option<f32> {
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

fn is_heading(entry: &Entry) -> bool {
    let text = &entry.spelling.text;
    HEADINGS.iter().any(|word| text.starts_with(word) || text.ends_with(word))
}

/// Whether an entry that is no evidence of a list is still fit to be listed.
fn is_legible(entry: &Entry) -> bool {
    let Spelling { text, confidence, is_in_grid, .. } = &entry.spelling;
    let fewest = if *is_in_grid && *confidence >= SURE { SHORTEST_ENTRY } else { MIN_LETTERS };
    text.chars().count() >= fewest && *confidence >= LEGIBLE && entry.words <= MOST_WORDS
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
