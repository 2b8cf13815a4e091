//! Text as people save it: bytes in, a plain `String` out, and the lines of it that matter.
//!
//! ```
//! let notepad = b"\xff\xfeA\0B\0\r\0\n\0";
//! assert_eq!(gamevision_core::text::decode(notepad)?, "AB\n");
//! # Ok::<(), gamevision_core::Error>(())
//! ```

use std::str::FromStr;

use crate::{Error, Result};

/// The most bytes of text that are accepted: room for the largest dictionaries in common use.
pub const MAX_BYTES: usize = 64 << 20;

/// The end-of-file mark that DOS tools leave.
const CONTROL_Z: char = '\x1a';

/// Formats that consist of characters, but are no plain text.
const MARKED_UP: [&str; 3] = ["html", "xml", "rtf"];

/// An encoding of text. It parses from a label of the
/// [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels).
///
/// ```
/// let cyrillic: gamevision_core::text::Encoding = "windows-1251".parse()?;
/// assert_eq!(cyrillic.decode(b"\xea\xee\xf2")?, "кот");
/// # Ok::<(), gamevision_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Like [`decode`], with this encoding in place of UTF-8.
    ///
    /// # Errors
    /// As [`decode`].
    pub fn decode(self, bytes: &[u8]) -> Result<String> {
        check_length(bytes)?;
        let (text, encoding, is_malformed) = self.0.decode(bytes);
        plain(bytes, &text, encoding.name(), is_malformed)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| Error::InvalidParameter {
            name: "encoding",
            reason: format!("must be a label such as windows-1252 or koi8-r, and is {label:?}"),
        })
    }
}

/// Decodes UTF-8, or what a byte order mark names. Every line of the result ends in `\n` alone. Of a
/// [sheet](crate::sheet) in SVG, the result is its puzzle.
///
/// # Errors
/// When there are more than [`MAX_BYTES`], or the bytes are in another encoding or another format.
pub fn decode(bytes: &[u8]) -> Result<String> {
    Encoding(encoding_rs::UTF_8).decode(bytes)
}

/// Like [`decode`], where a browser has already made `text` of the `bytes`. A program that calls
/// only this carries no tables of encodings, which are most of this module's size.
///
/// # Errors
/// As [`decode`].
pub fn accept(bytes: &[u8], text: &str) -> Result<String> {
    check_length(bytes)?;
    plain(bytes, text, "UTF-8", text.contains(char::REPLACEMENT_CHARACTER))
}

fn check_length(bytes: &[u8]) -> Result<()> {
    let (actual, limit) = (bytes.len() as u64, MAX_BYTES as u64);
    if actual > limit {
        return Err(Error::TooLarge { what: "bytes of text", actual, limit });
    }
    Ok(())
}

/// The `text` that was decoded from `bytes`, if it is plain text, with one kind of line end.
fn plain(bytes: &[u8], text: &str, encoding: &'static str, is_malformed: bool) -> Result<String> {
    if let Some(puzzle) = crate::sheet::source_of(text) {
        return plain(puzzle.as_bytes(), &puzzle, encoding, is_malformed);
    }
    let is_binary = text.contains(is_control);
    // A row of letters may start as a binary format does, as `MZ` starts a program.
    if let Some(format) = infer::get(bytes).map(|format| format.extension())
        && (is_binary || MARKED_UP.contains(&format))
    {
        return Err(Error::OtherFormat { format: format.to_uppercase() });
    }
    if is_binary || is_malformed {
        let before = text.split(|c| is_control(c) || c == char::REPLACEMENT_CHARACTER).next();
        let line = 1 + before.unwrap_or_default().matches('\n').count();
        return Err(Error::NotText { encoding, line });
    }
    let text = text.trim_end_matches(CONTROL_Z).replace('\u{feff}', "");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn is_control(c: char) -> bool {
    c < ' ' && !c.is_ascii_whitespace() && c != CONTROL_Z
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

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "café “œ”\nb\n";

    #[test]
    fn every_marked_encoding_and_line_ending_gives_the_same_text() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = CLEAN.replace('\n', ending);
            let marked = format!("\u{feff}{text}");
            let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes).unwrap(), CLEAN);
            }
        }
        let western: Encoding = "latin1".parse().unwrap();
        assert_eq!(western.decode(b"caf\xe9 \x93\x9c\x94\r\nb\r\n\x1a").unwrap(), CLEAN);
    }

    #[test]
    fn anything_else_is_refused_with_its_cause() {
        assert!(matches!(
            decode(b"a\nw\xb1\xbf"),
            Err(Error::NotText { encoding: "UTF-8", line: 2 })
        ));
        assert!(matches!(decode(b"a\0b\0"), Err(Error::NotText { line: 1, .. })));
        assert!(matches!(
            decode(b"\xff\xfea\0b"),
            Err(Error::NotText { encoding: "UTF-16LE", .. })
        ));
        assert!(matches!(decode(&vec![b'a'; MAX_BYTES + 1]), Err(Error::TooLarge { .. })));
    }
}
