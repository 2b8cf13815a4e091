//! Shapes as closed polygons, which are cheap to bend, thicken and cut. `y` points down.

use std::f32::consts::TAU;

use tiny_skia::{Path, PathSegment};

use crate::fonts::Face;

pub(super) type Point = [f32; 2];

/// How many straight pieces stand for a quadratic curve; a cubic one gets twice as many.
const PIECES: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Outline {
    pub(super) contours: Vec<Vec<Point>>,
}

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) min: Point,
    pub(super) max: Point,
}

impl Bounds {
    pub(super) fn width(self) -> f32 {
        self.max[0] - self.min[0]
    }

    pub(super) fn height(self) -> f32 {
        self.max[1] - self.min[1]
    }

    /// The point so much of the way across and down.
    pub(super) fn at(self, across: f32, down: f32) -> Point {
        [self.min[0] + across * self.width(), self.min[1] + down * self.height()]
    }
}

impl Outline {
    /// A character with capitals 1 high, if the face has it.
    pub(super) fn of(face: Face, character: char) -> Option<Self> {
        Self::along(&face.path(&character.to_string(), 1.0).filter(|_| face.has(character))?)
    }

    pub(super) fn along(path: &Path) -> Option<Self> {
        let mut contours: Vec<Vec<Point>> = Vec::new();
        for segment in path.segments() {
            let rest = match segment {
                PathSegment::MoveTo(start) => {
                    contours.push(vec![[start.x, start.y]]);
                    continue;
                }
                PathSegment::LineTo(a) => vec![a],
                PathSegment::QuadTo(a, b) => vec![a, b],
                PathSegment::CubicTo(a, b, c) => vec![a, b, c],
                PathSegment::Close => continue,
            };
            let contour = contours.last_mut()?;
            let mut controls = vec![*contour.last()?];
            controls.extend(rest.iter().map(|point| [point.x, point.y]));
            let pieces = (PIECES * (controls.len() - 2)).max(PIECES);
            let along = (1..pieces).map(|piece| bezier(&controls, piece as f32 / pieces as f32));
            contour.extend(along.chain(controls.last().copied()));
        }
        for contour in &mut contours {
            contour.dedup();
            contour.pop();
        }
        contours.retain(|contour| contour.len() > 2);
        (!contours.is_empty()).then(|| Self { contours }.clockwise())
    }

    pub(super) fn polygon(corners: Vec<Point>) -> Self {
        Self { contours: vec![corners] }.clockwise()
    }

    /// A shape of height 1 around the origin: an ellipse at a `squareness` of 2, nearly a rectangle at 20.
    pub(super) fn rounded(width: f32, squareness: f32) -> Self {
        let corner = |step: u8| {
            let (sine, cosine) = (f32::from(step) * TAU / 24.0).sin_cos();
            let bulge = |value: f32| value.signum() * value.abs().powf(2.0 / squareness) / 2.0;
            [width * bulge(cosine), bulge(sine)]
        };
        Self::polygon((0..24).map(corner).collect())
    }

    /// Straight strokes from each point to the next.
    pub(super) fn stroke(points: &[Point], thickness: f32) -> Self {
        let piece = |pair: &[Point]| {
            let [x, y] = normal(pair[0], pair[1]).map(|part| part * thickness / 2.0);
            let beside = |point: Point, side: f32| [point[0] + side * x, point[1] + side * y];
            let [a, b] = [pair[0], pair[1]];
            Self::polygon(vec![beside(a, 1.0), beside(b, 1.0), beside(b, -1.0), beside(a, -1.0)])
        };
        points.windows(2).map(piece).fold(Self::default(), Self::with)
    }

    pub(super) fn bounds(&self) -> Bounds {
        let nothing = Bounds { min: [f32::MAX; 2], max: [f32::MIN; 2] };
        self.contours.iter().flatten().fold(nothing, |Bounds { min, max }, &[x, y]| Bounds {
            min: [min[0].min(x), min[1].min(y)],
            max: [max[0].max(x), max[1].max(y)],
        })
    }

    pub(super) fn with(mut self, other: Self) -> Self {
        self.contours.extend(other.contours);
        self
    }

    /// The shape with `hole`, which lies inside it, taken out.
    pub(super) fn without(self, hole: Self) -> Self {
        self.with(hole.reversed())
    }

    pub(super) fn mapped(mut self, map: impl Fn(Point) -> Point) -> Self {
        self.contours.iter_mut().flatten().for_each(|point| *point = map(*point));
        self
    }

    pub(super) fn moved(self, by: Point) -> Self {
        self.mapped(|[x, y]| [x + by[0], y + by[1]])
    }

    /// Centred on the origin, with its longer side `size` long.
    pub(super) fn fitted(self, size: f32) -> Self {
        let bounds = self.bounds();
        let (center, scale) = (bounds.at(0.5, 0.5), size / bounds.width().max(bounds.height()));
        self.mapped(|[x, y]| [(x - center[0]) * scale, (y - center[1]) * scale])
    }

    /// The part between two shares of its width.
    pub(super) fn cut(self, from: f32, to: f32) -> Self {
        let bounds = self.bounds();
        let [left, right] = [from, to].map(|share| bounds.at(share, 0.0)[0]);
        self.mapped(|[x, y]| [x.clamp(left, right), y])
    }

    /// Grown by `margin` all round, or thinned if that is negative.
    pub(super) fn thickened(mut self, margin: f32) -> Self {
        for contour in &mut self.contours {
            let count = contour.len();
            let normals: Vec<Point> =
                (0..count).map(|i| normal(contour[i], contour[(i + 1) % count])).collect();
            for (index, point) in contour.iter_mut().enumerate() {
                let (a, b) = (normals[index], normals[(index + count - 1) % count]);
                // A mitre, kept short at sharp corners.
                let reach = margin / (1.0 + a[0] * b[0] + a[1] * b[1]).max(0.5);
                *point = [point[0] + reach * (a[0] + b[0]), point[1] + reach * (a[1] + b[1])];
            }
        }
        self
    }

    /// TrueType and PostScript outlines wind opposite ways.
    fn clockwise(self) -> Self {
        let area: f32 = self.edges().map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum();
        if area < 0.0 { self.reversed() } else { self }
    }

    fn reversed(mut self) -> Self {
        self.contours.iter_mut().for_each(|contour| contour.reverse());
        self
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        (self.contours.iter()).flat_map(|contour| {
            contour.iter().copied().zip(contour.iter().copied().cycle().skip(1))
        })
    }
}

/// The unit vector that points out of a clockwise contour along an edge.
fn normal(from: Point, to: Point) -> Point {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let length = (x * x + y * y).sqrt().max(f32::EPSILON);
    [y / length, -x / length]
}

fn bezier(controls: &[Point], t: f32) -> Point {
    let between = |pair: &[Point]| [0, 1].map(|axis| pair[0][axis] * (1.0 - t) + pair[1][axis] * t);
    match controls {
        [only] => *only,
        _ => bezier(&controls.windows(2).map(between).collect::<Vec<_>>(), t),
    }
}
