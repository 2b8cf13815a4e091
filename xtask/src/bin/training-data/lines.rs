//! Examples for core's line reader: lines as the detector would outline them, set side by side.

use std::ops::Range;

use anyhow::{Context, Result};
use fastrand::Rng;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::ndarray::{Array3, s};
use gamevision_core::network::PADDING;
use gamevision_core::ocr::training::{COLUMN_WIDTH, line_input, tokens};
use gamevision_core::pixels;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::library::Library;
use gamevision_scenes::lines::{self, Line};

use crate::{Example, UNTAUGHT};

const HEIGHT: usize = 24;
const COLUMNS: usize = 128;
/// The columns between two lines.
const GAP: usize = 3;
/// So many lines are drawn, and then packed.
const LOT: usize = 64;

/// A line as the network sees it.
struct Patch {
    input: Array3<u8>,
    tokens: Vec<usize>,
    /// For each column, whether it is struck through and whether it is covered.
    marks: Vec<[f32; 2]>,
}

pub(crate) fn examples(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let mut patches =
        (0..LOT).map(|_| patch(lines::random(library, rng), rng)).collect::<Result<Vec<_>>>()?;
    patches.retain(|patch| patch.marks.len() <= COLUMNS);
    patches.sort_by_key(|patch| patch.marks.len());
    let mut examples = Vec::new();
    while !patches.is_empty() {
        let mut input = Array3::from_elem((HEIGHT, COLUMNS * COLUMN_WIDTH, 3), PADDING);
        let (mut targets, mut used, mut written) = (vec![[UNTAUGHT; 3]; COLUMNS], 0, 0);
        while let Some(longest) =
            patches.iter().rposition(|patch| used + patch.marks.len() <= COLUMNS)
        {
            let patch = patches.remove(longest);
            let columns = used..used + patch.marks.len();
            input
                .slice_mut(s![.., columns.start * COLUMN_WIDTH..columns.end * COLUMN_WIDTH, ..])
                .assign(&patch.input);
            targets[written..]
                .iter_mut()
                .zip(&patch.tokens)
                .for_each(|(out, &token)| out[0] = token as f32);
            targets[used..]
                .iter_mut()
                .zip(&patch.marks)
                .for_each(|(out, marks)| out[1..].copy_from_slice(marks));
            (used, written) = (columns.end + GAP, (written + patch.tokens.len()).min(COLUMNS));
        }
        examples.push(Example { input, targets: targets.concat() });
    }
    Ok(examples)
}

fn patch(mut line: Line, rng: &mut Rng) -> Result<Patch> {
    let (input, band) = line_input(pixels::rgb_view(&line.picture), &outline(&line, rng))?;
    let [left, right] = [0.0, 1.0].map(|end| band.at(end, 0.5).x + 0.5);
    if line.is_upside_down {
        lines::make_unreadable(&mut line.characters);
    }
    lines::hide(&mut line.characters, &(f32::MIN..left));
    lines::hide(&mut line.characters, &(right..f32::MAX));
    let text: String = line.characters.iter().map(|character| character.0).collect();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let columns = input.dim().1 / COLUMN_WIDTH;
    let marks = |column: usize| {
        let x = left + (right - left) * (column as f32 + 0.5) / columns as f32;
        [&line.struck, &line.covered].map(|range: &Range<f32>| f32::from(range.contains(&x)))
    };
    let tokens =
        tokens(&text).with_context(|| format!("the line reader has no tokens for {text:?}"))?;
    Ok(Patch { input, tokens, marks: (0..columns).map(marks).collect() })
}

/// The line's outline, as inexact as a detector's or a user's. Some cut it short.
fn outline(Line { ends: [[start, y], [end, _]], height, .. }: &Line, rng: &mut Rng) -> Quad {
    let (error, is_loose) = (if rng.chance(0.3) { 1.0 } else { 0.5 }, rng.chance(0.15));
    let beyond = |rng: &mut Rng| match rng.u8(..40) {
        0 => -rng.f32() * (0.4 * (end - start)).min(3.0 * height),
        _ if is_loose => height * rng.within(0.0..1.5),
        _ => (height * rng.around(0.5 * error)).max(-0.3 * (end - start)),
    };
    let left = start - beyond(rng);
    let right = (end + beyond(rng)).max(left + 0.2 * height);
    let (half, shift) =
        (height * rng.around(0.45 * error).exp() / 2.0, height * rng.around(0.3 * error));
    let rise =
        (height * rng.around(0.3 * error)).clamp(-0.1 * (right - left), 0.1 * (right - left));
    let corners =
        [(left, -half - rise), (right, -half + rise), (right, half + rise), (left, half - rise)];
    Quad::new(corners.map(|(x, down)| Point::new(x - 0.5, y + shift + down - 0.5)))
}
