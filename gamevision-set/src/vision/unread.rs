//! Cards of which no symbol could be read, without which "no set" would be said too boldly.
//!
//! On a small copy of the picture, whatever has the colour of the nearest card's paper is marked,
//! and the known cards are cut out. A card is given away by a remaining rectangle of a card's size,
//! or by what lies in one of the table's [free places](super::places): some paper, or a piece of a
//! symbol.

use std::ops::Range;

use gamevision_core::contours::{self, Contour, Retrieval};
use gamevision_core::geometry::{Point, Quad, Rect};
use gamevision_core::ndarray::Array2;
use gamevision_core::statistics::median;
use gamevision_core::{Result, Stages, pixels};

use super::candidate::{COLORED, SIZE_RANGE, is_within};
use super::detect::patch::Rgb;
use super::detect::pyramid::{Level, Pyramid};
use super::places::{continuations, vacancies};
use super::reading::{Cause, Gap};
use super::symbols::Symbol;
use super::table::{FEWEST_CARDS, NEXT_DOOR, Table, distance};

/// The least side, in pixels, of a square as large as a card on the level that is searched.
const CARD_PIXELS: f32 = 24.0;

/// The least and most light that paper has in each channel, against the nearest card's, and the
/// most by which the channels differ in that.
pub(super) const PAPER_LIGHT: Range<f32> = 0.75..1.4;
const PAPER_TINT: f32 = 0.12;

/// Known cards are cut out this much larger, to take their blurred rims too.
const RIM: f32 = 1.08;

/// The part of a rectangle that a card's hull fills, and of a neighbour's area that it has.
/// Symbols keep within that part of a card.
const FULL: f32 = 0.8;

/// The part of a place that is paper if a card lies there under something. With less it is bare
/// table, and with more a bare white one.
const REMAINS: Range<f32> = 0.15..0.85;

/// The part of a card that is bare paper, and the least that is plainly coloured.
const PRINTED: Range<f32> = 0.6..0.97;
const INKED: f32 = 0.005;

/// The most by which the light on two cards next to each other differs.
const SAME_LIGHT: f32 = 1.2;

/// The places where a card of `table` seems to lie that is on none of the `tables`.
pub(super) fn find(
    pyramid: &Pyramid,
    table: &Table,
    tables: &[Table],
    symbols: &[Symbol],
    stages: &mut Stages,
) -> Result<Vec<Gap>> {
    let cards: Vec<Quad> = table.cards.iter().map(|card| card.quad).collect();
    let side = median(cards.iter().map(|card| card.area().sqrt())).unwrap_or(0.0);
    let (vacancies, continuations) = (vacancies(&cards), continuations(&cards));
    let mut places = Vec::new();
    if let Some(level) = pyramid.level_for(side / CARD_PIXELS) {
        let mut paper = paper(level, table);
        erase_cards(&mut paper, level, table);
        stages.show("spare-paper", || pixels::into_gray_image(paper.clone()));
        let blots = contours::find(paper.view(), Retrieval::External)?;
        places.extend(blots.iter().filter_map(|blot| as_card(blot, level, table)));
        places.extend(vacancies.iter().filter(|place| {
            let pixels: Vec<_> = pixels_in(place, level, paper.dim()).collect();
            let remains = pixels.iter().filter(|&&at| paper[at] != 0).count();
            REMAINS.contains(&(remains as f32 / pixels.len() as f32))
        }));
        // One such place may be a button, but a whole line of cards that is cut gives several.
        let cut: Vec<&Quad> =
            continuations.iter().filter(|place| is_cut_print(place, level, &paper)).collect();
        if cut.iter().any(|place| !place.contains(cut[0].center())) {
            places.extend(cut);
        }
    }
    // Cards are dealt in threes, so where some are lacking, a free place among them is suspect.
    let is_short = cards.len() >= FEWEST_CARDS && !cards.len().is_multiple_of(3);
    let span = Rect::around(cards.iter().map(Quad::center)).grown(side as i32 / 2);
    places.extend(vacancies.into_iter().chain(continuations).filter(|place| {
        is_short && span.contains(place.center()) || holds_a_symbol(place, table, symbols)
    }));
    let unreadable = places.into_iter().map(|quad| Gap { quad, cause: Cause::Unreadable });
    let mut gaps: Vec<Gap> = Vec::new();
    for suspect in table.suspects.iter().cloned().chain(unreadable) {
        let is_taken = |point: &Point| {
            tables.iter().any(|table| table.covers(*point))
                || gaps.iter().any(|gap| gap.quad.contains(*point))
        };
        // The room between two cards can pass for a third, which would lie on both.
        let inner = suspect.quad.scaled(0.5);
        if !is_taken(&inner.center()) && inner.corners().into_iter().filter(is_taken).count() < 2 {
            gaps.push(suspect);
        }
    }
    Ok(gaps)
}

/// Whether a symbol like the table's was seen in a place, though too poorly to make a card.
fn holds_a_symbol(place: &Quad, table: &Table, symbols: &[Symbol]) -> bool {
    let (model, inner) = (&table.nearest(place.center()).group, place.scaled(FULL));
    symbols.iter().any(|symbol| {
        inner.contains(symbol.frame.center)
            && is_within(symbol.frame.size() / model.frame.size(), SIZE_RANGE)
            && is_within(symbol.paper.sum() / model.paper().sum(), SAME_LIGHT)
            && symbol.chroma() > COLORED
    })
}

/// Whether the picture ends within a place, and what shows of it is paper with coloured ink.
fn is_cut_print(place: &Quad, level: &Level, paper: &Array2<u8>) -> bool {
    let pixels: Vec<_> = pixels_in(place, level, paper.dim()).collect();
    let is_inked = |&&(y, x): &&(usize, usize)| {
        let pixel = Rgb::from_fn(|channel, _| level.pixels()[(y, x, channel)].into());
        pixel.min() < PAPER_LIGHT.start * pixel.max()
    };
    let share = |count: usize| count as f32 / pixels.len() as f32;
    REMAINS.contains(&(pixels.len() as f32 * level.scale().powi(2) / place.area()))
        && PRINTED.contains(&share(pixels.iter().filter(|&&at| paper[at] != 0).count()))
        && share(pixels.iter().filter(is_inked).count()) > INKED
}

/// A mask of what looks like a card's paper.
fn paper(level: &Level, table: &Table) -> Array2<u8> {
    /// The side of the squares that share one nearest card.
    const TILE: usize = 8;
    let (height, width, _) = level.pixels().dim();
    let gains = Array2::from_shape_fn((height.div_ceil(TILE), width.div_ceil(TILE)), |(y, x)| {
        let middle = Point::new(x as f32, y as f32).map(|at| (at + 0.5) * TILE as f32);
        table.nearest(level.to_picture(middle)).group.paper().map(f32::recip)
    });
    let pixels = level.pixels();
    Array2::from_shape_fn((height, width), |(y, x)| {
        let pixel = Rgb::from_fn(|channel, _| pixels[(y, x, channel)].into());
        let light = pixel.component_mul(&gains[(y / TILE, x / TILE)]);
        let is_paper = PAPER_LIGHT.contains(&light.min()) && light.max() - light.min() < PAPER_TINT;
        u8::MAX * u8::from(is_paper)
    })
}

/// Clears the table's cards in a mask of `level`.
pub(super) fn erase_cards(mask: &mut Array2<u8>, level: &Level, table: &Table) {
    for card in &table.cards {
        pixels_in(&card.quad.scaled(RIM), level, mask.dim()).for_each(|at| mask[at] = 0);
    }
}

/// The outline of a blot of paper, if it is like a card of the table.
fn as_card(blot: Contour, level: &Level, table: &Table) -> Option<Quad> {
    let rectangle = contours::min_area_rect(blot.points())?;
    let quad = Quad::new(rectangle.quad().corners().map(|corner| level.to_picture(corner)));
    let model = table.nearest(quad.center()).quad;
    let hull = contours::area(&contours::convex_hull(blot.points())) as f32;
    (hull > FULL * rectangle.area()
        && is_within((quad.area() / model.area()).sqrt(), FULL.recip())
        && distance(&quad, &model) < NEXT_DOOR)
        .then_some(quad)
}

/// The row and column of each pixel of `level` that is in `quad`.
fn pixels_in(
    quad: &Quad,
    level: &Level,
    (height, width): (usize, usize),
) -> impl Iterator<Item = (usize, usize)> + use<> {
    let quad = Quad::new(quad.corners().map(|corner| level.to_level(corner)));
    let bounds = quad.bounds();
    let span =
        |from: i32, to: i32, side: usize| from.max(0) as usize..(to.max(0) as usize).min(side);
    let rows = span(bounds.y(), bounds.bottom(), height);
    rows.flat_map(move |y| span(bounds.x(), bounds.right(), width).map(move |x| (y, x)))
        .filter(move |&(y, x)| quad.contains(Point::new(x as f32, y as f32)))
}
