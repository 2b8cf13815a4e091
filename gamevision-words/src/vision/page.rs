//! The picture around the grid, in grey, level, and at a size fit for finding text.
//!
//! A list is printed on the same sheet or screen as its grid, so the map that squares the grid
//! levels the list too.

use gamevision_core::filter;
use gamevision_core::geometry::{Point, Quad, Rect, Vector};
use gamevision_core::grid::Lattice;
use gamevision_core::histogram::Histogram;
use gamevision_core::ndarray::{Array2, ArrayView2, Axis};
use gamevision_core::resize::{self, Interpolation};
use gamevision_core::warp::{self, Homography, Sampling};

use super::source::{Source, Tone};
use crate::Result;

/// The page is shrunk while cells stay this wide and it stays this long, in pixels. Lists are set
/// down to a quarter of a cell, or a hundredth of the page.
const MIN_PITCH: f32 = 36.0;
const MIN_LENGTH: f32 = 1000.0;
/// It is shrunk in any case to about this many pixels.
const MAX_PIXELS: f32 = 4e6;
/// How far from the grid a list may stand, in lengths of the grid's longer side.
const REACH: f32 = 1.6;
/// A slope too slight to be worth the blur of resampling.
const LEVEL: f32 = 0.012;
/// From this median difference between neighbouring pixels, a page is grainy.
const GRAINY: u8 = 5;
/// The blur that quiets grain and spares letters, in cells.
const SMOOTHING: f32 = 0.022;
/// Where no grid is known, a line of text is at most about this small a part of the page.
const LEAST_LINES: f32 = 8.0;

pub(super) struct Page {
    pub(super) gray: Array2<u8>,
    /// Where the grid's letters lie.
    pub(super) grid: Rect,
    /// The side of a cell.
    pub(super) pitch: f32,
    /// Whether grain had to be blurred away.
    pub(super) is_grainy: bool,
    /// Where other boards lie.
    pub(super) others: Vec<Rect>,
    /// Where the picture ends.
    pub(super) frame: Quad,
}

impl Page {
    /// The whole picture, where no grid is known, and how many times it was shrunk.
    pub(super) fn whole(source: &Source) -> Result<(Self, f32)> {
        let area = source.bounds();
        let factor = (area.area() as f32 / MAX_PIXELS).sqrt().ceil().max(1.0);
        let gray = source.gray(area, Tone::Luma, factor as usize)?.into_owned();
        let frame = Rect::new(0, 0, gray.ncols() as u32, gray.nrows() as u32).into();
        let pitch = gray.nrows() as f32 / LEAST_LINES;
        Ok((
            Self {
                gray,
                grid: Rect::default(),
                pitch,
                is_grainy: false,
                others: Vec::new(),
                frame,
            },
            factor,
        ))
    }

    /// The surroundings of `lattice`, which is one of `boards`.
    pub(super) fn new(source: &Source, lattice: &Lattice, boards: &[Lattice]) -> Result<Self> {
        let area = surroundings(lattice.bounds()).intersection(source.bounds());
        let length = area.width().max(area.height()) as f32;
        let legible = (lattice.pitch() / MIN_PITCH).min(length / MIN_LENGTH).floor();
        let factor = legible.max((area.area() as f32 / MAX_PIXELS).sqrt().ceil()).max(1.0);
        let gray = source.gray(area, Tone::Luma, factor as usize)?;
        let origin = Vector::new(area.x() as f32, area.y() as f32).add_scalar((factor - 1.0) / 2.0);
        let shrunk =
            |quad: Quad| Quad::new(quad.corners().map(|corner| (corner - origin) / factor));
        let outline = shrunk(lattice.outline());
        let (pitch, is_grainy) = (lattice.pitch() / factor, grain(gray.view()) >= GRAINY);
        let sigma = f64::from(SMOOTHING * pitch).clamp(0.6, 3.0);
        let gray =
            if is_grainy { filter::gaussian(gray.view(), 0, sigma)? } else { gray.into_owned() };
        let (gray, grid) = if is_level(&outline) {
            (gray, outline.bounds())
        } else {
            leveled(gray.view(), &outline)?
        };
        let map = Homography::between(&outline, &grid.into())?;
        let others = boards.iter().filter(|other| *other != lattice);
        let on_page = |quad: Quad| Quad::new(shrunk(quad).corners().map(|at| map.apply(at)));
        let others = others.map(|other| on_page(other.outline()).bounds());
        Ok(Self {
            gray,
            grid,
            pitch,
            is_grainy,
            others: others.collect(),
            frame: on_page(source.bounds().into()),
        })
    }

    /// The page at twice its size, unless it would be too large.
    pub(super) fn magnified(&self) -> Result<Option<Self>> {
        let (height, width) = self.gray.dim();
        if (4 * height * width) as f32 > MAX_PIXELS {
            return Ok(None);
        }
        let twice = |at: Rect| Rect::new(2 * at.x(), 2 * at.y(), 2 * at.width(), 2 * at.height());
        Ok(Some(Self {
            gray: resize::resize(self.gray.view(), 2 * width, 2 * height, Interpolation::Bilinear)?,
            grid: twice(self.grid),
            pitch: 2.0 * self.pitch,
            is_grainy: self.is_grainy,
            others: self.others.iter().copied().map(twice).collect(),
            frame: Quad::new(self.frame.corners().map(|corner| corner * 2.0)),
        }))
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.gray.ncols() as u32, self.gray.nrows() as u32)
    }
}

fn surroundings(grid: Rect) -> Rect {
    grid.grown((REACH * grid.width().max(grid.height()) as f32) as i32)
}

fn grain(gray: ArrayView2<u8>) -> u8 {
    const ROWS_SAMPLED: usize = 32;
    let rows = gray.axis_iter(Axis(0)).step_by(gray.nrows() / ROWS_SAMPLED + 1);
    let steps = rows.flat_map(|row| (1..row.len()).map(move |x| row[x].abs_diff(row[x - 1])));
    steps.collect::<Histogram>().quantile(0.5).unwrap_or(0)
}

fn is_level(outline: &Quad) -> bool {
    let [a, b, c, d] = outline.corners();
    [b - a, c - d, (d - a).yx(), (c - b).yx()].iter().all(|side| side.y.abs() <= LEVEL * side.x)
}

/// The page as it looks when `outline` is a rectangle, and that rectangle.
fn leveled(gray: ArrayView2<u8>, outline: &Quad) -> Result<(Array2<u8>, Rect)> {
    let [a, b, c, d] = outline.corners();
    let [width, height] =
        [[b - a, c - d], [d - a, c - b]].map(|[p, q]| p.norm().max(q.norm()) as u32);
    let grid = Rect::new(0, 0, width, height);
    let map = Homography::between(outline, &grid.into())?;
    let frame = Quad::from(Rect::new(0, 0, gray.ncols() as u32, gray.nrows() as u32));
    let corners: [Point; 4] = frame.corners().map(|corner| map.apply(corner));
    let area = Rect::around(corners).union(grid).intersection(surroundings(grid));
    let grid = Rect::new(-area.x(), -area.y(), width, height);
    let map = Homography::between(outline, &grid.into())?;
    let sampling = Sampling::default().with_repeated_edge();
    Ok((warp::warp(gray, &map, area.width() as usize, area.height() as usize, sampling)?, grid))
}
