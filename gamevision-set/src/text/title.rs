//! Tells the lines that name no cards (titles, headings, comments) from cards that are badly named.
//!
//! A card that is dropped changes the answer without a word, so a line that may be one is kept,
//! and its error names the word that is not known.

use gamevision_core::text;

use super::vocabulary::{is_code, is_count, lists, meaning, resembles_a_name, words};
use crate::Attribute;

/// Words that give a title away, even one that starts with a number.
const TITLE_WORDS: &str = "set puzzle table game card daily find for of to the";

/// A title may hold numbers, such as a date, but no other word of a card.
pub(super) fn is_title(line: &str) -> bool {
    words(line).filter_map(meaning).all(|(attribute, _)| attribute == Attribute::Number)
        && !resembles_a_card(line)
}

/// A line of a spreadsheet between its title and its cards: the names of the columns, or a line
/// without a word.
pub(super) fn is_heading(line: &str) -> bool {
    is_title(line) && (words(line).any(|word| word == "shape") || words(line).next().is_none())
}

/// Whether the line starts with `#`, and not as the number of a card does: `#1 2 red open ovals`.
pub(super) fn is_comment(line: &str) -> bool {
    text::is_comment(line) && !after_hash_number(line).is_some_and(is_numbered_card)
}

/// What follows a leading `#7`.
pub(super) fn after_hash_number(line: &str) -> Option<&str> {
    let number = line.trim_start().strip_prefix('#')?.trim_start();
    number.strip_prefix(|c: char| c.is_ascii_digit()).map(after_digits)
}

pub(super) fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

/// Without a count of its own, the line is a card that was commented out: `#2 red open ovals`.
fn is_numbered_card(rest: &str) -> bool {
    let has_count = words(rest).next().is_some_and(|word| is_count(word) || is_code(word));
    (has_count || rest.starts_with(['.', ')', ':'])) && !is_title(rest)
}

/// Whether the line is a card that is misspelt, in a code, or in another language.
fn resembles_a_card(line: &str) -> bool {
    let is_numeral = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let named: Vec<_> = words(line).filter(|&word| word != "card").collect();
    let is_code_or_place = |&word: &&str| is_code(word) || (is_numeral(word) && word.len() <= 2);
    let is_coded =
        named.iter().any(|word| is_code(word) && (named.len() == 1 || !is_numeral(word)))
            && named.iter().all(is_code_or_place);
    let is_plain = |word: &&str| word.chars().all(char::is_alphabetic) && !lists(TITLE_WORDS, word);
    let is_digit = |word: &&str| matches!(*word, "0" | "1" | "2" | "3");
    let has_form_of_card = |named: &[&str]| match named {
        [count, rest @ ..] if rest.len() == 3 => {
            (meaning(count).is_some() && rest.iter().all(is_plain)) || named.iter().all(is_digit)
        }
        [count] => is_count(count) && line.chars().any(is_pictograph),
        _ => false,
    };
    let after_place = named.split_first().filter(|(place, _)| is_numeral(place));
    let near_misses = named.iter().filter(|word| resembles_a_name(word)).count();
    is_coded
        || (near_misses >= 2 && named.len() >= 3)
        || has_form_of_card(&named)
        || after_place.is_some_and(|(_, rest)| has_form_of_card(rest))
}

/// Geometric shapes, dingbats and emoji.
fn is_pictograph(c: char) -> bool {
    matches!(c, '\u{25a0}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}')
}
