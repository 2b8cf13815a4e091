//! Bernsen's threshold (1986), from rows of local extremes that are never stored whole.

use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::morphology::{Element, Extreme, Extremes};
use crate::rows::{self, Band, Line, Ring, Rows};
use crate::simd::{blank, dispatch};
use crate::{Error, Result};

/// The options of [`bernsen`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bernsen {
    size: usize,
    min_contrast: u8,
    wider_size: usize,
    ratio: u8,
}

impl Bernsen {
    /// Looks at a square of `size` pixels a side. Where its darkest and brightest pixels differ by
    /// less than `min_contrast`, it is plain paper.
    pub fn new(size: usize, min_contrast: u8) -> Self {
        Self { size, min_contrast, wider_size: 1, ratio: 1 }
    }

    /// Takes for paper too any contrast under the highest in a square of `size` divided by `ratio`,
    /// rounded down. That drops grain and faint rules beside strong print.
    #[must_use]
    pub fn with_relative_contrast(self, size: usize, ratio: u8) -> Self {
        Self { wider_size: size, ratio, ..self }
    }
}

/// Masks `(dark, bright)` of the pixels below and above the level midway between the darkest and
/// the brightest around them. A pixel at that level, or on plain paper, is in neither.
///
/// Beside a stroke the level is set by the stroke itself, so fainter things don't join it. A stroke
/// wider than the square comes out hollow.
///
/// # Errors
/// When a size is 0 or over [`Element::MAX_SIDE`], or the ratio is 0.
pub fn bernsen(gray: ArrayView2<'_, u8>, options: Bernsen) -> Result<(Array2<u8>, Array2<u8>)> {
    let (mut dark, mut bright) = (blank(gray.dim()), blank(gray.dim()));
    bernsen_into(gray, options, dark.view_mut(), bright.view_mut())?;
    Ok((dark, bright))
}

/// Like [`bernsen`], into `dark` and `bright`.
///
/// # Errors
/// As for [`bernsen`], and when `dark` or `bright` differs in size.
pub fn bernsen_into(
    gray: ArrayView2<'_, u8>,
    options: Bernsen,
    dark: ArrayViewMut2<'_, u8>,
    bright: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let square = |size| Element::rectangle(size, size);
    let squares = [square(options.size)?, square(options.wider_size)?];
    if options.ratio == 0 {
        return Err(Error::parameter("ratio", "must be 1 or more"));
    }
    Error::check_shape("dark", gray.shape(), dark.shape())?;
    Error::check_shape("bright", gray.shape(), bright.shape())?;
    let source = Rows::new(gray);
    rows::fill_both(dark, bright, &|dark, bright| split(&source, options, &squares, dark, bright));
    Ok(())
}

fn split(
    source: &Rows<'_>,
    options: Bernsen,
    [near, wider]: &[Element; 2],
    dark: Band<'_>,
    bright: Band<'_>,
) {
    let (width, shape) = (source.width(), (source.height(), source.width()));
    let mut strongest = Extremes::new(wider, Extreme::Brightest, shape, dark.rows().start);
    let top = strongest.needs().start;
    let mut darkest = Extremes::new(near, Extreme::Darkest, shape, top);
    let mut brightest = Extremes::new(near, Extreme::Brightest, shape, top);
    let ring = || Ring::new(strongest.most_rows(), width, top as isize);
    let (mut lows, mut contrasts, mut rivals) = (ring(), ring(), Line::new(width, 0));
    for ((y, dark), (_, bright)) in dark.zip(bright) {
        while lows.end() < strongest.needs().end as isize {
            let (lows, contrasts) = (&mut lows.push()[..width], &mut contrasts.push()[..width]);
            darkest.next_row(&|y| source.row(y), lows);
            brightest.next_row(&|y| source.row(y), contrasts);
            dispatch!(_ => for (high, low) in contrasts.iter_mut().zip(&*lows) {
                *high = high.wrapping_sub(*low);
            });
        }
        strongest.next_row(&|y| contrasts.row(y as isize), &mut rivals[..width]);
        let rows = [source.row(y), lows.row(y as isize), contrasts.row(y as isize), &rivals];
        dispatch!(_ => split_row(rows, options, dark, bright));
    }
}

#[inline(always)]
fn split_row(rows: [&[u8]; 4], options: Bernsen, dark: &mut [u8], bright: &mut [u8]) {
    let [values, lows, contrasts, rivals] = rows;
    let pixels = values.iter().zip(lows).zip(contrasts.iter().zip(rivals));
    for (((value, &low), (&contrast, &rival)), (dark, bright)) in
        pixels.zip(dark.iter_mut().zip(bright))
    {
        let above = value.wrapping_sub(low);
        let below = contrast.wrapping_sub(above);
        // `contrast >= rival / ratio`, without a division.
        let stands_out =
            (u16::from(contrast) + 1).wrapping_mul(options.ratio.into()) > u16::from(rival);
        let is_inked = stands_out & (contrast >= options.min_contrast);
        *dark = 255 * u8::from(is_inked & (above < below));
        *bright = 255 * u8::from(is_inked & (above > below));
    }
}
