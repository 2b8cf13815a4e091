//! What parts a text into lines, headings and entries.

/// A line of text, with its number.
pub(super) type Line<'a> = (usize, &'a str);

/// What stands between entries, in western, East Asian and Arabic print.
pub(super) const SEPARATORS: [char; 14] =
    [',', ';', '\t', '|', '•', '/', '，', '、', '；', '／', '｜', '\u{3000}', '،', '؛'];

/// What ends a heading.
pub(super) const COLONS: [char; 3] = [':', '=', '：'];

/// The words of a short text, in lower case and one space apart.
pub(super) fn plain(text: &str) -> String {
    const LONGEST: usize = 64;
    let text = if text.len() > LONGEST { "" } else { text };
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}
