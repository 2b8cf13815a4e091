//! Reads the numbers of a band, and prices every other number that each might be.

use gamevision_core::ndarray::{Array2, ArrayView2, s};
use gamevision_core::ocr::{self, GlyphReader};
use gamevision_core::{Stages, pixels};

use super::Margins;
use super::bands::Band;
use super::numbers::{Number, cut_out};
use crate::Result;

/// A band is read only if one of this many of its marks is a number.
const SAMPLE: usize = 3;
/// Digits are also read as outlines if this part of them is hollow.
const OUTLINED: f32 = 0.7;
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

/// The clue at each place of a band, or nothing at all if its marks aren't numbers.
pub(super) fn read(
    margins: Margins,
    band: &Band,
    glyphs: &mut dyn GlyphReader,
    stages: &mut Stages,
) -> Result<Vec<Clue>> {
    // Tents don't touch, so at most every other cell holds one.
    let most = band.side.axis.extent(margins.lattice).1.div_ceil(2);
    let cut = |line| cut_out(margins, band, line, most >= 10);
    let mut reader = NumberReader { glyphs, most };

    let marked = (0..band.marks.len()).filter(|&line| band.marks[line].is_some());
    let (mut is_legible, mut is_hollow) = (false, false);
    for line in marked.step_by(band.votes().div_ceil(SAMPLE)) {
        let number = [cut(line)?];
        is_hollow |= insides(&number)?.is_some();
        is_legible = reader.read(&number)?[0].evidence() > 0.0;
        if is_legible {
            break;
        }
    }
    if !is_legible && !is_hollow {
        return Ok(Vec::new());
    }

    let mut numbers = (0..band.marks.len()).map(cut).collect::<Result<Vec<_>>>()?;
    let strongest = numbers.iter().flatten().map(|number| number.contrast).max().unwrap_or(0);
    for number in &mut numbers {
        number.take_if(|number| f32::from(number.contrast) < DIMMEST * f32::from(strongest));
    }
    stages.show("clues", || pixels::into_gray_image(side_by_side(&inks(&numbers))));
    let solid = reader.read(&numbers)?;
    let score = |clues: &[Clue]| clues.iter().map(Clue::evidence).sum::<f32>();
    let is_plain = score(&solid) > 0.98 * numbers.iter().flatten().count() as f32;
    let outlined = if is_plain { None } else { insides(&numbers)? };
    let outlined = outlined.map(|insides| reader.read(&insides)).transpose()?;
    Ok(outlined.filter(|outlined| score(outlined) > score(&solid)).unwrap_or(solid))
}

struct NumberReader<'a> {
    glyphs: &'a mut dyn GlyphReader,
    /// The greatest possible clue.
    most: usize,
}

impl NumberReader<'_> {
    fn read(&mut self, numbers: &[Option<Number>]) -> Result<Vec<Clue>> {
        let mut lines = ocr::read_lines(self.glyphs, &inks(numbers), ocr::DIGITS)?.into_iter();
        let clue = |number: &Option<Number>| match number.as_ref().and_then(|_| lines.next()) {
            Some(line) => Clue::new(&line, self.most),
            None => Clue::hidden(),
        };
        Ok(numbers.iter().map(clue).collect())
    }
}

/// The numbers with each hollow one replaced by its inside, if most are hollow.
fn insides(numbers: &[Option<Number>]) -> Result<Option<Vec<Option<Number>>>> {
    let (mut insides, mut hollow) = (numbers.to_vec(), 0);
    for number in insides.iter_mut().flatten() {
        if let Some(inside) = number.inside()? {
            (*number, hollow) = (inside, hollow + 1);
        }
    }
    Ok((hollow as f32 > OUTLINED * numbers.iter().flatten().count() as f32).then_some(insides))
}

fn inks(numbers: &[Option<Number>]) -> Vec<ArrayView2<'_, u8>> {
    numbers.iter().flatten().map(|number| number.ink.view()).collect()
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
