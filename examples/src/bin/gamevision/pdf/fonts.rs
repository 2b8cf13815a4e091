//! Stand-ins for the fonts that a file names and doesn't hold.
//!
//! hayro's own have western letters only. DejaVu has all that the readers know, and hayro stretches
//! each glyph to the width that the file expects.

use std::sync::Arc;

use hayro::hayro_interpret::font::{FontData, FontQuery, StandardFont};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

/// The font's file, and its index in that. Slanted letters come upright, which reads no worse.
pub(super) fn resolve(query: &FontQuery) -> Option<(FontData, u32)> {
    let font = match query {
        FontQuery::Standard(font) => *font,
        FontQuery::Fallback(wanted) => wanted.pick_standard_font(),
    };
    let file = match font {
        StandardFont::Helvetica | StandardFont::HelveticaOblique => dejavu::sans::regular(),
        StandardFont::HelveticaBold | StandardFont::HelveticaBoldOblique => dejavu::sans::bold(),
        StandardFont::Courier | StandardFont::CourierOblique => dejavu::sans_mono::regular(),
        StandardFont::CourierBold | StandardFont::CourierBoldOblique => dejavu::sans_mono::bold(),
        StandardFont::TimesRoman | StandardFont::TimesItalic => dejavu::serif::regular(),
        StandardFont::TimesBold | StandardFont::TimesBoldItalic => dejavu::serif::bold(),
        StandardFont::Symbol | StandardFont::ZapfDingBats => return Some(font.get_font_data()),
    };
    Some((Arc::new(with_glyphs_named_by_code(file)?), 0))
}

/// The font with a new table of names, in which `Ą` is `uni0104`. A file may call it that or
/// `Aogonek`. hayro finds the second kind of name in any font, but the first only in this table.
fn with_glyphs_named_by_code(file: &[u8]) -> Option<Vec<u8>> {
    const VERSION_2: [u8; 4] = [0, 2, 0, 0];
    const UNUSED_HEADER: [u8; 28] = [0; 28];
    /// Lower numbers stand for names that every font knows.
    const FIRST_OWN_NAME: u16 = 258;

    let font = FontRef::new(file).ok()?;
    let glyphs = font.maxp().ok()?.num_glyphs();
    let (mut numbers, mut names) = (vec![[0; 2]; glyphs.into()], String::new());
    let mappings = font.charmap().mappings().take_while(|&(code, _)| code <= 0xffff);
    for (number, (code, glyph)) in (FIRST_OWN_NAME..).zip(mappings) {
        *numbers.get_mut(glyph.to_u32() as usize)? = number.to_be_bytes();
        // Each name follows its length.
        names += &format!("\x07uni{code:04X}");
    }
    let table = [
        &VERSION_2[..],
        &UNUSED_HEADER,
        &glyphs.to_be_bytes(),
        numbers.as_flattened(),
        names.as_bytes(),
    ]
    .concat();

    // The table's entry in the font's directory is its tag, a checksum, its start and its length.
    let start = file.windows(4).position(|tag| tag == b"post")? + 8;
    let place = [file.len(), table.len()].map(|bytes| (bytes as u32).to_be_bytes());
    Some([&file[..start], place.as_flattened(), &file[start + 8..], &table].concat())
}
