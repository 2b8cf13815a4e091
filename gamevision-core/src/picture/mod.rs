//! Loading a picture: upright, opaque, in sRGB, whole and within limits.
//!
//! The format is told from the content, never from the file's name. [`open`] and [`from_bytes`]
//! do the whole job; [`Encoded`] splits it into steps, to learn the size before memory is taken.
//!
//! ```
//! use gamevision_core::{Error, picture};
//!
//! let refusal = picture::from_bytes(b"%PDF-1.7").unwrap_err();
//! assert!(matches!(refusal, Error::UnsupportedFormat { format: "PDF", .. }));
//! ```

mod flatten;
mod format;
mod jpeg;
mod pages;
mod profile;
mod whole;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use image::codecs::{
    bmp::BmpDecoder, gif::GifDecoder, png::PngDecoder, tiff::TiffDecoder, webp::WebPDecoder,
};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageResult, Limits, RgbImage};
use moxcms::ColorProfile;

use self::format::{EXPORT, Format};
use self::jpeg::Jpeg;
pub use self::pages::Pages;
use crate::{Error, Result};

/// The most pixels that a picture may have: above the 200 MP of the largest phone cameras.
pub const MAX_PIXELS: u64 = 256_000_000;

/// The most bytes that a picture's file may have.
pub const MAX_BYTES: u64 = 1 << 30;

/// The most bytes that a decoded pixel takes: four channels of 16 bits.
const MAX_PIXEL_BYTES: u64 = 8;

/// Loads the PNG, JPEG, WebP, GIF, BMP or TIFF picture in a file.
///
/// # Errors
/// When the file can't be read, or as [`from_bytes`].
pub fn open(path: impl AsRef<Path>) -> Result<RgbImage> {
    let path = path.as_ref();
    let io_error = |cause| Error::Io { path: path.to_owned(), cause };
    let file = File::open(path).map_err(io_error)?;
    let length = file.metadata().map_err(io_error)?.len();
    check_limit("bytes in the file", length, MAX_BYTES)?;
    let mut bytes = Vec::new();
    (&file).take(Format::MARK_BYTES as u64).read_to_end(&mut bytes).map_err(io_error)?;
    Format::of(&bytes)?;
    // A pipe or a device states no length.
    file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(io_error)?;
    from_bytes(&bytes)
}

/// Loads a picture from the bytes of its file. Of an animation it gives the first frame, and of
/// a TIFF file the first page: [`Pages`] has the others.
///
/// # Errors
/// When the bytes are no picture, are cut off or damaged, or are past [`MAX_BYTES`] or
/// [`MAX_PIXELS`].
pub fn from_bytes(bytes: &[u8]) -> Result<RgbImage> {
    Ok(Encoded::new(bytes)?.decode()?.into_upright())
}

/// A picture's file whose header has been read and checked, with no pixel decoded yet.
pub struct Encoded<'a> {
    format: Format,
    decoder: Decoder<'a>,
    pixels: u64,
    orientation: Orientation,
    profile: Option<ColorProfile>,
}

enum Decoder<'a> {
    Jpeg(Jpeg<'a>),
    Other(Box<dyn ImageDecoder + 'a>),
}

impl<'a> Encoded<'a> {
    /// Reads the header, and checks that the file is whole.
    ///
    /// # Errors
    /// As [`from_bytes`], except for damage that only decoding shows.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        check_limit("bytes in the file", bytes.len() as u64, MAX_BYTES)?;
        let (format, bytes) = Format::of(bytes)?;
        if !whole::is_whole(format, bytes) {
            return Err(Error::Truncated { format: format.name() });
        }
        let (decoder, pixels, orientation, icc) = match open_with_image(format, Cursor::new(bytes))
        {
            Some(decoder) => {
                let mut decoder = decoder.map_err(|cause| refusal(format, &cause))?;
                let (width, height) = decoder.dimensions();
                let (orientation, icc) =
                    (orientation(&mut decoder), decoder.icc_profile().ok().flatten());
                (Decoder::Other(decoder), u64::from(width) * u64::from(height), orientation, icc)
            }
            None => {
                let jpeg = Jpeg::new(bytes)?;
                let ((pixels, icc), orientation) = (jpeg.header()?, jpeg.orientation());
                (Decoder::Jpeg(jpeg), pixels, orientation, icc)
            }
        };
        check_limit("pixels", pixels, MAX_PIXELS)?;
        let orientation = orientation.unwrap_or(Orientation::NoTransforms);
        let profile = (format == Format::Png).then(|| profile::of_png(bytes)).flatten();
        let profile = profile.or_else(|| profile::of_icc(&icc?));
        Ok(Self { format, decoder, pixels, orientation, profile })
    }

    /// The number of pixels that decoding will give.
    pub fn pixels(&self) -> u64 {
        self.pixels
    }

    /// Decodes the pixels as they are stored.
    ///
    /// # Errors
    /// When the file is cut off or damaged.
    pub fn decode(self) -> Result<Decoded> {
        let Self { format, decoder, orientation, profile, .. } = self;
        let stored = match decoder {
            Decoder::Jpeg(jpeg) => jpeg.decode()?.into(),
            Decoder::Other(decoder) => {
                DynamicImage::from_decoder(decoder).map_err(|cause| refusal(format, &cause))?
            }
        };
        Ok(Decoded { stored, orientation, profile })
    }
}

impl std::fmt::Debug for Encoded<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Encoded")
            .field("format", &self.format)
            .field("pixels", &self.pixels())
            .finish_non_exhaustive()
    }
}

/// Pixels as their file stores them: in any colour type, and perhaps on their side.
#[derive(Clone, Debug)]
pub struct Decoded {
    stored: DynamicImage,
    orientation: Orientation,
    profile: Option<ColorProfile>,
}

impl Decoded {
    /// The picture as a viewer shows it: in sRGB, turned as its EXIF orientation says, and laid on
    /// white where it is transparent (on black, if all that is drawn is light).
    pub fn into_upright(self) -> RgbImage {
        flatten::upright(flatten::opaque(self.stored, self.profile), self.orientation)
    }
}

/// `image`'s decoder, for any format but JPEG. Its `ImageReader` would compile that one in too, twice.
fn open_with_image<'a>(
    format: Format,
    file: Cursor<&'a [u8]>,
) -> Option<ImageResult<Box<dyn ImageDecoder + 'a>>> {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_PIXELS * MAX_PIXEL_BYTES);
    let decoder: ImageResult<Box<dyn ImageDecoder>> = match format {
        Format::Jpeg => return None,
        Format::Png => PngDecoder::with_limits(file, limits.clone()).map(|it| Box::new(it) as _),
        Format::WebP => WebPDecoder::new(file).map(|it| Box::new(it) as _),
        Format::Gif => GifDecoder::new(file).map(|it| Box::new(it) as _),
        Format::Bmp => BmpDecoder::new(file).map(|it| Box::new(it) as _),
        Format::Tiff => TiffDecoder::new(file).map(|it| Box::new(it) as _),
    };
    Some(decoder.and_then(|mut decoder| decoder.set_limits(limits).map(|()| decoder)))
}

/// Damaged metadata is no reason to refuse the pixels, so it gives `None`.
fn orientation(decoder: &mut impl ImageDecoder) -> Option<Orientation> {
    // Some programs copy a JPEG's segment into other formats, with its name still in front.
    let exif = decoder.exif_metadata().ok().flatten();
    exif.and_then(|exif| jpeg::exif_orientation(&exif)).or_else(|| decoder.orientation().ok())
}

fn check_limit(what: &'static str, actual: u64, limit: u64) -> Result<()> {
    if actual > limit { Err(Error::TooLarge { what, actual, limit }) } else { Ok(()) }
}

fn refusal(format: Format, cause: &ImageError) -> Error {
    match cause {
        ImageError::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            Error::Truncated { format: format.name() }
        }
        ImageError::Unsupported(_) if format == Format::Tiff => {
            Error::UnsupportedFormat { format: "Such TIFF", advice: EXPORT }
        }
        _ => Error::Damaged { format: format.name(), reason: cause.to_string().trim().to_owned() },
    }
}

#[cfg(test)]
mod tests;
