//! The words by which people name a card, and their likely misspellings.

use crate::Attribute;

/// The words for each value of each attribute, in the singular.
const VOCABULARY: [[&str; 3]; 4] = [
    ["1 1x x1 one single", "2 2x x2 two double pair", "3 3x x3 three triple"],
    ["red orange pink", "green", "purple violet lilac blue"],
    [
        "solid filled full",
        "striped stripe stripy stripey shaded hatched lined dashed",
        "open empty outline outlined hollow blank clear unfilled",
    ],
    [
        "diamond rhombus rhombuses rhombi lozenge",
        "oval pill capsule ellipse stadium",
        "squiggle squiggly wave wavy wiggle tilde peanut bean worm",
    ],
];

/// Words that say nothing about a card.
const FILLERS: &str = "and card of the with x row number count color colour shading fill shape";

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The attribute that `word` speaks of, and which of its values.
pub(super) fn meaning(word: &str) -> Option<(Attribute, usize)> {
    let value = |attribute: Attribute| {
        VOCABULARY[attribute as usize].iter().position(|names| lists(names, word))
    };
    Attribute::ALL.into_iter().find_map(|attribute| Some((attribute, value(attribute)?)))
}

pub(super) fn is_filler(word: &str) -> bool {
    lists(FILLERS, word)
}

pub(super) fn is_article(word: &str) -> bool {
    matches!(word, "a" | "an")
}

/// Whether `word` can say how many symbols there are.
pub(super) fn is_count(word: &str) -> bool {
    is_article(word) || matches!(meaning(word), Some((Attribute::Number, _)))
}

/// One name for each colour that a person tells apart: violet is purple, but blue is not.
pub(super) fn hue(color_word: &str) -> &str {
    match singular(color_word) {
        "violet" | "lilac" => "purple",
        other => other,
    }
}

/// Whether `word` is a colour, a shading or a shape, or is one slip of the finger from one.
pub(super) fn resembles_a_name(word: &str) -> bool {
    let mut names = VOCABULARY[1..].as_flattened().iter().flat_map(|names| names.split(' '));
    word.len() >= 3 && names.any(|name| is_near(name, word) || is_near(name, singular(word)))
}

/// Whether `word` is a card in initials or in digits, such as `2rso` or `1213`. No such code is
/// read, since an `s` may be solid, striped or squiggle.
pub(super) fn is_code(word: &str) -> bool {
    let is_number = |c| matches!(c, '1'..='3');
    if word.chars().all(|c| matches!(c, '0'..='3')) {
        let is_year = word.starts_with("20");
        return word.len() == 4 && !is_year;
    }
    let has_initials =
        word.matches(char::is_numeric).count() == 1 && word.contains(['r', 'g', 'p', 'b', 'v']);
    match word.len() {
        4 => has_initials && word.contains(is_number),
        5..=7 => has_initials && word.starts_with(is_number),
        _ => false,
    }
}

/// Whether `names`, between spaces, has `word` or its singular.
pub(super) fn lists(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name == word || name == singular(word))
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// Whether they differ by at most a letter added, dropped or changed, or by two that are swapped.
fn is_near(a: &str, b: &str) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    match (&a.as_bytes()[shared..], &b.as_bytes()[shared..]) {
        ([p, q, a @ ..], [r, s, b @ ..]) if (p, q, a) == (s, r, b) => true,
        (whole_a @ [_, a @ ..], whole_b @ [_, b @ ..]) => a == b || a == whole_b || whole_a == b,
        (a, b) => a.len() + b.len() <= 1,
    }
}
