//! Turns an outline into a small, imperfect picture of it.
//!
//! It is restyled, bent and tilted; drawn with whatever crosses it; blurred and made noisy.

use ab_glyph_rasterizer::{Rasterizer, point};
use fastrand::Rng;
use image::GrayImage;
use ndarray::{Array2, s};

use super::outline::{Bounds, Outline, Point};
use super::subjects::tick;
use crate::chance::Draws;

/// The range of capital heights, in pixels. Larger ones look like the largest once normalised.
const HEIGHTS: (f32, f32) = (6.3, 38.0);
/// Pixels of paper round the subject.
pub const MARGIN: usize = 3;

/// A picture of `outline`, whose capitals are 1 high, and their height in it.
pub(super) fn photograph(outline: Outline, rng: &mut Rng) -> (GrayImage, f32) {
    let height = HEIGHTS.0 * (HEIGHTS.1 / HEIGHTS.0).powf(rng.f32());
    let outline = restyled(outline, rng);
    let clutter = clutter(outline.bounds(), rng);
    let pose = pose(outline.bounds().at(0.5, 0.5), height, rng);
    let (outline, clutter) = (outline.mapped(&pose), clutter.mapped(&pose));

    let bounds = outline.clone().with(clutter.clone()).bounds();
    let corner = bounds.min.map(|low| MARGIN as f32 + rng.f32() - low);
    let shape = [bounds.height(), bounds.width()].map(|side| side as usize + 2 * MARGIN + 2);
    let mut ink = draw(&outline.clone().moved(corner), shape);
    if rng.chance(0.03) {
        let shadow = corner.map(|at| at + rng.within(0.0..(0.08 * height).min(2.0)));
        overlay(&mut ink, &draw(&outline.moved(shadow), shape), rng.within(0.2..0.6));
    }
    if !clutter.contours.is_empty() {
        overlay(&mut ink, &draw(&clutter.moved(corner), shape), rng.within(0.4..1.3).min(1.0));
    }
    wear(&mut ink, height, rng);
    let sharpness = rng.f32();
    blur(&mut ink, (0.15 + 0.06 * height) * (1.0 - sharpness.sqrt()) + 0.2);
    let levels = expose(&ink, height, rng).into_raw_vec_and_offset().0;
    let picture = GrayImage::from_raw(shape[1] as u32, shape[0] as u32, levels);
    (picture.expect("it has that shape"), height)
}

/// Bolder, thinner, or hollow.
fn restyled(outline: Outline, rng: &mut Rng) -> Outline {
    match rng.u8(..100) {
        0..20 => outline.thickened(rng.within(0.0..0.045)),
        20..30 => outline.thickened(rng.within(-0.018..0.0)),
        30 => outline.clone().thickened(rng.within(0.04..0.07)).without(outline),
        _ => outline,
    }
}

/// Often nothing; or a stroke through the subject, or a line, tick or speck at its side.
fn clutter(bounds: Bounds, rng: &mut Rng) -> Outline {
    let thickness = rng.within(0.04..0.12);
    let line = |from: Point, to: Point| Outline::stroke(&[from, to], thickness);
    let (center, reach) = (bounds.at(0.5, 0.5), rng.within(0.3..0.6));
    let slash = |rise: f32| line([-reach, rise], [reach, -rise]).moved(center);
    let rim = |rng: &mut Rng| {
        let (along, side) = (rng.f32(), f32::from(rng.bool()) + rng.around(0.3));
        if rng.bool() { bounds.at(along, side) } else { bounds.at(side, along) }
    };
    match rng.u16(..1000) {
        0..15 => slash(rng.around(0.05)).moved([0.0, rng.around(0.12)]),
        15..30 => slash(rng.within(0.25..0.6) * if rng.chance(0.7) { 1.0 } else { -1.0 }),
        30..36 => slash(reach).with(slash(-reach)),
        36..44 => tick(rng).fitted(rng.within(0.3..0.6)).moved(rim(rng)),
        44..54 => {
            let y = bounds.at(0.0, *rng.pick(&[-0.2, 1.15, 1.25]))[1];
            line([center[0] - reach, y], [center[0] + reach, y])
        }
        54..70 => {
            let from = rim(rng);
            line(from, from.map(|at| at + rng.around(0.6)))
        }
        70..110 => Outline::rounded(1.0, 2.0).fitted(rng.within(0.06..0.2)).moved(rim(rng)),
        _ => Outline::default(),
    }
}

/// A map to pixels that stretches, slants, turns, and bends as a hand does.
fn pose(center: Point, height: f32, rng: &mut Rng) -> impl Fn(Point) -> Point + use<> {
    let wildness = if rng.chance(0.3) { 1.0 } else { 0.3 };
    let stretch = rng.around(0.3).exp();
    let slant = rng.around(0.25 * wildness);
    let (sine, cosine) = rng.around(0.26 * wildness).sin_cos();
    let bends = [(); 10].map(|()| rng.around(0.3 * wildness));
    move |point| {
        let [x, y] = [point[0] - center[0], point[1] - center[1]];
        let terms = [x * x, x * y, y * y, x * y * y, y * x * x];
        let bend =
            |weights: &[f32]| weights.iter().zip(terms).map(|(w, term)| w * term).sum::<f32>();
        // Wide subjects would fold over if they bent as much as a letter.
        let damping = 1.0 / (1.0 + x * x);
        let (x, y) = (x + damping * bend(&bends[..5]), y + damping * bend(&bends[5..]));
        let x = stretch * x + slant * y;
        [height * (cosine * x - sine * y), height * (sine * x + cosine * y)]
    }
}

fn draw(outline: &Outline, [rows, columns]: [usize; 2]) -> Array2<f32> {
    let mut rasterizer = Rasterizer::new(columns, rows);
    for (from, to) in outline.edges() {
        rasterizer.draw_line(point(from[0], from[1]), point(to[0], to[1]));
    }
    let mut ink = Vec::with_capacity(rows * columns);
    rasterizer.for_each_pixel(|_, coverage| ink.push(coverage.min(1.0)));
    Array2::from_shape_vec((rows, columns), ink).expect("every pixel was visited")
}

fn overlay(ink: &mut Array2<f32>, other: &Array2<f32>, opacity: f32) {
    ink.zip_mut_with(other, |ink, other| *ink += (1.0 - *ink) * opacity * other);
}

/// Sometimes fades patches of ink, or lays the edge of a highlighter's stroke over it.
fn wear(ink: &mut Array2<f32>, height: f32, rng: &mut Rng) {
    let (rows, columns) = ink.dim();
    let anywhere = |rng: &mut Rng| [rng.f32() * columns as f32, rng.f32() * rows as f32];
    for _ in 0..if rng.chance(0.1) { rng.u8(1..5) } else { 0 } {
        let ([left, top], side) = (anywhere(rng), rng.within(0.08..0.25) * height + 1.0);
        let span = |start: f32, length: usize| start as usize..length.min((start + side) as usize);
        let left_over = rng.within(0.1..0.7);
        ink.slice_mut(s![span(top, rows), span(left, columns)]).mapv_inplace(|ink| ink * left_over);
    }
    if rng.chance(0.08) {
        let ([x0, y0], (sine, cosine)) =
            (anywhere(rng), rng.within(0.0..std::f32::consts::TAU).sin_cos());
        let (tint, fade) = (rng.within(0.0..0.35), rng.within(0.55..1.0));
        for ((y, x), ink) in ink.indexed_iter_mut() {
            if (x as f32 - x0) * cosine + (y as f32 - y0) * sine > 0.0 {
                *ink = tint + *ink * (fade - tint);
            }
        }
    }
}

/// A Gaussian blur. Only margins meet at the ends of rows, so running over them does no harm.
fn blur(ink: &mut Array2<f32>, sigma: f32) {
    let weights = [1.0_f32, 2.0].map(|distance| (-0.5 * (distance / sigma).powi(2)).exp());
    let gain = 1.0 / (1.0 + 2.0 * weights.iter().sum::<f32>());
    let columns = ink.ncols();
    let ink = ink.as_slice_mut().expect("it was made in standard layout");
    for step in [1, columns] {
        let source: Vec<f32> = ink.iter().map(|ink| ink * gain).collect();
        ink.copy_from_slice(&source);
        for (shift, weight) in [step, 2 * step].into_iter().zip(weights) {
            ink.iter_mut().zip(&source[shift..]).for_each(|(ink, near)| *ink += weight * near);
            ink[shift..].iter_mut().zip(&source).for_each(|(ink, near)| *ink += weight * near);
        }
    }
}

/// Grey levels, through a tone curve and with grain.
fn expose(ink: &Array2<f32>, height: f32, rng: &mut Rng) -> Array2<u8> {
    let strongest = ink.fold(f32::EPSILON, |strongest, &ink| strongest.max(ink));
    let curve = rng.around(0.9);
    let mut grain = Array2::zeros(ink.dim());
    if rng.chance(0.5) {
        let strength = rng.f32().powi(2) * (0.15 + 0.018 * height);
        grain.mapv_inplace(|_| strength * (rng.f32() - 0.5));
        if rng.bool() {
            let coarseness = rng.within(0.6..1.5);
            blur(&mut grain, coarseness);
            grain *= 2.8 * coarseness;
        }
    }
    ndarray::Zip::from(ink).and(&grain).map_collect(|ink, grain| {
        let ink = ink / strongest;
        (60.0 + 150.0 * (ink + curve * ink * (1.0 - ink) + grain)) as u8
    })
}
