//! Shapes for decks, taken from the outlines of the library's icons.

use fastrand::Rng;
use nalgebra::Vector2;
use tiny_skia::{Path, PathSegment};

use super::outline::{Figure, Outline, crossings};
use crate::chance::Draws;
use crate::library::Library;
use crate::paint::Position;
use crate::sprite::Sprite;

/// Shapes are compared on a raster of this side.
const SIDE: usize = 24;
/// Two shapes whose intersection is this part of their union pass for one.
const ALIKE: f32 = 0.84;
/// A shape that fills less of its bounds has no room for stripes.
const LEAST_AREA: f32 = 0.36;
/// One with more corners is too intricate for a card, and slow to draw.
const MOST_POINTS: usize = 160;

/// Hundreds of shapes, no two alike. None is like a shape that has a name, or like one that is
/// [held out](Outline::held_out).
#[derive(Debug)]
pub struct Silhouettes {
    outlines: Vec<Outline>,
    /// The shapes that have a name or are held out, turned every way.
    reserved: Vec<Raster>,
}

impl Silhouettes {
    /// The shapes of the library's icons.
    pub fn new(library: &Library) -> Self {
        let named = [Outline::rectangle(0.0), Outline::oval(1.0), Outline::triangle()];
        let reserved = named.into_iter().chain(Outline::standard()).chain(Outline::held_out());
        let reserved: Vec<_> = reserved.flat_map(|outline| Raster::new(&outline).turns()).collect();
        let (mut taken, mut outlines) = (reserved.clone(), Vec::new());
        for sprite in &library.icons {
            let Sprite::Icon(Some(path)) = sprite else { continue };
            let outline = Outline::fitted(Figure::Other, largest_contour(path));
            let raster = Raster::new(&outline);
            let is_plain = outline.points.len() <= MOST_POINTS && raster.area() > LEAST_AREA;
            if is_plain && !taken.iter().any(|other| raster.is_like(other)) {
                taken.push(raster);
                outlines.push(outline);
            }
        }
        Self { outlines, reserved }
    }

    /// All of them.
    pub fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    /// Any of them, or any other shape without a name that isn't held out.
    pub(super) fn any(&self, rng: &mut Rng) -> Outline {
        loop {
            let outline = match rng.u8(..10) {
                0..4 => return rng.pick(&self.outlines).clone(),
                4 => Outline::geometric(rng),
                5..7 => Outline::invented(rng),
                _ => Outline::turned(rng),
            };
            let raster = Raster::new(&outline);
            if raster.area() > LEAST_AREA
                && !self.reserved.iter().any(|other| raster.is_like(other))
            {
                return outline;
            }
        }
    }
}

/// Whether a player might confuse two shapes, however they are turned.
pub(super) fn are_alike(one: &Outline, other: &Outline) -> bool {
    let one = Raster::new(one);
    Raster::new(other).turns().iter().any(|other| one.is_like(other))
}

/// Which points of a square grid lie inside a shape: a bit each.
#[derive(Clone, Copy, Debug)]
struct Raster([u32; SIDE]);

impl Raster {
    fn new(outline: &Outline) -> Self {
        let at = |index: usize| (2 * index + 1) as f32 / SIDE as f32 - 1.0;
        Self(std::array::from_fn(|row| {
            let crossings = crossings(&outline.points, at(row));
            let is_inside = |&x: &usize| crossings.partition_point(|&left| left < at(x)) % 2 == 1;
            (0..SIDE).filter(is_inside).map(|column| 1 << column).sum()
        }))
    }

    /// Itself turned and mirrored in all eight ways.
    fn turns(self) -> [Self; 8] {
        let mut raster = self;
        std::array::from_fn(|step| {
            let Self(mut rows) = raster;
            if step % 2 == 0 {
                rows.reverse();
            } else {
                rows = std::array::from_fn(|x| (0..SIDE).map(|y| (rows[y] >> x & 1) << y).sum());
            }
            raster = Self(rows);
            raster
        })
    }

    fn area(&self) -> f32 {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as f32 / (SIDE * SIDE) as f32
    }

    fn is_like(&self, other: &Self) -> bool {
        let merged = |merge: fn(u32, u32) -> u32| {
            Self(std::array::from_fn(|row| merge(self.0[row], other.0[row]))).area()
        };
        merged(|a, b| a & b) > ALIKE * merged(|a, b| a | b)
    }
}

/// The part of an icon that encloses most, as a polygon around the origin.
fn largest_contour(path: &Path) -> Vec<Position> {
    let mut contours: Vec<Vec<Vector2<f32>>> = Vec::new();
    let vector = |point: tiny_skia::Point| Vector2::new(point.x, point.y);
    for segment in path.segments() {
        let knots = match segment {
            PathSegment::MoveTo(start) => {
                contours.push(vec![vector(start)]);
                continue;
            }
            PathSegment::LineTo(end) => vec![end],
            PathSegment::QuadTo(control, end) => vec![control, end],
            PathSegment::CubicTo(first, second, end) => vec![first, second, end],
            PathSegment::Close => continue,
        };
        let Some(contour) = contours.last_mut() else { continue };
        let start = contour[contour.len() - 1];
        for step in 1..=knots.len() {
            // De Casteljau's algorithm.
            let mut points: Vec<_> =
                [start].into_iter().chain(knots.iter().copied().map(vector)).collect();
            while points.len() > 1 {
                let t = step as f32 / knots.len() as f32;
                points = points.windows(2).map(|ends| ends[0].lerp(&ends[1], t)).collect();
            }
            contour.push(points[0]);
        }
    }
    let area = |points: &[Vector2<f32>]| {
        points.windows(2).map(|ends| ends[0].perp(&ends[1])).sum::<f32>().abs()
    };
    let largest =
        contours.into_iter().max_by(|a, b| area(a).total_cmp(&area(b))).unwrap_or_default();
    let middle = largest.iter().sum::<Vector2<f32>>() / largest.len() as f32;
    largest.into_iter().map(|point| (point - middle).into()).collect()
}
