//! A sheet to paint scenes on: `tiny-skia` with less ceremony.
//!
//! As in `tiny-skia`, the top left pixel reaches from 0 to 1.

use fastrand::Rng;
use image::RgbImage;
use tiny_skia::{
    FillRule, FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path,
    PathBuilder, Pattern, Pixmap, Point, RadialGradient, Rect, SpreadMode, Stroke, Transform,
};

use crate::fonts::Face;
use crate::labels::{Label, TextLine};

/// Red, green and blue.
pub type Color = [u8; 3];

/// A position, `[x, y]`.
pub type Position = [f32; 2];

/// A picture being painted.
#[derive(Clone, Debug)]
pub struct Sheet {
    pixmap: Pixmap,
    labels: Vec<Label>,
    /// Applied to whatever is painted next.
    pub transform: Transform,
    /// Of whatever is painted next, from 0 to 1.
    pub opacity: f32,
}

impl Sheet {
    /// A sheet of one colour.
    ///
    /// # Panics
    /// When a side is zero.
    pub fn new(width: u32, height: u32, [red, green, blue]: Color) -> Self {
        let mut sheet = Self::clear(width, height);
        sheet.pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
        sheet
    }

    /// A transparent sheet.
    ///
    /// # Panics
    /// When a side is zero.
    pub fn clear(width: u32, height: u32) -> Self {
        let pixmap = Pixmap::new(width, height).expect("a scene has pixels");
        Self { pixmap, labels: Vec::new(), transform: Transform::identity(), opacity: 1.0 }
    }

    /// Fills a path. The builders below give `None` for an empty one, which paints nothing.
    pub fn fill(&mut self, path: &Option<Path>, color: Color) {
        if let Some(path) = path {
            let paint = self.paint(color);
            self.pixmap.fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    /// Fills a path with a colour that turns into another from its top to its bottom.
    pub fn fade(&mut self, path: &Option<Path>, colors: [Color; 2]) {
        let Some(path) = path else { return };
        let stop = |at: u8| {
            let [red, green, blue] = colors[usize::from(at)];
            GradientStop::new(at.into(), tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX))
        };
        let [top, bottom] =
            [path.bounds().top(), path.bounds().bottom()].map(|y| Point::from_xy(0.0, y));
        let stops = vec![stop(0), stop(1)];
        if let Some(shader) =
            LinearGradient::new(top, bottom, stops, SpreadMode::Pad, Transform::identity())
        {
            let paint = Paint { shader, ..Paint::default() };
            self.pixmap.fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    /// Draws along a path, with round ends and joints.
    pub fn stroke(&mut self, path: &Option<Path>, width: f32, color: Color) {
        if let Some(path) = path {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
            self.pixmap.stroke_path(path, &self.paint(color), &stroke, self.transform, None);
        }
    }

    /// Washes the inside of a path out with white: by `strength` at a position, and less and less
    /// up to the rim of an ellipse with these radii.
    pub fn shine(&mut self, path: &Option<Path>, [x, y]: Position, radii: [f32; 2], strength: f32) {
        let stop = |(at, part): (f32, f32)| {
            let alpha = (255.0 * strength * part) as u8;
            GradientStop::new(at, tiny_skia::Color::from_rgba8(255, 255, 255, alpha))
        };
        let stops = [(0.0, 1.0), (0.3, 0.85), (0.7, 0.25), (1.0, 0.0)].map(stop).to_vec();
        let (middle, place) =
            (Point::zero(), Transform::from_row(radii[0], 0.0, 0.0, radii[1], x, y));
        let shader = RadialGradient::new(middle, 0.0, middle, 1.0, stops, SpreadMode::Pad, place);
        if let Some((path, shader)) = path.as_ref().zip(shader) {
            let paint = Paint { shader, ..Paint::default() };
            self.pixmap.fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    /// Darkens the sheet by up to `depth` in blotches `size` pixels wide, as carpet, stone or cloth.
    pub fn roughen(&mut self, depth: f32, size: f32, rng: &mut Rng) {
        const KNOTS: u32 = 64;
        let mut blotches = Self::clear(KNOTS, KNOTS).pixmap;
        for pixel in blotches.data_mut().as_chunks_mut::<4>().0 {
            pixel[3] = (255.0 * depth * rng.f32()) as u8;
        }
        let stretch = if rng.bool() { 1.0 } else { 1.0 + 15.0 * rng.f32().powi(2) };
        let place = Transform::from_rotate(180.0 * rng.f32()).pre_scale(size * stretch, size);
        let shader = Pattern::new(
            blotches.as_ref(),
            SpreadMode::Repeat,
            FilterQuality::Bilinear,
            1.0,
            place,
        );
        let whole =
            Rect::from_xywh(0.0, 0.0, self.pixmap.width() as f32, self.pixmap.height() as f32);
        if let Some(whole) = whole {
            self.pixmap.fill_rect(
                whole,
                &Paint { shader, ..Paint::default() },
                Transform::identity(),
                None,
            );
        }
    }

    /// Turns all that is painted from now on, clockwise around a position.
    pub fn turn(&mut self, degrees: f32, [x, y]: Position) {
        self.transform = Transform::from_rotate_at(degrees, x, y);
    }

    /// Writes `text` around a position, with capitals `height` high.
    pub fn text(&mut self, text: &str, face: Face, [x, y]: Position, height: f32, color: Color) {
        let place = Transform::from_translate(x, y);
        let (path, half) = (
            face.path(text, height).and_then(|path| path.transform(place)),
            face.width(text, height) / 2.0,
        );
        self.labelled(&path, [[x - half, y], [x + half, y]], height, |sheet| {
            sheet.fill(&path, color);
        });
    }

    /// Has `paint` paint the outline `path` of a line of text, and notes where that lies.
    pub(crate) fn labelled(
        &mut self,
        path: &Option<Path>,
        ends: [Position; 2],
        height: f32,
        paint: impl FnOnce(&mut Self),
    ) {
        let Some(path) = path else { return };
        let mut points: Vec<Point> = path.points().iter().step_by(3).copied().collect();
        let mut ends = ends.map(|[x, y]| Point::from_xy(x, y));
        self.transform.map_points(&mut points);
        self.transform.map_points(&mut ends);
        let height = height * self.transform.kx.hypot(self.transform.sy);
        let label = Label::new(ends.map(|end| [end.x, end.y]), height, &points, &self.pixmap);
        paint(self);
        self.labels.push(label.painted(&self.pixmap));
    }

    /// The lines of text that have been written, as they show now.
    pub fn lines(&self) -> Vec<TextLine> {
        self.labels.iter().map(|label| label.line(&self.pixmap)).collect()
    }

    /// Lays a sheet of the same size over this one.
    pub(crate) fn overlay(&mut self, top: &Self) {
        let (paint, place) = (tiny_skia::PixmapPaint::default(), Transform::identity());
        self.pixmap.draw_pixmap(0, 0, top.pixmap.as_ref(), &paint, place, None);
        self.labels.extend(top.labels.iter().cloned());
    }

    /// The pixels, for gradients, masks and the rest of `tiny-skia`.
    pub fn pixmap(&mut self) -> &mut Pixmap {
        &mut self.pixmap
    }

    /// The pixels, to look at.
    pub(crate) fn pixels(&self) -> &Pixmap {
        &self.pixmap
    }

    /// The finished picture.
    pub fn into_picture(self) -> RgbImage {
        let mut picture = RgbImage::new(self.pixmap.width(), self.pixmap.height());
        for (target, source) in picture.pixels_mut().zip(self.pixmap.pixels()) {
            target.0 = [source.red(), source.green(), source.blue()];
        }
        picture
    }

    fn paint(&self, [red, green, blue]: Color) -> Paint<'static> {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, (self.opacity * 255.0).round() as u8);
        paint
    }
}

/// A rectangle from its top left corner and size, with corners rounded by `radius`.
pub fn rectangle([x, y]: Position, [width, height]: [f32; 2], radius: f32) -> Option<Path> {
    let radius = radius.min(width / 2.0).min(height / 2.0);
    if radius <= 0.0 {
        return Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect);
    }
    let (right, bottom) = (x + width, y + height);
    let mut builder = PathBuilder::new();
    builder.move_to(x, y + radius);
    builder.quad_to(x, y, x + radius, y);
    builder.line_to(right - radius, y);
    builder.quad_to(right, y, right, y + radius);
    builder.line_to(right, bottom - radius);
    builder.quad_to(right, bottom, right - radius, bottom);
    builder.line_to(x + radius, bottom);
    builder.quad_to(x, bottom, x, bottom - radius);
    builder.close();
    builder.finish()
}

/// A rectangle from its middle and size, with corners rounded by `radius`.
pub fn centered([x, y]: Position, size: [f32; 2], radius: f32) -> Option<Path> {
    rectangle([x - size[0] / 2.0, y - size[1] / 2.0], size, radius)
}

/// A circle.
pub fn circle([x, y]: Position, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

/// Lines through the points.
pub fn polyline(points: &[Position]) -> Option<Path> {
    through(points)?.finish()
}

/// Lines through the points and back to the first.
pub fn polygon(points: &[Position]) -> Option<Path> {
    let mut builder = through(points)?;
    builder.close();
    builder.finish()
}

/// The colour that is the part `t` of the way from one to another.
pub fn mix(from: Color, to: Color, t: f32) -> Color {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - t) + f32::from(to[i]) * t).round() as u8)
}

/// How light a colour looks, from 0 to 255.
pub fn luma([red, green, blue]: Color) -> f32 {
    0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
}

/// How well one colour shows on another, in levels of grey. Hue counts for little.
pub fn contrast(a: Color, b: Color) -> f32 {
    let light = luma(a) - luma(b);
    let hue = (0..3).map(|c| (f32::from(a[c]) - f32::from(b[c]) - light).abs()).sum::<f32>();
    light.hypot(0.12 * hue)
}

fn through(points: &[Position]) -> Option<PathBuilder> {
    let (&[x, y], rest) = points.split_first()?;
    let mut builder = PathBuilder::new();
    builder.move_to(x, y);
    rest.iter().for_each(|&[x, y]| builder.line_to(x, y));
    Some(builder)
}
