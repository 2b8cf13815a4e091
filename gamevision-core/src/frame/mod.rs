//! Frames as cameras and screen grabbers give them, to RGB or grey.
//!
//! A [`Frame`] borrows the bytes and says how they lie. The readers take one as it is.
//!
//! ```
//! use gamevision_core::frame::{Format, Frame};
//!
//! // Two rows of two pixels and one row of colour, each padded to four bytes.
//! let bytes = [16, 235, 0, 0, 126, 126, 0, 0, 128, 128, 0, 0];
//! let frame = Frame::new(Format::Nv12, &bytes, 2, 2, 4)?;
//! assert_eq!(frame.gray(), gamevision_core::ndarray::array![[0, 255], [128, 128]]);
//! assert_eq!(frame.rgb().dim(), (2, 2, 3));
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod format;
mod rgba;
#[cfg(test)]
mod tests;
mod yuv;

use std::fmt;

use ndarray::{Array2, Array3, ArrayViewMut2, ArrayViewMut3};

pub use self::format::{Format, Matrix, Range};
use self::yuv::{Coefficients, Row};
use crate::{Error, Result, rows};

/// The pixels of one frame, in the memory of whatever gave them.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    format: Format,
    width: usize,
    height: usize,
    /// Each plane's bytes and stride. Those that the format lacks are empty.
    planes: [(&'a [u8], usize); 3],
    range: Range,
    matrix: Matrix,
}

impl<'a> Frame<'a> {
    /// A frame in one buffer, whose planes follow one another. `stride` is the number of bytes from
    /// one row of the first plane to the next. The planes of colour have half of it in I420, and all
    /// of it in NV12 and NV21.
    ///
    /// # Errors
    /// As for [`Self::from_planes`].
    pub fn new(
        format: Format,
        mut bytes: &'a [u8],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self> {
        rows::check_output_size(width, height)?;
        let sizes = format.plane_sizes(width, height).into_iter().enumerate();
        let planes = sizes.map(|(index, (length, rows))| {
            let stride = match (index, format) {
                (0, _) => stride,
                (_, Format::I420) => stride.div_ceil(2),
                // An odd last pixel has a whole pair of colour bytes.
                _ => stride.max(length),
            };
            let plane;
            (plane, bytes) = bytes.split_at(stride.saturating_mul(rows).min(bytes.len()));
            (plane, stride)
        });
        Self::from_planes(format, &Vec::from_iter(planes), width, height)
    }

    /// A frame from the bytes and the stride of each plane, in the format's order. A plane's last
    /// row needs no padding.
    ///
    /// # Errors
    /// When the format has another number of planes, a stride is less than a row, a plane is too
    /// short, or there are over 2²⁹ pixels.
    pub fn from_planes(
        format: Format,
        planes: &[(&'a [u8], usize)],
        width: usize,
        height: usize,
    ) -> Result<Self> {
        rows::check_output_size(width, height)?;
        let sizes = format.plane_sizes(width, height);
        if planes.len() != sizes.len() {
            let reason = format!("must be {} for {format}, not {}", sizes.len(), planes.len());
            return Err(Error::parameter("planes", reason));
        }
        let mut kept = [(&[][..], 0); 3];
        for (index, (&(bytes, stride), (length, rows))) in planes.iter().zip(sizes).enumerate() {
            let plane = format_args!("plane {} of {width}x{height} {format}", index + 1);
            if stride < length {
                let reason = format!("must be at least {length} bytes for {plane}, not {stride}");
                return Err(Error::parameter("stride", reason));
            }
            let needed = stride.saturating_mul(rows.saturating_sub(1)).saturating_add(length);
            if rows.min(length) > 0 && bytes.len() < needed {
                let reason = format!("must be at least {needed} for {plane}, not {}", bytes.len());
                return Err(Error::parameter("bytes", reason));
            }
            kept[index] = (bytes, stride);
        }
        let (range, matrix) = Default::default();
        Ok(Self { format, width, height, planes: kept, range, matrix })
    }

    /// Sets which levels of YUV are black and white. The default is [`Range::Limited`].
    #[must_use]
    pub fn with_range(self, range: Range) -> Self {
        Self { range, ..self }
    }

    /// Sets how YUV stands for colours. The default is [`Matrix::Bt601`].
    #[must_use]
    pub fn with_matrix(self, matrix: Matrix) -> Self {
        Self { matrix, ..self }
    }

    /// The number of its columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of its rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Its colours. Alpha is dropped, since grabbers leave it at any value.
    pub fn rgb(&self) -> Array3<u8> {
        rows::written((self.height, self.width, 3), |out| self.write_rgb(out))
    }

    /// Like [`Self::rgb`], into `out`.
    ///
    /// # Errors
    /// When `out` differs in shape.
    pub fn rgb_into(&self, out: ArrayViewMut3<'_, u8>) -> Result<()> {
        Error::check_shape("out", &[self.height, self.width, 3], out.shape())?;
        self.write_rgb(out);
        Ok(())
    }

    /// Its brightness from 0 to 255. For YUV that is the luma, stretched if its range is limited.
    pub fn gray(&self) -> Array2<u8> {
        rows::written((self.height, self.width), |out| self.write_gray(out))
    }

    /// Like [`Self::gray`], into `out`.
    ///
    /// # Errors
    /// When `out` differs in size.
    pub fn gray_into(&self, out: ArrayViewMut2<'_, u8>) -> Result<()> {
        Error::check_shape("out", &[self.height, self.width], out.shape())?;
        self.write_gray(out);
        Ok(())
    }

    fn write_rgb(&self, out: ArrayViewMut3<'_, u8>) {
        let coefficients = Coefficients::new(self.range, self.matrix, self.format == Format::Nv21);
        let convert = |y, out: &mut [u8]| match self.format {
            Format::Rgba => rgba::to_rgb(self.row(0, y), rgba::RGB, out),
            Format::Bgra => rgba::to_rgb(self.row(0, y), rgba::BGR, out),
            _ => yuv::to_rgb(self.yuv_row(y), coefficients, out),
        };
        rows::with_interleaved(out, |out| {
            rows::fill(out, |band| band.for_each(|(y, out)| convert(y, out)));
        });
    }

    fn write_gray(&self, out: ArrayViewMut2<'_, u8>) {
        let convert = |y, out: &mut [u8]| match self.format {
            Format::Rgba => rgba::to_gray(self.row(0, y), rgba::RGB, out),
            Format::Bgra => rgba::to_gray(self.row(0, y), rgba::BGR, out),
            _ => yuv::to_gray(self.yuv_row(y), self.range, out),
        };
        rows::fill(out, |band| band.for_each(|(y, out)| convert(y, out)));
    }

    /// From the start of a row to the end of its plane, so that a vector may reach past the row.
    fn row(&self, plane: usize, y: usize) -> &[u8] {
        let (bytes, stride) = self.planes[plane];
        &bytes[y * stride..]
    }

    fn yuv_row(&self, y: usize) -> Row<'_> {
        let luma = self.row(0, y);
        match self.format {
            Format::Yuyv => Row::Packed(luma),
            Format::I420 => Row::Planar(luma, [self.row(1, y / 2), self.row(2, y / 2)]),
            _ => Row::SemiPlanar(luma, self.row(1, y / 2)),
        }
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, width, height, range, matrix, .. } = self;
        write!(f, "Frame({width}x{height} {format}, {range:?}, {matrix:?})")
    }
}
