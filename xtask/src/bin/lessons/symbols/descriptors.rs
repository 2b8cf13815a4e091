//! A few numbers for an ink, a fill or an outline, which the network learns to estimate.
//!
//! The reader compares symbols by them, so they are scaled alike: kinds that a player tells apart
//! at a glance are half a unit apart or more. None changes with a mirror or a quarter turn.

use gamevision_core::geometry::Vector;
use gamevision_core::nalgebra::Complex;
use gamevision_scenes::set::{Fill, Ink, Outline, Texture};

/// Its hue as a direction, which shrinks for a grey, and its brightness.
pub(super) fn of_ink(ink: &Ink) -> [f32; 3] {
    let [red, green, blue] = ink.color.map(|value| f32::from(value) / 255.0);
    let chroma = Vector::new(red - green, blue - (red + green) / 2.0);
    let hue = chroma / chroma.norm().max(0.15);
    [hue.x, hue.y, 0.4 * red.max(green).max(blue)]
}

/// Its coverage, whether it has any ink, and how plainly a pattern shows in a patch.
pub(super) fn of_fill(fill: &Fill) -> [f32; 3] {
    let is_patterned = matches!(fill.texture, Texture::Stripes | Texture::Dots);
    let coarseness = if is_patterned { (2.25 - fill.repeats / 8.0).clamp(0.0, 1.0) } else { 0.0 };
    [fill.coverage, 0.35 * f32::from(fill.texture != Texture::Open), 0.3 * coarseness]
}

/// Its area and its complex moments, of which Hu's invariants are products. Those of order 4 and 8
/// keep their sign, which is all that tells a diamond from a rectangle.
pub(super) fn of_outline(outline: &Outline) -> [f32; 9] {
    const SIDE: u8 = 32;
    let steps = (0..SIDE).map(|step| 2.1 * (f32::from(step) + 0.5) / f32::from(SIDE) - 1.05);
    let grid = steps.clone().flat_map(|y| steps.clone().map(move |x| [x, y]));
    let inside: Vec<Complex<f32>> =
        grid.filter(|&at| outline.contains(at)).map(|[x, y]| Complex::new(x, y)).collect();
    let centroid = inside.iter().sum::<Complex<f32>>() / inside.len() as f32;
    let offsets = || inside.iter().map(|at| at - centroid).filter(|at| at.norm_sqr() > 0.0);
    let inertia: f32 = offsets().map(|at| at.norm_sqr()).sum();
    let moment = |order: i32| {
        let term = |at: Complex<f32>| (at / at.norm_sqr().sqrt()).powi(order) * at.norm_sqr();
        offsets().map(term).sum::<Complex<f32>>() * (1.5 / inertia)
    };
    let size = |order| moment(order).norm_sqr().sqrt();
    let area = inside.len() as f32 / f32::from(SIDE).powi(2);
    let offset = 2.0 * centroid.norm_sqr().sqrt();
    [1.5 * area, offset, size(2), size(3), moment(4).re, size(5), size(6), size(7), moment(8).re]
}
