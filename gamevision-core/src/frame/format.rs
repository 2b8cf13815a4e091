//! How a frame's bytes lie, and what they mean.

use std::fmt;

/// The order of a frame's bytes. Y is luma, and U and V are the colour that neighbours share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A plane of Y, then one of U and V by turns, for each 2 by 2 pixels. Most cameras give this.
    Nv12,
    /// Like NV12, with V first. Android's cameras give this.
    Nv21,
    /// A plane of Y, then one of U and one of V, for each 2 by 2 pixels. Video decoders give this.
    /// For YV12, swap the last two planes.
    I420,
    /// Y, U, Y and V for each two pixels of a row. USB cameras give this, also as YUY2.
    Yuyv,
    /// Blue, green, red and a fourth byte. Screen grabbers give this.
    Bgra,
    /// Red, green, blue and a fourth byte. A browser's canvas gives this.
    Rgba,
}

impl Format {
    /// The bytes in a row of each plane, and its number of rows.
    pub(super) fn plane_sizes(self, width: usize, height: usize) -> Vec<(usize, usize)> {
        let (luma, pairs, rows) = ((width, height), width.div_ceil(2), height.div_ceil(2));
        match self {
            Self::Nv12 | Self::Nv21 => vec![luma, (2 * pairs, rows)],
            Self::I420 => vec![luma, (pairs, rows), (pairs, rows)],
            Self::Yuyv => vec![(4 * pairs, height)],
            Self::Bgra | Self::Rgba => vec![(4 * width, height)],
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// Which levels of luma are black and white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Range {
    /// 16 and 235, as in video.
    #[default]
    Limited,
    /// 0 and 255, as in JPEG and most phones' cameras.
    Full,
}

/// The standard by which YUV stands for colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matrix {
    /// That of JPEG and of most cameras, and the only one that OpenCV has.
    #[default]
    Bt601,
    /// That of high-definition video.
    Bt709,
}
