//! Finds the marks near a point, by sorting them into square buckets.

use super::Mark;
use crate::geometry::{Point, Vector};
use crate::statistics::sort_by_number;

/// Marks, by where they are.
pub(super) struct Index<'a> {
    pub(super) marks: &'a [Mark],
    origin: Point,
    bucket_side: f32,
    /// Buckets along each axis.
    buckets: usize,
    /// Where each bucket's marks start in `sorted`, and where the last one's end.
    starts: Vec<usize>,
    sorted: Vec<usize>,
}

impl<'a> Index<'a> {
    pub(super) fn new(marks: &'a [Mark]) -> Self {
        let mut sorted: Vec<_> = (0..marks.len()).filter(|&i| marks[i].is_usable()).collect();
        let centers = || sorted.iter().map(|&i| marks[i].center);
        let origin = centers().reduce(|a, b| a.inf(&b)).unwrap_or_default();
        let extent = centers().map(|center| (center - origin).max()).fold(1.0, f32::max);
        let buckets = sorted.len().isqrt() + 1;
        let (bucket_side, starts) = (extent / buckets as f32, Vec::new());
        let mut index = Self { marks, origin, bucket_side, buckets, starts, sorted: Vec::new() };
        let bucket = |&i: &usize| {
            let [column, row] = index.bucket(marks[i].center);
            row * buckets + column
        };
        sort_by_number(&mut sorted, |point| bucket(point) as f64);
        let keys: Vec<_> = sorted.iter().map(bucket).collect();
        index.starts = (0..=buckets * buckets).map(|b| keys.partition_point(|&k| k < b)).collect();
        index.sorted = sorted;
        index
    }

    /// Every mark within `radius` of `point`, and some beyond.
    pub(super) fn near(&self, point: Point, radius: f32) -> impl Iterator<Item = (usize, &Mark)> {
        let [left, top] = self.bucket(point - Vector::repeat(radius));
        let [right, bottom] = self.bucket(point + Vector::repeat(radius));
        (top..=bottom).flat_map(move |row| {
            let starts = &self.starts[row * self.buckets..];
            let run = self.sorted.get(starts[left]..starts[right + 1]).unwrap_or_default();
            run.iter().map(|&i| (i, &self.marks[i]))
        })
    }

    fn bucket(&self, point: Point) -> [usize; 2] {
        let steps = (point - self.origin) / self.bucket_side;
        [steps.x, steps.y].map(|step| (step as usize).min(self.buckets - 1))
    }
}
