//! The label font: DejaVu Sans Bold's Latin, Greek and Cyrillic, flattened to polygons by `build-label-font`.
//!
//! The data is little-endian `i16`s. A glyph is its character, its advance, then outlines until one
//! of no corners. An outline is its number of corners, then each one's `x` and `y`, from the baseline.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::shape::Shape;
use crate::geometry::{Point, Vector};

/// The height of a capital in the data's units.
const CAPITAL: f32 = 1024.0;

static GLYPHS: LazyLock<BTreeMap<u32, Glyph>> = LazyLock::new(|| {
    let (pairs, _) = include_bytes!("../../data/label-font.bin").as_chunks();
    let mut numbers = pairs.iter().copied().map(i16::from_le_bytes);
    std::iter::from_fn(|| Some((numbers.next()? as u32, Glyph::parse(&mut numbers)?))).collect()
});

/// A character's shape, measured in heights of a capital.
struct Glyph {
    advance: f32,
    outlines: Vec<Vec<Vector>>,
}

impl Glyph {
    fn parse(numbers: &mut impl Iterator<Item = i16>) -> Option<Self> {
        let scale = |number: i16| f32::from(number) / CAPITAL;
        let advance = scale(numbers.next()?);
        let mut outlines = Vec::new();
        while let corners @ 1.. = numbers.next()? {
            let corner = |_| Some(Vector::new(scale(numbers.next()?), scale(numbers.next()?)));
            outlines.push((0..corners).map(corner).collect::<Option<_>>()?);
        }
        Some(Self { advance, outlines })
    }

    fn of(character: char) -> &'static Self {
        GLYPHS.get(&character.into()).unwrap_or(&GLYPHS[&'?'.into()])
    }
}

/// The width of `text` in heights of a capital.
pub(super) fn advance(text: &str) -> f32 {
    text.chars().map(|character| Glyph::of(character).advance).sum()
}

/// The outlines of `text`. `place` is given each corner from the baseline's start, in heights of a capital.
pub(super) fn shape(text: &str, place: impl Fn(Vector) -> Point) -> Shape {
    let (mut shape, mut pen) = (Shape::default(), Vector::zeros());
    for glyph in text.chars().map(Glyph::of) {
        for outline in &glyph.outlines {
            shape.add(outline.iter().map(|corner| place(pen + corner)));
        }
        pen.x += glyph.advance;
    }
    shape
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_character_has_a_shape() {
        assert!(
            ('!'..='~')
                .chain("éŒЖїΩά".chars())
                .all(|character| !Glyph::of(character).outlines.is_empty())
        );
        assert_eq!(advance("ね"), advance("?"));
    }
}
