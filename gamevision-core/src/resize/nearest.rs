//! Scaling by picking pixels, with one shuffle for all that lie within a vector.

use fearless_simd::prelude::*;
use ndarray::ArrayViewMut2;

use super::Side;
use crate::rows::{self, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, padded, prefetch_at, store};
use crate::simd::native::vector_bytes;

/// New values from `to` on, and where each lies among the old ones from `from` on.
struct Group {
    from: usize,
    to: usize,
    order: [u8; 64],
}

pub(super) fn scale(
    source: &Rows<'_>,
    channels: usize,
    across: Side,
    down: Side,
    out: ArrayViewMut2<'_, u8>,
) {
    let pick = |side: Side, at: usize| ((at as f64 * side.step()) as usize).min(side.old - 1);
    let lanes = vector_bytes(source.width());
    let mut groups: Vec<Group> = Vec::new();
    for x in 0..across.new {
        let (from, to) = (pick(across, x) * channels, x * channels);
        let fits = |group: &Group| (from - group.from).max(to - group.to) + channels <= lanes;
        if !groups.last().is_some_and(fits) {
            groups.push(Group {
                from: from.min(source.width().saturating_sub(lanes)),
                to,
                order: [0; 64],
            });
        }
        let Some(group) = groups.last_mut() else { continue };
        for channel in 0..channels {
            group.order[to - group.to + channel] = (from - group.from + channel) as u8;
        }
    }
    rows::fill(out, |band| {
        let (mut line, mut held) = (Line::new(across.new * channels, 0), None);
        for (y, out) in band {
            if held.replace(pick(down, y)) != Some(pick(down, y)) {
                let (row, next) = (source.row(pick(down, y)), source.row(pick(down, y + 1)));
                let row = if row.len() < lanes { &padded::<64>(row) } else { row };
                dispatch_wide!(source.width(), simd => shuffle(simd, row, next, &groups, &mut line));
            }
            out.copy_from_slice(&line[..out.len()]);
        }
    });
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, row: &[u8], next: &[u8], groups: &[Group], out: &mut [u8]) {
    for group in groups {
        prefetch_at(next, group.from);
        let (old, order): (S::u8s, S::u8s) =
            (load(simd, row, group.from), load(simd, &group.order, 0));
        store(old.swizzle_dyn(order), out, group.to);
    }
}
