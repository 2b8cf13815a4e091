//! Marks that may be symbols: compact blots of ink with clean paper around them.
//!
//! Ink is measured against the paper nearby, which a morphological closing gives, so shadows and
//! coloured light cancel. It is cut at several strengths on every level of the pyramid: a symbol
//! need come out whole only once. Card edges play no part, since a white table hides them.

use gamevision_core::contours::{self, Contour, Contours, Retrieval, Vertex};
use gamevision_core::geometry::{Point, Vector};
use gamevision_core::moments::{Moments, Order};
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::{Array2, ArrayView2, ArrayView3, Zip};
use gamevision_core::statistics::sort_by_number;
use gamevision_core::threshold::{self, Polarity};
use gamevision_core::{Result, Stages, color, pixels};

use super::frame::Frame;
use super::pyramid::Pyramid;

/// The side of the closing. A solid symbol that is wider is found on a coarser level.
const PAPER_WINDOW: usize = 25;

/// Added to the paper's brightness before dividing by it, so that noise in the dark isn't ink.
const DARK_FLOOR: f32 = 24.0;

/// The strengths at which ink is cut, of 255: from a washed-out outline to a solid in deep shade.
const CUTS: [u8; 6] = [5, 10, 20, 38, 70, 120];

/// On a level with more pixels than this, the faintest cut would trace little but noise.
const SMALL_LEVEL: usize = 100_000;

/// The least half length and half width of a mark, in pixels of its level.
const SMALLEST: [f32; 2] = [5.0, 2.2];

/// A symbol is about twice as long as wide, and a low camera can treble that.
const MOST_ELONGATION: f32 = 6.5;

/// The part of its hull that even a thin squiggle fills.
const LEAST_SOLIDITY: f64 = 0.5;

/// An outline with a gap is traced on both sides, so for nearly twice the length of its hull.
const BROKEN_RING: std::ops::Range<f64> = 1.5..2.8;

/// How many places around a mark are tested for paper, and how many may fail: a neighbour or the
/// edge of a shadow may be there.
const SURROUND: usize = 20;
const MOST_INKED: usize = 5;

/// Two marks that differ by less than this part of their size are one.
const SAME_MARK: f32 = 0.28;

/// The most marks that are passed on: twice the symbols of a whole deck.
const MOST_MARKS: usize = 324;

struct Mark {
    frame: Frame,
    /// Lower for a larger mark on cleaner paper.
    flaw: f32,
}

/// The frames of the likeliest marks in the picture, best first.
pub(crate) fn find(pyramid: &Pyramid, stages: &mut Stages) -> Result<Vec<Frame>> {
    let (mut marks, mut traced) = (Vec::new(), Contours::default());
    for level in pyramid.searched() {
        let [_, ink] = paper_and_ink(level.pixels())?;
        stages.show("ink", || pixels::into_gray_image(ink.clone()));
        let mut mask = Array2::zeros(ink.dim());
        for &cut in &CUTS[usize::from(ink.len() > SMALL_LEVEL)..] {
            threshold::fixed_into(ink.view(), cut, Polarity::Bright, mask.view_mut())?;
            contours::find_into(mask.view(), Retrieval::List, &mut traced)?;
            for Mark { frame, flaw } in traced.iter().filter_map(|c| mark(c, ink.view(), cut)) {
                let center = level.to_picture(frame.center);
                let frame = frame.stretched(level.scale(), level.scale()).moved_to(center);
                marks.push(Mark { frame, flaw });
            }
        }
    }
    Ok(distinct(marks))
}

/// The brightness of the paper at each pixel, and how much of that the pixel takes. Every ink is
/// dark in at least one channel, so the darkest channel is used.
pub(crate) fn paper_and_ink(picture: ArrayView3<u8>) -> Result<[Array2<u8>; 2]> {
    let mut ink = color::darkest(picture)?;
    let paper = morphology::close(ink.view(), &Element::rectangle(PAPER_WINDOW, PAPER_WINDOW)?);
    let gains: [u16; 256] =
        std::array::from_fn(|paper| (255.0 * 256.0 / (paper as f32 + DARK_FLOOR)) as u16);
    Zip::from(&mut ink).and(&paper).for_each(|pixel, &paper| {
        *pixel = ((u16::from(paper.saturating_sub(*pixel)) * gains[usize::from(paper)]) >> 8) as u8;
    });
    Ok([paper, ink])
}

fn mark(contour: Contour, ink: ArrayView2<u8>, cut: u8) -> Option<Mark> {
    let points = contour.points();
    if points.len() < 4 {
        return None;
    }
    let bounds = contours::bounding_rect(points);
    if (bounds.width().max(bounds.height()) as f32) < 2.0 * SMALLEST[0] {
        return None;
    }
    let hull = contours::convex_hull(points);
    let frame = inertia_frame(&hull)?;
    let (length, width) = (frame.along.norm(), frame.across.norm());
    if length < SMALLEST[0] || width < SMALLEST[1] || length > MOST_ELONGATION * width {
        return None;
    }
    let is_whole = contours::area(points) > LEAST_SOLIDITY * contours::area(&hull)
        || BROKEN_RING.contains(&(contours::perimeter(points) / contours::perimeter(&hull)));
    if !is_whole {
        return None;
    }
    let hull: Vec<Point> = hull.iter().map(|vertex| vertex.cast()).collect();
    let around = surround(&hull, &frame, ink).map(|ink| f32::from(ink) / f32::from(cut));
    let inked = around.iter().filter(|&&ink| ink > 0.7).count();
    let dirt = around.iter().map(|ink| ink.min(1.0)).sum::<f32>() / SURROUND as f32;
    // A hole is the symbol without its outline, so the outline's own contour is better.
    let inner = if contour.is_hole() { 0.3 } else { 0.0 };
    (inked <= MOST_INKED).then_some(Mark { frame, flaw: dirt + inner + 1.0 / width })
}

/// The axes of the ellipse that has the polygon's moments.
fn inertia_frame(polygon: &[Vertex]) -> Option<Frame> {
    let moments = Moments::of_polygon(polygon);
    let center = moments.centroid()?;
    let [xx, xy, yy] = [Order::M20, Order::M11, Order::M02]
        .map(|order| (moments.central(order) / moments.area()) as f32);
    let (mean, spread) = ((xx + yy) / 2.0, ((xx - yy) / 2.0).hypot(xy));
    let (sin, cos) = moments.orientation().sin_cos();
    let along = 2.0 * (mean + spread).sqrt() * Vector::new(cos, sin);
    let across = 2.0 * (mean - spread).max(0.0).sqrt() * Vector::new(-sin, cos);
    Some(Frame { center, along, across }.upright_if_round())
}

/// The ink at even steps around the hull: at each, the lesser of a near and a far sample.
fn surround(hull: &[Point], frame: &Frame, ink: ArrayView2<u8>) -> [u8; SURROUND] {
    let edges = || hull.iter().zip(hull.iter().cycle().skip(1)).map(|(from, to)| (from, to - from));
    let step = edges().map(|(_, edge)| edge.norm()).sum::<f32>() / SURROUND as f32;
    let clearances = [0.2 * frame.across.norm() + 1.5, 0.5 * frame.across.norm() + 2.5];
    let (mut samples, mut taken, mut walked) = ([u8::MAX; SURROUND], 0, 0.0);
    for (from, edge) in edges() {
        let length = edge.norm();
        let normal = Vector::new(edge.y, -edge.x) / length;
        let outward = normal * normal.dot(&(from - frame.center)).signum();
        while taken < SURROUND && taken as f32 * step < walked + length {
            let on_hull = from + edge * ((taken as f32 * step - walked) / length);
            let [near, far] = clearances.map(|clearance| {
                let at = (on_hull + outward * clearance).map(|value| (value + 0.5) as usize);
                ink.get((at.y, at.x)).copied().unwrap_or(u8::MAX)
            });
            samples[taken] = near.min(far);
            taken += 1;
        }
        walked += length;
    }
    samples
}

/// The best of each group of marks that are one thing, cut at different strengths and sizes.
fn distinct(mut marks: Vec<Mark>) -> Vec<Frame> {
    sort_by_number(&mut marks, |each| each.flaw);
    let mut kept: Vec<Frame> = Vec::new();
    for Mark { frame, .. } in marks {
        let is_same = |other: &Frame| {
            other.locate(frame.center).norm() < SAME_MARK
                && other.is_sized_like(&frame, 1.0 + SAME_MARK)
        };
        if kept.len() < MOST_MARKS && !kept.iter().any(is_same) {
            kept.push(frame);
        }
    }
    kept
}
