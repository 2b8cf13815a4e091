//! An endless supply of labelled glyphs, no two alike.

use fastrand::Rng;
use gamevision_core::ocr::Glyph;

use crate::chance::Chance;
use crate::fonts::Family;
use crate::outline::Outline;
use crate::{camera, subjects};

pub(crate) struct Example {
    pub(crate) glyph: Glyph,
    pub(crate) class: usize,
}

/// So many examples in the fonts of `families`.
pub(crate) fn draw(
    count: usize,
    families: &[Family],
    icons: &[Outline],
    rng: &mut Rng,
) -> Vec<Example> {
    let attempt = || {
        let subject = subjects::any(rng.pick(families).any_face(rng), icons, rng)?;
        let glyph = camera::photograph(subject.outline, rng);
        (!glyph.is_blank()).then_some(Example { glyph, class: subject.class })
    };
    std::iter::repeat_with(attempt).flatten().take(count).collect()
}
