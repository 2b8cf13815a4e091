//! A figure in a cell: a small picture to compare with others, and a few traits that hint at what it is.

use super::color::{Color, Tint, greenness, warmth};

/// The side of the picture of a cell, in pixels.
pub(super) const SIDE: usize = 12;
/// Figures are compared at half that size, which forgives a small shift.
const BLOCKS: usize = SIDE * SIDE / 4;

#[derive(Clone, Debug)]
pub(super) struct Figure {
    coverage: [f32; BLOCKS],
    tints: [Tint; BLOCKS],
    pub(super) traits: Traits,
}

/// What can be said of a figure whatever its style. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traits {
    /// How much of the cell it covers.
    pub(super) mass: f32,
    /// Its height against the cell's.
    pub(super) height: f32,
    /// How much of it is green.
    pub(super) green: f32,
    /// How much of it is red, orange or brown.
    pub(super) warm: f32,
    /// Its width near its foot against its greatest: little for a trunk, all for a tent.
    pub(super) foot: f32,
    /// Its width near its top against its greatest: little for a tent, all for a cross.
    pub(super) head: f32,
}

impl Figure {
    pub(super) fn new(coverage: &[f32; SIDE * SIDE], colors: &[Color; SIDE * SIDE]) -> Self {
        let mut figure = Self {
            coverage: [0.0; BLOCKS],
            tints: [Tint::zeros(); BLOCKS],
            traits: outline(coverage),
        };
        let total: f32 = coverage.iter().sum();
        for (at, (&covered, color)) in coverage.iter().zip(colors).enumerate() {
            if covered > 0.0 {
                let (block, tint) = (at / SIDE / 2 * (SIDE / 2) + at % SIDE / 2, color.tint());
                figure.coverage[block] += covered;
                figure.tints[block] += covered * tint;
                figure.traits.green += covered * greenness(&tint) / total;
                figure.traits.warm += covered * warmth(&tint) / total;
            }
        }
        for (tint, covered) in figure.tints.iter_mut().zip(figure.coverage) {
            *tint /= covered.max(f32::EPSILON);
        }
        figure
    }

    /// From 0 for twins to about 1 for figures with nothing in common.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        /// Games recolour a figure to show a mistake, so colour alone parts two only this far.
        const RECOLORED: f32 = 0.25;
        let (mut shared, mut total, mut recoloring) = (f32::EPSILON, f32::EPSILON, 0.0);
        for block in 0..BLOCKS {
            let both = self.coverage[block].min(other.coverage[block]);
            shared += both;
            total += self.coverage[block] + other.coverage[block];
            recoloring += both * (self.tints[block] - other.tints[block]).norm().min(1.0);
        }
        let reshaping = 1.0 - 2.0 * shared / total;
        reshaping + (recoloring / shared).min(RECOLORED + reshaping)
    }
}

impl Traits {
    pub(super) fn mean(all: &[Self]) -> Self {
        let mean = |part: fn(&Self) -> f32| all.iter().map(part).sum::<f32>() / all.len() as f32;
        Self {
            mass: mean(|traits| traits.mass),
            height: mean(|traits| traits.height),
            green: mean(|traits| traits.green),
            warm: mean(|traits| traits.warm),
            foot: mean(|traits| traits.foot),
            head: mean(|traits| traits.head),
        }
    }
}

/// The traits of shape, from the width of each row between its first and last covered pixels.
fn outline(coverage: &[f32; SIDE * SIDE]) -> Traits {
    let width = |row: &[f32]| {
        let is_covered = |&covered: &f32| covered >= 0.5;
        Some((row.iter().rposition(is_covered)? - row.iter().position(is_covered)? + 1) as f32)
    };
    let widths: Vec<f32> = coverage.chunks(SIDE).filter_map(width).collect();
    let (widest, end) = (widths.iter().copied().fold(1.0, f32::max), widths.len().div_ceil(5));
    let part = |rows: &[f32]| rows.iter().sum::<f32>() / (end.max(1) as f32 * widest);
    Traits {
        mass: coverage.iter().sum::<f32>() / coverage.len() as f32,
        height: widths.len() as f32 / SIDE as f32,
        foot: part(&widths[widths.len() - end..]),
        head: part(&widths[..end]),
        ..Traits::default()
    }
}
