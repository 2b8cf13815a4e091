//! The square of the picture through which each cell is seen.

use gamevision_core::geometry::{Affine, Point, Quad, Rect, Vector};
use gamevision_core::grid::Lattice;
use gamevision_core::ndarray::{ArrayView2, ArrayView3, Axis, s};
use gamevision_core::{color, pixels, warp};

use super::board::Side;
use crate::Result;

/// How many steps between cells tell where the next one lies.
const LAST_STEPS: f32 = 4.0;
/// Ink differs from its paper by at least so many levels in some channel.
const INK: u8 = 80;
/// Levels that differ by less are one paper.
const OTHER_PAPER: u8 = 8;

/// A cell's row and column, which may lie outside its lattice.
pub(super) type Site = [i32; 2];

/// The windows on and around one lattice.
#[derive(Clone)]
pub(super) struct Windows {
    pub(super) lattice: Lattice,
    /// The side of a window, in pixels, and where its middle is from the cell's, in sides.
    pub(super) side: f32,
    pub(super) offset: Vector,
}

impl Windows {
    /// Like [`Lattice::at`]. Past the outermost centres it goes on by the mean of the last few steps,
    /// since the outermost cells' own shapes are the least sure.
    pub(super) fn at(&self, across: f32, down: f32) -> Point {
        let size = Vector::new(self.lattice.columns() as f32, self.lattice.rows() as f32);
        let wanted = Vector::new(across, down);
        let inside = wanted.zip_map(&size, |at, side| at.clamp(0.5, side - 0.5));
        let middle = self.lattice.at(inside.x, inside.y);
        let mut point = middle;
        for axis in 0..2 {
            let (beyond, steps) = (wanted[axis] - inside[axis], (size[axis] - 1.0).min(LAST_STEPS));
            let mut back = inside;
            back[axis] -= steps.copysign(beyond);
            point += (middle - self.lattice.at(back.x, back.y)) * beyond.abs() / steps;
        }
        point
    }

    /// The sides of the lattice that a site is on or beyond.
    pub(super) fn sides_at(&self, [row, column]: Site) -> impl Iterator<Item = Side> {
        let [bottom, right] =
            [self.lattice.rows(), self.lattice.columns()].map(|side| side as i32 - 1);
        let is_at = [row <= 0, row >= bottom, column <= 0, column >= right];
        Side::ALL.into_iter().zip(is_at).filter_map(|(side, is_at)| is_at.then_some(side))
    }

    /// A window's own coordinates, which run from -1/2 to 1/2. Perspective makes far ones smaller.
    /// `place` is a row and a column, and may lie between cells.
    pub(super) fn frame(&self, [row, column]: [f32; 2]) -> Affine {
        let at = |x: f32, y: f32| self.at(column + 0.5 + x, row + 0.5 + y);
        // Over three cells, so that one narrow row or column doesn't count as perspective.
        let (across, down) = (at(1.5, 0.0) - at(-1.5, 0.0), at(0.0, 1.5) - at(0.0, -1.5));
        let nearness =
            (across.perp(&down).abs().sqrt() / 3.0 / self.lattice.pitch()).clamp(0.5, 2.0);
        let [across, down] = [across, down].map(|step| step.normalize() * self.side * nearness);
        Affine::new(at(0.0, 0.0) + across * self.offset.x + down * self.offset.y, across, down)
    }
}

/// The outline of a frame's window, as seen after so many quarter turns.
pub(super) fn outline(frame: &Affine, quarters: usize) -> Quad {
    let mut corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    corners.rotate_left(quarters);
    frame.apply_to_quad(&Quad::new(corners.map(Into::into)))
}

/// Whether the picture's edge runs through a window, and crosses ink in line with its letter.
pub(super) fn is_ink_cut(rgb: ArrayView3<'_, u8>, frame: &Affine) -> bool {
    let (height, width) = (rgb.dim().0 as u32, rgb.dim().1 as u32);
    let [window, letter] = [1.0, 0.5].map(|part| outline(frame, 0).scaled(part).bounds());
    let columns = [0, width as i32 - 1].map(|x| Rect::new(x, letter.y(), 1, letter.height()));
    let rows = [0, height as i32 - 1].map(|y| Rect::new(letter.x(), y, letter.width(), 1));
    columns.into_iter().chain(rows).any(|edge| {
        pixels::crop(rgb, edge.intersection(window)).axis_iter(Axis(2)).any(|levels| {
            levels
                .iter()
                .max()
                .zip(levels.iter().min())
                .is_some_and(|(most, least)| most - least >= INK)
        })
    })
}

/// Whether a plain cover reaches from `side` to the middle of a window, with ink running into it.
pub(super) fn is_ink_covered(rgb: ArrayView3<'_, u8>, frame: &Affine, side: Side) -> Result<bool> {
    const PIXELS: usize = 24;
    let window = warp::rectify_rgb(rgb, &outline(frame, 0), PIXELS, PIXELS)?;
    let light = color::darkest(window.view())?;
    let range = |part: ArrayView2<u8>| {
        part.fold(0, |most, &level| level.max(most))
            - part.fold(u8::MAX, |least, &level| level.min(least))
    };
    let ends_at = |light: &ArrayView2<u8>, y: usize| {
        let cover = light.slice(s![y - 2..=y, ..]);
        let is_inked = |y: usize| range(light.slice(s![y..=y, PIXELS / 4..3 * PIXELS / 4])) >= INK;
        // The top of a whole letter ends in the paper that is beside it.
        let rest = light.slice(s![y + 2.., ..]);
        let like_cover = rest.iter().filter(|level| level.abs_diff(cover[(0, 0)]) < OTHER_PAPER);
        range(cover) < OTHER_PAPER
            && (y + 2..y + 4).all(is_inked)
            && 8 * like_cover.count() < rest.len()
    };
    let from_cover = match side {
        Side::Top => light.view(),
        Side::Bottom => light.slice(s![..;-1, ..]),
        Side::Left => light.t(),
        Side::Right => light.t().slice_move(s![..;-1, ..]),
    };
    Ok((3 * PIXELS / 8..5 * PIXELS / 8).any(|y| ends_at(&from_cover, y)))
}

/// Where some ink lies in a frame, and how high it is.
pub(super) fn pose(frame: &Affine, ink: &Quad) -> (Vector, f32) {
    let Some(to_window) = frame.inverse() else { return (Vector::zeros(), 0.0) };
    let ink = to_window.apply_to_quad(ink);
    (ink.center().coords, (ink.corners()[3] - ink.corners()[0]).norm())
}
