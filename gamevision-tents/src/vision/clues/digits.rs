//! Reads the number at each place of a band.
//!
//! Each place is cut out at the height of its digits, which sheds the tops of trees, and judged by
//! its own contrast. Marks beside the number that are too short for digits, such as ticks, are erased.

use std::ops::Range;

use gamevision_core::components::{self, Connectivity};
use gamevision_core::geometry::Rect;
use gamevision_core::ndarray::{Array2, ArrayView2, s};
use gamevision_core::ocr::{self, GlyphReader};
use gamevision_core::{Stages, pixels};

use super::bands::{Band, FAINTEST};
use super::{Area, Axis, Margins, usual_level};
use crate::Result;

/// The height of a digit in a crop, in pixels.
const HEIGHTS: std::ops::RangeInclusive<f32> = 20.0..=36.0;
/// The room above and below a digit, against its height.
const HEADROOM: f32 = 0.12;
/// The room to each side of the middle of one digit, and of either of two, against their height.
const ELBOW_ROOM: [f32; 2] = [0.7, 1.5];
/// Ink from this level up holds a mark together.
const SOLID: u8 = 105;
/// A digit is at least this tall against the others of its line.
const TALL: f32 = 0.68;
/// A place whose ink is less tall than this is blank, or holds a dash.
const SLIGHT: f32 = 0.5;
/// The widest gap between the digits of a number, against their height.
const KERNING: f32 = 0.55;
/// A place with less contrast than this, against the line's strongest, holds only a smudge.
const DIMMEST: f32 = 0.1;
/// The chance of each number that the glyph reader didn't think of.
const SURPRISE: f32 = 0.001;

/// What may stand at the end of one row or column.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Clue {
    /// Each possible clue, or none, with its cost: the logarithm of the odds against it, beside the
    /// first. The cheapest come first.
    pub(in crate::vision) options: Vec<(Option<usize>, f32)>,
    /// The probability that a possible clue is written there. `None` if nothing is.
    pub(in crate::vision) legibility: Option<f32>,
}

impl Clue {
    fn hidden() -> Self {
        Self { options: vec![(None, 0.0)], legibility: None }
    }

    fn new(line: &ocr::Line, most: usize) -> Self {
        let as_text = |number: usize| {
            let written = line.alternatives().iter().find(|(text, _)| *text == number.to_string());
            written.map_or(0.0, |&(_, probability)| probability)
        };
        let texts: Vec<f32> = (0..=most).map(as_text).collect();
        let legibility = texts.iter().sum::<f32>() * (1.0 - line.no_text());
        let garbled = 1.0 - legibility;
        // A garbled digit still leans towards what it looks like.
        let chance = |text: f32| text * (1.0 - 0.8 * line.no_text()) + 0.03 * garbled + SURPRISE;
        let mut options: Vec<_> = (0..).map(Some).zip(texts.into_iter().map(chance)).collect();
        options.push((None, 0.1 * garbled.powi(4)));
        options.sort_by(|a, b| b.1.total_cmp(&a.1));
        let best = options[0].1;
        options.iter_mut().for_each(|option| option.1 = (best / option.1).ln());
        Self { options, legibility: Some(legibility) }
    }

    /// The likeliest clue.
    pub(in crate::vision) fn best(&self) -> Option<usize> {
        self.options[0].0
    }

    /// How much this place speaks for its line being the clues, or against.
    pub(in crate::vision) fn evidence(&self) -> f32 {
        self.legibility.map_or(0.0, |legibility| 1.5 * legibility - 0.5)
    }
}

/// The ink of a number, and how many grey levels it stood out by.
struct Number {
    ink: Array2<u8>,
    contrast: u8,
}

pub(super) fn read(
    margins: Margins,
    band: &Band,
    glyphs: &mut dyn GlyphReader,
    stages: &mut Stages,
) -> Result<Vec<Clue>> {
    // Tents don't touch, so at most every other cell holds one.
    let most = band.side.axis.extent(margins.lattice).1.div_ceil(2);
    let cut = |line| cut_out(margins, band, line, most >= 10);
    let mut numbers = (0..band.marks.len()).map(cut).collect::<Result<Vec<_>>>()?;
    let strongest = numbers.iter().flatten().map(|number| number.contrast).max().unwrap_or(0);
    for number in &mut numbers {
        number.take_if(|number| f32::from(number.contrast) < DIMMEST * f32::from(strongest));
    }
    let inks: Vec<_> = numbers.iter().flatten().map(|number| number.ink.view()).collect();
    stages.show("clues", || pixels::into_gray_image(side_by_side(&inks)));
    let mut lines = ocr::read_lines(glyphs, &inks, ocr::DIGITS)?.into_iter();
    let clue = |number: &Option<Number>| match number.as_ref().and_then(|_| lines.next()) {
        Some(line) => Clue::new(&line, most),
        None => Clue::hidden(),
    };
    Ok(numbers.iter().map(clue).collect())
}

fn cut_out(margins: Margins, band: &Band, line: usize, may_be_two: bool) -> Result<Option<Number>> {
    let mark = band.marks[line].unwrap_or(band.usual);
    let height = mark.height();
    let (middle, elbow) = (mark.center()[0], ELBOW_ROOM[usize::from(may_be_two)] * height);
    let (leftmost, rightmost) = match band.side.axis {
        Axis::Rows => (band.room.left, band.room.right),
        Axis::Columns => (0.0, 1.0),
    };
    let headroom = HEADROOM * height + 0.5 / margins.lattice.pitch();
    let window = Area {
        left: (middle - elbow).max(leftmost),
        right: (middle + elbow).min(rightmost),
        top: mark.top - headroom,
        bottom: mark.bottom + headroom,
    };
    let tall = (height * margins.lattice.pitch()).clamp(*HEIGHTS.start(), *HEIGHTS.end());
    let scale = tall / height;
    let crop = margins.view(window.moved(band.side.axis.pair(line as f32, 0.0)), scale)?;

    let column = |x: f32| ((x - window.left) * scale).round() as i32;
    let half = mark.width().max(0.4 * height) / 2.0;
    // A treetop may reach into the lowest part of an empty place.
    let [top, bottom] = [0.1, 0.75].map(|part| (headroom * scale + part * tall) as i32);
    let core = Rect::from_edges(column(middle - half), top, column(middle + half), bottom);
    let Some(mut number) = ink_of(crop.view(), core) else { return Ok(None) };
    let Some(columns) = digit_columns(number.ink.view(), core, tall, may_be_two)? else {
        return Ok(None);
    };
    number.ink.slice_mut(s![.., ..columns.start]).fill(0);
    number.ink.slice_mut(s![.., columns.end..]).fill(0);
    Ok(Some(number))
}

/// Takes for ink whatever departs from the paper as the `core` of the crop does.
fn ink_of(crop: ArrayView2<u8>, core: Rect) -> Option<Number> {
    let paper = usual_level(pixels::crop(crop, core.grown(core.height() as i32 / 2)));
    let (darkest, lightest) = pixels::crop(crop, core)
        .fold((paper, paper), |(least, most), &level| (level.min(least), level.max(most)));
    let contrast = (paper - darkest).max(lightest - paper);
    let sign = if paper - darkest == contrast { -1.0 } else { 1.0 };
    // The weakest ink is grain and ringing, and the strongest is overshoot.
    let gain = sign * 255.0 / (0.8 * f32::from(contrast));
    let coverage = |level: u8| ((f32::from(level) - f32::from(paper)) * gain - 32.0) as u8;
    (contrast >= FAINTEST).then(|| Number { ink: crop.mapv(coverage), contrast })
}

/// The columns that the digit in the `core` takes up, with its partner if it `may_be_two`.
fn digit_columns(
    ink: ArrayView2<u8>,
    core: Rect,
    tall: f32,
    may_be_two: bool,
) -> Result<Option<Range<usize>>> {
    let mask = ink.mapv(|level| u8::from(level >= SOLID));
    let marks = components::find(mask.view(), Connectivity::Eight)?;
    let is_tall = |bounds: &Rect| bounds.height() as f32 >= TALL * tall;
    // A ruled line runs through the whole crop.
    let is_rule = |bounds: &Rect| {
        bounds.height() as usize == ink.nrows()
            && (bounds.x() == 0 || bounds.right() as usize == ink.ncols())
    };
    let boxes: Vec<Rect> = marks.iter().map(|mark| mark.bounds()).collect();
    // A digit may have fallen into pieces.
    let is_own = |bounds: &Rect| {
        let shared = bounds.right().min(core.right()) - bounds.x().max(core.x());
        2 * shared >= bounds.width().min(core.width()) as i32
    };
    let mut number = boxes.iter().copied().filter(is_own).fold(Rect::default(), Rect::union);
    if (number.height() as f32) < SLIGHT * tall {
        return Ok(None);
    }
    let gap = |other: &Rect| (other.x() - number.right()).max(number.x() - other.right());
    let others = boxes.iter().filter(|other| is_tall(other) && !is_own(other) && !is_rule(other));
    let partner = others.filter(|other| may_be_two && gap(other) as f32 <= KERNING * tall);
    if let Some(&partner) = partner.min_by_key(|other| gap(other)) {
        number = number.union(partner);
    }
    let fringed = number.grown(2);
    Ok(Some(fringed.x().max(0) as usize..ink.ncols().min(fringed.right() as usize)))
}

fn side_by_side(inks: &[ArrayView2<u8>]) -> Array2<u8> {
    let height = inks.iter().map(|ink| ink.nrows()).max().unwrap_or(1);
    let width = inks.iter().map(|ink| ink.ncols() + 1).sum::<usize>().max(1);
    let (mut sheet, mut left) = (Array2::from_elem((height, width), 64), 0);
    for ink in inks {
        sheet.slice_mut(s![..ink.nrows(), left..left + ink.ncols()]).assign(ink);
        left += ink.ncols() + 1;
    }
    sheet
}
