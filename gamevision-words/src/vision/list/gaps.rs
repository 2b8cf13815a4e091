//! Finds where a list may have more than was read.
//!
//! Every place in its block is accounted for: the line after each entry holds another, or something
//! that is known to be none, or bare paper; and no entry ends at a cover or at the picture's edge.

use gamevision_core::geometry::Rect;
use gamevision_core::histogram::Histogram;
use gamevision_core::ndarray::{ArrayView1, ArrayView2};
use gamevision_core::pixels;

use super::block::Block;
use super::entry::Entry;
use crate::vision::page::Page;
use crate::vision::phrases::rim;

/// Levels that differ by less are one paper.
const OTHER_PAPER: u8 = 12;
/// Ink or a cover that is this near to an entry, in letter heights, may hide a part of it.
const TOUCHING: f32 = 0.2;

/// Something that a list lacks, and the entry that it is next to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::vision) enum Gap {
    /// There is print above or below the entry that could not be read.
    Unread { beside: String, is_below: bool },
    /// The entry is at a cover or at the edge of the picture.
    Cut { at: String },
    /// The grid holds long words that no entry does.
    Unlisted { words: [String; 2] },
    /// A word of the grid stands where a title would, and there is no list to speak of.
    Title { word: String },
}

pub(super) fn find(page: &Page, block: &Block, entries: &[Entry]) -> Vec<Gap> {
    let prints: Vec<_> =
        block.members.iter().filter_map(|member| Print::of(page, member)).collect();
    let cut = prints.iter().filter(|print| !print.entry.is_struck && print.is_cut_short());
    let mut gaps: Vec<_> = cut.map(|print| Gap::Cut { at: print.text() }).collect();
    let leading = block.leading as i32;
    for step in [-leading, leading].into_iter().filter(|&step| step != 0) {
        // A panel of the list's own ends as near on the other side.
        let is_on_a_panel = prints.iter().any(|print| print.paper_ends(-step).is_some());
        for print in &prints {
            let (at, is_below) = (print.entry.bounds, step > 0);
            let slot = Rect::new(at.x(), at.y() + step, at.width(), at.height());
            let is_in = |area: Rect| {
                let shared = area.intersection(slot);
                !shared.is_empty() && 2 * shared.height() > slot.height()
            };
            if is_in(page.grid) || block.members.iter().any(|other| is_in(other.bounds)) {
                continue;
            }
            if let Some(end) = print.paper_ends(step) {
                let gap = leading - at.height() as i32;
                let shown = print.row(step, gap).union(print.row(step, end - 1));
                // A picture that is cropped to its list may end anywhere in the gap; a cover is suspect.
                let is_near = 2 * end < gap || page.frame.contains(slot.center());
                let is_beyond = |other: &&Entry| {
                    let (down, to) = (other.bounds.y() - at.y(), other.bounds);
                    down.signum() == step.signum() && to.x() < at.right() && at.x() < to.right()
                };
                // No panel ends in the middle of a column, unless each entry has its own.
                let is_interrupted =
                    print.paper_ends(-step).is_none() && block.members.iter().any(is_beyond);
                let is_cut = is_interrupted
                    || if end > gap + 1 { print.is_like(shown) } else { is_near && !is_on_a_panel };
                if is_cut {
                    gaps.push(Gap::Cut { at: print.text() });
                }
                continue;
            }
            let is_unread = match entries.iter().any(|other| is_in(other.bounds)) {
                true => block.illegible.iter().any(|other| is_in(other.bounds)),
                false => print.is_like(slot),
            };
            // Above the first line stand headings.
            let is_in_block =
                is_below || block.members.iter().any(|other| other.bounds.y() < slot.bottom());
            if is_unread && is_in_block {
                gaps.push(Gap::Unread { beside: print.text(), is_below });
            }
        }
    }
    gaps
}

/// How an entry is printed.
struct Print<'a> {
    page: &'a Page,
    entry: &'a Entry,
    paper: u8,
    contrast: u8,
}

impl<'a> Print<'a> {
    fn of(page: &'a Page, entry: &'a Entry) -> Option<Self> {
        let around = entry.bounds.grown((entry.size / 3.0) as i32);
        let paper = rim(pixels::crop(page.gray.view(), around)).quantile(0.5)?;
        let levels: Histogram =
            pixels::crop(page.gray.view(), entry.bounds).iter().copied().collect();
        let contrast =
            paper.abs_diff(levels.quantile(0.03)?).max(paper.abs_diff(levels.quantile(0.97)?));
        Some(Self { page, entry, paper, contrast })
    }

    fn crop(&self, area: Rect) -> ArrayView2<'a, u8> {
        pixels::crop(self.page.gray.view(), area)
    }

    /// Whether, just beyond either end, the picture stops, another paper begins, or more ink follows.
    fn is_cut_short(&self) -> bool {
        let (at, reach) = (self.entry.bounds, (TOUCHING * self.entry.size).ceil() as i32);
        // The share of a column that differs from the paper, level with the entry or above and below it.
        let share = |x: i32, rise: i32, least: u8| {
            let column = self.crop(Rect::new(x, at.y() - rise, 1, at.height()));
            column.iter().filter(|level| level.abs_diff(self.paper) >= least).count() as f32
                / column.len() as f32
        };
        let (ink, tint) = (self.contrast / 2, self.tint());
        let half = at.height() as i32 / 2;
        [(at.x() - 1, -1), (at.right(), 1)].into_iter().any(|(end, outwards)| {
            let x = |distance: i32| end + outwards * distance;
            // Unlike the side of a box, a part of a letter stops at the height of the line.
            let is_stroke = |x| {
                share(x, 0, ink) >= 1.0 / 3.0
                    && share(x, 2 * half, ink).max(share(x, -2 * half, ink)) < 0.5
            };
            let is_covered =
                |distance| [-half, half].iter().all(|&rise| share(x(distance), rise, tint) >= 1.0);
            // The blurred edge of its own last letter is passed over first.
            !(0..self.page.gray.ncols() as i32).contains(&x(reach))
                || (0..=reach).map(x).skip_while(|&x| share(x, 0, tint) > 0.0).any(is_stroke)
                || (reach..=3 * reach).all(is_covered)
        })
    }

    /// The row of pixels that is so far above it, or below it if `step` is positive.
    fn row(&self, step: i32, distance: i32) -> Rect {
        let at = self.entry.bounds;
        let y = if step > 0 { at.bottom() + distance } else { at.y() - 1 - distance };
        Rect::new(at.x(), y, at.width(), 1)
    }

    /// How far from it the paper or the picture ends, if that is within `step`. A rule, which is
    /// thinner than half a letter, is no end.
    fn paper_ends(&self, step: i32) -> Option<i32> {
        let is_gone = |distance: i32| {
            let (row, is_other) =
                (self.row(step, distance), |level: &u8| level.abs_diff(self.paper) >= self.tint());
            !self.page.frame.contains(row.center()) || self.crop(row).iter().all(is_other)
        };
        (0..step.abs()).find(|&from| (from..=from + self.entry.size as i32 / 2).all(is_gone))
    }

    fn text(&self) -> String {
        self.entry.spelling.text.clone()
    }

    /// Levels that differ from the paper's by this much are another paper.
    fn tint(&self) -> u8 {
        OTHER_PAPER.max(self.contrast / 6)
    }

    /// Whether `area` has strokes of such ink as the entry's, in a third of its rows.
    fn is_like(&self, area: Rect) -> bool {
        let is_ink = |level: u8| level.abs_diff(self.paper) >= self.contrast / 2;
        let strokes = |row: &ArrayView1<u8>| {
            (1..row.len()).filter(|&x| is_ink(row[x]) && !is_ink(row[x - 1])).count()
        };
        let crop = self.crop(area);
        3 * crop.outer_iter().filter(|row| strokes(row) >= 3).count() >= crop.nrows().max(1)
    }
}
