//! Settles what a glyph alone can't show, c or C and l or I, from the rest of the line.
//!
//! Capitals and ascenders reach the top of the line and other letters don't; and after its first
//! letter a line mostly keeps to one case.

use super::Character;
use crate::ocr::Guess;

/// Letters that stop short of the top of a line with capitals or ascenders.
const SHORT: &str = "acegmnopqrsuvwxyz";
/// Letters whose height varies from font to font.
const MIDDLING: &str = "ijt";
/// A glyph is short when its top is lower than the line's by this share of the line's height.
const DROP: f32 = 0.16;
/// The odds of a letter whose height is wrong for it.
const WRONG_HEIGHT: f32 = 0.02;
/// The odds of a letter in the other case than most of the line.
const OTHER_CASE: f32 = 0.1;

/// Weighs the guesses of all `candidates` by what the `chosen` ones show of the line.
pub(super) fn weigh(candidates: &mut [Character], chosen: &[usize]) {
    let bounds = || chosen.iter().map(|&index| candidates[index].bounds);
    let (Some(top), Some(first)) = (bounds().map(|b| b.y()).min(), bounds().next()) else { return };
    let height = bounds().map(|b| b.height()).max().unwrap_or(0) as f32;
    let is_short = |candidate: &Character| (candidate.bounds.y() - top) as f32 > DROP * height;
    if chosen.iter().any(|&index| is_short(&candidates[index])) {
        for candidate in candidates.iter_mut() {
            let is_short = is_short(candidate);
            let fits = |c: char| {
                !c.is_ascii_alphabetic() || MIDDLING.contains(c) || SHORT.contains(c) == is_short
            };
            candidate.guess = discounted(&candidate.guess, WRONG_HEIGHT, |c| !fits(c));
        }
    }
    let vote =
        |&(c, p): &(char, f32)| p * (f32::from(c.is_lowercase()) - f32::from(c.is_uppercase()));
    let later = chosen.iter().skip(1).flat_map(|&index| candidates[index].guess.alternatives());
    let is_lower = later.map(vote).sum::<f32>() > 0.0;
    for candidate in candidates
        .iter_mut()
        .filter(|candidate| chosen.len() > 1 && !(is_lower && candidate.bounds.x() <= first.x()))
    {
        let is_other = if is_lower { char::is_uppercase } else { char::is_lowercase };
        candidate.guess = discounted(&candidate.guess, OTHER_CASE, is_other);
    }
}

fn discounted(guess: &Guess, odds: f32, is_unlikely: impl Fn(char) -> bool) -> Guess {
    guess.revised(|character, probability| {
        (character, if is_unlikely(character) { odds * probability } else { probability })
    })
}
