//! Where cards lie, and how a camera sees them: one homography for each card.
//!
//! On a card, `x` runs along its length from -0.5 to 0.5, and `y` across it in the same unit.

use std::f32::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use nalgebra::{Matrix3, Point2, Vector2};
use tiny_skia::Transform;

use crate::chance::Draws;
use crate::paint::Position;

/// How cards are laid out, and from where they are seen.
#[derive(Clone, Debug)]
pub struct View {
    /// In pixels, at the middle of the table.
    pub card_length: f32,
    /// Cards in a row.
    pub columns: usize,
    /// Whether cards stand with their length up the table.
    pub upright: bool,
    /// Between cards, in card lengths.
    pub gap: f32,
    /// More room between columns and between rows, in card lengths.
    pub aisles: [f32; 2],
    /// The most that a card lies out of its place, in card lengths.
    pub scatter: f32,
    /// The most that a card is turned from its row, in radians.
    pub disorder: f32,
    /// How far the whole layout is turned, in radians.
    pub turn: f32,
    /// The camera's angle from straight above, in radians.
    pub tilt: f32,
    /// How far the camera is turned about its own axis, in radians.
    pub roll: f32,
    /// Its distance from the table's middle, in diagonals of the layout.
    pub distance: f32,
    /// Around the cards, in card lengths. Below zero the frame cuts them.
    pub margin: f32,
}

impl Default for View {
    fn default() -> Self {
        Self {
            card_length: 150.0,
            columns: 4,
            upright: true,
            gap: 0.1,
            aisles: [0.0; 2],
            scatter: 0.0,
            disorder: 0.0,
            turn: 0.0,
            tilt: 0.0,
            roll: 0.0,
            distance: 1.3,
            margin: 0.25,
        }
    }
}

impl View {
    pub(super) fn hand_held(rng: &mut Rng) -> Self {
        Self {
            card_length: 48.0 * rng.within(0.0..1.4).exp(),
            columns: rng.usize(3..=4),
            upright: rng.bool(),
            gap: rng.sometimes(0.8, 0.0..0.2),
            disorder: if rng.chance(0.15) { PI } else { rng.within(0.0..0.15) },
            turn: rng.around(0.2) + rng.sometimes(0.25, 0.0..PI),
            tilt: rng.sometimes(0.75, 0.0..1.05),
            margin: rng.within(-0.03..0.35),
            ..Self::default()
        }
    }

    pub(super) fn square_on(rng: &mut Rng) -> Self {
        Self {
            card_length: rng.within(70.0..200.0),
            columns: rng.usize(3..=4),
            upright: rng.chance(0.3),
            gap: rng.within(0.03..0.2),
            margin: rng.within(0.0..0.3),
            ..Self::default()
        }
    }

    /// The picture's size, and the pose of each of `count` cards in it.
    pub(super) fn arrange(&self, count: usize, width: f32, rng: &mut Rng) -> ([u32; 2], Vec<Pose>) {
        let slots = if count == 0 { self.columns * self.columns } else { count };
        let columns = self.columns.min(slots);
        let grid = Vector2::new(columns as f32, slots.div_ceil(columns) as f32);
        let card = if self.upright { Vector2::new(width, 1.0) } else { Vector2::new(1.0, width) };
        let swept = (card + card.yx() * self.disorder).map(|side| side.min(card.norm()));
        let pitch = swept.add_scalar(self.gap) + Vector2::from(self.aisles);
        let mut lens = Matrix3::new_nonuniform_scaling(&Vector2::new(1.0, self.tilt.cos()));
        lens.m32 = -self.tilt.sin() / (self.distance * grid.component_mul(&pitch).norm());
        let zoom = Matrix3::new_scaling(self.card_length) * Matrix3::new_rotation(self.roll);
        let table = zoom * lens * Matrix3::new_rotation(self.turn);
        let slip = self.gap.min(self.disorder) / 2.0 + self.scatter;
        let pose = |slot: usize| {
            let cell = Vector2::new((slot % columns) as f32, (slot / columns) as f32);
            let slip = Vector2::from_fn(|_, _| rng.around(slip));
            let center = (cell - grid.add_scalar(-1.0) / 2.0).component_mul(&pitch) + slip;
            let angle = rng.around(self.disorder) + if self.upright { FRAC_PI_2 } else { 0.0 };
            Pose(table * Matrix3::new_translation(&center) * Matrix3::new_rotation(angle))
        };
        let poses: Vec<Pose> = (0..slots).map(pose).collect();
        let corners = || poses.iter().flat_map(|pose| pose.corners(width)).map(Vector2::from);
        let margin = self.margin * self.card_length;
        let low = corners().fold(Vector2::zeros(), |a, b| a.inf(&b)).add_scalar(-margin);
        let high = corners().fold(Vector2::zeros(), |a, b| a.sup(&b)).add_scalar(margin);
        let framed = poses.iter().map(|pose| Pose(Matrix3::new_translation(&-low) * pose.0));
        ((high - low).map(|side| side.max(1.0) as u32).into(), framed.collect())
    }
}

/// The map from a card to the picture.
#[derive(Clone, Copy)]
pub(super) struct Pose(Matrix3<f32>);

impl Pose {
    pub(super) fn at(&self, position: Position) -> Position {
        self.0.transform_point(&Point2::from(position)).into()
    }

    pub(super) fn corners(&self, width: f32) -> [Position; 4] {
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[x, y]| self.at([x, y * width]))
    }

    /// A card's length in pixels, where it is least foreshortened.
    pub(super) fn unit(&self) -> f32 {
        let (across, down) = self.near([0.0; 2]).get_scale();
        across.max(down)
    }

    /// The same pose, moved in the picture.
    pub(super) fn shifted(&self, offset: [f32; 2]) -> Self {
        Self(Matrix3::new_translation(&offset.into()) * self.0)
    }

    /// The pose of a card that is turned and scaled against this one.
    pub(super) fn altered(&self, angle: f32, scale: f32) -> Self {
        Self(self.0 * Matrix3::new_rotation(angle) * Matrix3::new_scaling(scale))
    }

    /// The affine map that is like this one around a position, and has its origin there.
    pub(super) fn near(&self, [x, y]: Position) -> Transform {
        const STEP: f32 = 0.01;
        let origin = Vector2::from(self.at([x, y]));
        let [right, down] =
            [[x + STEP, y], [x, y + STEP]].map(|to| (Vector2::from(self.at(to)) - origin) / STEP);
        Transform::from_row(right.x, right.y, down.x, down.y, origin.x, origin.y)
    }
}
