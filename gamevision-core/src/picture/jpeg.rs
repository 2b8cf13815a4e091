//! Decodes a JPEG file, and tells what `image` doesn't: whether all of its picture is there.
//!
//! The end marker is no guide. Repair tools add one to a cut-off file, whose rest is then filled
//! with grey, and some cameras leave it out of a whole one. So the scans' headers must name every
//! coefficient, and the decoder is run in the mode in which it says when a scan's data runs out.

use std::borrow::Cow;

use image::RgbImage;
use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::format::EXPORT;
use crate::{Error, Result};

const CUT_OFF: Error = Error::Truncated { format: "JPEG" };
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
/// The decoder doesn't say when a progressive scan runs into a marker. It does stop at this run of
/// ones, which is no Huffman code, and which a whole scan never gets to.
const ONES: [u8; 8] = [0xff, 0, 0xff, 0, 0xff, 0, 0xff, 0];
/// A scan that stops between two intervals skips to this marker, and meets the ones after it.
const RESTART: [u8; 2] = [0xff, 0xd0];
const START_OF_SCAN: u8 = 0xda;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const EXIF_SEGMENT: u8 = 0xe1;
const EXIF_NAME: &[u8] = b"Exif\0\0";

pub(super) struct Jpeg<'a> {
    file: &'a [u8],
    /// The file up to the end of its last scan, and an end marker.
    bytes: Cow<'a, [u8]>,
    /// Whether any fault in decoding means a cut: without an end marker, or with [`ONES`] added.
    is_any_fault_an_end: bool,
    orientation: Option<Orientation>,
}

impl<'a> Jpeg<'a> {
    /// Walks the segments, because a thumbnail inside one has scans and an end marker of its own.
    pub(super) fn new(file: &'a [u8]) -> Result<Self> {
        let (mut frame, mut orientation) = (Frame::default(), None);
        let (mut rest, mut end) = (&file[2..], 0);
        while !frame.has_every(Component::is_exact) {
            let next = at_marker(rest);
            // An encoder need not send the last bits of a coefficient.
            if next.starts_with(&END_OF_IMAGE) && frame.has_every(Component::is_begun) {
                break;
            }
            let (marker, content, after) = segment(next).ok_or(CUT_OFF)?;
            match marker {
                0xc0..=PROGRESSIVE_FRAME => frame = Frame::new(marker, content)?,
                0xc3 | 0xc5..=0xc7 => return Err(unsupported("Lossless and hierarchical JPEG")),
                0xc9..=0xcb | 0xcd..=0xcf => return Err(unsupported("Arithmetic-coded JPEG")),
                START_OF_SCAN => {
                    frame.add_scan(content);
                    end = file.len() - at_marker(after).len();
                }
                EXIF_SEGMENT => orientation = orientation.or_else(|| exif_orientation(content)),
                _ => {}
            }
            rest = after;
        }
        let (scans, after_scans) = file.split_at(end);
        let bytes = if frame.is_progressive {
            Cow::Owned([scans, &ONES, &RESTART, &ONES, &END_OF_IMAGE].concat())
        } else if after_scans.starts_with(&END_OF_IMAGE) {
            Cow::Borrowed(&file[..end + END_OF_IMAGE.len()])
        } else {
            Cow::Owned([scans, &END_OF_IMAGE].concat())
        };
        let has_end_marker = memchr::memmem::find(after_scans, &END_OF_IMAGE).is_some();
        Ok(Self {
            file,
            bytes,
            is_any_fault_an_end: frame.is_progressive || !has_end_marker,
            orientation,
        })
    }

    /// That of the first EXIF segment that has one. An editor may add a second without it.
    pub(super) fn orientation(&self) -> Option<Orientation> {
        self.orientation
    }

    /// The number of its pixels, and its ICC profile.
    pub(super) fn header(&self) -> Result<(u64, Option<Vec<u8>>)> {
        let decoder = after_headers(self.file).map_err(damaged)?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        Ok((width as u64 * height as u64, decoder.icc_profile()))
    }

    /// A fault other than an early end is made the best of, as viewers do.
    pub(super) fn decode(&self) -> Result<RgbImage> {
        match decode(&self.bytes, true) {
            Ok(picture) => Ok(picture),
            Err(cause) if self.is_any_fault_an_end || is_early_end(&cause) => Err(CUT_OFF),
            Err(_) => decode(self.file, false).map_err(damaged),
        }
    }
}

fn after_headers(bytes: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>, DecodeErrors> {
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .set_strict_mode(false)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map(|()| decoder)
}

fn decode(bytes: &[u8], is_strict: bool) -> Result<RgbImage, DecodeErrors> {
    let mut decoder = after_headers(bytes)?;
    decoder.set_options(decoder.options().set_strict_mode(is_strict));
    // The decoder would report a lack of memory as a fault of the file.
    let mut values = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.decode_into(&mut values)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    RgbImage::from_raw(width as u32, height as u32, values)
        .ok_or(DecodeErrors::FormatStatic("its pixels don't fill it"))
}

fn damaged(cause: DecodeErrors) -> Error {
    Error::Damaged { format: "JPEG", reason: cause.to_string().trim().to_owned() }
}

/// The decoder has no variant for a marker within a scan. The tests hold it to these words.
fn is_early_end(cause: &DecodeErrors) -> bool {
    cause.is_recoverable_eof() || cause.to_string().contains("Premature")
}

fn unsupported(format: &'static str) -> Error {
    Error::UnsupportedFormat { format, advice: EXPORT }
}

/// The orientation in EXIF data, with or without the name that it has in a JPEG file.
pub(super) fn exif_orientation(exif: &[u8]) -> Option<Orientation> {
    Orientation::from_exif_chunk(exif.strip_prefix(EXIF_NAME).unwrap_or(exif))
}

/// Skips to the next marker, past a scan's data with its stuffed zeros and restarts.
fn at_marker(mut rest: &[u8]) -> &[u8] {
    while let Some(at) = memchr::memchr(0xff, rest) {
        match rest[at..] {
            [_, 0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => rest = &rest[at + 1..],
            _ => return &rest[at..],
        }
    }
    &[]
}

/// The marker of the segment that starts here, its content, and what follows it.
fn segment(bytes: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let [_, marker, high, low, ref rest @ ..] = *bytes else { return None };
    let length = usize::from(u16::from_be_bytes([high, low])).saturating_sub(2);
    let (content, after) = rest.split_at_checked(length)?;
    (!bytes.starts_with(&END_OF_IMAGE)).then_some((marker, content, after))
}

/// What the scans so far have brought.
#[derive(Default)]
struct Frame {
    is_progressive: bool,
    components: Vec<Component>,
}

/// Each mask has a bit for each of the 64 coefficients.
struct Component {
    name: u8,
    /// Those whose highest bits have come.
    begun: u64,
    /// Those whose last bit has come.
    exact: u64,
}

impl Component {
    fn is_begun(&self) -> bool {
        self.begun == u64::MAX
    }

    fn is_exact(&self) -> bool {
        self.exact == u64::MAX
    }
}

impl Frame {
    fn new(marker: u8, header: &[u8]) -> Result<Self> {
        if header.first() == Some(&12) {
            return Err(unsupported("12-bit JPEG"));
        }
        let names = header.get(6..).unwrap_or_default().iter().step_by(3);
        let components = names.map(|&name| Component { name, begun: 0, exact: 0 }).collect();
        Ok(Self { is_progressive: marker == PROGRESSIVE_FRAME, components })
    }

    fn add_scan(&mut self, header: &[u8]) {
        let [_, ref scanned @ .., first, last, approximation] = *header else { return };
        let (band, bits_to_come) = if self.is_progressive {
            ((first..=last.min(63)).fold(0, |band, at| band | 1 << at), approximation & 0x0f)
        } else {
            (u64::MAX, 0)
        };
        // Some encoders name the components of a scan otherwise than those of the frame.
        let has_all = scanned.len() / 2 == self.components.len();
        for component in &mut self.components {
            if has_all || scanned.iter().step_by(2).any(|&name| name == component.name) {
                component.begun |= band;
                component.exact |= if bits_to_come == 0 { band } else { 0 };
            }
        }
    }

    fn has_every(&self, test: fn(&Component) -> bool) -> bool {
        !self.components.is_empty() && self.components.iter().all(test)
    }
}
