//! Lists in which each word is followed by its definition.
//!
//! One line seldom tells: `cat, a small pet` may be two entries. So the first lines vote, and all
//! are then read alike.

use gamevision_core::text::{is_comment, is_markup};

use super::prose::{is_in_capitals, is_prose, mentions, words};
use super::punctuation::{COLONS, SEPARATORS};

/// How many lines vote.
const SAMPLE_LINES: usize = 200;

const OPENING: [char; 5] = ['(', '[', '<', '{', '（'];
const CLOSING: [char; 5] = [')', ']', '>', '}', '）'];
const PARTS_OF_SPEECH: [&str; 6] = ["n", "v", "adj", "adv", "noun", "verb"];

/// How a glossary's words end.
#[derive(Clone, Copy)]
pub(super) enum Glossary {
    /// At a colon, a dash, a bracket, a tab or a comma.
    Marked,
    /// At a space.
    Spaced,
}

/// What one line looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// One word or two, or a heading.
    Entry,
    /// `cat, dog`
    List,
    /// `cat - a pet` or `cat (a pet)`
    Defined,
    /// `cat: pet` or `cat, a small pet`
    PerhapsDefined,
    /// `CAT pet`
    Capitals,
    /// `cat a small pet` or `cat n. pet`, or else `cup of tea`
    Prose,
    /// `cat dog owl`
    Words,
}

/// The shapes of the first lines.
pub(super) struct Votes(Vec<Shape>);

impl Votes {
    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        Self(lines.filter(|line| is_content(line)).take(SAMPLE_LINES).map(Shape::of).collect())
    }

    pub(super) fn are_mostly(&self, shapes: &[Shape]) -> bool {
        2 * self.count(shapes) > self.0.len()
    }

    /// The kind of glossary that the lines plainly are, if any.
    pub(super) fn glossary(&self) -> Option<Glossary> {
        let [sure, unsure] = [Shape::Defined, Shape::PerhapsDefined].map(|it| self.count(&[it]));
        let capitals = self.count(&[Shape::Capitals]);
        if capitals > 0
            && capitals + sure > 1
            && self.are_mostly(&[Shape::Capitals, Shape::Defined])
        {
            Some(Glossary::Spaced)
        } else {
            let is_marked = (sure > 0 || unsure > 1) && sure + unsure > self.count(&[Shape::List]);
            is_marked.then_some(Glossary::Marked)
        }
    }

    fn count(&self, shapes: &[Shape]) -> usize {
        self.0.iter().filter(|shape| shapes.contains(shape)).count()
    }
}

impl Glossary {
    /// The word that a line defines. A heading has none.
    pub(super) fn headword(self, line: &str) -> &str {
        let (head, tail) = split(line);
        if !is_content(line) || tail.trim_end().strip_suffix(COLONS) == Some("") {
            return "";
        }
        match self {
            Self::Marked => head,
            Self::Spaced => {
                // ICE CREAM is one word where its definition is in small letters.
                let has_small = line.contains(char::is_lowercase);
                let capitals = words(head).take_while(|it| has_small && is_in_capitals(it)).count();
                let mut spaces = head.match_indices(char::is_whitespace);
                spaces.nth(capitals.max(1) - 1).map_or(head, |(end, _)| &head[..end])
            }
        }
    }
}

impl Shape {
    pub(super) fn of(line: &str) -> Self {
        let (head, tail) = split(line);
        let (length, has_tail) = (words(head).count(), tail.contains(char::is_alphabetic));
        // `DVD player, radio` is a list.
        let turns_small = if head.contains(char::is_lowercase) {
            length > 2 || !has_tail || tail.starts_with(OPENING)
        } else {
            tail.starts_with('\t') && tail.contains(char::is_lowercase)
        };
        match length {
            _ if turns_small && words(head).next().is_some_and(is_in_capitals) => Self::Capitals,
            _ if has_tail => Self::of_tail(tail, line.trim_start().starts_with('"')),
            ..=2 => Self::Entry,
            _ if is_prose(head) || mentions(head, &PARTS_OF_SPEECH) => Self::Prose,
            _ => Self::Words,
        }
    }

    /// `tail` starts with the mark after the first entry, and `is_quoted` is about that entry.
    fn of_tail(tail: &str, is_quoted: bool) -> Self {
        let rest = tail.trim_start_matches(|c: char| c != '"' && !c.is_alphanumeric());
        let (next, has_more) =
            rest.split_once(SEPARATORS).map_or((rest, false), |(it, _)| (it, true));
        let is_defined = if let Some(bracket) = tail.chars().next().filter(|c| OPENING.contains(c))
        {
            let after = tail.split_once(CLOSING).map_or("", |(_, after)| after);
            !after.starts_with(SEPARATORS) && !after.contains(bracket)
        } else {
            find_dash(tail) == Some(0) && (find_dash(rest).is_none() || is_prose(rest))
        };
        let is_short = tail.starts_with(COLONS) && !has_more && words(next).count() <= 2;
        let is_described = is_prose(next) || mentions(next, &PARTS_OF_SPEECH);
        match is_short || is_described || (rest.starts_with('"') && !is_quoted) {
            _ if is_defined => Self::Defined,
            true => Self::PerhapsDefined,
            false => Self::List,
        }
    }
}

pub(super) fn is_content(line: &str) -> bool {
    let is_numbered =
        line.trim_start().get(1..).is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    line.contains(char::is_alphabetic) && !is_markup(line) && (is_numbered || !is_comment(line))
}

/// The line's first entry without its number or bullet, and the rest from the mark that ends it.
fn split(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(|c: char| !c.is_alphabetic());
    let mark =
        line.find(|c| SEPARATORS.contains(&c) || COLONS.contains(&c) || OPENING.contains(&c));
    let end = [mark, find_dash(line), line.find("  ")].into_iter().flatten().min();
    line.split_at(end.unwrap_or(line.len()))
}

/// Where a dash or a comment starts, with the space before it. A hyphen has none.
fn find_dash(text: &str) -> Option<usize> {
    let starts = |&(at, c): &(usize, char)| {
        c == '—'
            || (c.is_whitespace() && text[at + c.len_utf8()..].starts_with(['-', '–', '—', '#']))
    };
    text.char_indices().find(starts).map(|(at, _)| at)
}
