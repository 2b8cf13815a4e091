//! What `image` doesn't tell of a JPEG file: whether all of its picture is there.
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
const START_OF_SCAN: u8 = 0xda;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const EXIF_SEGMENT: u8 = 0xe1;
const EXIF_NAME: &[u8] = b"Exif\0\0";

pub(super) struct Jpeg<'a> {
    /// The file up to the end of its last scan, and an end marker.
    bytes: Cow<'a, [u8]>,
    has_end_marker: bool,
    orientation: Option<Orientation>,
}

impl<'a> Jpeg<'a> {
    /// Walks the segments, because a thumbnail inside one has scans and an end marker of its own.
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self> {
        let (mut frame, mut orientation) = (Frame::default(), None);
        let mut rest = &bytes[2..];
        while !frame.is_complete() {
            let (marker, content, after) = segment(at_marker(rest)).ok_or(CUT_OFF)?;
            match marker {
                0xc0..=PROGRESSIVE_FRAME => frame = Frame::new(marker, content)?,
                0xc3 | 0xc5..=0xc7 => return Err(unsupported("Lossless and hierarchical JPEG")),
                0xc9..=0xcb | 0xcd..=0xcf => return Err(unsupported("Arithmetic-coded JPEG")),
                START_OF_SCAN => frame.add_scan(content),
                EXIF_SEGMENT => orientation = orientation.or_else(|| exif_orientation(content)),
                _ => {}
            }
            rest = after;
        }
        let after_scan = at_marker(rest);
        let end = bytes.len() - after_scan.len();
        let bytes = if after_scan.starts_with(&END_OF_IMAGE) {
            Cow::Borrowed(&bytes[..end + END_OF_IMAGE.len()])
        } else {
            Cow::Owned([&bytes[..end], &END_OF_IMAGE].concat())
        };
        let has_end_marker = memchr::memmem::find(after_scan, &END_OF_IMAGE).is_some();
        if frame.hides_an_early_end && !has_end_marker {
            return Err(CUT_OFF);
        }
        Ok(Self { bytes, has_end_marker, orientation })
    }

    /// That of the first EXIF segment that has one. An editor may add a second without it.
    pub(super) fn orientation(&self) -> Option<Orientation> {
        self.orientation
    }

    /// Gives `None` for a file with a fault other than an early end, which viewers make the best of.
    pub(super) fn decode_strictly(&self) -> Result<Option<RgbImage>> {
        let options = DecoderOptions::default()
            .set_max_width(usize::MAX)
            .set_max_height(usize::MAX)
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let source = ZCursor::new(&*self.bytes);
        let mut decoder = JpegDecoder::new_with_options(source, options.set_strict_mode(false));
        let values = decoder.decode_headers().and_then(|()| {
            decoder.set_options(options.set_strict_mode(true));
            decoder.decode()
        });
        match (values, decoder.dimensions()) {
            (Ok(values), Some((width, height))) => {
                Ok(RgbImage::from_raw(width as u32, height as u32, values))
            }
            (Err(cause), _) if !self.has_end_marker || is_early_end(&cause) => Err(CUT_OFF),
            _ => Ok(None),
        }
    }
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

/// What the scans so far have left out.
#[derive(Default)]
struct Frame {
    is_progressive: bool,
    /// The decoder doesn't say when a progressive scan ends early. That is no loss if the latest
    /// one only adds a last bit to what is known.
    hides_an_early_end: bool,
    /// Each component's name, with a bit for each of its 64 coefficients that is still to come.
    missing: Vec<(u8, u64)>,
}

impl Frame {
    fn new(marker: u8, header: &[u8]) -> Result<Self> {
        if header.first() == Some(&12) {
            return Err(unsupported("12-bit JPEG"));
        }
        let components = header.get(6..).unwrap_or_default().chunks_exact(3);
        let missing = components.map(|component| (component[0], u64::MAX)).collect();
        Ok(Self { is_progressive: marker == PROGRESSIVE_FRAME, missing, ..Self::default() })
    }

    fn add_scan(&mut self, header: &[u8]) {
        let [_, ref components @ .., first, last, approximation] = *header else { return };
        self.hides_an_early_end = self.is_progressive && approximation >> 4 == 0;
        let band = (first..=last.min(63)).fold(0, |band, coefficient| band | 1 << coefficient);
        let finished = match approximation & 0x0f {
            _ if !self.is_progressive => u64::MAX,
            0 => band,
            _bits_to_come => 0,
        };
        // Some encoders name the components of a scan otherwise than those of the frame.
        let has_all = components.len() / 2 == self.missing.len();
        for (name, missing) in &mut self.missing {
            if has_all || components.iter().step_by(2).any(|scanned| scanned == name) {
                *missing &= !finished;
            }
        }
    }

    fn is_complete(&self) -> bool {
        !self.missing.is_empty() && self.missing.iter().all(|&(_, missing)| missing == 0)
    }
}
