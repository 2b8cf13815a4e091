//! Cards that are there but were not read, without which "no set" would be said too boldly.
//!
//! On a small copy of the picture, whatever has the colour of the nearest card's paper is marked,
//! and the known cards are cut out. What remains and is of a card's size is reported. On a white
//! table nothing stands out, so there a card is given away by its edges around some mark.

use gamevision_core::contours::{self, Contour, Retrieval};
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::{Array2, ArrayView2};
use gamevision_core::statistics::median;
use gamevision_core::{Result, Stages, pixels};

use super::candidate::{BLANK, is_same_paper};
use super::detect::patch::Rgb;
use super::detect::pyramid::{Level, Pyramid};
use super::groups::Group;
use super::outline::Outline;
use super::reading::Gap;
use super::symbols::Symbol;
use super::table::Table;

/// The least side, in pixels, of a square as large as a card on the level that is searched.
const CARD_PIXELS: f32 = 40.0;

/// The least and most light that paper has in each channel, against the nearest card's, and the
/// most by which the channels differ in that.
const PAPER_LIGHT: std::ops::Range<f32> = 0.75..1.4;
const PAPER_TINT: f32 = 0.12;

/// Known cards are cut out this much larger, to take their blurred rims too.
const RIM: f32 = 1.08;

/// A card's area against its neighbour's: from half covered to much nearer the camera.
const CARD_AREA: std::ops::Range<f32> = 0.4..1.6;

/// The part of its hull that a card's paper fills, though something lies on it.
const LEAST_SOLIDITY: f64 = 0.4;

/// A card's length over its width, seen from a low camera.
const MOST_ELONGATION: f32 = 3.0;

/// A blot is part of a pale table if, within this many times its size, there is this much more paper.
const VICINITY: f32 = 1.5;
const MOST_SPILL: f32 = 0.2;

/// The most by which a mark on a card differs in size from the symbols next door.
const MARK_SIZE: f32 = 1.6;

/// The places where a card seems to lie that is not in `table`.
pub(super) fn find(
    pyramid: &Pyramid,
    table: &Table,
    marks: Vec<Symbol>,
    stages: &mut Stages,
) -> Result<Vec<Gap>> {
    let mut quads = table.suspects.clone();
    for mark in marks {
        quads.extend(around_mark(pyramid, table, mark)?);
    }
    let side = median(table.cards.iter().map(|card| card.quad.area().sqrt())).unwrap_or(0.0);
    if let Some(level) =
        pyramid.searched().iter().rfind(|level| side >= CARD_PIXELS * level.scale())
    {
        let paper = spare_paper(level, table);
        let paper = morphology::open(paper.view(), &Element::rectangle(3, 3)?);
        stages.show("spare-paper", || pixels::into_gray_image(paper.clone()));
        let blots = contours::find(paper.view(), Retrieval::External)?;
        quads.extend(blots.iter().filter_map(|blot| as_card(blot, paper.view(), level, table)));
    }
    let mut gaps: Vec<Gap> = Vec::new();
    for quad in quads {
        let known = table.cards.iter().map(|card| card.quad).chain(gaps.iter().map(|gap| gap.quad));
        if is_vacant(&quad, known) {
            gaps.push(Gap { quad, repeats: None });
        }
    }
    Ok(gaps)
}

/// Whether `quad` is mostly clear of the `known` cards. The gap between two cards can pass for a mark
/// on a third, which would lie on both.
fn is_vacant(quad: &Quad, known: impl Iterator<Item = Quad> + Clone) -> bool {
    let is_taken = |point: &Point| known.clone().any(|other| other.contains(*point));
    !is_taken(&quad.center()) && quad.scaled(0.6).corners().into_iter().filter(is_taken).count() < 2
}

/// A mask of what looks like a card's paper but is on no known card.
fn spare_paper(level: &Level, table: &Table) -> Array2<u8> {
    /// The side of the squares that share one nearest card.
    const TILE: usize = 8;
    let (height, width, _) = level.pixels().dim();
    let gains = Array2::from_shape_fn((height.div_ceil(TILE), width.div_ceil(TILE)), |(y, x)| {
        let middle = Point::new(x as f32, y as f32).map(|at| (at + 0.5) * TILE as f32);
        table.nearest(level.to_picture(middle)).group.paper().map(f32::recip)
    });
    let mut mask = Array2::from_shape_fn((height, width), |(y, x)| {
        let pixel = Rgb::from_fn(|channel, _| level.pixels()[(y, x, channel)].into());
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

/// The outline of a blot of paper, if it is like a card and stands out from the table.
fn as_card(blot: Contour, paper: ArrayView2<u8>, level: &Level, table: &Table) -> Option<Quad> {
    let rectangle = contours::min_area_rect(blot.points())?;
    let around = rectangle.quad();
    let quad = Quad::new(around.corners().map(|corner| level.to_picture(corner)));
    let hull = contours::area(&contours::convex_hull(blot.points()));
    let area = hull as f32 * level.scale().powi(2) / table.nearest(quad.center()).quad.area();
    let longest = rectangle.width().max(rectangle.height());
    let is_card_shaped = CARD_AREA.contains(&area)
        && contours::area(blot.points()) > LEAST_SOLIDITY * hull
        && longest * longest < MOST_ELONGATION * rectangle.area();
    if !is_card_shaped {
        return None;
    }
    let paper_in = |factor| {
        pixels_in(&around.scaled(factor), paper.dim()).filter(|&at| paper[at] != 0).count()
    };
    let (own, spill) = (paper_in(RIM), paper_in(VICINITY) - paper_in(RIM));
    ((spill as f32) < MOST_SPILL * own as f32).then_some(quad)
}

/// The outline of a card around a mark that was no symbol, if there is one like the nearest card's.
fn around_mark(pyramid: &Pyramid, table: &Table, mark: Symbol) -> Result<Option<Quad>> {
    let model = table.nearest(mark.frame.center);
    if model.quad.contains(mark.frame.center)
        || !model.group.frame.is_sized_like(&mark.frame, MARK_SIZE)
        || !is_same_paper(model.group.paper(), mark.paper)
    {
        return Ok(None);
    }
    let frame = model.group.frame.moved_to(mark.frame.center);
    let outline = Outline::find(pyramid, &Group::new(vec![Symbol { frame, ..mark }]))?;
    let is_card = outline.is_box() && outline.fits(table.typical) && outline.clutter < BLANK;
    Ok(is_card.then(|| outline.quad(&frame, table.typical)))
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
