//! Correlation by its definition, for a block of neighbouring positions at once.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::Template;
use super::strip::{Scores, Strip};
use crate::simd::dispatch;

const LANES: usize = 16;

/// The positions whose sums are kept in registers together.
pub(super) const BLOCK: usize = 2 * LANES;

/// Holds a strip in floating point.
#[derive(Default)]
pub(super) struct Direct {
    values: Vec<f32>,
}

impl Direct {
    pub(super) fn correlate(
        &mut self,
        strip: &Strip,
        templates: &[Template],
        out: &mut Scores<'_>,
    ) {
        self.values.clear();
        self.values.extend(strip.values.iter().copied().map(f32::from));
        for (template, rows) in templates.iter().zip(out) {
            for (y, row) in rows.iter_mut().enumerate() {
                dispatch!(simd => self.correlate_row(simd, strip, template, y, row));
            }
        }
    }

    #[inline(always)]
    fn correlate_row<S: Simd>(
        &self,
        simd: S,
        strip: &Strip,
        template: &Template,
        y: usize,
        row: &mut [f32],
    ) {
        let (width, zero) = (template.width(), f32x16::splat(simd, 0.0));
        for (index, scores) in row.chunks_mut(BLOCK).enumerate() {
            let mut totals = [zero; 2];
            for (channel, weights) in template.weights.iter().enumerate() {
                for line in 0..template.height() {
                    let start = (channel * strip.height + y + line) * strip.width + index * BLOCK;
                    let pixels = self.values[start..][..width + BLOCK - 1].windows(BLOCK);
                    // Each line is summed apart, since long sums lose precision.
                    let mut sums = [zero; 2];
                    for (pixels, &weight) in pixels.zip(&weights[line * width..][..width]) {
                        sums[0] += f32x16::from_slice(simd, &pixels[..LANES]) * weight;
                        sums[1] += f32x16::from_slice(simd, &pixels[LANES..]) * weight;
                    }
                    totals = [totals[0] + sums[0], totals[1] + sums[1]];
                }
            }
            let totals = [totals[0].to_array(), totals[1].to_array()];
            scores.copy_from_slice(&totals.as_flattened()[..scores.len()]);
        }
    }
}
