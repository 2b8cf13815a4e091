//! The connected marks in some ink, and the ink of chosen ones with their grey edges.

use ndarray::{Array2, ArrayView2};

use crate::components::{self, Component, Components, Connectivity};
use crate::geometry::Rect;
use crate::pixels;

/// Ink from this level up holds a mark together. It is under half, since hairlines are faint.
pub(super) const SOLID: u8 = 100;
/// A mark with less than this share of the largest one's pixels is a speck. A dot of a bold Ä has more.
const SPECK: f32 = 0.02;

/// Some ink, told apart into marks.
pub(super) struct Marks<'a> {
    ink: ArrayView2<'a, u8>,
    components: Components,
}

impl<'a> Marks<'a> {
    /// Ink too large to label has no marks.
    pub(super) fn new(ink: ArrayView2<'a, u8>) -> Self {
        let solid = ink.mapv(|level| u8::from(level >= SOLID));
        Self {
            ink,
            components: components::find(solid.view(), Connectivity::Eight).unwrap_or_default(),
        }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Component<'_>> + Clone {
        self.components.iter()
    }

    /// The ink inside `area`, without the marks that aren't `wanted` and their edges.
    pub(super) fn ink_of(&self, area: Rect, wanted: impl Fn(Component) -> bool) -> Array2<u8> {
        let area = area.intersection(extent(self.ink));
        let mut ink = pixels::crop(self.ink, area).to_owned();
        let near = self.iter().filter(|mark| !mark.bounds().grown(1).intersection(area).is_empty());
        for run in near.filter(|&mark| !wanted(mark)).flat_map(Component::runs) {
            let (x, y) = (run.xs().start as i32 - area.x(), run.y() as i32 - area.y());
            let edged = Rect::new(x, y, run.xs().len() as u32, 1).grown(1);
            pixels::crop(ink.view_mut(), edged).fill(0);
        }
        ink
    }
}

fn extent(ink: ArrayView2<u8>) -> Rect {
    Rect::new(0, 0, ink.ncols() as u32, ink.nrows() as u32)
}

/// A cell's ink without specks, and without marks that touch the rim, unless it has nothing else in
/// the middle.
pub(super) fn without_clutter(ink: ArrayView2<u8>) -> Array2<u8> {
    let (marks, whole) = (Marks::new(ink), extent(ink));
    let is_inside = |mark: Component| whole.grown(-1).intersection(mark.bounds()) == mark.bounds();
    let is_central = |mark: Component| mark.bounds().grown(1).contains(whole.center());
    let has_middle = marks.iter().any(|mark| is_inside(mark) && is_central(mark));
    let belongs = |mark: Component| is_inside(mark) || !has_middle && is_central(mark);
    let largest =
        marks.iter().filter(|&mark| belongs(mark)).map(Component::area).max().unwrap_or(0);
    let is_kept = |mark: Component| belongs(mark) && mark.area() as f32 >= SPECK * largest as f32;
    let kept = marks.iter().filter(|&mark| is_kept(mark)).map(Component::bounds);
    let area = kept.reduce(Rect::union).map_or(Rect::default(), |bounds| bounds.grown(1));
    let mut cleaned = Array2::zeros(ink.dim());
    pixels::crop(cleaned.view_mut(), area).assign(&marks.ink_of(area, is_kept));
    cleaned
}
