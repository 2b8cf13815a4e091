//! The connected marks in some ink, and the ink of chosen ones with their grey edges.

use ndarray::{Array2, ArrayView2};

use crate::geometry::Rect;

/// A mark with less than this share of the largest one's pixels is a speck. The dot of an i has more.
const SPECK: f32 = 0.04;

/// One connected mark.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) bounds: Rect,
    pub(super) area: usize,
}

/// Some ink, told apart into marks.
pub(super) struct Marks<'a> {
    ink: ArrayView2<'a, u8>,
    /// Each solid pixel's mark, counted from 1.
    labels: Array2<u32>,
    marks: Vec<Mark>,
}

impl<'a> Marks<'a> {
    /// Ink from this level up holds a mark together. It is under half, since hairlines are faint.
    pub(super) const SOLID: u8 = 100;

    pub(super) fn new(ink: ArrayView2<'a, u8>) -> Self {
        let mut labels = Array2::<u32>::zeros(ink.dim());
        let mut marks = Vec::new();
        let mut stack = Vec::new();
        for (start, &level) in ink.indexed_iter() {
            if level < Self::SOLID || labels[start] != 0 {
                continue;
            }
            let label = marks.len() as u32 + 1;
            let mut mark = Mark { bounds: Rect::default(), area: 0 };
            labels[start] = label;
            stack.push(start);
            while let Some((y, x)) = stack.pop() {
                mark.area += 1;
                mark.bounds = mark.bounds.union(Rect::new(x as i32, y as i32, 1, 1));
                for near in neighbors((y, x), ink.dim()) {
                    if ink[near] >= Self::SOLID && labels[near] == 0 {
                        labels[near] = label;
                        stack.push(near);
                    }
                }
            }
            marks.push(mark);
        }
        Self { ink, labels, marks }
    }

    pub(super) fn all(&self) -> &[Mark] {
        &self.marks
    }

    /// The ink inside `area`, without the marks that aren't `wanted` and their edges.
    pub(super) fn ink_of(&self, area: Rect, wanted: impl Fn(usize) -> bool) -> Array2<u8> {
        let mut ink = crate::pixels::crop(self.ink, area).to_owned();
        let labels = crate::pixels::crop(self.labels.view(), area);
        for (at, &label) in labels.indexed_iter() {
            if label != 0 && !wanted(label as usize - 1) {
                for near in neighbors(at, labels.dim()) {
                    ink[near] = 0;
                }
            }
        }
        ink
    }
}

fn neighbors(
    (y, x): (usize, usize),
    (height, width): (usize, usize),
) -> impl Iterator<Item = (usize, usize)> {
    let around = |at: usize, length: usize| at.saturating_sub(1)..length.min(at + 2);
    around(y, height).flat_map(move |y| around(x, width).map(move |x| (y, x)))
}

/// A cell's ink without specks, and without marks that touch the rim and miss the middle.
pub(super) fn without_clutter(ink: Array2<u8>) -> Array2<u8> {
    let marks = Marks::new(ink.view());
    if marks.all().len() < 2 {
        return ink;
    }
    let whole = Rect::new(0, 0, ink.ncols() as u32, ink.nrows() as u32);
    let is_inside = |mark: &Mark| whole.grown(-1).intersection(mark.bounds) == mark.bounds;
    let any_inside =
        marks.all().iter().any(|mark| is_inside(mark) && mark.bounds.contains(whole.center()));
    let belongs =
        |mark: &Mark| is_inside(mark) || !any_inside && mark.bounds.contains(whole.center());
    let largest = marks.all().iter().filter(|mark| belongs(mark)).map(|mark| mark.area).max();
    let least = SPECK * largest.unwrap_or(0) as f32;
    marks.ink_of(whole, |index| {
        let mark = &marks.all()[index];
        belongs(mark) && mark.area as f32 >= least
    })
}
