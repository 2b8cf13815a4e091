//! Finds the parts of a page that can't be drawn: broken pictures, and letters that no font has.
//!
//! hayro draws what it can and passes over the rest. So the page is run a second time, on a device
//! that draws nothing and notes those places.

use std::collections::HashMap;

use hayro::hayro_interpret::font::{Glyph, GlyphId, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Rect};

use super::streams;

/// About where a capital lies, in a glyph's thousandths.
const CAPITAL: Rect = Rect::new(0.0, 0.0, 700.0, 700.0);

/// Those parts, in the pixels of the page as it is drawn at `scale`.
pub(super) fn lost_parts<'a>(
    page: &Page<'a>,
    scale: f32,
    settings: InterpreterSettings,
) -> Vec<Rect> {
    let (width, height) = page.render_dimensions();
    let sheet = Rect::new(0.0, 0.0, (width * scale).into(), (height * scale).into());
    let transform = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
    let cache = InterpreterCache::new();
    let mut inspector = Inspector::default();
    interpret_page(
        page,
        &mut Context::new(transform, sheet, &cache, page.xref(), settings),
        &mut inspector,
    );
    let visible = inspector.lost.into_iter().map(|part| part.intersect(sheet));
    visible.filter(|part| !part.is_zero_area()).collect()
}

#[derive(Default)]
struct Inspector {
    lost: Vec<Rect>,
    /// Whether each picture is whole. One of a tree is drawn many times.
    pictures: HashMap<u128, bool>,
}

impl<'a> Device<'a> for Inspector {
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let is_whole = self.pictures.entry(image.cache_key()).or_insert_with(|| match &image {
            Image::Stencil(stencil) => streams::is_whole_picture(stencil.stream()),
            Image::Raster(raster) => streams::is_whole_picture(raster.stream()),
        });
        if !*is_whole {
            let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
            self.lost.push(props.transform.transform_rect_bbox(pixels));
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if !matches!(mode, DrawMode::Invisible) {
            let missing = run.glyphs().iter().filter(|glyph| is_missing(glyph));
            let places = missing.map(|glyph| props.transform * glyph.transform());
            self.lost.extend(places.map(|place| place.transform_rect_bbox(CAPITAL)));
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}

/// A font may lack a space, and nothing is lost by it.
fn is_missing(glyph: &Glyph<'_>) -> bool {
    let is_visible =
        |text| matches!(text, BfString::Char(c) if !c.is_whitespace() && !c.is_control());
    matches!(glyph, Glyph::Outline(outline) if outline.glyph_id() == GlyphId::NOTDEF)
        && glyph.as_unicode().is_some_and(is_visible)
}
