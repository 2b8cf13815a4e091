//! Correlation by Fourier transforms of overlapping tiles that fit in the cache.
//!
//! The weights are real, so two tiles travel together: one as the real part of a complex signal
//! and its neighbour as the imaginary part. A tile is transformed down its columns, eight at a
//! time, then transposed and transformed along its rows.

use super::Template;
use super::fourier::{self, Fourier, LANES, Samples};
use super::strip::{Scores, Strip};
use crate::simd::dispatch;

/// The transform of a tile.
struct Transform {
    width: usize,
    height: usize,
    across: Fourier,
    down: Fourier,
}

impl Transform {
    fn blank(&self) -> Vec<Samples> {
        vec![Samples::default(); self.width * self.height / LANES]
    }

    /// `load` fills `line` with the eight columns from a given one.
    fn forward(
        &self,
        line: &mut [Samples],
        out: &mut [Samples],
        load: impl Fn(usize, &mut [Samples]),
    ) {
        let columns = &mut line[..self.height];
        for x in (0..self.width).step_by(LANES) {
            load(x, columns);
            self.down.forward(columns);
            fourier::transpose(columns, &mut out[x..], self.width);
        }
        out.chunks_exact_mut(self.width).for_each(|rows| self.across.forward(rows));
    }

    /// Room for eight rows or eight columns.
    fn line(&self) -> Vec<Samples> {
        vec![Samples::default(); self.width.max(self.height)]
    }
}

/// The spectrum of each channel of each template.
pub(super) struct Spectra {
    transform: Transform,
    templates: Vec<Vec<Vec<Samples>>>,
}

impl Spectra {
    pub(super) fn new([width, height]: [usize; 2], templates: &[Template]) -> Self {
        let (across, down) = (Fourier::new(width), Fourier::new(height));
        let transform = Transform { width, height, across, down };
        // Makes up for the factor that the inverse transform brings.
        let scale = 1.0 / (width * height) as f32;
        let mut line = transform.line();
        let mut spectrum = |weights: &[f32], row_length: usize| {
            let mut out = transform.blank();
            transform.forward(&mut line, &mut out, |x, columns| {
                columns.fill(Samples::default());
                for (samples, row) in columns.iter_mut().zip(weights.chunks(row_length)) {
                    for (value, weight) in samples.re.iter_mut().zip(&row[x.min(row_length)..]) {
                        *value = weight * scale;
                    }
                }
            });
            out
        };
        let templates = templates.iter().map(|template| {
            template.weights.iter().map(|weights| spectrum(weights, template.width())).collect()
        });
        Self { templates: templates.collect(), transform }
    }
}

/// One thread's room to work on a pair of tiles.
pub(super) struct Tiles<'a> {
    spectra: &'a Spectra,
    /// The columns of a tile at which every template is inside it.
    step: usize,
    line: Vec<Samples>,
    /// The spectrum of each channel.
    channels: Vec<Vec<Samples>>,
    /// The correlation, eight columns after eight columns, [`Self::stride`] apart.
    products: Vec<Samples>,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(spectra: &'a Spectra, step: usize) -> Self {
        let channels = spectra.templates[0].iter().map(|_| spectra.transform.blank()).collect();
        let line = spectra.transform.line();
        let mut tiles = Self { spectra, step, line, channels, products: Vec::new() };
        tiles.products.resize(step.div_ceil(LANES) * tiles.stride(), Samples::default());
        tiles
    }

    /// Odd, since samples a power of two apart would compete for one place in the cache.
    fn stride(&self) -> usize {
        self.spectra.transform.height + 1
    }

    pub(super) fn correlate(&mut self, strip: &Strip, out: &mut Scores<'_>) {
        let positions = out.iter().flatten().map(|row| row.len()).max().unwrap_or(0);
        for left in (0..positions).step_by(2 * self.step) {
            let planes = strip.values.chunks(strip.width * strip.height);
            for (plane, spectrum) in planes.zip(&mut self.channels) {
                self.spectra.transform.forward(&mut self.line, spectrum, |x, columns| {
                    dispatch!(_ => load(plane, strip.width, [left + x, left + x + self.step], columns));
                });
            }
            for (template, rows) in self.spectra.templates.iter().zip(&mut *out) {
                self.multiply_and_invert(template);
                dispatch!(_ => for (y, row) in rows.iter_mut().enumerate() {
                    let mut tiles = row.get_mut(left..).unwrap_or_default().chunks_mut(self.step);
                    self.store(y, tiles.next().unwrap_or_default(), |samples| &samples.re);
                    self.store(y, tiles.next().unwrap_or_default(), |samples| &samples.im);
                });
            }
        }
    }

    fn multiply_and_invert(&mut self, template: &[Vec<Samples>]) {
        let (Transform { width, height, across, down }, stride) =
            (&self.spectra.transform, self.stride());
        let rows = &mut self.line[..*width];
        for y in (0..*height).step_by(LANES) {
            let start = y / LANES * width;
            for (channel, (signal, weights)) in self.channels.iter().zip(template).enumerate() {
                fourier::correlate(&signal[start..], &weights[start..], channel > 0, rows);
            }
            across.inverse(rows);
            fourier::transpose(rows, &mut self.products[y..], stride);
        }
        self.products.chunks_mut(stride).for_each(|columns| down.inverse(&mut columns[..*height]));
    }

    #[inline(always)]
    fn store(&self, y: usize, out: &mut [f32], part: impl Fn(&Samples) -> &[f32; LANES]) {
        let (whole, rest) = out.as_chunks_mut::<LANES>();
        let stride = self.stride();
        for (index, values) in whole.iter_mut().enumerate() {
            *values = *part(&self.products[index * stride + y]);
        }
        for (lane, value) in rest.iter_mut().enumerate() {
            *value = part(&self.products[whole.len() * stride + y])[lane];
        }
    }
}

/// Reads eight columns from each of two places, as the real and the imaginary parts.
#[inline(always)]
fn load(plane: &[i8], width: usize, [real, imaginary]: [usize; 2], columns: &mut [Samples]) {
    for (samples, row) in columns.iter_mut().zip(plane.chunks_exact(width)) {
        for (part, x) in [(&mut samples.re, real), (&mut samples.im, imaginary)] {
            let values: [i8; LANES] = *row[x..].first_chunk().expect("the strip is padded");
            *part = values.map(f32::from);
        }
    }
}
