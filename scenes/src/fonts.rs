//! The DejaVu faces, which come with a crate and so are on every machine, and text as a path.

use ab_glyph::{Font, FontRef, OutlineCurve};
use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, Transform};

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
}

impl Face {
    /// Every face.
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

    /// Any face.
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
        let mut builder = PathBuilder::new();
        let mut pen = 0.0;
        for id in text.chars().map(|character| font.glyph_id(character)) {
            if let Some(outline) = font.outline(id) {
                trace(&mut builder, &outline.curves, pen);
            }
            pen += font.h_advance_unscaled(id);
        }
        let scale = height / capital_height(&font);
        let place = Transform::from_row(scale, 0.0, 0.0, -scale, -pen * scale / 2.0, height / 2.0);
        builder.finish()?.transform(place)
    }

    fn font(self) -> FontRef<'static> {
        let data = match self {
            Self::Sans => dejavu::sans::regular(),
            Self::SansBold => dejavu::sans::bold(),
            Self::SansLight => dejavu::sans::extra_light(),
            Self::CondensedBold => dejavu::sans_condensed::bold(),
            Self::Mono => dejavu::sans_mono::regular(),
            Self::MonoBold => dejavu::sans_mono::bold(),
            Self::Serif => dejavu::serif::regular(),
            Self::SerifBold => dejavu::serif::bold(),
        };
        FontRef::try_from_slice(data).expect("the DejaVu files are fonts")
    }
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
