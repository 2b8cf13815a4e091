//! Examples for core's glyph classifier.

use fastrand::Rng;
use gamevision_core::ndarray::s;
use gamevision_core::ocr::training::{SHAPE_COUNT, glyph_input};
use gamevision_core::ocr::{Glyph, ink_from_gray};
use gamevision_core::pixels;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::glyphs::{self, MARGIN, Subject};
use gamevision_scenes::library::Library;

use crate::{Example, UNTAUGHT, form};

/// A glyph as callers get it: from a tight crop, some with a floor and some as a hard mask.
pub(crate) fn examples(library: &Library, rng: &mut Rng) -> Vec<Example> {
    let (subject, picture, height) = glyphs::random(library, rng);
    let mut ink = ink_from_gray(pixels::gray_view(&picture));
    if rng.chance(if height > 11.0 { 0.15 } else { 0.04 }) {
        let level = rng.u8(80..150);
        ink.mapv_inplace(|ink| if ink > level { 255 } else { 0 });
    } else if rng.chance(0.3) {
        let floor = rng.u8(..70);
        ink.mapv_inplace(|ink| ink.saturating_sub(floor));
    }
    let trim = rng.usize(MARGIN - 2..=MARGIN) as isize;
    let glyph = Glyph::from_ink(ink.slice(s![trim..-trim, trim..-trim]));
    let targets = match subject {
        Subject::Character(character) => form(character),
        Subject::Mark => [SHAPE_COUNT as f32, UNTAUGHT],
        Subject::Several => [SHAPE_COUNT as f32 + 1.0, UNTAUGHT],
    };
    let example = || Example { input: glyph_input(&glyph), targets: targets.into() };
    (!glyph.is_blank()).then(example).into_iter().collect()
}
