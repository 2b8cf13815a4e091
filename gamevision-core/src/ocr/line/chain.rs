//! Finds the likeliest chains of candidates that cover a line's slices, by dynamic programming.
//!
//! Candidates come in the order of their ends, so each is reached after all that can precede it.

use super::Character;
use crate::statistics::sort_by_number;

/// How many texts are kept.
const KEPT: usize = 8;

fn slices(candidates: &[Character]) -> usize {
    candidates.last().map_or(0, |last| last.slices.end)
}

/// The indices of the likeliest chain's characters, from left to right.
pub(super) fn likeliest(candidates: &[Character]) -> Vec<usize> {
    let mut best: Vec<(f32, Option<usize>)> =
        vec![(f32::NEG_INFINITY, None); slices(candidates) + 1];
    best[0].0 = 0.0;
    for (index, candidate) in candidates.iter().enumerate() {
        let score = best[candidate.slices.start].0 + candidate.odds.ln();
        if score > best[candidate.slices.end].0 {
            best[candidate.slices.end] = (score, Some(index));
        }
    }
    let last = best[slices(candidates)].1;
    let backwards = std::iter::successors(last, |&index| best[candidates[index].slices.start].1);
    let mut chosen: Vec<usize> =
        backwards.filter(|&index| candidates[index].guess.best().is_some()).collect();
    chosen.reverse();
    chosen
}

/// The likeliest texts over all chains, with their probabilities.
pub(super) fn texts(candidates: &[Character]) -> Vec<(String, f32)> {
    // Up to each slice: the likeliest texts, and the odds of all texts.
    let mut texts: Vec<Vec<(String, f64)>> = vec![Vec::new(); slices(candidates) + 1];
    let mut totals = vec![0.0; texts.len()];
    (texts[0], totals[0]) = (vec![(String::new(), 1.0)], 1.0);
    for Character { slices, guess, odds, .. } in candidates {
        totals[slices.end] += totals[slices.start] * f64::from(*odds);
        let characters =
            guess.alternatives().iter().take(KEPT).map(|&(character, p)| (Some(character), p));
        let skipped = guess.best().is_none().then_some((None, 1.0));
        let endings =
            characters.chain(skipped).map(|(ending, p)| (ending, f64::from(p) * f64::from(*odds)));
        let (before, after) = texts.split_at_mut(slices.end);
        extend(&before[slices.start], endings, &mut after[0]);
    }
    let total = totals[slices(candidates)];
    let whole = texts
        .pop()
        .unwrap_or_default()
        .into_iter()
        .filter(|(text, odds)| !text.is_empty() && *odds > 0.0);
    whole.map(|(text, odds)| (text, (odds / total) as f32)).collect()
}

/// Adds to `texts` each of `starts` with each of `endings`, keeping the likeliest. All are ranked.
fn extend(
    starts: &[(String, f64)],
    endings: impl Iterator<Item = (Option<char>, f64)> + Clone,
    texts: &mut Vec<(String, f64)>,
) {
    for (start, start_odds) in starts {
        for (ending, ending_odds) in endings.clone() {
            let odds = start_odds * ending_odds;
            if texts.get(KEPT - 1).is_some_and(|last| odds <= last.1) {
                break;
            }
            let mut text = start.clone();
            text.extend(ending);
            match texts.iter_mut().find(|other| other.0 == text) {
                Some(same) => same.1 += odds,
                None => texts.push((text, odds)),
            }
            sort_by_number(texts, |each| -each.1);
            texts.truncate(KEPT);
        }
    }
}
