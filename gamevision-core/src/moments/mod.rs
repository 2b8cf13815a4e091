//! Moments of a shape up to the third order, Hu's invariants, and the distance between shapes.
//!
//! A mask's moments are summed run by run in closed form, a grey picture's in short stretches of
//! whole numbers, and a polygon's side by side, by Green's theorem. Scratch memory is 8 bytes a
//! run and 4 a row for a mask, and none for the others.
//!
//! ```
//! use gamevision_core::contours::Vertex;
//! use gamevision_core::moments::{Distance, Moments, shape_distance};
//!
//! let of = |corners: [[i32; 2]; 4]| Moments::of_polygon(&corners.map(Vertex::from));
//! let tile = of([[0, 0], [8, 0], [8, 4], [0, 4]]);
//! let turned_and_larger = of([[0, 0], [12, 16], [4, 22], [-8, 6]]);
//! let bar = of([[0, 0], [40, 0], [40, 2], [0, 2]]);
//!
//! assert_eq!(tile.area(), 32.0);
//! assert!(shape_distance(&tile, &turned_and_larger, Distance::Logarithmic) < 1e-6);
//! assert!(shape_distance(&tile, &bar, Distance::Logarithmic) > 1.0);
//! ```

mod hu;
mod sums;
#[cfg(test)]
mod tests;

pub use hu::{Distance, shape_distance};
use ndarray::ArrayView2;
use sums::Table;

use crate::Result;
use crate::components::{Component, Runs};
use crate::contours::Vertex;
use crate::geometry::Point;

/// The powers of `x` and `y` in a moment: `M21` is the sum of `x² y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are the powers")]
#[non_exhaustive]
pub enum Order {
    M00,
    M10,
    M01,
    M20,
    M11,
    M02,
    M30,
    M21,
    M12,
    M03,
}

impl Order {
    /// Every order, as OpenCV lists them.
    pub const ALL: &[Self] = {
        use Order::*;
        &[M00, M10, M01, M20, M11, M02, M30, M21, M12, M03]
    };

    fn powers(self) -> (usize, usize) {
        [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3)]
            [self as usize]
    }
}

/// The moments of a shape. Those of a shape without area are all 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    raw: Table,
    central: Table,
}

impl Moments {
    /// Of the pixels that aren't zero, each with a weight of 1.
    ///
    /// # Errors
    /// When the mask has more than [`MAX_PIXELS`](crate::components::MAX_PIXELS).
    pub fn of_mask(mask: ArrayView2<'_, u8>) -> Result<Self> {
        Ok(Self::new(sums::of_runs(&Runs::of(mask)?), [0.0; 2]))
    }

    /// Of all pixels, each weighted by its value.
    pub fn of_gray(gray: ArrayView2<'_, u8>) -> Self {
        Self::new(sums::of_gray(gray), [0.0; 2])
    }

    /// Of a component's pixels, where they lie in their mask.
    pub fn of_component(component: Component<'_>) -> Self {
        let bounds = component.bounds();
        Self::new(sums::of_component(component), [bounds.x(), bounds.y()].map(f64::from))
    }

    /// Of the area inside a polygon or contour, whichever way round it runs.
    pub fn of_polygon(polygon: &[Vertex]) -> Self {
        let Some(&origin) = polygon.first() else { return Self::default() };
        Self::new(sums::of_polygon(polygon, origin), [origin.x, origin.y].map(f64::from))
    }

    /// From sums taken about `origin`. The nearer that is to the shape, the less is lost when the
    /// central moments are taken as differences.
    fn new(sums: Table, origin: [f64; 2]) -> Self {
        let area = sums[0][0];
        if area == 0.0 {
            return Self::default();
        }
        let mut central = sums::moved(sums, [-sums[1][0] / area, -sums[0][1] / area]);
        (central[1][0], central[0][1]) = (0.0, 0.0);
        Self { raw: sums::moved(sums, origin), central }
    }

    /// The area, or a grey picture's sum.
    pub fn area(&self) -> f64 {
        self.raw[0][0]
    }

    /// The centre of mass, unless there is no area.
    pub fn centroid(&self) -> Option<Point> {
        let mean = |order| (self.raw(order) / self.area()) as f32;
        (self.area() != 0.0).then(|| Point::new(mean(Order::M10), mean(Order::M01)))
    }

    /// The direction in which the shape is longest, in radians clockwise on the screen from the
    /// `x` axis: a quarter of a turn at most, either way.
    pub fn orientation(&self) -> f32 {
        let stretch = self.central(Order::M20) - self.central(Order::M02);
        ((2.0 * self.central(Order::M11)).atan2(stretch) / 2.0) as f32
    }

    /// A moment about the picture's top left pixel.
    pub fn raw(&self, order: Order) -> f64 {
        let (p, q) = order.powers();
        self.raw[p][q]
    }

    /// A moment about the centroid, which doesn't depend on where the shape is.
    pub fn central(&self, order: Order) -> f64 {
        let (p, q) = order.powers();
        self.central[p][q]
    }

    /// A central moment that doesn't depend on the shape's size either.
    pub fn normalized(&self, order: Order) -> f64 {
        let (p, q) = order.powers();
        let scale = self.area().sqrt().powi((p + q + 2) as i32);
        if scale == 0.0 { 0.0 } else { self.central(order) / scale }
    }
}
