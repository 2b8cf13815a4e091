//! Typefaces, and text as a path. The DejaVu faces come with a crate, and so are on every machine.

use std::borrow::Cow;

use ab_glyph::{Font, FontRef, OutlineCurve};
use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, Transform};

/// A font file of the [library](crate::library).
#[derive(Debug)]
pub struct Installed {
    pub(crate) font: FontRef<'static>,
    /// Some fonts have small capitals in its place.
    pub(crate) has_lower_case: bool,
}

impl PartialEq for Installed {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Installed {}

/// A typeface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// DejaVu Sans.
    Sans,
    /// DejaVu Sans Bold.
    SansBold,
    /// DejaVu Sans Extra Light.
    SansLight,
    /// DejaVu Sans Condensed Bold.
    CondensedBold,
    /// DejaVu Sans Mono.
    Mono,
    /// DejaVu Sans Mono Bold.
    MonoBold,
    /// DejaVu Serif.
    Serif,
    /// DejaVu Serif Bold.
    SerifBold,
    /// A face of the [library](crate::library).
    Installed(&'static Installed),
}

impl Face {
    /// Every DejaVu face.
    pub const ALL: [Self; 8] = [
        Self::Sans,
        Self::SansBold,
        Self::SansLight,
        Self::CondensedBold,
        Self::Mono,
        Self::MonoBold,
        Self::Serif,
        Self::SerifBold,
    ];

    /// Any DejaVu face.
    pub fn random(rng: &mut Rng) -> Self {
        Self::ALL[rng.usize(..Self::ALL.len())]
    }

    /// How wide `text` is when capitals are `height` high.
    pub fn width(self, text: &str, height: f32) -> f32 {
        let font = self.font();
        let advance: f32 = text.chars().map(|c| font.h_advance_unscaled(font.glyph_id(c))).sum();
        advance * height / capital_height(&font)
    }

    /// The outline of `text`, with capitals `height` high, centred on the origin. Text without
    /// ink has none.
    pub fn path(self, text: &str, height: f32) -> Option<Path> {
        let font = self.font();
        let scale = height / capital_height(&font);
        let left = -self.width(text, height) / 2.0;
        outline(&font, text)?.transform(Transform::from_row(
            scale,
            0.0,
            0.0,
            -scale,
            left,
            height / 2.0,
        ))
    }

    /// Whether its small letters are true lower case.
    pub fn has_lower_case(self) -> bool {
        !matches!(self, Self::Installed(Installed { has_lower_case: false, .. }))
    }

    /// Whether it is no italic.
    pub(crate) fn is_upright(self) -> bool {
        self.font().italic_angle() == 0.0
    }

    /// Whether it has this character.
    pub fn has(self, character: char) -> bool {
        // Some fonts keep an empty place for a character.
        let (font, id) = (self.font(), self.font().glyph_id(character));
        id.0 != 0
            && (character.is_ascii() || font.outline(id).is_some())
            && (self.has_lower_case() || !character.is_lowercase())
    }

    fn font(self) -> Cow<'static, FontRef<'static>> {
        let data = match self {
            Self::Sans => dejavu::sans::regular(),
            Self::SansBold => dejavu::sans::bold(),
            Self::SansLight => dejavu::sans::extra_light(),
            Self::CondensedBold => dejavu::sans_condensed::bold(),
            Self::Mono => dejavu::sans_mono::regular(),
            Self::MonoBold => dejavu::sans_mono::bold(),
            Self::Serif => dejavu::serif::regular(),
            Self::SerifBold => dejavu::serif::bold(),
            Self::Installed(installed) => return Cow::Borrowed(&installed.font),
        };
        Cow::Owned(FontRef::try_from_slice(data).expect("the DejaVu files are fonts"))
    }
}

/// The outline of `text` in its font's own units, where `y` points up.
pub(crate) fn outline(font: &FontRef, text: &str) -> Option<Path> {
    let (mut builder, mut pen) = (PathBuilder::new(), 0.0);
    for id in text.chars().map(|character| font.glyph_id(character)) {
        if let Some(outline) = font.outline(id) {
            trace(&mut builder, &outline.curves, pen);
        }
        pen += font.h_advance_unscaled(id);
    }
    builder.finish()
}

fn capital_height(font: &FontRef) -> f32 {
    font.outline(font.glyph_id('H')).expect("every face has an H").bounds.height().abs()
}

fn trace(builder: &mut PathBuilder, curves: &[OutlineCurve], pen: f32) {
    use OutlineCurve::{Cubic, Line, Quad};
    let mut last = None;
    for curve in curves {
        let (Line(start, end) | Quad(start, _, end) | Cubic(start, _, _, end)) = *curve;
        if last.replace(end) != Some(start) {
            builder.move_to(pen + start.x, start.y);
        }
        match *curve {
            Line(..) => builder.line_to(pen + end.x, end.y),
            Quad(_, a, _) => builder.quad_to(pen + a.x, a.y, pen + end.x, end.y),
            Cubic(_, a, b, _) => {
                builder.cubic_to(pen + a.x, a.y, pen + b.x, b.y, pen + end.x, end.y);
            }
        }
    }
}
