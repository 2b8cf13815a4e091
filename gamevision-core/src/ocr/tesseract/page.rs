//! Sets glyphs as lines of ordinary text, and finds which of them each reported symbol is.

use ndarray::{Array2, s};

use super::hocr::Symbol;
use crate::ocr::Glyph;
use crate::ocr::glyph::{FILLED, SIDE};
use crate::resize::{self, Interpolation};
use crate::statistics::sort_by_number;

/// Lengths on the page, in pixels: the usual glyph's height, the room between glyphs, the distance
/// between lines, and the margin.
const HEIGHT: f32 = 30.0;
const GAP: usize = 6;
const LEADING: usize = 72;
const MARGIN: usize = 36;
/// No glyph is set more than this many times as large as the usual one.
const LARGEST: f32 = 1.6;

/// Ink on a page, and where each glyph went.
pub(super) struct Page {
    ink: Array2<u8>,
    /// The middle of each glyph that isn't blank, line by line.
    lines: Vec<Vec<Option<usize>>>,
}

impl Page {
    pub(super) fn set(glyphs: &[Glyph], columns: usize) -> Self {
        let inked = glyphs.iter().filter(|glyph| !glyph.is_blank());
        let mut heights: Vec<u32> = inked.map(|glyph| glyph.bounds().height()).collect();
        sort_by_number(&mut heights, |&height| height);
        let scale = HEIGHT / heights.get(heights.len() / 2).map_or(HEIGHT, |&usual| usual as f32);
        let widest = (LARGEST * HEIGHT) as usize + GAP;
        let shape = (glyphs.len().div_ceil(columns) * LEADING, columns * widest);
        let mut page = Self {
            ink: Array2::zeros((shape.0 + 2 * MARGIN, shape.1 + 2 * MARGIN)),
            lines: Vec::new(),
        };
        for line in glyphs.chunks(columns) {
            let mut pen = MARGIN;
            let middles = line.iter().map(|glyph| page.stamp(glyph, scale, &mut pen)).collect();
            page.lines.push(middles);
        }
        page
    }

    /// Prints `glyph` on the next line at `pen`, moves that on, and gives the glyph's middle.
    fn stamp(&mut self, glyph: &Glyph, scale: f32, pen: &mut usize) -> Option<usize> {
        let (width, height) = (glyph.bounds().width() as f32, glyph.bounds().height() as f32);
        let scale = scale.min(LARGEST * HEIGHT / width.max(height));
        let side = (scale * width.max(height) * SIDE as f32 / FILLED).round() as usize;
        if glyph.is_blank() || side == 0 {
            return None;
        }
        let square = resize::resize(glyph.pixels(), side, side, Interpolation::Bilinear).ok()?;
        let middle = *pen + (scale * width / 2.0) as usize;
        let top = MARGIN + self.lines.len() * LEADING + (LEADING - side) / 2;
        let left = middle - side / 2;
        let mut place = self.ink.slice_mut(s![top..top + side, left..left + side]);
        place.zip_mut_with(&square, |page, &ink| *page = ink.max(*page));
        *pen += (scale * width) as usize + GAP;
        Some(middle)
    }

    /// The page as a file in the simplest format that Tesseract reads.
    pub(super) fn to_pgm(&self) -> Vec<u8> {
        let mut file = format!("P5\n{} {}\n255\n", self.ink.ncols(), self.ink.nrows()).into_bytes();
        file.extend(self.ink.iter().map(|ink| !ink));
        file
    }

    /// For each glyph in turn, its symbol.
    pub(super) fn assign<'a>(&self, symbols: &'a [Symbol]) -> Vec<Option<&'a Symbol>> {
        let mut assigned = Vec::new();
        for (line, middles) in self.lines.iter().enumerate() {
            let on_line = |symbol: &&Symbol| symbol.y.saturating_sub(MARGIN) / LEADING == line;
            let found: Vec<&Symbol> =
                symbols.iter().filter(on_line).take(2 * middles.len()).collect();
            let inked: Vec<usize> = middles.iter().flatten().copied().collect();
            let mut aligned = align(&inked, &found).into_iter();
            assigned.extend(middles.iter().map(|middle| middle.and_then(|_| aligned.next()?)));
        }
        assigned
    }
}

/// Pairs as many glyphs and symbols as it can, in order and as near as can be. Order comes first
/// because Tesseract's boxes are often off by a letter.
fn align<'a>(middles: &[usize], symbols: &[&'a Symbol]) -> Vec<Option<&'a Symbol>> {
    /// What leaving one unpaired costs: more than any distance on a page.
    const UNPAIRED: u64 = 1 << 20;
    let paired = |costs: &Array2<u64>, i: usize, j: usize| {
        costs[[i + 1, j + 1]] + (middles[i].abs_diff(symbols[j].x) as u64).min(UNPAIRED)
    };
    // The least cost of what remains from each glyph and symbol on.
    let shape = (middles.len() + 1, symbols.len() + 1);
    let mut costs = Array2::from_shape_fn(shape, |(i, j)| {
        UNPAIRED * (middles.len() - i + symbols.len() - j) as u64
    });
    for i in (0..middles.len()).rev() {
        for j in (0..symbols.len()).rev() {
            costs[[i, j]] =
                paired(&costs, i, j).min(UNPAIRED + costs[[i + 1, j]].min(costs[[i, j + 1]]));
        }
    }
    let mut aligned = vec![None; middles.len()];
    let (mut i, mut j) = (0, 0);
    while i < middles.len() && j < symbols.len() {
        if costs[[i, j]] == paired(&costs, i, j) {
            aligned[i] = Some(symbols[j]);
            (i, j) = (i + 1, j + 1);
        } else if costs[[i + 1, j]] < costs[[i, j + 1]] {
            i += 1;
        } else {
            j += 1;
        }
    }
    aligned
}

#[cfg(test)]
mod tests {
    use super::*;

    fn aligned(middles: &[usize], found: &[(char, usize)]) -> String {
        let symbol = |&(character, x)| Symbol { character, confidence: 1.0, x, y: 0 };
        let symbols: Vec<Symbol> = found.iter().map(symbol).collect();
        let pairs = align(middles, &symbols.iter().collect::<Vec<_>>());
        pairs.iter().map(|symbol| symbol.map_or('-', |symbol| symbol.character)).collect()
    }

    #[test]
    fn symbols_that_are_shifted_missed_or_doubled_find_their_glyphs() {
        assert_eq!(aligned(&[10, 40, 70], &[('A', 38), ('B', 66), ('C', 75)]), "ABC");
        assert_eq!(aligned(&[10, 40, 70], &[('A', 12), ('C', 69)]), "A-C");
        assert_eq!(aligned(&[10, 40], &[('A', 9), ('x', 22), ('B', 41)]), "AB");
        assert_eq!(aligned(&[10, 40], &[]), "--");
    }
}
