//! The line reader: a convolutional network that sees a line level and at one height.

use std::sync::LazyLock;

use ndarray::{Array3, ArrayView1, ArrayView3, Axis};

use super::ctc::{Column, NEGLIGIBLE};
use super::line::Line;
use super::spelling;
use super::tokens::{Alphabet, TOKENS};
use crate::geometry::{Point, Quad, Rect};
use crate::network::{Network, sigmoid, softmax};
use crate::ocr::contrast::normalized;
use crate::{Result, grid};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../data/lines.model")).expect("it is embedded whole")
});

/// The patch's height, and that of the capitals in it. The rest is for accents and descenders.
const HEIGHT: usize = 24;
const CAPITALS: f32 = 13.0;
/// The patch goes on for so many of its pixels beyond each end of the line, since no outline is exact.
const MARGIN: usize = 8;
/// The pixels from one of the network's columns to the next.
pub const COLUMN_WIDTH: usize = 2;
/// A longer line is squeezed, since it can only be a pattern.
const MOST_COLUMNS: f32 = 4096.0;
/// A character is about this wide, in heights of a capital.
const ADVANCE: f32 = 0.8;
/// A word that ends within so many heights of the picture's edge may go on beyond it.
const TOUCHING: f32 = 0.4;
/// A found line is read with so many heights more at each end. While its characters pass an end, that moves
/// on by a step, at most so often.
const SLACK: f32 = 0.4;
const STEP: f32 = 1.5;
const MOST_STEPS: usize = 6;
/// A capital is so much higher than a small letter, in heights of that.
const RAISED: f32 = 0.3;

/// What the network is shown of the line in `outline`, and the band of the line that this spans.
///
/// # Errors
/// When `rgb` hasn't three channels, or three corners of `outline` lie on one line.
pub fn line_input(rgb: ArrayView3<'_, u8>, outline: &Quad) -> Result<(Array3<u8>, Quad)> {
    let (length, height) = (outline.across().norm(), outline.down().norm());
    let columns =
        (length / height * CAPITALS / COLUMN_WIDTH as f32).round().clamp(1.0, MOST_COLUMNS);
    let inner = (columns as usize).max(1) * COLUMN_WIDTH;
    let (across, down) = (MARGIN as f32 / inner as f32, (HEIGHT as f32 / CAPITALS - 1.0) / 2.0);
    let grown = |down: f32| outline.part([-across, 1.0 + across], [-down, 1.0 + down]);
    let patch = grid::sample(rgb, &grown(down), inner + 2 * MARGIN, HEIGHT)?;
    Ok((normalized(patch, [HEIGHT / 6, MARGIN - COLUMN_WIDTH]), grown(0.0)))
}

/// Reads a line. One whose case is odd is read again with a higher outline, since that of a line
/// without capitals is often too low, which makes capitals of c, o and w.
pub(super) fn read(rgb: ArrayView3<'_, u8>, outline: &Quad, alphabet: &Alphabet) -> Result<Line> {
    let line = read_once(rgb, outline, alphabet)?;
    if !spelling::has_odd_capital(&line.text()) {
        return Ok(line);
    }
    let other = read_once(rgb, &outline.part([0.0, 1.0], [-RAISED, 1.0]), alphabet)?;
    Ok(if other.confidence() > line.confidence() { other } else { line })
}

fn read_once(rgb: ArrayView3<'_, u8>, outline: &Quad, alphabet: &Alphabet) -> Result<Line> {
    let (input, band) = line_input(rgb, outline)?;
    let columns: Vec<Column> =
        NETWORK.run(input.view())?.lanes(Axis(2)).into_iter().map(column).collect();
    let picture = Rect::new(0, 0, rgb.dim().1 as u32, rgb.dim().0 as u32);
    let is_cut = |word: &Quad| {
        let room = TOUCHING * word.down().norm() * word.across().normalize();
        word.corners()
            .iter()
            .any(|&at| !picture.contains(at - room) || !picture.contains(at + room))
    };
    let reach = ADVANCE * CAPITALS / COLUMN_WIDTH as f32 / 2.0;
    Ok(Line::new(&columns, band, reach, alphabet).placed(|&outline| outline, is_cut))
}

/// Like [`read`], and goes on beyond the ends of `outline` for as long as characters do.
pub(super) fn read_to_its_ends(
    rgb: ArrayView3<'_, u8>,
    outline: &Quad,
    alphabet: &Alphabet,
) -> Result<Line> {
    let (start, across) = (outline.at(0.0, 0.5), outline.across());
    // In lengths of the outline, from its start.
    let height = outline.down().norm() / across.norm();
    let along = |point: Point| (point - start).dot(&across) / across.norm_squared();
    let read_between = |ends| read(rgb, &outline.part(ends, [0.0, 1.0]), alphabet);
    let mut ends = [-SLACK * height, 1.0 + SLACK * height];
    let mut line = read_between(ends)?;
    for _ in 0..MOST_STEPS {
        let [first, last] = [0.0, 1.0].map(|end| along(line.outline().at(end, 0.5)));
        let goes_on = [first < ends[0], last > ends[1]];
        if line.words().is_empty() || goes_on == [false; 2] {
            break;
        }
        let [left, right] = goes_on.map(|goes_on| f32::from(goes_on) * STEP * height);
        ends = [ends[0] - left, ends[1] + right];
        line = read_between(ends)?;
    }
    Ok(line)
}

/// The outputs are the tokens' logits, and the log odds of being struck through and of being covered.
fn column(outputs: ArrayView1<'_, f32>) -> Column {
    let logits = || TOKENS.iter().copied().zip(outputs.iter().copied());
    let least = logits().map(|token| token.1).fold(f32::MIN, f32::max) + NEGLIGIBLE.ln();
    let (tokens, mut chances): (Vec<char>, Vec<f32>) =
        logits().filter(|token| token.1 > least).unzip();
    softmax(&mut chances);
    let [struck, covered] = [0, 1].map(|head| sigmoid(outputs[TOKENS.len() + head]));
    Column { struck, covered, ..Column::new(tokens.into_iter().zip(chances)) }
}
