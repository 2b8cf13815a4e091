//! Small pictures to put in cells: emoji, icons, and drawings made of shapes.

use std::sync::Arc;

use ab_glyph::{Font, FontRef};
use image::imageops::{self, FilterType};
use tiny_skia::{ColorU8, FilterQuality, Path, Pixmap, PixmapPaint, Transform};

use crate::fonts::{self, Face};
use crate::paint::{Color, Position, Sheet};

/// Emoji are kept at this size, which cells are seldom much smaller or larger than.
const EMOJI_SIDE: u32 = 48;

/// A picture that reaches from 0 to 1 each way.
#[derive(Clone, Debug)]
pub enum Sprite {
    /// Pixels in colour.
    Emoji(Arc<Pixmap>),
    /// A shape in whichever ink is given.
    Icon(Option<Path>),
    /// Shapes from back to front.
    Drawing(Vec<Shape>),
}

/// A part of a drawing.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Its outline.
    pub path: Option<Path>,
    /// Its colour, unless it is hollow.
    pub fill: Option<Color>,
    /// The width and colour of its edge, if that is drawn.
    pub edge: Option<(f32, Color)>,
}

impl Sprite {
    /// The picture that `font` has for `code`, if any.
    pub(crate) fn of(font: &FontRef, code: char) -> Option<Self> {
        let id = Some(font.glyph_id(code)).filter(|id| id.0 != 0)?;
        let Some(raster) = font.glyph_raster_image2(id, u16::MAX) else {
            let path = fonts::outline(font, &code.to_string())?;
            let bounds = path.bounds();
            let scale = 1.0 / bounds.width().max(bounds.height());
            let [x, y] = [bounds.left() + bounds.right(), bounds.top() + bounds.bottom()];
            let centered = Transform::from_translate(-x / 2.0, -y / 2.0).post_scale(scale, -scale);
            return Some(Self::Icon(path.transform(centered.post_translate(0.5, 0.5))));
        };
        let picture = image::load_from_memory(raster.data).ok()?.into_rgba8();
        let picture = imageops::resize(&picture, EMOJI_SIDE, EMOJI_SIDE, FilterType::Triangle);
        let mut pixmap = Pixmap::new(EMOJI_SIDE, EMOJI_SIDE)?;
        for (target, source) in pixmap.pixels_mut().iter_mut().zip(picture.pixels()) {
            *target = ColorU8::from_rgba(source[0], source[1], source[2], source[3]).premultiply();
        }
        Some(Self::Emoji(Arc::new(pixmap)))
    }

    /// A sign that `face` has, as an icon.
    pub fn sign(face: Face, sign: char) -> Self {
        let place = Transform::from_translate(0.5, 0.5);
        Self::Icon(face.path(&sign.to_string(), 0.8).and_then(|path| path.transform(place)))
    }

    /// Paints it around a position, `size` wide and high. An icon takes the colour of `ink`.
    pub fn paint(&self, sheet: &mut Sheet, [x, y]: Position, [wide, high]: [f32; 2], ink: Color) {
        let before = sheet.transform;
        let place = before.pre_translate(x - wide / 2.0, y - high / 2.0).pre_scale(wide, high);
        sheet.transform = place;
        match self {
            Self::Emoji(pixmap) => {
                let paint = PixmapPaint {
                    quality: FilterQuality::Bilinear,
                    opacity: sheet.opacity,
                    ..Default::default()
                };
                let place = place.pre_scale(1.0 / EMOJI_SIDE as f32, 1.0 / EMOJI_SIDE as f32);
                sheet.pixmap().draw_pixmap(0, 0, Pixmap::as_ref(pixmap), &paint, place, None);
            }
            Self::Icon(path) => sheet.fill(path, ink),
            Self::Drawing(shapes) => {
                for Shape { path, fill, edge } in shapes {
                    fill.iter().for_each(|&color| sheet.fill(path, color));
                    edge.iter().for_each(|&(width, color)| sheet.stroke(path, width, color));
                }
            }
        }
        sheet.transform = before;
    }
}
