//! Where text was written on a sheet, and how much of it still shows.
//!
//! Whatever is painted later may hide it. So a few of the pixels that it changed are noted, and
//! looked at again in the end.

use tiny_skia::{Pixmap, Point, PremultipliedColorU8};

use crate::paint::Position;

/// A pixel that changed by less, summed over its channels, shows no ink.
const FAINTEST: u32 = 18;

/// A line of text in a picture.
#[derive(Clone, Debug)]
pub struct TextLine {
    /// The ends of its spine, which runs halfway up its capitals.
    pub ends: [Position; 2],
    /// The height of its capitals, in pixels.
    pub height: f32,
    /// For each of some equal parts of its length, whether that shows.
    pub shown: Vec<bool>,
}

/// A line as it was written.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    line: TextLine,
    /// Some pixels on its outline: their part of the line, their index, and their colour.
    samples: Vec<(usize, usize, PremultipliedColorU8)>,
}

impl Label {
    /// Notes the pixels under `points`, before the line is painted.
    pub(crate) fn new(
        ends @ [start, end]: [Position; 2],
        height: f32,
        points: &[Point],
        pixmap: &Pixmap,
    ) -> Self {
        let way = [end[0] - start[0], end[1] - start[1]];
        let length = way[0].hypot(way[1]);
        let parts = (length / height).ceil().clamp(1.0, 200.0);
        let sample = |&Point { x, y }: &Point| {
            let color = pixmap
                .pixel(x as u32, y as u32)
                .filter(|_| x >= 0.0 && y >= 0.0 && x < pixmap.width() as f32)?;
            let along = ((x - start[0]) * way[0] + (y - start[1]) * way[1]) / (length * length);
            Some((
                (along * parts).min(parts - 1.0) as usize,
                y as usize * pixmap.width() as usize + x as usize,
                color,
            ))
        };
        let samples = points.iter().filter_map(sample).collect();
        Self { line: TextLine { ends, height, shown: vec![false; parts as usize] }, samples }
    }

    /// Keeps the pixels that painting the line has changed.
    pub(crate) fn painted(mut self, pixmap: &Pixmap) -> Self {
        self.samples.retain_mut(|(_, index, color)| {
            let before = std::mem::replace(color, pixmap.pixels()[*index]);
            let channels = [
                (before.red(), color.red()),
                (before.green(), color.green()),
                (before.blue(), color.blue()),
            ];
            channels.iter().map(|&(a, b)| u32::from(a.abs_diff(b))).sum::<u32>() > FAINTEST
        });
        self
    }

    /// The line as it shows now. A part without ink, such as a space, is as the one before it.
    pub(crate) fn line(&self, pixmap: &Pixmap) -> TextLine {
        let mut parts = vec![None; self.line.shown.len()];
        for &(part, index, color) in &self.samples {
            *parts[part].get_or_insert(false) |= pixmap.pixels()[index] == color;
        }
        let mut last = parts.iter().flatten().next().is_some_and(|&first| first);
        let ([start, end], count) = (self.line.ends, parts.len() as f32);
        let size = [pixmap.width(), pixmap.height()];
        let shown = parts.into_iter().enumerate().map(|(index, part)| {
            let at = |axis: usize| {
                start[axis] + (end[axis] - start[axis]) * (index as f32 + 0.5) / count
            };
            last = part.unwrap_or(last);
            last && (0..2).all(|axis| (0.0..size[axis] as f32).contains(&at(axis)))
        });
        TextLine { shown: shown.collect(), ..self.line }
    }
}
