//! Where a thing lies, as a parallelogram, and the numbers in which a detector says so.

use nalgebra::{Matrix2, Rotation2};

use crate::geometry::{Point, Quad, Vector};

/// The size whose logarithm a detector gives as 0.
const USUAL_SIZE: f32 = 16.0;
/// However flat a thing is said to be, it keeps some width.
const MOST_STRETCH: f32 = 0.8;

/// The place of a card or a cell in a picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Its middle.
    pub center: Point,
    /// From its middle to its end, and to its side.
    pub axes: Matrix2<f32>,
}

impl Frame {
    /// Its corners, in half sides from its middle.
    pub const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

    /// The frame that is nearest to corners in the order of [`Self::CORNERS`].
    pub fn around(corners @ [a, b, c, d]: [Point; 4]) -> Self {
        let axes = Matrix2::from_columns(&[b - a + (c - d), d - a + (c - b)]) / 4.0;
        Self { center: Quad::new(corners).center(), axes }
    }

    /// The point that lies so many half sides from its middle.
    pub fn at(&self, along: f32, across: f32) -> Point {
        self.center + self.axes * Vector::new(along, across)
    }

    /// How many half sides a point lies from its middle, along it and across.
    pub fn locate(&self, point: Point) -> Vector {
        let (along, across, way) = (self.axes.column(0), self.axes.column(1), point - self.center);
        Vector::new(way.perp(&across), along.perp(&way)) / along.perp(&across)
    }

    /// The larger of those: 1 on its edge.
    pub fn distance(&self, point: Point) -> f32 {
        self.locate(point).amax()
    }

    /// About the mean of its half sides.
    pub fn size(&self) -> f32 {
        self.axes.determinant().abs().sqrt()
    }

    /// Its outline, with each side longer by a factor.
    pub fn quad(&self, [longer, wider]: [f32; 2]) -> Quad {
        Quad::new(Self::CORNERS.map(|[x, y]| self.at(x * longer, y * wider)))
    }

    /// What a detector should say at `place`: the way to the middle, the size, the stretch, and
    /// the direction. `symmetry` is how many turns leave the thing as it was: 2 for a card, 4 for a cell.
    ///
    /// The axes are split into a turn and a stretch (their polar decomposition), and the angle is
    /// multiplied by the symmetry. So nothing jumps when another of its sides is taken for the first.
    pub fn encode(&self, place: Point, symmetry: f32) -> [f32; 7] {
        // The mirror image of a frame covers the same place.
        let axes = self.axes * Matrix2::new(1.0, 0.0, 0.0, self.axes.determinant().signum());
        let angle = (axes.m21 - axes.m12).atan2(axes.trace());
        let stretch = axes * Rotation2::new(-angle);
        let (size, (sin, cos)) = (stretch.trace() / 2.0, (symmetry * angle).sin_cos());
        let way = (self.center - place) / size;
        [
            way.x,
            way.y,
            (size / USUAL_SIZE).ln(),
            stretch.m11 / size - 1.0,
            stretch.m12 / size,
            cos,
            sin,
        ]
    }

    /// The reverse of [`Self::encode`].
    pub fn decode(
        [x, y, log_size, upright, aslant, cos, sin]: [f32; 7],
        place: Point,
        symmetry: f32,
    ) -> Self {
        let size = USUAL_SIZE * log_size.exp();
        let stretch = Vector::new(upright, aslant).cap_magnitude(MOST_STRETCH);
        let stretch = Matrix2::new(1.0 + stretch.x, stretch.y, stretch.y, 1.0 - stretch.x);
        let axes = size * stretch * Rotation2::new(sin.atan2(cos) / symmetry);
        Self { center: place + size * Vector::new(x, y), axes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_comes_back_from_its_numbers_perhaps_end_for_end() {
        for degrees in (0..360).step_by(25) {
            let axes =
                Rotation2::new((degrees as f32).to_radians()) * Matrix2::new(30.0, 6.0, 0.0, 18.0);
            let (frame, place) =
                (Frame { center: Point::new(50.0, 70.0), axes }, Point::new(44.0, 76.0));
            let back = Frame::decode(frame.encode(place, 2.0), place, 2.0);
            assert!((back.center - frame.center).norm() < 1e-3);
            assert!((back.axes - axes).norm().min((back.axes + axes).norm()) < 1e-3, "{degrees}");
            assert!((frame.locate(frame.at(0.3, -0.8)) - Vector::new(0.3, -0.8)).norm() < 1e-4);
        }
    }
}
