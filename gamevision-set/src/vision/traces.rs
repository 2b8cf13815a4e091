//! Symbols that made no mark of their own: cut by the frame, partly covered, or run together.
//!
//! They still leave ink on paper. Wherever there is some beside the table that no card explains, the
//! network is shown a frame like the nearest card's, the inkiest place first.

use gamevision_core::geometry::Point;
use gamevision_core::ndarray::Zip;
use gamevision_core::statistics::{median, sort_by_number};
use gamevision_core::{Result, Stages, filter, pixels};

use super::detect::frame::Frame;
use super::detect::marks::paper_and_ink;
use super::detect::pyramid::Pyramid;
use super::symbols::{self, Symbol};
use super::table::{self, NEXT_DOOR, Table};
use super::unread::{PAPER_LIGHT, erase_cards};

/// The least half width of a symbol, in pixels, on the level that is searched.
const SYMBOL_PIXELS: f32 = 3.0;

/// Ink is at least this strong, of 255, and fills at least this much of a symbol's surroundings.
const FAINTEST: u8 = 25;

/// A place is not tried within this part of a symbol's size of another that was.
const STEP: f32 = 0.6;

/// The search ends after so many places without a symbol.
const MOST_FAILURES: usize = 32;

/// Adds the symbols around `table` that are not yet among `symbols`.
pub(super) fn follow(
    pyramid: &Pyramid,
    table: &Table,
    symbols: &mut Vec<Symbol>,
    stages: &mut Stages,
) -> Result<()> {
    let mut failures: Vec<Frame> = Vec::new();
    for frame in inky_places(pyramid, table, stages)? {
        if failures.iter().any(|tried| tried.locate(frame.center).amax() < STEP)
            || symbols.iter().any(|symbol| symbol.collides_with(&frame))
        {
            continue;
        }
        let known = symbols.len();
        symbols::confirm(pyramid, vec![Symbol::glimpse(pyramid, &frame)?], symbols)?;
        failures.extend((symbols.len() == known).then_some(frame));
        if failures.len() == MOST_FAILURES {
            break;
        }
    }
    Ok(())
}

fn inky_places(pyramid: &Pyramid, table: &Table, stages: &mut Stages) -> Result<Vec<Frame>> {
    let cards = table.cards.iter();
    let width = median(cards.clone().map(|card| card.group.frame.across.norm())).unwrap_or(0.0);
    let Some(level) = pyramid.level_for(width / SYMBOL_PIXELS) else { return Ok(Vec::new()) };
    let darkest = cards.map(|card| card.group.paper().min()).fold(f32::MAX, f32::min);
    let [paper, mut ink] = paper_and_ink(level.pixels())?;
    Zip::from(&mut ink).and(&paper).for_each(|ink, &paper| {
        *ink =
            u8::MAX * u8::from(*ink > FAINTEST && f32::from(paper) > PAPER_LIGHT.start * darkest);
    });
    erase_cards(&mut ink, level, table);
    stages.show("spare-ink", || pixels::into_gray_image(ink.clone()));
    let side = 2 * (1.5 * width / level.scale()) as usize + 1;
    let density = filter::box_blur(ink.view(), side, side)?;
    let mut places = Vec::new();
    let stride = (STEP * width / level.scale()).ceil().max(1.0) as usize;
    for y in (0..density.nrows()).step_by(stride) {
        for x in (0..density.ncols()).step_by(stride).filter(|&x| density[(y, x)] > FAINTEST) {
            let point = level.to_picture(Point::new(x as f32, y as f32));
            let model = table.nearest(point);
            let light = f32::from(paper[(y, x)]) / model.group.paper().min();
            if PAPER_LIGHT.contains(&light)
                && (point - model.quad.center()).norm() < NEXT_DOOR * table::length(&model.quad)
                && !table.covers(point)
            {
                places.push((density[(y, x)], model.group.frame.moved_to(point)));
            }
        }
    }
    sort_by_number(&mut places, |place| -f32::from(place.0));
    Ok(places.into_iter().map(|(_, frame)| frame).collect())
}
