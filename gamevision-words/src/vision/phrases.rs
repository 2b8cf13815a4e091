//! Finds what looks like lines of text beside the grid.
//!
//! Blobs of about one height that stand close in a row make a phrase. Nothing is read yet, so
//! drawings and icons make some too.

use gamevision_core::components::{self, Component, Connectivity};
use gamevision_core::geometry::Rect;
use gamevision_core::histogram::Histogram;
use gamevision_core::ndarray::{Array2, ArrayView2, Zip, s};
use gamevision_core::statistics::sort_by_number;
use gamevision_core::threshold::{Bernsen, Polarity, bernsen};
use gamevision_core::{filter, ocr, pixels};

use super::page::Page;
use crate::Result;

/// Ink is told from paper by the levels in a window this wide, if their range is at least this.
const WINDOW: usize = 9;
const MIN_RANGE: u8 = 24;
/// Ink is outshone by any nearby that is this many times as strong. So go streaks and backdrops.
const OUTSHONE: u8 = 3;
/// How much a phrase must differ from the paper round it.
const MIN_CONTRAST: f32 = 18.0;
/// How much ink differs from the mean around it, more than grain does once it is blurred.
const ABOVE_GRAIN: u8 = 14;
/// The share of a phrase's rim that its neighbours may ink.
const INKED_RIM: f32 = 0.25;
/// The lowest letter and the lowest phrase in pixels, and the highest in cells.
const MIN_BLOB_HEIGHT: u32 = 4;
const MIN_HEIGHT: u32 = 5;
const MAX_HEIGHT: f32 = 1.5;
/// Widths in heights: of the longest word whose letters all touch, and of the shortest word.
const MAX_BLOB_ASPECT: u32 = 16;
const MIN_ASPECT: f32 = 0.9;
/// The widest gap in a phrase, in letter heights. It spans the space of a typewriter.
const MAX_GAP: f32 = 1.3;
/// How much higher one letter may be than the next: j beside e.
const MAX_HEIGHT_RATIO: f32 = 2.0;
/// Only phrases of so many heights in all are kept: those nearest the grid.
const MAX_TOTAL_LENGTH: u32 = 1500;

/// What may be a line of text.
pub(super) struct Phrase {
    /// Where `ink` lies on the page.
    pub(super) area: Rect,
    pub(super) ink: Array2<u8>,
    pub(super) polarity: Polarity,
}

#[derive(Clone, Copy)]
struct Blob {
    bounds: Rect,
    /// The level of one of its pixels.
    level: f32,
}

pub(super) fn find(page: &Page) -> Result<Vec<Phrase>> {
    let mut found = Vec::new();
    for (mask, polarity) in masks(page)?.into_iter().zip([Polarity::Dark, Polarity::Bright]) {
        let components = components::find(mask.view(), Connectivity::Eight)?;
        let mut blobs: Vec<Blob> =
            components.iter().filter_map(|blob| Blob::new(page, blob)).collect();
        sort_by_number(&mut blobs, |blob| blob.bounds.x());
        let rows = mended(rows(&without_frames(&blobs)));
        found.extend(
            rows.iter().filter_map(|row| Some((text_bounds(page, row, polarity)?, polarity))),
        );
    }
    found.sort_by_key(|&(bounds, _)| distance(page.grid, bounds));
    let mut length = 0;
    found.retain(|(bounds, _)| {
        length += bounds.width() / bounds.height();
        length <= MAX_TOTAL_LENGTH
    });
    Ok(found.into_iter().map(|(bounds, polarity)| Phrase::new(page, bounds, polarity)).collect())
}

/// The page's dark ink and its light ink, but for the grids, which are often most of it.
fn masks(page: &Page) -> Result<[Array2<u8>; 2]> {
    let (whole, grid) = (page.bounds(), page.grid.intersection(page.bounds()));
    let strips = [
        Rect::from_edges(0, 0, whole.right(), grid.y()),
        Rect::from_edges(0, grid.bottom(), whole.right(), whole.bottom()),
        Rect::from_edges(0, grid.y(), grid.x(), grid.bottom()),
        Rect::from_edges(grid.right(), grid.y(), whole.right(), grid.bottom()),
    ];
    let mut masks = [(); 2].map(|()| Array2::zeros(page.gray.dim()));
    for strip in strips.into_iter().filter(|strip| !strip.is_empty()) {
        let gray = pixels::crop(page.gray.view(), strip);
        let parts = if page.is_grainy {
            grainy_masks(gray, page.pitch)?
        } else {
            bernsen(
                gray,
                Bernsen::new(WINDOW, MIN_RANGE).with_relative_contrast(2 * WINDOW + 1, OUTSHONE),
            )?
            .into()
        };
        for (mask, part) in masks.iter_mut().zip(parts) {
            pixels::crop(mask.view_mut(), strip).assign(&part);
        }
    }
    for &other in &page.others {
        masks.iter_mut().for_each(|mask| pixels::crop(mask.view_mut(), other).fill(0));
    }
    Ok(masks)
}

/// Under grain the extremes near a pixel are noise, so it is compared with the mean of a cell's
/// width around it instead.
fn grainy_masks(gray: ArrayView2<u8>, pitch: f32) -> Result<[Array2<u8>; 2]> {
    let window = (pitch as usize).clamp(3, 255) | 1;
    let paper = filter::box_blur(gray, window, window)?;
    let beyond = |margin: fn(u8, u8) -> u8| {
        Zip::from(gray)
            .and(&paper)
            .map_collect(|&level, &paper| u8::from(margin(level, paper) >= ABOVE_GRAIN))
    };
    Ok([beyond(|level, paper| paper.saturating_sub(level)), beyond(u8::saturating_sub)])
}

impl Blob {
    fn new(page: &Page, blob: Component) -> Option<Self> {
        let bounds = blob.bounds();
        let is_shaped = (MIN_BLOB_HEIGHT..=(MAX_HEIGHT * page.pitch) as u32)
            .contains(&bounds.height())
            && bounds.width() <= MAX_BLOB_ASPECT * bounds.height();
        is_shaped.then(|| {
            let levels = blob
                .runs()
                .map(|run| u32::from(page.gray[[run.y(), run.xs().start + run.xs().len() / 2]]));
            let (sum, count) = levels.fold((0, 0), |(sum, count), level| (sum + level, count + 1));
            Self { bounds, level: sum as f32 / count as f32 }
        })
    }
}

/// The blobs, which are in order from the left, but for buttons and boxes that hold others.
fn without_frames(blobs: &[Blob]) -> Vec<Blob> {
    let is_frame = |index: usize| {
        let outer = blobs[index].bounds;
        let within = blobs[index + 1..].iter().take_while(|blob| blob.bounds.x() < outer.right());
        let mut held =
            within.filter(|blob| outer.grown(-1).intersection(blob.bounds) == blob.bounds);
        held.nth(1).is_some()
    };
    (0..blobs.len()).filter(|&index| !is_frame(index)).map(|index| blobs[index]).collect()
}

/// Adds each blob, from the left, to the row that it continues best.
fn rows(blobs: &[Blob]) -> Vec<Vec<Blob>> {
    let mut rows: Vec<Vec<Blob>> = Vec::new();
    // The rows that the sweep hasn't left behind, each with the bounds of its last two blobs: so one
    // low letter or fragment doesn't end it.
    let mut open: Vec<(usize, Rect)> = Vec::new();
    for &blob in blobs {
        open.retain(|(_, end)| is_within_reach(*end, blob.bounds));
        let continued = open.iter_mut().filter(|(_, end)| continues(*end, blob.bounds));
        if let Some((row, end)) = continued.max_by_key(|(_, end)| shared_height(*end, blob.bounds))
        {
            *end = rows[*row].last().map_or(blob.bounds, |last| last.bounds.union(blob.bounds));
            rows[*row].push(blob);
        } else {
            open.push((rows.len(), blob.bounds));
            rows.push(vec![blob]);
        }
    }
    rows
}

/// Joins rows of about one height that meet, as where a letter is in pieces or dirt ended a row.
fn mended(rows: Vec<Vec<Blob>>) -> Vec<Vec<Blob>> {
    let (mut done, mut open) = (Vec::new(), Vec::<(Rect, Vec<Blob>)>::new());
    for row in rows {
        let bounds = bounds_of(&row);
        done.extend(open.extract_if(.., |(other, _)| !is_within_reach(*other, bounds)));
        let is_part = |other: Rect| {
            let highest = bounds.height().max(other.height());
            bounds.x() - other.right() < highest as i32
                && 3 * shared_height(bounds, other) >= 2 * highest as i32
        };
        match open.iter_mut().find(|(other, _)| is_part(*other)) {
            Some((other, blobs)) => {
                *other = other.union(bounds);
                blobs.extend(row);
            }
            None => open.push((bounds, row)),
        }
    }
    done.into_iter().chain(open).map(|(_, row)| row).collect()
}

/// Whether anything that starts where `next` does could still go on from `end`.
fn is_within_reach(end: Rect, next: Rect) -> bool {
    (next.x() - end.right()) as f32 <= MAX_HEIGHT_RATIO * end.height() as f32
}

fn bounds_of(row: &[Blob]) -> Rect {
    row.iter().map(|blob| blob.bounds).fold(Rect::default(), Rect::union)
}

fn continues(end: Rect, next: Rect) -> bool {
    let (low, high) =
        (end.height().min(next.height()) as f32, end.height().max(next.height()) as f32);
    (next.x() - end.right()) as f32 <= MAX_GAP * (low + high) / 2.0
        && shared_height(end, next) as f32 >= 0.6 * low
        && (high <= MAX_HEIGHT_RATIO * low
            || next.height() < end.height() && (next.x() - end.right()) as f32 <= low)
}

fn shared_height(a: Rect, b: Rect) -> i32 {
    a.bottom().min(b.bottom()) - a.y().max(b.y())
}

/// The bounds of a row, if it is shaped like a word and stands out from the paper round it. The
/// paper inside and between letters makes rows too, which don't.
fn text_bounds(page: &Page, row: &[Blob], polarity: Polarity) -> Option<Rect> {
    let bounds = bounds_of(row);
    if bounds.height() < MIN_HEIGHT || (bounds.width() as f32) < MIN_ASPECT * bounds.height() as f32
    {
        return None;
    }
    let rim = rim(pixels::crop(page.gray.view(), with_margin(bounds)));
    let (paper, sign) = match polarity {
        Polarity::Dark => (rim.quantile(INKED_RIM)?, -1.0),
        _ => (rim.quantile(1.0 - INKED_RIM)?, 1.0),
    };
    let contrast = |blob: &Blob| sign * (blob.level - f32::from(paper));
    let usual = row.iter().map(contrast).sum::<f32>() / row.len() as f32;
    // What is far fainter at either end is a box to tick, or a piece of the backdrop.
    let inked = row.iter().filter(|blob| 2.0 * contrast(blob) >= usual);
    let inked = inked.map(|blob| blob.bounds).fold(Rect::default(), Rect::union);
    (usual >= MIN_CONTRAST)
        .then(|| Rect::new(inked.x(), bounds.y(), inked.width(), bounds.height()))
}

/// The levels along the edges of a crop, which must not be empty.
pub(super) fn rim(crop: ArrayView2<u8>) -> Histogram {
    let sides = [s![0, ..], s![-1, ..], s![.., 0], s![.., -1]].map(|side| crop.slice(side));
    sides.iter().flatten().copied().collect()
}

/// Room for grey edges, the dots of i and j, and a rim of paper.
fn with_margin(bounds: Rect) -> Rect {
    bounds.grown(2 + bounds.height() as i32 / 10)
}

/// How far apart two rectangles are, across and down together.
fn distance(a: Rect, b: Rect) -> u32 {
    let both = a.union(b);
    both.width().saturating_sub(a.width() + b.width())
        + both.height().saturating_sub(a.height() + b.height())
}

impl Phrase {
    fn new(page: &Page, bounds: Rect, polarity: Polarity) -> Self {
        let area = with_margin(bounds).intersection(page.bounds());
        Self { area, ink: ocr::ink_from_gray(pixels::crop(page.gray.view(), area)), polarity }
    }
}
