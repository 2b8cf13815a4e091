//! The darkest or brightest pixel under an element, one row after another.
//!
//! Each of the element's rectangles is taken down the columns and then along the row. Both ways,
//! a pass over four taps makes a span four times as long, until a few spans cover the side. The
//! rectangles share the spans down the columns, and all of it stays in the nearest caches.

use std::mem;
use std::ops::Range;

use super::taps::Far;
use super::{Element, Extreme};
use crate::geometry::Rect;
use crate::rows::{Line, Ring};

/// How many spans make the next longer one.
const GROWTH: usize = 4;
/// The most spans that cover a side. One more tap costs less than one more pass.
const MAX_TAPS: usize = 7;

/// Gives a row of the picture by its `y`.
pub(crate) type Source<'s, 'r> = &'s dyn Fn(usize) -> &'r [u8];

/// An element on its way down a picture.
pub(crate) struct Extremes {
    extreme: Extreme,
    parts: Vec<Part>,
    /// The rows that they cover, as offsets from the one that is written.
    reach: Range<isize>,
    /// The next row to write.
    y: isize,
    columns: Columns,
    /// One rectangle's extremes down the columns from `start` on, between neutral margins.
    line: Line<u8>,
    start: usize,
    passes: [Line<u8>; 2],
    /// The extreme of the rectangles so far, and room for the next.
    totals: [Line<u8>; 2],
}

impl Extremes {
    /// For a picture of `(height, width)`, from `first_row` down.
    pub(crate) fn new(
        element: &Element,
        extreme: Extreme,
        (height, width): (usize, usize),
        first_row: usize,
    ) -> Self {
        let [across, down] = [width, height].map(|side| i32::try_from(side).unwrap_or(i32::MAX));
        let within_reach = Rect::from_edges(1 - across, 1 - down, across, down);
        let (mut parts, mut bounds) = (Vec::new(), Rect::new(0, 0, 1, 1));
        for part in element.offsets().map(|part| part.intersection(within_reach)) {
            if !part.is_empty() {
                let (across, down) =
                    (Side::new(part.x(), part.width()), Side::new(part.y(), part.height()));
                parts.push(Part { across, down });
                bounds = bounds.union(part);
            }
        }
        let margin = bounds.x().unsigned_abs().max(bounds.right().unsigned_abs()) as usize;
        let (start, y) = (margin.next_multiple_of(64), first_row as isize);
        let line = || Line::new(start + width + margin, extreme.neutral());
        Self {
            extreme,
            reach: bounds.y() as isize..bounds.bottom() as isize,
            y,
            columns: Columns::new(&parts, bounds, extreme, (height, width), y),
            parts,
            line: line(),
            start,
            passes: [line(), line()],
            totals: [line(), line()],
        }
    }

    /// The rows of the picture that the next row is made from.
    pub(crate) fn needs(&self) -> Range<usize> {
        let clip = |offset: isize| ((self.y + offset).max(0) as usize).min(self.columns.height);
        clip(self.reach.start)..clip(self.reach.end)
    }

    /// The most rows that [`Self::needs`] gives.
    pub(crate) fn most_rows(&self) -> usize {
        self.reach.len().min(self.columns.height)
    }

    pub(crate) fn next_row(&mut self, source: Source<'_, '_>, out: &mut [u8]) {
        let (extreme, width, y) = (self.extreme, out.len(), self.y);
        self.columns.extend_to(y + self.reach.end, source, extreme);
        self.y += 1;
        if self.parts.is_empty() {
            out.fill(extreme.neutral());
        }
        for (index, &Part { across, down }) in self.parts.iter().enumerate() {
            let mut taps = [&[][..]; MAX_TAPS + 1];
            let mut count = self.columns.cover(y, down, source, &mut taps);
            if (across.start, across.length) != (0, 1) {
                let far = if down.level == 0 { Far::LastTap } else { Far::Nothing };
                extreme.of(&taps[..count], &mut self.line[self.start..][..width], far);
                let columns = &self.line[self.start.wrapping_add_signed(across.start)..];
                let spans = widen(extreme, columns, across, width, &mut self.passes);
                count = across.cover(&mut taps, |offset| &spans[offset..]);
            }
            self.totals.swap(0, 1);
            let [total, earlier] = &mut self.totals;
            taps[count] = earlier;
            let is_last = index + 1 == self.parts.len();
            let (target, far) =
                if is_last { (&mut *out, Far::Out) } else { (&mut total[..width], Far::Nothing) };
            extreme.of(&taps[..count + usize::from(index > 0)], target, far);
        }
    }
}

/// One of an element's rectangles.
#[derive(Clone, Copy)]
struct Part {
    across: Side,
    down: Side,
}

/// A side of a rectangle, and the spans that cover it.
#[derive(Clone, Copy)]
struct Side {
    /// As an offset from the pixel that is written.
    start: isize,
    length: usize,
    /// How many passes make the spans.
    level: usize,
    count: usize,
}

impl Side {
    fn new(start: i32, length: u32) -> Self {
        let (start, length) = (start as isize, length as usize);
        let level = (0..).take_while(|&level| span(level) * MAX_TAPS < length).count();
        Self { start, length, level, count: length.div_ceil(span(level)) }
    }

    /// Writes the spans to `taps`, and gives their number.
    #[inline]
    fn cover<'a>(self, taps: &mut [&'a [u8]], span_at: impl Fn(usize) -> &'a [u8]) -> usize {
        let span = span(self.level);
        for (index, tap) in taps[..self.count].iter_mut().enumerate() {
            *tap = span_at((index * span).min(self.length - span));
        }
        self.count
    }
}

fn span(level: usize) -> usize {
    1 << (level as u32 * GROWTH.ilog2())
}

/// The extremes of the spans along a row that suit `side`, for `width` windows.
fn widen<'a>(
    extreme: Extreme,
    columns: &'a [u8],
    side: Side,
    width: usize,
    [front, back]: &'a mut [Line<u8>; 2],
) -> &'a [u8] {
    for level in 0..side.level {
        let shorter = if level == 0 { columns } else { &back[..] };
        let taps: [_; GROWTH] = std::array::from_fn(|tap| &shorter[tap * span(level)..]);
        extreme.of(&taps, &mut front[..width + side.length - span(level + 1)], Far::Nothing);
        mem::swap(front, back);
    }
    if side.level == 0 { columns } else { back }
}

/// The extremes of spans down the columns, each known by its level and its top row.
struct Columns {
    /// From level 1 on. Level 0 is the picture.
    levels: Vec<Ring>,
    outside: Vec<u8>,
    height: usize,
    /// The row after the last that the spans have taken in.
    end: isize,
}

impl Columns {
    fn new(
        parts: &[Part],
        bounds: Rect,
        extreme: Extreme,
        (height, width): (usize, usize),
        first_row: isize,
    ) -> Self {
        let highest = parts.iter().map(|part| part.down.level).max().unwrap_or(0);
        let top = first_row + bounds.y() as isize;
        let ring = |level: usize| {
            // A span is kept for as long as a rectangle, or the next level, will read it.
            let readers = parts.iter().filter(|part| part.down.level == level);
            let oldest =
                readers.map(|part| part.down.start.abs_diff(bounds.bottom() as isize)).max();
            let oldest = oldest.max((level < highest).then(|| span(level + 1))).unwrap_or(0);
            Ring::new(oldest + 1 - span(level), width, top)
        };
        let outside = vec![extreme.neutral(); width];
        Self { levels: (1..=highest).map(ring).collect(), outside, height, end: top }
    }

    fn extend_to(&mut self, end: isize, source: Source<'_, '_>, extreme: Extreme) {
        while self.end < end {
            self.end += 1;
            for level in 1..=self.levels.len() {
                let top = self.end - span(level) as isize;
                let (lower, [ring, ..]) = self.levels.split_at_mut(level - 1) else { break };
                if top == ring.end() {
                    let taps: [_; GROWTH] = std::array::from_fn(|tap| {
                        let y = top + (tap * span(level - 1)) as isize;
                        row_of(lower.last(), y, self.height, source).unwrap_or(&self.outside)
                    });
                    let far = if level == 1 { Far::LastTap } else { Far::Nothing };
                    extreme.of(&taps, &mut ring.push()[..self.outside.len()], far);
                }
            }
        }
    }

    /// Like [`Side::cover`], for the rows along `side` at row `y`.
    fn cover<'a, 'r: 'a>(
        &'a self,
        y: isize,
        side: Side,
        source: Source<'_, 'r>,
        taps: &mut [&'a [u8]],
    ) -> usize {
        let (top, ring) = (y + side.start, self.levels[..side.level].last());
        side.cover(taps, |offset| {
            row_of(ring, top + offset as isize, self.height, source).unwrap_or(&self.outside)
        })
    }
}

/// Row `y` of `ring`, or without one of the picture, unless it lies outside that.
#[inline]
fn row_of<'a, 'r: 'a>(
    ring: Option<&'a Ring>,
    y: isize,
    height: usize,
    source: Source<'_, 'r>,
) -> Option<&'a [u8]> {
    match ring {
        Some(ring) => Some(ring.row(y)),
        None => (0..height as isize).contains(&y).then(|| source(y as usize)),
    }
}
