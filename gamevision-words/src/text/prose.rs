//! Tells running text from rows of letters and from lists of words.

use gamevision_core::text::{as_json, lines};

use crate::{Dictionary, Puzzle, Rules, letters};

/// Few sentences do without one of these, and few lists have them.
const FUNCTION_WORDS: [&str; 28] = [
    "a", "an", "and", "for", "in", "is", "of", "or", "that", "the", "to", "with", "das", "de",
    "der", "die", "ein", "eine", "el", "la", "le", "un", "una", "une", "в", "и", "из", "на",
];

/// What stands between spaces and has a letter.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_whitespace().filter(|part| part.contains(char::is_alphabetic))
}

/// Whether the text has one of these words, which are in lower case.
pub(super) fn mentions(text: &str, wanted: &[&str]) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&&*word.to_lowercase()))
}

/// Whether it reads like `a small pet`.
pub(super) fn is_prose(text: &str) -> bool {
    words(text).count() >= 3 && mentions(text, &FUNCTION_WORDS)
}

pub(super) fn is_in_capitals(word: &str) -> bool {
    word.chars().filter(|c| c.is_uppercase()).count() > 1 && !word.contains(char::is_lowercase)
}

/// Whether the text is a message such as `Access Denied`, even if its letters could be `parsed`.
pub(super) fn is_message(text: &str, parsed: Option<&Puzzle>) -> bool {
    let bare_lines = lines(text).filter(|(_, line)| !line.trim().contains(' ')).count();
    if parsed.is_some_and(|puzzle| puzzle.rules() == Rules::Any) {
        return false;
    }
    let has_rows = match parsed.map(|puzzle| (puzzle.rows(), puzzle.words())) {
        Some((3.., _) | (_, [_, ..])) => true,
        Some((2, _)) => bare_lines > 1 || text.contains('/'),
        Some(_) => false,
        None => bare_lines > 1,
    };
    as_json(text).is_some() || (!has_rows && lines(text).all(|(_, line)| is_language(line)))
}

/// Whether a line is words: English ones, or any that are written with both kinds of letter.
fn is_language(line: &str) -> bool {
    let runs = line.split(|c| !letters::is_letter(c)).filter(|run| !run.is_empty());
    let mut words = runs.clone().filter(|run| letters::length(run) > 1);
    let without_qu = line.replace("Qu", "");
    let has_both =
        without_qu.contains(char::is_uppercase) && without_qu.contains(char::is_lowercase);
    2 * words.clone().count() >= runs.count()
        && (has_both || words.all(|word| Dictionary::english().commonness(word).is_some()))
}
