//! A template, with everything about it that doesn't depend on the picture.

use image::RgbaImage;
use nalgebra::Matrix2x3;
use ndarray::{Array2, ArrayView, ArrayView2, ArrayView3, Axis, Dimension};

use super::corners::{Corner, corners};
use super::measure::Totals;
use super::planes::{Plane, planes};
use super::pose::Pose;
use crate::geometry::Rect;
use crate::resize::{Interpolation, resize};
use crate::warp::{Homography, Sampling, warp};
use crate::{Error, Result, color, threshold};

/// Keeps the sums of squares exact.
const MAX_PIXELS: usize = 1 << 26;

/// A small picture to look for.
#[derive(Clone, Debug)]
pub struct Template {
    planes: Vec<Array2<u8>>,
    mask: Array2<u8>,
    /// For each channel, row by row: the pixels less their mean, and 0 outside the mask.
    pub(super) weights: Vec<Vec<f32>>,
    pub(super) means: Vec<f64>,
    pub(super) totals: Totals,
    pub(super) corners: Vec<Corner>,
    /// Its width and height, or what they were before it was turned.
    pub(super) upright_size: [f32; 2],
}

impl Template {
    /// A copy of grey pixels, `(height, width)`, or colour ones, `(height, width, 3)`.
    ///
    /// # Errors
    /// When they have another shape, are empty, or have more than 2²⁶ pixels or 2¹⁵ rows.
    pub fn new<D: Dimension>(pixels: ArrayView<'_, u8, D>) -> Result<Self> {
        Self::of_planes(&planes("pixels", pixels.into_dyn())?, None)
    }

    /// Like [`Self::new`], but only the pixels at which `mask` isn't zero count. Matching takes
    /// longer for each corner in the mask's outline.
    ///
    /// # Errors
    /// As for [`Self::new`], and when the mask is of another size, is all zero, or has more than
    /// 2¹⁵ runs of set pixels.
    pub fn masked<D: Dimension>(
        pixels: ArrayView<'_, u8, D>,
        mask: ArrayView2<'_, u8>,
    ) -> Result<Self> {
        Self::of_planes(&planes("pixels", pixels.into_dyn())?, Some(mask))
    }

    /// A colour template of the pixels of `sprite` that are opaque, or nearly: through the others,
    /// whatever it is drawn on shows.
    ///
    /// # Errors
    /// As for [`Self::masked`].
    pub fn from_sprite(sprite: &RgbaImage) -> Result<Self> {
        const NEARLY_OPAQUE: u8 = 240;
        let shape = (sprite.height() as usize, sprite.width() as usize, 4);
        let rgba = ArrayView3::from_shape(shape, sprite).expect("a buffer holds its pixels");
        let planes: Vec<_> = rgba.axis_iter(Axis(2)).collect();
        let opaque = threshold::between(planes[3], NEARLY_OPAQUE..=u8::MAX);
        Self::of_planes(&planes[..3], Some(opaque.view()))
    }

    /// The same template for grey pictures, which are searched three times as fast.
    #[must_use]
    pub fn to_gray(&self) -> Self {
        let [red, green, blue] = &self.planes[..] else { return self.clone() };
        let gray =
            Array2::from_shape_fn(red.dim(), |at| color::gray_of([red[at], green[at], blue[at]]));
        Self::prepared(vec![gray], self.mask.clone()).expect("the mask was accepted before")
    }

    /// The number of its columns.
    pub fn width(&self) -> usize {
        self.mask.ncols()
    }

    /// The number of its rows.
    pub fn height(&self) -> usize {
        self.mask.nrows()
    }

    fn of_planes(planes: &[Plane<'_>], mask: Option<Plane<'_>>) -> Result<Self> {
        if planes[0].len() > MAX_PIXELS {
            let (actual, limit) = (planes[0].len() as u64, MAX_PIXELS as u64);
            return Err(Error::TooLarge { what: "pixels in a template", actual, limit });
        }
        let mut kept = Array2::from_elem(planes[0].dim(), 255);
        if let Some(mask) = mask {
            Error::check_shape("mask", kept.shape(), mask.shape())?;
            kept.zip_mut_with(&mask, |kept, &value| *kept = 255 * u8::from(value != 0));
        }
        let planes = planes.iter().map(|plane| plane.as_standard_layout().into_owned());
        Self::prepared(planes.collect(), kept)
    }

    /// From arrays in the standard layout, and a mask of 0 and 255.
    fn prepared(planes: Vec<Array2<u8>>, mask: Array2<u8>) -> Result<Self> {
        let kept = values(&mask);
        let count = kept.iter().map(|&kept| u64::from(kept & 1)).sum::<u64>();
        if count == 0 {
            return Err(Error::parameter("template", "must have a pixel that isn't masked out"));
        }
        let mut totals = Totals { count: count as f64, squares: 0.0, spread: 0.0 };
        let (mut means, mut weights) = (Vec::new(), Vec::new());
        for plane in &planes {
            let pixels = values(plane).iter().zip(kept).map(|(pixel, kept)| pixel & kept);
            let sum = pixels.clone().map(u64::from).sum::<u64>() as f64;
            let squares = pixels.clone().map(|pixel| u64::from(pixel).pow(2)).sum::<u64>() as f64;
            totals.squares += squares;
            totals.spread += totals.count * squares - sum * sum;
            let mean = sum / totals.count;
            let weight = |(pixel, kept)| (f64::from(pixel) - mean) as f32 * f32::from(kept & 1_u8);
            weights.push(pixels.zip(kept.iter().copied()).map(weight).collect());
            means.push(mean);
        }
        let corners = corners(mask.view())?;
        let upright_size = [mask.ncols() as f32, mask.nrows() as f32];
        Ok(Self { planes, mask, weights, means, totals, corners, upright_size })
    }

    /// Its width and height at a scale.
    pub(super) fn size_at(&self, scale: f32) -> [usize; 2] {
        [self.width(), self.height()].map(|side| (side as f32 * scale).round() as usize)
    }

    /// The same template in a pose, unless it then doesn't fit or nothing is left of it.
    pub(super) fn posed_within(&self, pose: Pose, picture: &[Plane<'_>]) -> Option<Self> {
        /// A pixel at the mask's edge is kept if little of what is masked out has bled into it.
        const MOSTLY_KEPT: u8 = 192;
        let [width, height] = self.size_at(pose.scale);
        let (upright_size, (sin, cos)) = ([width as f32, height as f32], pose.angle.sin_cos());
        let [wide, high] = [[cos, sin], [sin, cos]]
            .map(|[a, b]| (upright_size[0] * a.abs() + upright_size[1] * b.abs()).round() as usize);
        if wide > picture[0].ncols() || high > picture[0].nrows() {
            return None;
        }
        let shrinks = width <= self.width() && height <= self.height();
        let interpolation = if shrinks { Interpolation::Area } else { Interpolation::Bilinear };
        let resized = |plane: &Array2<u8>| resize(plane.view(), width, height, interpolation).ok();
        let mut planes: Vec<_> = self.planes.iter().map(resized).collect::<Option<_>>()?;
        let mut mask = if self.totals.count == self.mask.len() as f64 {
            Array2::from_elem((height, width), 255)
        } else {
            resized(&self.mask)?
        };
        if pose.angle != 0.0 {
            let middle =
                |width: usize, height: usize| Rect::new(0, 0, width as u32, height as u32).center();
            let (from, to) = (middle(width, height), middle(wide, high));
            let shift = Matrix2x3::new(1.0, 0.0, to.x - from.x, 0.0, 1.0, to.y - from.y).cast();
            let map = Homography::rotation(from, pose.angle, 1.0)
                .ok()?
                .then(&Homography::affine(shift).ok()?);
            let turned =
                |plane: &Array2<u8>, sampling| warp(plane.view(), &map, wide, high, sampling).ok();
            mask = turned(&mask, Sampling::default())?;
            planes = planes
                .iter()
                .map(|plane| turned(plane, Sampling::default().with_repeated_edge()))
                .collect::<Option<_>>()?;
        }
        mask.mapv_inplace(|kept| 255 * u8::from(kept >= MOSTLY_KEPT));
        Some(Self { upright_size, ..Self::prepared(planes, mask).ok()? })
    }

    /// The root of the mean squared difference from `picture`, with its top left corner at `x`, `y`.
    pub(super) fn difference(&self, picture: &[Plane<'_>], x: usize, y: usize) -> f32 {
        let mut sum = 0;
        for (own, other) in self.planes.iter().zip(picture) {
            for ((row, column), &value) in own.indexed_iter() {
                let gap = value.abs_diff(other[(y + row, x + column)]) & self.mask[(row, column)];
                sum += u64::from(gap).pow(2);
            }
        }
        (sum as f64 / self.totals.count / picture.len() as f64).sqrt() as f32
    }

    pub(super) fn check_channels(&self, picture: &[Plane<'_>]) -> Result<()> {
        if picture.len() == self.planes.len() {
            return Ok(());
        }
        Err(Error::parameter(
            "template",
            "must be grey for a grey picture, colour for a colour one",
        ))
    }

    /// The shape of its scores in `picture`.
    pub(super) fn positions_in(&self, picture: &[Plane<'_>]) -> Result<[usize; 2]> {
        self.check_channels(picture)?;
        let ((height, width), (rows, columns)) = (picture[0].dim(), self.mask.dim());
        if rows > height || columns > width {
            let reason =
                format!("must fit in the {width}x{height} picture, but is {columns}x{rows}");
            return Err(Error::parameter("template", reason));
        }
        Ok([height - rows + 1, width - columns + 1])
    }
}

fn values(plane: &Array2<u8>) -> &[u8] {
    plane.as_slice().expect("the layout is standard")
}
