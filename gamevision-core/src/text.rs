//! Text as people save it: any common encoding and line ending in, a plain `String` out.
//!
//! ```
//! let notepad = b"\xff\xfeA\0B\0\r\0\n\0";
//! assert_eq!(gamevision_core::text::decode(notepad)?, "AB\n");
//! # Ok::<(), gamevision_core::Error>(())
//! ```

use crate::{Error, Result};

/// The most bytes of text that are accepted: room for the largest dictionaries in common use.
pub const MAX_BYTES: usize = 64 << 20;

/// Windows-1252 from 0x80 to 0x9F. Elsewhere it equals the first 256 code points of Unicode.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// The end-of-file mark that DOS tools leave.
const CONTROL_Z: char = '\x1a';

/// Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. Every line of the
/// result ends in `\n` alone.
///
/// # Errors
/// When there are more than [`MAX_BYTES`], or the bytes are binary data.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_BYTES {
        let (actual, limit) = (bytes.len() as u64, MAX_BYTES as u64);
        return Err(Error::TooLarge { what: "bytes of text", actual, limit });
    }
    let text = match utf16_order(bytes) {
        Some(unit) => decode_utf16(bytes, unit)?,
        None => decode_bytes(bytes)?,
    };
    let text = text.trim_end_matches(CONTROL_Z).replace('\u{feff}', "");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines that hold anything, each with its number counted from one, and without trailing
/// spaces or a byte order mark. Lines may end in `\n`, `\r\n` or `\r`.
///
/// ```
/// let lines: Vec<_> = gamevision_core::text::lines("\u{feff}a \r\n\r\n b\rc").collect();
/// assert_eq!(lines, [(1, "a"), (3, " b"), (4, "c")]);
/// ```
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim_end)).filter(|(_, line)| !line.is_empty())
}

/// Whether a line is a comment: it starts with `#`, and not with a spreadsheet's error value. A row
/// that starts with `#DIV/0!` must be refused, not skipped.
///
/// ```
/// use gamevision_core::text::is_comment;
///
/// assert!(is_comment(" #Monday, level 2") && !is_comment("#N/A,1,2") && !is_comment("#REF!;T"));
/// ```
pub fn is_comment(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    line.trim_start().strip_prefix('#').is_some_and(|rest| {
        let starts =
            |error: &&str| rest.get(..error.len()).is_some_and(|it| it.eq_ignore_ascii_case(error));
        !ERRORS.iter().any(starts)
    })
}

/// Whether a line only lays a page out: a Markdown code fence, or a rule across a table.
///
/// ```
/// use gamevision_core::text::is_markup;
///
/// assert!(["```text", "|:--|--:|", "+---+", "├─┼─┤", "===="].into_iter().all(is_markup));
/// assert!(!is_markup("1 - - T") && !is_markup("|  |  |"));
/// ```
pub fn is_markup(line: &str) -> bool {
    let line = line.trim();
    let is_stroke = |c| matches!(c, '-' | '=' | '─' | '━' | '═');
    let is_joint = |c| matches!(c, '|' | '+' | ':' | ' ' | '\t' | '\u{2500}'..='\u{257f}');
    let is_fence = |fence| {
        let language = line.strip_prefix(fence);
        language
            .is_some_and(|it| it.trim_start_matches(['`', '~']).chars().all(char::is_alphabetic))
    };
    is_fence("```")
        || is_fence("~~~")
        || (line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || is_joint(c)))
}

/// The text without any code fence, if it starts as a JSON object does. Lines keep their numbers.
///
/// ```
/// use gamevision_core::text::as_json;
///
/// assert_eq!(as_json("```json\n{}\n```").unwrap(), "\n{}\n");
/// assert_eq!(as_json("a {b}"), None);
/// ```
pub fn as_json(text: &str) -> Option<String> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    let lines = lines.map(|line| if is_markup(line) { "" } else { line });
    let first = lines.clone().find_map(|line| line.trim_start().chars().next())?;
    (first == '{').then(|| lines.collect::<Vec<_>>().join("\n"))
}

/// Whether the text has a JSON object with this key, in either case. The JSON may be broken, so
/// that the parser for which it was meant can be the one to say where.
///
/// ```
/// use gamevision_core::text::has_json_key;
///
/// assert!(has_json_key(r#"{"board": {"rows" : [1,"#, "rows"));
/// assert!(!has_json_key(r#"{"words": ["rows"]}"#, "rows"));
/// ```
pub fn has_json_key(text: &str, key: &str) -> bool {
    let Some((_, object)) = text.split_once('{') else { return false };
    let pieces = object.split(['"', '\'']);
    let mut pairs = pieces.clone().zip(pieces.skip(1));
    pairs.any(|(name, after)| name.eq_ignore_ascii_case(key) && after.trim_start().starts_with(':'))
}

/// How to read a code unit, if this is UTF-16: by its mark, or by the zero that pads a first
/// character from ASCII.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    if let Some(index) = units.iter().position(|&unit| u8::try_from(unit).is_ok_and(is_binary)) {
        return Err(Error::NotText { offset: 2 * index });
    }
    if !rest.is_empty() {
        return Err(Error::Truncated { format: "UTF-16" });
    }
    String::from_utf16(&units)
        .map_err(|cause| Error::Damaged { format: "UTF-16", reason: cause.to_string() })
}

fn decode_bytes(bytes: &[u8]) -> Result<String> {
    if let Some(offset) = bytes.iter().copied().position(is_binary) {
        return Err(Error::NotText { offset });
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    Ok(match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => bytes.iter().copied().map(from_windows_1252).collect(),
    })
}

fn is_binary(byte: u8) -> bool {
    byte < b' ' && !byte.is_ascii_whitespace() && char::from(byte) != CONTROL_Z
}

fn from_windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "café “œ”\nb\n";

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        for mark in ["", "\u{feff}"] {
            for ending in ["\n", "\r\n", "\r"] {
                let text = format!("{mark}{}", CLEAN.replace('\n', ending));
                let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [text.as_bytes(), &little, &big] {
                    assert_eq!(decode(bytes).unwrap(), CLEAN);
                }
            }
        }
        assert_eq!(decode(b"caf\xe9 \x93\x9c\x94\r\nb\r\n\x1a").unwrap(), CLEAN);
    }

    #[test]
    fn binary_and_cut_input_is_refused_with_its_cause() {
        assert!(matches!(decode(b"abc\x01"), Err(Error::NotText { offset: 3 })));
        assert!(matches!(decode(b"a\0\0\0"), Err(Error::NotText { offset: 2 })));
        assert!(matches!(decode(b"\xff\xfea\0b"), Err(Error::Truncated { .. })));
        assert!(matches!(decode(&vec![b'a'; MAX_BYTES + 1]), Err(Error::TooLarge { .. })));
    }
}
