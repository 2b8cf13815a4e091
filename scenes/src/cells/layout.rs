//! What the cells of a grid have in common, and where each lies. Lengths are in pixels.

use fastrand::Rng;

use crate::chance::Draws;
use crate::dice::Dice;
use crate::paint::{Color, Position};

#[derive(Clone)]
pub(crate) struct Layout {
    /// The lines between its columns, and those between its rows, with the outer ones.
    pub(crate) edges: [Vec<f32>; 2],
    pub(crate) pitch: [f32; 2],
    /// Of a capital.
    pub(crate) height: f32,
    pub(crate) page: Color,
    pub(crate) dice: Option<Dice>,
}

impl Layout {
    /// So many columns and rows for capitals of `height`, with a narrow margin.
    pub(crate) fn random(counts: [usize; 2], height: f32, rng: &mut Rng) -> Self {
        let may_be_dice = counts[0].max(counts[1]) <= 6 && height > 8.0;
        let dice = (may_be_dice && rng.chance(0.2)).then(|| Dice::random(rng));
        let share = match rng.u8(..20) {
            _ if dice.is_some() => rng.within(0.3..0.56),
            0..2 => rng.within(0.16..0.3),
            2..6 => rng.within(0.6..0.8),
            _ => rng.within(0.3..0.62),
        };
        let down = height / share;
        let across = match rng.u8(..10) {
            _ if dice.is_some() => down,
            0 => height * rng.within(0.85..1.4),
            1..4 => down * rng.scale(0.65..1.6),
            _ => down,
        };
        let pitch = [across.max(0.85 * height).max(0.45 * down), down];
        let unevenness =
            if share < 0.55 && dice.is_none() { rng.sometimes(0.15, 0.0..0.25) } else { 0.0 };
        let edges = [0, 1].map(|axis| {
            let next = |edge: &f32| Some(edge + pitch[axis] * (1.0 + rng.around(unevenness)));
            std::iter::successors(Some(0.3 * pitch[axis]), next).take(counts[axis] + 1).collect()
        });
        Self {
            edges,
            pitch,
            height,
            page: dice.map_or_else(|| rng.paper(), |dice| dice.tray),
            dice,
        }
    }

    pub(crate) fn shifted(mut self, offset: [f32; 2]) -> Self {
        for (edges, offset) in self.edges.iter_mut().zip(offset) {
            edges.iter_mut().for_each(|edge| *edge += offset);
        }
        self
    }

    /// Its columns and rows.
    pub(crate) fn counts(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.edges[axis].len() - 1)
    }

    /// Its top left and its bottom right corner.
    pub(crate) fn corners(&self) -> [Position; 2] {
        [
            [0, 1].map(|axis| self.edges[axis][0]),
            [0, 1].map(|axis| self.edges[axis][self.counts()[axis]]),
        ]
    }

    /// Of a sheet that has just room for it.
    pub(crate) fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| (self.corners()[1][axis] + 0.3 * self.pitch[axis]) as u32)
    }

    pub(crate) fn middle(&self, axis: usize, line: usize) -> f32 {
        self.edges[axis][line].midpoint(self.edges[axis][line + 1])
    }

    /// Row by row.
    pub(crate) fn centers(&self) -> impl Iterator<Item = Position> {
        let [columns, rows] = self.counts();
        (0..rows * columns)
            .map(move |cell| [self.middle(0, cell % columns), self.middle(1, cell / columns)])
    }

    /// The shorter side of a cell.
    pub(crate) fn unit(&self) -> f32 {
        self.pitch[0].min(self.pitch[1])
    }
}
