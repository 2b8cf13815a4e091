//! Each component's statistics, summed run by run, and its runs, chained in a list.

use std::fmt;

use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::{Connectivity, Runs, label, paint_labels};
use crate::geometry::{Point, Rect};
use crate::{Error, Result, rows};

const NO_RUN: u32 = u32::MAX;

/// The components of a mask, in the order of their first pixels. The background is not one.
#[derive(Clone, Default)]
pub struct Components {
    shape: [usize; 2],
    runs: Runs,
    labels: Vec<u32>,
    links: Vec<Link>,
    sums: Vec<Sums>,
}

/// A run's row, and the next run of its component.
#[derive(Clone, Copy, Default)]
struct Link {
    y: u32,
    next: u32,
}

#[derive(Clone, Copy)]
struct Sums {
    first_run: u32,
    area: u32,
    left: u32,
    right: u32,
    bottom: u32,
    twice_x: u64,
    y: u64,
}

impl Sums {
    const EMPTY: Self =
        Self { first_run: NO_RUN, area: 0, left: u32::MAX, right: 0, bottom: 0, twice_x: 0, y: 0 };

    fn add(&mut self, y: u32, [start, end]: [u32; 2]) {
        let length = end - start;
        self.area += length;
        self.left = self.left.min(start);
        self.right = self.right.max(end);
        self.bottom = self.bottom.max(y + 1);
        self.twice_x += u64::from(length) * u64::from(start + end - 1);
        self.y += u64::from(length) * u64::from(y);
    }
}

impl Components {
    pub(super) fn read(
        &mut self,
        mask: ArrayView2<'_, u8>,
        connectivity: Connectivity,
    ) -> Result<()> {
        self.runs.read(mask)?;
        self.shape = mask.dim().into();
        let count = label::label_runs(&self.runs, connectivity, &mut self.labels);
        self.sums.clear();
        self.sums.resize(count, Sums::EMPTY);
        self.links.resize(self.labels.len(), Link::default());
        // Backwards, so that each run goes to the front of its component's list.
        for (y, row) in self.runs.rows().enumerate().rev() {
            for run in row.rev() {
                let sums = &mut self.sums[self.labels[run] as usize];
                self.links[run] = Link { y: y as u32, next: sums.first_run };
                sums.first_run = run as u32;
                sums.add(y as u32, self.runs.all()[run]);
            }
        }
        Ok(())
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.sums.len()
    }

    /// Whether the mask had no set pixel.
    pub fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    /// The component at `index`, counting from 0.
    pub fn get(&self, index: usize) -> Option<Component<'_>> {
        (index < self.len()).then_some(Component { all: self, index })
    }

    /// The component that holds a pixel, if any does.
    pub fn at(&self, x: i32, y: i32) -> Option<Component<'_>> {
        let (x, y) = (u32::try_from(x).ok()?, usize::try_from(y).ok()?);
        let row = (y < self.runs.height()).then(|| self.runs.in_row(y))?;
        let runs = &self.runs.all()[row.clone()];
        let run = runs.partition_point(|&[_, end]| end <= x);
        let &[start, _] = runs.get(run)?;
        self.get(self.labels[row.start + run] as usize).filter(|_| start <= x)
    }

    /// Each in turn.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = Component<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| Component { all: self, index })
    }

    /// The picture of labels: 0 for the background, else the component's index plus 1.
    pub fn labels(&self) -> Array2<u32> {
        rows::written(self.shape, |out| paint_labels(&self.runs, &self.labels, out))
    }

    /// Like [`Self::labels`], into `out`.
    ///
    /// # Errors
    /// When `out` hasn't the mask's shape.
    pub fn labels_into(&self, out: ArrayViewMut2<'_, u32>) -> Result<()> {
        Error::check_shape("out", &self.shape, out.shape())?;
        paint_labels(&self.runs, &self.labels, out);
        Ok(())
    }
}

impl fmt::Debug for Components {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

/// One blob of a mask. It is never empty.
#[derive(Clone, Copy)]
pub struct Component<'a> {
    all: &'a Components,
    index: usize,
}

impl<'a> Component<'a> {
    /// Its place among the [`Components`]. Its label is one more.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// The number of its pixels.
    #[inline]
    pub fn area(self) -> usize {
        self.sums().area as usize
    }

    /// The smallest upright rectangle that holds it.
    #[inline]
    pub fn bounds(self) -> Rect {
        let sums = self.sums();
        let top = self.all.links[sums.first_run as usize].y;
        Rect::new(sums.left as i32, top as i32, sums.right - sums.left, sums.bottom - top)
    }

    /// The mean position of its pixels.
    #[inline]
    pub fn centroid(self) -> Point {
        let sums = self.sums();
        let mean = |sum: u64| (sum as f64 / f64::from(sums.area)) as f32;
        Point::new(mean(sums.twice_x / 2), mean(sums.y))
    }

    /// Its pixels as runs, from the top and from the left.
    pub fn runs(self) -> impl Iterator<Item = Run> + Clone + 'a {
        let mut run = self.sums().first_run as usize;
        std::iter::from_fn(move || {
            let Link { y, next } = *self.all.links.get(run)?;
            let [start, end] = self.all.runs.all()[run].map(|x| x as usize);
            run = next as usize;
            Some(Run { y: y as usize, start, end })
        })
    }

    /// A mask of the size of [`Self::bounds`], in which this component alone is 255.
    pub fn to_mask(self) -> Array2<u8> {
        let bounds = self.bounds();
        let (left, top) = (bounds.x() as usize, bounds.y() as usize);
        let (height, width) = (bounds.height() as usize, bounds.width() as usize);
        let mut pixels = vec![0; height * width];
        for run in self.runs() {
            pixels[(run.y - top) * width..][run.start - left..run.end - left].fill(255);
        }
        Array2::from_shape_vec((height, width), pixels).expect("the length is the shape's")
    }

    #[inline]
    fn sums(self) -> &'a Sums {
        &self.all.sums[self.index]
    }
}

impl fmt::Debug for Component<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Component")
            .field("index", &self.index)
            .field("area", &self.area())
            .field("bounds", &self.bounds())
            .finish()
    }
}

/// Set pixels side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    y: usize,
    start: usize,
    end: usize,
}

impl Run {
    /// Its row.
    pub const fn y(self) -> usize {
        self.y
    }

    /// Its columns.
    pub const fn xs(self) -> std::ops::Range<usize> {
        self.start..self.end
    }
}
