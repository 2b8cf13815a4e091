//! Follows a ring of linked sides, and keeps the pixels at which it turns.

use std::ops::Range;

use super::Vertex;
use super::link::is_right;

/// Marks a link that has been followed. Its other bits then number the contour.
const FOLLOWED: u32 = 1 << 31;

/// The sides of a mask's runs: where each is, and which comes next.
pub(super) struct Rings<'a> {
    pub(super) xs: &'a [u32],
    pub(super) next: &'a mut [u32],
}

impl Rings<'_> {
    /// The contour that `side` belongs to, once that has been followed.
    pub(super) fn contour_of(&self, side: usize) -> Option<u32> {
        let link = self.next[side];
        (link & FOLLOWED != 0).then_some(link & !FOLLOWED)
    }

    /// Gives the ring through `first` to `contour`.
    pub(super) fn skip(&mut self, first: usize, contour: u32) {
        let mut side = self.follow(first, contour);
        while side != first {
            side = self.follow(side, contour);
        }
    }

    /// Like [`Self::skip`], for a side in row `y`. Appends the ring's corners to `points`, and
    /// returns where they are.
    pub(super) fn trace(
        &mut self,
        first: usize,
        mut y: i32,
        contour: u32,
        points: &mut Vec<Vertex>,
    ) -> Range<usize> {
        let (mut side, mut x) = (first, self.xs[first] as i32);
        let mut path = Path::new(points, [x - i32::from(is_right(side)), y]);
        loop {
            // The row below the line along which the contour crosses to the next side.
            let below = y + i32::from(!is_right(side));
            side = self.follow(side, contour);
            let next_x = self.xs[side] as i32;
            if next_x > x {
                path.go_to([x, below - 1]);
                path.go_to([next_x - 1, below - 1]);
            } else if next_x < x {
                path.go_to([x - 1, below]);
                path.go_to([next_x, below]);
            }
            (x, y) = (next_x, below - i32::from(is_right(side)));
            path.go_to([x - i32::from(is_right(side)), y]);
            if side == first {
                return path.close();
            }
        }
    }

    fn follow(&mut self, side: usize, contour: u32) -> usize {
        std::mem::replace(&mut self.next[side], FOLLOWED | contour) as usize
    }
}

/// A walk along rows, columns and diagonals, which records each pixel that it leaves in a new
/// direction.
struct Path<'a> {
    corners: &'a mut Vec<Vertex>,
    start: usize,
    at: [i32; 2],
    heading: [i32; 2],
}

impl<'a> Path<'a> {
    fn new(corners: &'a mut Vec<Vertex>, at: [i32; 2]) -> Self {
        Self { start: corners.len(), corners, at, heading: [0, 0] }
    }

    #[inline(always)]
    fn go_to(&mut self, to: [i32; 2]) {
        let heading = heading(self.at, to);
        if heading != self.heading && heading != [0, 0] {
            self.corners.push(self.at.into());
            self.heading = heading;
        }
        self.at = to;
    }

    /// Ends a walk that is back where it began. That pixel is dropped unless the walk turns there.
    fn close(self) -> Range<usize> {
        let goes_straight_on = match self.corners.get(self.start + 1) {
            Some(&second) => heading(self.at, second.into()) == self.heading,
            None => {
                self.corners.push(self.at.into());
                false
            }
        };
        self.start + usize::from(goes_straight_on)..self.corners.len()
    }
}

#[inline(always)]
fn heading(from: [i32; 2], to: [i32; 2]) -> [i32; 2] {
    [(to[0] - from[0]).signum(), (to[1] - from[1]).signum()]
}
