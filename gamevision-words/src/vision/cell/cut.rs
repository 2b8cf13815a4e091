//! Gathers the pieces of ink that make a cell's letter.
//!
//! The largest piece in the middle is the letter's body. A second letter, a dot or a fragment joins
//! it; scores, badges, accents and specks don't.

use gamevision_core::components::{self, Component, Connectivity};
use gamevision_core::geometry::{Rect, Vector};
use gamevision_core::histogram::Histogram;
use gamevision_core::ndarray::{Array2, s};
use gamevision_core::ocr::Glyph;
use gamevision_core::threshold::Polarity;
use gamevision_core::{filter, pixels};

use super::patch::Patch;
use super::{Font, relief};
use crate::Result;

/// A letter that rises less above its paper is taken for none.
const MIN_CONTRAST: u8 = 12;
/// Even a heavy letter leaves this share of the square around it bare.
const BARE_SHARE: f32 = 0.25;
/// Even a thin I covers this share of that square.
const INKED_SHARE: f32 = 0.015;
/// Sizes of pieces, in letter heights: the most that one may be high and wide, the least for it to
/// be a letter or a stem of its own, and the least for a body to be a whole letter.
const MAX_HEIGHT: f32 = 1.9;
const MAX_WIDTH: f32 = 2.6;
const TALL: f32 = 0.6;
const WHOLE: f32 = 0.85;
/// The widest gap within a tile's text, in letter heights.
const MAX_GAP: f32 = 0.35;

/// The largest dot, the widest stem under it, and the widest gap between them.
const DOT_SIZE: f32 = 0.48;

/// The side of the square that one letter takes up.
const FENCE: f32 = 1.15;

/// How a patch is prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vision) enum Cleaning {
    /// Faint ink counts, so that hairlines hold a letter together.
    Gentle,
    /// Only strong ink counts, which parts a letter from a smudge.
    Firm,
    /// Ruled lines are taken out first.
    Unruled,
    /// Grain is blurred away first.
    Smoothed,
    /// Only the space of one letter counts, which frees it from a loop drawn round its word.
    Fenced,
}

impl Cleaning {
    pub(super) const ALL: [Self; 5] =
        [Self::Gentle, Self::Firm, Self::Unruled, Self::Smoothed, Self::Fenced];

    /// The share of full ink from which a pixel belongs to a piece.
    fn level(self) -> f32 {
        match self {
            Self::Gentle => 0.25,
            Self::Unruled | Self::Smoothed => 0.35,
            Self::Firm | Self::Fenced => 0.5,
        }
    }
}

/// The ink of one cell's letter or letters.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Cut {
    pub(in crate::vision) ink: Array2<u8>,
    pub(in crate::vision) glyph: Glyph,
    /// Its width and height, in letter heights.
    pub(in crate::vision) size: Vector,
    /// Its distance from the cell's centre, in letter heights.
    pub(in crate::vision) offset: Vector,
    pub(in crate::vision) polarity: Polarity,
    /// How far it rises above what it stands on.
    pub(in crate::vision) contrast: u8,
    /// That contrast as a share of the whole range of levels in the middle of the cell.
    pub(super) prominence: f32,
    /// How many of its pieces are tall enough to be letters.
    pub(in crate::vision) stems: usize,
}

impl Cut {
    /// The letter in `patch`, in the polarity and with the cleaning of `font`, if there is anything like one.
    pub(super) fn new(patch: &Patch, font: Font) -> Result<Option<Self>> {
        let Font { polarity, cleaning, .. } = font;
        if patch.range(1.3) < MIN_CONTRAST {
            return Ok(None);
        }
        let flip = if polarity == Polarity::Dark { u8::MAX } else { 0 };
        let ink = patch.pixels.mapv(|level| level ^ flip);
        let mut hills = relief::hills(&match cleaning {
            Cleaning::Gentle | Cleaning::Firm => ink,
            Cleaning::Fenced => relief::fenced(&ink, patch.middle(FENCE)),
            Cleaning::Unruled => relief::without_rules(&ink),
            Cleaning::Smoothed => filter::gaussian(ink.view(), 0, (0.05 * patch.height).into())?,
        });
        let levels = Histogram::of(pixels::crop(hills.view(), patch.middle(1.3)));
        let [floor, peak] =
            [BARE_SHARE, 1.0 - INKED_SHARE].map(|q| levels.quantile(q).unwrap_or(0));
        let contrast = peak - floor;
        if contrast < MIN_CONTRAST {
            return Ok(None);
        }
        let level = floor + (f32::from(contrast) * cleaning.level()) as u8;
        let mask = hills.mapv(|height| u8::from(height > level));
        let pieces = components::find(mask.view(), Connectivity::Eight)?;
        let Some(mut letter) = Letter::gather(patch, pieces.iter()) else { return Ok(None) };
        if font.lower_case {
            letter.dot(patch, pieces.iter());
        }

        let gain = 255 * 256 / u32::from(contrast);
        let coverage =
            |height: u8| ((u32::from(height.saturating_sub(floor)) * gain) >> 8).min(255) as u8;

        for run in pieces.iter().filter(|&piece| !letter.has(piece)).flat_map(Component::runs) {
            hills.slice_mut(s![run.y(), run.xs()]).fill(0);
        }
        let ink = pixels::crop(hills.view(), letter.bounds.grown(1)).mapv(coverage);
        let glyph = Glyph::from_ink(ink.view());
        let size = Vector::new(glyph.bounds().width() as f32, glyph.bounds().height() as f32);
        let offset = letter.bounds.center() - patch.middle(0.0).center();
        let prominence = f32::from(contrast) / f32::from(patch.range(1.0).max(1));
        let stems = letter.pieces.iter().filter(|piece| is_tall(patch, piece.bounds())).count();
        let (size, offset) = (size / patch.height, offset / patch.height);
        Ok(Some(Self { ink, glyph, size, offset, polarity, contrast, prominence, stems }))
    }
}

/// The pieces gathered so far.
struct Letter<'a> {
    pieces: Vec<Component<'a>>,
    bounds: Rect,
}

impl<'a> Letter<'a> {
    fn gather(patch: &Patch, pieces: impl Iterator<Item = Component<'a>>) -> Option<Self> {
        let fits = |piece: &Component| {
            piece.bounds().height() as f32 <= MAX_HEIGHT * patch.height
                && piece.bounds().width() as f32 <= MAX_WIDTH * patch.height
        };
        let mut rest: Vec<_> = pieces.filter(fits).collect();
        let (core, square) = (patch.middle(0.9), patch.middle(1.3));
        let weight = |piece: &Component| {
            let bounds = piece.bounds();
            piece.area() as u64 * bounds.intersection(square).area() / bounds.area()
        };
        rest.sort_by_cached_key(|piece| std::cmp::Reverse(weight(piece)));
        let body = rest.iter().position(|piece| !piece.bounds().intersection(core).is_empty())?;
        let body = rest.remove(body);
        let mut letter = Self { pieces: vec![body], bounds: body.bounds() };
        while let Some(next) = rest.iter().position(|&piece| letter.takes(patch, piece)) {
            letter.add(rest.remove(next));
        }
        Some(letter)
    }

    fn add(&mut self, piece: Component<'a>) {
        self.bounds = self.bounds.union(piece.bounds());
        self.pieces.push(piece);
    }

    /// Adds the dot of an i or a j: a small piece above a letter that is one stem at its waist.
    fn dot(&mut self, patch: &Patch, mut pieces: impl Iterator<Item = Component<'a>>) {
        let (own, most) = (self.bounds, DOT_SIZE * patch.height);
        let waist = || self.pieces[0].runs().filter(|run| run.y() == own.center().y as usize);
        let is_dot = |piece: &Component| {
            let dot = piece.bounds();
            dot.width().max(dot.height()) as f32 <= most
                && (0.0..=most).contains(&((own.y() - dot.bottom()) as f32))
                && dot.x() < own.right()
                && own.x() < dot.right()
        };
        if waist().count() == 1
            && waist().all(|run| run.xs().len() as f32 <= most)
            && let Some(dot) = pieces.find(is_dot)
        {
            self.add(dot);
        }
    }

    fn has(&self, piece: Component) -> bool {
        self.pieces.iter().any(|own| own.index() == piece.index())
    }

    fn takes(&self, patch: &Patch, piece: Component) -> bool {
        let (own, other) = (self.bounds, piece.bounds());
        let both = own.union(other);
        let heights = |pixels: u32| pixels as f32 / patch.height;
        let gap = heights(both.width().saturating_sub(own.width() + other.width()));
        let off_center = |area: Rect| (area.center().x - patch.middle(0.0).center().x).abs();
        let is_speck = piece.area() as f32 <= (0.07 * patch.height).powi(2);
        let level = heights(both.height()) <= heights(own.height()).max(1.0) + 0.15;

        let inside = 2 * own.intersection(other).area() > other.area();
        let beside = (is_tall(patch, other) || patch.middle(1.1).contains(other.center()))
            && level
            && off_center(both) < off_center(own);
        let fragment = heights(own.height()) < WHOLE && level && heights(both.width()) <= 1.2;
        !is_speck && gap <= MAX_GAP && (inside || beside || fragment)
    }
}

fn is_tall(patch: &Patch, piece: Rect) -> bool {
    piece.height() as f32 >= TALL * patch.height
}
