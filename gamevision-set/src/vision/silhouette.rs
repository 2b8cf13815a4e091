//! The outline of a symbol, measured from its pixels. The network's estimate is steadier under blur
//! and glare, but only for shapes like those it has seen.
//!
//! The contour is taken as its radius at each angle, within its bounding box. The sizes of that
//! function's harmonics don't change when the symbol is mirrored or turned.

use std::f32::consts::TAU;

use gamevision_core::geometry::Vector;

use super::detect::frame::Frame;
use super::detect::network::Head;
use super::detect::patch::Rgb;
use super::detect::pyramid::Pyramid;
use super::groups::Group;

/// The side of the sample, and the angles around it.
const SIDE: usize = 48;
const ANGLES: usize = 32;

/// Brings the harmonics to the scale of the network's descriptors.
const GAIN: f32 = 5.0;

/// The mean radius and the first eight harmonics of the group's symbols.
pub(super) fn descriptor(pyramid: &Pyramid, group: &Group) -> Head {
    let of_symbol = |center| {
        let radii = radii(&ink(pyramid, &group.frame.moved_to(center), group.paper()));
        Head::from_fn(|order, _| {
            let term = |(step, radius): (usize, &f32)| {
                let (sin, cos) = (TAU * (order * step) as f32 / ANGLES as f32).sin_cos();
                *radius * Vector::new(cos, sin)
            };
            radii.iter().enumerate().map(term).sum::<Vector>().norm() / ANGLES as f32
        })
    };
    let symbols = group.symbols.iter().map(|symbol| of_symbol(symbol.frame.center));
    GAIN * symbols.sum::<Head>() / group.symbols.len() as f32
}

/// The pixels of the symbol in `frame` that have a third of its contrast or more.
fn ink(pyramid: &Pyramid, frame: &Frame, paper: Rgb) -> Vec<Vector> {
    let sample = pyramid.sample(&frame.stretched(1.4, 1.4), SIDE, SIDE);
    let pixels: &[[u8; 3]] = sample.as_slice().unwrap_or_default().as_chunks().0;
    let contrast: Vec<f32> =
        pixels.iter().map(|pixel| (Rgb::from(pixel.map(f32::from)) - paper).amax()).collect();
    let middle = SIDE / 5..SIDE - SIDE / 5;
    let inner = middle.clone().flat_map(|y| middle.clone().map(move |x| y * SIDE + x));
    let least = inner.map(|index| contrast[index]).fold(0.0, f32::max) / 3.0;
    // A neighbour or the card's edge may reach in: the symbol ends at the faintest line before it.
    let span = |stride: usize, other: usize| {
        let inked = |&line: &usize| {
            middle.clone().filter(|at| contrast[line * stride + at * other] > least).count()
        };
        let before = (0..=middle.start).rev().min_by_key(inked).unwrap_or(0);
        before..(middle.end..SIDE).min_by_key(inked).unwrap_or(SIDE)
    };
    let (rows, columns) = (span(SIDE, 1), span(1, SIDE));
    let within = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    let inked = within.filter(|(x, y)| contrast[y * SIDE + x] > least);
    inked.map(|(x, y)| Vector::new(x as f32, y as f32)).collect()
}

/// How far the points reach at each angle, when their bounding box reaches from -1 to 1.
fn radii(points: &[Vector]) -> [f32; ANGLES] {
    let low = points.iter().fold(Vector::repeat(SIDE as f32), |low, point| low.inf(point));
    let high = points.iter().fold(Vector::zeros(), |high, point| high.sup(point));
    let mut radii = [0.0_f32; ANGLES];
    for point in points {
        let at = (2.0 * point - low - high).component_div(&(high - low).add_scalar(1.0));
        let step = ((at.y.atan2(at.x) / TAU + 1.0) * ANGLES as f32).round() as usize % ANGLES;
        radii[step] = radii[step].max(at.norm());
    }
    // Near a narrow waist, a step may hold no pixel.
    std::array::from_fn(|step| match radii[step] {
        0.0 => radii[(step + 1) % ANGLES].max(radii[(step + ANGLES - 1) % ANGLES]),
        radius => radius,
    })
}
