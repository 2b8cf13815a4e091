//! Whether a stream has all of its data. hayro makes the best of one that is cut off, and doesn't say.

use std::io;

use flate2::read::DeflateDecoder;
use gamevision_core::{Error, picture};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::dict::keys::{
    BBOX, BITS_PER_COMPONENT, BPC, COLORSPACE, CONTENTS, CS, H, HEIGHT, N, SMASK, W, WIDTH,
};
use hayro::hayro_syntax::object::stream::ImageDecodeParams;
use hayro::hayro_syntax::object::{Array, Dict, FromBytes, Object, Rect, Stream};
use hayro::hayro_syntax::page::Page;

use crate::page::BOARDS_ACROSS;

/// What a JPEG 2000 picture ends with. Its data can't hold these bytes.
const END_OF_CODESTREAM: [u8; 2] = [0xff, 0xd9];

/// Some writers flush their last block of deflated data, and never close it.
const FLUSH: [u8; 4] = [0, 0, 0xff, 0xff];

const ZLIB_HEADER_BYTES: usize = 2;

/// Whether the page's instructions are all there, and those of each form that has room for a board.
pub(super) fn has_whole_drawing(page: &Page<'_>) -> bool {
    let (width, height) = page.render_dimensions();
    let smallest_board = f64::from(width.min(height)) / f64::from(BOARDS_ACROSS);
    // A picture has no such box.
    let is_large_form = |form: &Stream<'_>| {
        form.dict()
            .get::<Rect>(BBOX)
            .is_some_and(|it| it.width().min(it.height()) >= smallest_board)
    };
    let (entries, objects) = (page.raw(), &page.resources().x_objects);
    let forms = objects.keys().filter_map(|name| objects.get(name)).filter(is_large_form);
    let pieces = entries.get::<Array<'_>>(CONTENTS).into_iter().flat_map(|it| it.iter());
    let contents = entries.get::<Stream<'_>>(CONTENTS).into_iter().chain(pieces);
    contents.chain(forms).all(|stream| inflates(&stream))
}

pub(super) fn is_whole_picture(stream: &Stream<'_>) -> bool {
    has_all_pixels(stream) && stream.dict().get(SMASK).is_none_or(|mask| has_all_pixels(&mask))
}

fn inflates(stream: &Stream<'_>) -> bool {
    let Some((Filter::FlateDecode, data)) = before_last_filter(stream) else { return true };
    // The checksum is left out, since many writers get it wrong.
    let has_end = |data| io::copy(&mut DeflateDecoder::new(data), &mut io::sink()).is_ok();
    data.ends_with(&FLUSH) || data.get(ZLIB_HEADER_BYTES..).is_none_or(has_end) || has_end(&data)
}

fn has_all_pixels(stream: &Stream<'_>) -> bool {
    match before_last_filter(stream) {
        Some((Filter::DctDecode, file)) => match picture::from_bytes(&file) {
            Ok(_) => true,
            Err(Error::Truncated { .. }) => false,
            // hayro mends some headers.
            Err(_) => has_all_rows(stream),
        },
        Some((Filter::JpxDecode, file)) => {
            file.windows(2).rev().any(|it| it == END_OF_CODESTREAM) && has_all_rows(stream)
        }
        _ => has_all_rows(stream),
    }
}

/// Whether it decodes, at least into its last row.
fn has_all_rows(stream: &Stream<'_>) -> bool {
    let entries = stream.dict();
    let number = |key, short| entries.get::<u32>(key).or_else(|| entries.get(short));
    let [width, height] =
        [(WIDTH, W), (HEIGHT, H)].map(|(key, short)| number(key, short).unwrap_or(0));
    let size = ImageDecodeParams { width, height, ..ImageDecodeParams::default() };
    stream.decoded_image(&size).is_ok_and(|decoded| {
        let (width, height, bits) = match decoded.image_data {
            Some(own) => (own.width, own.height, own.bits_per_component.into()),
            None => {
                let bits = number(BITS_PER_COMPONENT, BPC).unwrap_or(1);
                (width, height, bits.saturating_mul(components(entries).unwrap_or(1)))
            }
        };
        let row = (u64::from(width) * u64::from(bits)).div_ceil(8);
        decoded.data.len() as u64 > row.saturating_mul(height.saturating_sub(1).into())
    })
}

/// The values in a pixel, where its colour space has several.
fn components(picture: &Dict<'_>) -> Option<u32> {
    let (name, profile) = match picture.get(COLORSPACE).or_else(|| picture.get(CS))? {
        Object::Array(parts) => {
            let mut parts = parts.iter::<Object<'_>>();
            (parts.next()?.into_name()?, parts.next().and_then(Object::into_stream))
        }
        other => (other.into_name()?, None),
    };
    match name.as_str() {
        "ICCBased" => profile?.dict().get(N),
        "DeviceRGB" | "RGB" | "CalRGB" | "Lab" => Some(3),
        "DeviceCMYK" | "CMYK" => Some(4),
        _ => None,
    }
}

/// A stream's last filter, and the data that it gets. hayro applies only all filters of a stream, so
/// those before the last are given one of their own.
fn before_last_filter(stream: &Stream<'_>) -> Option<(Filter, Vec<u8>)> {
    let (filters, data) = (stream.filters(), stream.raw_data());
    let (&last, before) = filters.split_last()?;
    let name = |filter: &Filter| match filter {
        Filter::Ascii85Decode => Some("/A85"),
        Filter::AsciiHexDecode => Some("/AHx"),
        Filter::FlateDecode => Some("/Fl"),
        Filter::LzwDecode => Some("/LZW"),
        Filter::RunLengthDecode => Some("/RL"),
        _ => None,
    };
    let names: String = before.iter().map(name).collect::<Option<_>>()?;
    let head = format!("<< /Filter [{names}] /Length {} >> stream\n", data.len());
    let shorter = [head.as_bytes(), &data, b"\nendstream"].concat();
    Some((last, Stream::from_bytes(&shorter)?.decoded().ok()?.into_owned()))
}
