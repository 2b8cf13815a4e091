//! Takes away what follows a list and is no part of it: notes, and the answers.

use super::prose::{is_in_capitals, is_prose, mentions, words};
use super::punctuation::{COLONS, Line, SEPARATORS, plain};

const ANSWER_HEADINGS: [&str; 6] =
    ["answer key", "answers", "answer", "key", "solutions", "solution"];
const NOTE_HEADINGS: [&str; 9] =
    ["note", "notes", "nb", "hint", "hints", "tip", "tips", "directions", "instructions"];

/// What a note without a full stop is about. Without one of these, it may be a saying to find.
const NOTE_WORDS: [&str; 8] =
    ["word", "words", "direction", "directions", "find", "hidden", "puzzle", "diagonally"];

/// The lines of the list itself. The first with a letter always is one.
pub(super) fn without_notes<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = &'a str> + Clone {
    let lines = lines.filter(|(_, line)| line.contains(char::is_alphabetic));
    // The number of the line before, and whether that stood after a gap.
    let kept = lines.scan(None, |before: &mut Option<(usize, bool)>, (number, line)| {
        let Some((last, was_apart)) = *before else {
            *before = Some((number, false));
            return Some(Some(line));
        };
        let is_apart = number > last + 1;
        *before = Some((number, is_apart));
        (!starts_appendix(line, is_apart && !was_apart)).then(|| (!is_note(line)).then_some(line))
    });
    kept.flatten()
}

/// Whether the line is the heading of notes or of the answers. KEY or SOLUTION may be a
/// word to find, so it must be marked as a heading, or be an unlikely word and stand apart.
pub(super) fn starts_appendix(line: &str, is_apart: bool) -> bool {
    let (label, rest) = line.split_once(COLONS).unzip();
    let heading = plain(label.unwrap_or(line));
    let is_apart = is_apart && !matches!(&*heading, "key" | "answer");
    let is_marked = rest.is_some() || is_apart || line.starts_with('#') || heading.contains(' ');
    let is_defined = rest.is_some_and(is_prose) && !heading.contains(' ');
    let has_notes_below =
        NOTE_HEADINGS.contains(&&*heading) && rest.is_some_and(|it| words(it).count() == 0);
    has_notes_below || (ANSWER_HEADINGS.contains(&&*heading) && is_marked && !is_defined)
}

fn is_note(line: &str) -> bool {
    let is_credit = ["©", "www.", "://"].iter().any(|mark| line.contains(mark));
    // `Directions: north, south` has words to find.
    let is_labelled = |(label, rest)| NOTE_HEADINGS.contains(&&*plain(label)) && !is_list(rest);
    line.split_once(COLONS).is_some_and(is_labelled) || is_credit || is_sentence(line)
}

fn is_sentence(line: &str) -> bool {
    let line =
        line.trim_start_matches(|c: char| !c.is_alphabetic()).trim_end_matches(['*', '_', ')']);
    let clause =
        line.split(|c| SEPARATORS.contains(&c) || COLONS.contains(&c) || "-–(".contains(c)).next();
    let mut start = words(clause.unwrap_or_default());
    let length = start.clone().count();
    let (Some(first), Some(second)) = (start.next(), start.next()) else { return false };
    let is_defined = is_in_capitals(first) && line.contains(char::is_lowercase);
    let runs_on = second.starts_with(char::is_lowercase) || is_prose(line);
    let is_closed = match length {
        2 => line.ends_with('!'),
        _ => line.ends_with(['.', '!', '?']) || (length > 4 && mentions(line, &NOTE_WORDS)),
    };
    first.starts_with(char::is_uppercase) && runs_on && is_closed && !is_defined && !is_list(line)
}

/// Whether it has more commas than a sentence would.
fn is_list(text: &str) -> bool {
    4 * text.matches(SEPARATORS).count() > words(text).count()
}
