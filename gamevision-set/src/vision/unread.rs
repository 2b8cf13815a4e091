//! Cards that are there but were not read, without which "no set" would be said too boldly.
//!
//! On a small copy of the picture, whatever has the colour of the nearest card's paper is marked,
//! and the known cards are cut out. What remains, is of a card's size and has something on it, is
//! reported. On a white table nothing stands out, and only half-seen symbols give a card away.

use gamevision_core::contours::{self, Contour, Retrieval};
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::{Array2, ArrayView2};
use gamevision_core::{Result, Stages, pixels};

use super::detect::patch::Rgb;
use super::detect::pyramid::{Level, Pyramid};
use super::reading::Gap;
use super::table::{Found, Table, median};

/// The least side, in pixels, of a square as large as a card on the level that is searched.
const CARD_PIXELS: f32 = 24.0;

/// The least and most light that paper has in each channel, against the nearest card's, and the
/// most by which the channels differ in that.
const PAPER_LIGHT: std::ops::Range<f32> = 0.75..1.4;
const PAPER_TINT: f32 = 0.12;

/// Known cards are cut out this much larger, to take their blurred rims too.
const RIM: f32 = 1.08;

/// A card's area against its neighbour's: from half covered to much nearer the camera.
const CARD_AREA: std::ops::Range<f32> = 0.4..1.6;

/// The part of its hull that a card's paper fills, though something lies on it.
const LEAST_SOLIDITY: f64 = 0.6;

/// The least part of a card that is not paper, if anything is printed on it.
const LEAST_INK: f32 = 0.03;

/// The places where a card seems to lie that is not in `table`.
pub(super) fn find(pyramid: &Pyramid, table: &Table, stages: &mut Stages) -> Result<Vec<Gap>> {
    let mut quads = table.suspects.clone();
    let side = median(table.cards.iter().map(|card| card.quad.area().sqrt())).unwrap_or(0.0);
    if let Some(level) = pyramid.searched().iter().rfind(|level| side >= CARD_PIXELS * level.scale)
    {
        let paper = spare_paper(level, table);
        let paper = morphology::open(paper.view(), &Element::rectangle(3, 3)?);
        stages.show("spare-paper", || pixels::into_gray_image(paper.clone()));
        let blots = contours::find(paper.view(), Retrieval::External)?;
        quads.extend(blots.iter().filter_map(|blot| as_card(blot, paper.view(), level, table)));
    }
    let mut gaps: Vec<Gap> = Vec::new();
    for quad in quads {
        let mut known =
            table.cards.iter().map(|card| card.quad).chain(gaps.iter().map(|gap| gap.quad));
        if !known.any(|other| other.contains(quad.center())) {
            gaps.push(Gap { quad, repeats: None });
        }
    }
    Ok(gaps)
}

/// A mask of what looks like a card's paper but is on no known card.
fn spare_paper(level: &Level, table: &Table) -> Array2<u8> {
    /// The side of the squares that share one nearest card.
    const TILE: usize = 8;
    let (height, width, _) = level.pixels.dim();
    let gains = Array2::from_shape_fn((height.div_ceil(TILE), width.div_ceil(TILE)), |(y, x)| {
        let middle = Point::new(x as f32, y as f32).map(|at| (at + 0.5) * TILE as f32);
        nearest(table, level.to_picture(middle)).group.paper().map(f32::recip)
    });
    let mut mask = Array2::from_shape_fn((height, width), |(y, x)| {
        let pixel = Rgb::from_fn(|channel, _| level.pixels[(y, x, channel)].into());
        let light = pixel.component_mul(&gains[(y / TILE, x / TILE)]);
        let is_paper = PAPER_LIGHT.contains(&light.min()) && light.max() - light.min() < PAPER_TINT;
        u8::MAX * u8::from(is_paper)
    });
    for card in &table.cards {
        let quad = Quad::new(card.quad.scaled(RIM).corners().map(|corner| level.to_level(corner)));
        for (y, x) in pixels_in(&quad, mask.dim()) {
            mask[(y, x)] = 0;
        }
    }
    mask
}

fn as_card(blot: Contour, paper: ArrayView2<u8>, level: &Level, table: &Table) -> Option<Quad> {
    let around = contours::min_area_rect(blot.points())?.quad();
    let quad = Quad::new(around.corners().map(|corner| level.to_picture(corner)));
    let hull = contours::area(&contours::convex_hull(blot.points()));
    let area = hull as f32 * level.scale.powi(2) / nearest(table, quad.center()).quad.area();
    if !CARD_AREA.contains(&area) || contours::area(blot.points()) < LEAST_SOLIDITY * hull {
        return None;
    }
    let middle: Vec<_> = pixels_in(&around.scaled(0.7), paper.dim()).collect();
    let inked = middle.iter().filter(|&&at| paper[at] == 0).count();
    (inked as f32 > LEAST_INK * middle.len() as f32).then_some(quad)
}

fn nearest(table: &Table, point: Point) -> &Found {
    let distance = |card: &&Found| (card.group.frame.center - point).norm_squared() as u64;
    table.cards.iter().min_by_key(distance).expect("a table has a card")
}

/// The row and column of each pixel of an array that is in `quad`.
fn pixels_in(quad: &Quad, (height, width): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    let bounds = quad.bounds();
    let span =
        |from: i32, to: i32, side: usize| from.max(0) as usize..(to.max(0) as usize).min(side);
    let rows = span(bounds.y(), bounds.bottom(), height);
    rows.flat_map(move |y| span(bounds.x(), bounds.right(), width).map(move |x| (y, x)))
        .filter(|&(y, x)| quad.contains(Point::new(x as f32, y as f32)))
}
