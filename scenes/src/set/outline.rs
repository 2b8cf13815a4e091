//! The shapes of symbols, as polygons that reach from -1 to 1 across (`x`) and along (`y`).

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use nalgebra::Vector2;

use crate::chance::Draws;
use crate::paint::Position;

/// Half of a printed squiggle, from tip to tip. The other half is this one turned around.
const SQUIGGLE: [Position; 7] = [
    [-0.95, -0.86],
    [-0.45, -1.0],
    [0.4, -0.85],
    [0.85, -0.45],
    [0.7, -0.05],
    [0.44, 0.28],
    [0.58, 0.58],
];

/// What a player would call a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A rhombus.
    Diamond,
    /// A stadium, an ellipse or a circle.
    Oval,
    /// Any wave.
    Squiggle,
    /// A rectangle or a square, perhaps with round corners.
    Rectangle,
    /// A triangle.
    Triangle,
    /// Anything else.
    Other,
}

/// The shape of a symbol.
#[derive(Clone, Debug)]
pub struct Outline {
    /// What it is called.
    pub figure: Figure,
    /// Its corners, in order.
    pub points: Vec<Position>,
}

impl Outline {
    /// The printed game's diamond, oval and squiggle.
    pub fn standard() -> [Self; 3] {
        [Self::diamond(), Self::oval(0.47), Self::squiggle(&SQUIGGLE)]
    }

    /// A diamond.
    pub fn diamond() -> Self {
        let points = vec![[0.0, -1.05], [1.05, 0.0], [0.0, 1.05], [-1.05, 0.0]];
        Self { figure: Figure::Diamond, points }
    }

    /// An oval whose round ends each take `cap` of its half length: at 1 it is an ellipse.
    pub fn oval(cap: f32) -> Self {
        Self { figure: Figure::Oval, points: rounded([1.0, 1.0], [1.0, cap]) }
    }

    /// A rectangle whose corners are rounded by `radius` of its half width.
    pub fn rectangle(radius: f32) -> Self {
        Self { figure: Figure::Rectangle, points: rounded([1.0, 1.0], [radius, 0.6 * radius]) }
    }

    /// A triangle that points along the symbol.
    pub fn triangle() -> Self {
        Self { figure: Figure::Triangle, points: vec![[0.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] }
    }

    /// The squiggle of some edition of the printed game.
    pub(super) fn printed_squiggle(rng: &mut Rng) -> Self {
        let mut half = SQUIGGLE.map(|[x, y]| [x + rng.around(0.14), y + rng.around(0.06)]);
        let plumpness = rng.within(-0.05..0.2);
        half[4..].iter_mut().for_each(|[x, _]| *x += plumpness);
        let mirror = if rng.bool() { 1.0 } else { -1.0 };
        Self::squiggle(&half.map(|[x, y]| [mirror * x, y]))
    }

    /// Some programmer's squiggle: a band that swings, with round, square or pointed ends.
    pub(super) fn drawn_squiggle(rng: &mut Rng) -> Self {
        let (swing, periods) = (rng.within(0.22..0.6), rng.within(0.7..1.4));
        let (ends, slant) = (*rng.pick(&[3, 8, 8, 200, 200]), rng.sometimes(0.3, -0.35..0.35));
        let (sign, waist) = (if rng.bool() { 1.0 } else { -1.0 }, rng.sometimes(0.2, 0.0..0.4));
        let side = (-12..=12).map(|step| (step as f32 / 24.0 * PI).sin()).map(|y| {
            let body = (1.0 - y.abs().powi(ends)).sqrt() * (1.0 - waist * (1.0 - y * y).powi(4));
            let half = (1.0 - swing) * body;
            [sign * (swing * (y * PI * periods).sin() + half), y + slant * half]
        });
        let points = side.clone().chain(side.map(|[x, y]| [-x, -y])).collect();
        Self::fitted(Figure::Squiggle, points)
    }

    /// A shape without a name: round, with one or two rings of bumps or spikes.
    pub(super) fn invented(rng: &mut Rng) -> Self {
        let waves = [0.1..0.36, 0.0..0.15].map(|depth| {
            let phase = *rng.pick(&[0.0, PI]) + rng.sometimes(0.3, 0.0..TAU);
            (rng.u8(2..=7), rng.within(depth), phase)
        });
        let lobes = usize::from(waves[0].0);
        let corners = if lobes > 2 && rng.chance(0.3) { 2 * lobes } else { 48 };
        let point = |angle: f32| {
            let bumps =
                waves.map(|(lobes, depth, at)| depth * (f32::from(lobes) * angle + at).cos());
            let radius = 1.0 + bumps.iter().sum::<f32>();
            [radius * angle.sin(), -radius * angle.cos()]
        };
        Self::fitted(Figure::Other, around(corners).map(point).collect())
    }

    /// Some programmer's squiggle: a thick line that swings, with round or square ends.
    pub(super) fn stroked_squiggle(rng: &mut Rng) -> Self {
        let (swing, periods) = (rng.within(0.12..0.4), rng.within(0.8..1.8));
        let (half, is_round) = (rng.within(0.12..0.3).min(0.35 / periods), rng.chance(0.6));
        let middle = |y: f32| Vector2::new(swing * (y * PI * periods).sin(), y);
        let beside = |y: f32, angle: f32| {
            let ahead = (middle(y + 0.01) - middle(y)).normalize();
            middle(y) + half * (Vector2::new(ahead.y, -ahead.x) * angle.cos() + ahead * angle.sin())
        };
        let side = (-16..=16).map(|step| beside(step as f32 / 16.0, 0.0));
        let cap = (1..6).filter(|_| is_round).map(|step| beside(1.0, step as f32 * PI / 6.0));
        let half: Vec<_> = side.chain(cap).collect();
        let points = half.iter().copied().chain(half.iter().map(|at| -at)).map(Into::into);
        Self::fitted(Figure::Squiggle, points.collect())
    }

    /// Some programmer's squiggle: a spline through knots that were placed by eye.
    pub(super) fn sketched_squiggle(rng: &mut Rng) -> Self {
        let half = SQUIGGLE.map(|[x, y]| [x + rng.around(0.4), y + rng.around(0.15)]);
        Self::fitted(Figure::Squiggle, Self::squiggle(&half).points)
    }

    /// Some programmer's squiggle: a flag, with square ends and little swing.
    pub(super) fn flag(rng: &mut Rng) -> Self {
        let (swing, periods) = (rng.within(0.1..0.35), rng.within(0.85..1.15));
        let side = (-8..=8).map(|step| step as f32 / 8.0);
        let side = side.map(|y| [1.0 + swing * ((y * PI * periods).sin() - 1.0), y]);
        Self::fitted(Figure::Squiggle, side.clone().chain(side.map(|[x, y]| [-x, -y])).collect())
    }

    /// A shape without a name, as a lathe turns it: a few steps or swellings, alike on both sides.
    pub(super) fn turned(rng: &mut Rng) -> Self {
        let (count, is_reversible) = (rng.usize(2..6), rng.chance(0.4));
        let mut knots: Vec<Position> = Vec::new();
        for index in 0..count {
            let y = (index as f32 + rng.around(0.3)) / (count - 1) as f32;
            let is_tip = (index == 0 || index + 1 == count && !is_reversible) && rng.bool();
            knots.push([if is_tip { 0.0 } else { rng.within(0.25..1.0) }, y - 1.0]);
            if !is_tip && rng.chance(0.25) {
                knots.push([rng.within(0.25..1.0), y - 1.0]);
            }
        }
        if is_reversible {
            knots.iter_mut().for_each(|[_, y]| *y = y.min(0.0));
            knots.extend(knots.clone().into_iter().rev().map(|[x, y]| [x, -y]));
        }
        knots.extend(knots.clone().into_iter().rev().map(|[x, y]| [-x, y]));
        // Cutting corners again and again rounds them (Chaikin's algorithm).
        for _ in 0..if rng.chance(0.4) { 2 } else { 0 } {
            let edges = knots.iter().zip(knots.iter().cycle().skip(1));
            let cut = |(a, b): (&Position, &Position)| {
                [0.25, 0.75].map(|t| Vector2::from(*a).lerp(&Vector2::from(*b), t).into())
            };
            knots = edges.flat_map(cut).collect();
        }
        let middle = knots.iter().map(|[_, y]| y).sum::<f32>() / knots.len() as f32;
        Self::fitted(Figure::Other, knots.into_iter().map(|[x, y]| [x, y - middle]).collect())
    }

    /// A simple shape without a name: a pentagon, an octagon, a trapezium, a peanut or the like.
    pub(super) fn geometric(rng: &mut Rng) -> Self {
        let t = rng.within(0.3..0.7);
        let points = match rng.u8(..8) {
            0 => around(5).map(|angle| [angle.sin(), -angle.cos()]).collect(),
            1 => vec![[-t, -1.0], [t, -1.0], [1.0, 1.0], [-1.0, 1.0]],
            2 => vec![[-1.0, -1.0], [t, -1.0], [1.0, 1.0], [-t, 1.0]],
            3 => around(40).map(|angle| [angle.sin().max(0.0) - 0.5, angle.cos()]).collect(),
            4 => vec![[-1.0, -1.0], [0.0, t - 1.0], [1.0, -1.0], [1.0, t], [0.0, 1.0], [-1.0, t]],
            5 => vec![[t, -1.0], [0.2, -0.2], [1.0, -0.2], [-t, 1.0], [-0.2, 0.2], [-1.0, 0.2]],
            6 => {
                let waist = |y: f32| 1.0 - t * (1.0 - y * y).powi(4);
                around(48).map(|angle| [angle.sin() * waist(angle.cos()), angle.cos()]).collect()
            }
            _ => {
                let hollow = |x: f32| if x < 0.0 { -t * x } else { x };
                around(48).map(|angle| [hollow(angle.sin()) - 0.1, angle.cos()]).collect()
            }
        };
        Self::fitted(Figure::Other, points)
    }

    /// The same shape, lying along the row of symbols.
    #[must_use]
    pub(super) fn transposed(mut self) -> Self {
        self.points.iter_mut().for_each(|point| point.reverse());
        self
    }

    /// Shapes that no network is trained on: a leaf, a star, a hexagon, a cross, a heart, an
    /// hourglass and an arrow.
    pub fn held_out() -> [Self; 7] {
        let mirrored = |half: &[Position]| {
            half.iter().copied().chain(half.iter().rev().map(|&[x, y]| [-x, y])).collect()
        };
        let leaf = around(40).map(|t| [t.sin() * (t / 2.0).sin().powf(1.5), -t.cos()]);
        let star = around(10).zip([1.0, 0.48].into_iter().cycle());
        let heart = around(40).map(|t| {
            let dip = [-13.0, 5.0, 2.0, 1.0].iter().zip(1_u8..);
            [t.sin().powi(3), dip.map(|(depth, k)| depth * (f32::from(k) * t).cos()).sum()]
        });
        [
            leaf.collect(),
            star.map(|(t, radius)| [radius * t.sin(), -radius * t.cos()]).collect(),
            around(6).map(|t| [t.sin(), t.cos()]).collect(),
            mirrored(&[[0.4, -1.0], [0.4, -0.4], [1.0, -0.4], [1.0, 0.4], [0.4, 0.4], [0.4, 1.0]]),
            heart.collect(),
            mirrored(&[[1.0, -1.0], [0.3, 0.0], [1.0, 1.0]]),
            mirrored(&[[0.0, -1.0], [1.0, 0.0], [0.5, 0.0], [0.5, 1.0]]),
        ]
        .map(|points| Self::fitted(Figure::Other, points))
    }

    /// Whether a point is inside.
    pub fn contains(&self, [x, y]: Position) -> bool {
        crossings(&self.points, y).iter().filter(|&&at| at < x).count() % 2 == 1
    }

    /// The closed Catmull-Rom spline through `half` and its image under a half turn.
    fn squiggle(half: &[Position]) -> Self {
        let half = half.iter().map(|&knot| Vector2::from(knot));
        let knots: Vec<_> = half.clone().chain(half.map(|knot| -knot)).collect();
        let span = |first: usize| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|step| knots[(first + step) % knots.len()]);
            let (square, cube) = (2.0 * a - 5.0 * b + 4.0 * c - d, 3.0 * (b - c) + d - a);
            [0.0, 0.25, 0.5, 0.75].map(|t| (b + t * (c - a + t * (square + t * cube)) / 2.0).into())
        };
        Self { figure: Figure::Squiggle, points: (0..knots.len()).flat_map(span).collect() }
    }

    /// Stretches `points` to reach from -1 to 1.
    pub(super) fn fitted(figure: Figure, mut points: Vec<Position>) -> Self {
        for axis in 0..2 {
            let values = points.iter().map(|point| point[axis]);
            let (low, high) = (values.clone().fold(0.0, f32::min), values.fold(0.0, f32::max));
            points
                .iter_mut()
                .for_each(|at| at[axis] = (2.0 * at[axis] - low - high) / (high - low));
        }
        Self { figure, points }
    }
}

/// So many angles, evenly around a circle.
fn around(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| index as f32 / count as f32 * TAU)
}

/// Where the level line at `y` crosses a polygon, from the left.
pub(super) fn crossings(polygon: &[Position], y: f32) -> Vec<f32> {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let mut crossings: Vec<f32> = edges
        .filter(|(a, b)| (a[1] < y) != (b[1] < y))
        .map(|(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]))
        .collect();
    crossings.sort_by(f32::total_cmp);
    crossings
}

/// A rectangle with these half sides, whose corners are quarters of an ellipse.
pub(super) fn rounded(half: [f32; 2], radii: [f32; 2]) -> Vec<Position> {
    const CORNERS: usize = 32;
    let point = |angle: f32| {
        let (sin, cos) = (angle + PI / CORNERS as f32).sin_cos();
        let side = |axis: usize, t: f32| (half[axis] - radii[axis]).copysign(t) + radii[axis] * t;
        [side(0, cos), side(1, sin)]
    };
    around(CORNERS).map(point).collect()
}
